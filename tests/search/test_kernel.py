"""The kernel under the sanitizers, and its node-count signature."""

import random
import shutil
import subprocess

import pytest

from solver.proof import Mode
from solver.search import Budget, solve
from tests.support import ROOT, need, random_position

KERNEL = ROOT / "solver" / "search" / "kernel"
MATE_SEARCH = ("board", "store", "platform", "mate", "dfpn", "guide")

#: A refactoring leaves this alone. A change to the search states the new number in its commit.
SIGNATURE = 5_998_940


def run_sanitized(name, sanitizers, folder):
    compiler = shutil.which("g++")
    need(compiler, "g++ is not installed")
    sources = [path for part in MATE_SEARCH for path in (KERNEL / part).glob("*.cpp")]
    sources.append(ROOT / "tests" / "search" / f"{name}.cpp")
    # Forced inlining would make the instrumented build several times as slow.
    flags = "-std=c++17 -pthread -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS -Dalways_inline="
    options = [f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all", "-Og", f"-I{KERNEL}"]
    program = folder / name
    subprocess.run([compiler, *flags.split(), *options, "-o", program, *sources], check=True)
    return subprocess.run([program, KERNEL.parent / "network.bin"], capture_output=True, text=True)


def test_the_kernel_checks_pass_under_the_sanitizers(tmp_path):
    done = run_sanitized("kernel_checks", "address,undefined", tmp_path)
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_threads_pass_under_thread_sanitizer(tmp_path):
    done = run_sanitized("thread_checks", "thread", tmp_path)
    if "unexpected memory mapping" in done.stderr:
        pytest.skip("ThreadSanitizer cannot run with this system's address randomisation")
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_node_count_signature(native):
    rng, nodes = random.Random(1), 0
    budget = Budget(seconds=None, nodes=100_000, memory_mb=8)
    for number in range(240):
        position, mode = random_position(rng, most=12), list(Mode)[number % 2]
        nodes += solve(position, mode, budget, first=number % 3 == 0, backend=native).nodes
    assert nodes == SIGNATURE
