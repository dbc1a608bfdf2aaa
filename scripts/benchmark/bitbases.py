"""Bitbases beside the full tables: their speed, and their agreement."""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import NamedTuple

from scripts.benchmark.tables import empty_folder
from solver.rules import Rules
from solver.rules.goals import Goal
from solver.rules.material import Material
from solver.search.endgames import build, plan_for
from solver.search.endgames.bitbase_building import build_bitbase
from solver.search.endgames.scopes import whole_scope
from solver.tables import Tablebase, open_tablebase
from solver.tables.bitbases.reader import bitbases_of

_BESIDE_TABLES = ("KNPvKAABB", "KCPvKPAB", "KRPvKRP", "KRCvKR")
_LARGEST = "KNPPAvKAABB"
_TWENTY = (
    *("KRvKR", "KCvKC", "KNvKN", "KRAvKR", "KCAvKC", "KRvKCA", "KRvKNB", "KRvKNAA", "KRvKAABB"),
    *("KRvKPP", "KCvKPP", "KNvKPB", "KCAvKP", "KPAvKPB", "KPPvKP", "KPPvKAB", "KNPvKA", "KCCvKA"),
    *("KCAvKN", "KRCvKR"),
)


class _Built(NamedTuple):
    positions: int
    size: int
    cpu_seconds: float
    seconds: float
    megabytes: float


def speed() -> str:
    """In processor time, so that other work on the machine counts less."""
    rows = [
        "| Material | Positions | Table, s | Claim | Bitbase, s | Million a second | Ratio "
        "| Bits a position |",
        "| --- | ---: | ---: | --- | ---: | ---: | ---: | ---: |",
    ]
    for name in _BESIDE_TABLES:
        table = _in_own_process(name, None, 1).cpu_seconds
        for to_win in (True, False):
            built = _in_own_process(name, to_win, 1)
            claim, seconds = "Red wins" if to_win else "Black holds", built.cpu_seconds
            rows.append(
                f"| `{name}` | {built.positions:,} | {table:.1f} | {claim} | {seconds:.2f} "
                f"| {built.positions / seconds / 1e6:.0f} | {table / seconds:.0f} "
                f"| {8 * built.size / built.positions:.2f} |"
            )
    return "\n".join(rows)


def largest() -> str:
    one, two = (_in_own_process(_LARGEST, True, threads) for threads in (1, 2))
    return (
        f"`{_LARGEST}`, Red wins: {one.positions:,} positions in {one.seconds:.1f} s on one core "
        f"({one.cpu_seconds:.1f} s of processor time) and {two.seconds:.1f} s on two "
        f"({two.cpu_seconds:.1f} s), with {two.megabytes:.0f} MB and a file of {two.size >> 20} MB."
    )


def agreement() -> str:
    """A bit that differs raises an error."""
    from solver.search.backends.bitbases import check_every_bit

    compared = 0
    for material in map(Material.parse, _TWENTY):
        with empty_folder():
            tablebase = open_tablebase()
            _build_table(material, tablebase, 1)
            for claimant, to_win in product({material, material.swapped()}, (True, False)):
                scope = whole_scope(claimant, Goal.of(Rules.WXF, to_win=to_win))
                build_bitbase(tablebase, scope)
                file = bitbases_of(tablebase).open(scope.bitbase)
                checked = check_every_bit(file, 1, None, against=tablebase)
                if not checked or checked < file.layout.positions // 2:
                    raise SystemExit(f"only {checked} positions of {claimant} were compared")
                compared += checked
    return f"Both claims of both sides agree in {len(_TWENTY)} materials: {compared:,} bits."


def _in_own_process(name: str, to_win: bool | None, threads: int) -> _Built:
    """Red's win, Black's hold, or with None the full table."""
    context = multiprocessing.get_context("spawn")
    with empty_folder(), ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_timed, Material.parse(name), to_win, threads).result()


def _timed(material: Material, to_win: bool | None, threads: int) -> _Built:
    import zstandard  # noqa: F401 - so that its import is not timed

    tablebase, positions, size = open_tablebase(), 0, 0
    began = time.process_time(), time.perf_counter()
    if to_win is None:
        _build_table(material, tablebase, threads)
    else:
        scope = whole_scope(
            material if to_win else material.swapped(), Goal.of(Rules.WXF, to_win=to_win)
        )
        build_bitbase(tablebase, scope, threads)
        file = bitbases_of(tablebase).open(scope.bitbase)
        positions, size = file.layout.positions, file.size
    seconds = time.process_time() - began[0], time.perf_counter() - began[1]
    return _Built(
        positions, size, *seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    )


def _build_table(material: Material, tablebase: Tablebase, threads: int) -> None:
    plan = plan_for(material, tablebase)
    assert plan, "each of these has a table"
    build(plan, threads)
