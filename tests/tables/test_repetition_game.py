"""The builder's game agrees with its definition on made-up checks, under the sanitizers."""

import subprocess

from tests.sanitizers import KERNEL, sanitized_program
from tests.support import ROOT

SOURCES = (
    "base/platform base/thread_pool board/geometry referee/wxf tables/points tables/formations "
    "tables/part tables/index tables/move_table tables/unmove_generator tables/cursor "
    "tables/repetition_game"
)


def test_mutual_check_wins_nothing(tmp_path):
    sources = [KERNEL / f"{name}.cpp" for name in SOURCES.split()]
    sources += [
        ROOT / "tests" / "tables" / name for name in ("rule_graph.cpp", "repetition_checks.cpp")
    ]
    program = sanitized_program(sources, tmp_path, "-fsanitize=address")
    done = subprocess.run([program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    games = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    assert [wrong for wrong, _, _ in games] == [0] * 20
    assert sum(wins > 0 and mutual > 0 for _, wins, mutual in games) >= 5
