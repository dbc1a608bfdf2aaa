import pickle
from dataclasses import replace

import pytest

from solver.proof import Checker, ProofError, packed, verify
from solver.proof.certificate import ProofNode, TableNode, mate_heights
from solver.search import solve

QUIET = "5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w"


@pytest.fixture
def all_packed(monkeypatch):
    monkeypatch.setattr(packed, "MOST_UNPACKED", 0)


def test_packed_nodes_read_as_they_were_given(all_packed):
    nodes = [ProofNode("a0a1", {"e9e8": 2, "d9d8": 1}), TableNode("KRvK"), TableNode("", "b0b1")]
    kept = packed.kept(iter(nodes))
    assert not isinstance(kept, tuple)
    assert (list(kept), kept[-1], list(kept[1:])) == (nodes, nodes[-1], nodes[1:])
    assert list(kept[0].replies) == ["e9e8", "d9d8"]
    assert pickle.loads(pickle.dumps(kept)) == tuple(nodes) != kept[1:]


def test_a_packed_proof_is_the_same_proof(native, monkeypatch):
    plain = solve(QUIET, certify=True).certificate
    monkeypatch.setattr(packed, "MOST_UNPACKED", 0)
    proof = solve(QUIET, certify=True).certificate
    assert not isinstance(proof.nodes, tuple)
    assert (proof.to_json(), proof.longest_line()) == (plain.to_json(), plain.longest_line())
    assert [verify(proof, checker=checker) for checker in Checker] == [plain.mate] * 2
    with pytest.raises(ProofError):
        verify(replace(proof, nodes=proof.nodes[:-1]))


def test_only_nodes_that_reach_no_cycle_have_a_height():
    children = [1, 3], [2], [1, 4], [4, 5], []
    nodes = [ProofNode("a0a1", {f"a9a{n}": n for n in each}) for each in children]
    assert mate_heights([*nodes, TableNode("KRvK")], [0], {5: 7}) == {3: 8, 4: 1, 5: 7}
