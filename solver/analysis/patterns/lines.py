"""Patterns of the moves that lead to the mate. Each test holds for the left-right mirror too."""

from solver.analysis.patterns.final import CENTRE_FILE
from solver.analysis.patterns.play import Play, Turn, points
from solver.rules import movegen
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, ROWS

(_HEART,) = points("e8")
_DOORPOSTS = points("d8 f8")
_WINGS = tuple(
    frozenset(row * COLS + col for row in range(ROWS) for col in files)
    for files in (range(3), range(COLS - 3, COLS))
)
_WINGS_OVER_RIVER = tuple(sorted(at for at in wing if at < 5 * COLS) for wing in _WINGS)


def chariot_cuts_the_heart(play: Play) -> bool:
    return any(_cuts_the_heart(turn) for turn in play.turns if turn.letter == "R")


def soldier_cuts_the_heart(play: Play) -> bool:
    return any(_cuts_the_heart(turn) for turn in play.turns if turn.letter == "P")


def scooping_the_moon(play: Play) -> bool:
    end = play.end
    return any(
        turn.after[turn.target :: COLS].replace(EMPTY, "").startswith("Ckr")
        and end.board.index("K") % COLS == CENTRE_FILE
        and end.general % COLS == turn.target
        and any(check.at % COLS == turn.target for check in end.checked_by("R"))
        for turn in play.turns
        if turn.letter == "C" and turn.target < COLS
    )


def chariot_between_cannons(play: Play) -> bool:
    if play.boards[0].count("C") < 2:
        return False
    along_rank = [
        (turn, check)
        for turn, check in play.all_checks()
        if check.at // COLS == turn.after.index("k") // COLS
    ]
    for wing in _WINGS:
        pieces = {play.start_of(c.at, turn): c.letter for turn, c in along_rank if c.at in wing}
        letters = list(pieces.values())
        if "R" in letters and letters.count("C") > 1:
            return True
    return False


def two_ghosts(play: Play) -> bool:
    if not play.end.checked_by("P"):
        return False
    for ply, board in enumerate(play.boards):
        if all(board[at] == "P" for at in _DOORPOSTS):
            left = [at for post in _DOORPOSTS if (at := play.end_of(post, ply)) is not None]
            if left and all(map(play.end.takes_part, left)):
                return True
    return False


def two_horses_at_the_spring(play: Play) -> bool:
    if not play.end.checked_by("N"):
        return False
    horses = {at for at in play.checkers if play.boards[0][at] == "N"}
    return any(len(horses & wing) > 1 for wing in _WINGS)


def spring_horse(play: Play) -> bool:
    return any(
        turn.letter == "R" and check.letter == "N" and check.via == turn.origin
        for turn, check in play.all_checks()
    )


def grinding_cinnabar(play: Play) -> bool:
    return any(
        turn.before[turn.target] in "ab" and "R" in turn.after[:COLS] and bool(turn.checks)
        for turn in play.turns
        if turn.letter == "C" and turn.origin < COLS and turn.target < COLS
    )


def hollow_cannon(play: Play) -> bool:
    """A screen that has just come onto the file found it empty, or the check would be older."""
    return any(
        check.letter == "C"
        and check.via == turn.target
        and check.at % COLS == turn.target % COLS
        and turn.origin % COLS != turn.target % COLS
        for turn, check in play.all_checks()
    )


def three_on_one_wing(play: Play) -> bool:
    start = play.boards[0]
    for wing in _WINGS_OVER_RIVER:
        pieces = [at for at in wing if start[at] in "RNCP"]
        if len(pieces) > 2 and len({start[at] for at in pieces if _works(play, at)}) > 2:
            return True
    return False


def escorting_the_buddha(play: Play) -> bool:
    """The last two moves are enough: a longer escort ends in the same way."""
    if len(play.turns) < 2:
        return False
    first, last = play.turns[-2:]
    general = first.after.index("k")
    return (
        all(t.letter == "P" and t.target == t.origin - COLS and t.checks for t in (first, last))
        and last.origin == first.target
        and play.steps[-2] == (general, general - COLS)
    )


def _cuts_the_heart(turn: Turn) -> bool:
    if turn.target != _HEART or turn.before[_HEART] != "a":
        return False
    return any(target == _HEART for _, target in movegen.legal_steps(turn.after, red=False))


def _works(play: Play, start: int) -> bool:
    """Whether the piece that starts here checks in the line, or takes part at its end."""
    if start in play.checkers:
        return True
    at = play.end_of(start)
    return at is not None and play.end.takes_part(at)
