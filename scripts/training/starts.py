"""The positions that training searches start from. None comes from a puzzle that is held out."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from scripts.benchmark.held_out import PARTS, Puzzle, library, part_of
from solver.rules import Colour, InputError, Position
from solver.rules.squares import COLS
from solver.rules.symmetry import likeness

#: The one gives the published figures, and the other is for comparing searches and networks.
_TEST_PART, _VALIDATION_PART = 0, 1
#: How often each class of the library is drawn from, for df-pn and for the graph.
_SHARES = {"quiet": 55, "open": 20, "checks": 15, "ending": 5, "draw": 5}
_GRAPH_SHARES = {"quiet": 12, "open": 30, "ending": 13, "draw": 45}
_CHANCE_OF_A_CHANGE, _CHANCE_OF_A_CHANGE_FOR_THE_GRAPH = 0.55, 0.4
_CHANCE_OF_A_WIN_BY_RULE = 0.3
#: For the graph: that the defence is not the printed one, and that the claim is not the book's.
_CHANCE_OF_ANOTHER_REPLY, _CHANCE_OF_ANOTHER_CLAIM = 0.6, 0.2
_CHANCE_OF_A_CROSSING = 0.4
#: The ranks at which two boards may be joined.
_CUTS = (5, 6, 7)
_CHANCE_OF_A_COLOUR_SWAP = 0.04

Lines = dict[str, list[list[Position]]]
#: A board's points, and its goal.
Start = tuple[str, str]


def training_lines(shared: Path) -> Lines:
    return _lines(shared, held_out={_TEST_PART, _VALIDATION_PART}, among=set(range(PARTS)))


def validation_lines(shared: Path) -> Lines:
    return _lines(shared, held_out={_TEST_PART}, among={_VALIDATION_PART})


def _lines(shared: Path, held_out: set[int], among: set[int]) -> Lines:
    """By class, the positions along each printed line `among` these parts.

    Books copy each other, and start the same puzzle a few moves apart. So a line is left out if it
    meets any position of a line in the parts that are `held_out`.
    """
    lines = [(puzzle["class"], _positions(puzzle)) for puzzle in library(shared)]
    barred = {
        likeness(position).board
        for _, line in lines
        if part_of(line[0]) in held_out
        for position in line
    }
    kept: Lines = {kind: [] for kind in _SHARES}
    for kind, line in lines:
        if part_of(line[0]) in among and barred.isdisjoint(likeness(each).board for each in line):
            kept[kind].append(line)
    return kept


def mate_starts(lines: Lines, seed: int) -> Iterator[Start]:
    """Endless boards for df-pn, with Red to move and to attack, each with its goal."""
    rng = random.Random(seed)
    while True:
        position = _drawn(lines, rng)
        if rng.random() < _CHANCE_OF_A_CROSSING:
            position = _crossed(position, _drawn(lines, rng), rng)
        while rng.random() < _CHANCE_OF_A_CHANGE:
            position = _changed(position, rng)
        if rng.random() < _CHANCE_OF_A_COLOUR_SWAP:
            position = position.with_side(position.side.opponent)
        position = _with_red_to_move(position)
        if not position.defects():
            yield position.points, "win" if rng.random() < _CHANCE_OF_A_WIN_BY_RULE else "mate"


def graph_starts(lines: Lines, seed: int) -> Iterator[Start]:
    """The same for the graph. A proof needs every reply, so most leave the printed line."""
    rng = random.Random(seed)
    while True:
        [kind] = rng.choices(list(_GRAPH_SHARES), list(_GRAPH_SHARES.values()))
        line = rng.choice(lines[kind])
        # The start of a line is too hard to teach much.
        ply = max(rng.randrange(len(line)), rng.randrange(len(line)))
        position = line[ply]
        if ply and rng.random() < _CHANCE_OF_ANOTHER_REPLY:
            position = line[ply - 1].play_unchecked(rng.choice(line[ply - 1].legal_moves()))
        to_win = (kind != "draw" and ply % 2 == 0) != (rng.random() < _CHANCE_OF_ANOTHER_CLAIM)
        while rng.random() < _CHANCE_OF_A_CHANGE_FOR_THE_GRAPH:
            position = _changed(position, rng)
        position = _with_red_to_move(position)
        if not position.defects():
            yield position.points, "win" if to_win else "hold"


def _drawn(lines: Lines, rng: random.Random) -> Position:
    [kind] = rng.choices(list(_SHARES), list(_SHARES.values()))
    line = rng.choice(lines[kind])[::2]
    # The end of a line is too easy to teach much.
    position = _with_red_to_move(line[min(rng.randrange(len(line)), rng.randrange(len(line)))])
    if rng.random() < 0.5:
        position = position.mirrored()
    # A mate by checks teaches about quiet moves only once it is spoilt.
    return _changed(position, rng) if kind == "checks" else position


def _with_red_to_move(position: Position) -> Position:
    return position if position.side is Colour.RED else position.colour_swapped()


def _crossed(one: Position, other: Position, rng: random.Random) -> Position:
    """The attack of one puzzle, against the counterplay of another. There are too few puzzles."""
    cut = rng.choice(_CUTS) * COLS
    crossed = Position(one.points[:cut] + other.points[cut:], Colour.RED)
    has_surplus = any(crossed.points.count(letter) > 2 for letter in "RNCBrncb")
    return one if has_surplus or crossed.defects() else crossed


def _positions(puzzle: Puzzle) -> list[Position]:
    line = [Position.from_fen(puzzle["fen"])]
    with suppress(InputError):
        for move in puzzle["moves"]:
            line.append(line[-1].play(move))
    return line


def _changed(position: Position, rng: random.Random) -> Position:
    """With one piece taken off, or moved as it may move."""
    square, piece = rng.choice(list(position.pieces().items()))
    changed = position.with_piece(square, None)
    if rng.random() < 0.75 and (moves := position.pseudo_moves(square)):
        changed = changed.with_piece(rng.choice(moves).target, piece)
    return position if changed.defects() else changed
