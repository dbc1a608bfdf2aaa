"""The checker accepts a true certificate, and says where a false one fails."""

import copy

import networkx as nx
import pytest

from solver.proof import Certificate, ProofError, move_tree, verify
from solver.rules import InputError, Position

# Spelled out, since files of version 1 must be read by every later release.
QUIET_KEY = {
    "format": "xq-proof",
    "version": 1,
    "fen": "3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w",
    "mode": "any",
    "mate": 2,
    "nodes": [
        {"move": "b6c8", "replies": {"f8f9": 1, "f8e8": 2, "d9e8": 3}},
        {"move": "f4f7", "replies": {}},
        {"move": "a6a8", "replies": {}},
        {"move": "a6f6", "replies": {}},
    ],
}


def changed(node=None, **fields):
    data = copy.deepcopy(QUIET_KEY)
    (data if node is None else data["nodes"][node]).update(fields)
    return data


def test_a_true_certificate_is_accepted_and_round_trips():
    certificate = Certificate.from_json(QUIET_KEY)
    assert verify(certificate) == 2
    assert certificate.to_json() == QUIET_KEY
    assert verify(Certificate.from_json(changed(mate=5))) == 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(0, replies={"f8f9": 1, "f8e8": 2}), "node 0: missing defence d9e8 to b6c8"),
        (changed(2, move="a6a7"), "node 2, after b6c8 f8e8: missing defence"),
        (changed(1, move="f4f9"), "node 1, after b6c8 f8f9: illegal move f4f9"),
        (changed(1, move="f7e8"), "illegal move f7e8"),
        (changed(1, move="e5e6"), "illegal move e5e6"),
        (changed(1, move="f4f4"), "illegal move f4f4"),
        (changed(1, move="f4f77"), "not ICCS"),
        (changed(3, replies={"f8f9": 1}), "node 3, after b6c8 d9e8: illegal reply 'f8f9'"),
        (changed(0, replies={"f8f9": 0, "f8e8": 2, "d9e8": 3}), "back to node 0: a cycle"),
        (changed(0, replies={"f8f9": 1, "f8e8": 1, "d9e8": 3}), "another position"),
        (changed(0, replies={"f8f9": -3, "f8e8": 2, "d9e8": 3}), "not a node"),
        (changed(0, replies={"f8f9": True, "f8e8": 2, "d9e8": 3}), "not a node"),
        (changed(0, replies={"f8f9": 4, "f8e8": 2, "d9e8": 3}), "not a node"),
        (changed(mate=1), "claims mate in 1, but this line takes 2 moves: b6c8 f8f9 f4f7"),
        (changed(mode="checks"), "node 0: b6c8 is a quiet move"),
        (changed(nodes=[]), "no nodes"),
        (changed(nodes=[{"move": "b6c8"}]), "node 0"),
        (changed(mate="2"), '"mate"'),
        (changed(mode="all"), "unknown mode"),
        (changed(fen="4k4/9/9/9/9/9/9/9/9/4K4 w"), "generals face"),
    ],
)
def test_a_false_certificate_is_rejected_with_its_place(data, message):
    with pytest.raises(ProofError) as rejection:
        verify(Certificate.from_json(data))
    assert message in str(rejection.value)


def test_a_move_that_exposes_the_attackers_general_is_illegal():
    data = changed(fen="3k5/9/9/9/9/9/4r4/9/4R4/4K4 w", nodes=[{"move": "e1d1", "replies": {}}])
    with pytest.raises(ProofError, match="illegal move e1d1"):
        verify(Certificate.from_json(data))


def test_a_true_repetition_is_a_cycle():
    nodes = [
        {"move": "a0a1", "replies": {"d9d8": 1}},
        {"move": "a1a0", "replies": {"d8d9": 0, "d8d7": 0}},
    ]
    data = changed(fen="3k5/9/9/9/9/9/9/9/9/R3K4 w", mate=9, nodes=nodes)
    with pytest.raises(ProofError, match=r"node 1, after a0a1 d9d8 a1a0 d8d9: .* a cycle"):
        verify(Certificate.from_json(data))
    with pytest.raises(ProofError, match="cycle"):
        move_tree(Certificate.from_json(data))


@pytest.mark.parametrize("data", [[], {}, changed(format="other"), changed(version=2)])
def test_what_is_no_certificate_is_bad_input(data):
    with pytest.raises(InputError):
        Certificate.from_json(data)


def test_the_move_tree_is_a_graph_of_positions():
    tree = move_tree(Certificate.from_json(QUIET_KEY))
    assert nx.is_directed_acyclic_graph(tree)
    assert nx.dag_longest_path_length(tree) == 3
    assert tree.nodes[tree.graph["root"]]["mate_in"] == 2
    for source, target, move in tree.edges(data="move"):
        after = Position.from_fen(tree.nodes[source]["fen"]).play(move)
        assert after.fen() == tree.nodes[target]["fen"]
        assert after.has_legal_move() == (tree.out_degree(target) > 0)
