"""Certificates of version 2: true ones are accepted, and each kind of false one is rejected."""

import random
from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import pytest

from solver.notation import Notation
from solver.proof import (
    Certificate,
    Claim,
    ClaimCertificate,
    ProofError,
    move_tree,
    read_certificate,
    verify_claim,
)
from solver.proof.certificate import ProofNode
from solver.proof.checkers.cycles import components
from solver.proof.checkers.holds import check_holds
from solver.proof.checkers.rule_win import check_rule_win
from solver.render.terminal.tree import tree_lines
from solver.render.tree_export import exporter
from solver.rules import Colour, InputError, Move, Position, Rules
from solver.rules.chasing import Protection, chased, is_idle
from solver.rules.lines import position_after


def closed(claim, fen, choose, side=Colour.RED):
    """The certificate in which `side` plays `choose(position)`, whatever that leads to."""
    root, order, index = Position.from_fen(fen), [], {}

    def replies(position):
        children = {move.iccs: position.play(move) for move in position.legal_moves()}
        for child in children.values():
            if index.setdefault(child, len(order)) == len(order):
                order.append(child)
        return {move: index[child] for move, child in children.items()}

    first = None if root.side is side else replies(root)
    if first is None:
        order.append(root)
        index[root] = 0
    nodes = []
    for position in order:
        move = choose(position)
        nodes.append(ProofNode(str(move), replies(position.play(move))))
    return ClaimCertificate(claim=claim, side=side, fen=fen, nodes=tuple(nodes), first=first)


def step(move):
    return move.origin.offset, move.target.offset


def preferring(wanted):
    """A strategy that takes nothing if it can, and then plays a wanted move if it can."""
    return lambda position: max(
        position.legal_moves(),
        key=lambda move: (not position.piece_at(move.target), bool(wanted(position, move))),
    )


idling = preferring(lambda position, move: is_idle(position.points, step(move)))
checking = preferring(lambda position, move: position.play(move).is_check())

ADVISORS = "3k1a3/9/9/9/9/9/9/9/9/3AK4 w"
CHARIOT = "3k5/9/9/9/9/9/4R4/9/9/5K3 w"
MATED_IN_1 = "3a5/2N2k3/5a3/C8/9/5R3/9/9/9/5K3 b"


def mating(position):
    return next(m for m in position.legal_moves() if not position.play(m).has_legal_move())


@pytest.mark.parametrize("side", Colour)
def test_a_side_that_idles_holds(side):
    proof = closed(Claim.HOLDS, ADVISORS, idling, side)
    assert (proof.first is None) == (side is Colour.RED)
    assert read_certificate(proof.to_json()) == proof
    assert verify_claim(proof) is None


def test_perpetual_check_does_not_hold():
    with pytest.raises(ProofError, match="checks or chases"):
        verify_claim(closed(Claim.HOLDS, CHARIOT, checking))


def test_perpetual_chase_does_not_hold():
    fen = "2b2k3/9/9/9/9/9/1R7/9/9/3K5 w"

    def never_checking(position):
        quiet = [m for m in position.legal_moves() if not position.play(m).is_check()]
        quiet = [m for m in quiet if not position.piece_at(m.target)]
        return max(quiet, key=lambda m: len(chased(position.points, step(m), Protection.PLAIN)))

    with pytest.raises(ProofError, match="checks or chases"):
        verify_claim(closed(Claim.HOLDS, fen, never_checking))


def test_a_perpetual_chase_by_the_third_reading_does_not_hold():
    """The cannon goes to and fro, and a chariot with it. Only that reading calls it a chase."""
    position = Position.from_fen("4k4/4a4/9/9/9/6r1r/5C3/4B4/9/3K5 w")
    lap = [Move.of(move) for move in ("f3d3", "g4c4", "d3f3", "c4g4")]
    walk = SimpleNamespace(
        boards=[position.points, position_after(position, lap[:2]).points],
        steps=[step(lap[0]), step(lap[2])],
        successors=lambda among=(0, 1): {node: [1 - node] for node in among},
        replies=lambda node: [(step(lap[2 * node + 1]), 1 - node)],
        error=lambda index, cause: ProofError(cause),
    )
    for board, move in zip(walk.boards, walk.steps, strict=True):
        assert is_idle(board, move, (Protection.STRICT, Protection.PLAIN))
    with pytest.raises(ProofError, match="checks or chases"):
        check_holds(walk, Rules.WXF)


def test_holding_is_no_win():
    proof = closed(Claim.HOLDS, ADVISORS, idling)
    with pytest.raises(ProofError, match="gives no check"):
        verify_claim(replace(proof, claim=Claim.RULE_WIN))
    with pytest.raises(ProofError, match="a cycle"):
        verify_claim(replace(proof, claim=Claim.MATE))


def made_up(edges, attacker_checks, defender_checks):
    """A proof that names no rules, and its walk."""

    def successors(among=edges):
        among = set(among)
        return {node: [child for child in edges[node] if child in among] for node in among}

    return SimpleNamespace(kills={}, rules=None), SimpleNamespace(
        successors=successors,
        gives_check=attacker_checks.__contains__,
        is_in_check=defender_checks.__contains__,
        error=lambda index, cause: ProofError(cause),
    )


def test_a_win_by_rule_needs_a_quiet_attacking_move_on_every_cycle():
    # Two cycles share node 1, and a quiet defence leaves them for node 3.
    edges = {0: [1], 1: [0, 2], 2: [1, 3], 3: []}
    check_rule_win(*made_up(edges, {0, 2, 3}, {0, 1, 2}))
    with pytest.raises(ProofError, match="both sides always check"):
        check_rule_win(*made_up(edges, {1, 2}, {0, 1, 2}))
    with pytest.raises(ProofError, match="gives no check"):
        check_rule_win(*made_up(edges, set(), {0, 1}))


def test_a_loss_is_the_other_sides_mate():
    proof = closed(Claim.MATE, MATED_IN_1, mating)
    assert verify_claim(proof) == verify_claim(replace(proof, mate=1)) == 1
    with pytest.raises(ProofError, match="claims mate in 0"):
        verify_claim(replace(proof, mate=0))
    already = ClaimCertificate(
        claim=Claim.MATE, side=Colour.RED, fen="3k5/2P6/9/9/9/9/9/9/9/4K4 b", nodes=(), first={}
    )
    assert verify_claim(already) == 0


@pytest.mark.parametrize("claim", [Claim.MATE, Claim.RULE_WIN, Claim.HOLDS])
def test_a_cut_certificate_is_rejected(claim):
    proof = closed(claim, MATED_IN_1, mating)
    verify_claim(proof)
    for change, cause in [
        ({"first": dict(list(proof.first.items())[1:])}, "missing first move"),
        ({"first": proof.first | {"a0a1": 0}}, "illegal first move"),
        ({"first": None}, 'needs "first"'),
        ({"side": Colour.BLACK}, 'it has "first"'),
        ({"nodes": proof.nodes[:-1]}, "not a node"),
        ({"first": dict.fromkeys(proof.first, 0)}, "another position"),
    ]:
        with pytest.raises(ProofError, match=cause):
            verify_claim(replace(proof, **change))


def test_every_reply_of_a_cyclic_certificate_is_needed():
    proof = closed(Claim.HOLDS, ADVISORS, idling)
    for index in range(0, len(proof.nodes), 7):
        nodes = list(proof.nodes)
        nodes[index] = ProofNode(nodes[index].move, dict(list(nodes[index].replies.items())[1:]))
        with pytest.raises(ProofError, match="missing defence"):
            verify_claim(replace(proof, nodes=tuple(nodes)))


@pytest.mark.parametrize(
    "change",
    [{"claim": "draw"}, {"side": "white"}, {"first": []}, {"nodes": [{"table": 1}]}, {"fen": 1}],
)
def test_a_malformed_certificate_is_rejected(change):
    with pytest.raises(ProofError):
        read_certificate(closed(Claim.MATE, MATED_IN_1, mating).to_json() | change)


def test_versions():
    data = closed(Claim.MATE, MATED_IN_1, mating).to_json()
    for read, version in [(read_certificate, 4), (Certificate.from_json, 2)]:
        with pytest.raises(InputError, match="version"):
            read(data | {"version": version})


@pytest.mark.parametrize("ending", [".dot", ".graphml", ".json", ".svg"])
def test_the_move_tree_shows_cycles_and_first_moves(ending, tmp_path):
    proof = closed(Claim.HOLDS, ADVISORS, idling, Colour.BLACK)
    tree = move_tree(proof)
    assert {move for *_, move in tree.out_edges("start", data="move")} == set(proof.first)
    for source, target, move in tree.edges(data="move"):
        after = Position.from_fen(tree.nodes[source]["fen"]).play(move)
        assert after.fen() == tree.nodes[target]["fen"]
    assert "holds" in exporter(tmp_path / f"tree{ending}")(proof, Notation.ICCS)
    assert "(as above)" in "".join(tree_lines(proof, Notation.ICCS, None))


def test_the_cycles_are_those_that_networkx_finds():
    rng = random.Random(1)
    for _ in range(300):
        graph = {
            node: {rng.randrange(14) for _ in range(rng.randrange(3))} - {node}
            for node in range(12)
        }
        found = nx.strongly_connected_components(nx.DiGraph(graph))
        expected = [sorted(nodes) for nodes in found if len(nodes) > 1]
        assert sorted(map(sorted, components(graph))) == sorted(expected)
