"""A certificate's table node counts only for what the table says."""

import json
from dataclasses import replace

import pytest

from solver.proof import Claim, ClaimCertificate, ProofError, verify_claim
from solver.proof.certificate import TableNode
from solver.rules import Position
from solver.rules.material import Material
from solver.tables import probe
from tests.cli.running import xq

WON = "3k5/9/9/9/9/9/9/9/9/R3K4 w"
LOST = "r3k4/9/9/9/9/9/9/9/9/3K5 w"


def resting_on_a_table(claim, fen, table=None):
    position = Position.from_fen(fen)
    node = TableNode(table or Material.of(position).name)
    return ClaimCertificate(claim=claim, side=position.side, fen=fen, nodes=(node,))


@pytest.fixture
def built(native):
    assert xq("tables", "build", "KRvKR", "--jobs", 1).returncode == 0


def test_a_table_bears_out_no_more_than_it_says(built):
    quiet_draw = "4k4/9/9/4r4/9/9/9/9/3R5/3K5 w"
    every = {Claim.MATE, Claim.RULE_WIN, Claim.HOLDS}
    true_claims = {WON: every, LOST: set(), quiet_draw: {Claim.HOLDS}}
    for fen, claims in true_claims.items():
        for claim in claims:
            verify_claim(resting_on_a_table(claim, fen))
        for claim in every - claims:
            with pytest.raises(ProofError, match="does not bear it out"):
                verify_claim(resting_on_a_table(claim, fen))
    mate = probe(Position.from_fen(LOST).with_side("black")).mate
    proof = resting_on_a_table(Claim.MATE, LOST.replace(" w", " b"))
    assert verify_claim(replace(proof, mate=mate)) == mate
    with pytest.raises(ProofError, match="claims mate in"):
        verify_claim(replace(proof, mate=mate - 1))


def test_a_node_must_name_its_own_table():
    with pytest.raises(ProofError, match="its material is KRvK"):
        verify_claim(resting_on_a_table(Claim.HOLDS, WON, "KRvKAABB"))


def test_a_missing_table_rejects_nothing():
    done = xq("verify", "-", stdin=json.dumps(resting_on_a_table(Claim.MATE, WON).to_json()))
    assert done.returncode == 2 and "xq tables build KRvK" in done.stderr
