"""Giving a diagram the moves that were printed for it, which may settle what is doubtful in it."""

from collections.abc import Iterable, Sequence

from solver.formats.common.draft import Draft
from solver.notation.dialects import legal_plies
from solver.rules import Colour, Position
from solver.text import Message

#: With fewer legal moves than this, a longer line is taken to belong to another diagram.
_LEAST_LEGAL = 2


def take_solution(draft: Draft, scores: Iterable[Sequence[str]]) -> None:
    """Of the lines that the page's layout offers, the one that fits best."""
    scan = draft.scan
    assert scan is not None
    boards = (draft.points, *scan.other_boards)
    fits = [(_fit(draft, board, line), board, line) for line in scores if line for board in boards]
    if not fits:
        return
    (plies, side), board, line = max(fits, key=lambda fit: fit[0][0])
    if plies < min(_LEAST_LEGAL, len(line)):
        return
    if plies == len(line):
        others = [each for (count, _), each, own in fits if own is line and count == plies]
        _settle(draft, board, [each for each in others if each != board])
    else:
        # The text of a PDF is too loosely laid out to hold an illegal move against the book.
        plies, side = _fit(draft, draft.points, line)
        draft.warnings.append(
            Message(
                "its printed moves are read only up to {move}, which cannot be played",
                code="moves-cut",
                move=line[plies],
            )
        )
    if plies:
        draft.side, draft.side_assumed, draft.side_hints = side, False, []
        draft.add_line(draft.root, line[:plies], draft.place)


def _fit(draft: Draft, board: str, line: Sequence[str]) -> tuple[int, Colour]:
    """How many moves are legal, and who then begins."""
    first = draft.side or Colour.RED
    sides = [first] if draft.side and not draft.side_assumed else [first, first.opponent]
    positions = [Position(board, side) for side in sides]
    counts = [(0 if each.defects() else legal_plies(each, line), each.side) for each in positions]
    return max(counts, key=lambda count: count[0])


def _settle(draft: Draft, board: str, others: list[str]) -> None:
    """A point stays doubtful unless the moves have ruled out each of its other readings."""
    scan = draft.scan
    assert scan is not None

    def differing(boards: Iterable[str]) -> set[int]:
        return {at for each in boards for at in range(90) if each[at] != board[at]}

    settled = differing((draft.points, *scan.other_boards)) - differing(others)
    doubts = tuple(square for square in scan.uncertain if square.offset not in settled)
    draft.points, draft.scan = board, scan._replace(uncertain=doubts, other_boards=tuple(others))
