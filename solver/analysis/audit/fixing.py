"""A record with what its audit proved put into it. All that is right in it stays as it is."""

from collections.abc import Callable, Sequence

from solver.analysis.audit.claiming import OWN_COMMENT
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Code, Entry, Finding, Severity, Verdict
from solver.analysis.genre import Genre
from solver.formats import MoveNode, Record
from solver.proof import Mode, Value
from solver.rules import Move

_RESULT_TAGS = {Value.WIN: "1-0", Value.DRAW: "1/2-1/2", Value.LOSS: "0-1"}


def correct(
    record: Record, entry: Entry, comment_on: Callable[[Finding], str], as_printed: str
) -> bool:
    """Change `record` in place, and say whether there was anything to change.

    `comment_on` words a finding. `as_printed` marks a main line that has been replaced.
    """
    if entry.position is None or entry.verdict is Verdict.SKIPPED:
        return False
    before = _state(record)
    record.position = entry.position
    for finding in entry.findings:
        if finding.has_path:
            _comment(_grow(record.root, finding.path), comment_on(finding))
        elif finding.code is not Code.DUAL:
            # A comment on the diagram is read as a whole, so what is wrong is said there.
            is_note = finding.severity is Severity.NOTE
            place = entry.printed[: finding.ply] if is_note else ()
            _comment(_grow(record.root, place), comment_on(finding))
    if entry.verified:
        _add_proved_lines(record, entry.of_main_line(), as_printed)
        _correct_claims(record, entry)
    return _state(record) != before


def _add_proved_lines(record: Record, entry: Entry, as_printed: str) -> None:
    mode = entry.solution and entry.solution.mode
    if main := _new_main_line(entry):
        if unplayed := record.unplayed():
            _comment(_grow(record.root, entry.printed), f"{as_printed} {' '.join(unplayed)}")
        record.bad_move = None
        if entry.printed != main[: len(entry.printed)]:
            pairs = enumerate(zip(entry.printed, main, strict=False))
            fork = next((at for at, (printed, proved) in pairs if printed != proved), len(main))
            _comment(_grow(record.root, entry.printed[: fork + 1]), as_printed)
        _grow(record.root, main, first=True)
        was_right = entry.verdict not in (Verdict.BAD_LINE, Verdict.REFUTED)
        if was_right and mode is Mode.ANY and Puzzle.of(record).mode is Mode.CHECKS:
            record.mode = Mode.ANY  # A line of checks would claim a mate by checks.
    # After a main line that stops, a variation would become the main line.
    end = len(record.main_line())
    for finding in entry.findings:
        if finding.code is not Code.DUAL and finding.line_from < end:
            _grow(record.root, entry.printed[: finding.line_from] + finding.line)
        if finding.instead:
            _grow(record.root, (*entry.printed[: finding.ply - 1], finding.instead))


def _new_main_line(entry: Entry) -> tuple[Move, ...]:
    """Empty if the printed line is right and whole, or if no better one is proved."""
    solution = entry.solution
    assert solution is not None
    if entry.misprint or not solution.mate:
        return ()
    if entry.verdict is Verdict.REFUTED:
        return solution.line
    if entry.verdict in (Verdict.SHORTER, Verdict.BAD_LINE):
        key_is_wrong = (
            solution.all_keys and entry.printed[:1] and entry.printed[0] not in solution.keys
        )
        return entry.corrected or (solution.line if key_is_wrong or not entry.printed else ())
    # A printed mate claims to be the fastest and the only one, which a win or an ending does not.
    is_mate_puzzle = entry.claim.names_a_length or not entry.claim.readings
    if not (is_mate_puzzle and solution.shortest) or entry.genre is Genre.ENDING:
        return ()
    only_goes_on = entry.corrected[: len(entry.printed)] == entry.printed
    return (entry.corrected if only_goes_on else ()) if entry.printed else solution.line


def _correct_claims(record: Record, entry: Entry) -> None:
    """Only the fields that the author filled in. A likely misprint is a fault of the diagram."""
    solution, outcome = entry.solution, entry.outcome
    if solution is None or outcome is None or entry.misprint:
        return
    if solution.shortest and record.mate:
        record.mate, record.mode = solution.mate, record.mode and solution.mode
    tag = next((name for name in record.tags if name.lower() == "result"), None)
    is_wrong = any(finding.code is Code.WRONG_RESULT for finding in entry.findings)
    value, chinese = outcome.value, entry.chinese_outcome
    # Where the two sets of rules give different results, it is for the editor to choose.
    if tag and is_wrong and value and not (chinese and chinese.confirms(value) is False):
        record.tags[tag] = _RESULT_TAGS[value.for_red(outcome.position.side)]


def _grow(node: MoveNode, line: Sequence[Move], *, first: bool = False) -> MoveNode:
    """The node at the end of `line`. What is new is a variation, unless the line is put `first`."""
    for move in line:
        child = next((child for child in node.children if child.move == move), None)
        if child is None:
            child = MoveNode(move)
            node.children.append(child)
        if first:
            node.children.remove(child)
            node.children.insert(0, child)
        node = child
    return node


def _comment(node: MoveNode, text: str) -> None:
    note = f"{OWN_COMMENT}: {text}"
    if note not in node.comment:
        # An earlier run may have said the same, without the advice.
        kept = [
            line
            for line in node.comment.split("\n")
            if not (line.startswith(OWN_COMMENT) and note.startswith(line))
        ]
        node.comment = "\n".join([*kept, note]).lstrip("\n")


def _state(record: Record) -> tuple[object, ...]:
    tree = [(node.move, node.comment) for node in record.root.walk()]
    return record.position, record.mate, record.mode, dict(record.tags), record.bad_move, tree
