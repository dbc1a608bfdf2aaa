"""The service behind `xq check`: its rounds, and its Python interface."""

from dataclasses import replace

import pytest

from solver.analysis.audit.judging import judge
from solver.analysis.audit.results import Resource, Verdict
from solver.analysis.audit.run.collection import check, check_record
from solver.analysis.audit.run.rounds import round_times
from solver.api import Genre
from solver.proof import ProofError
from solver.rules import InputError
from solver.search import Budget
from tests.audit_support import AMPLE, DUAL, HORSE, ONE_OF_EACH, titles, write_collection


def test_rounds_rise_to_the_whole_budget():
    assert [round_times(s) for s in (0, 0.3, 1, 10)] == [[0], [0.3], [0.1, 1], [0.1, 1, 10]]
    assert round_times(None)[-1] is None


@pytest.mark.parametrize(
    ("failure", "code"), [(MemoryError, "out-of-memory"), (ProofError, "internal")]
)
def test_a_later_round_that_fails_takes_away_no_verdict_and_no_other_record(
    monkeypatch, tmp_path, failure, code
):
    def slow_then_failing(puzzle, budget, certify):
        if not puzzle.claim.length:
            return judge(puzzle, AMPLE)
        if budget.seconds > 0.1:
            raise failure
        return replace(judge(puzzle, AMPLE), finished=False, limit=Resource.TIME)

    monkeypatch.setattr("solver.analysis.audit.run.jobs.judge", slow_then_failing)
    book = write_collection(tmp_path / "book.jsonl", [{"fen": HORSE, "mate": 3}, {"fen": DUAL}])
    entries = list(check(book, Budget(seconds=1)))
    assert [entry.verdict for entry in entries] == ["shorter", "sound"]
    assert entries[0].to_json()["error_code"] == code


@pytest.mark.parametrize(("nodes", "threads"), [(None, [1, 3]), (10**6, [1, 1])])
def test_a_hard_record_that_is_alone_gets_all_the_cores(monkeypatch, nodes, threads):
    given = []

    def slow(puzzle, budget, certify):
        given.append(budget.threads)
        return replace(judge(puzzle, AMPLE), finished=False, limit=Resource.TIME)

    monkeypatch.setattr("solver.analysis.audit.run.jobs.judge", slow)
    list(check(HORSE, Budget(seconds=1, nodes=nodes), jobs=3))
    assert given == threads


def test_the_python_interface(tmp_path):
    book = write_collection(tmp_path / "book.jsonl", ONE_OF_EACH)
    entries = list(check([book], out=tmp_path / "results.jsonl"))
    assert [entry.verdict for entry in entries] == titles(ONE_OF_EACH)
    assert [entry.is_flawed for entry in entries] == [False, True, True, True, True, False, True]
    assert check_record(HORSE).verdict is Verdict.SOUND
    assert check_record(HORSE, claim="draw").verdict is Verdict.REFUTED
    assert check_record(HORSE, genre="ending").genre is Genre.ENDING
    with pytest.raises(InputError, match="states no result"):
        check_record(HORSE, claim="pretty")
