"""The one way in which a search's result gets to the checker before it is reported."""

from solver.proof import Certificate, Mode, ProofError, Solution, verify
from solver.rules import Move, Position
from solver.search import Prover
from solver.text import Message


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
    certificate = prover.certificate(position, moves)
    if certificate is None:
        raise ProofError(_not_proved(position, moves))
    _check(certificate, position, moves, mode)
    return certificate


def check_move(
    prover: Prover, position: Position, move: Move, moves: int, mode: Mode
) -> tuple[Move, ...]:
    """`check_mate` for a mate that begins with `move`: a second key, a dual or a threat.

    Returns the longest line of the accepted proof.
    """
    after = position.play(move)
    if mode is Mode.CHECKS and not after.is_check():
        raise ProofError(_not_proved(position, moves))
    proofs = {
        reply: check_mate(prover, after.play_unchecked(reply), moves - 1, mode)
        for reply in after.legal_moves()
    }
    if not proofs:
        return (move,)
    reply = max(proofs, key=lambda reply: proofs[reply].mate)
    return (move, reply, *map(Move.of, proofs[reply].longest_line()))


def _check(certificate: Certificate, position: Position, moves: int, mode: Mode) -> None:
    """A sound certificate of something else would prove nothing, so its claim is compared too."""
    if (certificate.fen, certificate.mode) != (position.fen(), mode) or certificate.mate > moves:
        raise ProofError(_not_proved(position, moves))
    verify(certificate)


def _not_proved(position: Position, moves: int) -> Message:
    return Message(
        "the search gave no proof of its mate in {moves} in {fen}",
        code="not-proved",
        moves=moves,
        fen=position.fen(),
    )
