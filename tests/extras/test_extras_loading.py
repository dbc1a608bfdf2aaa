"""The small programs and the solver stay out of each other's way."""

import subprocess
import sys

import pytest

from tests.support import ROOT

PROGRAMS = {"mines", "dice", "ships", "countdown"}
LIST_MODULES = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
HIDE_TEXTUAL = "sys.modules['textual'] = None"


def run_after(setup, *args):
    code = f"import sys; {setup}; from solver.cli.main import main; main()"
    command = [sys.executable, "-c", code, *args]
    return subprocess.run(command, input="", capture_output=True, encoding="utf-8", cwd=ROOT)


@pytest.mark.parametrize("args", [["dice"], ["ships"], ["countdown", "01-01"]])
def test_a_program_loads_only_itself(args):
    loaded = set(run_after(LIST_MODULES, "extras", *args).stderr.split())
    others = {name for name in loaded if name.startswith("solver.") and "extras" not in name}
    assert {name.split(".")[1] for name in others} == {"cli", "text"}
    assert {name for name in PROGRAMS if f"solver.extras.{name}" in loaded} == {args[0]}
    assert "textual" not in loaded


def test_a_xiangqi_command_loads_none_of_them():
    loaded = run_after(LIST_MODULES, "status", "start").stderr.split()
    assert "solver.rules" in loaded
    assert not [name for name in loaded if name.startswith("solver.") and "extras" in name]


def test_without_textual_help_works_and_the_game_says_how_to_install_it():
    helped = run_after(HIDE_TEXTUAL, "extras", "mines", "--help")
    assert helped.returncode == 0 and "Minesweeper" in helped.stdout
    refused = run_after(HIDE_TEXTUAL, "extras", "mines")
    assert refused.returncode == 2
    assert "xq[games]" in refused.stderr and "Traceback" not in refused.stderr
