"""The one way in which a search's result gets to the checker before it is reported."""

from typing import TypeVar

from solver.proof import (
    Certificate,
    Mode,
    Proof,
    ProofError,
    Solution,
    verify,
)
from solver.proof.lines import winning_line
from solver.rules import Move, Position
from solver.search import Prover
from solver.text import Message

_Proof = TypeVar("_Proof", bound=Proof)

# A mate of up to this length has a small certificate, so no table is trusted for it.
_SHORT = 4


def is_allowed(after: Position, mode: Mode) -> bool:
    """Whether the attacker may play a move that leads to `after`."""
    return mode is Mode.ANY or after.is_check()


def check_solution(solution: Solution) -> bool:
    """Whether the checker has accepted the solution's mate. Solve with `certify=True`.

    False if there is no mate or no certificate. Raises `ProofError` if the checker rejects it:
    that is a fault in xq, and the mate must not be shown.
    """
    if solution.mate is None or solution.certificate is None:
        return False
    _check(solution.certificate, solution.position, solution.mate, solution.mode)
    return True


def check_mate(prover: Prover, position: Position, moves: int, mode: Mode) -> Certificate:
    """The accepted certificate of a mate within `moves` that `prover` has found.

    Raises `ProofError` as `check_solution` does, and `OutOfBudgetError` if it cannot be written.
    """
    return _check(prover.certificate(position, moves), position, moves, mode)


def check_move(
    prover: Prover, position: Position, move: Move, moves: int, mode: Mode
) -> tuple[Move, ...]:
    """`check_mate` for a mate that begins with `move`: a second key, a dual or a threat.

    Returns the longest line of the accepted proof.
    """
    after = position.play(move)
    if not is_allowed(after, mode):
        raise ProofError(not_proved(position, moves))
    if mode is Mode.ANY and moves > _SHORT and (line := _line_from_table(after, moves - 1)):
        return (move, *line)
    proofs = {}
    for reply in after.legal_moves():
        reached = after.play_unchecked(reply)
        proofs[reply] = _check(
            prover.certificate_on_tables(reached, moves - 1), reached, moves - 1, mode
        )
    if not proofs:
        return (move,)
    reply = max(proofs, key=lambda reply: proofs[reply].mate or 0)
    return (move, reply, *winning_line(proofs[reply]))


def rejection(error: ProofError) -> Message:
    """A false mate is a fault in xq. It is reported as one, and the mate is never shown."""
    return Message(
        "internal error: the checker rejects the proof: {error}", code="proof-rejected", error=error
    )


def _line_from_table(after: Position, moves: int) -> list[Move] | None:
    """Best play, if a table says that the side to move is mated within `moves`.

    That is all that the checker would ask of a table node, and it spares a huge certificate.
    """
    from solver.tables import best_line, probe  # Imported late: most puzzles need no table.

    value = probe(after)
    if value is None or value.mated is None:
        return None
    return best_line(after) if value.mated <= moves else None


def _check(certificate: _Proof | None, position: Position, moves: int, mode: Mode) -> _Proof:
    """A sound certificate of something else would prove nothing, so its claim is compared too."""
    if certificate is None:
        raise ProofError(not_proved(position, moves))
    claim = certificate.fen, certificate.side, certificate.mode
    fits = claim == (position.fen(), position.side, mode)
    if not fits or verify(certificate) > moves:
        raise ProofError(not_proved(position, moves))
    return certificate


def not_proved(position: Position, moves: int) -> Message:
    return Message(
        "the search gave no proof of its mate in {moves} in {fen}",
        code="not-proved",
        moves=moves,
        fen=position.fen(),
    )
