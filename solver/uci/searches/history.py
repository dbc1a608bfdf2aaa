"""What the moves that led to a position mean for the moves out of it."""

from collections import Counter
from collections.abc import Sequence

from solver.proof import Outcome, Proof, Value
from solver.proof.certificate import ProofNode, children
from solver.rules import Move, Position, Rules
from solver.rules.game import Game


class History:
    """The searches know nothing of it. So it overrules them, and says when to distrust them."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game, self._rules = game, rules
        self._pieces = len(game.position.pieces())
        #: The positions that would bring a ruling if they stood again. No capture can be undone.
        self._critical = {
            position
            for position, times in Counter(game.positions).items()
            if times >= 2 and len(position.pieces()) == self._pieces
        }

    @property
    def matters(self) -> bool:
        return bool(self._critical)

    def bounds(self, move: Move) -> Outcome:
        """What is certain of `move` because it, or the reply to it, ends the game by repetition."""
        position = self._game.position
        at_least, at_most = Value.LOSS, Value.WIN
        if self._critical:
            game = self._game.play(move)
            results = [self._ruling(game)]
            if results == [None]:
                results = [self._ruling(game.play(reply)) for reply in game.position.legal_moves()]
            ruled = sorted(filter(None, results), key=lambda value: value.score)
            if ruled:
                at_most = ruled[0]
                at_least = ruled[0] if len(ruled) == len(results) else Value.LOSS
        return Outcome(position=position, line=(move,), at_least=at_least, at_most=at_most)

    def may_spoil(self, outcome: Outcome, proofs: Sequence[Proof]) -> bool:
        """Whether the proof of a move's outcome could pass a position for the third time.

        Without `proofs` to look through, it could, unless it is over in a move.
        """
        if not self._critical:
            return False
        after = outcome.position.play_unchecked(outcome.line[0])
        if after in self._critical:
            return True
        if self._is_past_history(after) or outcome.length == 1:
            return False
        return not proofs or any(map(self._meets, proofs))

    def _ruling(self, game: Game) -> Value | None:
        """For the side to move now, if `game` ends in a third occurrence."""
        repetition = game.repetition(self._rules) if game.position in self._critical else None
        if repetition is None:
            return None
        if repetition.ruling.loser is None:
            return Value.DRAW
        return Value.LOSS if repetition.ruling.loser is self._game.position.side else Value.WIN

    def _meets(self, certificate: Proof) -> bool:
        first = children(Position.from_fen(certificate.fen), certificate.first or {})
        if any(position in self._critical for _, position in first):
            return True
        for index, position in certificate.positions():
            if self._is_past_history(position):
                continue
            node = certificate.nodes[index]
            if not isinstance(node, ProofNode):
                return True  # A table's lines may go anywhere.
            after = position.play_unchecked(Move.of(node.move))
            reached = [after, *(position for _, position in children(after, node.replies))]
            if not self._critical.isdisjoint(reached):
                return True
        return False

    def _is_past_history(self, position: Position) -> bool:
        return len(position.pieces()) < self._pieces
