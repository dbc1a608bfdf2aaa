"""The real puzzles of the shared suites."""

import pytest

from solver.proof import Mode, Result, verify
from solver.rules import Position
from solver.search import Budget, perft, solve
from tests.support import suite


def solved(puzzle, backend, *, nodes=None, memory_mb=64, threads=1, **options):
    budget = Budget(seconds=None, nodes=nodes, memory_mb=memory_mb, threads=threads)
    position, mode = Position.from_fen(puzzle["fen"]), Mode(puzzle.get("mode", "any"))
    return solve(position, mode, budget, certify=True, backend=backend, **options)


def assert_exact(puzzle, solution):
    assert (solution.mate, solution.shortest, solution.all_keys) == (puzzle["mate"], True, True)
    assert [move.iccs for move in solution.keys] == sorted(puzzle["keys"]), puzzle["id"]
    assert verify(solution.certificate) == puzzle["mate"]


@pytest.mark.parametrize("name", ["short", "checks", "long"])
@pytest.mark.parametrize("limits", [{}, {"memory_mb": 1}, {"threads": 3}], ids=str)
def test_exact_lengths_and_keys(name, limits, native):
    for puzzle in suite(name):
        if "keys" in puzzle:
            assert_exact(puzzle, solved(puzzle, native, **limits))


@pytest.mark.parametrize(("name", "longest"), [("short", 2), ("checks", 6)])
def test_exact_lengths_and_keys_in_python(name, longest):
    for puzzle in suite(name):
        if puzzle["mate"] <= longest:
            assert_exact(puzzle, solved(puzzle, "python"))


def test_no_mate_where_there_is_none(native):
    for puzzle in suite("none") + suite("cases"):
        if bound := puzzle.get("no_mate_within"):
            solution = solved(puzzle, native, max_mate=bound)
            assert (solution.result, solution.no_mate_within) == (Result.NO_MATE, bound)


def test_the_mates_and_counts_among_the_cases(native):
    for case in suite("cases"):
        if "mate" in case:
            assert_exact(case, solved(case, native))
        for depth, nodes in case.get("perft", {}).items():
            assert perft(Position.from_fen(case["fen"]), int(depth), backend=native) == nodes


def test_perft_5(native):
    assert perft(Position.start(), 5, backend=native) == 133_312_995


def test_every_long_mate_gets_a_certificate(native):
    for puzzle in suite("long"):
        if "mate" in puzzle or puzzle.get("mate_exists"):
            solution = solved(puzzle, native, nodes=3_000_000, first=True)
            assert verify(solution.certificate) == solution.mate >= puzzle.get("mate", 1)


@pytest.mark.parametrize("limits", [{}, {"memory_mb": 1}, {"threads": 4}], ids=str)
def test_deep_mates_are_certified_and_contradict_nothing(limits, native):
    found = 0
    for puzzle in suite("deep")[::2]:
        solution = solved(puzzle, native, nodes=200_000, first=True, max_mate=20, **limits)
        assert solution.no_mate_within < puzzle.get("mate", 21)
        if solution.mate:
            found += 1
            assert verify(solution.certificate) == solution.mate > puzzle.get("no_mate_within", 0)
    assert found >= 20
