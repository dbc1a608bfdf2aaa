"""The checker in C++, in `solver/checker/`. It leaves the table nodes to the Python one."""

from typing import NamedTuple

from solver.proof.certificate import Claim, Proof, ProofError, TableNode
from solver.proof.checkers.walk import Progress, too_many_lines
from solver.proof.compact import Compact, move_name, too_large
from solver.rules import InputError
from solver.text import Message

_NOT_BUILT = Message(
    "the native checker is not built: install xq with a C++17 compiler", code="no-kernel"
)


class Acceptance(NamedTuple):
    #: For a mate, the moves on its longest line.
    longest: int | None
    tables: list[str]
    nodes: int


def check_natively(compact: Compact, heading: Proof, on_progress: Progress | None) -> Acceptance:
    """Raises as `verify_claim` does. `heading` has the claim that `compact` makes."""
    try:
        import solver.proof._checker as _checker
    except ImportError:
        raise InputError(_NOT_BUILT) from None

    tables = set()

    def check_table(index: int, points: str, word: int, name: bytes) -> int:
        from solver.proof.checkers.table_nodes import check_table_node

        node = TableNode(name.decode("latin-1"), move_name(word) if word else None)
        tables.add(node.table)
        try:
            return check_table_node(node, points, heading)
        except ProofError as error:
            cause = Message("node {node}: {cause}", node=index, cause=str(error))
            raise ProofError(cause) from None

    report = on_progress or (lambda _: None)
    code, number, longest = _checker.check(compact.data, check_table, report)
    if not code:
        return Acceptance(longest if heading.claim is Claim.MATE else None, sorted(tables), number)
    if code == "too-large":
        raise too_large()
    if code == "too-many-lines":
        raise too_many_lines(number)
    raise ProofError(
        Message(
            "the native checker finds the fault {fault} at node {node}; --checker python says more",
            code=code,
            fault=code,
            node=number,
        )
    )
