"""What a certificate claims, and how its lines end, in words."""

from typing import TYPE_CHECKING

from solver.proof import Claim, Mode, Proof
from solver.rules import Colour, Position
from solver.rules.names import side_name
from solver.rules.rule_sets import rules_name
from solver.text import say

if TYPE_CHECKING:
    from solver.proof.graph import MoveTree


def claim_text(claim: Claim, colour: Colour, mate: int | None, mode: Mode = Mode.ANY) -> str:
    side = side_name(colour)
    if claim is Claim.HOLDS:
        return say("{side} holds at least a draw", side=side)
    if claim is Claim.RULE_WIN:
        return say("{side} wins by rule", side=side)
    if mate is None:
        return say("{side} mates", side=side)
    if mode is Mode.CHECKS:
        return say("{side} mates in {moves}, every move a check", side=side, moves=mate)
    return say("{side} mates in {moves}", side=side, moves=mate)


def claim_with_rules(proof: Proof, mate: int | None) -> str:
    claim = claim_text(proof.claim, proof.side, mate)
    if proof.claim is Claim.MATE:
        return claim
    return say("{claim} under {rules}", claim=claim, rules=rules_name(*proof.rule_sets))


def claim_of_tree(tree: "MoveTree") -> str:
    facts = tree.graph
    claim, side, mode = Claim(facts["claim"]), Colour(facts["side"]), Mode(facts["mode"])
    return claim_text(claim, side, facts.get("mate"), mode)


def ending_of(position: Position, table: str | None) -> str:
    """Why a line of a certificate stops in `position`."""
    if table:
        return say("the table {material} has the rest", material=table)
    return say("checkmate") if position.is_check() else say("stalemate")
