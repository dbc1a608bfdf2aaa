"""Helpers that tests share."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from solver.rules import Colour, Position
from solver.rules.squares import SQUARES

ROOT = Path(__file__).resolve().parent.parent
XQ = [sys.executable, "-m", "solver"]


def need(present, reason):
    """Skip without something that the test needs; in CI, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(*parts):
    """A path in the shared data folder. Call it inside a test, which it may skip."""
    folder = ROOT.parent / "shared"
    need(folder.is_dir(), "the folder ../shared, with the real puzzles and files, is absent")
    return folder.joinpath(*parts)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def suite(name):
    return json_lines(shared("suites", f"{name}.jsonl").read_text(encoding="utf-8"))


def xq(*args, stdin="", env=None, timeout=300):
    """Run the command as a user would, from the project's root."""
    return subprocess.run(
        [*XQ, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | (env or {}),
        timeout=timeout,
        check=False,
    )


def random_position(rng: random.Random, red="RRNNCCPPPAB", black="rncppaabb", most=9):
    """A legal position with pieces drawn from `red` and `black`, crowded near Black's palace."""
    while True:
        points = ["."] * 90
        for letter, colour in (("K", Colour.RED), ("k", Colour.BLACK)):
            points[rng.choice([s for s in SQUARES if s.in_palace(colour)]).offset] = letter
        pool = red + black
        for letter in rng.sample(pool, rng.randint(2, min(most, len(pool)))):
            if letter in "Aa":
                home = Colour.RED if letter == "A" else Colour.BLACK
                choices = [s for s in SQUARES if s.in_palace(home)]
            else:
                choices = SQUARES[:45] if rng.random() < 0.6 else SQUARES
            at = rng.choice(choices).offset
            if points[at] == ".":
                points[at] = letter
        position = Position("".join(points))
        if not position.defects():
            return position


def scattered(rng, letters):
    """A legal position of the generals and these attackers, with the soldiers over the river."""
    while True:
        points = ["."] * 90
        for letter in letters:
            points[rng.randrange(*{"P": (45,), "p": (45, 90)}.get(letter, (90,)))] = letter
        points[9 * rng.randrange(3) + rng.randrange(3, 6)] = "k"
        points[9 * rng.randrange(7, 10) + rng.randrange(3, 6)] = "K"
        position = Position("".join(points), rng.choice(list(Colour)))
        if points.count(".") == 88 - len(letters) and not position.defects():
            return position


def random_game(rng: random.Random, plies=120):
    """Yield the positions of a game of random moves."""
    position = Position.start()
    for _ in range(plies):
        yield position
        if not (moves := position.legal_moves()):
            return
        position = position.play_unchecked(rng.choice(moves))
