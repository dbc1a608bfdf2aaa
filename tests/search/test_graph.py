"""The proof graph, against the Python rules, the checkers and the tables."""

import random

import pytest

from solver.proof import Claim, ClaimCertificate, verify_claim
from solver.rules import Colour, Position, Rules
from solver.rules.goals import Goal, Question
from solver.rules.lines import legal_part
from solver.rules.material import Material
from solver.search import Budget
from solver.search.endgames import build, plan_for
from solver.search.meter import Meter
from solver.search.solver import Solver
from solver.search.stores import Stores
from solver.tables import probe
from tests.support import random_position, scattered

PERPETUAL = Position.from_fen("4k4/R8/1R7/9/9/9/9/9/9/5K2r w")
SOLDIERS_DRAW = Position.from_fen("3ak4/1P7/9/9/9/9/9/9/p8/3K1A3 w")
#: Where a stored node has its key, and its claims.
PARTS = ((0, 16), (16, 48))


def new_graph(memory_mb, threads=1, tables=False):
    return Stores(Budget(memory_mb=memory_mb, threads=threads), tables, "native").graph


def ample():
    return Meter(nodes=10**8)


@pytest.fixture
def graphs(native):
    from solver.search.backends import graph as graphs

    return graphs


def proved(graphs, graph, position, side, claim, nodes):
    """Whether the graph proves the claim. If it says so, the checker must agree."""
    question = Question(position, side, Goal.WINS if claim is Claim.RULE_WIN else Goal.HOLDS)
    if graph.prove(question, Meter(nodes=nodes)) != 0:
        return False
    strategy = graph.strategy(question, ample(), graphs.Detail.SHORTEST, 1500)
    if strategy:
        nodes, first = strategy.nodes, strategy.first
        fen = position.fen()
        facts = {"claim": claim, "side": side, "fen": fen, "rules": frozenset({Rules.WXF})}
        verify_claim(ClaimCertificate(nodes=nodes, first=first, **facts))
    return True


@pytest.mark.parametrize(("letters", "threads"), [("Rc", 1), ("Np", 3), ("Pr", 1), ("Cp", 3)])
def test_the_graph_agrees_with_the_tables(graphs, letters, threads):
    """The two share no code but the moves. One graph serves all claims, as in an analysis."""
    rng = random.Random(letters)
    positions = [scattered(rng, letters) for _ in range(5)]
    build(plan_for(Material.of(positions[0])))
    graph = new_graph(32, threads)
    true = found = 0
    for side in Colour:
        for claim, enough in ((Claim.HOLDS, ("draw", "win")), (Claim.RULE_WIN, ("win",))):
            for position in positions:
                value = probe(position)
                is_true = (
                    value if position.side is side else value.before_move()
                ).at_least in enough
                is_found = proved(
                    graphs, graph, position, side, claim, 900_000 if is_true else 20_000
                )
                assert is_true or not is_found, (position, side, claim)
                true, found = true + is_true, found + is_found
    assert found >= true / 2 > 0


def test_crowded_positions_give_only_accepted_proofs(graphs):
    rng = random.Random(2)
    found = 0
    for _ in range(40):
        position = random_position(rng, red="RNCPPAB", black="rncppab", most=6)
        graph = new_graph(2)
        for side in Colour:
            for claim in (Claim.HOLDS, Claim.RULE_WIN):
                found += proved(graphs, graph, position, side, claim, 10_000)
    assert found > 20


def test_a_full_graph_makes_room_and_keeps_what_it_proved(graphs):
    graph = new_graph(0)
    assert proved(graphs, graph, PERPETUAL, Colour.RED, Claim.RULE_WIN, 10**6)
    meter = Meter(nodes=500_000)
    assert graph.prove(Question(Position.start(), Colour.RED, Goal.HOLDS), meter)
    assert meter.nodes > 400_000  # far more than the smallest graph holds
    assert proved(graphs, graph, PERPETUAL, Colour.RED, Claim.RULE_WIN, 10)


@pytest.mark.parametrize("nodes", range(1, 12))
def test_an_open_claim_spends_the_last_of_its_nodes(graphs, nodes):
    meter = Meter(nodes=nodes)
    assert new_graph(16).prove(Question(Position.start(), Colour.RED, Goal.HOLDS), meter)
    assert meter.nodes == nodes


def test_one_claim_settles_the_others_at_its_position(graphs):
    graph = new_graph(16)
    assert proved(graphs, graph, PERPETUAL, Colour.RED, Claim.RULE_WIN, 10**6)
    for goal in (Goal.HOLDS, Goal.WINS):
        question = Question(PERPETUAL, Colour.BLACK, goal)
        assert graph.prove(question, Meter(nodes=10)) is None
    assert proved(graphs, graph, PERPETUAL, Colour.RED, Claim.HOLDS, 10_000)


def test_a_graph_goes_on_from_the_changes_of_another(graphs):
    first, second = new_graph(32), new_graph(32)
    for side in Colour:
        while first.prove(Question(SOLDIERS_DRAW, side, Goal.HOLDS), Meter(nodes=3000)):
            second.merge(first.changes())
    second.merge(first.changes())
    assert not first.changes() and not second.changes()
    assert all(proved(graphs, second, SOLDIERS_DRAW, side, Claim.HOLDS, 10) for side in Colour)


@pytest.mark.parametrize("seed", range(6))
def test_false_nodes_are_found_out_and_forgotten(graphs, seed):
    """The nodes' claims are shuffled, or else each is proved by a random move."""
    source = Solver(Budget(seconds=None, nodes=10**6), tables=False)
    truth = source.decide(SOLDIERS_DRAW).value
    rng, data = random.Random(seed), source.stores.graph.snapshot()
    keys, claims = ([data[at + i : at + j] for at in range(0, len(data), 48)] for i, j in PARTS)
    rng.shuffle(claims)
    proved_by_any_move = [(rng.getrandbits(14) << 2 | 1).to_bytes(8, "little") * 4 for _ in keys]
    solver = Solver(Budget(seconds=None, nodes=3 * 10**6), tables=False)
    false = claims if seed % 2 else proved_by_any_move
    solver.stores.graph.merge(b"".join(map(bytes.__add__, keys, false)))
    assert solver.decide(SOLDIERS_DRAW).value is truth is not None
    assert solver.stores.graph.was_false


def test_the_open_lines_are_legal_and_differ(graphs):
    graph = new_graph(32)
    position = Position.from_fen("3akab2/9/4b4/9/2r6/9/6R2/4B4/4A4/3AK4 w")
    question = Question(position, Colour.BLACK, Goal.HOLDS)
    assert graph.prove(question, Meter(nodes=200_000))
    lines = graph.open_lines(question, 5)
    assert len(set(lines)) == 5
    assert all(line and legal_part(position, line) == line for line in lines)
