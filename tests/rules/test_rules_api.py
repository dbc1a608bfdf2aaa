"""The questions that the public API answers in one call."""

import dataclasses

import pytest

from solver.rules import Colour, IllegalMoveError, InputError, Kind, Move, Piece, Position, Square
from tests.support import ROOT

START = Position.start()


def test_the_empty_and_the_starting_board():
    assert Position.empty().pieces() == {}
    assert Position.empty().general(Colour.RED) is None
    assert Position.empty().legal_moves() == []
    assert [len(START.pieces(colour)) for colour in (Colour.RED, Colour.BLACK, None)] == [
        16,
        16,
        32,
    ]
    assert START.general(Colour.RED) == (9, 4)
    assert START.piece_at((0, 7)) == START.piece_at("h9") == Piece(Colour.BLACK, Kind.HORSE)
    assert START.piece_at("e5") is None
    assert not START.is_checkmate(Colour.BLACK)


def test_the_board_as_text_is_a_board_file():
    assert str(START).split() == (ROOT / "puzzles/teaching/start.txt").read_text().split()


def test_only_one_red_piece_can_capture_on_h9():
    assert [attacker.square for attacker in START.attackers((0, 7), Colour.RED)] == [(7, 7)]


def test_a_cannon_jumps_in_one_direction():
    assert START.cannon_jump((2, 1), (1, 0)) == (9, 1)
    assert START.cannon_jump((2, 1), (0, -1)) is None
    with pytest.raises(InputError, match="no cannon on e5"):
        START.cannon_jump("e5", (1, 0))
    with pytest.raises(InputError, match="not a direction"):
        START.cannon_jump("b7", (1, 1))


def test_palace_and_river():
    assert Square.of("d2").in_palace() and Square.of("d2").in_palace(Colour.RED)
    assert not Square.of("d2").in_palace(Colour.BLACK)
    assert not any(Square.of(name).in_palace() for name in ("c0", "g9", "e3", "e6"))
    assert Square.of("a5").over_river(Colour.RED) and Square.of("a4").over_river(Colour.BLACK)
    assert not Square.of("a4").over_river(Colour.RED)
    assert Move.of(((4, 3), (5, 3))).crosses_river()
    assert not Move.of("a0a4").crosses_river()


def test_the_points_that_a_move_passes():
    assert Move.of(((9, 3), (7, 5))).passes() == ((8, 4),)
    assert Move.of("b0c2").passes() == (Square.of("b1"),)
    assert Move.of("b0d1").passes() == (Square.of("c0"),)
    assert Move.of("a3a0").passes() == (Square.of("a2"), Square.of("a1"))
    assert Move.of("d0e1").passes() == ()
    assert START.is_clear("a0", "a3") and not START.is_clear("a0", "a4")
    with pytest.raises(InputError, match="no piece moves"):
        Move.of("a0d1").passes()


def test_moves_with_and_without_regard_to_check():
    pinned = Position.from_fen("4k4/9/9/9/9/4N4/9/9/9/4K4 w")
    assert (len(pinned.pseudo_moves("e4")), pinned.moves_from("e4")) == (8, [])
    assert pinned.pseudo_moves("a0") == pinned.moves_from("a0") == []
    assert {move.iccs for move in START.moves_from("h9")} == {"h9g7", "h9i7"}


def test_no_move_captures_a_general():
    position = Position.from_fen("R3k4/9/9/9/9/9/9/9/9/3K5 b")
    assert Move.of("a9e9") not in position.legal_moves(Colour.RED)
    assert not position.with_side(Colour.RED).is_legal("a9e9")


@pytest.mark.parametrize(
    "value", ["h9", " H9", "0,7", "(0, 7)", "[0, 7]", "ｈ９", "０，７", [0, 7]]
)
def test_a_square_in_every_spelling(value):
    assert Square.of(value) == Square(0, 7)


@pytest.mark.parametrize("value", ["", "j0", "a10", "0,9", "10,0", "-1,0", "h9h8", (0, 9), (-1, 0)])
def test_a_point_off_the_board_is_refused(value):
    with pytest.raises(InputError, match="not a square"):
        Square.of(value)


def test_a_move_in_every_spelling():
    assert Move.of("h2e2") == Move.of("H2-E2") == Move.of(("h2", (7, 4)))
    with pytest.raises(InputError, match="not an ICCS move"):
        Move.of("h2")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("e5e6", "no piece on e5"),
        ("a6a5", "a6 holds a black soldier, and red is to move"),
        ("a0a3", "red chariot on a0 cannot go to a3"),
        ("a0a0", "cannot go to a0"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        START.play(move)


def test_a_position_is_an_immutable_value():
    after = START.play("h2h9")
    assert (after.side, len(after.pieces()), len(START.pieces())) == (Colour.BLACK, 31, 32)
    assert len({START, Position.from_fen(START.fen()), START.with_side(Colour.BLACK)}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        START.side = Colour.BLACK


@pytest.mark.parametrize(
    ("fen", "target", "origin", "reason", "by"),
    [
        ("3k5/9/9/9/9/9/9/9/p8/N3K4 w", "b2", "a0", "leg", "a1"),
        ("3k5/9/9/9/9/2B6/1p7/9/9/4K4 w", "a2", "c4", "eye", "b3"),
        ("3k5/9/9/9/9/P8/P8/9/9/R3K4 w", "a9", "a0", "path", "a3 a4"),
        ("3k5/9/9/9/9/9/9/9/9/C3K4 w", "a9", "a0", "no-screen", ""),
        ("3k5/9/9/9/9/P8/P8/9/9/C3K4 w", "a9", "a0", "two-screens", "a3 a4"),
        ("4k4/9/9/4p4/9/9/9/9/9/4K4 w", "e9", "e0", "path", "e6"),
    ],
)
def test_a_blocked_piece_names_what_is_in_its_way(fen, target, origin, reason, by):
    position = Position.from_fen(fen)
    (found,) = position.blocked(target, Colour.RED)
    assert (found.square.iccs, found.reason) == (origin, reason)
    assert [square.iccs for square in found.by] == by.split()
    assert position.attackers(target, Colour.RED) == []


def test_a_general_attacks_across_an_open_file_only_where_the_other_could_stand():
    position = Position.from_fen("3k5/9/9/9/9/9/9/9/9/4K4 w")
    assert [a.square.iccs for a in position.attackers("e9", Colour.RED)] == ["e0"]
    assert position.attackers("e5", Colour.RED) == []
