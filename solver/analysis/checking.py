"""The one way in which a search's result gets to the checker before it is reported."""

from solver.proof import Certificate, Mode, ProofError, Solution, verify
from solver.rules import Move, Position
from solver.search import Prover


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
        raise ProofError(f"the search contradicts its mate in {moves} in {position.fen()}")
    _check(certificate, position, moves, mode)
    return certificate


def check_move(prover: Prover, position: Position, move: Move, moves: int, mode: Mode) -> None:
    """`check_mate` for a mate that begins with `move`: a second key, a dual or a threat."""
    after = position.play(move)
    if mode is Mode.CHECKS and not after.is_check():
        raise ProofError(f"{move} is a quiet move in {position.fen()}")
    for reply in after.legal_moves():
        check_mate(prover, after.play_unchecked(reply), moves - 1, mode)


def _check(certificate: Certificate, position: Position, moves: int, mode: Mode) -> None:
    """A sound certificate of something else would prove nothing, so its claim is compared too."""
    if (certificate.fen, certificate.mode) != (position.fen(), mode) or certificate.mate > moves:
        raise ProofError(f"the certificate is not of a mate in {moves} in {position.fen()}")
    verify(certificate)
