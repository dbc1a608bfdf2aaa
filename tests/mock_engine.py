"""A playing engine that behaves, or misbehaves, as a test tells it to."""

import json
import shutil
import sys
from pathlib import Path

from tests.support import need

_PROGRAM = """#!{python}
import json, sys, time
dialect, fault, answers = json.loads({settings!r})
for line in sys.stdin:
    word, *rest = line.split()
    if word == dialect and fault != "mute":
        print("id name Mock <b>1</b>")
        print(dialect + "ok", flush=True)
    elif word == "isready" and fault != "mute":
        print("readyok", flush=True)
    elif word == "position":
        fen = " ".join(rest[1:3])
    elif word == "go" and fault == "crashes":
        sys.exit(1)
    elif word == "go" and fault == "hangs":
        time.sleep(600)
    elif word == "go":
        score, move = answers.get(fen, (0, "(none)"))
        print("info string score 77")
        print("info depth 1", "score cp" if dialect == "uci" else "score", score, "pv", move)
        print("bestmove", "a0i9" if fault == "illegal" else move, flush=True)
"""


def mock_engine(folder: Path, answers=None, dialect="uci", fault=""):
    """`answers` has the score and the move for each FEN."""
    need(sys.platform != "win32", "Windows does not start a script by its first line")
    path = folder / f"engine {dialect}{fault}"
    settings = json.dumps([dialect, fault, answers or {}])
    program = _PROGRAM.format(python=sys.executable, settings=settings)
    path.write_text(program, encoding="utf-8")
    path.chmod(0o755)
    return str(path)


def fairy_stockfish():
    path = shutil.which("fairy-stockfish") or shutil.which("fairy-stockfish", path="/usr/games")
    need(path, "Fairy-Stockfish is not installed")
    return path
