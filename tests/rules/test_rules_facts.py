"""One test for each fact of the game that a move generator can get wrong."""

import pytest

from solver.rules import Colour, IllegalMoveError, Position, Square, Status


def legal(fen, origin=""):
    moves = Position.from_fen(fen).legal_moves()
    return {move.iccs for move in moves if move.iccs.startswith(origin)}


@pytest.mark.parametrize(
    ("fen", "origin", "targets"),
    [
        pytest.param("5k3/9/9/9/9/9/9/3K5/9/9 w", "d2", "d1 e2", id="general in its palace"),
        pytest.param("5k3/9/9/9/9/9/9/9/4A4/3K5 w", "e1", "d2 f2 f0", id="advisor"),
        pytest.param("5k3/9/9/9/9/9/9/3A5/9/3K5 w", "d2", "e1", id="advisor in a corner"),
        pytest.param("5k3/9/9/9/9/2B6/9/9/9/3K5 w", "c4", "a2 e2", id="elephant at the river"),
        pytest.param("5k3/9/9/9/9/2B6/1p7/9/9/3K5 w", "c4", "e2", id="elephant's eye"),
        pytest.param("5k3/9/9/9/9/9/9/9/9/N2K5 w", "a0", "b2 c1", id="horse"),
        pytest.param("5k3/9/9/9/9/9/9/9/p8/N2K5 w", "a0", "c1", id="horse's leg"),
        pytest.param("5k3/9/9/9/9/9/9/9/1p7/N2K5 w", "a0", "b2 c1", id="a diagonal is no leg"),
        pytest.param("5k3/9/9/9/9/9/p8/p8/9/R2K5 w", "a0", "a1 a2 b0 c0", id="chariot"),
        pytest.param("5k3/9/9/9/n8/n8/9/p8/9/C2K5 w", "a0", "a1 a4 b0 c0", id="cannon"),
        pytest.param("5k3/9/9/9/n8/P8/P8/9/9/C2K5 w", "a0", "a1 a2 b0 c0", id="two screens"),
        pytest.param("5k3/9/9/9/9/2P6/9/9/9/3K5 w", "c4", "c5", id="soldier before the river"),
        pytest.param("5k3/9/9/9/2P6/9/9/9/9/3K5 w", "c5", "c6 b5 d5", id="soldier over the river"),
        pytest.param("1P3k3/9/9/9/9/9/9/9/9/3K5 w", "b9", "a9 c9", id="no promotion"),
    ],
)
def test_each_piece_moves_by_its_rule_for_both_colours(fen, origin, targets):
    expected = {Square.of(target) for target in targets.split()}
    position = Position.from_fen(fen)
    assert {move.target for move in position.moves_from(origin)} == expected
    swapped = position.colour_swapped().moves_from(Square.of(origin).flipped())
    assert {move.target.flipped() for move in swapped} == expected


def test_a_lone_piece_between_the_generals_is_pinned():
    assert legal("4k4/9/9/9/9/4N4/9/9/9/4K4 w") == {"e0d0", "e0e1", "e0f0"}


def test_the_leg_is_next_to_the_horse_and_pins_what_stands_on_it():
    fen = "3k5/9/9/9/9/9/9/3n5/3R5/3AK4 w"
    assert Position.from_fen(fen).status() is Status.NORMAL
    assert legal(fen, "d1") == {"d1d2"}


def test_a_horse_check_can_be_blocked():
    assert legal("3k1a3/R4N3/9/9/9/9/9/9/9/4K4 b") == {"f9e8"}


def test_a_cannon_pins_two_pieces_at_once():
    fen = "4k4/9/4c4/9/9/4N4/9/4R4/9/4K4 w"
    assert legal(fen, "e4") == set()
    assert legal(fen, "e2") == {"e2e1", "e2e3"}


@pytest.mark.parametrize("move", ["a3e3", "c0e2", "f0e1"])
def test_making_a_screen_is_self_check(move):
    fen = "3k5/9/9/9/4c4/9/R8/9/9/2B1KA3 w"
    assert move in map(str, Position.from_fen(fen).pseudo_moves(move[:2]))
    assert move not in legal(fen)
    with pytest.raises(IllegalMoveError, match="leaves the red general exposed"):
        Position.from_fen(fen).play(move)


def test_removing_the_screen_or_adding_one_answers_a_cannon_check():
    fen = "3k5/9/4c4/9/9/4N4/9/R8/9/4K4 w"
    assert Position.from_fen(fen).status() is Status.CHECK
    assert len(legal(fen, "e4")) == 8
    assert legal(fen, "a2") == {"a2e2"}


def test_capturing_the_screen_leaves_a_screen():
    assert legal("3k5/9/4c4/9/9/R3p4/9/9/9/4K4 w") == {"e0f0"}


def test_a_double_check_need_not_force_a_general_move():
    fen = "c3k1RC1/4a4/9/9/9/9/9/9/9/3K5 b"
    assert legal(fen) == {"e8f9"}
    assert [square.iccs for square in Position.from_fen(fen).checkers()] == ["g9", "h9"]


def test_four_pieces_can_check_at_once():
    after = Position.from_fen("4k4/2NR5/3N5/9/9/9/4C4/9/9/3K5 w").play("d8e8")
    assert {square.iccs for square in after.checkers()} == {"c8", "e8", "d7", "e3"}


def test_a_pinned_piece_still_guards_points_against_the_general():
    fen = "4k4/9/9/9/9/9/4n4/9/9/3KR4 w"
    assert "d0d1" not in legal(fen)
    (horse,) = Position.from_fen(fen).attackers("d1", Colour.BLACK)
    assert (horse.square.iccs, horse.pinned) == ("e3", True)


def test_stalemate_is_told_from_checkmate():
    position = Position.from_fen("3k5/2P6/9/9/9/9/9/9/9/4K4 b")
    assert position.status() is Status.STALEMATE
    assert not position.has_legal_move()
    assert not position.is_checkmate()


def test_one_soldier_wins_without_a_check():
    position = Position.from_fen("3k5/9/2P6/9/9/9/9/9/9/4K4 w")
    results = {move.iccs: position.play(move).status() for move in position.legal_moves()}
    assert {move: status for move, status in results.items() if status is not Status.NORMAL} == {
        "c7c8": Status.STALEMATE,
        "c7d7": Status.STALEMATE,
    }


@pytest.mark.parametrize(
    ("fen", "cycle"),
    [
        ("3k5/9/9/9/9/9/4R4/9/9/5K3 w", "e3d3 d9e9 d3e3 e9d9"),
        ("3k5/9/9/9/R8/9/9/9/9/5K3 w", "a5a9 d9d8 a9a5 d8d9"),
        ("3k5/9/c8/9/9/9/1R7/9/9/4K4 w", "b3a3 a7b7 a3b3 b7a7"),
        ("3k5/9/c6r1/9/9/9/1R7/9/9/4K4 w", "b3a3 a7b7 a3b3 b7a7"),
        ("3k5/9/r6r1/9/PP7/9/9/1C7/9/4K4 w", "b2a2 a7b7 a2b2 b7a7"),
        ("3k5/9/c8/1P7/9/9/9/9/9/4K4 w", "b6a6 a7b7 a6b6 b7a7"),
        ("4k4/R8/1R7/9/9/9/9/9/9/5K2r w", "f0f1 i0i1 f1f0 i1i0"),
    ],
)
def test_a_position_has_no_history_so_repeating_it_is_legal(fen, cycle):
    position = start = Position.from_fen(fen)
    for move in cycle.split() * 4:
        position = position.play(move)
    assert {position, start} == {start}
