"""What is refused, what is only warned about, and the dialects of FEN."""

import pickle

import pytest

from solver.rules import Colour, IllegalPositionError, Kind, Piece, Position, Status
from solver.rules.squares import SQUARES

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "not a FEN"),
        ("3k5/9/9/9/9/9/9/9/4K4 w", "needs 10 ranks.*has 9"),
        ("3k5/9/9/9/9/9/9/9/R9/4K4 w", "rank 1 .* has 10 points"),
        ("3k4/9/9/9/9/9/9/9/9/4K4 w", "rank 9 .* has 8 points"),
        ("3k5/9/9/9/Q8/9/9/9/9/4K4 w", "rank 5 .* unknown letter 'Q'"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", "unknown side to move 'x'"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w junk", "unexpected 'junk'"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "black general is missing"),
        ("3k5/9/9/9/9/9/9/9/9/4KK3 w", r"red has 2 generals \(e0, f0\)"),
        ("2k6/9/9/9/9/9/9/9/9/4K4 w", "black general on c9 is outside its palace"),
        ("3k1K3/9/9/9/9/9/9/9/9/9 w", "red general on f9 is outside its palace"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "generals face each other"),
        ("3k5/9/9/9/9/9/9/9/3R5/4K4 w", "black is in check, but red is to move"),
        ("3k5/9/9/9/9/9/9/9/4p4/4K4 b", "red is in check, but black is to move"),
    ],
)
def test_an_illegal_position_is_refused_with_its_cause(fen, cause):
    with pytest.raises(IllegalPositionError, match=cause) as caught:
        Position.from_fen(fen)
    assert len(caught.value.defects) == 1


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("3k4/9/9/9/Q8/9/9/9/9/4K4 x", 3),
        ("9/9/9/9/9/9/9/9/9/K8 w", 2),
        ("R3k4/9/9/9/9/9/9/9/9/4K4 w", 2),
    ],
)
def test_every_defect_is_listed_and_survives_pickling(fen, count):
    with pytest.raises(IllegalPositionError) as caught:
        Position.from_fen(fen)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert len(copy.defects) == count
    assert str(copy) == str(caught.value)


@pytest.mark.parametrize(
    ("fen", "warning"),
    [
        ("3k5/9/9/9/PPPPPP3/9/9/9/9/4K4 w", "red has 6 soldiers"),
        ("3k5/9/9/9/nnn6/9/9/9/9/4K4 w", "black has 3 horses"),
        ("3k5/5a3/9/9/9/9/9/9/9/4K4 w", "black advisor on f8"),
        ("3k5/9/9/9/9/9/9/9/9/3BK4 w", "red elephant on d0"),
        ("3k5/9/9/9/9/1P7/9/9/9/4K4 w", "red soldier on b4"),
    ],
)
def test_an_unreachable_placement_warns_unless_strict(fen, warning):
    (found,) = Position.from_fen(fen).warnings()
    assert warning in found
    with pytest.raises(IllegalPositionError, match=warning):
        Position.from_fen(fen, strict=True)


@pytest.mark.parametrize("colour", Colour)
@pytest.mark.parametrize(
    ("kind", "count"), [(Kind.ADVISOR, 5), (Kind.ELEPHANT, 7), (Kind.SOLDIER, 55)]
)
def test_the_points_without_a_warning_are_those_the_piece_can_walk_to(colour, kind, count):
    piece = Piece(colour, kind)
    alone = {square: Position.empty().with_piece(square, piece) for square in SQUARES}
    reached = [square for square, found in Position.start().pieces().items() if found == piece]
    for square in reached:
        reached += {move.target for move in alone[square].pseudo_moves(square)} - set(reached)
    assert {square for square in SQUARES if not alone[square].warnings()} == set(reached)
    assert len(reached) == count


def test_a_misplaced_piece_moves_by_its_usual_rule():
    position = Position.from_fen("3k5/5a3/9/9/9/9/9/9/9/4K4 b")
    assert {move.iccs for move in position.moves_from("f8")} == {"f8e9", "f8e7"}


@pytest.mark.parametrize(
    ("fen", "status"),
    [
        ("3k5/9/9/9/9/P8/P8/9/9/4K4 w", Status.NORMAL),
        ("R3k3R/9/9/9/9/9/9/9/9/3K5 b", Status.CHECK),
        ("R3k4/R8/9/9/9/9/9/9/9/3K5 b", Status.CHECKMATE),
    ],
)
def test_a_set_up_that_no_game_reaches_is_accepted(fen, status):
    assert Position.from_fen(fen, strict=True).status() is status


@pytest.mark.parametrize("tail", ["", " w", " r", " w 0 1", " w - - 0", " r - - 0 1", "\tW \n"])
@pytest.mark.parametrize("board", [START, START.translate(str.maketrans("NBnb", "HEhe"))])
def test_fen_dialects_read_the_same(board, tail):
    assert Position.from_fen(board + tail).fen() == f"{START} w"


@pytest.mark.parametrize("points", ["", "." * 89, "Q" + "." * 89])
def test_a_bare_board_is_ninety_known_letters(points):
    with pytest.raises(IllegalPositionError, match="ninety points"):
        Position(points)
