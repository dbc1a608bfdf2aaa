"""`xq engine`: UCI and UCCI on standard input and output."""

import sys

from solver.cli import options
from solver.cli.output import announce_backend
from solver.rules import Rules


def command(*, no_cache: options.NoCache = False, rules: options.RulesOnRepetition = None) -> None:
    """Speak UCI or UCCI, so that a board program can use xq as its mate solver.

    Moves are ICCS. Every score is proved: a mate, a win by the repetition rules, or a draw. With
    none, the answer is still a legal move, but xq does not judge positions and is no opponent to
    play against. `xq-engine` is the same, for a program that can pass no arguments.

    ```
    printf 'uci\\nposition fen 3k5/9/2P6/9/9/9/9/9/9/4K4 w\\ngo mate 1\\n' | xq engine
    ```
    """
    from solver.uci.session import Session

    announce_backend()
    Session(cache=not no_cache, rules=rules or Rules.WXF).run(
        line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer
    )
