"""Writing out all that a search for mate has proved: the keys, and that nothing else mates."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from solver.proof import Claim, FullCertificate, Solution
from solver.proof.certificate import Node, shifted
from solver.proof.packed import kept
from solver.search.backends.interface import Backend
from solver.search.meter import Meter


def refutation_of(solution: Solution, backend: Backend, meter: Meter) -> FullCertificate | None:
    """Its negative half: no mate but by the keys, and no shorter one. None at a limit."""
    keys = solution.keys if solution.shortest and solution.all_keys else ()
    # Where a length was asked about, that is enough. The proof for any length may be far larger.
    within = solution.max_mate if solution.no_mate_at_all else solution.no_mate_within + bool(keys)
    defences = backend.refutation(solution.position, within, meter, keys)
    if defences is None:
        return None
    return FullCertificate(
        fen=solution.position.fen(),
        mode=solution.mode,
        claim=Claim.NO_MATE,
        side=solution.position.side,
        no_mate_within=within,
        keys={key.iccs: 0 for key in keys} or None,
        refutation=defences,
    )


def full_proof_of(solution: Solution, backend: Backend, meter: Meter) -> FullCertificate | None:
    """Of a shortest mate, or of none. None at a limit."""
    refutation = refutation_of(solution, backend, meter)
    if refutation is None or solution.mate is None:
        return refutation
    parts: list[Iterator[Node]] = []
    keys, count = {}, 0
    others = [key for key in solution.keys if key != solution.line[0] and refutation.keys]
    for key in (solution.line[0], *others):
        written = backend.proof(solution.position, solution.mate, meter, [key])
        if written is None:
            return None
        keys[key.iccs] = count
        nodes = kept(written.nodes())
        parts.append(shifted(nodes, count))
        count += len(nodes)
    return replace(
        refutation,
        claim=Claim.MATE,
        mate=solution.mate,
        no_mate_within=None,
        keys=keys if refutation.keys else None,
        nodes=kept(chain(*parts)),
    )
