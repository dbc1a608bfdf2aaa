"""A certificate as rows of a tree: a defence with its answer, and the defences to that."""

from solver.proof import ClaimCertificate
from solver.proof.certificate import TableNode
from solver.render.claims import claim_with_rules, ending_of
from solver.rules import InputError, Move, Position
from solver.search.solver import Solver
from solver.text import Message, say
from solver.web.request import ApiRequest, Event, malformed
from solver.web.store import size_of


def proof(request: ApiRequest) -> Event:
    position = request.position()
    with request.budget(request.seconds()) as budget:
        outcome = Solver(budget, rules=request.rules).decide(
            position, hint=request.moves(), certify=True
        )
    trees = []
    for certificate in outcome.certificates:
        name = request.shared.proofs.add(certificate, size_of(certificate))
        walk = _Walk(request, certificate)
        if certificate.first is None:
            rows = [walk.row(position, None, 0)]
            if branch := rows[0].get("branch"):
                rows[0] |= {"isOpen": True, "rows": walk.below(branch["node"], position)}
        else:
            rows = walk.rows(position, certificate.first)
        claim = claim_with_rules(certificate, certificate.mate)
        trees.append({"id": name, "claim": claim, "rows": rows})
    return {"proofs": [tree for tree in trees if tree["rows"]]}


def branch(request: ApiRequest) -> Event:
    certificate = request.shared.proofs.get(request.get("proof", str))
    if certificate is None:
        raise InputError(
            Message("This proof is no longer kept. Open the Proof tab again.", code="forgotten")
        )
    node = request.get("node", int)
    if not 0 <= node < len(certificate.nodes):
        raise malformed("node")
    return {"rows": _Walk(request, certificate).below(node, request.position())}


class _Walk:
    def __init__(self, request: ApiRequest, certificate: ClaimCertificate) -> None:
        self._request, self._nodes = request, certificate.nodes
        self._heights = certificate.heights()

    def below(self, index: int, position: Position) -> list[Event]:
        """The defences to the move of the node `index`, which stands for `position`."""
        node = self._nodes[index]
        if isinstance(node, TableNode):
            return []
        return self.rows(position.play(node.move), node.replies)

    def rows(self, position: Position, replies: dict[str, int]) -> list[Event]:
        """The longest defence first."""
        ordered = sorted(replies.items(), key=lambda reply: -self._heights.get(reply[1], 0))
        return [self.row(position, Move.of(defence), index) for defence, index in ordered]

    def row(self, position: Position, defence: Move | None, index: int) -> Event:
        node, played = self._nodes[index], [defence] if defence else []
        here = position.play(defence) if defence else position
        if isinstance(node, TableNode):
            plies = self._request.plies(position, played)
            return {"plies": plies, "remark": ending_of(here, node.table)}
        after = here.play(node.move)
        row = {"plies": self._request.plies(position, [*played, Move.of(node.move)])}
        if not node.replies:
            return row | {"remark": ending_of(after, None)}
        height = self._heights.get(index)
        remark = say("mates in {moves}", context="proof", moves=height) if height else ""
        return row | {"remark": remark, "branch": {"node": index, "fen": here.fen()}}
