"""What a record asserts: the part of it that a verdict depends on."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.analysis.audit.claiming import read_claim
from solver.analysis.audit.comments import marked_plies
from solver.analysis.audit.phrases import Phrase
from solver.analysis.audit.printed_tree import PrintedTree, digest_of
from solver.analysis.audit.results import Code, Finding, PlayedLine, Stipulation, Suspicion
from solver.analysis.common.variations import variations_of
from solver.analysis.genre import Genre
from solver.formats import Record
from solver.formats.record import BadMove
from solver.proof import Mode, Value
from solver.rules import Move, Position, Rules
from solver.text import Message

_START = Position.start().points


class Puzzle(NamedTuple):
    position: Position
    mode: Mode
    claim: Stipulation
    #: The legal part of the printed main line, and the move that cut it short.
    printed: tuple[Move, ...]
    bad_move: BadMove | None
    #: The number of attacking moves in the printed line, if the side to move mates at its end.
    printed_mate: int | None
    #: The plies that the record's own comments call mistakes.
    mistakes: tuple[int, ...] = ()
    #: Only if the user has given it.
    genre: Genre | None = None
    #: The other printed lines. They only guide the search.
    variations: tuple[tuple[Move, ...], ...] = ()
    #: Only if the user has chosen them.
    rules: Rules | None = None
    #: Every move of the record, to be judged.
    tree: PrintedTree | None = None
    #: What an engine thinks of the printed moves. It only guides the search.
    suspicions: tuple[Suspicion, ...] = ()
    #: What else a diagram from a picture may be.
    other_readings: tuple["Puzzle", ...] = ()

    @staticmethod
    def of(
        record: Record,
        mode: Mode | None = None,
        claim: Sequence[Phrase] = (),
        genre: Genre | None = None,
        rules: Rules | None = None,
    ) -> "Puzzle":
        """`mode`, `claim` and `genre` override the record's own."""
        others = record.scan.other_records if record.scan else ()
        other_readings = tuple(Puzzle.of(other, mode, claim, genre, rules) for other in others)
        line, bad = PlayedLine.of(record.position, record.main_line()), record.bad_move
        line_shows = None if bad else line.result
        position, claimed = read_claim(record, claim, mode, line_shows)
        by_checks = claimed.by_checks or (line.moves and line.is_all_checks)
        mode = mode or record.mode or (Mode.CHECKS if by_checks else Mode.ANY)
        mate = line.mate if line_shows else None
        mistakes, genre = marked_plies(record), genre and Genre(genre)
        return Puzzle(
            position,
            mode,
            claimed,
            line.moves,
            bad,
            mate,
            mistakes,
            genre,
            variations_of(record),
            rules,
            PrintedTree.of(record),
            other_readings=other_readings,
        )

    @property
    def asks_for_a_mate(self) -> bool:
        """Whether it states a length, prints a mate or claims nothing. An ending may, too."""
        claim = self.claim
        if not claim.readings:
            return True
        shows_a_mate = claim.names_a_length or self.printed_mate is not None
        return shows_a_mate and Value.WIN in claim.readings

    def digest(self) -> str:
        """Stored with a result, to find it again. It has to stay as the first release made it."""
        claim, bad = self.claim, self.bad_move
        draw = Value.DRAW in claim.stated_outcomes and claim.length is None
        facts: list[object] = [self.position.points, self.position.side, self.mode, *self.printed]
        facts += ["|", claim.length, draw, *((bad.ply, bad.text) if bad else ())]
        facts += [*self.mistakes, *filter(None, [self.genre, self.rules])]
        return digest_of([*facts, *(other.position.fen() for other in self.other_readings)])

    def tree_digest(self) -> str | None:
        return self.tree and self.tree.digest()

    def evident_findings(self) -> list[Finding]:
        """What can be seen without any search."""
        findings = []
        if bad := self.bad_move:
            before = len(self.printed)
            findings.append(
                Finding(
                    Code.ILLEGAL_MOVE, bad.ply, line_from=before, text=bad.text, reason=bad.reason
                )
            )
        if self.claim.disagreement():
            findings.append(Finding(Code.CLAIMS_DISAGREE))
        return findings


def why_no_puzzle(record: Record) -> Message | None:
    """What a record is instead, if it is not a puzzle."""
    points, has_moves = record.position.points, bool(record.root.children or record.bad_move)
    if points == _START and has_moves:
        return Message("a game from the starting position", code="game")
    if points == _START:
        return Message("a heading with no diagram", code="heading")
    if record.mate is not None:
        return None
    if points.count(".") == len(points) - 2 and not has_moves:
        return Message("a heading with only the generals on the board", code="heading")
    # Odds are given by taking pieces off one side of the starting position.
    whole = points[:45] == _START[:45] or points[45:] == _START[45:]
    if whole and all(point in (".", home) for point, home in zip(points, _START, strict=True)):
        return Message("a game at odds, from the starting position", code="game")
    return None
