"""`xq engine`: UCI and UCCI on standard input and output."""

import sys

from solver.cli.output import announce_backend


def command() -> None:
    """Speak UCI or UCCI, so that a board program can use xq as its mate solver.

    Moves are ICCS. A mate score means a proved mate. With no mate found, the answer is still a
    legal move, but xq does not judge positions and is no opponent to play against.

    ```
    printf 'uci\\nposition fen 3k5/9/2P6/9/9/9/9/9/9/4K4 w\\ngo mate 1\\n' | xq engine
    ```
    """
    from solver.uci.session import Session

    announce_backend()
    lines = sys.stdin.buffer if sys.stdin else ()
    Session().run(line.decode("utf-8-sig", "replace") for line in lines)
