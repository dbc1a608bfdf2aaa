"""The words that belong to a diagram on a page: its number, title, task and solution."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from solver.formats.common.draft import Draft
from solver.formats.common.moves.score import has_moves, moves_in
from solver.formats.common.text.sides import side_mentioned, side_named
from solver.pictures.boards import Box, SeenBoard
from solver.pictures.pages import Run
from solver.proof import Mode
from solver.rules import Colour
from solver.text.characters import fold

_NUMBER = r"[0-9]{1,5}|[零〇一二三四五六七八九十百千]{1,7}"
#: `12. `, `第12局`, `图 12`, `No. 12`, or a number alone.
_LABEL = re.compile(
    rf"(?i)(?:第 ?({_NUMBER}) ?[局题題图圖例]"
    rf"|(?:[图圖例]|no\.?|#|puzzle|problem|diagram) ?({_NUMBER})"
    r"|([0-9]{1,5})(?:[.、)](?![0-9])|$))[.:、]? *"
)
#: `100 1. d8e8`: a wide number leaves no gap to part it from its answer.
_NUMBER_BEFORE_MOVES = re.compile(r"^([0-9]{1,5})\.? +(?=1[.、])")
_SIDE = r"(?P<side>red|black|[红紅黑])方?(?:先行?)?,?"
_MATE = re.compile(
    rf"(?i){_SIDE} ?(?:mates in |to mate in )?(?P<length>[0-9]{{1,3}})"
    r"(?P<checks>, all checks| ?步[连連][将將][杀殺])?(?: ?步[杀殺])?"
)
_DRILL = re.compile(
    rf"(?i)(?P<after>after .*: |.* 之[后後]: ?)?{_SIDE} ?"
    r"(?:(?P<win>to win|取[胜勝])|to hold the draw|守和)"
)
#: File numbers, a grade's stars, and the numbers of lines to write on.
_NO_WORDS = re.compile(r"[★☆]+|(?:[a-i1-9一二三四五六七八九] ?)+|[0-9]+\.")
#: In cells. Labels stand within the first, and a caption ends within the second.
_LABELS, _FARTHEST_CAPTION = 1.15, 4.5
_LONGEST_TASK = 24


class Caption(NamedTuple):
    #: As it is written, to be looked up among the answers.
    number: str = ""
    lines: Sequence[str] = ()
    #: The moves that are printed under the diagram.
    moves: Sequence[str] = ()


def captions_of(boards: Sequence[SeenBoard], runs: Sequence[Run]) -> list[Caption]:
    """A page has its captions over its diagrams, unless those under them have more numbers."""
    words = [run for run in runs if not any(_is_part_of(run, board) for board in boards)]
    above = [_lines_by(board, boards, words, -1) for board in boards]
    below = [_lines_by(board, boards, words, 1) for board in boards]
    over = [
        _labelled([line.text for line in _near(board, lines)][::-1], -1)
        for board, lines in zip(boards, above, strict=True)
    ]
    under = [
        _labelled([line.text for line in _near(board, lines)], 0)
        for board, lines in zip(boards, below, strict=True)
    ]
    chosen = max(
        over,
        under,
        key=lambda found: (sum(bool(c.number) for c in found), sum(bool(c.lines) for c in found)),
    )
    return [
        caption._replace(moves=_first_score(line.text for line in lines))
        for caption, lines in zip(chosen, below, strict=True)
    ]


def scores_by_number(texts: Sequence[str]) -> Iterable[tuple[str, list[str]]]:
    """The moves that follow each number in a book's text, as in its answers."""
    texts = [part for text in texts for part in _NUMBER_BEFORE_MOVES.split(text) if part]
    for place, text in enumerate(texts):
        if label := _LABEL.match(fold(text)):
            rest = (
                []
                if _is_score(text) and not _is_score(text[label.end() :])
                else [text[label.end() :]]
            )
            following = takewhile(
                lambda each: _is_score(each) or not _LABEL.match(fold(each)),
                texts[place + 1 : place + 60],
            )
            if (not _is_score(text) or label[3] is None) and (
                moves := _first_score([*rest, *following])
            ):
                yield "".join(filter(None, label.groups())), moves


def take_caption(draft: Draft, caption: Caption) -> None:
    """The title is all of it, but for a first line that only gives a number and a task."""
    lines = list(caption.lines)
    for line in lines:
        draft.hear(line)
    for count in (2, 1):
        opening = _joined(lines[:count])
        label = _LABEL.match(fold(opening))
        if _take_task(draft, fold(opening)[label.end() if label else 0 :]):
            lines = lines[count:] or [opening]
            break
    draft.title = _joined(lines)


def _take_task(draft: Draft, text: str) -> bool:
    mate, drill = _MATE.fullmatch(text), _DRILL.fullmatch(text)
    task = mate if mate and re.search("mate|步", text) else drill
    if task is None:
        return False
    side = side_named(task["side"]) or Colour.RED
    draft.side, draft.side_assumed = side.opponent if drill and drill["after"] else side, False
    if drill:
        win = "1-0" if side is Colour.RED else "0-1"
        draft.tags["Result"] = win if drill["win"] else "1/2-1/2"
    elif int(task["length"]):
        draft.mate, draft.mode = int(task["length"]), Mode.CHECKS if task["checks"] else Mode.ANY
    return True


def _joined(lines: Sequence[str]) -> str:
    """Chinese has no space where a line was broken."""
    text = "\n".join(lines)
    return re.sub(r"(?<=[^\x00-\u2e7f])\n|\n(?=[^\x00-\u2e7f])", "", text).replace("\n", " ")


def _is_part_of(run: Run, board: SeenBoard) -> bool:
    reach = board.cell * (_LABELS if _NO_WORDS.fullmatch(fold(run.text)) else 0.5)
    x, y = (run.box.left + run.box.right) / 2, (run.box.top + run.box.bottom) / 2
    box = board.box
    return box.left - reach < x < box.right + reach and box.top - reach < y < box.bottom + reach


def _lines_by(
    board: SeenBoard, boards: Sequence[SeenBoard], runs: Sequence[Run], way: int
) -> list[Run]:
    """The lines in its column, up (-1) or down (1) to the next diagram, the nearest first."""
    box = board.box
    beside = [
        each.box for each in boards if each.box.top < box.bottom and each.box.bottom > box.top
    ]
    left = max(((each.right + box.left) / 2 for each in beside if each.right < box.left), default=0)
    right = min(
        ((each.left + box.right) / 2 for each in beside if each.left > box.right), default=1e9
    )

    def distance(other: Box) -> float:
        return other.top - box.bottom if way > 0 else box.top - other.bottom

    in_line = [
        each.box for each in boards if each.box.left < box.right and each.box.right > box.left
    ]
    end = min((distance(each) for each in in_line if distance(each) > 0), default=1e9)
    own = [
        run
        for run in runs
        if 0 < distance(run.box) < end
        and left < run.box.left + board.cell < right
        and not re.fullmatch(r"[★☆]+|[0-9]+\.", run.text)
    ]
    rows: list[list[Run]] = []
    for run in sorted(own, key=lambda each: distance(each.box)):
        if (
            not rows
            or not rows[-1][0].box.top < (run.box.top + run.box.bottom) / 2 < rows[-1][0].box.bottom
        ):
            rows.append([])
        rows[-1].append(run)
    in_order = (sorted(row, key=lambda each: each.box.left) for row in rows)
    return [Run(" ".join(run.text for run in row).rstrip("★☆ "), row[0].box) for row in in_order]


def _near(board: SeenBoard, lines: Sequence[Run]) -> list[Run]:
    """The paragraph that is next to the diagram."""
    near: list[Run] = []
    for line in lines:
        last = near[-1].box if near else board.box
        gap = max(line.box.top - last.bottom, last.top - line.box.bottom)
        most = line.box.bottom - line.box.top if near else _FARTHEST_CAPTION * board.cell
        if gap > most or _is_score(line.text):
            break
        near.append(line)
    return near


def _labelled(lines: list[str], nearest: int) -> Caption:
    """From the line that has a number. Without one, only short lines are a title."""
    for place, line in list(enumerate(lines))[:: -1 if nearest else 1]:
        label = _LABEL.match(fold(line))
        is_task = label and place == 0 and not line.isdecimal()
        if label and (is_task or not any(_LABEL.match(fold(each)) for each in lines[:place])):
            kept = lines[place:] if nearest else [line, *filter(_is_task, lines[place + 1 :])]
            return Caption(
                "".join(filter(None, label.groups())), [] if kept == [label[3]] else kept[:5]
            )
    return Caption("", lines if 0 < len(lines) <= 2 and len(lines[0]) <= 40 else ())


def _is_task(text: str) -> bool:
    """Such as 红先胜. A remark that goes on may name either side."""
    return len(text) <= _LONGEST_TASK and side_mentioned(text) is not None


def _is_score(text: str) -> bool:
    return has_moves(text) and bool(moves_in(text))


def _first_score(texts: Iterable[str]) -> list[str]:
    """The moves of the first lines that hold nothing else. Prose may quote any variation."""
    moves: list[str] = []
    for text in texts:
        text = re.sub(
            r"^(?:着法|著法|答案|解答|solution)[^:：]{0,6}[:：]|\(?[红紅黑][胜勝]\)?$",
            "",
            text,
            flags=re.I,
        )
        begins_again = moves and re.match(r"1[.、]", fold(text))
        if _is_score(text) and not begins_again:
            moves += moves_in(text)
        elif moves:
            break
    return moves
