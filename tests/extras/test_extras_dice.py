import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from solver.extras.dice import ListOfDice, chances, tally
from tests.support import xq


def faces(dice):
    return [dice.die(i).value for i in range(len(dice))]


def test_dice_come_rolled_and_all_roll_again():
    dice = ListOfDice(4, Random(1))
    seen = [faces(dice)]
    assert dice.total == sum(seen[0])
    for _ in range(60):
        dice.roll()
        seen.append(faces(dice))
        assert dice.total == sum(seen[-1])
    assert [set(column) for column in zip(*seen, strict=True)] == [{1, 2, 3, 4, 5, 6}] * 4


@pytest.mark.parametrize("place", [-1, 2])
def test_there_is_no_die_outside_the_list(place):
    with pytest.raises(IndexError, match="numbered 0 to 1"):
        ListOfDice(2).die(place)


@pytest.mark.parametrize("n", [1, 2, 3, 5])
def test_exact_chances_match_a_count_of_all_outcomes(n):
    ways = Counter(map(sum, product(range(1, 7), repeat=n)))
    assert chances(n) == {total: Fraction(count, 6**n) for total, count in ways.items()}


def test_shares_approach_the_exact_chances():
    assert all(abs(row.share - row.exact) < 0.01 for row in tally(ListOfDice(2, Random(2)), 20_000))


def test_json_lists_every_possible_total_and_repeats_with_the_seed():
    arguments = "extras", "dice", "--dice", 3, "--rolls", 5, "--seed", 0, "--json"
    output = xq(*arguments).stdout
    totals = json.loads(output)["totals"]
    assert [row["total"] for row in totals] == list(range(3, 19))
    assert sum(row["count"] for row in totals) == 5
    assert totals[0]["exact"] == 1 / 216
    assert xq(*arguments).stdout == output


def test_the_chart_has_count_share_probability_and_bar():
    lines = xq("extras", "dice", "--dice", 2, "--rolls", 100, "--seed", 1).stdout.splitlines()
    seven = tally(ListOfDice(2, Random(1)), 100)[5]
    *numbers, bar = lines[8].split()
    assert numbers == ["7", str(seven.times), f"{seven.times}.00%", "16.67%"]
    assert "█" in bar


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--dice", "0", "1 to 1000, not 0"),
        ("--dice", "1001", "1 to 1000, not 1001"),
        ("--dice", "two", "whole number"),
        ("--rolls", "-5", "1 or more, not -5"),
        ("--rolls", "99999999999", "at most 100,000,000"),
    ],
)
def test_bad_numbers_are_refused(option, value, cause):
    done = xq("extras", "dice", option, value)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr
