"""Rows under a header, as in CSV files and spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.fields import move_rows, roles, tags
from solver.formats.common.fields.roles import Role
from solver.formats.common.moves import move_values, score
from solver.formats.common.text.fen_text import holds_board, read_field
from solver.formats.common.text.remarks import with_pending
from solver.rules import Colour, InputError
from solver.rules.pieces import EMPTY
from solver.text import Message

#: How many rows of titles and notes may stand above the header.
MOST_ROWS_ABOVE = 30
#: A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_TAGS = {name.lower(): name for name in tags.KNOWN} | {
    **dict.fromkeys(("rplayer", "redplayer", "white", "红方", "紅方"), "Red"),
    **dict.fromkeys(("bplayer", "blackplayer", "黑方"), "Black"),
    **dict.fromkeys(("赛事", "賽事"), "Event"),
    **dict.fromkeys(("出处", "出處", "来源", "來源"), "Source"),
    **{"日期": "Date", "作者": "Author", tags.FIELDS.lower(): tags.FIELDS},
}
_TOTALS = ("total", "totals", "sum", "合计", "合計", "总计", "總計", "tong")
_LINKS = ("url", "link", "链接", "連結", "网址", "網址")


def is_header(cells: Sequence[str]) -> bool:
    named = any(
        roles.role_of(cell) in (Role.FEN, Role.MOVES) or roles.plain_name(cell) in _LINKS
        for cell in cells
        if len(cell) < 50
    )
    return bool(named or move_rows.columns_of(cells)) and not any(map(holds_board, cells))


def read_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Draft | Damage]:
    """The records of numbered rows. A sheet without a header gives those that hold a FEN."""
    header: list[str] = []
    above: list[str] = []
    remarks: list[str] = []
    body = _body(rows, header, above, remarks)
    first = list(islice(body, 1))
    remarks[:0] = above
    items: Iterator[Draft | Damage]
    if columns := move_rows.columns_of(header):
        games = move_rows.games(chain(first, body), columns)
        items = chain.from_iterable(_game(game, columns, above) for game in games)
    else:
        items = (_item(values, above, number) for number, values in chain(first, body))
    yield from with_pending(items, lambda _: [remarks.pop(0) for _ in range(len(remarks))])


def _body(
    rows: Iterable[tuple[int, Sequence[str]]],
    header: list[str],
    above: list[str],
    remarks: list[str],
) -> Iterator[move_rows.Row]:
    """The rows with data. On the way, the three lists are filled in."""
    for number, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if not filled or (header and filled == [name for name in header if name.strip()]):
            continue
        if not header and len(above) < MOST_ROWS_ABOVE and is_header(cells):
            header += cells
        elif header and _is_remark(filled):
            remarks.append(" ".join(filled))
        elif header or any(map(holds_board, filled)):
            yield move_rows.Row(number, by_name(header, cells))
        elif len(above) < MOST_ROWS_ABOVE:
            above.append(" ".join(filled))


def _is_remark(filled: list[str]) -> bool:
    """A comment, a ruled line, the fence of a Markdown block, or a row of totals."""
    if not any(map(roles.plain_name, filled)):
        return True
    marked = (
        filled[0].startswith("#") if len(filled) == 1 else roles.plain_name(filled[0]) in _TOTALS
    )
    return marked and not any(map(holds_board, filled))


def inert(cell: str) -> str:
    """A cell that no spreadsheet will run. Reading takes the apostrophe off again."""
    return f"'{cell}" if _is_like_a_formula(cell) else cell


def _is_like_a_formula(cell: str) -> bool:
    return cell.lstrip("' ").startswith(_FORMULA_SIGNS)


def by_name(header: list[str], cells: Sequence[str]) -> dict[str, str]:
    """The filled cells. One with no name of its own is named after its column's number."""
    if len(cells) > len(header) > 0 and roles.role_of(header[-1]) is Role.MOVES:
        # Commas between the moves, and no quotes round them.
        cells = [*cells[: len(header) - 1], " ".join(cells[len(header) - 1 :])]
    values: dict[str, str] = {}
    for index, cell in enumerate(cells):
        name = header[index].strip() if index < len(header) else ""
        if cell.strip():
            unique = name if name and name not in values else str(index + 1)
            values[unique] = cell.removeprefix("'") if _is_like_a_formula(cell) else cell
    return values


def _item(values: dict[str, str], above: list[str], number: int) -> Draft | Damage:
    draft = Draft(number, Trust.FEN)
    draft.title = roles.first_text(Role.TITLE, values) or roles.first_text(Role.ID, values)
    try:
        _fill(draft, values)
    except InputError as error:
        return Damage(number, str(error), draft.title)
    if draft.side_assumed:
        for line in above:
            draft.hear(line)
    return draft


def _game(
    rows: list[move_rows.Row], columns: move_rows.Columns, above: list[str]
) -> Iterator[Draft | Damage]:
    """One record from the rows of a game. A column that varies is kept as a list."""
    played = [row for row in rows if columns.move in row.values]
    moves = [row.values[columns.move].strip() for row in played]
    first = {name: value for name, value in rows[0].values.items() if name != columns.move}
    fen_name = _name_of_fen(first)
    if len(rows) > 1 and fen_name and move_values.are_a_game(moves):
        del first[fen_name]  # It may be the position after the move.
    whole = _item({"moves": " ".join(moves)} | first, above, rows[0].number)
    has_positions = all(fen_name in row.values for row in rows)
    is_line = all(len(score.moves_in(move)) < 2 for move in moves)
    if has_positions and isinstance(whole, Draft) and is_line:
        is_line = move_values.legal_plies_of(whole, moves) == len(moves)
    if len(rows) == 1 or not is_line:
        # Whole lines, or positions that were picked from a game.
        for number, values in rows:
            renamed = {"moves" if name == columns.move else name: values[name] for name in values}
            yield _item(renamed, above, number)
        return
    if isinstance(whole, Draft):
        for name in dict.fromkeys(name for row in rows for name in row.values):
            cells = [row.values.get(name, "") for row in rows]
            if name != columns.move and set(cells[1:]) - {"", cells[0]}:
                whole.extra[name] = cells
        whole.extra.pop(columns.ply, None)
        if roles.first_text(Role.COMMENT, played[0].values if played else {}) == whole.root.comment:
            whole.root.comment = ""
        for node, row in zip(whole.main_line(), played, strict=False):
            node.place, node.comment = row.number, roles.first_text(Role.COMMENT, row.values)
    yield whole


def _fill(draft: Draft, values: dict[str, str]) -> None:
    fen_name, opening = _name_of_fen(values), []
    if fen_name:
        opening = read_field(draft, values[fen_name])
    elif any(map(move_values.are_a_game, values.values())):
        draft.side = Colour.RED
    elif len(values) == 1:
        # A lone cell of words across the table is a chapter heading.
        draft.title, draft.points = next(iter(values.values())), EMPTY * len(draft.points)
        return
    else:
        raise InputError(
            Message("the row has no FEN, and no moves from the starting position", code="no-fen")
        )
    roles.take_claims(draft, values)
    others = {name: value for name, value in values.items() if name != fen_name}
    used = {"fen": fen_name, "moves": move_values.take_moves(draft, others, opening)}
    draft.names |= {field: name for field, name in used.items() if name}
    if comment := roles.first_text(Role.COMMENT, values):
        draft.root.comment = "\n".join(filter(None, [comment, draft.root.comment]))
    for name, value in values.items():
        if tag := tag_of(name):
            tags.add_tag(draft, tag, value)
        elif name not in used.values() and not _is_taken(draft, name, value):
            draft.extra[name] = value


def tag_of(column: str) -> str | None:
    return "Result" if roles.role_of(column) is Role.RESULT else _TAGS.get(roles.plain_name(column))


def _name_of_fen(values: dict[str, str]) -> str | None:
    """A column that is named for a position comes before a link, or any other that holds one."""
    named = roles.names_for(Role.FEN, values)
    holding = (name for name in (*named, *values) if holds_board(values[name]))
    faulty = (name for name in named if "fen" in name.lower() or "/" in values[name])
    return next(faulty, None) or next(holding, None)


def _is_taken(draft: Draft, name: str, value: str) -> bool:
    role = roles.role_of(name)
    if role is Role.TITLE:
        return value == draft.title
    if role is Role.COMMENT:
        return value in draft.root.comment
    return role in (Role.SIDE, Role.MATE, Role.MODE)
