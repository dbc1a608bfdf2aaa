"""An entry that has a position, together with the way in which its moves are written."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from solver.analysis.audit.results import Entry, Finding
from solver.notation import Notation, write_line, write_move
from solver.proof import Outcome, Value
from solver.render.audit import clauses
from solver.rules import Colour, Move
from solver.rules.lines import position_after
from solver.rules.names import side_name
from solver.text import say
from solver.text.phrasing import numbered_turns


class Telling:
    def __init__(self, entry: Entry, notation: Notation) -> None:
        assert entry.solution is not None
        self.entry, self.notation, self.solution = entry, notation, entry.solution
        self.position = entry.solution.position
        self.outcome = entry.deciding_outcome or Outcome(position=self.position)

    def mover(self, ply: int) -> Colour:
        return self.position.side if ply % 2 else self.position.side.opponent

    def move(self, move: Move, after: Sequence[Move] = ()) -> str:
        """`move`, as played at the end of the line `after`."""
        return write_move(position_after(self.position, after), move, self.notation)

    def printed_move(self, ply: int) -> str:
        """`Red's move 3 (车一平二)`."""
        return self.last_move(self.entry.printed[:ply])

    def last_move(self, path: Sequence[Move]) -> str:
        return self.numbered_move(len(path), self.move(path[-1], path[:-1]))

    def shared_plies(self, path: Sequence[Move]) -> int:
        """How far `path` follows the main line."""
        return len(list(takewhile(bool, map(eq, path, self.entry.printed))))

    def numbered_move(self, ply: int, written: str) -> str:
        return say(
            "{side}'s move {number} ({move})",
            side=side_name(self.mover(ply)),
            number=(ply + 1) // 2,
            move=written,
        )

    def line_of(self, finding: Finding) -> tuple[Move, ...]:
        """The printed line that it is about."""
        return finding.path if finding.has_path else self.entry.printed

    def evidence(self, finding: Finding) -> tuple[Move, ...]:
        """The line of a finding, from the diagram on."""
        return self.line_of(finding)[: finding.line_from] + finding.line

    def first_of_evidence(self, finding: Finding) -> str:
        return self.move(finding.line[0], self.entry.printed[: finding.line_from])

    def turns(self, line: Sequence[Move], first_ply: int = 0) -> list[str]:
        return numbered_turns(write_line(self.position, line, self.notation), first_ply)

    def known(self) -> str | None:
        """The most that is proved of the diagram, as a clause."""
        if self.solution.mate:
            return clauses.mate_bounds(self.solution)
        return clauses.who_wins(self.outcome) or clauses.mate_bounds(self.solution)

    def claimed(self) -> str:
        """The claimed result. A record that claims none is taken for a win."""
        stated = [said.outcome for said in self.entry.claim.statements if said.outcome]
        return clauses.result_named(stated[0] if stated else Value.WIN, self.position.side)
