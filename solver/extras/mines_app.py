"""Minesweeper in the terminal. The only module that needs `textual`."""

from random import Random
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.message import Message
from textual.widgets import Button, Static

from solver.extras.mines import MINES, SIZE, SPOTS, Look, Minefield, Spot
from solver.text import say

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class Tile(Static):
    """One square of the grid."""

    class Clicked(Message):
        def __init__(self, spot: Spot, flagging: bool) -> None:
            super().__init__()
            self.spot, self.flagging = spot, flagging

    def __init__(self, spot: Spot) -> None:
        super().__init__(id=f"tile-{spot[0]}-{spot[1]}", markup=False)
        self.spot = spot
        self._shown: tuple[str, str] | None = None

    def on_click(self, event: events.Click) -> None:
        if event.button in (_LEFT_BUTTON, _RIGHT_BUTTON):
            flagging = event.button == _RIGHT_BUTTON or event.shift
            self.post_message(Tile.Clicked(self.spot, flagging))

    def show(self, field: Minefield, has_cursor: bool) -> None:
        look = field.look(self.spot)
        near = field.mines_near(self.spot) if look is Look.OPEN else 0
        # The symbols keep the game playable on a terminal without colour.
        symbol = {Look.HIDDEN: "·", Look.FLAGGED: "F", Look.MINE: "*"}.get(look, str(near or " "))
        classes = [look.name.lower(), f"near-{near}", "odd" if sum(self.spot) % 2 else "even"]
        if self.spot == field.exploded:
            classes.append("exploded")
        shown = f"[{symbol}]" if has_cursor else f" {symbol} ", " ".join(classes)
        if shown != self._shown:
            self._shown = shown
            self.update(shown[0], layout=False)
            self.set_classes(shown[1])


class Minesweeper(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "mines_app.tcss"
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    # With priority, or the arrows would scroll a small terminal and Ctrl-C would only give a hint.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "up,k,K": "step(-1, 0)",
            "down,j,J": "step(1, 0)",
            "left,h,H": "step(0, -1)",
            "right,l,L": "step(0, 1)",
            "space,enter": "open",
            "f,F": "flag",
            "n,N": "new_game",
            "q,Q,ctrl+c": "quit",
        }.items()
    ]

    def __init__(self, rng: Random, *, flood: bool = True) -> None:
        super().__init__()
        self._rng, self._flood = rng, flood
        self.field = Minefield(rng, flood=flood)
        self.cursor: Spot = (0, 0)

    def compose(self) -> ComposeResult:
        yield Grid(*map(Tile, SPOTS))
        with Vertical(id="panel"):
            yield Static(say("Minesweeper"), id="title")
            yield Static(id="status")
            button = Button(say("New Game"), id="new-game", variant="success")
            button.can_focus = False
            yield button
            yield Static(_keys(), id="keys")

    def on_mount(self) -> None:
        self._redraw()

    def on_tile_clicked(self, event: Tile.Clicked) -> None:
        self.cursor = event.spot
        if event.flagging:
            self.action_flag()
        else:
            self.action_open()

    def on_button_pressed(self) -> None:
        self.action_new_game()

    def action_step(self, rows: int, cols: int) -> None:
        self.cursor = (self.cursor[0] + rows) % SIZE, (self.cursor[1] + cols) % SIZE
        self._redraw()

    def action_open(self) -> None:
        self.field.open(self.cursor)
        self._redraw()

    def action_flag(self) -> None:
        self.field.toggle_flag(self.cursor)
        self._redraw()

    def action_new_game(self) -> None:
        self.field = Minefield(self._rng, flood=self._flood)
        self._redraw()

    def _redraw(self) -> None:
        for tile in self.query(Tile):
            tile.show(self.field, tile.spot == self.cursor)
        self.query_one("#status", Static).update(_status(self.field))


def _keys() -> str:
    lines = [
        say("[b]Open[/b]  click, Space, Enter"),
        say("[b]Flag[/b]  right or shift-click, F"),
        say("[b]Move[/b]  arrows, H J K L"),
        say("[b]New[/b]   N"),
        say("[b]Quit[/b]  Q"),
    ]
    return "\n".join(lines)


def _status(field: Minefield) -> str:
    if field.won:
        return say("[b]You win![/b] Every mine is flagged.")
    if field.lost:
        return say("[b]You lose.[/b] That was a mine.")
    lines = [say("Flags left: {left} of {mines}", left=field.flags_left, mines=MINES)]
    if len(field.opened) == len(SPOTS) - MINES:
        lines.append(say("Only mines remain: flag them."))
    return "\n".join(lines)
