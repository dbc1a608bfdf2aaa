"""Facts about the game and about budgets, on both back ends."""

import threading
from dataclasses import replace

import pytest

from solver.proof import Mode, Result, verify
from solver.rules import Colour, IllegalPositionError, InputError, Position
from solver.search import Budget, OutOfBudgetError, Prover, perft, solve

UNTIMED = Budget(seconds=None)
MATE_IN_2 = Position.from_fen("3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w")


def solved(fen, mode, backend, **options):
    return solve(Position.from_fen(fen), mode, UNTIMED, backend=backend, **options)


def keys(solution):
    return [move.iccs for move in solution.keys]


def test_stalemate_is_a_key_only_when_quiet_moves_are_allowed(backend):
    fen = "3aka3/4n4/8N/9/9/9/9/9/9/5K3 w"
    assert keys(solved(fen, Mode.ANY, backend)) == ["f0e0", "i7g8"]
    assert keys(solved(fen, Mode.CHECKS, backend)) == ["i7g8"]


def test_a_futile_interposition_counts(backend):
    assert solved("5k3/9/9/9/9/1c7/9/9/8R/4K4 w", Mode.ANY, backend).mate == 2


def test_a_proof_that_returns_to_a_position_keeps_the_shorter_way(backend):
    fen = "3C5/3k1P3/b2abaN2/2c6/5P1c1/C2R5/9/4p4/9/4K4 w"
    assert verify(solved(fen, Mode.CHECKS, backend, certify=True).certificate) == 11


def test_a_side_that_has_lost_has_no_mate(backend):
    solution = solved("5k3/6P2/9/9/9/9/9/9/9/4K4 b", Mode.ANY, backend)
    assert (solution.result, solution.mate, solution.line) == (Result.NO_MATE, None, ())


@pytest.mark.parametrize(
    ("fen", "mode"),
    [
        ("3k5/4a4/3a5/9/9/9/9/9/R8/5K3 w", Mode.CHECKS),
        ("3k5/9/9/9/9/9/9/9/9/5K3 w", Mode.ANY),
        ("4k4/8R/7R1/9/9/9/9/9/9/r2K5 w", Mode.ANY),
    ],
)
def test_endless_play_is_proved_to_be_no_mate(fen, mode, backend):
    solution = solved(fen, mode, backend)
    assert solution.result is Result.NO_MATE
    assert solution.no_mate_at_all


def test_a_limit_on_the_length_is_reported_as_just_that(backend):
    solution = solve(MATE_IN_2, max_mate=1, backend=backend)
    assert (solution.result, solution.no_mate_within) == (Result.NO_MATE, 1)
    assert not solution.no_mate_at_all


def test_every_budget_of_nodes_gives_true_bounds(backend):
    results = set()
    for nodes in range(0, 700, 7):
        budget = Budget(seconds=None, nodes=nodes)
        solution = solve(MATE_IN_2, budget=budget, certify=True, backend=backend)
        assert solution.nodes <= nodes
        assert solution.no_mate_within < 2 <= (solution.mate or 2)
        assert not solution.all_keys or (solution.mate, keys(solution)) == (2, ["b6c8"])
        assert not solution.mate or verify(solution.certificate) <= solution.mate
        results.add(solution.result)
    assert results == {Result.UNKNOWN, Result.MATE}


def test_a_budget_of_nodes_gives_the_same_answer_whatever_came_before(backend):
    budget = Budget(seconds=None, nodes=20_000)
    before = solve(Position.start(), budget=budget, backend=backend)
    solve(MATE_IN_2, backend=backend)
    after = solve(Position.start(), budget=budget, backend=backend)
    assert before.result is Result.UNKNOWN
    assert replace(before, seconds=0) == replace(after, seconds=0)


@pytest.mark.parametrize("threads", [1, 2])
def test_time_and_stop_end_an_endless_search(backend, threads):
    timed = solve(Position.start(), budget=Budget(seconds=0.05, threads=threads), backend=backend)
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()  # It only runs if the search lets go of the GIL.
    budget = Budget(seconds=None, threads=threads, stop=stop.is_set)
    stopped = solve(Position.start(), budget=budget, backend=backend)
    assert timed.result is stopped.result is Result.UNKNOWN


def test_an_exception_in_stop_reaches_the_caller(native):
    calls = []

    def stop():
        calls.append(None)
        return 1 / (3 - len(calls)) < 0

    prover = Prover(Colour.RED, budget=Budget(seconds=None, stop=stop), backend=native)
    with pytest.raises(ZeroDivisionError):
        prover.mating_move(Position.start(), 30)


def test_a_prover_raises_when_its_budget_ends(backend):
    prover = Prover(Colour.RED, budget=Budget(nodes=50), backend=backend)
    with pytest.raises(OutOfBudgetError):
        prover.mating_move(Position.start(), 3)


def test_a_prover_answers_several_questions(backend):
    prover = Prover(Colour.RED, backend=backend)
    assert prover.shortest(MATE_IN_2, 5) == 2
    assert prover.mating_move(MATE_IN_2, 1) is prover.mating_move(MATE_IN_2, 0) is None
    assert prover.refutation(MATE_IN_2.play("b6c8"), 1) is None
    assert prover.refutation(MATE_IN_2.play("b6c8"), 0) is not None
    assert verify(prover.certificate(MATE_IN_2, 2)) == 2
    with pytest.raises(InputError, match="needs black to move"):
        prover.refutation(MATE_IN_2, 1)


def test_an_illegal_position_never_reaches_a_back_end(backend):
    for search in (solve, lambda p, **options: perft(p, 1, **options)):
        with pytest.raises(IllegalPositionError):
            search(Position.empty(), backend=backend)


@pytest.mark.parametrize(
    "limits", [{"seconds": float("nan")}, {"nodes": -1}, {"memory_mb": 1 << 40}, {"threads": 0}]
)
def test_an_impossible_budget_is_refused(limits):
    with pytest.raises(InputError):
        Budget(**limits)
