"""Wins on the proof graph: by mate, by the defender's perpetual check, and by the tables."""

import random

import pytest

from solver.proof import Claim, Mode, Value, verify_claim
from solver.rules import Position
from solver.rules.goals import Goal, Question
from solver.search import Budget, solve
from solver.search.backends.interface import MAX_MATE, NEVER
from solver.search.endgames import provide
from solver.search.meter import Meter
from solver.search.solver import Solver
from solver.search.stores import Stores
from solver.tables import probe
from tests.support import scattered

PERPETUAL = Position.from_fen("4k4/R8/1R7/9/9/9/9/9/9/5K2r w")
# The horse takes a chariot, and a table has the rest.
INTO_A_TABLE = Position.from_fen("4k4/4a4/9/9/9/9/9/1r7/9/N2K5 w")
MOST_CHECKED = 50_000


def attack(position, side=None, nodes=200_000, hint=(), tables=False, stores=None):
    from solver.search.deciding.graphs import GraphAttempt

    stores = stores or stores_of(32, tables)
    question = Question(position, side or position.side, Goal.WINS)
    return GraphAttempt(stores, Meter(), question, [hint]).advance(nodes, None, MOST_CHECKED)


def stores_of(memory_mb, tables=False):
    return Stores(Budget(seconds=None, memory_mb=memory_mb), tables, "native")


@pytest.mark.parametrize("position", [PERPETUAL, PERPETUAL.colour_swapped()])
def test_a_defender_that_can_only_check_for_ever_loses_by_rule(native, position):
    found = attack(position)
    assert (found.claim, found.length) == (Claim.RULE_WIN, None)
    verify_claim(found.write())
    # It is proved as well with the defender to move.
    waiting = attack(position.play(found.line[0]), position.side)
    assert waiting.claim is Claim.RULE_WIN
    assert waiting.write().first


def test_a_win_by_rule_never_passes_for_a_mate_in_the_same_table(native):
    stores = stores_of(256)
    assert attack(PERPETUAL, stores=stores)
    backend = stores.for_outcomes()
    for search in (backend.dfpn, backend.attack):
        assert search(PERPETUAL, MAX_MATE, Mode.ANY, Meter(nodes=50_000)).hi == NEVER


def test_every_win_is_one_in_the_table_too(native):
    rng, claims, missed = random.Random(3), [], 0
    for _ in range(150):
        position = scattered(rng, "RPr")
        assert provide(position).ready
        found, value = attack(position, nodes=5000), probe(position)
        if found:
            assert value.at_least == "win"
            assert found.claim is Claim.RULE_WIN or value.mate <= found.length
            claims.append(found.claim)
        missed += not found
    assert set(claims) == {Claim.MATE, Claim.RULE_WIN}
    assert missed


def test_a_win_may_end_in_a_table_but_its_file_is_whole(native):
    assert provide(INTO_A_TABLE.play("a0b2")).ready
    found = attack(INTO_A_TABLE, nodes=2000, tables=True)
    assert (found.claim, found.tables) == (Claim.MATE, {"KNvKA"})
    certificate = found.write()
    assert not certificate.tables()
    assert verify_claim(certificate) <= found.length


@pytest.mark.parametrize(
    ("fen", "memory_mb"),
    [
        ("8C/3k5/8r/9/4R4/9/9/9/5K3/9 w", 32),
        ("9/3k5/9/9/5R3/N8/9/9/9/3rK4 w", 32),
        ("9/9/3k5/9/1n7/4R4/7n1/9/9/5K3 w", 32),
        ("4k4/9/4n4/9/3R5/9/9/3K5/9/3c5 w", 0),
        ("3k5/9/7P1/9/2r1C4/8R/9/4K4/9/9 w", 0),
    ],
)
def test_a_win_is_written_out_though_the_table_has_evicted_a_part_of_it(native, fen, memory_mb):
    assert attack(Position.from_fen(fen), nodes=10**6, stores=stores_of(memory_mb)).wins


def test_a_quiet_return_to_the_start_is_no_win(native):
    """The true win is far longer. The checker would reject the short one, and raise."""
    assert not attack(Position.from_fen("3k5/2R1a4/2Nr1a3/9/9/9/9/9/5K3/9 w"), nodes=30_000)


def test_a_wrong_line_costs_no_win(native):
    found = attack(PERPETUAL, hint=("f0f1", "i0i1", "f1f0"))
    assert found.claim is Claim.RULE_WIN


def test_a_claimed_win_is_proved_where_solve_finds_no_mate(native):
    budget = Budget(seconds=None, nodes=100_000)
    assert solve(PERPETUAL, budget=budget, tables=False).mate is None
    outcome = Solver(budget, tables=False).decide(PERPETUAL, claimed=Value.WIN)
    assert (outcome.outcome, outcome.by) == ("win", "rule")
