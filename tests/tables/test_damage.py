"""A damaged or forged file is named and rebuilt, never believed."""

import shutil

import pytest

from solver.rules import Colour, Position
from solver.rules.material import Material
from solver.search.endgames import build, plan_for, provide
from solver.search.endgames.verifying import Soundness, verify
from solver.tables import open_tablebase
from solver.tables.files import DamagedTableError
from solver.tables.parts import Part
from solver.tables.sampling import check_sample, sample_of
from tests.tables import support
from tests.tables.support import cells_of, change_entry, contents, flip_a_bit, store

HORSE = Position.from_fen("4k4/9/9/1N7/9/9/9/9/9/5K3 w")
DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "lengthened": lambda path: path.write_bytes(path.read_bytes() + b"\0"),
    "another version": lambda path: flip_a_bit(path, 9),
    "another width": lambda path: flip_a_bit(path, 10),
    "a changed directory": lambda path: flip_a_bit(path, 70),
    "a changed block": lambda path: flip_a_bit(path, 200),
    "another table": lambda path: shutil.copy(path.with_name("KRvK.xqt"), path),
}


def damaged_parts(tablebase, parts):
    results = verify(tablebase, parts)
    return {r.part.name: r.reason for r in results if r.soundness is Soundness.DAMAGED}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_named_and_rebuilt(own_tables, small_tables, how):
    DAMAGE[how](own_tables.folder.path / "KNvK.xqt")
    assert own_tables.probe(HORSE) is None
    (notice,) = own_tables.take_notices()
    assert notice.code == "damaged-table" and "KNvK.xqt" in notice
    provision = provide(HORSE)
    assert provision.ready and [notice.code for notice in provision.notices] == ["rebuilt-table"]
    assert contents(own_tables) == contents(small_tables)


def test_a_build_mends_a_damaged_source(own_tables, small_tables):
    (own_tables.folder.path / "KRvKN.xqt").unlink()
    flip_a_bit(own_tables.folder.path / "KNvK.xqt", -3)
    assert build(plan_for(Material.parse("KRvKN")), threads=2)
    assert contents(own_tables) == contents(small_tables)
    assert "KNvK.xqt" in own_tables.take_notices()[0]


def test_the_kernel_does_not_believe_a_damaged_block(own_tables):
    from solver.search import _kernel
    from solver.search.backends.probing import attached_tables

    flip_a_bit(own_tables.folder.path / "KNvK.xqt", 200)
    assert _kernel.probe_tables(attached_tables(), HORSE.points, False) is None
    assert len(own_tables.take_notices()) == 1


@pytest.mark.parametrize(
    ("side", "old", "new"),
    [
        (Colour.RED, support.ILLEGAL - 5, support.ILLEGAL - 6),
        (Colour.BLACK, 5, 4),
        (Colour.RED, support.WON_BY_RULE, support.DRAWN),
        (Colour.BLACK, support.LOST_BY_RULE, 20),
        (Colour.RED, support.DRAWN, support.WON_BY_RULE),
        (Colour.BLACK, support.DRAWN, support.DRAW_AT_MOST),
        (Colour.BLACK, support.DRAWN, support.ILLEGAL),
        (Colour.RED, support.ILLEGAL, support.DRAWN),
    ],
)
def test_one_changed_entry_is_caught_despite_its_checksum(own_tables, side, old, new):
    part = Part.named("KRvKN")
    cells = cells_of(own_tables, part)
    cells[side][cells[side].index(old)] = new
    store(own_tables, part, cells)
    own_tables.open_part(part).check()
    assert list(damaged_parts(own_tables, [part])) == ["KRvKN"]
    assert part.name not in own_tables.names()


def forge(tablebase, material, changes):
    """Change values all through a table, so that each still follows from its successors."""
    parts = [part for part in tablebase.folder.parts() if part.material.name == material]
    codes = bytes(changes.get(cell, cell) for cell in range(256))
    for part in parts:
        cells = cells_of(tablebase, part)
        store(tablebase, part, {side: cells[side].translate(codes) for side in Colour})
    return parts


def test_draws_that_rest_on_perpetual_check_are_caught(own_tables):
    changes = {support.WON_BY_RULE: support.DRAWN, support.LOST_BY_RULE: support.DRAWN}
    (reason,) = damaged_parts(own_tables, forge(own_tables, "KRvKN", changes)).values()
    assert "is given as held" in reason


def test_draws_that_rest_on_perpetual_chase_are_caught(own_tables):
    changes = {support.DRAW_AT_LEAST: support.DRAWN, support.DRAW_AT_MOST: support.DRAWN}
    (reason,) = damaged_parts(own_tables, forge(own_tables, "KCvKPP", changes)).values()
    assert "is given as held" in reason


def test_wins_that_support_one_another_in_a_circle_are_caught(own_tables):
    changes = {
        support.DRAW_AT_LEAST: support.WON_BY_RULE,
        support.DRAW_AT_MOST: support.LOST_BY_RULE,
    }
    (reason,) = damaged_parts(own_tables, forge(own_tables, "KCvKPP", changes)).values()
    assert "is given as decided by rule" in reason


def test_the_python_rules_check_a_sample(own_tables):
    part = Part.named("KNvK")
    check_sample(own_tables, part, 5)
    change_entry(own_tables, next(sample_of(part, 1)), 100)
    with pytest.raises(DamagedTableError):
        check_sample(open_tablebase(), part, 5)
