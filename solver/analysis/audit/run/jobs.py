"""One try at one record of an audit, in a form that another process can run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from solver.analysis.audit.advising import advice_on, with_advice
from solver.analysis.audit.claiming import claim_option
from solver.analysis.audit.judging import heading_of, judge, unjudged
from solver.analysis.audit.misprints import likely_misprint
from solver.analysis.audit.phrases import Phrase
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.rereading import unless_misread
from solver.analysis.audit.results import Entry, Heading, Resource, Verdict
from solver.analysis.audit.run import resuming
from solver.analysis.audit.searches import Searches
from solver.analysis.genre import Genre
from solver.formats import BadRecord, Record
from solver.proof import Mode, ProofError
from solver.rules import InputError, Rules
from solver.runtime.workers import WorkerDied
from solver.search import Budget
from solver.search.solver import Solver
from solver.tables import open_tablebase
from solver.text import Message

#: A mend is advice, and a large collection has many cooks. `xq mend` looks further.
_MEND_NODES = 400_000


class Overrides(NamedTuple):
    """What the user says of every record, in place of the record's own words."""

    mode: Mode | None
    claim: Sequence[Phrase]
    genre: Genre | None
    rules: Rules | None

    @classmethod
    def of(
        cls, mode: Mode | None, claim: str | None, genre: Genre | None, rules: Rules | None
    ) -> Self:
        phrases = () if claim is None else claim_option(claim)
        return cls(mode and Mode(mode), phrases, genre, rules and Rules(rules))


class Extras(NamedTuple):
    """What is wanted beside the verdict."""

    #: A mend of each cook, which takes longer than finding the cook.
    mends: bool = False
    #: The advice of the playing engine at this path.
    engine: str | None = None

    def are_missing_from(self, entry: Entry) -> bool:
        return self.wants_mend(entry) or self.wants_advice(entry)

    def wants_mend(self, entry: Entry) -> bool:
        return self.mends and entry.verdict is Verdict.COOKED and not entry.mend_sought

    def wants_advice(self, entry: Entry) -> bool:
        is_judged = entry.verdict not in (Verdict.INVALID, Verdict.SKIPPED)
        return bool(self.engine) and is_judged and entry.opinion is None


class Job(NamedTuple):
    place: int
    heading: Heading
    puzzle: Puzzle
    #: The best result so far, which more budget may complete.
    known: Entry | None = None
    #: Whether `known` stands, and lacks only the checker's word, a misprint or an extra.
    stands: bool = False


def job_for(record: Record | BadRecord, overrides: Overrides, place: int = 0) -> Job | Entry:
    """The entry itself, if it needs no search. An illegal diagram is searched for a misprint."""
    entry = unjudged(record, overrides.mode)
    if entry is None:
        assert isinstance(record, Record)
        puzzle = Puzzle.of(record, *overrides)
        return Job(place, heading_of(record, puzzle), puzzle)
    if isinstance(record, BadRecord) and record.stored and entry.verdict is Verdict.INVALID:
        puzzle = Puzzle.of(record.stored, overrides.mode, overrides.claim)
        return Job(place, entry.heading, puzzle, entry, stands=True)
    return entry


def run_job(budget: Budget, seconds: float | None, extras: Extras, job: Job) -> Entry:
    """`seconds` is the part of `budget` that this round allows."""
    puzzle, is_last_round, advice = job.puzzle, seconds == budget.seconds, None
    entry = _completed(job, budget)
    if entry is None:
        # Only the last round has the time to follow the engine's advice.
        if extras.engine and is_last_round:
            advice = advice_on(puzzle, extras.engine, budget)
            puzzle = puzzle._replace(suspicions=advice.suspicions)
        entry = judge(puzzle, replace(budget, seconds=seconds), certify=True)
        entry = unless_misread(entry, puzzle, replace(budget, seconds=seconds))
    if needs_more_time(entry) and not (is_last_round or job.stands):
        return entry
    if extras.engine and extras.wants_advice(entry):
        entry = with_advice(entry, advice or advice_on(puzzle, extras.engine, budget, entry))
    return _with_mend(entry, budget) if extras.wants_mend(entry) else entry


def attempt(budget: Budget, seconds: float | None, extras: Extras, job: Job) -> Entry | WorkerDied:
    try:
        entry = run_job(budget, seconds, extras, job)
        notices = tuple(open_tablebase().take_notices())
        return replace(entry, notices=entry.notices + notices) if notices else entry
    # Like a death, these must not end a long run, and every later one, at the same record.
    except MemoryError:
        return WorkerDied(Message("the search ran out of memory", code="out-of-memory"))
    except InputError as error:
        return WorkerDied(str(error))
    except (ProofError, RuntimeError) as error:
        return WorkerDied(
            Message("the search failed, by a fault in xq: {error}", code="internal", error=error)
        )


def _completed(job: Job, budget: Budget) -> Entry | None:
    """None if the record has to be judged."""
    known = job.known
    if known is None or not job.stands:
        return None
    if known.verdict is Verdict.INVALID:
        return replace(known, misprint=likely_misprint(job.puzzle, Searches(Solver(budget))))
    return resuming.checked(known, budget) if resuming.needs_checking(known) else known


def needs_more_time(result: Entry | WorkerDied) -> bool:
    return isinstance(result, Entry) and not result.finished and result.limit is not Resource.NODES


def _with_mend(entry: Entry, budget: Budget) -> Entry:
    """A cooked entry, with the nearest diagram in which the author's key is the only one."""
    from solver.analysis.mend.diagnosis import Intent
    from solver.analysis.mend.searching import mend_puzzle

    solution = entry.solution
    assert solution is not None
    winning = {entry.key, *(finding.move for finding in entry.slower_keys)}
    line = entry.printed if winning.intersection(entry.printed[:1]) else ()
    intent = Intent(solution.position, solution.mode, entry.claim.length, line)
    nodes = _MEND_NODES if budget.nodes is None else min(budget.nodes, _MEND_NODES)
    mends = mend_puzzle(intent, replace(budget, nodes=nodes, threads=1), most=1).mends
    return replace(entry, mend=next(iter(mends), None), mend_sought=True)
