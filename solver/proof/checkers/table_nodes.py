"""The nodes that rest on an endgame table or a bitbase: it must give at least what is claimed."""

from solver.proof.certificate import Claim, Proof, ProofError, TableNode
from solver.proof.checkers.harmless import holds_by_shuffling
from solver.proof.checkers.replies import legal_step
from solver.proof.checkers.walk import Walk
from solver.rules import Colour, InputError, Position, movegen
from solver.rules.errors import quoted
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.rules.rule_sets import Rules
from solver.text import Message

_LARGEST_TO_SUGGEST = 1_000_000_000


def check_table_nodes(walk: Walk, proof: Proof) -> dict[int, int]:
    """For a mate, return the moves that each of these nodes needs."""
    mates = {}
    for index, node in walk.in_tables.items():
        try:
            mates[index] = check_table_node(node, walk.boards[index], proof)
        except ProofError as error:
            raise walk.error(index, str(error)) from None
    return mates


def check_table_node(node: TableNode, points: str, proof: Proof) -> int:
    rule_sets, position = proof.rule_sets, Position(points, proof.side)
    # What the tables of the WXF rules give as a win stands under both sets.
    if proof.claim is not Claim.HOLDS and Rules.WXF in rule_sets:
        rule_sets = frozenset({Rules.WXF})
    return max(_check(node, position, proof.claim, rules) for rules in sorted(rule_sets))


def _check(node: TableNode, position: Position, claim: Claim, rules: Rules) -> int:
    side = position.side
    if node.move is not None:
        step = legal_step(position.points, side, node.move)
        position = Position(movegen.after(position.points, *step), side.opponent)
    material = Material.of(position)
    if node.table not in (material.name, material.swapped().name):
        raise ProofError(
            Message(
                "it names the table {table}, but its material is {material}",
                code="wrong-table",
                table=quoted(node.table),
                material=material.name,
            )
        )
    if claim is Claim.HOLDS and holds_by_shuffling(position.points, side is Colour.RED, rules):
        return 0
    # Imported late: few certificates need them.
    from solver.rules.bounds import Value
    from solver.tables import probe, table_name

    value, goal = probe(position), Goal.of(rules, to_win=claim is not Claim.HOLDS)
    # A bitbase does not tell a mate from a win by rule.
    if claim is not Claim.MATE and (value is None or rules not in value.rules):
        if _a_bitbase_proves(node, Question(position, side, goal)):
            return 0
        value = None
    if value is None and table_name(position) is None:
        raise ProofError(Message("no table can hold this position", code="wrong-table"))
    if value is None:
        raise _not_built(node.table)
    if node.move is not None:
        value = value.before_move()
    enough = {
        Claim.MATE: value.mate is not None,
        Claim.RULE_WIN: value.at_least is Value.WIN,
        Claim.HOLDS: value.at_least is not Value.LOSS,
    }
    if not enough[claim]:
        raise _disagrees(node)
    return value.mate or 0


def _a_bitbase_proves(node: TableNode, question: Question) -> bool:
    """False only if it is a full table that is missing. Otherwise this raises."""
    from solver.tables import open_tablebase, table_name
    from solver.tables.bitbases.index import keys_of
    from solver.tables.bitbases.reader import bitbases_of
    from solver.tables.needs import Ending

    bitbases, position = bitbases_of(open_tablebase()), question.position
    if bitbases.proves(question):
        return True
    if bitbases.refutes(question):
        raise _disagrees(node)
    if keys_of(position.points) is None:
        return False
    if question.goal.rules is Rules.CHINESE:
        raise _not_built(f'"{position.fen()}" --rules chinese --time 600')
    if table_name(position) and Ending.of(position).positions <= _LARGEST_TO_SUGGEST:
        return False
    raise _not_built(f'"{position.fen()}" --time 600')


def _not_built(what: str) -> InputError:
    return InputError(
        Message(
            "it rests on a table that is not built: run `xq tables build {material}`",
            code="table-missing",
            material=what,
        )
    )


def _disagrees(node: TableNode) -> ProofError:
    return ProofError(
        Message("the table {table} does not bear it out", code="table-disagrees", table=node.table)
    )
