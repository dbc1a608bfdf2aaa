"""Walking the printed line, for both sides, to the move where the claimed result is lost."""

from dataclasses import replace

from solver.analysis.audit.case import Case
from solver.analysis.audit.diagram import note_wrong_result
from solver.analysis.audit.mates import note_shorter_mate
from solver.analysis.audit.results import Code, Finding
from solver.proof import Mode, Outcome, Value
from solver.rules import Move, Rules
from solver.rules.game import Game
from solver.search.deciding.tree import TreeNode
from solver.tables import probe

#: The nodes for a mate by checks at one position, in each of three passes.
_CHECKS_NODES = (200, 3_000, 40_000)
#: The nodes for all the provers at one position that the cheaper passes have left open.
_DEEP_NODES = 150_000
#: Time that the walk always has, as a part of the budget, however long the diagram took.
_LEAST_SHARE = 0.1


def walk_line(case: Case) -> None:
    if walk := begin_walk(case):
        walk.finish()


def begin_walk(case: Case) -> "_Walk | None":
    """Its first step, the mates by checks, is cheap and finds the most errors.

    A record that claims nothing may be showing a mistake, so a win given away is only noted.
    """
    readings = case.puzzle.claim.readings or {Value.WIN} & {case.outcome.value}
    if not (case.printed.moves and readings and case.won_up_to < len(case.printed.moves)):
        return None
    walk = _Walk(case, frozenset(readings))
    walk.begin()
    return walk


class _Walk:
    def __init__(self, case: Case, readings: frozenset[Value]) -> None:
        self._case, self._searches = case, case.searches
        self._moves, self._positions = case.printed
        self._readings = readings, frozenset(value.opposite for value in readings)
        #: What is proved of the position after each ply.
        self._known: dict[int, Outcome] = {0: case.outcome}
        self._no_mate_by_checks: set[int] = set()
        self._mates: dict[int, Outcome] = {}

    def begin(self) -> None:
        self._searches.meter.keep_time(_LEAST_SHARE)
        self._mates = self._mates_by_checks(range(self._case.won_up_to, len(self._positions)))

    def finish(self) -> None:
        case, mates = self._case, self._mates
        self._searches.meter.keep_time(_LEAST_SHARE)
        self._known = {0: case.outcome} | mates
        lost = min(mates, default=None)
        if self._searches.disproves(case.outcome, self._claimed(0)):
            lost = 0
            if not mates:
                self._note_overlooked_defence()
        else:
            end = len(self._positions) if lost is None else lost
            lost = self._first_disproved(range(case.won_up_to + 1, end)) or lost
            if lost is not None:
                self._note_loss_of_result(self._origin(lost))
            self._take_win_by_first_move()
        # A line that goes astray often plays a few moves of the mate, and then misses the rest.
        plainest = min(sorted(mates), key=lambda ply: mates[ply].length or 0, default=0)
        is_printed = case.puzzle.printed_mate and plainest % 2 == 0
        if plainest not in (0, lost) and not is_printed and case.puzzle.claim.readings:
            self._note_position(Code.MISSED_MATE, plainest, mates[plainest])
        if case.puzzle.claim.outcome is Value.DRAW and (
            refuted := case.found(Code.WRONG_RESULT, Code.RESULT_CHANGES)
        ):
            self._note_missed_win(refuted, mates)
        self._note_repetition()
        if tree := case.tree:
            for ply, outcome in self._known.items():
                if tree.rules in outcome.rules:
                    tree.learn(tree.main[ply], outcome)

    def _note_missed_win(self, refuted: Finding, mates: dict[int, Outcome]) -> None:
        """In a supposed draw: the printed move that lets go the win which `refuted` shows."""
        won, start = refuted.outcome, refuted.ply
        if won is None or won.value is None:
            return
        walk = _Walk(self._case, frozenset({won.value.opposite if start % 2 else won.value}))
        walk._known = self._known | mates | {start: won}
        lost = walk._first_disproved(range(start + 1, len(self._positions)))
        # Among many pieces no draw can be proved, but the end of the mate by checks can.
        gone = next((ply + 1 for ply in sorted(mates) if self._loses_the_checks(ply, mates)), None)
        if lost and (gone is None or walk._is_confirmed(lost - 1)):
            walk._note_position(
                Code.WIN_GIVEN_AWAY, lost, walk._known[lost], walk._better_move(lost - 1)
            )
        elif gone:
            unknown = Outcome(position=self._positions[gone])
            self._note_position(Code.WIN_GIVEN_AWAY, gone, unknown, mates[gone - 1].line[0])

    def _loses_the_checks(self, ply: int, mates: dict[int, Outcome]) -> bool:
        """Whether the printed move after `ply` is proved to begin no mate by checks."""
        if ply + 1 >= len(self._positions) or ply + 2 in mates:
            return False
        if not self._positions[ply + 1].is_check():
            return self._positions[ply + 1].has_legal_move()
        return ply + 2 in self._no_mate_by_checks

    def _claimed(self, ply: int) -> frozenset[Value]:
        """The readings of the claim, for the side to move after `ply`."""
        return self._readings[ply % 2]

    def _is_disproved(self, ply: int) -> bool:
        return ply in self._known and self._searches.disproves(self._known[ply], self._claimed(ply))

    def _is_confirmed(self, ply: int) -> bool:
        return ply in self._known and self._known[ply].value in self._claimed(ply)

    def _mates_by_checks(self, plies: range) -> dict[int, Outcome]:
        """By ply: the positions in which a side that should not win has a mate by checks."""
        open_plies = [ply for ply in plies if Value.WIN not in self._claimed(ply)]
        mates: dict[int, Outcome] = {}
        for nodes in _CHECKS_NODES:
            for ply in list(open_plies):
                if self._searches.is_spent():
                    return mates
                solution = self._searches.small_solve(self._positions[ply], Mode.CHECKS, nodes)
                if solution.mate:
                    mates[ply] = solution.outcome()
                if solution.no_mate_at_all:
                    self._no_mate_by_checks.add(ply)
                if solution.shortest or solution.no_mate_at_all:
                    open_plies.remove(ply)
        return mates

    def _first_disproved(self, plies: range) -> int | None:
        """First a glance at every position, then a search, from the end, of those left open."""
        first, open_plies = None, []
        for ply in plies:
            # What the survey has disproved is reported, however late it is.
            node = self._surveyed(ply)
            is_wrong = node and not node.bounds.allows(self._claimed(ply))
            if not is_wrong and self._searches.is_spent():
                continue
            # A move by the side that is meant to lose cannot throw its result away.
            if self._claimed(ply) == {Value.WIN}:
                continue
            if self._is_known_to_hold(ply):
                continue
            self._known[ply] = self._glance(ply)
            if self._is_disproved(ply):
                first = ply
                break
            if not self._is_confirmed(ply):
                open_plies.append(ply)
        for ply in reversed(open_plies):
            if self._searches.is_spent():
                break
            self._search(ply)
            if self._is_disproved(ply):
                first = ply
        return first

    def _surveyed(self, ply: int) -> TreeNode | None:
        """The position in the record's tree, if what that says stands under the present rules."""
        node = self._case.tree.main[ply] if self._case.tree else None
        return node if node and self._searches.solver.rules in node.bounds.rules else None

    def _is_known_to_hold(self, ply: int) -> bool:
        """The survey's word, or a table's, costs far less than a glance, which gives a line."""
        if (node := self._surveyed(ply)) and node.bounds.value in self._claimed(ply):
            return True
        found, rules = probe(self._positions[ply]), self._searches.solver.rules
        return bool(found and rules in found.rules and found.value in self._claimed(ply))

    def _glance(self, ply: int) -> Outcome:
        if (node := self._surveyed(ply)) and not node.bounds.allows(self._claimed(ply)):
            return self._searches.with_line(node)
        return self._searches.solver.glance(self._positions[ply])

    def _search(self, ply: int) -> None:
        claimed = self._claimed(ply)
        goal = next(iter(claimed)) if len(claimed) == 1 else None
        solver = self._searches.solver.part(1, _DEEP_NODES)
        played = tuple(self._moves[:ply])
        onward = [line[ply:] for line in self._case.puzzle.variations if line[:ply] == played]
        self._known[ply] = solver.decide(
            self._positions[ply], claimed=goal, hint=self._moves[ply:], variations=onward
        )

    def _take_win_by_first_move(self) -> None:
        """The walk may finish the proof that the search of the diagram had no time for."""
        case = self._case
        if case.outcome.value or case.needs_checks or case.length:
            return
        if self._is_confirmed(1) and self._known[1].value is Value.LOSS:
            case.take_outcome(self._gained_by(1))
            note_shorter_mate(case)

    def _gained_by(self, ply: int) -> Outcome:
        """The least that the position before `ply` is worth, given what that move leads to."""
        gained = self._known[ply].before(self._positions[ply - 1], self._moves[ply - 1])
        length = gained.length if gained.at_least is Value.WIN else None
        return replace(gained, at_most=Value.WIN, length=length, exact=False)

    def _origin(self, ply: int) -> int:
        """If the move that led here gains by it, the result was already wrong one ply earlier."""
        if ply == 0:
            return ply
        gained = self._gained_by(ply)
        if not self._searches.disproves(gained, self._claimed(ply - 1)):
            return ply
        self._known[ply - 1] = gained
        return ply - 1

    def _note_loss_of_result(self, ply: int) -> None:
        case, outcome = self._case, self._known[ply]
        if ply == 0:
            case.take_outcome(outcome)
            if self._searches.disproves(case.outcome, self._claimed(0)):
                note_wrong_result(case)
            return
        code = Code.RESULT_CHANGES if case.puzzle.claim.readings else Code.WIN_GIVEN_AWAY
        self._note_position(code, ply, outcome, self._better_move(ply - 1))
        if (slower := case.found(Code.SLOWER_MOVE)) and slower.ply == ply:
            case.withdraw(Code.SLOWER_MOVE)

    def _note_position(
        self, code: Code, ply: int, outcome: Outcome, instead: Move | None = None
    ) -> None:
        move, line, length = self._moves[ply - 1], outcome.line, outcome.length
        self._case.note(Finding(code, ply, move, line, ply, length, outcome, instead=instead))

    def _better_move(self, ply: int) -> Move | None:
        """A move that is proved to keep the claimed result, in the position after `ply`."""
        slower = self._case.found(Code.SLOWER_MOVE)
        if slower and slower.line_from == ply:
            return slower.line[0]
        is_open = not self._is_confirmed(ply) and not self._is_disproved(ply)
        if is_open and not self._searches.is_spent():
            self._search(ply)
        line = self._known[ply].line if self._is_confirmed(ply) else ()
        return line[0] if line and line[0] != self._moves[ply] else None

    def _note_overlooked_defence(self) -> None:
        """Where the diagram is no win: the printed reply that first lets the line win."""
        if self._claimed(0) != {Value.WIN} or self._case.length or self._case.needs_checks:
            return
        for ply in range(1, len(self._moves), 2):
            if self._searches.is_spent():
                return
            if self._searches.solver.glance(self._positions[ply + 1]).value is not Value.WIN:
                continue
            if defence := self._defence_that_holds(ply):
                code = Code.OVERLOOKED_DEFENCE
                self._case.note(self._case.printed.answered(code, ply - 1, None, defence))
            return

    def _defence_that_holds(self, ply: int) -> Move | None:
        position = self._positions[ply]
        held = self._searches.solver.glance(position)
        if self._searches.disproves(held, {Value.LOSS}) and held.line:
            return held.line[0]
        others = [move for move in position.legal_moves() if move != self._moves[ply]]
        for move in others:
            if self._searches.is_spent():
                break
            solver = self._searches.solver.part(1, 4 * _DEEP_NODES // len(others))
            if self._searches.disproves(
                solver.decide(position.play(move), claimed=Value.WIN), {Value.WIN}
            ):
                return move
        return None

    def _note_repetition(self) -> None:
        """A book may not mean its line to be played out, so a ruling against it is only a note."""
        if len(set(self._positions)) == len(self._positions):
            return
        game, chosen = Game(tuple(self._positions), self._moves), self._case.puzzle.rules
        for rules in [chosen] if chosen else Rules:
            repetition = game.first_repetition(rules)
            if repetition is None or repetition.disputed or repetition.ruling.loser is None:
                continue
            loses = repetition.ruling.loser is self._positions[0].side
            if (Value.LOSS if loses else Value.WIN) not in self._claimed(0):
                ply = repetition.ply
                self._case.note(Finding(Code.REPETITION, ply, self._moves[ply - 1], line_from=ply))
