"""The moves, variations and comments of a JSON record."""

import re
from typing import Any

from solver.formats.common.branches import Branch, Grafter, branches
from solver.formats.common.draft import Draft
from solver.formats.record import Record
from solver.rules import InputError
from solver.text import Message


def tree_to_json(record: Record) -> dict[str, Any]:
    main, *variations = branches(record)
    data = _line_to_json(main)
    data["has_variations"] = bool(variations)
    if record.bad_move:
        data["first_illegal_ply"] = record.bad_move.ply
        unplayed = record.unplayed()
        if all(re.fullmatch("([a-i][0-9]){2}", text) for text in unplayed):
            data["moves"] += unplayed
        else:
            data["unplayed"] = unplayed  # `moves` holds nothing but ICCS.
    if variations:
        data["variations"] = [
            {"parent": branch.parent, "ply": branch.ply, **_line_to_json(branch)}
            for branch in variations
        ]
    return data


def tree_from_json(draft: Draft, data: dict[str, Any], opening: list[str], *, own: bool) -> None:
    """Build the tree, after the `opening` moves that came with the FEN.

    In a record that is not xq's `own`, the keys may mean something else.
    """
    draft.first_rank = 0 if own else None
    key = "solution" if not data.get("moves") and "solution" in data and not own else "moves"
    moves = data.get(key) or []
    if key == "moves" and "solution" in data:
        draft.extra["solution"] = data["solution"]
    if not isinstance(data.get("comments", {}), dict):
        draft.extra["comments"] = data["comments"]
    has_tree = data.keys() & {"variations", "unplayed"} or isinstance(data.get("comments"), dict)
    if isinstance(moves, str) or not (own or has_tree):
        from solver.formats.common.move_values import take_moves

        used = take_moves(draft, data if not own else {key: moves}, opening)
        draft.extra |= {
            name: data[name]
            for name in ("moves", "solution")
            if name in data and name != used and data[name]
        }
        return
    stored = opening + _texts(moves, key) + _texts(data.get("unplayed", []), "unplayed")
    grafter = Grafter(draft, stored, draft.place)
    if isinstance(data.get("comments"), dict):
        _add_comments(grafter, 0, data["comments"])
    variations = data.get("variations") or []
    if not isinstance(variations, list):
        raise InputError(Message('"variations" must be a list', code="bad-variation"))
    for number, line in enumerate(variations, 1):
        if not isinstance(line, dict) or {type(line.get(k)) for k in ("parent", "ply")} != {int}:
            raise InputError(
                Message(
                    'variation {number} needs the numbers "parent" and "ply"',
                    code="bad-variation",
                    number=number,
                )
            )
        texts = _texts(line.get("moves"), "moves")
        grafter.add(number, line["parent"], line["ply"], texts, draft.place)
        _add_comments(grafter, number, line.get("comments", {}))


def _line_to_json(branch: Branch) -> dict[str, Any]:
    data: dict[str, Any] = {"moves": [move.iccs for move in branch.moves]}
    if branch.comments:
        data["comments"] = {str(ply): text for ply, text in branch.comments.items()}
    return data


def _texts(value: object, key: str) -> list[str]:
    if isinstance(value, list) and all(isinstance(text, str) for text in value):
        return value
    raise InputError(
        Message(
            '"{key}" must be a list of moves, such as ["h2e2", "h9g7"]', code="bad-moves", key=key
        )
    )


def _add_comments(grafter: Grafter, line: int, comments: object) -> None:
    if not isinstance(comments, dict):
        raise InputError(Message('"comments" must be an object', code="bad-comments"))
    for ply, text in comments.items():
        if not (re.fullmatch("[0-9]{1,9}", ply) and isinstance(text, str)):
            raise InputError(
                Message(
                    '"comments" must give a text for a ply, such as {{"1": "Check."}}',
                    code="bad-comments",
                )
            )
        grafter.node(line, int(ply)).comment = text
