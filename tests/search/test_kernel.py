"""The kernel under the sanitizers, and its node-count signature."""

import random
import shutil
import subprocess

from solver.proof import Mode
from solver.search import Budget, solve
from tests.support import ROOT, need, random_position

KERNEL = ROOT / "solver" / "search" / "kernel"
MATE_SEARCH = ("board", "store", "platform", "mate", "dfpn", "guide")

#: A refactoring leaves this alone. A change to the search states the new number in its commit.
SIGNATURE = 6_089_930


def test_the_kernel_checks_pass_under_the_sanitizers(tmp_path):
    compiler = shutil.which("g++")
    need(compiler, "g++ is not installed")
    sources = [path for folder in MATE_SEARCH for path in (KERNEL / folder).glob("*.cpp")]
    sources.append(ROOT / "tests" / "search" / "kernel_checks.cpp")
    flags = "-std=c++17 -O1 -pthread -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS"
    sanitizers = "-fsanitize=address,undefined -fno-sanitize-recover=all"
    program = tmp_path / "checks"
    options = [*flags.split(), *sanitizers.split(), f"-I{KERNEL}", "-o", program]
    subprocess.run([compiler, *options, *sources], check=True)
    done = subprocess.run([program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_node_count_signature(native):
    rng, nodes = random.Random(1), 0
    budget = Budget(seconds=None, nodes=100_000, memory_mb=8)
    for number in range(240):
        position, mode = random_position(rng, most=12), list(Mode)[number % 2]
        nodes += solve(position, mode, budget, first=number % 3 == 0, backend=native).nodes
    assert nodes == SIGNATURE
