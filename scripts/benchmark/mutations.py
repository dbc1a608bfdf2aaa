"""Whether the two checkers agree, on seeded changes to valid certificates of every claim."""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from solver.proof import Checker, Claim, FullCertificate, Mode, Proof, ProofError, verify_claim
from solver.proof.certificate import ProofNode
from solver.proof.checkers.native import check_natively
from solver.proof.compact import Compact
from solver.rules import Colour, InputError, Move, Position, Rules
from solver.rules.squares import SQUARES, Square
from solver.search import Budget
from solver.search.solver import Solver

_BUDGET = Budget(seconds=None, nodes=3_000_000, cache=False)
_MATES = [
    ("3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w", Mode.ANY, None),
    ("5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w", Mode.ANY, None),
    ("5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w", Mode.CHECKS, None),
    ("5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w", Mode.CHECKS, 2),
    ("3aka3/9/9/9/9/9/9/R8/9/3K5 w", Mode.CHECKS, None),
    ("5k3/3R5/9/9/9/9/4c3n/5A3/4A4/5K3 b", Mode.ANY, None),
]
#: Wins by perpetual check, by a kill and by a chase, and a draw.
_OUTCOMES = [
    "4k4/R8/1R7/9/9/9/9/9/9/5K2r w",
    "9/2P1R4/5k3/9/9/9/9/3r5/2p1K4/9 w",
    "9/9/3k5/8N/9/9/7p1/9/3p5/4K4 w",
    "3k1a3/9/9/9/9/9/9/9/9/3AK4 w",
]
_MOST_NODES, _SEEDS, _EACH = 120, 20, 5_000
_LETTERS = b"....KABNRCPkabnrcp"


def agreement() -> str:
    with ProcessPoolExecutor() as pool:
        verdicts = sum(pool.map(partial(compare, _EACH), range(_SEEDS)), Counter[str]())
    return f"The checkers agree on {verdicts.total():,} mutations: {dict(verdicts)}."


def compare(count: int, seed: int) -> Counter[str]:
    """The verdicts on so many mutations. Raises at the first difference."""
    rng, verdicts = random.Random(seed), Counter[str]()
    valid = [*searched_certificates(), *_random_strategies(rng, count // 100)]
    for _ in range(count):
        verdicts[_agreed(_mutated(rng.choice(valid), rng)).split()[0]] += 1
    return verdicts


def searched_certificates() -> Iterator[Compact]:
    for fen, mode, max_mate in _MATES:
        solver = Solver(_BUDGET, tables=False)
        full = solver.full_proof(solver.solve(fen, mode, max_mate=max_mate))
        assert full is not None
        yield Compact.of(full)
    for fen in _OUTCOMES:
        for rules in Rules:
            solver = Solver(replace(_BUDGET, nodes=300_000), rules=rules, tables=False)
            yield from map(Compact.of, solver.decide(fen, certify=True).certificates)


def _agreed(compact: Compact) -> str:
    native, python = (_verdict(compact, checker) for checker in (Checker.NATIVE, Checker.PYTHON))
    if native != python:
        raise AssertionError(f"native: {native}, Python: {python}, on {compact.data.hex()}")
    return python


def _verdict(compact: Compact, checker: Checker) -> str:
    try:
        if checker is Checker.NATIVE:
            return f"accepted {check_natively(compact, compact.heading(), None).longest}"
        return f"accepted {verify_claim(compact.proof(), None, checker)}"
    except ProofError:
        return "rejected"
    except InputError:
        return "unchecked"


def _mutated(compact: Compact, rng: random.Random) -> Compact:
    """Half of the changes are to the board or the claim, where they get past the reading."""
    data, points = bytearray(compact.data), len(SQUARES)
    at, kind = rng.randrange(points, len(data)), rng.randrange(8)
    if kind < 2:
        data[rng.randrange(points)] = rng.choice(_LETTERS)
    elif kind < 4:
        data[points + rng.randrange(8)] = rng.randrange(4)
    elif kind == 4:
        data[at] = (data[at] + rng.choice((-2, -1, 1, 2, 9, 128))) % 256
    elif kind == 5:
        data[at] = rng.randrange(256)
    elif kind == 6:
        del data[at : at + rng.choice((1, 2, 3, len(data)))]
    else:
        data[at:at] = data[at : at + rng.randrange(1, 4)]
    return Compact(bytes(data))


def _random_strategies(rng: random.Random, count: int) -> Iterator[Compact]:
    """Closed graphs with cycles of all kinds. Each claim on each is compared on the way."""
    for _ in range(count):
        with suppress(InputError):
            if proof := _closed(_sparse_position(rng), rng):
                for claim in (Claim.HOLDS, Claim.RULE_WIN):
                    for rules in Rules:
                        compact = Compact.of(replace(proof, claim=claim, rules=frozenset({rules})))
                        if _agreed(compact).startswith("accepted"):
                            yield compact


def _sparse_position(rng: random.Random) -> Position:
    """Black has few moves, so that the graph is small. Raises `InputError` if it is illegal."""
    points = ["."] * len(SQUARES)
    homes = {"a": (3, 5, 13, 21, 23), "b": (2, 6, 22), "p": range(81, 90)}
    for letter in [*rng.choices("RNCPAB", k=rng.randint(1, 4)), *rng.sample("aabp", 2)]:
        points[rng.choice(homes.get(letter, range(len(SQUARES))))] = letter
    for letter, colour in (("K", Colour.RED), ("k", Colour.BLACK)):
        points[rng.choice([square for square in SQUARES if square.in_palace(colour)]).offset] = (
            letter
        )
    position = Position("".join(points), Colour.RED)
    return Position.from_fen(rng.choice([position, position.colour_swapped()]).fen())


def _closed(root: Position, rng: random.Random) -> Proof | None:
    """The side to move goes to and fro between the points that it likes best."""
    liking = {square: rng.random() for square in SQUARES}
    order, numbers, nodes = [root], {root: 0}, []
    for position in order:
        move = max(position.legal_moves(), key=partial(_liking, liking), default=None)
        if move is None or len(order) > _MOST_NODES:
            return None
        after, replies = position.play_unchecked(move), {}
        for reply in after.legal_moves():
            reached = after.play_unchecked(reply)
            replies[reply.iccs] = numbers.setdefault(reached, len(order))
            order += [reached] * (replies[reply.iccs] == len(order))
        nodes.append(ProofNode(move.iccs, replies))
    return FullCertificate(
        fen=root.fen(), mode=Mode.ANY, claim=Claim.HOLDS, side=root.side, nodes=tuple(nodes)
    )


def _liking(liking: dict[Square, float], move: Move) -> float:
    return min(liking[move.origin], liking[move.target])
