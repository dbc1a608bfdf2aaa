"""Each finding in one plain sentence, and each entry in one."""

from solver.analysis.audit.results import Code, Entry, Finding, Verdict
from solver.analysis.genre import Genre
from solver.notation import Notation
from solver.render.audit import clauses, move_sentences
from solver.render.audit.telling import Telling
from solver.render.audit.variation_sentences import in_a_variation
from solver.rules.rule_sets import rules_name
from solver.text import localised, say
from solver.text.safe import one_line


def headline(entry: Entry, notation: Notation) -> str:
    """The worst finding, or what is proved of a record that has none or is still open."""
    if entry.verdict is Verdict.INVALID:
        return one_line(localised(entry.error))
    if entry.verdict is Verdict.SKIPPED:
        return say("Not a puzzle: {reason}.", reason=entry.reason)
    telling = Telling(entry, notation)
    if entry.findings and (entry.is_flawed or not entry.is_open):
        return sentence(telling, entry.findings[0])
    return standing(telling)


def standing(telling: Telling) -> str:
    """What is proved of the diagram."""
    solution, known = telling.solution, telling.known()
    if telling.entry.other_reading:
        return say("Not settled: the diagram may have been misread.")
    if known is None:
        return say("Nothing is proved of the diagram yet.")
    has_one_key = solution.shortest and solution.all_keys and len(solution.keys) == 1
    if has_one_key and telling.entry.genre is not Genre.ENDING:
        key = telling.move(solution.keys[0])
        if telling.entry.all_slower_keys and not telling.entry.slower_keys:
            return say("{known}, and {key} is the only key.", known=known, key=key)
        return say("{known}, and {key} is the only fastest key.", known=known, key=key)
    if telling.outcome.value is None and (telling.entry.all_lose_but or telling.entry.judged_count):
        return say("Not settled, but {known}.", known=known)
    if telling.outcome.value is None:
        return say("Not settled: all that is proved so far is that {known}.", known=known)
    if telling.entry.verdict is Verdict.SOUND:
        return say("As claimed, {known}.", known=known)
    return say("From the diagram, {known}.", known=known)


def sentence(telling: Telling, finding: Finding) -> str:
    return one_line(_sentence(telling, finding))


def _sentence(telling: Telling, finding: Finding) -> str:
    if finding.has_path:
        return in_a_variation(telling, finding)
    known = telling.known()
    match finding.code:
        case Code.WRONG_RESULT:
            return say("Given as {claimed}, but {known}.", claimed=telling.claimed(), known=known)
        case Code.NO_MATE | Code.SHORTER_THAN_STATED:
            return _wrong_length(telling, finding)
        case Code.SHORTER_THAN_PRINTED:
            length = (len(telling.entry.printed) + 1) // 2
            return say(
                "The printed mate takes {length} moves, but {known}.", length=length, known=known
            )
        case Code.PAST_MOVE_LIMIT:
            return say(
                "Given as a draw: {known}, but only past the limit on moves without a capture.",
                known=known,
            )
        case Code.RULES_DIFFER | Code.RULES_UNSETTLED:
            return _under_one_set(telling, finding)
        case Code.SECOND_KEY | Code.SLOWER_KEY:
            return _other_key(telling, finding)
        case Code.CLAIMS_DISAGREE:
            one, other = map(clauses.where_read, telling.entry.claim.disagreement() or ())
            return say(
                "The record disagrees with itself: {one} against {other}.", one=one, other=other
            )
        case Code.NOT_BY_CHECKS if finding.length:
            return say(
                "The printed line is all checks, but checks alone force no mate within {length}.",
                length=finding.length,
            )
        case Code.NOT_BY_CHECKS:
            return say("The printed line is all checks, but checks alone force no mate.")
        case Code.ILLEGAL_MOVE:
            return move_sentences.illegal_move(telling, finding)
        case Code.DUAL:
            return move_sentences.dual(telling, finding)
        case _:
            return move_sentences.on_a_printed_move(telling, finding)


def _under_one_set(telling: Telling, finding: Finding) -> str:
    assert finding.outcome is not None
    [rules] = finding.outcome.rules
    known, claimed, other = clauses.who_wins(finding.outcome), telling.claimed(), rules.other
    if finding.ply:
        known = say("after {move}, {known}", move=telling.printed_move(finding.ply), known=known)
    if finding.code is Code.RULES_DIFFER:
        return say(
            "Given as {claimed}, which is right under {other}. But {known}.",
            claimed=claimed,
            other=rules_name(other),
            known=known,
        )
    return say(
        "Given as {claimed}, but {known}. It may still be right under {other}.",
        claimed=claimed,
        other=rules_name(other),
        known=known,
    )


def _wrong_length(telling: Telling, finding: Finding) -> str:
    length, known = telling.entry.claim.length, telling.known()
    if length is None:
        known = clauses.mate_bounds(telling.solution)
        return say("Given as a win by checks, but {known}.", known=known)
    if finding.code is Code.NO_MATE and telling.solution.mate:
        return say(
            "There is no mate within the {length} claimed: {known}.", length=length, known=known
        )
    return say("Claimed as mate in {length}, but {known}.", length=length, known=known)


def _other_key(telling: Telling, finding: Finding) -> str:
    known, other = telling.known(), telling.first_of_evidence(finding)
    key = telling.move(telling.entry.key or finding.line[0])
    if finding.code is Code.SECOND_KEY:
        return say("{known} with {other} as well as with {key}.", known=known, other=other, key=key)
    if telling.entry.printed[:1] == finding.line[:1]:
        return say(
            "The printed key {slower} mates within {length}, but {known} with {key}.",
            slower=other,
            length=finding.length,
            known=known,
            key=key,
        )
    return say(
        "{known} with {key}, but {slower} wins too: it mates within {length}.",
        known=known,
        key=key,
        slower=other,
        length=finding.length,
    )
