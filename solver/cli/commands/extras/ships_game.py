"""The prompts and the picture of `xq extras ships`."""

import io
import re
import sys
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from solver.extras.errors import BadValueError, within
from solver.extras.ships import EDGE, HIGHEST_START, LOWEST_START, Action, Battle, Enemy
from solver.text import say

_T = TypeVar("_T")

_ACTIONS = {
    "l": Action.LEFT,
    "left": Action.LEFT,
    "r": Action.RIGHT,
    "right": Action.RIGHT,
    "f": Action.FIRE,
    "fire": Action.FIRE,
    "1": Action.REVERSE,
    "2": Action.SORT,
    "3": Action.SEND_BACK,
    "4": Action.REMOVE_DEAD,
}


def run(given: list[str], player: int, descend: bool) -> None:
    """Play one game, with the enemies `given` as options or else asked for."""
    within("--position", player, 0, EDGE)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        enemies = [_given_enemy(row, text, descend) for row, text in enumerate(given)]
        _play(Battle(enemies or _ask_enemies(), player=player, descend=descend))
    except EOFError:
        print(say("Goodbye."))


def _help() -> str:
    lines = [
        say("l left   r right   f fire   q quit"),
        say("1 reverse every enemy         2 sort the rows by position"),
        say("3 send the one in front back  4 remove the dead for good"),
    ]
    return "\n".join(f"  {line}" for line in lines)


def _play(battle: Battle) -> None:
    print(_help())
    _print_field(battle)
    while not (battle.won or battle.lost):
        action = _ask(say("move: "), _action)
        affected = battle.play(action)
        if action is Action.FIRE:
            print(say("Hit {enemy}.", enemy=affected.name) if affected else say("Miss."))
        elif action is Action.SEND_BACK:
            print(
                say("Sent {enemy} back.", enemy=affected.name)
                if affected
                else say("No enemy is in front of you.")
            )
        _print_field(battle)
    print(say("You Win") if battle.won else say("You Lose"))


def _ask(prompt: str, read: Callable[[str], _T]) -> _T:
    """Ask until `read` accepts the answer. Raises `EOFError` when the player leaves."""
    while True:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not (line and sys.stdin.isatty()):
            print()  # No terminal has echoed the end of the line.
        answer = unicodedata.normalize("NFKC", line).strip().lstrip("\ufeff").lower()
        if not line or answer in ("q", "quit"):
            raise EOFError
        try:
            return read(answer)
        except BadValueError as error:
            print(say("Try again: {error}", error=error))


def _action(text: str) -> Action:
    if text not in _ACTIONS:
        raise BadValueError(
            say("{text!r} is not a move. The moves are\n{moves}", text=text[:20], moves=_help())
        )
    return _ACTIONS[text]


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadValueError(say("{text!r} is not a whole number", text=text[:20])) from None


def _ask_enemies() -> list[Enemy]:
    count = _ask(
        say("How many enemies? "), lambda text: within(say("the number"), _number(text), 1)
    )
    return [_ask_enemy(row) for row in range(count)]


def _ask_enemy(row: int) -> Enemy:
    name = f"e{row + 1}"
    position = _ask(
        say("{enemy} position (0 to {edge}): ", enemy=name, edge=EDGE),
        lambda text: within(say("the position"), _number(text), 0, EDGE),
    )
    velocity = _ask(say("{enemy} velocity (negative is leftward): ", enemy=name), _number)
    life = _ask(
        say("{enemy} life: ", enemy=name), lambda text: within(say("the life"), _number(text), 1)
    )
    return Enemy(name, position, velocity, life, LOWEST_START + row)


def _given_enemy(row: int, text: str, descend: bool) -> Enemy:
    try:
        parts = re.split(r"\s*[,，:\s]\s*", text.strip())
        if len(parts) not in (3, 4):
            raise BadValueError(say("write POSITION,VELOCITY,LIFE, as in 2,-1,3"))
        position, velocity, life, *height = map(_number, parts)
        if not height:
            return Enemy(f"e{row + 1}", position, velocity, life, LOWEST_START + row)
        if not descend:
            raise BadValueError(say("a height needs --descend"))
        within(say("the height"), height[0], LOWEST_START, HIGHEST_START)
        return Enemy(f"e{row + 1}", position, velocity, life, height[0])
    except BadValueError as error:
        raise BadValueError(say("--enemy {text!r}: {error}", text=text[:40], error=error)) from None


def _print_field(battle: Battle) -> None:
    rows: dict[int, list[Enemy]] = {}
    for place, enemy in enumerate(battle.enemies, 1):
        rows.setdefault(enemy.height if battle.descend else place, []).append(enemy)
    print()
    for height in range(max(rows), -1, -1):
        enemies = rows.get(height, [])
        cells = ["."] * (EDGE + 1)
        if height == 0:
            cells[battle.player] = "A"
        for enemy in sorted(enemies, key=lambda enemy: enemy.alive):
            cells[enemy.position] = _symbol(enemy)
        notes = "; ".join(_note(enemy, battle.moves) for enemy in enemies)
        print(f"  | {' '.join(cells)} |  {notes}".rstrip())
    print(f"    {' '.join(map(str, range(EDGE + 1)))}")


def _symbol(enemy: Enemy) -> str:
    if not enemy.alive:
        return "X"
    if enemy.velocity == 0:
        return "o"
    return ">" if enemy.velocity > 0 else "<"


def _note(enemy: Enemy, moves: int) -> str:
    if enemy.alive:
        return say(
            "{enemy} life {life}, velocity {velocity:+}",
            enemy=enemy.name,
            life=enemy.life,
            velocity=enemy.velocity,
        )
    return say("{enemy} dead, back in {moves}", enemy=enemy.name, moves=enemy.returns_at - moves)
