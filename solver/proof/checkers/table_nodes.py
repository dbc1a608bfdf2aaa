"""The nodes that rest on an endgame table: the table must say what the certificate claims."""

from solver.proof.checkers.walk import Walk
from solver.proof.claims import Claim
from solver.rules import InputError
from solver.text import Message


def check_table_nodes(walk: Walk, claim: Claim) -> dict[int, int]:
    """Return the moves to mate of those that are mates."""
    for node in walk.in_tables.values():
        raise InputError(
            Message(
                "it rests on a table that is not built: run `xq tables build {material}`",
                code="table-missing",
                material=node.table,
            )
        )
    return {}
