"""The slip of the pen under which a failed record would be right.

A diagram is offered only if the whole printed line is legal in it and the claim is proved. The line
has to pin it down, too: with one more chariot nearly any position is a win.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from solver.analysis.audit import lines
from solver.analysis.audit.case import Case
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import PlayedLine, Repair, Stipulation, Verdict
from solver.analysis.audit.searches import Searches
from solver.analysis.audit.solutions import note_slower_keys
from solver.analysis.audit.verdicts import examine, verdict_of
from solver.analysis.common.edits import Edit
from solver.notation import Notation, read_move, write_line
from solver.proof import Mode, Value
from solver.rules import InputError, Kind, Move, Piece, Position
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.squares import SQUARES

#: A book's own solution is quick to prove, so each diagram gets no more than this.
_NODES_EACH = 60_000
#: For the whole audit of a diagram that has passed that test.
_NODES_TO_AUDIT = 600_000
#: Of the diagrams in which the line is legal, the likeliest so many are searched.
_MOST_SEARCHED = 400
#: Small pieces are the ones that printers drop, and that readers do not miss.
_MISSING_FIRST = "kKpPaAbBcCnNrR"


def likely_misprint(puzzle: Puzzle, searches: Searches) -> Repair | None:
    """The likeliest diagram that is right. One that is sound goes before one that is cooked."""
    if len(puzzle.claim.readings) > 1:
        return None
    written = write_line(puzzle.position, puzzle.printed, Notation.CHINESE)
    cooked, searched = None, 0
    for repair in _slips(puzzle):
        if searches.is_spent() or searched == _MOST_SEARCHED:
            break
        line = _printed_line_in(repair.position, puzzle, written)
        if line is None:
            continue
        searched += 1
        if not _is_right(puzzle, line, searches):
            continue
        verdict = _verdict_with(line, puzzle, searches)
        repair = repair._replace(
            line=line.moves, cooked=verdict is Verdict.COOKED, sound=verdict is Verdict.SOUND
        )
        # An audit that the budget cut short has not looked at the whole line.
        if repair.sound or (not searches.is_spent() and verdict is Verdict.HOLDS):
            return repair
        if repair.cooked and cooked is None:
            cooked = repair
    return cooked


def _verdict_with(line: PlayedLine, puzzle: Puzzle, searches: Searches) -> Verdict:
    """What an audit says of the corrected record. It finds what `_is_right` does not look for."""
    position = line.positions[0]
    if position.side is not puzzle.position.side:
        puzzle = puzzle._replace(claim=_for_other_side(puzzle.claim))
    corrected = puzzle._replace(
        position=position,
        mode=_mode_of(puzzle, line),
        printed=line.moves,
        bad_move=None,
        printed_mate=line.mate,
        tree=None,
    )
    case = Case(corrected, searches.solver.part(1, _NODES_TO_AUDIT), as_mate=False)
    examine(case)
    note_slower_keys(case)
    return verdict_of(case)


def _for_other_side(claim: Stipulation) -> Stipulation:
    """A result is claimed for a colour, but a length for whichever side is on the move."""
    if claim.length:
        return claim
    turned = (
        said._replace(outcome=said.outcome and said.outcome.opposite) for said in claim.statements
    )
    return Stipulation(tuple(turned))


def _slips(puzzle: Puzzle) -> Iterator[Repair]:
    """The likeliest first. Without a printed line, only the side to move can be told."""
    diagram = puzzle.position
    if not puzzle.printed:
        yield Repair(diagram.with_side(diagram.side.opponent))
    if not puzzle.printed and not puzzle.bad_move:
        return
    pieces = diagram.pieces()
    for (square, piece), other in product(pieces.items(), SQUARES):
        steps = abs(other.row - square.row), abs(other.col - square.col)
        # An advisor's or an elephant's next point is a move away.
        near = {Kind.ADVISOR: [(1, 1)], Kind.ELEPHANT: [(2, 2)]}.get(piece.kind, [])
        if other not in pieces and steps in [(0, 1), (1, 0), *near]:
            moved = diagram.with_piece(square, None).with_piece(other, piece)
            yield Repair(moved, (Edit(piece, square, other),))
    for square, piece in pieces.items():
        turned = Piece(piece.colour.opponent, piece.kind)
        edits = Edit(piece, square, None), Edit(turned, None, square)
        yield Repair(diagram.with_piece(square, turned), edits)
    if puzzle.printed_mate or puzzle.bad_move:
        for letter, square in product(_MISSING_FIRST, SQUARES):
            if diagram.points[square.offset] == EMPTY:
                added = PIECES[letter]
                yield Repair(diagram.with_piece(square, added), (Edit(added, None, square),))


def _printed_line_in(
    position: Position, puzzle: Puzzle, written: Sequence[str]
) -> PlayedLine | None:
    """The whole printed line, if `position` is a proper diagram and the line is legal in it."""
    if position.defects():
        return None
    bad = puzzle.bad_move
    unplayed = [bad.text, *bad.rest] if bad else []
    line = _replayed(position, [*puzzle.printed, *unplayed])
    if line is None and not _only_adds(puzzle.position, position):
        # 车一平二 names no rank, so it was read as a move of the piece on its misprinted point.
        line = _replayed(position, [*written, *unplayed])
    if line is None or len(position.warnings()) > len(puzzle.position.warnings()):
        return None
    return None if puzzle.printed_mate and line.positions[-1].has_legal_move() else line


def _only_adds(diagram: Position, position: Position) -> bool:
    return position.points.count(EMPTY) < diagram.points.count(EMPTY)


def _replayed(position: Position, moves: Sequence[Move | str]) -> PlayedLine | None:
    played, positions = [], [position]
    for given in moves:
        try:
            move = given if isinstance(given, Move) else read_move(positions[-1], given)
        except InputError:
            return None
        if not positions[-1].is_legal(move):
            return None
        played.append(move)
        positions.append(positions[-1].play_unchecked(move))
    return PlayedLine(tuple(played), positions)


def _is_right(puzzle: Puzzle, line: PlayedLine, searches: Searches) -> bool:
    """Whether the claim and the line are proved right."""
    claim, position = puzzle.claim, line.positions[0]
    length = claim.length or line.mate
    if length and claim.outcome in (Value.WIN, None):
        return _is_shortest_mate(line, length, _mode_of(puzzle, line), searches)
    if claim.outcome is None:
        return False
    # A result is claimed for a colour, whichever side turns out to be on the move.
    claimed = claim.outcome if position.side is puzzle.position.side else claim.outcome.opposite
    for ply, reached in enumerate(line.positions):
        outcome = searches.solver.glance(reached)
        if searches.disproves(outcome, [claimed]) or (ply == 0 and outcome.value is not claimed):
            return False
        claimed = claimed.opposite
    return True


def _mode_of(puzzle: Puzzle, line: PlayedLine) -> Mode:
    return puzzle.mode if line.is_all_checks or puzzle.claim.by_checks else Mode.ANY


def _is_shortest_mate(line: PlayedLine, length: int, mode: Mode, searches: Searches) -> bool:
    if mode is Mode.CHECKS and not line.is_all_checks:
        return False
    meter = searches.meter.part(1, _NODES_EACH)
    solution = searches.solve(line.positions[0], mode, meter, length, line.moves)
    if solution.mate != length or not solution.shortest:
        return False
    is_right = False
    with searches.asking(solution.position.side, mode) as prover:
        is_right = lines.first_miss(line, solution, length, prover) is None
    return is_right and bool(searches.checked(solution).keys)
