"""A certificate as rows of a tree: a defence with its answer, and the defences to that."""

from solver.proof import ClaimCertificate
from solver.proof.certificate import ProofNode
from solver.render.claims import claim_with_rules, ending_of
from solver.rules import InputError, Move, Position
from solver.rules.material import Material
from solver.search.solver import Solver
from solver.tables import open_tablebase, probe
from solver.tables.rule_lines import line_to_perpetual_check
from solver.text import Message, say
from solver.web.request import ApiRequest, Event, malformed
from solver.web.store import size_of

#: In place of a node, for the positions past a table node.
_IN_TABLE = -1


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
    if not _IN_TABLE <= node < len(certificate.nodes):
        raise malformed("node")
    return {"rows": _Walk(request, certificate).below(node, request.position())}


class _Walk:
    def __init__(self, request: ApiRequest, certificate: ClaimCertificate) -> None:
        self._request, self._nodes = request, certificate.nodes
        self._heights = certificate.heights()

    def below(self, index: int, position: Position) -> list[Event]:
        """The defences to the move of the node `index`, which stands for `position`."""
        step, _ = self._step(position, index)
        return self.rows(position.play(step.move), step.replies) if step else []

    def rows(self, position: Position, replies: dict[str, int]) -> list[Event]:
        """The longest defence first."""
        rows = [self.row(position, Move.of(defence), index) for defence, index in replies.items()]
        return sorted(rows, key=lambda row: -row.get("height", 0))

    def row(self, position: Position, defence: Move | None, index: int) -> Event:
        played = [defence] if defence else []
        here = position.play(defence) if defence else position
        step, height = self._step(here, index)
        if step is None:
            played += line_to_perpetual_check(open_tablebase(), here)
            plies = self._request.plies(position, played)
            return {"plies": plies, "remark": ending_of(here, Material.of(here).name)}
        row = {"plies": self._request.plies(position, [*played, Move.of(step.move)])}
        if not step.replies:
            return row | {"remark": ending_of(here.play(step.move), None)}
        remark = say("mates in {moves}", context="proof", moves=height) if height else ""
        branch = {"node": index, "fen": here.fen()}
        return row | {"remark": remark, "height": height, "branch": branch}

    def _step(self, position: Position, index: int) -> tuple[ProofNode | None, int]:
        """The node, and its mate or 0. A table node gets the table's move, if it has a mate."""
        if index != _IN_TABLE and isinstance(node := self._nodes[index], ProofNode):
            return node, self._heights.get(index, 0)
        value = probe(position)
        if value and value.mate:
            for move, each in open_tablebase().move_values(position).items():
                if each == value:
                    replies = {reply.iccs: _IN_TABLE for reply in position.play(move).legal_moves()}
                    return ProofNode(move.iccs, replies), value.mate
        return None, 0
