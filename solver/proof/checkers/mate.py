"""The independent checker. It trusts the Python rules and nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver.proof.certificate import Certificate, Mode, ProofError
from solver.rules import Colour, InputError, Position, movegen
from solver.rules.errors import quoted
from solver.rules.squares import SQUARES

_NAMES = [square.iccs for square in SQUARES]
_OFFSETS = {name: offset for offset, name in enumerate(_NAMES)}


@dataclass(slots=True)
class _Visit:
    """A node on the current path."""

    index: int
    children: Iterator[tuple[str, int, str]]
    reply: str = ""
    height: int = 1


def verify(certificate: Certificate) -> int:
    """Return the length of the certificate's longest line, or raise `ProofError` saying where."""
    try:
        root = Position.from_fen(certificate.fen)
    except InputError as error:
        raise ProofError(f"the position is illegal: {error}") from None
    nodes = certificate.nodes
    if not nodes:
        raise ProofError("there are no nodes")

    boards = {0: root.points}
    heights: dict[int, int] = {}
    path = [_Visit(0, _children(certificate, 0, root.points, root.side))]
    try:
        while path:
            visit = path[-1]
            visit.reply = ""
            step = next(visit.children, None)
            if step is None:
                heights[path.pop().index] = visit.height
                if path:
                    path[-1].height = max(path[-1].height, visit.height + 1)
                continue
            visit.reply, child, board = step
            if child not in boards:
                boards[child] = board
                path.append(_Visit(child, _children(certificate, child, board, root.side)))
            elif child not in heights:
                raise ProofError(f"the reply leads back to node {child}: a cycle")
            elif boards[child] != board:
                raise ProofError(f"the reply leads to node {child}, which is another position")
            else:
                visit.height = max(visit.height, heights[child] + 1)
    except ProofError as error:
        line = " ".join(f"{nodes[v.index].move} {v.reply}" for v in path if v.reply)
        place = f"node {path[-1].index}" + (f", after {line}" if line else "")
        raise ProofError(f"{place}: {error}") from None

    if heights[0] > certificate.mate:
        raise ProofError(
            f"node 0: it claims mate in {certificate.mate}, but this line takes "
            f"{heights[0]} moves: {' '.join(certificate.longest_line())}"
        )
    return heights[0]


def _children(
    certificate: Certificate, index: int, points: str, attacker: Colour
) -> Iterator[tuple[str, int, str]]:
    """Check one node, then yield each reply with the node and the board that it leads to."""
    move, replies = certificate.nodes[index]
    red = attacker is Colour.RED
    origin, target = _OFFSETS.get(move[:2]), _OFFSETS.get(move[2:])
    if origin is None or target is None:
        raise ProofError(f"illegal move {quoted(move)}: it is not ICCS")
    board = movegen.after(points, origin, target)
    if (
        points[origin] not in ("KABNRCP" if red else "kabnrcp")
        or target not in movegen.targets(points, origin)
        or movegen.in_check(board, red)
    ):
        raise ProofError(f"illegal move {move}")
    if certificate.mode == Mode.CHECKS and not movegen.in_check(board, not red):
        raise ProofError(f"{move} is a quiet move, but in checks mode every move must check")

    legal = {_NAMES[a] + _NAMES[b]: (a, b) for a, b in movegen.legal_steps(board, not red)}
    if illegal := replies.keys() - legal.keys():
        raise ProofError(f"illegal reply {quoted(min(illegal))} to {move}")
    if missing := legal.keys() - replies.keys():
        raise ProofError(f"missing defence {', '.join(sorted(missing))} to {move}")
    for reply, child in replies.items():
        if type(child) is not int or not 0 <= child < len(certificate.nodes):
            raise ProofError(f"the reply {reply} leads to {quoted(child)}, which is not a node")
        yield reply, child, movegen.after(board, *legal[reply])
