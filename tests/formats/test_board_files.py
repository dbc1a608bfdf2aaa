import pytest

from solver.formats import BadRecord
from solver.rules import Colour, Position
from tests.formats.builders import BOARD, FEN, LINE, error_of, line_of, only, read
from tests.support import shared, xq

ROWS = BOARD.split()
START_ROWS = str(Position.start()).split()
CHINESE = str.maketrans("GAEHRCSgaehrcs.", "帥仕相傌俥炮兵將士象馬車砲卒＋")


def with_river(rows, river):
    return [*rows[:5], river, *rows[5:]]


def bracketed(cell):
    name = dict(zip("gaehrcs", "将士象马车炮卒", strict=True)).get(cell.lower())
    return "+" if name is None else f"({name})" if cell.isupper() else f"[{name}]"


FORMS = {
    "plain": lambda rows: rows,
    "spaced": lambda rows: [" ".join(row) for row in rows],
    "tabs": lambda rows: ["\t".join(row) for row in rows],
    "fen letters": lambda rows: [r.translate(str.maketrans("GEHSgehs", "KBNPkbnp")) for r in rows],
    "characters": lambda rows: [row.translate(CHINESE) for row in rows],
    "brackets": lambda rows: ["--".join(map(bracketed, row)) for row in rows],
    "drawn": lambda rows: "\n|  |  |  | \\|/ |  |  |  |\n".join(map("--".join, rows)).split("\n"),
    "labels": lambda rows: [
        "  a b c d e f g h i",
        *(f"{9 - n} {' '.join(row)} {9 - n}" for n, row in enumerate(rows)),
        "九 八 七 六 五 四 三 二 一",
    ],
    "labels from 10": lambda rows: [
        *(f"{10 - n}. {r}" for n, r in enumerate(rows)),
        "１２３４５６７８９",
    ],
    "frame": lambda rows: ["+---------+", *(f"|{row}|" for row in rows), "+---------+"],
    "boxes": lambda rows: [
        line for r in rows for line in ("+---" * 9 + "+", f"| {' | '.join(r.replace('.', ' '))} |")
    ],
    "chinese river": lambda rows: with_river(rows, "  楚 河    汉 界"),
    "english river": lambda rows: with_river(rows, "~~~ river ~~~"),
    "ruled river": lambda rows: with_river(rows, "---------"),
    "blank river": lambda rows: with_river(rows, ""),
    "double spaced": lambda rows: [f"{row}\n" for row in rows],
    "stray blank": lambda rows: [*rows[:8], "", *rows[8:]],
    "comments": lambda rows: [
        "# .........",
        *rows[:3],
        "  # note",
        *(f"{r} # x" for r in rows[3:]),
    ],
    "ellipses": lambda rows: [row.replace("...", "…") for row in rows],
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("between", ["", "\n", "title: next\n", "Next one\n"])
def test_every_form_of_a_board(tmp_path, form, between):
    boards = ["\n".join(FORMS[form](rows)) + "\n" for rows in (ROWS, START_ROWS, ROWS)]
    records = read(tmp_path, between.join(boards))
    found = [
        record.error if isinstance(record, BadRecord) else record.position for record in records
    ]
    assert found == [Position.from_fen(FEN), Position.start(), Position.from_fen(FEN)]


@pytest.mark.parametrize(
    "title",
    ["Puzzle 1: a horse", "Passenger", "Research", "1. Horse...", "车马炮兵", "2024", "Face"],
)
def test_a_title_above_is_not_a_row(tmp_path, title):
    for gap in ("\n", "\n\n", "\n=====\n"):
        assert only(tmp_path, title + gap + BOARD).title == title


def test_keys(tmp_path):
    keys = "Title: Puzzle #3\nside：红\nmate: 2 # moves\nmode: Checks\nauthor: 甲\n"
    record = only(tmp_path, f"{keys}solution: 1. 马二进四 将5平4\n  2. R1=6\n\n{BOARD}")
    assert (record.title, record.mate, record.mode) == ("Puzzle #3", 2, "checks")
    assert (line_of(record), record.tags, record.side_note) == (LINE, {"Author": "甲"}, "")


def test_keys_below_the_only_board_belong_to_it(tmp_path):
    assert only(tmp_path, f"{BOARD}mate: 2\n").mate == 2


def test_a_misspelt_key_gives_a_warning(tmp_path):
    assert "was 'mate:' meant?" in only(tmp_path, f"title: x\nmat: 2\n{BOARD}").warnings[0]


def test_an_illegal_solution_is_kept_as_far_as_it_goes(tmp_path):
    record = only(tmp_path, f"solution: h6f7 e9e7 i8d8\n{BOARD}")
    assert (line_of(record), record.unplayed()) == (["h6f7"], ["e9e7", "i8d8"])
    assert "line 1: the main line stops at ply 2: e9e7 is illegal" in record.warnings[0]


def test_the_side_to_move(tmp_path):
    checked = str(Position.from_fen(FEN).play("h6f7"))
    assert only(tmp_path, BOARD).side_note == "no side is given"
    record = only(tmp_path, checked)
    assert (record.position.side, record.side_note) == ("black", "Black is in check")
    assert "black is in check, but red is to move" in error_of(tmp_path, f"side: red\n{checked}")
    assert only(tmp_path, f"side: red\n{checked}", side=Colour.BLACK).position.side == "black"


def test_strict_refuses_a_misplaced_piece(tmp_path):
    board = BOARD.replace("....ga...", "....g.a..")
    assert only(tmp_path, board).warnings == ["black advisor on g9, a point it can never reach"]
    assert "advisor on g9" in error_of(tmp_path, board, strict=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOARD.replace("........R", ".......R"), "line 2: the row '.......R' has 8 points, not 9"),
        (BOARD.replace("\n", ".\n"), "line 1: the row '....ga....' has 10 points, not 9"),
        (BOARD.replace("R", "X"), "line 2: unknown letter 'X' on i8"),
        (BOARD.replace("R", "x"), "line 2: unknown letter 'x' on i8"),
        (BOARD.replace("R", "车"), "line 2: 车 on i8 could be either side's"),
        (BOARD.replace("g", "."), "line 1: the black general is missing"),
        (BOARD.replace("........R", "R"), "line 2: the row 'R' has 1 point, not 9"),
        ("\n".join(["rheaxaehr", *START_ROWS[1:]]), "line 1: unknown letter 'x' on e9"),
        ("\n".join([*START_ROWS[:9], "RHEAGAEH"]), "line 10: the row 'RHEAGAEH' has 8 points"),
        ("\n".join(ROWS[1:]), "line 1: the board has 9 rows, not 10"),
        ("\n".join([*ROWS, ROWS[3]]), "line 1: the board has 11 rows, not 10"),
        (f"mate: two\n{BOARD}", "line 1: mate must be a number"),
        (f"\nside: green\n{BOARD}", "line 2: unknown side 'green'"),
        ("title: only\n", "line 1: no board follows"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    assert error_of(tmp_path, text).startswith(f"record 1, {message}")


def test_a_short_board_does_not_spoil_the_next(tmp_path):
    short, whole = ("\n".join(with_river(rows, "")) for rows in (ROWS[:9], ROWS))
    first, second = read(tmp_path, f"{short}\n\n{whole}")
    assert "has 9 rows" in first.error
    assert (second.number, second.position.fen()) == (2, FEN)


@pytest.mark.parametrize("flags", [[], ["--characters"]])
def test_a_board_that_xq_drew_is_read_back(tmp_path, flags):
    assert only(tmp_path, xq("show", FEN, *flags).stdout).position.fen() == FEN


def test_the_teaching_boards(tmp_path):
    def position(name):
        return only(tmp_path, shared("boards", f"{name}.txt").read_bytes()).position

    assert position("start") == position("start-drawn") == Position.start()
    assert position("b7") == position("b7-drawn")
    statuses = [position(f"b{n}").status() for n in (4, 5, 6, 7)]
    assert statuses == ["checkmate", "check", "check", "checkmate"]
