"""From a position to its explanation, a part at a time until the budget ends."""

from collections import deque
from dataclasses import replace

from solver.analysis.allowance import Allowance
from solver.analysis.best_play import BestPlay, Stage, most_telling
from solver.analysis.explain import first_moves
from solver.analysis.explain.result import Defence, Dual, Explanation, Threat
from solver.analysis.patterns.naming import Line, pattern_lines
from solver.proof import Mode, Result
from solver.rules import Move, MoveLike, Position
from solver.search import Budget, Prover, solve

#: The search for duals stops after this many positions, nearest the key first.
MAX_POSITIONS = 3000

_SOLVING_SHARE = 0.75


def explain(
    position: Position,
    mode: Mode = Mode.ANY,
    budget: Budget | None = None,
    *,
    move: MoveLike | None = None,
    max_mate: int | None = None,
    backend: str | None = None,
) -> Explanation:
    """Solve a position and say why its mate works; with `move`, also whether that move does.

    `budget` covers all of it. What it leaves unproved is named in `unknown`.
    """
    asked = None if move is None else Move.of(move)
    if asked:
        position.validated().play(asked)
    allowance = Allowance(position.side, mode, budget or Budget(), backend)
    share = allowance.share(_SOLVING_SHARE)
    solution = solve(position, mode, share, max_mate=max_mate, backend=backend)
    allowance.nodes += solution.nodes
    story = Explanation(solution, main_line=solution.line)
    if asked:
        story.verdict = first_moves.judge(solution, asked, allowance)
    _Explainer(story).run(allowance)
    story.solution = replace(solution, nodes=allowance.nodes, seconds=allowance.seconds)
    return story


class _Explainer:
    """Fills in an explanation. A part stays in `unknown` until the last of it is proved."""

    def __init__(self, story: Explanation) -> None:
        self._story = story
        self._solution = story.solution
        self._position = story.solution.position
        #: Lines of best play after each defence, and other lines that reach a mate.
        self._lines: list[Line] = [story.main_line] if story.main_line else []
        self._endings: list[Line] = []

    def run(self, allowance: Allowance) -> None:
        story, solution = self._story, self._solution
        story.unknown = self._open_parts()
        story.all_duals = "duals" not in story.unknown
        length = first_moves.asked_length(solution)
        if length and (solution.shortest or solution.mate is None):
            with allowance.prover(allowance.share(1)) as prover:
                self._prove(prover, length)
        story.patterns = pattern_lines(self._position, self._lines, self._endings)
        if verdict := story.verdict:
            story.unknown += ["works"] * (verdict.works is None)
            story.unknown += ["refutations"] * (not verdict.all_refutations)

    def _open_parts(self) -> list[str]:
        if self._solution.result is Result.NO_MATE:
            return [] if self._solution.no_mate_at_all else ["tries"]
        parts = ["keys"] * (not self._solution.all_keys) + ["threat"]
        if self._story.key_kind not in (None, "quiet") and not self._solution.shortest:
            parts.remove("threat")
        return [*parts, "defences", "tries", "duals", "patterns"]

    def _prove(self, prover: Prover, length: int) -> None:
        story, play, root = self._story, BestPlay(prover), Stage(self._position, length)
        if story.main_line:
            self._choose_key(play, root)
            self._find_threat(prover, length)
            story.unknown.remove("threat")
            self._find_defences(play, root)
            story.unknown.remove("defences")
        for found in first_moves.tries(prover, self._solution, length):
            story.tries.append(found)
        story.unknown.remove("tries")
        if story.main_line:
            story.all_duals = self._find_duals(play, root)
            story.unknown.remove("duals")
            for key in self._solution.keys:
                self._lines += play.lines_with(root, key) if key != story.main_line[0] else ()
            story.unknown.remove("patterns")

    def _choose_key(self, play: BestPlay, root: Stage) -> None:
        """A second key that was asked about is the one to explain."""
        story, verdict = self._story, self._story.verdict
        if verdict and verdict.works:
            if verdict.move != story.main_line[0]:
                story.main_line = most_telling(self._position, play.lines_with(root, verdict.move))
                self._lines.insert(0, story.main_line)
            verdict.line = story.main_line

    def _find_threat(self, prover: Prover, length: int) -> None:
        if self._story.key_kind == "quiet":
            after = self._position.play_unchecked(self._story.main_line[0])
            passed = after.with_side(self._position.side)
            mate = prover.shortest(passed, length - 1)
            self._story.threat = Threat(tuple(prover.keys(passed, mate or 0)), mate)

    def _find_defences(self, play: BestPlay, root: Stage) -> None:
        story, key = self._story, self._story.main_line[0]
        for reply, stage in play.defences(root, key).items():
            lines = play.some_lines(stage, (key, reply))
            if story.main_line[1] == reply:
                lines.insert(0, story.main_line)
            line = most_telling(self._position, lines)
            story.defences.append(Defence(reply, stage.mate, tuple(play.answers(stage)), line))
            self._lines += [line, *lines] if stage.mate == root.mate - 1 else [line]
        if story.defences:
            story.defences.sort(key=lambda defence: defence.move != story.main_line[1])
            story.main_line = most_telling(self._position, (d.line for d in story.defences))
            story.defences.sort(key=lambda d: (d.line != story.main_line, -d.mate))
            self._lines.insert(0, story.main_line)
            if story.verdict and story.verdict.works:
                story.verdict.line = story.main_line

    def _find_duals(self, play: BestPlay, root: Stage) -> bool:
        """Meet every defence, with the move shown where there is a choice. True if all were met."""
        story, key = self._story, self._story.main_line[0]
        shown = {
            defence.line[:ply]: defence.line[ply]
            for defence in story.defences
            for ply in range(2, len(defence.line), 2)
        }
        pending: deque[tuple[Line, Stage]] = deque(
            ((key, reply), stage) for reply, stage in play.defences(root, key).items()
        )
        seen: set[Stage] = set()
        complete = True
        while pending:
            before, stage = pending.popleft()
            if before not in shown and (stage in seen or len(seen) >= MAX_POSITIONS):
                complete &= stage in seen
                continue
            seen.add(stage)
            answers = play.answers(stage)
            if len(answers) > 1:
                story.duals.append(Dual(before, tuple(answers), stage.mate))
            answer = shown.get(before, answers[0])
            line = (*before, answer)
            if stage.mate == 1:
                self._endings.append(line)
            pending += (((*line, r), after) for r, after in play.defences(stage, answer).items())
        return complete
