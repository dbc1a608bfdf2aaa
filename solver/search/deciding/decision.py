"""Deciding one position: its own task and those of its moves, which inform each other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from solver.proof import Claim, ClaimCertificate, Outcome, Value, verify_claim
from solver.proof.analysis import Analysis
from solver.rules import Colour, Move, MoveLike, Position
from solver.rules.goals import Goal, Question, questions_for
from solver.rules.lines import legal_part, positions_along
from solver.rules.rule_sets import Rules
from solver.search.deciding import lines, plan
from solver.search.deciding.attempts import NODES_PER_CHECKED_NODE
from solver.search.deciding.evidence import Evidence, against_all
from solver.search.deciding.from_tables import continuation, move_in_bitbase
from solver.search.deciding.table_builder import Advice, TableBuilder
from solver.search.deciding.task import ProofGoal, Task
from solver.search.meter import Meter
from solver.search.stores import Stores


class Decision:
    """Call `rounds`, or `analyses`. `outcome` says what is known at any time."""

    def __init__(
        self,
        stores: Stores,
        meter: Meter,
        position: Position,
        hint: Iterable[MoveLike],
        *,
        variations: Iterable[Iterable[MoveLike]] = (),
        claimed: Value | None = None,
        every_move: bool = False,
    ) -> None:
        self._stores, self._meter, self._position = stores, meter, position
        self._hint = hint = legal_part(position, hint)
        expected = _printed_claims(position, hint, claimed, stores.rules)
        self._tables = TableBuilder(stores, meter, expected)
        self._claimed, self._every_move = claimed, every_move
        self._shares = plan.shares(position, claimed, hint)
        printed = [hint, *(legal_part(position, line) for line in variations)]
        self._root = Task(stores, meter, position, None, printed)
        # The printed move comes first, as the likeliest to be the best.
        moves = sorted(position.legal_moves(), key=lambda move: (move,) != hint[:1])
        self._moves = {move: Task(stores, meter, position, move, printed) for move in moves}
        self._granted_to_moves = 0.0

    def rounds(self, *, only_one: bool = False) -> Iterator[None]:
        """Work until nothing is left to ask or to spend, pausing whenever there may be news."""
        self._consult_tables()
        yield
        for nodes in plan.round_lengths():
            if self._is_answered() or self._meter.is_spent():
                break
            most_checked = (
                plan.GLANCE_CHECKED
                if only_one
                else plan.most_checked(self._stores, self._meter.overtime())
            )
            self._root_turn(nodes, most_checked)
            yield
            if only_one:
                return
            if self._every_move:
                yield from self._moves_turn(nodes)
            if not self._is_answered() and self._tables.build_for(self._position):
                self._consult_tables()
                yield
        if not self._is_answered():
            for task in (self._root, *self._moves.values()):
                task.conclude()
            self._share_evidence()

    def analyses(self, rounds: Iterator[None]) -> Iterator[Analysis]:
        """Work through the `rounds`, and give all that is known each time that there is news."""
        told, rules = None, self._stores.rules
        for _ in rounds:
            analysis = Analysis.of(self.outcome(with_line=False), self._move_outcomes(), rules)
            if analysis.results() != told:
                told = analysis.results()
                yield analysis

    def final_analysis(self, certify: bool) -> Analysis:
        outcome = self.final_outcome(certify)
        return Analysis.of(outcome, self._move_outcomes(), self._stores.rules, done=True)

    def outcome(self, *, with_line: bool = True) -> Outcome:
        outcome = self._root.outcome()
        return replace(
            outcome,
            line=self._line(outcome) if with_line else outcome.line,
            backend=self._stores.backend,
            nodes=self._meter.nodes,
            seconds=self._meter.seconds,
        )

    def open_questions(self, most: int) -> list[tuple[tuple[Move, ...], Colour, Goal]]:
        """The positions on which the outcome now hangs, the busiest first.

        Each is the line that leads to it, the side whose claim is open, and its goal.
        """
        if not self._stores.has_kernel:
            return []
        found = []
        for side, goal in self._root.busiest_claims():
            question = Question(self._position, side, goal)
            found.append(
                [(line, side, goal) for line in self._stores.graph.open_lines(question, most)]
            )
        return [each for row in zip_longest(*found) for each in row if each][:most]

    def final_outcome(self, certify: bool) -> Outcome:
        certificates = self._certificates() if certify else ()
        return replace(self.outcome(), certificates=certificates, **self._advice()._asdict())

    def _move_outcomes(self) -> list[Outcome]:
        return [task.outcome() for task in self._moves.values()]

    def _advice(self) -> Advice:
        """Which table to build, if something that was asked is still open."""
        asked = [self._root, *self._moves.values()] if self._every_move else [self._root]
        if all(task.is_in_table or task.outcome().value for task in asked):
            return Advice()
        is_open = self._root.outcome().value is None
        return self._tables.advice(self._position, self._hint if is_open else ())

    def _certificates(self) -> tuple[ClaimCertificate, ...]:
        """Those of the position's outcome, in the form for files, and checked in that form."""
        sides = (self._position.side, self._position.side.opponent)
        evidence = [self._root.evidence[side] for side in sides if side in self._root.evidence]
        written = [certificate for each in evidence if (certificate := each.write())]
        for certificate in written:
            verify_claim(certificate)
        return tuple(written)

    def _is_answered(self) -> bool:
        if self._claimed and self._root.outcome().confirms(self._claimed) is not None:
            return not self._may_mate_instead()
        if self._root.open_shares(self._shares) or self._next_defence():
            return False
        return not (self._every_move and self._open_moves())

    def _may_mate_instead(self) -> bool:
        """A win by rule may be proved sooner than a mate, which says more."""
        mate = {(self._position.side, ProofGoal.MATE): 1.0}
        known = self._root.evidence.get(self._position.side)
        return bool(known and known.by == "rule" and self._root.open_shares(mate))

    def _root_turn(self, nodes: float, most_checked: int) -> None:
        """The other side's mate is sought move by move, and gets its share like the rest."""
        mated = (self._position.side.opponent, ProofGoal.MATE)
        own_shares = self._root.open_shares(self._shares)
        share = self._shares[mated] if self._next_defence() else 0
        total = share + sum(own_shares.values())
        if own_shares:
            self._root.take_turn(nodes * (1 - share / total), own_shares, most_checked)
            self._share_evidence()
        meter = self._meter
        last_node = meter.nodes + (nodes * share / total if share else 0)
        while (
            meter.nodes < last_node and not meter.is_spent() and (defence := self._next_defence())
        ):
            known = dict(defence.evidence)
            defence.take_turn(last_node - meter.nodes, {mated: 1}, most_checked)
            self._share_evidence()
            if defence.evidence == known:
                break

    def _next_defence(self) -> Task | None:
        """The move to look at next, for showing that the side to move is mated, and how soon."""
        other = self._position.side.opponent
        mated = {(other, ProofGoal.MATE): 1.0}
        known = self._root.evidence.get(other)
        if (
            other,
            ProofGoal.MATE,
        ) not in self._shares or self._position.side in self._root.evidence:
            return None
        if self._root.is_in_table or (known and known.exact):
            return None

        def firmness(task: Task) -> tuple[bool, int]:
            answer = task.evidence.get(other)
            length = answer.length if answer else None
            return length is None, length or 0

        firmest = max(self._moves.values(), key=firmness, default=None)
        return firmest if firmest and firmest.open_shares(mated) else None

    def _open_moves(self) -> list[Task]:
        shares = plan.move_shares(self._position)
        return [task for task in self._moves.values() if task.open_shares(shares)]

    def _moves_turn(self, round_nodes: float) -> Iterator[None]:
        """A move whose outcome is open gets more than one that only lacks an exact length."""
        weights = {
            task: plan.SETTLED_MOVE if task.outcome().value else 1.0 for task in self._open_moves()
        }
        nodes = round_nodes * plan.share_of_moves(self._root.outcome())
        self._granted_to_moves += nodes
        # No one move may keep the checker longer than all of them have been searched.
        affordable = plan.GLANCE_CHECKED + int(self._granted_to_moves / NODES_PER_CHECKED_NODE)
        shares, total = plan.move_shares(self._position), sum(weights.values())
        for task, weight in weights.items():
            known = dict(task.evidence)
            most_checked = min(affordable, plan.most_checked(self._stores, self._meter))
            task.take_turn(nodes * weight / total, shares, most_checked)
            if task.evidence != known:
                self._share_evidence()
                yield

    def _consult_tables(self) -> None:
        self._root.consult_tables()
        if self._every_move or not self._root.is_in_table:
            for task in self._moves.values():
                task.consult_tables()
        self._share_evidence()

    def _share_evidence(self) -> None:
        """A position is as good as its best move, and no move is better than the position."""
        root, side = self._root, self._position.side
        other = side.opponent
        for task in self._moves.values():
            if own := task.evidence.get(side):
                # That a move mates no sooner says nothing of the other moves.
                root.add(side, replace(own, exact=own.length == 1))
        answers = {move: task.evidence.get(other) for move, task in self._moves.items()}
        found = {move: answer for move, answer in answers.items() if answer}
        claims = {answer.claim for answer in found.values()}
        if len(found) == len(answers) and not claims >= {Claim.HOLDS, Claim.RULE_WIN}:
            root.add(other, against_all(self._position, found))
        if (own := root.evidence.get(side)) and own.line:
            self._moves[own.line[0]].add(side, own)
        if answer := root.evidence.get(other):
            for move, task in self._moves.items():
                task.add(other, _after(move, answer))

    def _line(self, outcome: Outcome) -> tuple[Move, ...]:
        line = outcome.line
        if outcome.value is Value.DRAW:
            evidence = self._root.evidence
            choosers = {side: each.move_in for side, each in evidence.items() if each.move_in}
            line = max(lines.drawing_line(self._position, choosers), line, key=len)
        *earlier, end = positions_along(self._position, line)
        ends_in_a_cycle = outcome.by == "rule" and end in earlier
        if outcome.value and self._stores.uses_tables and not ends_in_a_cycle:
            line += tuple(continuation(end, self._stores.rules))
        if not line and outcome.tables and outcome.at_least is not Value.LOSS:
            goal = Goal.of(self._stores.rules, to_win=outcome.value is Value.WIN)
            move = move_in_bitbase(self._position, self._moves, goal)
            line = (move,) if move else ()
        return line


def _printed_claims(
    start: Position, line: tuple[Move, ...], claimed: Value | None, rules: Rules
) -> Iterator[Question]:
    """The claimed result holds all along the main line. Without a claim, any result may."""
    for result in [claimed] if claimed else Value:
        for question in questions_for(start, result, rules):
            for position in positions_along(start, line):
                yield question._replace(position=position)


def _after(move: Move, answer: Evidence) -> Evidence:
    """What the waiting side's evidence against all moves says of one, with no certificate."""
    is_the_line = answer.line[:1] == (move,)
    return replace(
        answer,
        write=lambda: None,
        exact=answer.exact and (is_the_line or answer.length == 1),
        line=answer.line[1:] if is_the_line else (),
    )
