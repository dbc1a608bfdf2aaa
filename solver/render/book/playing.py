"""A puzzle as the data that the page's script plays from. The script knows no rule of the game."""

from collections.abc import Mapping
from typing import Any

from solver.formats import write_move
from solver.render.words import Words
from solver.rules import Colour, Move, Position
from solver.text.safe import one_line

Puzzle = Mapping[str, Any]

#: In place of a reply: the move is no check where it must be; no reply was worked out.
_BARRED, _NO_REPLY = "!", ""


def task(puzzle: Puzzle, words: Words) -> str:
    side = Position.from_fen(puzzle["fen"]).side
    return words.task(side, puzzle["mate"], puzzle["mode"] == "checks")


def patterns(puzzle: Puzzle, words: Words) -> str:
    pairs = zip(puzzle["patterns"], puzzle["patterns_english"], strict=True)
    return words.say(", ", "、").join(words.pattern(*pair) for pair in pairs)


def grade(puzzle: Puzzle, words: Words) -> tuple[str, str]:
    """The difficulty in stars, and in a word."""
    level, name = puzzle["difficulty"]["level"], puzzle["difficulty"]["name"]
    return "★" * level + "☆" * (5 - level), words.grade(level, name)


def playable(puzzle: Puzzle, words: Words) -> dict[str, Any]:
    position = Position.from_fen(puzzle["fen"])
    return {
        "title": one_line(puzzle["title"]),
        "task": task(puzzle, words),
        "grade": " ".join(grade(puzzle, words)),
        "patterns": patterns(puzzle, words),
        "id": f"{puzzle['fen']} {puzzle['mode']}",
        "points": position.points,
        "flip": position.side is Colour.BLACK,
        "defender": words.side(position.side.opponent),
        "mate": puzzle["mate"],
        "stages": [_stage(stage, words) for stage in puzzle["stages"]],
        "first": _first_moves(position, puzzle["stages"][0], words),
    }


def _stage(stage: Mapping[str, Any], words: Words) -> dict[str, Any]:
    """`right` is a list, since order matters; `wrong` is each move run together with its reply."""
    position = Position.from_fen(stage["fen"])
    right = []
    for move, sequel in stage["right"].items():
        after = position.play_unchecked(Move.of(move))
        entry = {"move": move, "text": _text(position, move, words)}
        if sequel:
            reply, following = sequel
            entry |= {"reply": reply, "replyText": _text(after, reply, words), "next": following}
        else:
            entry |= {"end": str(after.status())}
        right.append(entry)
    wrong = (
        move + (_BARRED if move in stage["barred"] else reply or _NO_REPLY)
        for move, reply in stage["wrong"].items()
    )
    return {"right": right, "wrong": " ".join(wrong)}


def _first_moves(
    position: Position, stage: Mapping[str, Any], words: Words
) -> dict[str, list[str]]:
    """For each wrong first move: the phrase that answers it, the move, and its refutation."""
    return {
        move: [
            "slower" if move in stage["slower"] else "refuted",
            _text(position, move, words),
            _text(position.play_unchecked(Move.of(move)), reply, words),
        ]
        for move, reply in stage["wrong"].items()
        if reply
    }


def _text(position: Position, move: str, words: Words) -> str:
    return write_move(position, Move.of(move), words.notation)
