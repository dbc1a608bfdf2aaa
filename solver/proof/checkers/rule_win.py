"""The claim of a win by rule: on every cycle the defender must vary, and the attacker need not."""

from collections.abc import Collection

from solver.proof.certificate import Certificate, Proof, ProofError
from solver.proof.checkers.cycles import components
from solver.proof.checkers.holds import cycles_without
from solver.proof.checkers.mate import check_mate
from solver.proof.checkers.victims import is_always_chased
from solver.proof.checkers.walk import Walk, too_many_lines
from solver.proof.mode import Mode
from solver.rules import Position, movegen
from solver.rules.chasing import is_idle
from solver.rules.rule_sets import Rules
from solver.text import Message

#: The code of the error for a certificate that names no rules, and needs more than checks.
QUIET_DEFENCE = "quiet-defence-on-cycle"


def check_rule_win(proof: Proof, walk: Walk) -> None:
    kills = {index for index in proof.kills if _is_kill_proved(proof, walk, index)}
    for component in components(walk.successors()):
        # Some reply on a cycle leads to each of these nodes, and the board shows whether it checks.
        if proof.rules is None or all(map(walk.is_in_check, component)):
            _check_perpetual_check(walk, component)
            continue
        if Rules.WXF in proof.rules:
            _check_perpetual_chase(walk, component)
        if Rules.CHINESE in proof.rules:
            _check_chinese_offences(walk, component, kills)


def _check_perpetual_check(walk: Walk, component: Collection[int]) -> None:
    """It loses under both sets of rules, unless the attacker always checks too."""
    if quiet := [index for index in component if not walk.is_in_check(index)]:
        cause = Message("a cycle leads here by a defence that gives no check", code=QUIET_DEFENCE)
        raise walk.error(min(quiet), cause)
    if mutual := components(walk.successors(filter(walk.gives_check, component))):
        cause = Message(
            "it lies on a cycle where both sides always check, which is a draw", code="mutual-check"
        )
        raise walk.error(min(mutual[0]), cause)


def _check_perpetual_chase(walk: Walk, component: set[int]) -> None:
    if not is_always_chased(walk, component):
        cause = Message(
            "it lies on a cycle where the defender neither always checks, nor always chases one "
            "piece",
            code=QUIET_DEFENCE,
        )
        raise walk.error(min(component), cause)
    if mutual := cycles_without(is_idle, walk, component):
        cause = Message(
            "it lies on a cycle where the attacker makes no idle move", code="mutual-offence"
        )
        raise walk.error(min(mutual[0]), cause)


def _check_chinese_offences(walk: Walk, component: set[int], kills: set[int]) -> None:
    """Every defence must check, kill or chase. Unless all check, the attacker needs an idle move.

    A kill is new, since the defender has no mate in any position of a proof that it loses.
    """
    from solver.rules.chinese.certain import Certain, could_be_certain_offence

    certain = Certain()
    for index in sorted(component):
        after = movegen.after(walk.boards[index], *walk.steps[index])
        for reply, child in sorted(walk.replies(index)):
            if child not in component or walk.is_in_check(child):
                continue
            is_kill = child in kills and could_be_certain_offence(after, reply)
            if is_kill or certain.is_chase(after, reply):
                continue
            cause = Message(
                "a cycle leads here by a defence that is no check, and not shown to kill or chase",
                code=QUIET_DEFENCE,
            )
            raise too_many_lines(child) if certain.has_given_up else walk.error(child, cause)
    for rest in cycles_without(certain.is_idle, walk, component):
        if all(map(walk.is_in_check, rest)):
            _check_perpetual_check(walk, rest)
            continue
        cause = Message(
            "it lies on a cycle where no move of the attacker is surely idle under the Chinese "
            "rules",
            code="mutual-offence",
        )
        index = min(rest)
        raise too_many_lines(index) if certain.has_given_up else walk.error(index, cause)


def _is_kill_proved(proof: Proof, walk: Walk, index: int) -> bool:
    """False for a node that no line reaches. Raises unless its evidence is a mate by checks."""
    if index not in walk.boards:
        return False
    passed, nodes = Position(walk.boards[index], walk.side.opponent), proof.kills[index]
    mate = Certificate(passed.fen(), Mode.CHECKS, len(nodes), nodes)
    try:
        check_mate(mate, Walk(mate), {})
    except ProofError as error:
        cause = Message("its kill is false: {cause}", code="false-kill", cause=error)
        raise walk.error(index, cause) from None
    return True
