"""The result of an audit for one record."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from solver.analysis.audit.results.advice import Opinion, Suspicion
from solver.analysis.audit.results.claims import Stipulation
from solver.analysis.audit.results.findings import Code, Finding, Severity
from solver.analysis.audit.results.judged_moves import Ply, Variation
from solver.analysis.audit.results.played_line import PlayedLine
from solver.analysis.common.edits import Edit
from solver.analysis.genre import Genre
from solver.analysis.mend.results import Mend
from solver.formats.carried import scan_json
from solver.formats.record import Scan
from solver.proof import Mode, Outcome, Solution, Value
from solver.rules import Move, Position, Rules
from solver.search import Budget
from solver.text import code_of

FORMAT = "xq-check"
#: Keys may be added within a version. It rises only if a key changes its meaning.
VERSION = 1
#: Stored with each result. Raise it whenever a change lets the same budget decide more: a resumed
#: audit then looks again at what an earlier xq left open. Results without one have revision 1.
PROVER_REVISION = 8
_NO_SOLUTION = Solution(position=Position.empty(), mode=Mode.ANY).to_json()
_NO_SOLUTION |= {"fen": None, "mode": None}


class Verdict(StrEnum):
    """In order of precedence: a record gets the first that is proved to apply."""

    INVALID = "invalid"
    SKIPPED = "skipped"
    SHORTER = "shorter"
    REFUTED = "refuted"
    BAD_LINE = "bad-line"
    COOKED = "cooked"
    SOUND = "sound"
    HOLDS = "holds"
    UNDECIDED = "undecided"


class Resource(StrEnum):
    """A part of a budget."""

    TIME = "time"
    NODES = "nodes"


class Duplicate(NamedTuple):
    """The earlier record that has the same position, and how this one differs."""

    source: str
    record: int
    mirrored: bool
    colour_swapped: bool


class Dual(NamedTuple):
    """Other attacking moves at `ply` that mate in `mate`, as fast as any.

    In a study they keep the claimed result, and have no `mate`.
    """

    ply: int
    move: Move
    others: tuple[Move, ...]
    mate: int | None = None


class Repair(NamedTuple):
    """A likely misprint, as the change to the diagram that is proved to put a record right."""

    #: The diagram as it should be.
    position: Position
    #: Empty if only the side to move changes.
    edits: tuple[Edit, ...] = ()
    #: The printed line, as it is played in `position`.
    line: tuple[Move, ...] = ()
    #: Whether `position` has a second solution, so that the record needs more than this.
    cooked: bool = False
    #: Whether an audit has proved the corrected record sound.
    sound: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "fen": self.position.fen(),
            "edits": [edit.to_json() for edit in self.edits],
            "line": _moves(self.line),
            "cooked": self.cooked,
            "sound": self.sound,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """Which record an entry is about. It is read afresh on every run."""

    source: str = ""
    record: int = 1
    title: str = ""
    #: Of the puzzle, to tell whether it has changed. Records that need no search have none.
    digest: str | None = None
    warnings: tuple[str, ...] = ()
    duplicate_of: Duplicate | None = None
    #: The record's own tags, and the fields of it that xq has no use for.
    tags: dict[str, Any] = field(default_factory=dict, hash=False)
    fields: dict[str, Any] = field(default_factory=dict, hash=False)
    #: For a diagram from a picture. It is not stored, but for its page and its doubts.
    scan: Scan | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    verdict: Verdict
    heading: Heading = field(default_factory=Heading)
    claim: Stipulation = field(default_factory=Stipulation)
    #: None for a record that is invalid or skipped, and in a result of an earlier release.
    genre: Genre | None = None
    #: The legal part of the printed main line.
    printed: tuple[Move, ...] = ()
    #: Where that is wrong or stops short: as much of it as is right, and then on to the mate.
    corrected: tuple[Move, ...] = ()
    #: What is known of a mate from the diagram. None if there is no legal position.
    solution: Solution | None = None
    #: Who wins the diagram, as far as that is proved.
    outcome: Outcome | None = None
    #: The rules on repetition, if the user has chosen them. Otherwise `outcome` follows the WXF's.
    chosen_rules: Rules | None = None
    #: Without such a choice: what is proved under the Chinese rules, unless `outcome` says it.
    chinese_outcome: Outcome | None = None
    #: Whether there is a result to check, and the checker has accepted every mate in the entry.
    verified: bool = False
    #: Whether it has also accepted the negative half of the verdict. None if there is none.
    full_proof: bool | None = None
    #: The worst first.
    findings: tuple[Finding, ...] = ()
    #: Whether every first move but the keys and `slower_keys` is proved to fail.
    all_slower_keys: bool = False
    duals: tuple[Dual, ...] = ()
    #: The line that was searched for duals, if one was: `printed`, or the solution's `line`.
    duals_in: str | None = None
    #: For each move of `printed`. There are none in a result of an earlier release.
    plies: tuple[Ply, ...] = ()
    variations: tuple[Variation, ...] = ()
    #: Of the variations and comments, which the heading's digest leaves out.
    tree_digest: str | None = None
    #: The first move, if there are others and all of them are proved to lose.
    all_lose_but: Move | None = None
    opinion: Opinion | None = None
    #: Those that are neither proved nor disproved.
    suspicions: tuple[Suspicion, ...] = ()
    patterns: tuple[str, ...] = ()
    #: A likely misprint: the diagram under which the printed line is legal and right.
    misprint: Repair | None = None
    #: The FEN of another reading of a picture, for whose sake the findings were withdrawn.
    other_reading: str = ""
    #: For a cook: the nearest diagram in which the author's key is the only one.
    mend: Mend | None = None
    mend_sought: bool = False
    #: False if more budget could add to the verdict or its evidence. `limit` is what ran out.
    finished: bool = True
    limit: Resource | None = None
    budget: Budget | None = None
    prover: int = PROVER_REVISION
    #: Why the record is invalid, or why its search failed.
    error: str = ""
    #: What a skipped record is, instead of a puzzle.
    reason: str = ""
    #: Warnings about this run and not about the record, such as a damaged table. Never stored.
    notices: tuple[str, ...] = ()

    @property
    def position(self) -> Position | None:
        return self.solution.position if self.solution else None

    @property
    def deciding_outcome(self) -> Outcome | None:
        """The one on which the verdict rests."""
        outcome = self.outcome
        return outcome and deciding_outcome(
            outcome, self.chinese_outcome, self.claim, self.findings
        )

    @property
    def passes_move_limit(self) -> bool:
        return bool(self.outcome and self.outcome.passes_move_limit(self.chosen_rules or Rules.WXF))

    @property
    def key(self) -> Move | None:
        """The author's first move if that is a key, and else the first of the proved line."""
        if self.solution is None:
            return None
        first_moves = (*self.printed[:1], *self.solution.line[:1])
        return next((move for move in first_moves if move in self.solution.keys), None)

    @property
    def printed_mate(self) -> int | None:
        """The length of the printed line, if the side to move mates at its end."""
        cut_short = any(finding.code is Code.ILLEGAL_MOVE for finding in self.findings)
        if self.position is None or cut_short:
            return None
        return PlayedLine.of(self.position, self.printed).mate

    @property
    def printed_plies(self) -> tuple[Ply, ...]:
        return self.plies or (Ply(),) * len(self.printed)

    @property
    def move_count(self) -> int:
        """Of the legal moves in the record."""
        return len(self.printed) + sum(len(variation.moves) for variation in self.variations)

    @property
    def judged_count(self) -> int:
        """Of those after which the outcome is proved."""
        outcomes = [ply.bounds.value for ply in self.plies]
        outcomes += [value for variation in self.variations for value in variation.outcomes]
        return len(outcomes) - outcomes.count(None)

    @property
    def proved_from(self) -> int | None:
        """The fewest plies of the main line after which the claimed result is proved."""
        outcome, claimed = self.deciding_outcome, self.claim.stated_outcomes or {Value.WIN}
        values = [outcome and outcome.value, *(ply.bounds.value for ply in self.plies)]
        return next((ply for ply, value in enumerate(values) if value in claimed), None)

    def of_main_line(self) -> "Entry":
        """As it would be if nothing were found in variations or comments."""
        entry = replace(self, findings=tuple(each for each in self.findings if not each.has_path))
        if self.verdict is not Verdict.BAD_LINE or entry.severity is Severity.ERROR:
            return entry
        return replace(entry, verdict=Verdict.COOKED if entry.is_flawed else Verdict.HOLDS)

    @property
    def line_with_duals(self) -> tuple[Move, ...]:
        return self.solution.line if self.solution and self.duals_in != "printed" else self.printed

    @property
    def slower_keys(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.code is Code.SLOWER_KEY)

    @property
    def severity(self) -> Severity | None:
        """That of the worst finding."""
        severities = (finding.severity for finding in self.findings)
        return min(severities, key=lambda severity: severity.rank, default=None)

    @property
    def is_flawed(self) -> bool:
        """Whether the record is proved to need a correction. Notes do not count."""
        return self.severity in (Severity.ERROR, Severity.FLAW)

    @property
    def is_open(self) -> bool:
        """Whether the verdict leaves part of the claim unproved."""
        return self.verdict in (Verdict.HOLDS, Verdict.UNDECIDED)

    @property
    def has_remarks(self) -> bool:
        """Whether there is anything to tell an editor, if only a note or a warning."""
        heading = self.heading
        is_doubted = self.is_open or self.suspicions
        return bool(self.findings or is_doubted or heading.duplicate_of or heading.warnings)

    def to_json(self) -> dict[str, Any]:
        """The object that `xq check --json` prints and `--out` stores, in English."""
        heading, outcome = self.heading, self.outcome or Outcome(position=Position.empty())
        chinese = self.chinese_outcome
        data = {
            "format": FORMAT,
            "version": VERSION,
            "source": heading.source,
            "record": heading.record,
            "title": heading.title,
            "tags": heading.tags,
            "fields": heading.fields,
            **scan_json(heading.scan),
            "digest": heading.digest,
            "warnings": list(heading.warnings),
            "warning_codes": [code_of(warning) or "warning" for warning in heading.warnings],
            "duplicate_of": heading.duplicate_of and heading.duplicate_of._asdict(),
            "verdict": str(self.verdict),
            "severity": self.severity and str(self.severity),
            "genre": self.genre and str(self.genre),
            "claimed": self.claim.to_json(),
            "findings": [finding.to_json() for finding in self.findings],
            **outcome.to_json(),
            **(self.solution.to_json() if self.solution else _NO_SOLUTION),
            "all_slower_keys": self.all_slower_keys,
            "outcome_line": _moves(outcome.line) if outcome.mate is None else [],
            "passes_move_limit": self.passes_move_limit,
            "chosen_rules": self.chosen_rules and str(self.chosen_rules),
            "chinese_outcome": chinese and chinese.to_json() | {"line": _moves(chinese.line)},
            "tables": list(outcome.tables),
            "missing_table": outcome.missing_table,
            "build_command": outcome.build_command,
            "build_seconds": outcome.build_seconds,
            "build_bytes": outcome.build_bytes,
            "verified": self.verified,
            "full_proof": self.full_proof,
            "printed": _moves(self.printed),
            "corrected": _moves(self.corrected),
            "duals": [
                {"ply": ply, "move": move.iccs, "others": _moves(others), "mate": mate}
                for ply, move, others, mate in self.duals
            ],
            "duals_in": self.duals_in,
            "tree": {"moves": self.move_count, "judged": self.judged_count},
            "plies": [ply.to_json() for ply in self.printed_plies],
            "proved_from": self.proved_from,
            "all_lose_but": self.all_lose_but and self.all_lose_but.iccs,
            "variations": [variation.to_json() for variation in self.variations],
            "tree_digest": self.tree_digest,
            "opinion": self.opinion and self.opinion.to_json(),
            "suspicions": [suspicion.to_json() for suspicion in self.suspicions],
            "patterns": list(self.patterns),
            "misprint": self.misprint and self.misprint.to_json(),
            "mend": self.mend and self.mend.to_json(),
            "mend_sought": self.mend_sought,
            "finished": self.finished,
            "limit": self.limit and str(self.limit),
            "budget": self.budget and _limits(self.budget),
            "prover": self.prover,
        }
        if self.other_reading:
            data["other_reading"] = self.other_reading
        if self.error:
            data |= {"error": self.error, "error_code": code_of(self.error) or "bad-input"}
        if self.reason:
            data |= {"reason": self.reason, "reason_code": code_of(self.reason)}
        return data


def deciding_outcome(
    outcome: Outcome, chinese: Outcome | None, claim: Stipulation, findings: Iterable[Finding]
) -> Outcome:
    """`outcome`, unless the claim is right under the Chinese rules alone, or may be."""
    codes = {finding.code for finding in findings}
    if outcome.value in claim.readings or Code.WRONG_RESULT in codes:
        return outcome
    if chinese and chinese.value in claim.readings:
        return chinese
    return Outcome(position=outcome.position) if Code.RULES_UNSETTLED in codes else outcome


def _moves(moves: tuple[Move, ...]) -> list[str]:
    return [move.iccs for move in moves]


def _limits(budget: Budget) -> dict[str, float | None]:
    return {"seconds": budget.seconds, "nodes": budget.nodes, "memory": budget.memory_mb}
