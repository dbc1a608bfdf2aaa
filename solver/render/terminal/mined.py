"""A puzzle found in a game, in words."""

from solver.formats import Notation, write_move
from solver.render.audit.findings import Entry, numbered, place_of
from solver.rules import Move, Position
from solver.text.safe import one_line


def mined_text(puzzle: Entry, notation: Notation) -> str:
    """`puzzle` is the JSON object that `xq mine` writes."""
    position, game = Position.from_fen(puzzle["fen"]), puzzle["game"]
    if game["played"] is None:
        fate = "The game ends here."
    elif game["missed"]:
        fate = f"Missed: the game went {write_move(position, Move.of(game['played']), notation)}."
    else:
        fate = "The key was played."
    how = " by checks" if puzzle["mode"] == "checks" else ""
    lines = [
        f"{place_of(game)}  {one_line(puzzle['title'])}",
        f"{position.side.title()} mates{how} in {puzzle['mate']}. {fate}",
        f"Solution: {numbered(position, puzzle['moves'], notation)}",
        f"Position: {puzzle['fen']}",
    ]
    if puzzle["patterns"]:
        lines.append(f"Patterns: {', '.join(puzzle['patterns'])}")
    return "\n  ".join(lines) + "\n"
