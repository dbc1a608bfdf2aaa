"""The argument of `holds_by_shuffling`, tried move by move."""

import random

import pytest

from solver.proof.checkers.harmless import holds_by_shuffling, is_step_back
from solver.rules import Colour, Position, Rules, movegen
from solver.rules.chasing import is_idle
from solver.rules.chinese.natures import Nature, name_move


def harmless_positions(count, rules=Rules.WXF):
    """Red has many pieces anywhere, so that a step of its general has much to uncover."""
    rng = random.Random(5)
    while count:
        points = ["."] * 90
        for letter in rng.sample("RRCCNNBBAP", rng.randint(2, 10)):
            points[rng.choice([rng.randrange(90), rng.randrange(54, 90)])] = letter
        for letter in rng.sample("aabbppp", rng.randint(0, 7)):
            points[rng.randrange(81, 90) if letter == "p" else rng.randrange(45)] = letter
        points[9 * rng.randrange(3) + rng.randrange(3, 6)] = "k"
        points[9 * rng.randrange(7, 10) + rng.randrange(3, 6)] = "K"
        position = Position("".join(points))
        if not position.defects() and holds_by_shuffling(position.points, True, rules):
            count -= 1
            yield position


@pytest.mark.parametrize("rules", Rules)
def test_the_general_always_has_its_step_and_the_step_back_is_idle(rules):
    for position in harmless_positions(300, rules):
        general = position.points.index("K")
        steps = [
            step
            for step in movegen.legal_steps(position.points, True)
            if step in ((general, general - 9), (general, general + 9))
            and position.points[step[1]] == "."
            and holds_by_shuffling(movegen.after(position.points, *step), True, rules)
        ]
        assert steps, position
        for step in steps:
            assert step[1] < general or is_idle(position.points, step), position
            after = movegen.after(position.points, *step)
            for reply in movegen.legal_steps(after, False):
                assert holds_by_shuffling(movegen.after(after, *reply), True, rules), position


def test_the_chinese_judge_calls_the_step_back_idle():
    names = set()
    for position in harmless_positions(150, Rules.CHINESE):
        earlier = Position(position.points, Colour.BLACK)
        for last in earlier.legal_moves()[:2]:
            before = earlier.play(last)
            for move in before.legal_moves():
                step = move.origin.offset, move.target.offset
                if is_step_back(before.points, step, Rules.CHINESE):
                    names.add(name_move(earlier, last, move).nature)
    assert names == {Nature.IDLE}


@pytest.mark.parametrize(
    "fen",
    [
        "3k5/9/9/9/9/9/9/9/p3K4/9 w",  # the soldier is not on its last rank
        "3k5/9/9/9/9/9/9/9/9/p3K4 w",  # the general is within the soldier's reach
        "3k5/9/9/9/9/9/9/9/4A4/4K4 w",  # the general has no step
        "3k4n/9/9/9/9/9/9/9/4K4/9 w",
        "3k5/9/9/9/9/9/9/b8/4K4/9 w",  # a misplaced guard could be chased
    ],
)
def test_it_is_refused_outside_the_argument(fen):
    position = Position.from_fen(fen)
    assert not holds_by_shuffling(position.points, True, Rules.WXF)
    assert not holds_by_shuffling(position.colour_swapped().points, False, Rules.WXF)


def test_it_is_the_same_for_black():
    for position in harmless_positions(20):
        swapped = position.colour_swapped()
        assert swapped.side is Colour.BLACK
        assert holds_by_shuffling(swapped.points, False, Rules.WXF)
