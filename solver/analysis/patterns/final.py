"""Patterns of the final position. Each test holds for the left-right mirror too."""

from solver.analysis.patterns.picture import Attack, Picture
from solver.analysis.patterns.play import Play, points
from solver.rules.geometry import RAYS
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS

(HOME,) = points("e9")
CENTRE_FILE = 4
_ELBOWS = points("c8 g8")
_FRONT_CORNERS = points("d7 f7")
_OPPOSITE_CORNER = dict(zip(points("d9 f9 d7 f7"), points("f7 d7 f9 d9"), strict=True))
_BESIDE_HOME = points("d9 f9")
#: A horse's post, then the flights that it is there to cover.
_ANGLER_POSTS = points("c7 d9 e8"), points("g7 f9 e8")
_TIGER_POSTS = points("g6 f8 e7"), points("c6 d8 e7")


def horse_and_cannon(play: Play) -> bool:
    return any(_distance(at, play.end.general) == 2 for at in _screens(play.end, "N"))


def double_cannons(play: Play) -> bool:
    return bool(_screens(play.end, "C"))


def smothered_palace(play: Play) -> bool:
    end = play.end
    return any(_distance(at, end.general) == 1 for at in _screens(end, "a")) and _smothered(end)


def smothered_mate(play: Play) -> bool:
    return _smothered(play.end) and not smothered_palace(play)


def elbow_horse(play: Play) -> bool:
    return _horse_checked_from(play, _ELBOWS)


def palace_corner_horse(play: Play) -> bool:
    return _horse_checked_from(play, _FRONT_CORNERS)


def octagonal_horse(play: Play) -> bool:
    end = play.end
    at = _OPPOSITE_CORNER.get(end.general)
    if at is None or end.board[at] != "N" or end.blocked:
        return False
    return all(end.covers(at, flight) for flight in end.covered)


def angler_horse(play: Play) -> bool:
    end = play.end
    return any(_horse_covers(end, *post) for post in _ANGLER_POSTS) and bool(end.checked_by("RP"))


def flanking_tiger(play: Play) -> bool:
    end = play.end
    return any(
        _horse_covers(end, at, flank, front) and end.general % COLS == flank % COLS
        for at, flank, front in _TIGER_POSTS
    ) and bool(end.checked_by("R"))


def staggered_chariots(play: Play) -> bool:
    end = play.end
    for check in end.checked_by("R"):
        along_rank = _same_rank(check.at, end.general)
        for flight, attacks in end.covered.items():
            if not _on_line(check, end.general, flight) and any(
                other.letter == "R" and _same_rank(other.at, flight) == along_rank
                for other in attacks
            ):
                return True
    return False


def facing_kings(play: Play) -> bool:
    return any(len(by) == 1 and by[0].letter == "K" for by in play.end.covered.values())


def iron_bolt(play: Play) -> bool:
    end = play.end
    if end.general != HOME or not any(c.at in _BESIDE_HOME for c in end.checked_by("RP")):
        return False
    file = [at for at in RAYS[HOME][1] if end.board[at] != EMPTY]
    letters = "".join(end.board[at] for at in file)
    return letters[:2].islower() and letters[2:3] == "C" and end.takes_part(file[2])


def heaven_and_earth(play: Play) -> bool:
    end = play.end
    if end.board.count("C") < 2 or not end.checked_by("RP"):
        return False
    return any(
        heaven != earth and end.takes_part(heaven) and end.takes_part(earth)
        for earth in range(COLS)
        if end.board[earth] == "C"
        for heaven in range(CENTRE_FILE, len(end.board), COLS)
        if end.board[heaven] == "C"
    )


def double_check(play: Play) -> bool:
    return len(play.end.checks) > 1


def stalemate(play: Play) -> bool:
    return not play.end.checks


def _screens(end: Picture, letter: str) -> list[int]:
    """The points where a piece of this letter screens a checking cannon."""
    return [c.via for c in end.checked_by("C") if c.via is not None and end.board[c.via] == letter]


def _smothered(end: Picture) -> bool:
    """One checker, and only the general's own men keep it from leaving the line of the check."""
    return len(end.checks) == 1 and all(
        _on_line(end.checks[0], end.general, flight) for flight in end.covered
    )


def _on_line(check: Attack, general: int, flight: int) -> bool:
    return check.letter != "N" and _same_rank(check.at, general) == _same_rank(flight, general)


def _horse_checked_from(play: Play, posts: tuple[int, ...]) -> bool:
    """A horse has checked the general at home from one of `posts`, and still works from there."""
    return any(
        play.end.board[at] == "N"
        and any(check.at == at and turn.after[HOME] == "k" for turn, check in play.all_checks())
        and play.end.takes_part(at)
        for at in posts
    )


def _horse_covers(end: Picture, at: int, *flights: int) -> bool:
    return end.board[at] == "N" and any(end.covers(at, flight) for flight in flights)


def _same_rank(one: int, other: int) -> bool:
    return one // COLS == other // COLS


def _distance(one: int, other: int) -> int:
    return abs(one // COLS - other // COLS) + abs(one % COLS - other % COLS)
