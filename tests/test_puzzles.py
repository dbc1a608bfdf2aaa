"""Every file in puzzles/ is what it claims to be."""

import pytest

from solver.formats import ReadOptions, read_records
from solver.proof import Mode, verify
from solver.rules import Status
from solver.search import Budget, Prover, solve
from tests.support import ROOT

FOLDER = ROOT / "puzzles"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))
BUDGET = Budget(seconds=None, nodes=20_000_000, memory_mb=64)


def puzzle(name):
    (record,) = read_records(FOLDER / f"{name}.txt", ReadOptions(strict=True))
    return record


@pytest.mark.parametrize("name", NAMES)
def test_the_length_the_key_and_the_solution_hold(name):
    record = puzzle(name)
    assert record.title and record.mode and not record.warnings
    solution = solve(record.position, record.mode, BUDGET, certify=True)
    assert (solution.mate, solution.shortest, solution.all_keys) == (record.mate, True, True)
    assert len(solution.keys) == (2 if name == "cooked" else 1)
    verify(solution.certificate)

    line, position = record.main_line(), record.position
    assert len(line) == 2 * record.mate - 1
    prover = Prover(position.side, record.mode, BUDGET)
    for ply, move in enumerate(line):
        if ply % 2 == 0:
            left = record.mate - ply // 2
            assert prover.shortest(position, left) == left
            assert move in prover.keys(position, left)
        position = position.play(move)
    assert position.status() is (Status.STALEMATE if name == "stalemate" else Status.CHECKMATE)


@pytest.mark.parametrize("name", ["quiet-in-3", "quiet-in-4", "quiet-in-5"])
def test_checks_alone_do_not_mate_in_time(name):
    record = puzzle(name)
    assert solve(record.position, Mode.CHECKS, BUDGET, max_mate=record.mate).result == "no-mate"


def test_the_quiet_key_meets_three_defences_with_three_different_mates():
    record = puzzle("quiet-key")
    key = record.main_line()[0]
    after = record.position.play(key)
    assert not after.is_check() and not record.position.piece_at(key.target)
    prover = Prover(record.position.side, budget=BUDGET)
    mates = [prover.keys(after.play(defence), 1) for defence in after.legal_moves()]
    assert [len(found) for found in mates] == [1, 1, 1]
    assert len({found[0] for found in mates}) == 3


def test_the_index_lists_every_puzzle_with_its_claim():
    index = (FOLDER / "README.md").read_text(encoding="utf-8")
    assert len(NAMES) >= 20
    for name in NAMES:
        record = puzzle(name)
        assert f"| `{name}.txt` | {record.mate} | {record.mode} | {record.title} |" in index
