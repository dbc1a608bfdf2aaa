"""DhtmlXQ, the markup in which forums and dpxq.com show games."""

import re
from collections.abc import Iterator

from solver.formats import limits
from solver.formats.common import slots, tags
from solver.formats.common.branches import Grafter, branches
from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.places import Unit
from solver.formats.common.target import Fate, Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import Colour, InputError, Move, Square
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.characters import fold, tidy

#: The tag that each field becomes.
TAGS = {
    **{name.lower(): name for name in ("Event", "Date", "Round", "Result", "Author")},
    **{name.lower(): name for name in ("Red", "RedTeam", "Black", "BlackTeam")},
    **{"place": "Site", "open": "Opening", "remark": "Annotator"},
}
RESULTS = {"红胜": "1-0", "黑胜": "0-1", "和棋": "1/2-1/2", "未知": "*"}
_MARKUP = re.compile(r"(?i)\[(/?)DhtmlXQ(?:_(\w*)|iFrame|HTML)?\]")
_VARIATION = re.compile(r"move_([0-9]{1,9})_([0-9]{1,9})_([0-9]{1,9})")
_COMMENT = re.compile(r"comment(?:([0-9]{1,9})_)?([0-9]{1,9})")
_FIELD_OF_TAG = {tag: field for field, tag in TAGS.items()}
_RESULT_WORDS = {result: word for word, result in RESULTS.items()}
LAYOUT = Layout(between=b"\n")


class _Block:
    """The fields of one record: by name, the line and the pieces of the value."""

    def __init__(self, place: int) -> None:
        self.place = place
        self.fields: dict[str, tuple[int, list[str]]] = {}
        self.open: list[str] | None = None
        self.size = 0

    def add_text(self, text: str, number: int) -> None:
        self.size += len(text) + 1
        if self.size > limits.RECORD_BYTES:
            raise Damage(number, limits.TOO_LARGE)
        if self.open is not None:
            self.open.append(text)

    def cut_short(self) -> Damage:
        title = "".join(self.fields.get("title", (0, []))[1])
        return Damage(
            self.place,
            Message("the record that opens here has no closing [/DhtmlXQ]", code="unclosed"),
            title,
        )


def read(lines: Lines) -> Iterator[Draft | Damage]:
    block = None
    for number, line in lines:
        at = 0
        for found in _MARKUP.finditer(fold(line)):
            closing, name = found.groups()
            if block:
                block.add_text(line[at : found.start()], number)
                block.open = None
            at = found.end()
            if name is None:
                if block and (closing or block.fields):
                    yield _item(block) if closing else block.cut_short()
                block = None if closing else _Block(number)
            elif not closing:
                block = block or _Block(number)
                block.open = []
                block.fields[name.lower()] = number, block.open
        if block:
            block.add_text(line[at:] + "\n", number)
    if block:
        yield block.cut_short()


def _item(block: _Block) -> Draft | Damage:
    fields = {name: (place, "".join(parts)) for name, (place, parts) in block.fields.items()}
    draft = Draft(block.place, Trust.FLAG)
    draft.title = fields.get("title", (0, ""))[1]
    place, moves = fields.get("movelist", (block.place, ""))
    try:
        grafter = Grafter(draft, _moves(moves), place)
        for name in sorted(fields, key=_reading_order):
            place, value = fields[name]
            _take_field(draft, grafter, name, value, place)
    except InputError as error:
        return Damage(place, str(error), draft.title)
    return draft


def _reading_order(name: str) -> tuple[bool, int, int]:
    """Lines before their comments, and each line after the one that it leaves."""
    line = _VARIATION.fullmatch(name)
    return (False, int(line[3]), int(line[2])) if line else (True, 0, 0)


def _take_field(draft: Draft, grafter: Grafter, name: str, value: str, place: int) -> None:
    if not value.strip():
        return
    if line := _VARIATION.fullmatch(name):
        parent, ply, number = map(int, line.groups())
        if grafter.reaches(parent, ply - 1):
            grafter.add(number, parent, ply, _moves(value), place)
        else:
            draft.warnings.append(
                Unit.LINE.at(
                    place,
                    Message(
                        "{name} is left out: no such line leads to it",
                        code="bad-variation",
                        name=name,
                    ),
                )
            )
    elif comment := _COMMENT.fullmatch(name):
        number, ply = int(comment[1] or 0), int(comment[2])
        if grafter.reaches(number, ply):
            grafter.node(number, ply).comment = tidy(value.replace("||", "\n"))
        else:
            draft.warnings.append(
                Unit.LINE.at(
                    place,
                    Message(
                        "{name} is left out: there is no such move", code="bad-comments", name=name
                    ),
                )
            )
    elif name == "binit":
        squares = _squares(value, "binit")
        if len(squares) != len(slots.SLOTS):
            raise InputError(
                Message(
                    "binit has {count} squares, not {wanted}",
                    code="bad-board",
                    count=len(squares),
                    wanted=len(slots.SLOTS),
                )
            )
        draft.points = slots.points_from(squares, place)
    elif name == "side":
        draft.state(name, value)
    elif name in TAGS or name in tags.STATEMENTS:
        shown = RESULTS.get(value.strip(), value) if name == "result" else value
        tags.add_tag(draft, TAGS.get(name, name), shown)


def _squares(text: str, what: str) -> list[Square | None]:
    digits = "".join(fold(text).split())
    if stray := re.search("[^0-9]", digits):
        raise InputError(
            Message(
                "{what} has {stray} where a digit should be",
                code="bad-digits",
                what=what,
                stray=quoted(stray[0]),
            )
        )
    if len(digits) % 2:
        raise InputError(
            Message("{what} has an odd number of digits", code="bad-digits", what=what)
        )
    return [slots.square_at(int(x), int(y)) for x, y in zip(digits[::2], digits[1::2], strict=True)]


def _moves(text: str) -> list[Move | str]:
    squares = _squares(text, Message("a list of moves"))
    if len(squares) % 2:
        raise InputError(Message("a list of moves ends in half a move", code="bad-digits"))
    return list(map(slots.move_between, squares[::2], squares[1::2]))


def write(record: Record, target: Target) -> bytes:
    board = "".join(map(_digits, slots.squares_from(record.position.points)))
    target.drop(record, Part.EXTRA)
    fields = {"title": target.one_line(record.title)}
    for name, value in record.tags.items():
        if name in _FIELD_OF_TAG:
            shown = _RESULT_WORDS.get(value, value) if name == "Result" else value
            fields[_FIELD_OF_TAG[name]] = target.one_line(shown)
        else:
            target.lose(Message("some tags"))
    fields["binit"] = board
    fields |= _tree_fields(record, target)
    # Viewers skip the fields that they do not know.
    fields |= {name.lower(): value for name, value in tags.statements(record).items()}
    if record.position.side is Colour.BLACK and not record.main_line():
        fields["side"] = "black"
    body = "".join(
        f"[DhtmlXQ_{name}]{_inert(value, target)}[/DhtmlXQ_{name}]\n"
        for name, value in fields.items()
    )
    return target.text(f"[DhtmlXQ]\n{body}[/DhtmlXQ]\n")


def _tree_fields(record: Record, target: Target) -> dict[str, str]:
    fields, comments = {}, {}
    for number, branch in enumerate(branches(record)):
        name = f"move_{branch.parent}_{branch.ply}_{number}" if number else "movelist"
        fields[name] = "".join(map(_move_digits, branch.moves))
        for ply, text in branch.comments.items():
            if re.search(r"\|[|\n]", text):
                target.lose(Message("|| in comments"), Fate.LINE_BREAKS)
            name = f"comment{number}_{ply}" if number else f"comment{ply}"
            comments[name] = text.replace("\n", "||")
    return fields | comments


def _digits(square: Square | None) -> str:
    return "99" if square is None else f"{square.col}{square.row}"


def _move_digits(move: Move) -> str:
    return _digits(move.origin) + _digits(move.target)


def _inert(text: str, target: Target) -> str:
    """Text that neither ends its field nor, in the page that shows it, becomes markup."""
    inert = re.sub(r"(?i)[\[［](?=[/／]?DhtmlXQ)", "【", text)
    inert = re.sub(r"<(?=[A-Za-z/!])", "＜", inert)
    if inert != text:
        target.lose(Message("markup in texts"), Fate.FULL_WIDTH)
    return inert
