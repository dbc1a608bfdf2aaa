import asyncio
from random import Random

import pytest
from textual import events

from solver.extras.mines import SPOTS, Look, Minefield, neighbours
from solver.extras.mines_app import Minesweeper
from tests.support import xq


def safe(field):
    return [spot for spot in SPOTS if spot not in field.mines]


def blank(field):
    return next(spot for spot in safe(field) if not field.mines_near(spot))


def test_ten_mines_lie_on_distinct_random_squares():
    layouts = {Minefield(Random(seed)).mines for seed in range(200)}
    assert len(layouts) == 200 and {len(mines) for mines in layouts} == {10}
    assert set().union(*layouts) == {(row, col) for row in range(10) for col in range(10)}


def test_a_square_counts_its_up_to_eight_neighbours():
    assert [len(neighbours(spot)) for spot in [(0, 0), (9, 4), (4, 4)]] == [3, 5, 8]
    field = Minefield(Random(1))
    for row, col in safe(field):
        near = [(r, c) for r, c in field.mines if max(abs(r - row), abs(c - col)) == 1]
        assert field.mines_near((row, col)) == len(near)


def test_a_flood_stops_at_numbers_and_spares_flags():
    field = Minefield(Random(1))
    start = blank(field)
    field.toggle_flag(flag := neighbours(start)[0])
    field.open(start)
    blanks = {spot for spot in field.opened if not field.mines_near(spot)}
    assert len(blanks) > 1 and field.look(flag) is Look.FLAGGED
    assert field.opened == {start} | {near for at in blanks for near in neighbours(at)} - {flag}


def test_there_are_no_more_flags_than_mines_and_none_on_open_squares():
    field = Minefield(Random(1), flood=False)
    field.open(opened := safe(field)[0])
    for spot in SPOTS:
        field.toggle_flag(spot)
    assert len(field.flags) == 10 and opened not in field.flags and not field.over


def test_the_game_is_won_only_when_no_hidden_square_is_left():
    field = Minefield(Random(1))
    for spot in safe(field):
        field.open(spot)
    for mine in field.mines:
        assert not field.over
        field.toggle_flag(mine)
    assert field.won


class Player:
    """Plays through the interface, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def tile(self, spot):
        return self.app.query_one(f"#tile-{spot[0]}-{spot[1]}")

    async def click(self, *spots, button=1, shift=False):
        """Send what a terminal sends. `Pilot.click` is too slow for a whole game."""
        for spot in spots:
            x, y = self.tile(spot).region.offset
            for event in (events.MouseDown, events.MouseUp):
                self.app.post_message(event(None, x, y, 0, 0, button, shift, False, False))
        # A click waits in six queues: the application, the tile twice, and its three parents.
        for _ in range(6):
            await self.pilot.pause(0)

    def text(self, spot):
        return str(self.tile(spot).render()).strip("[ ]")

    def colour(self, spot):
        red, green, blue = self.tile(spot).styles.background.rgb
        shade = "light" if max(red, green) > 160 else "dark"
        return f"{shade} {'green' if green > max(red, blue) else 'red' if red > green else 'grey'}"

    def status(self):
        return str(self.app.query_one("#status").render())

    def mines_shown(self):
        return {spot for spot in SPOTS if self.text(spot) == "*"}


def play(script, flood=True):
    async def session():
        async with Minesweeper(Random(1), flood=flood).run_test(size=(80, 24)) as pilot:
            await script(Player(pilot), pilot.app.field)

    asyncio.run(session())


@pytest.mark.parametrize("flood", [True, False])
def test_a_win_with_the_mouse(flood):
    async def script(player, field):
        await player.click(blank(field))
        hidden = [spot for spot in safe(field) if player.colour(spot) == "dark green"]
        assert (len(hidden) < 89) == flood
        await player.click(*hidden)
        for spot in safe(field):
            assert player.colour(spot) == "light green"
            assert player.text(spot) == str(field.mines_near(spot) or "")
        assert not player.mines_shown()
        await player.click(*field.mines, button=3)
        assert "You win" in player.status()
        assert player.mines_shown() == field.mines

    play(script, flood)


@pytest.mark.parametrize("flood", [True, False])
def test_a_loss_shows_the_mines_and_new_game_starts_again(flood):
    async def script(player, field):
        await player.click(min(field.mines))
        assert "You lose" in player.status()
        assert player.mines_shown() == field.mines
        await player.click(blank(field))
        assert player.colour(blank(field)) == "dark green"
        await player.pilot.click("#new-game")
        assert {player.colour(spot) for spot in SPOTS} == {"dark green"}
        fresh = player.app.field
        assert fresh.mines != field.mines
        await player.click(blank(fresh))
        assert (len(fresh.opened) > 1) == flood

    play(script, flood)


@pytest.mark.parametrize("how", [{"button": 3}, {"shift": True}])
def test_a_flag_is_set_protects_its_square_and_is_taken_away(how):
    async def script(player, field):
        mine = min(field.mines)
        await player.click(mine, **how)
        await player.click(mine)
        assert (player.colour(mine), player.status()) == ("light red", "Flags left: 9 of 10")
        await player.click(mine, **how)
        assert player.colour(mine) == "dark green"

    play(script)


def test_the_keyboard_opens_flags_starts_again_and_quits():
    async def script(player, field):
        row, col = min(field.mines)
        await player.pilot.press("up", "left", "j", "l", *["down"] * row, *["right"] * col, "f")
        assert player.colour((row, col)) == "light red"
        await player.pilot.press("f", "space")
        assert "You lose" in player.status()
        await player.pilot.press("n", "enter")
        assert player.colour((row, col)) == "light green"
        await player.pilot.press("q")
        assert player.app.return_code == 0

    play(script)


def test_without_a_terminal_it_says_so_and_does_not_wait():
    done = xq("extras", "mines", timeout=60)
    assert done.returncode == 2 and "needs a terminal" in done.stderr
