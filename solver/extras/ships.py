"""The rules of Enemy ships."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from solver.extras.errors import BadValueError, within
from solver.text import say

#: The lane has positions 0 to `EDGE`.
EDGE = 6
LOWEST_START = 5
HIGHEST_START = 99
_MOVES_DEAD_PER_ENEMY = 3


class Action(Enum):
    LEFT = auto()
    RIGHT = auto()
    FIRE = auto()
    REVERSE = auto()
    SORT = auto()
    SEND_BACK = auto()
    REMOVE_DEAD = auto()


@dataclass(slots=True, eq=False)
class Enemy:
    name: str
    position: int
    velocity: int
    life: int
    #: Rows above the player. It counts only in a game with `descend`.
    height: int = LOWEST_START
    first_life: int = field(init=False)
    #: The move at whose end a dead enemy comes back.
    returns_at: int = field(init=False, default=0)

    def __post_init__(self) -> None:
        within(say("the position"), self.position, 0, EDGE)
        within(say("the height"), self.height, LOWEST_START)
        self.first_life = within(say("the life"), self.life, 1)

    @property
    def alive(self) -> bool:
        return self.life > 0

    def move(self) -> int:
        """Move by the velocity, and return the number of bounces. Landing on an edge is none."""
        unfolded = self.position + self.velocity
        overshoot = max(0, unfolded - EDGE, -unfolded)
        bounces = (overshoot + EDGE - 1) // EDGE
        self.position = EDGE - abs(unfolded % (2 * EDGE) - EDGE)
        if bounces % 2:
            self.velocity = -self.velocity
        return bounces


class Battle:
    """One game. `enemies` holds the rows, the nearest first."""

    def __init__(
        self, enemies: Iterable[Enemy], *, player: int = EDGE // 2, descend: bool = False
    ) -> None:
        self.enemies = list(enemies)
        if not self.enemies:
            raise BadValueError(say("a game needs at least one enemy"))
        self.player = within(say("the player's position"), player, 0, EDGE)
        self.descend = descend
        self.moves = 0
        self._order_by_height()

    @property
    def won(self) -> bool:
        return not any(enemy.alive for enemy in self.enemies)

    @property
    def lost(self) -> bool:
        return any(enemy.height == 0 for enemy in self.enemies)

    def play(self, action: Action) -> Enemy | None:
        """Make the player's move, then the enemies'. Returns the one hit or sent back, if any."""
        if self.won or self.lost:
            raise BadValueError(say("the game is over"))
        self.moves += 1
        affected = self._act(action)
        if not self.won:
            self._move_enemies()
        return affected

    def _act(self, action: Action) -> Enemy | None:
        match action:
            case Action.LEFT:
                self.player = max(0, self.player - 1)
            case Action.RIGHT:
                self.player = min(EDGE, self.player + 1)
            case Action.FIRE:
                return self._fire()
            case Action.REVERSE:
                for enemy in self.enemies:
                    enemy.velocity = -enemy.velocity
            case Action.SORT:
                heights = [enemy.height for enemy in self.enemies]
                self.enemies.sort(key=lambda enemy: enemy.position)
                for enemy, height in zip(self.enemies, heights, strict=True):
                    enemy.height = height
            case Action.SEND_BACK:
                return self._send_back()
            case Action.REMOVE_DEAD:
                self.enemies = [enemy for enemy in self.enemies if enemy.alive]
        return None

    def _in_column(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies if enemy.position == self.player]

    def _fire(self) -> Enemy | None:
        target = next((enemy for enemy in self._in_column() if enemy.alive), None)
        if target:
            target.life -= 1
            target.returns_at = self.moves + _MOVES_DEAD_PER_ENEMY * len(self.enemies)
        return target

    def _send_back(self) -> Enemy | None:
        front = next(iter(self._in_column()), None)
        if front:
            self.enemies.remove(front)
            if self.enemies:
                front.height = max(front.height, self.enemies[-1].height + 1)
            self.enemies.append(front)
        return front

    def _move_enemies(self) -> None:
        for enemy in self.enemies:
            if enemy.alive:
                bounces = enemy.move()
                if self.descend:
                    enemy.height = max(0, enemy.height - bounces)
            elif enemy.returns_at == self.moves:
                enemy.life = enemy.first_life
        self._order_by_height()

    def _order_by_height(self) -> None:
        if self.descend:
            self.enemies.sort(key=lambda enemy: enemy.height)
