"""Bitbases say what the full tables say, or less where the claimant is restricted."""

import random

import pytest

from solver.rules import Colour, Position
from solver.rules.bounds import Value
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.search.endgames.scopes import scope_with, whole_scope
from solver.tables import open_tablebase, proves
from solver.tables.bitbases.reader import bitbases_of
from solver.tables.bitbases.scope import reach
from tests.tables.support import CHASED_SOLDIERS, built_bitbase, scope_from

_kernel = pytest.importorskip("solver.search._kernel")
backend = pytest.importorskip("solver.search.backends.bitbases")

ABSENT, PROVED, NOT_PROVED, REFUTED = range(4)
CHARIOT_AGAINST_GUARDS = "2b1k4/4a4/9/9/9/9/9/R8/9/3K5 w"
CANNON_AND_ADVISOR = "4k4/4a4/9/9/9/9/9/5A3/9/2CK5 w"
TWO_SOLDIERS = "4k4/4a4/9/2P6/9/6P2/9/9/9/3K5 w"


def kernels_bit(position, goal):
    black = position.side is Colour.BLACK
    return _kernel.probe_claim(backend.attached_tables(), position.points, black, goal.number)


def is_true(tablebase, position, goal):
    """Of Red."""
    value = tablebase.probe(position)
    least = value.at_least if position.side is Colour.RED else value.at_most.opposite
    return least is Value.WIN if goal.to_win else least is not Value.LOSS


def wandering(fen, count):
    """Positions of random games."""
    rng, position = random.Random(fen), Position.from_fen(fen)
    for _ in range(count):
        moves = position.legal_moves()
        goes_on = moves and rng.random() < 0.95
        position = position.play(rng.choice(moves)) if goes_on else Position.from_fen(fen)
        yield position


@pytest.mark.parametrize("goal", [Goal.WINS, Goal.HOLDS])
@pytest.mark.parametrize("name", ["KRvKN", "KNvKR", "KCAvKA", "KPvKP", "KABvKN", "KPPvKA"])
def test_every_bit_agrees_with_the_full_table(small_tables, name, goal):
    file = built_bitbase(whole_scope(Material.parse(name), goal))
    assert file.layout.unrestricted and file.layout.folded
    assert backend.check_every_bit(file, 1, None, against=small_tables) > 100_000


def test_a_side_that_survives_only_by_chasing_does_not_hold(small_tables):
    position = Position.from_fen(CHASED_SOLDIERS)
    file = built_bitbase(scope_from(position, Goal.HOLDS))
    assert not proves(Question(position, Colour.RED, Goal.HOLDS))
    assert backend.check_every_bit(file, 1, None, against=small_tables) > 100_000


def test_mutual_check_wins_nothing(native):
    """Red's general stays on e1, its cannon on d3 or e3, and its chariot on those two files."""
    two_files = sum(3 << 9 * row + 3 for row in range(10))
    red = [("K", 1 << 76), ("C", 3 << 57), ("R", two_files)]
    black = [(letter, reach(letter, 4)) for letter in "krc"]
    file = built_bitbase(scope_with(red + black, Goal.WINS))
    assert backend.check_every_bit(file, 1, None) > 1_000_000


def test_an_idle_move_saves_nothing_once_it_is_lost(native):
    position = Position.from_fen("6R2/4k4/9/9/9/9/9/9/4p4/4K1p2 w")
    file = built_bitbase(scope_from(position, Goal.HOLDS))
    assert not proves(Question(position, Colour.RED, Goal.HOLDS))
    assert backend.check_every_bit(file, 1, None) > 100_000


@pytest.mark.parametrize("goal", [Goal.WINS, Goal.HOLDS])
@pytest.mark.parametrize(
    ("fen", "restriction"),
    [
        (CHARIOT_AGAINST_GUARDS, {"R": 2, "takes_guards": False}),
        (CANNON_AND_ADVISOR, {"A": 0}),
        (TWO_SOLDIERS, {"P": 2}),
    ],
)
def test_a_restricted_claimant_proves_no_more(small_tables, fen, restriction, goal):
    file = built_bitbase(scope_from(fen, goal, **restriction))
    assert not file.layout.unrestricted
    checked = backend.check_every_bit(file, 1, None)
    assert backend.check_every_bit(file, 1, None, against=small_tables) == checked > 10_000


@pytest.mark.parametrize("restriction", [{}, {"A": 0}])
def test_both_readers_find_either_colour_and_mirror_images(small_tables, restriction):
    built_bitbase(scope_from(CANNON_AND_ADVISOR, Goal.WINS, **restriction))
    seen = set()
    for position in wandering(CANNON_AND_ADVISOR, 300):
        bit = kernels_bit(position, Goal.WINS)
        seen.add(bit)
        assert bit == kernels_bit(position.mirrored(), Goal.WINS)
        assert bit in (ABSENT, NOT_PROVED) or (bit == PROVED) == is_true(
            small_tables, position, Goal.WINS
        )
        for image in (position, position.mirrored()):
            assert proves(Question(image, Colour.RED, Goal.WINS)) == (bit == PROVED)
            assert proves(Question(image.colour_swapped(), Colour.BLACK, Goal.HOLDS)) == (
                bit == PROVED
            )
            assert (kernels_bit(image.colour_swapped(), Goal.HOLDS) == REFUTED) == (bit == PROVED)
        refuted = bitbases_of(open_tablebase()).refutes(Question(position, Colour.RED, Goal.WINS))
        assert refuted == (bit == REFUTED)
    assert seen == ({PROVED, REFUTED} if not restriction else {PROVED, NOT_PROVED, ABSENT})


def test_every_instruction_set_and_any_threads_build_the_same(native, monkeypatch):
    scope = whole_scope(Material.parse("KRAvKC"), Goal.WINS)
    found = set()
    for vector_bytes, threads in ((16, 1), (32, 2), (64, 3)):
        monkeypatch.setattr(backend, "MOST_VECTOR_BYTES", vector_bytes)
        file = built_bitbase(scope, threads)
        found.add(tuple(map(file.block, range(file.blocks))))
        file.path.unlink()
    assert len(found) == 1


@pytest.mark.parametrize("goal", [Goal.WINS, Goal.HOLDS, Goal.HOLDS_CHINESE])
def test_threads_that_share_one_strip_build_the_same(native, goal):
    """Red's few armies make one strip, in which Black has thousands of rows."""
    position = Position.from_fen("3k5/9/2n6/9/7c1/9/9/R8/9/4K4 w")
    found = set()
    for threads in (1, 3):
        file = built_bitbase(scope_from(position, goal, R=1), threads)
        found.add(tuple(map(file.block, range(file.blocks))))
        file.path.unlink()
    assert len(found) == 1


@pytest.mark.parametrize("letter", ["n", "R"])
def test_the_opponent_cannot_be_restricted(native, letter):
    scope = whole_scope(Material.parse("KRvKN"), Goal.WINS)
    change = {"zone": 1 << 40} if letter == "n" else {"may_be_taken": False}
    men = tuple(man._replace(**change) if man.letter == letter else man for man in scope.men)
    with pytest.raises(ValueError, match="only the claimant"):
        built_bitbase(scope._replace(men=men))
