"""The sentence and the remedy for each kind of finding in a variation or a comment."""

from solver.analysis.audit.results import Code, Finding
from solver.render.audit import clauses
from solver.render.audit.telling import Telling
from solver.rules.rule_sets import Rules, rules_name
from solver.text import Message, say
from solver.text.phrasing import one_of

REMEDIES = {
    Code.ILLEGAL_VARIATION: Message("Compare this move with its source."),
    Code.WRONG_COMMENT: Message(
        "Compare the line with its source. If they agree, correct the comment."
    ),
    Code.REFUTING_VARIATION: Message("If the diagram is right, make this variation the main line."),
    Code.COMMENT_RULES: Message("If the book follows one set of rules, name it with --rules."),
    Code.FALSE_MARK: Message(
        "See whether the mistake comes later, or the mark means only a worse move."
    ),
}


def in_a_variation(telling: Telling, finding: Finding) -> str:
    if finding.outcome is None:
        move = telling.numbered_move(finding.ply, finding.text)
        return say(
            "In {line}, {move} cannot be played: {reason}.",
            line=_line(telling, finding),
            move=move,
            reason=finding.reason,
        )
    move, known = telling.last_move(finding.path), clauses.who_wins(finding.outcome)
    if finding.code is Code.REFUTING_VARIATION:
        return say(
            "The variation {move} refutes the main line: after it, {known}.", move=move, known=known
        )
    line = _line(telling, finding)
    if finding.code is Code.FALSE_MARK:
        return say(
            "In {line}, {move} is marked as a mistake, but keeps the result: {known}.",
            line=line,
            move=move,
            known=known,
        )
    stated = one_of([clauses.result_named(each, telling.position.side) for each in finding.stated])
    if finding.code is Code.WRONG_COMMENT:
        return say(
            "In {line}, the comment on {move} gives {stated}, but {known}.",
            line=line,
            move=move,
            stated=stated,
            known=known,
        )
    return say(
        "In {line}, the comment on {move} gives {stated}, but {known}. "
        "It may still be right under {other}.",
        line=line,
        move=move,
        stated=stated,
        known=known,
        other=rules_name(Rules.CHINESE),
    )


def _line(telling: Telling, finding: Finding) -> str:
    """A variation is named after the move with which it leaves the main line."""
    shared = telling.shared_plies(finding.path)
    if shared < len(finding.path):
        return say("the variation from {move}", move=telling.last_move(finding.path[: shared + 1]))
    return say("the main line") if finding.outcome else say("a variation")
