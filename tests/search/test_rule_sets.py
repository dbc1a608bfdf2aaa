"""Proofs under each set of rules: the kernel against the definitions, and against the judge."""

import random
from dataclasses import replace

import networkx as nx
import pytest

from solver.proof import Claim, ProofError, read_certificate, verify_claim
from solver.proof.certificate import ProofNode
from solver.rules import Colour, Position, Rules
from solver.rules.chasing import is_idle, surely_chased
from solver.rules.chinese.certain import Certain, could_be_certain_offence
from solver.rules.chinese.forcing import mates_by_checks
from solver.rules.game import Game
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.search import Budget, decide
from solver.search.endgames.scopes import whole_scope
from solver.tables import proves
from tests.support import random_game, random_position, scattered, suite
from tests.tables.support import CHASED_SOLDIERS, built_bitbase

BUDGET = Budget(seconds=None, nodes=30_000_000)
WXF, CHINESE = frozenset({Rules.WXF}), frozenset({Rules.CHINESE})
#: Red can only check and threaten mate in turn.
CHECK_AND_KILL = "9/2P1R4/5k3/9/9/9/9/3r5/2p1K4/9 w"
#: The horse holds off the soldiers only by chasing one.
CHASE_WIN = "9/9/3k5/8N/9/9/7p1/9/3p5/4K4 w"
SOLDIERS_DRAW = "3ak4/1P7/9/9/9/9/9/9/p8/3K1A3 w"
CHARIOTS_DRAW = "4k4/9/9/9/r8/9/9/4R4/9/3K5 b"


@pytest.fixture
def named_moves(native):
    from solver.search.backends.graph import named_moves

    return named_moves


def step(move):
    return move.origin.offset, move.target.offset


def black_to_move(positions):
    return [each if each.side is Colour.BLACK else each.colour_swapped() for each in positions]


def test_the_kernel_names_moves_as_the_wxf_rules_do(named_moves):
    rng, chases = random.Random(1), 0
    positions = [*random_game(rng, 50), *(random_position(rng, most=16) for _ in range(90))]
    for position in black_to_move(positions):
        for move, named in named_moves(position, Rules.WXF).items():
            chased = surely_chased(position.points, step(move))
            victims = len(chased) or position.play(move).is_check()
            assert named == (is_idle(position.points, step(move)), victims), (position, move)
            chases += bool(chased)
    assert chases > 100


def test_the_kernel_names_moves_as_the_chinese_rules_do(named_moves):
    rng, certain, seen = random.Random(2), Certain(), []
    for position in black_to_move(scattered(rng, rng.sample("RCNPPrcnpp", 4)) for _ in range(40)):
        for move, (idle, victims) in named_moves(position, Rules.CHINESE).items():
            after, played = position.play(move), (position.points, step(move))
            assert idle == certain.is_idle(*played), (position, move)
            is_chase = certain.is_chase(*played)
            if victims and not is_chase and not after.is_check():
                assert could_be_certain_offence(*played)
                assert mates_by_checks(False, 5000).succeeds(after.points), (position, move)
                seen.append("kill")
            assert victims or not is_chase, (position, move)
            seen += ["idle"] * idle + ["chase"] * is_chase
    assert min(map(seen.count, ("idle", "chase", "kill"))) > 5


def random_play(certificate, towards_cycles, rng):
    """The claimant follows it until a position stands three times, or the certificate ends."""
    game, replies, index = Game.of(Position.from_fen(certificate.fen)), certificate.first, 0
    while game.positions.count(game.position) < 3:
        if game.position.side is certificate.side:
            game, replies = (
                game.play(certificate.nodes[index].move),
                certificate.nodes[index].replies,
            )
            continue
        going_on = [move for move in replies if replies[move] in towards_cycles]
        if not going_on:
            return None
        back = [move for move in going_on if game.position.play(move) in game.positions]
        reply = rng.choice(back if back and rng.random() < 0.8 else going_on)
        game, index = game.play(reply), replies[reply]
    return game


def nodes_towards_cycles(certificate):
    graph = nx.DiGraph()
    for index, node in enumerate(certificate.nodes):
        graph.add_edges_from((child, index) for child in getattr(node, "replies", {}).values())
    cycles = [each for each in nx.strongly_connected_components(graph) if len(each) > 1]
    return set().union(*nx.bfs_layers(graph, set().union(*cycles)))


def repetitions_in_play(certificate, plays):
    """How many random plays end in a ruling. None may go against the claimant."""
    rng, count = random.Random(certificate.fen), 0
    if not (towards := nodes_towards_cycles(certificate)):
        return 0
    for game in filter(None, (random_play(certificate, towards, rng) for _ in range(plays))):
        for rules in certificate.rules:
            found = game.repetition(rules)
            for ruling in (found.ruling, *found.readings.values()):
                assert ruling.loser is not certificate.side, game.moves
                assert ruling.loser or certificate.claim is Claim.HOLDS, game.moves
        count += 1
    return count


@pytest.mark.parametrize(
    ("fen", "rules", "outcome"),
    [
        (CHECK_AND_KILL, Rules.CHINESE, "loss"),
        (CHASE_WIN, Rules.WXF, "loss"),
        (CHASE_WIN, Rules.CHINESE, "loss"),
        (SOLDIERS_DRAW, Rules.CHINESE, "draw"),
        (CHARIOTS_DRAW, Rules.CHINESE, "draw"),
    ],
)
def test_the_judge_never_rules_against_a_certificate(native, fen, rules, outcome):
    found = decide(fen, BUDGET, certify=True, rules=rules)
    assert (found.outcome, found.rules) == (outcome, {rules})
    assert found.by_threats == (outcome != "draw")
    for certificate in found.certificates:
        assert read_certificate(certificate.to_json()) == certificate
        assert certificate.to_json()["rules"] == [rules]
    assert sum(repetitions_in_play(certificate, 20) for certificate in found.certificates) >= 20


def test_a_false_kill_is_rejected(native):
    [proof] = decide(CHECK_AND_KILL, BUDGET, certify=True, rules=Rules.CHINESE).certificates
    index, mate = next(iter(proof.kills.items()))
    quiet = ProofNode("c8b8", {})
    for false, cause in [
        (replace(proof, kills={}), "not shown to kill or chase"),
        (replace(proof, kills=proof.kills | {index: (quiet, *mate[1:])}), "its kill is false"),
        (replace(proof, kills=proof.kills | {index: ()}), "its kill is false"),
        (replace(proof, rules=WXF), "neither always checks, nor always chases|no table|bear"),
        (replace(proof, rules=None), "gives no check"),
    ]:
        with pytest.raises(ProofError, match=cause):
            verify_claim(false)


def test_a_false_idle_move_is_rejected(native):
    """Under the WXF rules Red holds by its checks and kills."""
    found = decide(CHECK_AND_KILL, BUDGET, certify=True)
    assert (found.outcome, found.rules) == ("draw", WXF)
    with pytest.raises(ProofError, match="no move of the holder is surely idle"):
        verify_claim(replace(found.certificates[0], rules=CHINESE))


@pytest.mark.parametrize("changes", [{"rules": []}, {"rules": ["asian"]}, {"kills": {"x": []}}])
def test_malformed_rules_are_rejected(changes):
    data = {"format": "xq-proof", "version": 2, "claim": "holds", "side": "red", "nodes": []}
    with pytest.raises(ProofError, match="must"):
        read_certificate(data | {"fen": SOLDIERS_DRAW} | changes)


def test_a_bitbase_has_the_wins_that_only_the_chinese_rules_give(native):
    from solver.search.backends.bitbases import check_every_bit

    position = Position.from_fen(CHASED_SOLDIERS)
    for goal in (Goal.WINS, Goal.WINS_CHINESE):
        file = built_bitbase(whole_scope(Material.parse("KPPvKC"), goal))
        assert proves(Question(position, Colour.BLACK, goal)) == (goal is Goal.WINS_CHINESE)
    assert check_every_bit(file, 1, lambda: False)


def test_a_bitbase_of_wxf_holds_does_not_pass_for_a_chinese_one(native):
    from solver.search.backends.bitbases import check_every_bit
    from solver.tables.files import DamagedTableError

    material = Material.parse("KRvKRA")
    assert check_every_bit(built_bitbase(whole_scope(material, Goal.HOLDS_CHINESE)), 1, bool)
    file = built_bitbase(whole_scope(material, Goal.HOLDS))
    file.scope = file.scope._replace(goal=Goal.HOLDS_CHINESE)
    with pytest.raises(DamagedTableError, match="going in a circle"):
        check_every_bit(file, 1, bool)


def test_the_drawn_endings_are_settled_under_the_chinese_rules(native):
    drawn = [ending["fen"] for ending in suite("endings") if ending["value"] == 0]
    assert {decide(fen, BUDGET, rules=Rules.CHINESE).outcome for fen in drawn} == {"draw"}
