"""What an editor can do about each finding, and about a record that is still open."""

import shlex

from solver.analysis.audit.results import Code, Entry, Finding, Place, Resource
from solver.notation import Notation
from solver.render.audit.corrections import correction, for_misprint
from solver.render.audit.telling import Telling
from solver.render.audit.variation_sentences import REMEDIES
from solver.render.outcome import table_cost_text
from solver.text import Message, localised, say
from solver.text.phrasing import paragraph
from solver.text.safe import one_line

#: How many times the budget the next try is advised to have.
_RAISE = 10
_FOR_NOTES = {
    Code.CLAIMS_DISAGREE: Message(
        "Correct whichever is wrong. Neither is held against the record."
    ),
    Code.MARKED_MISTAKE: Message(
        "Nothing needs changing, if the mistake is the point of the example."
    ),
    Code.WIN_GIVEN_AWAY: Message("Mark the move as a mistake."),
    Code.RULES_DIFFER: Message("Say which rules the book follows."),
    Code.RULES_UNSETTLED: Message("If the book follows one set of rules, name it with --rules."),
    Code.PAST_MOVE_LIMIT: Message("Say that the draw rests on that limit."),
    Code.NOT_BY_CHECKS: Message("See whether the printed line overlooks a defence."),
    Code.SLOWER_MOVE: Message("Add the faster move as a variation."),
    Code.WEAKER_DEFENCE: Message("Add the stronger defence as a variation."),
    Code.REPETITION: Message("Vary the line, or say which rules it follows."),
}
_FOR_OTHER_MOVES = Message("Accept these moves too when marking answers.")


def remedy(telling: Telling, finding: Finding) -> str:
    """A flawed main line has one, under its worst finding: several might undo each other."""
    if finding.has_path:
        return localised(REMEDIES[finding.code])
    entry = telling.entry.of_main_line()
    if not entry.is_flawed:
        return localised(_FOR_NOTES.get(finding.code, _FOR_OTHER_MOVES))
    return correction(Telling(entry, telling.notation)) if finding == entry.findings[0] else ""


def for_invalid(entry: Entry, notation: Notation = Notation.ICCS) -> str:
    if entry.misprint:
        return for_misprint(entry, entry.misprint, notation)
    return say("Correct the file at this place, and check it again.")


def what_next(entry: Entry) -> tuple[str, str]:
    """For a record that is left open: the budget that it used, and a command that may settle it."""
    solution, budget = entry.solution, entry.budget
    assert solution is not None
    if entry.error:
        return say("Not checked: {error}. Run the command again.", error=entry.error), ""
    if entry.finished:
        return "", ""
    used = say(
        "Searched {nodes:,} positions in {seconds:.1f} s.",
        nodes=solution.nodes,
        seconds=solution.seconds,
    )
    command = _command_for(entry)
    if entry.limit is Resource.NODES and budget and budget.nodes is not None:
        used = paragraph(used, say("The limit of --nodes {nodes} was hit.", nodes=budget.nodes))
        command += f" --nodes {max(budget.nodes, 1000) * _RAISE}"
    elif entry.limit is Resource.TIME and budget and budget.seconds is not None:
        used = paragraph(
            used, say("The limit of --time {seconds:g} was hit.", seconds=budget.seconds)
        )
        command += f" --time {max(budget.seconds, 1) * _RAISE:g}"
    else:
        used = paragraph(used, say("No limit was hit, but the provers had nothing more to try."))
        command = command if entry.outcome and entry.outcome.build_command else ""
    if entry.outcome and entry.outcome.build_command:
        # The diagram's own table settles it. One further on may only help the search.
        used = paragraph(used, table_cost_text(entry.outcome))
        build = one_line(entry.outcome.build_command)
        command = f"{build} && {_command_for(entry) if entry.outcome.missing_table else command}"
    return used, command


def _command_for(entry: Entry) -> str:
    heading = entry.heading
    assert entry.position is not None
    if heading.source in ("", "-"):
        words = [entry.position.fen()]
    else:
        words = [heading.source, "--record", str(heading.record)]
    options = [said for said in entry.claim.statements if said.place is Place.OPTION]
    if claim := " ".join(said.text for said in options if said.text):
        words += ["--claim", claim]
    if any(not said.text for said in options):
        words.append("--checks")
    if entry.chosen_rules:
        words += ["--rules", entry.chosen_rules]
    return one_line(f"xq check {shlex.join(words)}")
