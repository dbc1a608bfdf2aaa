"""The rules against known answers, against pyffish, and against themselves."""

import random
import re

import pyffish
import pytest

from solver.rules import Colour, IllegalPositionError, Kind, Move, Piece, Position, movegen
from solver.rules.squares import SQUARES
from tests.support import random_game, random_position, suite


def perft(position, depth):
    return movegen.perft(position.points, position.side is Colour.RED, depth)


def pyffish_moves(position):
    moves = pyffish.legal_moves("xiangqi", f"{position.fen()} - - 0 1", [])
    return sorted(re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1), move) for move in moves)


def test_perft_from_the_start():
    assert [perft(Position.start(), depth) for depth in range(4)] == [1, 44, 1920, 79666]


def test_the_reported_faults_of_other_programs():
    cases = suite("cases")
    assert len(cases) >= 33
    for case in cases:
        if "invalid" in case:
            with pytest.raises(IllegalPositionError):
                Position.from_fen(case["fen"], strict=True)
            continue
        position = Position.from_fen(case["fen"])
        assert position.status() == case["status"], case["id"]
        if "legal" in case:
            assert sorted(map(str, position.legal_moves())) == case["legal"], case["id"]
        # Deeper counts are for the kernel.
        for depth, nodes in case.get("perft", {}).items():
            if nodes < 200_000:
                assert perft(position, int(depth)) == nodes, case["id"]


@pytest.mark.parametrize("seed", range(3))
def test_legal_moves_agree_with_pyffish_in_random_games(seed):
    for position in random_game(random.Random(seed)):
        assert sorted(map(str, position.legal_moves())) == pyffish_moves(position), position


def test_legal_moves_agree_with_pyffish_round_the_palace():
    rng, checks = random.Random(1), 0
    for _ in range(60):
        position = random_position(rng, red="RRNNCCPP", black="rnncc")
        if position.warnings():
            continue
        for move in position.legal_moves():
            if (after := position.play(move)).is_check():
                checks += 1
                assert sorted(map(str, after.legal_moves())) == pyffish_moves(after), after
    assert checks > 50


def test_mirroring_and_swapping_colours_carry_the_moves_along():
    rng = random.Random(2)
    for _ in range(200):
        position = random_position(rng)
        moves = position.legal_moves()
        assert set(position.mirrored().legal_moves()) == {move.mirrored() for move in moves}
        assert set(position.colour_swapped().legal_moves()) == {move.flipped() for move in moves}
        assert Position.from_fen(position.fen()) == position


def test_a_move_is_legal_just_when_it_leaves_no_checker():
    rng = random.Random(3)
    for _ in range(60):
        position = random_position(rng, most=14)
        legal = position.legal_moves()
        for square in position.pieces(position.side):
            for move in position.pseudo_moves(square):
                safe = not position.play_unchecked(move).checkers(position.side)
                assert (move in legal) == position.is_legal(move) == safe, (position, move)


def test_an_attacker_is_a_piece_that_can_capture_an_enemy_put_there():
    rng = random.Random(4)
    for _ in range(40):
        position = random_position(rng, most=14)
        for target in rng.sample([s for s in SQUARES if not position.piece_at(s)], 20):
            baited = position.with_piece(target, Piece(Colour.BLACK, Kind.ADVISOR))
            reds = baited.pieces(Colour.RED)
            able = {s for s in reds if Move(s, target) in baited.pseudo_moves(s)}
            found = baited.attackers(target, Colour.RED)
            assert {attacker.square for attacker in found} == able, (baited, target)
            for origin, piece, pinned in found:
                if piece.kind is not Kind.GENERAL and not baited.is_check():
                    assert pinned != baited.is_legal((origin, target)), (baited, origin, target)
