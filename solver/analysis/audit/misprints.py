"""The slip of the pen under which a failed record would be right.

A diagram is offered only if the whole printed line is legal in it and the claim is proved. The line
has to pin it down, too: with one more chariot nearly any position is a win.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from solver.analysis.audit import lines
from solver.analysis.audit.case import disproves
from solver.analysis.audit.lines import PlayedLine
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.searches import Searches
from solver.notation import Notation, read_move, write_line
from solver.proof import Mode
from solver.proof.outcome import Value
from solver.reports import Repair
from solver.reports.mends import Edit
from solver.rules import InputError, Kind, Move, Piece, Position
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.squares import SQUARES

#: A book's own solution is quick to prove, so each diagram gets no more than this.
_NODES_EACH = 60_000
#: Of the diagrams in which the line is legal, the likeliest so many are searched.
_MOST_SEARCHED = 400
#: Small pieces are the ones that printers drop, and that readers do not miss.
_MISSING_FIRST = "kKpPaAbBcCnNrR"


def likely_misprint(puzzle: Puzzle, searches: Searches) -> Repair | None:
    """The likeliest diagram that is right. One with a single key goes before one that is cooked."""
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
        keys = _keys_if_right(puzzle, line, searches)
        if keys == 1:
            return repair
        if keys and cooked is None:
            cooked = repair
    return cooked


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


def _keys_if_right(puzzle: Puzzle, line: PlayedLine, searches: Searches) -> int:
    """The number of keys if the claim and the line are proved right, and else 0."""
    claim, position = puzzle.claim, line.positions[0]
    mates = len(line.moves) % 2 == 1 and not line.positions[-1].has_legal_move()
    length = claim.length or ((len(line.moves) + 1) // 2 if mates else None)
    if length and claim.outcome in (Value.WIN, None):
        return _keys_of_mate(line, length, _mode_of(puzzle, line), searches)
    if claim.outcome is None:
        return 0
    # A result is claimed for a colour, whichever side turns out to be on the move.
    claimed = claim.outcome if position.side is puzzle.position.side else claim.outcome.opposite
    for ply, reached in enumerate(line.positions):
        outcome = searches.glance(reached)
        if disproves(outcome, [claimed]) or (ply == 0 and outcome.value is not claimed):
            return 0
        claimed = claimed.opposite
    return 1


def _mode_of(puzzle: Puzzle, line: PlayedLine) -> Mode:
    quiet = lines.first_quiet_move(line)
    return Mode.ANY if quiet and not puzzle.claim.by_checks else puzzle.mode


def _keys_of_mate(line: PlayedLine, length: int, mode: Mode, searches: Searches) -> int:
    if mode is Mode.CHECKS and lines.first_quiet_move(line):
        return 0
    budget = searches.allowance.share(1, _NODES_EACH)
    solution = searches.solve(line.positions[0], mode, budget, length, line.moves)
    if solution.mate != length or not solution.shortest:
        return 0
    is_right = False
    with searches.asking() as prover:
        is_right = lines.first_miss(line, solution, length, prover) is None
    return len(searches.checked(solution).keys) if is_right else 0
