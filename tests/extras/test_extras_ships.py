import subprocess

import pytest

from solver.extras.errors import BadValueError
from solver.extras.ships import Action, Battle, Enemy
from tests.support import ROOT, XQ, xq


def battle(*enemies, **options):
    return Battle([Enemy(f"e{n}", *enemy) for n, enemy in enumerate(enemies, 1)], **options)


def rows(game):
    return " ".join(enemy.name for enemy in game.enemies)


@pytest.mark.parametrize(
    ("position", "velocity", "expected"),
    [(2, 4, (6, 4, 0)), (3, 4, (5, -4, 1)), (1, -3, (2, 3, 1)), (3, 10, (1, 10, 2))],
)
def test_worked_bounces(position, velocity, expected):
    enemy = Enemy("e1", position, velocity, 1)
    bounces = enemy.move()
    assert (enemy.position, enemy.velocity, bounces) == expected


@pytest.mark.parametrize("start", range(7))
def test_a_move_of_any_length_is_so_many_single_steps(start):
    for velocity in range(-40, 41):
        at, step, bounces = start, 1 if velocity > 0 else -1, 0
        for _ in range(abs(velocity)):
            if not 0 <= at + step <= 6:
                step, bounces = -step, bounces + 1
            at += step
        enemy = Enemy("e1", start, velocity, 1)
        assert (enemy.move(), enemy.position, enemy.velocity) == (bounces, at, step * abs(velocity))


def test_the_player_stays_in_the_lane():
    game = battle((0, 0, 1), player=1)
    seen = []
    for action in [Action.LEFT] * 2 + [Action.RIGHT] * 7:
        game.play(action)
        seen.append(game.player)
    assert seen == [0, 0, 1, 2, 3, 4, 5, 6, 6]


def test_a_shot_hits_only_the_nearest_living_enemy_in_the_column():
    game = battle((2, 0, 1), (3, 0, 1), (3, 0, 2))
    game.play(Action.FIRE)
    assert [enemy.life for enemy in game.enemies] == [1, 0, 2]
    game.play(Action.FIRE)
    assert [enemy.life for enemy in game.enemies] == [1, 0, 1]


def test_the_shot_comes_before_the_enemies_move():
    game = battle((2, 1, 1))
    assert game.play(Action.FIRE) is None
    assert game.play(Action.FIRE).name == "e1"
    assert game.won
    with pytest.raises(BadValueError, match="over"):
        game.play(Action.FIRE)


def test_the_dead_return_with_their_first_life_after_three_moves_per_enemy():
    game = battle((3, 0, 2), (0, 0, 1))
    game.play(Action.FIRE)
    game.play(Action.FIRE)
    lives = []
    for _ in range(6):
        game.play(Action.LEFT)
        lives.append(game.enemies[0].life)
    assert lives == [0, 0, 0, 0, 0, 2]


def test_1_reverses_every_enemy():
    game = battle((3, 1, 1), (3, -2, 1))
    game.play(Action.REVERSE)
    assert [(enemy.position, enemy.velocity) for enemy in game.enemies] == [(2, -1), (5, 2)]


@pytest.mark.parametrize("descend", [False, True])
def test_2_sorts_the_rows_by_position(descend):
    game = battle((5, 0, 1, 5), (1, 0, 1, 6), (3, 0, 1, 9), descend=descend)
    game.play(Action.SORT)
    assert rows(game) == "e2 e3 e1"


@pytest.mark.parametrize("descend", [False, True])
def test_3_sends_the_enemy_in_front_to_the_farthest_row(descend):
    game = battle(*[(at, 0, 1, 5 + n) for n, at in enumerate([0, 1, 3, 3, 5])], descend=descend)
    game.play(Action.SEND_BACK)
    assert rows(game) == "e1 e2 e4 e5 e3"
    game.play(Action.LEFT)
    assert game.play(Action.SEND_BACK) is None
    assert rows(game) == "e1 e2 e4 e5 e3"


def test_4_removes_the_dead_for_good():
    game = battle((3, 0, 1), (0, 0, 1))
    for action in [Action.FIRE, Action.REMOVE_DEAD] + [Action.LEFT] * 10:
        game.play(action)
    assert rows(game) == "e2"


def test_an_enemy_drops_a_row_at_every_bounce_only_with_descend():
    for descend, heights in [(True, {"e1": 4, "e2": 3, "e3": 7}), (False, None)]:
        game = battle((3, 4, 1, 5), (3, 16, 1, 6), (2, 4, 1, 7), descend=descend)
        game.play(Action.LEFT)
        found = {enemy.name: enemy.height for enemy in game.enemies}
        assert found == (heights or {"e1": 5, "e2": 6, "e3": 7})
        assert rows(game) == ("e2 e1 e3" if descend else "e1 e2 e3")


def test_an_enemy_that_falls_past_the_player_ends_the_game():
    game = battle((0, 1000, 1), descend=True)
    game.play(Action.LEFT)
    assert game.lost and not game.won


def test_a_game_set_up_at_the_prompts_is_won():
    done = xq("extras", "ships", stdin="x\n0\n2\n7\n3\n0\n0\n1\n4\n0\n1\nf\nright\nF\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Try again") == 4
    assert "| . . . X . . . |" in done.stdout
    assert done.stdout.endswith("You Win\n")


def test_a_descending_game_is_lost_at_the_fifth_bounce():
    done = xq("extras", "ships", "--descend", "--enemy", "6,6,1", stdin="l\n" * 9)
    assert done.stdout.count("move: ") == 5
    assert done.stdout.endswith("You Lose\n")


def test_bad_input_costs_no_move():
    # The enemy is in the player's column only at the second move.
    done = xq("extras", "ships", "--enemy", "2,1,1", stdin="f\n\n9\njump\nf\n")
    assert done.stdout.count("is not a move") == 3
    assert done.stdout.endswith("You Win\n")


@pytest.mark.parametrize("typed", [b"", b"1\n3\n", b"1\n3\n1\n1\nl\n", b"\xff\xfe\n", b"q\n"])
def test_the_end_of_input_quits_cleanly(typed):
    done = subprocess.run([*XQ, "extras", "ships"], input=typed, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.endswith(b"Goodbye.\n")


@pytest.mark.parametrize(
    ("enemy", "cause"),
    [
        ("7,1,1", "position must be 0 to 6"),
        ("1,1,0", "life must be 1 or more"),
        ("1,fast,1", "'fast' is not a whole number"),
        ("1,1", "POSITION,VELOCITY,LIFE"),
        ("1,1,1,4", "height must be 5 to 99"),
    ],
)
def test_a_bad_enemy_is_refused(enemy, cause):
    done = xq("extras", "ships", "--descend", "--enemy", enemy)
    assert done.returncode == 2
    assert done.stderr.startswith(f"xq: error: --enemy '{enemy}': ") and cause in done.stderr
