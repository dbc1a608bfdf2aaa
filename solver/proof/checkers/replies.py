"""One node on its own: its move is legal, and its replies are exactly the legal ones."""

from solver.proof.certificate import ProofError
from solver.rules import Colour, movegen
from solver.rules.errors import quoted
from solver.rules.movegen import Step
from solver.rules.pieces import LETTERS
from solver.rules.squares import SQUARES
from solver.text import Message

_NAMES = [square.iccs for square in SQUARES]
_OFFSETS = {name: offset for offset, name in enumerate(_NAMES)}


def step_of(move: str) -> Step:
    """For a move that is known to be ICCS."""
    return _OFFSETS[move[:2]], _OFFSETS[move[2:]]


def legal_step(points: str, side: Colour, move: str) -> Step:
    origin, target = _OFFSETS.get(move[:2]), _OFFSETS.get(move[2:])
    if origin is None or target is None:
        raise ProofError(
            Message("illegal move {move}: it is not ICCS", code="illegal-move", move=quoted(move))
        )
    if (
        points[origin] not in LETTERS[side]
        or target not in movegen.targets(points, origin)
        or movegen.in_check(movegen.after(points, origin, target), side is Colour.RED)
    ):
        raise ProofError(Message("illegal move {move}", code="illegal-move", move=move))
    return origin, target


def all_replies(points: str, red: bool, given: dict[str, int], move: str | None) -> dict[str, Step]:
    """The legal replies to `move`, or else the first moves. Raises if `given` differs."""
    legal = {_NAMES[a] + _NAMES[b]: (a, b) for a, b in movegen.legal_steps(points, red)}
    if given.keys() == legal.keys():
        return legal
    if illegal := given.keys() - legal.keys():
        raise ProofError(_illegal(quoted(min(illegal)), move))
    raise ProofError(_missing(", ".join(sorted(legal.keys() - given.keys())), move))


def _illegal(reply: str, move: str | None) -> Message:
    if move is None:
        return Message("illegal first move {reply}", code="illegal-reply", reply=reply)
    return Message("illegal reply {reply} to {move}", code="illegal-reply", reply=reply, move=move)


def _missing(moves: str, move: str | None) -> Message:
    if move is None:
        return Message("missing first move {moves}", code="missing-defence", moves=moves)
    return Message(
        "missing defence {moves} to {move}", code="missing-defence", moves=moves, move=move
    )
