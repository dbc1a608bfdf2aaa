"""The one way in which a search's result gets to the checker before it is reported."""

from solver.proof import (
    Certificate,
    ClaimCertificate,
    Mode,
    ProofError,
    Solution,
    verify,
)
from solver.rules import Move, Position
from solver.search import Prover
from solver.text import Message

# A mate of up to this length has a small certificate, so no table is trusted for it.
_SHORT = 4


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
    if mode is Mode.ANY and moves > _SHORT and (line := _line_from_table(after, moves - 1)):
        return (move, *line)
    proofs = {
        reply: check_mate(prover, after.play_unchecked(reply), moves - 1, mode)
        for reply in after.legal_moves()
    }
    if not proofs:
        return (move,)
    reply = max(proofs, key=lambda reply: proofs[reply].mate)
    return (move, reply, *map(Move.of, proofs[reply].longest_line()))


def _line_from_table(after: Position, moves: int) -> list[Move] | None:
    """Best play, if a table says that the side to move is mated within `moves`.

    That is all that the checker would ask of a table node, and it spares a huge certificate.
    """
    from solver.tables import best_line, probe  # Imported late: most puzzles need no table.

    value = probe(after)
    if value is None or value.mated is None:
        return None
    return best_line(after) if value.mated <= moves else None


def _check(
    certificate: Certificate | ClaimCertificate, position: Position, moves: int, mode: Mode
) -> None:
    """A sound certificate of something else would prove nothing, so its claim is compared too."""
    own = isinstance(certificate, Certificate) or certificate.side is position.side
    fits = own and (certificate.fen, certificate.mode) == (position.fen(), mode)
    if not fits or verify(certificate) > moves:
        raise ProofError(_not_proved(position, moves))


def _not_proved(position: Position, moves: int) -> Message:
    return Message(
        "the search gave no proof of its mate in {moves} in {fen}",
        code="not-proved",
        moves=moves,
        fen=position.fen(),
    )
