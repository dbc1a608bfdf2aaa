"""All that must change in a flawed record to make it sound: its diagram, its claim and its line.

Where the audit has not proved enough for that, the correction says what is left to do.
"""

from collections.abc import Iterator, Sequence

from solver.analysis.audit.results import (
    Code,
    Entry,
    Finding,
    Place,
    PlayedLine,
    Repair,
    Severity,
    Statement,
)
from solver.analysis.genre import SHORT_MATE, Genre
from solver.analysis.mend.results import Mend
from solver.notation import Notation, write_line, write_move
from solver.proof import Mode, Value
from solver.render.audit import clauses
from solver.render.audit.telling import Telling
from solver.render.mend.words import edits_text
from solver.render.words import turns
from solver.rules import Move, Position
from solver.text import say
from solver.text.phrasing import all_of, paragraph, with_commas

#: With no findings but these, the printed line keeps to the shortest mate.
_LINE_STANDS = frozenset(
    {
        Code.SHORTER_THAN_STATED,
        Code.SECOND_KEY,
        Code.SLOWER_KEY,
        Code.DUAL,
        Code.WEAKER_DEFENCE,
        Code.CLAIMS_DISAGREE,
    }
)


def correction(telling: Telling) -> str:
    entry, solution, worst = telling.entry, telling.solution, telling.entry.findings[0]
    if entry.misprint:
        return for_misprint(entry, entry.misprint, telling.notation)
    if entry.mend:
        return paragraph(*_for_mend(telling, entry.mend))
    value, readings = telling.outcome.value, entry.claim.readings or {Value.WIN}
    if value and value not in readings:
        return paragraph(*_for_result(telling, value))
    if solution.shortest and entry.genre is not Genre.ENDING:
        return paragraph(*_for_mate(telling))
    if worst.code in (Code.SHORTER_THAN_STATED, Code.SHORTER_THAN_PRINTED):
        return say("Check it again with more time: the shortest mate is needed to correct it.")
    if worst.code in (Code.WRONG_RESULT, Code.NO_MATE):
        return say("Compare the diagram with its source. If they agree, withdraw the record.")
    return paragraph(*_for_move(telling, worst))


def for_misprint(entry: Entry, misprint: Repair, notation: Notation) -> str:
    change, old, new = clauses.change(misprint), entry.position, misprint.position
    line, kept = misprint.line, misprint.line[: len(entry.printed)]
    if not line or (old and _reads_the_same(old, entry.printed, new, kept)):
        words = say(
            "Probably a misprint: if {change}, the record is right as printed.", change=change
        )
    else:
        words = say(
            "Probably a misprint: if {change}, the record is right, and its solution reads {line}.",
            change=change,
            line=_written(new, line, notation),
        )
    if misprint.sound:
        return words
    return paragraph(words, _still_cooked() if misprint.cooked else _may_be_cooked())


def _for_mend(telling: Telling, mend: Mend) -> Iterator[str]:
    entry, printed = telling.entry, telling.entry.printed
    yield edits_text(mend)
    key = write_move(mend.position, mend.key, telling.notation)
    if mend.all_slower_keys:
        yield say("Then {key} is the only key.", key=key)
    else:
        yield say("Then {key} is the only fastest key.", key=key)
    if not _reads_the_same(telling.position, printed, mend.position, mend.line[: len(printed)]):
        line = _written(mend.position, mend.line, telling.notation)
        yield say("The solution changes too: print {line}.", line=line)
    if entry.claim.names_a_length or (printed and _hides_mode(mend.position, mend.line, mend.mode)):
        yield _restated_length(telling, mend.mate)


def _for_result(telling: Telling, value: Value) -> Iterator[str]:
    """A mate that is printed makes a puzzle, so it is offered only where it makes a sound one."""
    entry, solution, outcome = telling.entry, telling.solution, telling.outcome
    yield say("First compare the diagram with its source.")
    yield _restated_result(telling, value)
    if not _prints_a_line(entry):
        return
    line = outcome.line if outcome.length else ()
    stays_an_ending = (
        entry.genre is Genre.ENDING
        and (outcome.length or 0) > SHORT_MATE
        and not PlayedLine.of(telling.position, line).is_all_checks
    )
    if line and (value is Value.LOSS or stays_an_ending):
        yield _new_line(telling, line)
    elif solution.mate and solution.shortest and solution.all_keys and len(solution.keys) == 1:
        yield _restated_length(telling, solution.mate)
        yield _new_line(telling, solution.line)
    else:
        yield say("Take out the printed line, which was meant to show another result.")


def _for_mate(telling: Telling) -> Iterator[str]:
    """A stated length asks only for the fastest mate, so it also answers for any slower key."""
    entry, solution = telling.entry, telling.solution
    assert solution.mate is not None
    codes = {finding.code for finding in entry.findings}
    keeps_key = not entry.printed or entry.printed[0] in solution.keys
    stands = not _prints_a_line(entry) or (keeps_key and entry.finished and codes <= _LINE_STANDS)
    is_best = entry.corrected and entry.corrected[0] in solution.keys
    line = entry.corrected if is_best else solution.line
    if (
        entry.claim.names_a_length
        or not keeps_key
        or not (entry.finished or entry.all_slower_keys)
        or any(key.severity is Severity.FLAW for key in entry.slower_keys)
        or (not stands and _hides_mode(telling.position, line, solution.mode))
    ):
        yield _restated_length(telling, solution.mate)
    if not stands:
        yield _new_line(telling, line)
    if len(solution.keys) > 1:
        yield _still_cooked()
    elif not solution.all_keys:
        yield _may_be_cooked()
    elif codes & {Code.SHORTER_THAN_STATED, Code.SHORTER_THAN_PRINTED, Code.SLOWER_KEY}:
        yield say("To change the diagram instead, try xq mend.")


def _for_move(telling: Telling, finding: Finding) -> Iterator[str]:
    entry, shown = telling.entry, PlayedLine.of(telling.position, telling.entry.printed).result
    if shown and entry.claim.readings and shown not in entry.claim.readings:
        yield say(
            "The printed line itself ends in {result}, so the stated result may be the misprint.",
            result=clauses.result_named(shown, telling.position.side),
        )
    if finding.instead:
        move = telling.move(finding.instead, entry.printed[: finding.ply - 1])
        yield say("Print {move} in its place, and take out the moves after it.", move=move)
    else:
        yield say(
            "Compare this move and the diagram with their source. "
            "If they agree, take out this move and those after it."
        )
    places = {said.place for said in entry.claim.statements if said.outcome}
    if entry.claim.outcome and places == {Place.LINE}:
        yield _restated_result(telling, entry.claim.outcome)
    if telling.outcome.value is None:
        yield say("Then check it again with more time, since the diagram is not settled yet.")
    elif telling.solution.mate and entry.genre is not Genre.ENDING:
        yield _may_be_cooked()


def _restated_result(telling: Telling, value: Value) -> str:
    result = clauses.result_named(value, telling.position.side)
    wrong = [said for said in telling.entry.claim.statements if said.outcome not in (None, value)]
    if places := _places(wrong):
        return say("Give it as {result} in {places}.", result=result, places=places)
    return say("Give it as {result}.", result=result)


def _restated_length(telling: Telling, length: int) -> str:
    """Empty if the record states that length already, and no other."""
    stated = [said for said in telling.entry.claim.statements if said.length]
    if places := _places([said for said in stated if said.length != length]):
        return say("State it as mate in {length} in {places}.", length=length, places=places)
    return "" if stated else say("State it as mate in {length}.", length=length)


def _places(statements: Sequence[Statement]) -> str:
    """What the printed line says changes with the line."""
    named = [clauses.where_read(said) for said in statements if said.place is not Place.LINE]
    return all_of(list(dict.fromkeys(named)))


def _new_line(telling: Telling, line: Sequence[Move]) -> str:
    written = _written(telling.position, line, telling.notation)
    return say("Print this solution in place of the old one: {line}.", line=written)


def _still_cooked() -> str:
    return say(
        "Its second solution goes only if the diagram changes: "
        "xq mend looks for that change, and gives the solution that goes with it."
    )


def _may_be_cooked() -> str:
    return say("Then check it again with more time, since it may have another key.")


def _written(position: Position, line: Sequence[Move], notation: Notation) -> str:
    return with_commas(turns(position, line, notation))


def _prints_a_line(entry: Entry) -> bool:
    return bool(entry.printed) or any(found.code is Code.ILLEGAL_MOVE for found in entry.findings)


def _reads_the_same(
    old: Position, printed: Sequence[Move], new: Position, line: Sequence[Move]
) -> bool:
    """The same moves may need other names on another board, as when a second chariot is added."""
    if printed != line:
        return False
    return write_line(old, line, Notation.CHINESE) == write_line(new, line, Notation.CHINESE)


def _hides_mode(position: Position, line: Sequence[Move], mode: Mode) -> bool:
    """Whether a reader would take it for a mate by checks, which may be another puzzle."""
    return mode is Mode.ANY and PlayedLine.of(position, line).is_all_checks
