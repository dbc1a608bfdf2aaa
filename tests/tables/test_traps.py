"""The builder's game agrees with its definition on made-up checks, under the sanitizers."""

import shutil
import subprocess

from tests.support import ROOT, need

SOURCES = (
    "board/geometry cycles/idle platform/platform endgame/points endgame/formations endgame/part "
    "endgame/layout endgame/atlas endgame/crew endgame/sweeper endgame/forward endgame/traps "
    "rule_graph"
)


def test_mutual_check_wins_nothing(tmp_path):
    compiler = shutil.which("g++")
    need(compiler, "g++ is not installed")
    # One unit compiles several times as fast as thirteen.
    files = [f"{name}.cpp" for name in SOURCES.split()] + ["trap_checks.cpp"]
    (tmp_path / "all.cpp").write_text("".join(f'#include "{file}"\n' for file in files))
    folders = [f"-I{ROOT / 'solver/search/kernel'}", f"-I{ROOT / 'tests/tables'}"]
    flags = ["-std=c++17", "-Og", "-pthread", "-fsanitize=address", "-D_GLIBCXX_ASSERTIONS"]
    program = tmp_path / "checks"
    subprocess.run([compiler, *flags, *folders, "-o", program, tmp_path / "all.cpp"], check=True)
    done = subprocess.run([program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    games = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    assert [wrong for wrong, _, _ in games] == [0] * 20
    assert sum(wins > 0 and mutual > 0 for _, wins, mutual in games) >= 5
