"""What the built tables say, against the suite, the rules and the searches' own moves."""

import pytest

from solver.rules import Colour, Position
from solver.rules.bounds import Bounds, Value
from solver.rules.game import Game
from solver.rules.material import Material
from solver.search import Budget, decide
from solver.search.endgames import build, plan_for
from solver.search.endgames.verifying import Soundness, verify
from solver.tables import open_tablebase
from solver.tables.parts import Part
from solver.tables.sampling import sample_of
from tests.support import suite
from tests.tables.support import CHASED_SOLDIERS, contents

RESULTS = ("loss", "draw", "win")
UNCOVERED = {
    "an advisor off its points": "4k4/5a3/9/9/9/9/9/R8/9/3K5 w",
    "an elephant off its points": "1b2k4/9/9/9/9/9/9/R8/9/3K5 w",
    "a soldier behind its start": "4k4/9/9/9/p8/9/9/P8/9/3K5 w",
    "a soldier between its files": "4k4/9/9/1p7/P8/9/9/9/9/3K5 w",
    "three horses": "4k4/9/9/9/9/9/9/NNN6/9/3K5 w",
    "three advisors": "3aka3/4a4/9/9/9/9/9/R8/9/3K5 w",
    "seventeen horses": "4k4/9/9/9/9/9/NNNNNNNN1/NNNNNNNNN/9/3K5 w",
    "only guards, one astray": "4k4/5a3/9/9/9/9/9/9/9/3K5 w",
}


def built_for(position):
    assert build(plan_for(position))
    return open_tablebase()


def kernel_probe(tablebase, position):
    from solver.search import _kernel
    from solver.search.backends.probing import attached_tables

    tables = attached_tables(tablebase)
    found = _kernel.probe_tables(tables, position.points, position.side is Colour.BLACK)
    if found is None:
        return None
    at_least, at_most, moves = RESULTS[found[0] + 1], RESULTS[found[1] + 1], found[2]
    return Bounds(Value(at_least), Value(at_most), moves if moves >= 0 else None, moves >= 0)


def test_every_move_of_the_suite_has_its_value(native):
    def length(value):
        return value.mate or -(value.mated or 0)

    without_mate = []
    for ending in suite("endings"):
        position = Position.from_fen(ending["fen"])
        tablebase = built_for(position)
        forms = [
            (position, lambda move: move),
            (position.mirrored(), lambda move: move.mirrored()),
            (position.colour_swapped(), lambda move: move.flipped()),
        ]
        for form, original in forms:
            values = tablebase.move_values(form)
            lengths = {original(move).iccs: length(value) for move, value in values.items()}
            assert lengths == ending["values"], form
            assert length(tablebase.probe(form)) == ending["value"], form
            without_mate += [value for value in values.values() if value.by != "mate"]
    settled = [value for value in without_mate if value.outcome != "unknown"]
    assert len(settled) >= 0.99 * len(without_mate) > 3000


@pytest.mark.parametrize(
    ("fen", "value"),
    [
        ("3k5/2P6/9/9/9/9/9/9/9/4K4 b", Bounds.mated_in(0)),
        ("3k5/9/2P6/9/9/9/9/9/9/4K4 w", Bounds.mate_in(1)),
        ("2bakab2/9/9/9/9/9/9/R8/9/3K5 w", Bounds(Value.DRAW, Value.DRAW)),
        ("3k5/2P1P4/9/9/9/9/9/r4K3/9/9 w", Bounds(Value.WIN, Value.WIN)),
        ("4k4/3P5/8R/9/9/9/9/9/7n1/5K3 w", Bounds(Value.WIN, Value.WIN)),
        # The horse keeps attacking a protected advisor, which is no chase.
        ("3a2b2/1N1k1P3/9/9/6b2/9/9/9/9/4K4 w", Bounds(Value.DRAW, Value.DRAW)),
        (CHASED_SOLDIERS, Bounds(Value.LOSS, Value.DRAW)),
    ],
)
def test_known_endings(native, fen, value):
    position = Position.from_fen(fen)
    assert built_for(position).probe(position) == value


def test_every_cell_of_the_small_tables_is_right(small_tables):
    results = list(verify(small_tables, small_tables.folder.parts(), threads=2))
    assert len(results) > 30
    assert [result for result in results if result.soundness is not Soundness.SOUND] == []


def test_the_kernel_and_python_probe_alike(small_tables):
    for part in small_tables.folder.parts():
        for position in sample_of(part, 10):
            value = small_tables.probe(position)
            assert value is not None
            for form in (position, position.mirrored(), position.colour_swapped()):
                assert kernel_probe(small_tables, form) == small_tables.probe(form) == value


def test_like_sides_are_found_in_either_colouring(native):
    position = Position.from_fen("P3k3P/9/9/9/9/9/9/9/p7p/3K5 w")
    tablebase = built_for(position)
    value = tablebase.probe(position)
    assert value is not None
    assert tablebase.probe(position.colour_swapped()) == value
    assert kernel_probe(tablebase, position.colour_swapped()) == value


@pytest.mark.parametrize("why", UNCOVERED)
def test_a_position_outside_the_index_has_no_table(small_tables, why):
    position = Position.from_fen(UNCOVERED[why])
    assert small_tables.probe(position) is None
    assert kernel_probe(small_tables, position) is None
    assert plan_for(position) is None


def test_the_best_line_mates_at_the_stated_length(small_tables):
    position = Position.from_fen("2b1k4/4a4/9/9/9/9/9/R8/9/3K5 b")
    line, mated = small_tables.best_line(position), small_tables.probe(position).mated
    assert len(line) == 2 * mated > 6
    for move in line:
        position = position.play(move)
    assert not position.has_legal_move()
    assert small_tables.best_line(Position.from_fen(CHASED_SOLDIERS)) is None


def test_threads_build_the_same_files(native, tmp_path):
    folders = [open_tablebase(tmp_path / name) for name in ("one", "three")]
    for tablebase, threads in zip(folders, (1, 3), strict=True):
        for name in ("KRvKAABB", "KRvKNA"):
            assert build(plan_for(Material.parse(name), tablebase), threads)
    assert contents(folders[0]) == contents(folders[1]) != {}


def test_long_mates_get_wide_cells(small_tables, monkeypatch):
    monkeypatch.setattr("solver.search.backends.tables.NARROW_UP_TO", 6)
    wide = open_tablebase()
    assert build(plan_for(Material.parse("KRvKN")))
    parts = wide.folder.parts()
    widths = {part.name: wide.open_part(part).cell_bytes for part in parts}
    assert widths == {"KRvK": 1, "KNvK": 2, "KRvKN": 2}
    assert {result.soundness for result in verify(wide, parts)} == {Soundness.SOUND}
    for position in sample_of(Part.named("KRvKN"), 100):
        assert wide.probe(position) == kernel_probe(wide, position) == small_tables.probe(position)


def test_a_win_by_rule_has_a_line_to_the_perpetual_check(native):
    outcome = decide("9/9/5k3/9/9/9/9/6pp1/8C/3K5 b", Budget(seconds=600))
    game = Game.of(outcome.position, outcome.line)
    cycle = game.moves[game.positions.index(game.position) :]
    ruling = Game.of(game.position, cycle * 2).repetition().ruling
    assert (outcome.by, str(ruling.loser), str(ruling.why)) == ("rule", "red", "perpetual-check")
