"""`xq engine` under other people's programs: XBoard on a virtual screen, and `cchess`."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time

import cchess
import pytest

from tests.support import ROOT, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the programs are Debian's")

QUIET_KEY = "3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w - - 0 1"
PATH = os.pathsep.join([os.environ["PATH"], "/usr/games"])


@pytest.fixture
def program(tmp_path):
    """What an installation's `xq-engine` does, for the source in hand."""
    path = tmp_path / "xq-engine"
    python = shlex.join([sys.executable, "-c", "from solver.cli.main import engine; engine()"])
    path.write_text(f"#!/bin/sh\ncd {shlex.quote(str(ROOT))} && exec {python}\n")
    path.chmod(0o755)
    return path


def test_xboard_plays_a_mate_out_and_shows_its_scores(program, tmp_path):
    """With `-c` the adapter speaks UCI and sends a bare `fen`. With `-x` it speaks UCCI."""
    needed = ("xboard", "uci2wb", "xvfb-run")
    need(all(shutil.which(name, path=PATH) for name in needed), "needs xboard, uci2wb and xvfb")
    (tmp_path / "puzzle.fen").write_text(QUIET_KEY.replace("N", "H"))  # XBoard's horse.
    settings = {
        "variant": "xiangqi",
        "firstChessProgram": f"uci2wb -c {program}",
        "secondChessProgram": f"uci2wb -x {program}",
        "loadPositionFile": "puzzle.fen",
        "saveGameFile": "game.pgn",
        "matchGames": "1",
        "matchPause": "1",
        "timeControl": "5",
        "pgnExtendedInfo": "true",
        "animateMoving": "false",
        "popupExitMessage": "false",
        "saveSettingsOnExit": "false",
        "soundProgram": "",
    }
    flags = [word for name, value in settings.items() for word in (f"-{name}", value)]
    subprocess.run(
        ["xvfb-run", "--auto-servernum", "timeout", "90", "xboard", "-xponder", *flags],
        cwd=tmp_path,
        env=os.environ | {"PATH": PATH, "HOME": str(tmp_path)},
        capture_output=True,
    )
    game = (tmp_path / "game.pgn").read_text()
    assert '[Result "1-0"]' in game and "Checkmate" in game
    assert re.search(r"1\. Hc8 \{\+1000\.02/3.*\{-99\.98/2", game)


@pytest.mark.parametrize(
    ("client", "score"),
    [(cchess.UciEngine, {"mate": 2}), (cchess.UcciEngine, {"score": 9997})],
)
def test_a_client_library_reads_the_move_the_score_and_the_line(client, score, program):
    engine = client()
    assert engine.load(program)
    try:
        assert engine.wait_for_ready(60) and engine.ids["name"].startswith("xq")
        engine.go_from(QUIET_KEY, {"depth": 5})
        answer, deadline = {}, time.monotonic() + 60
        while answer.get("action") != "bestmove" and time.monotonic() < deadline:
            time.sleep(0.01)
            answer = engine.get_action() or {}
        assert answer.items() >= {"move": "b6c8", **score}.items() and len(answer["moves"]) == 3
    finally:
        engine.running = False
        engine.process.stdin.close()
        engine.process.wait(60)
        engine.join()
        engine.process.stdout.close()
