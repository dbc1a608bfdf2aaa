"""A bitbase's file: damage, wrong bits, interruptions and the limit on those built unasked."""

import random
import tempfile
from itertools import product

import pytest

from solver.rules import Colour, Position
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.search.endgames.bitbase_building import build_bitbase
from solver.search.endgames.scopes import scope_with, whole_scope
from solver.search.endgames.verifying import Soundness, verify_bitbase
from solver.tables import open_tablebase, proves
from solver.tables.bitbases import files
from solver.tables.bitbases.index import keys_of
from solver.tables.bitbases.reader import Bitbases, bitbases_of
from solver.tables.bitbases.sampling import check_bits
from solver.tables.bitbases.scope import reach
from solver.tables.files import DamagedTableError
from tests.tables.support import built_bitbase, flip_a_bit

pytestmark = pytest.mark.usefixtures("native")

WON = Position.from_fen("3k5/9/9/9/9/9/9/9/9/R3K4 w")


def scope(name, goal=Goal.WINS):
    return whole_scope(Material.parse(name), goal)


def blocks_of(file):
    return [bytearray(file.block(number)) for number in range(file.blocks)]


def store(scope, blocks):
    """Write blocks as a build would, checksums and all."""
    folder = open_tablebase().folder
    with tempfile.TemporaryFile() as spool:
        writer = files.BitbaseWriter(folder.path_of(scope.bitbase), scope, spool, None)
        for number, block in enumerate(blocks):
            writer.write(number, memoryview(block))
        writer.commit(1)
        writer.save()
    folder.forget()


def verified(scope, **options):
    return verify_bitbase(open_tablebase(), scope.bitbase, **options)


@pytest.mark.parametrize("at", [0, 8, 10, 12, 30, 90, -1, None])
def test_a_damaged_file_is_set_aside_and_built_again(at):
    file = built_bitbase(scope("KRvK"))
    if at is None:
        file.path.write_bytes(file.path.read_bytes()[:-1])
    else:
        flip_a_bit(file.path, at)
    # The last block is of the top part, with the claimant's opponent to move.
    assert at == -1 or not proves(Question(WON, Colour.RED, Goal.WINS))
    assert verified(file.scope, quick=True).soundness is Soundness.DAMAGED
    assert not file.path.exists() and not proves(Question(WON, Colour.RED, Goal.WINS))
    built_bitbase(file.scope)
    assert "has been rebuilt" in open_tablebase().take_notices()[-1]
    assert proves(Question(WON, Colour.RED, Goal.WINS))


def test_a_damaged_block_is_never_believed():
    file = built_bitbase(scope("KRvK"))
    data = file.path.read_bytes()
    # The layout and the keys come first, and take less than two thirds.
    file.path.write_bytes(data[:-300] + bytes(300))
    assert not proves(Question(WON.play("a0a1"), Colour.RED, Goal.WINS))
    assert "is damaged and is not used" in open_tablebase().take_notices()[0]


def test_no_block_passes_for_another_or_goes_missing():
    file = built_bitbase(scope("KRvK"))
    data = bytearray(file.path.read_bytes())
    # The directory follows the header, the men and a checksum.
    third = 28 + 14 * len(file.scope.men) + 4 + 2 * 16
    for entry in (data[third + 16 : third + 32], bytes(16)):
        data[third : third + 16] = entry
        file.path.write_bytes(data)
        assert verified(file.scope, quick=True).soundness is Soundness.DAMAGED
        open_tablebase().folder.path_of(file.bitbase, ".damaged").unlink()
        open_tablebase().folder.forget()


def test_a_file_under_another_name_is_refused():
    file, other = built_bitbase(scope("KRvK")), scope("KRvK", Goal.HOLDS)
    file.path.replace(open_tablebase().folder.path_of(other.bitbase))
    assert "another table" in verified(other).reason


@pytest.mark.parametrize("goal", [Goal.WINS, Goal.HOLDS])
def test_any_single_changed_bit_is_caught(goal):
    file = built_bitbase(scope("KNvKA", goal))
    assert verified(file.scope).soundness is Soundness.SOUND
    blocks, rng = blocks_of(file), random.Random(1)
    # The top part's blocks, one of padding alone, the layout and some keys.
    for number in (file.blocks - 1, file.blocks - 2, file.blocks // 2, 0, 1):
        for _ in range(3):
            changed = [block.copy() for block in blocks]
            changed[number][rng.randrange(40, min(len(blocks[number]), 2000))] ^= (
                1 << rng.randrange(8)
            )
            store(file.scope, changed)
            assert verified(file.scope).soundness is Soundness.DAMAGED


def test_wins_that_support_one_another_in_a_circle_are_caught():
    """Where a side holds, it follows from the moves just as well that it wins."""
    holds = built_bitbase(scope("KAvK", Goal.HOLDS))
    wins = scope("KAvK")
    store(wins, blocks_of(holds))
    assert "in a circle" in verified(wins).reason


def test_holds_that_rest_on_perpetual_check_are_caught():
    """Red may only move its chariot between a9 and a8. It is never mated, but must often check."""
    zones = [("K", 1 << 84), ("R", 1 << 0 | 1 << 9), ("k", reach("k", 4))]
    file = built_bitbase(scope_with(zones, Goal.HOLDS))
    assert verified(file.scope).soundness is Soundness.SOUND
    blocks, bitbases = blocks_of(file), bitbases_of(open_tablebase())
    for chariot, general, side in product(("a9", "a8"), product("ef", "789"), Colour):
        position = Position.empty().with_piece("d0", "K").with_piece(chariot, "R")
        position = position.with_piece("".join(general), "k").with_side(side)
        if not position.defects():
            number, bit = bitbases.address(file, keys_of(position.points), side)
            blocks[number][bit // 8] |= 1 << bit % 8
    store(file.scope, blocks)
    assert "in a circle" in verified(file.scope).reason


def test_the_python_rules_check_a_sample():
    file = built_bitbase(scope("KNvKA"))
    blocks, bitbases = blocks_of(file), bitbases_of(open_tablebase())
    check_bits(bitbases, file, 50)
    opponents = (file.blocks - file.layout.key_block(2)) // 2
    store(file.scope, blocks[:-opponents] + [bytes(len(blocks[-1]))] * opponents)
    bitbases = Bitbases(open_tablebase())
    with pytest.raises(DamagedTableError, match="does not follow"):
        check_bits(bitbases, bitbases.file(file.bitbase), 50)


def test_a_stopped_build_goes_on_from_its_finished_parts(monkeypatch):
    wanted, tablebase = scope("KRvKAB"), open_tablebase()
    whole = built_bitbase(wanted)
    expected = blocks_of(whole)
    whole.path.unlink()
    shares = []

    def interrupt(share):
        if share > max(shares, default=0):
            shares.append(share)
            raise KeyboardInterrupt

    written = []
    write = files.BitbaseWriter.write
    monkeypatch.setattr(
        files.BitbaseWriter, "write", lambda *args: (written.append(args[1]), write(*args))[1]
    )
    while not shares or shares[-1] < 1:
        with pytest.raises(KeyboardInterrupt):
            build_bitbase(tablebase, wanted, progress=interrupt)
        if len(shares) == 3:
            assert not bitbases_of(tablebase).open(wanted.bitbase).is_complete
            assert verified(wanted).soundness is Soundness.SOUND
    bits = [number for number in written if number >= whole.layout.key_block(2)]
    assert len(shares) == 6 and len(bits) == len(set(bits))
    assert blocks_of(bitbases_of(tablebase).open(wanted.bitbase)) == expected
    assert not build_bitbase(tablebase, wanted)


def test_a_killed_build_loses_only_what_came_after_its_last_save(monkeypatch):
    monkeypatch.setattr(files, "SECONDS_BETWEEN_SAVES", 0)
    wanted, tablebase, stored = scope("KRvKAB"), open_tablebase(), []

    def look(_):
        if tablebase.folder.path_of(wanted.bitbase).exists():
            stored.append(verified(wanted, quick=True).soundness)

    build_bitbase(tablebase, wanted, progress=look)
    assert stored == [Soundness.INTACT] * 5


def test_those_built_unasked_make_room(monkeypatch):
    tablebase = open_tablebase()
    asked = built_bitbase(scope("KRvK"))
    assert build_bitbase(tablebase, scope("KRvKN"), asked=False)
    room_for_one = bitbases_of(tablebase).open(scope("KRvKN").bitbase).size * 3 // 2
    monkeypatch.setattr("solver.tables.cache.limit_bytes", lambda: room_for_one)
    assert build_bitbase(tablebase, scope("KRvKC"), asked=False)
    assert set(tablebase.folder.bitbases()) == {asked.bitbase, scope("KRvKC").bitbase}
