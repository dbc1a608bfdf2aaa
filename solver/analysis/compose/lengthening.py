"""One step backwards: a defence, the attacking move before it, and the pieces that they need."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from solver.analysis.common.edits import with_letter
from solver.analysis.compose.composer import Candidate, Composer, is_playable
from solver.analysis.compose.placing import some_of
from solver.analysis.compose.retracting import Retraction, origins, retractions, retractions_of
from solver.analysis.compose.scoring import is_promising
from solver.rules import Colour, Position, movegen
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS
from solver.rules.validation import POINTS, can_stand

#: How many of the defender's last moves are followed up, and how many moves before each.
_DEFENCES_TRIED, _ATTACKS_TRIED = 25, 6
#: By what a move captures: how likely it is to be the one that is taken back.
_DEFENCE_WEIGHTS = {"R": 2.0, "C": 1.0, "N": 1.5, "P": 0.5}
_ATTACK_WEIGHTS = {EMPTY: 1.0, "a": 0.7, "b": 0.4, "n": 0.1, "c": 0.1, "r": 0.1}
#: How many new defenders are tried as the one that took a sacrifice.
_DECOYS = 2
#: How strongly a long puzzle saves its pieces for the moves that are still to be added.
_THRIFT = 4


def one_move_longer(
    composer: Composer, candidate: Candidate, quiet: bool, end: int
) -> Candidate | None:
    """A promising one whose key is a check unless `quiet`, if one is found by effort `end`."""
    for board, defence in _defences(composer, candidate.board, candidate.mate, quiet):
        if composer.effort >= end:
            break
        if lost := _lost(composer, board, candidate.mate):
            earlier = islice(_attacks(composer, lost, defence, candidate.mate + 1), _ATTACKS_TRIED)
            candidates = (composer.candidate(before, candidate.mate + 1) for before in earlier)
            # All of them go on in the same way, so the first speaks for the rest.
            longer = next(filter(None, candidates), None)
            if longer and is_promising(composer, longer):
                return longer
    return None


def _attacks(composer: Composer, board: str, defence: Retraction, mate: int) -> Iterator[str]:
    """Boards with Red to move, from which one move leads to `board`."""
    is_key = mate == composer.spec.mate
    victims = "abncr"
    if is_key:
        # A key may take nothing but a guard, and that only as a sacrifice.
        victims = "" if defence.captured == EMPTY else "ab"
    attacks = retractions(board, red=True, captives=_spare(composer, board, victims))
    composer.tried += 4
    for attack in _shuffled(composer, attacks, _ATTACK_WEIGHTS):
        before = attack.before(board)
        must_parry = is_key and movegen.in_check(before, red=True)
        if not must_parry and not movegen.in_check(before, red=False):
            yield before


def _defences(
    composer: Composer, board: str, mate: int, quiet: bool
) -> Iterator[tuple[str, Retraction]]:
    """Boards with Black to move, each with a move that leads to `board`, or to it and a new piece.

    First come those that need no new piece, since the longest puzzles run out of pieces.
    """
    material = composer.spec.material if mate + 1 == composer.spec.mate else composer.material
    given_up = "".join(letter for letter in material.spare(board) if letter in "RCNP")
    weights = _DEFENCE_WEIGHTS | {EMPTY: _thrift(composer, mate, given_up)}
    defences = _shuffled(composer, retractions(board, red=False, captives=given_up), weights)
    plain = [(defence.before(board), defence) for defence in defences]
    composer.tried += len(plain) // 10

    def fitting(found: Iterable[tuple[str, Retraction]]) -> list[tuple[str, Retraction]]:
        return [
            (before, defence)
            for before, defence in found
            if movegen.in_check(before, red=False) != quiet
            and is_playable(before, red_to_move=False)
        ][:_DEFENCES_TRIED]

    yield from fitting(plain)
    helped = list(_with_decoys(composer, board, given_up))
    if not quiet:
        by_general = [
            (before, defence) for before, defence in plain if board[defence.target] == "k"
        ]
        helped += [
            (_with_checker(composer, before, defence), defence)
            for before, defence in by_general * 3
        ]
    composer.rng.shuffle(helped)
    composer.tried += len(helped) // 10
    yield from fitting(helped)


def _thrift(composer: Composer, mate: int, given_up: str) -> float:
    """The weight of a defence that takes nothing. It grows as the pieces to give up run short."""
    moves_to_add = composer.spec.mate - mate
    return 1.0 + _THRIFT * (moves_to_add - 1) ** 2 / (len(given_up) + 1)


def _with_decoys(composer: Composer, board: str, given_up: str) -> Iterator[tuple[str, Retraction]]:
    """A new defender stands near the general, because it has just taken a piece there."""
    row, col = divmod(board.index("k"), COLS)
    for letter in some_of(_spare(composer, board, "abncr"), _DECOYS, composer.rng):
        near = [at for at in POINTS[letter] if abs(at // COLS - row) + abs(at % COLS - col) <= 3]
        if free := [at for at in near if board[at] == EMPTY]:
            at = composer.rng.choice(free)
            fuller = with_letter(board, at, letter)
            for defence in retractions_of(fuller, at, given_up):
                if defence.captured != EMPTY:
                    yield defence.before(fuller), defence


def _with_checker(composer: Composer, board: str, defence: Retraction) -> str:
    """A new attacker is what the general runs from."""
    for letter in some_of(_spare(composer, board, "RCNP"), 1, composer.rng):
        points = origins(board, letter, defence.origin, capturing=True)
        if points := [at for at in points if at != defence.target]:
            return with_letter(board, composer.rng.choice(points), letter)
    return board


def _lost(composer: Composer, board: str, mate: int) -> str | None:
    """`board` if Black, to move, is mated within `mate`: if need be, with a flight blocked."""
    composer.tried += 1
    escape = composer.prover.refutation(Position(board, Colour.BLACK), mate)
    if escape is None:
        return board
    flight = escape.target.offset
    if board[escape.origin.offset] != "k" or board[flight] != EMPTY:
        return None
    fitting = "".join(
        letter for letter in _spare(composer, board, "abnc") if can_stand(letter, flight)
    )
    blocked = with_letter(board, flight, some_of(fitting, 1, composer.rng) or EMPTY)
    if blocked == board or not is_playable(blocked, red_to_move=False):
        return None
    composer.tried += 1
    return None if composer.prover.refutation(Position(blocked, Colour.BLACK), mate) else blocked


def _spare(composer: Composer, board: str, kinds: str) -> str:
    return "".join(letter for letter in composer.material.spare(board) if letter in kinds)


def _shuffled(
    composer: Composer, moves: Iterable[Retraction], weights: Mapping[str, float]
) -> list[Retraction]:
    """In a random order, in which a weightier capture tends to come earlier."""
    return sorted(moves, key=lambda move: composer.rng.expovariate(weights[move.captured]))
