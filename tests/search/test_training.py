"""The published figures mean something only if the network never saw their puzzles."""

import json
import random
from itertools import islice

import pytest

from scripts.benchmark.held_out import part_of
from scripts.training.starts import graph_starts, mate_starts, training_lines, validation_lines
from solver.rules import Position
from tests.support import random_game

POSITIONS = list(random_game(random.Random(1), 60))
CLASSES = ("quiet", "open", "checks", "ending", "draw")


def lines_for(folder, puzzles):
    """The training lines of a library that has these positions and moves in every class."""
    rows = [
        {"class": kind, "fen": position.fen(), "moves": moves}
        for kind in CLASSES
        for position, moves in puzzles
    ]
    (folder / "suites").mkdir()
    (folder / "suites" / "library.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return training_lines(folder)


def two_moves_from(ply):
    steps = zip(POSITIONS[ply : ply + 2], POSITIONS[ply + 1 :], strict=False)
    return [
        next(move.iccs for move in before.legal_moves() if before.play(move) == after)
        for before, after in steps
    ]


def test_a_mirror_image_and_a_colour_swap_are_in_the_same_part():
    assert {part_of(position) for position in POSITIONS} == set(range(5))
    for position in POSITIONS:
        assert part_of(position) == part_of(position.mirrored().colour_swapped())


def test_a_line_that_leads_into_a_held_out_puzzle_is_not_trained_on(tmp_path):
    parts = [part_of(position) for position in POSITIONS]
    ply = next(ply for ply in range(len(parts) - 2) if parts[ply] > 1 >= parts[ply + 2])
    other = next(position for position in reversed(POSITIONS) if part_of(position) > 1)
    puzzles = [(POSITIONS[ply], two_moves_from(ply)), (POSITIONS[ply + 2], []), (other, [])]
    assert lines_for(tmp_path, puzzles)["quiet"] == [[other]]


def test_training_and_validation_have_parts_of_their_own(tmp_path):
    trained = lines_for(tmp_path, [(position, []) for position in POSITIONS])["draw"]
    assert {part_of(position) for [position] in trained} == {2, 3, 4}
    assert {part_of(position) for [position] in validation_lines(tmp_path)["draw"]} == {1}


@pytest.mark.parametrize("starts", [mate_starts, graph_starts])
def test_every_start_is_a_legal_board_for_red_to_move(tmp_path, starts):
    lines = lines_for(tmp_path, [(position, []) for position in POSITIONS])
    boards = [board for board, _ in islice(starts(lines, 1), 200)]
    assert len(set(boards)) > len(POSITIONS)
    assert not [board for board in boards if Position(board, POSITIONS[0].side).defects()]
