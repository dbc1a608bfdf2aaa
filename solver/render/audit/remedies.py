"""What an editor can do about each finding, and about a record that is still open."""

import shlex

from solver.notation import write_move
from solver.render.audit import clauses
from solver.render.audit.labels import paragraph
from solver.render.audit.telling import Telling
from solver.render.mends import edits_text
from solver.reports import Code, Entry, Finding, Limit, Place, Repair, Severity
from solver.text import say
from solver.text.safe import one_line

_DIAGRAM_FAILS = (Code.WRONG_RESULT, Code.NO_MATE, Code.ILLEGAL_MOVE)
#: How many times the budget the next try is advised to have.
_RAISE = 10


def remedy(telling: Telling, finding: Finding) -> str:
    entry, code = telling.entry, finding.code
    if entry.misprint and code in _DIAGRAM_FAILS:
        return _misprint(entry.misprint)
    shown = telling.result_of_line()
    is_against_the_claim = finding.outcome and finding.severity is Severity.ERROR
    if is_against_the_claim and shown and shown not in entry.claim.readings:
        return say(
            "The printed line itself ends in {result}: correct the stated result, "
            "or make this line a variation.",
            result=clauses.result_named(shown, telling.position.side),
        )
    if code in (Code.WRONG_RESULT, Code.NO_MATE):
        return _for_the_claim(telling, finding)
    if code in (Code.ILLEGAL_MOVE, Code.QUIET_MOVE, Code.MISSES_MATE, Code.RESULT_CHANGES):
        return _for_a_move(telling, finding)
    if code is Code.SECOND_KEY and entry.mend:
        key = write_move(entry.mend.position, entry.mend.key, telling.notation)
        return paragraph(edits_text(entry.mend), say("Then {key} is the only key.", key=key))
    if code is Code.SECOND_KEY:
        return say("Change the diagram so that one key fails (xq mend), or print both keys.")
    if code is Code.SHORTER_THAN_STATED and telling.solution.shortest:
        return say(
            "State it as mate in {length}, or change the diagram so that {key} fails.",
            length=telling.solution.mate,
            key=telling.move(telling.solution.line[0]),
        )
    return _in_general(code)


def for_invalid(entry: Entry) -> str:
    if entry.misprint:
        return _misprint(entry.misprint)
    return say("Correct the file at this place, and check it again.")


def _misprint(misprint: Repair) -> str:
    return say(
        "Probably a misprint: if {change}, the record is right as printed.",
        change=clauses.change(misprint),
    )


def _in_general(code: Code) -> str:
    if code in (Code.SHORTER_THAN_STATED, Code.SHORTER_THAN_PRINTED):
        return say("Print the shorter mate, or change the diagram so that it fails.")
    if code is Code.OVERLOOKED_DEFENCE:
        return say("Print this defence, or change the diagram so that it fails.")
    if code is Code.MISSED_MATE:
        return say("Check this position again once the first error is mended.")
    if code is Code.CLAIMS_DISAGREE:
        return say("Correct whichever is wrong. Neither is held against the record.")
    if code is Code.MARKED_MISTAKE:
        return say("Nothing needs changing, if the mistake is the point of the example.")
    if code is Code.WIN_GIVEN_AWAY:
        return say("Mark the move as a mistake, or correct it.")
    if code is Code.PAST_MOVE_LIMIT:
        return say("Say that the draw rests on that limit.")
    if code is Code.NOT_BY_CHECKS:
        return say("See whether the printed line overlooks a defence.")
    if code is Code.SLOWER_MOVE:
        return say("Print the faster move, or mention it.")
    if code is Code.WEAKER_DEFENCE:
        return say("Add the stronger defence as a variation.")
    if code is Code.REPETITION:
        return say("Vary the line, or say which rules it follows.")
    return say("Accept these moves too when marking answers.")


def _for_the_claim(telling: Telling, finding: Finding) -> str:
    solution, value = telling.solution, telling.outcome.value
    if finding.code is Code.NO_MATE and solution.shortest:
        return say(
            "State it as mate in {length}, or compare the diagram with its source.",
            length=solution.mate,
        )
    if value and value not in telling.entry.claim.readings:
        return say(
            "Give it as {result}, or compare the diagram with its source.",
            result=clauses.result_named(value, telling.position.side),
        )
    return say("Compare the diagram with its source, or withdraw the claim.")


def _for_a_move(telling: Telling, finding: Finding) -> str:
    entry, before = telling.entry, telling.entry.printed[: finding.ply - 1]
    better = finding.instead
    if better is None and len(entry.corrected) >= finding.ply:
        goes_the_same_way = entry.corrected[: finding.ply - 1] == before
        better = entry.corrected[finding.ply - 1] if goes_the_same_way else None
    if better and better != finding.move:
        return say("Print {move} in its place.", move=telling.move(better, before))
    return say("Compare this move and the diagram with their source: one of them is wrong.")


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
    if entry.limit is Limit.NODES and budget and budget.nodes is not None:
        used = paragraph(used, say("The limit of --nodes {nodes} was hit.", nodes=budget.nodes))
        command += f" --nodes {max(budget.nodes, 1000) * _RAISE}"
    elif entry.limit is Limit.TIME and budget and budget.seconds is not None:
        used = paragraph(
            used, say("The limit of --time {seconds:g} was hit.", seconds=budget.seconds)
        )
        command += f" --time {max(budget.seconds, 1) * _RAISE:g}"
    else:
        used = paragraph(used, say("No limit was hit, but the provers had nothing more to try."))
        command = command if entry.outcome and entry.outcome.build_command else ""
    if entry.outcome and entry.outcome.build_command:
        # The diagram's own table settles it. One further on may only help the search.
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
    return one_line(f"xq check {shlex.join(words)}")
