"""Which patterns a variation or a whole solution shows."""

from collections.abc import Iterable, Iterator, Sequence

from solver.analysis.patterns.catalogue import FINAL_PATTERNS, PATTERNS, RANK, Pattern
from solver.analysis.patterns.play import Play
from solver.proof import Certificate, Solution
from solver.rules import Move, Position

Line = tuple[Move, ...]


def line_patterns(
    position: Position, line: Sequence[Move], among: Iterable[Pattern] = PATTERNS
) -> list[str]:
    """The Chinese names of the patterns in a line that ends in mate, the headline first."""
    play = Play(position, line)
    return [pattern.chinese for pattern in among if pattern.test(play)]


def pattern_names(solution: Solution) -> list[str]:
    """The Chinese names of the patterns in a solution, the headline first.

    Without a certificate only `solution.line` is read. With one, the longest line after each
    defence to the key is read too, and so is every final position.
    """
    if solution.mate is None or not solution.line:
        return []
    if not isinstance(solution.certificate, Certificate):
        return line_patterns(solution.position, solution.line)
    shown = [solution.line]
    endings: list[Line] = []
    for line, is_variation in _lines(solution.certificate):
        (shown if is_variation else endings).append(line)
    return list(pattern_lines(solution.position, shown, endings))


def pattern_lines(
    position: Position, lines: Iterable[Line], endings: Iterable[Line] = ()
) -> dict[str, Line]:
    """Each pattern of `lines`, or of the ends of `endings`, with the longest line that shows it.

    Patterns of longer lines come first: a weak defence must not supply the headline.
    """
    found: dict[str, Line] = {}
    for group, among in ((lines, PATTERNS), (endings, FINAL_PATTERNS)):
        for line in group:
            for name in line_patterns(position, line, among):
                if len(line) > len(found.get(name, ())):
                    found[name] = line
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), RANK[item[0]])))


def _lines(certificate: Certificate) -> Iterator[tuple[Line, bool]]:
    """A line to each leaf, and whether it is the first one after its defence to the key."""
    heights = certificate.heights()
    seen: set[int] = set()
    pending: list[tuple[int, Line, bool]] = [(0, (), True)]
    while pending:
        index, line, first = pending.pop()
        if index in seen and not first:
            continue
        seen.add(index)
        move, replies = certificate.nodes[index]
        line += (Move.of(move),)
        if not replies:
            yield line, first
        longest_last = sorted(replies.items(), key=lambda reply: heights[reply[1]])
        for place, (reply, child) in enumerate(longest_last, 1):
            leads = first and (index == 0 or place == len(replies))
            pending.append((child, (*line, Move.of(reply)), leads))
