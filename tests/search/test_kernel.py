"""The kernel under the sanitizers, and its node-count signature."""

import random
import shutil
import subprocess

import pytest

from solver.proof import Mode
from solver.search import Budget, solve
from tests.sanitizers import KERNEL, sanitized_program
from tests.support import ROOT, need, random_position

MATE_SEARCH = ("base", "board", "eval", "mate")
NETWORK = ROOT / "solver" / "search" / "mate_network.bin"

#: A refactoring leaves this alone. A change to the search states the new number in its commit.
SIGNATURE = 5_998_981


def run_sanitized(name, folder, *flags, more_sources=()):
    sources = [path for part in MATE_SEARCH for path in sorted((KERNEL / part).rglob("*.cpp"))]
    sources += [*more_sources, ROOT / "tests" / "search" / f"{name}.cpp"]
    program = sanitized_program(sources, folder, *flags)
    return subprocess.run([program, NETWORK], capture_output=True, text=True)


def test_the_kernel_checks_pass_under_the_sanitizers(tmp_path):
    done = run_sanitized("kernel_checks", tmp_path, "-fsanitize=address,undefined")
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_threads_pass_under_thread_sanitizer(tmp_path):
    # As on ARM: the plain C++ in place of SSE2, and a `char` that is unsigned.
    flags = "-fsanitize=thread", "-U__SSE2__", "-funsigned-char"
    # The graph is given no tables here, so their code is left out.
    flags += ("-Wl,--unresolved-symbols=ignore-in-object-files", "-no-pie")
    graph = [
        path for part in ("graph", "referee") for path in sorted((KERNEL / part).glob("*.cpp"))
    ]
    done = run_sanitized("thread_checks", tmp_path, *flags, more_sources=graph)
    if "unexpected memory mapping" in done.stderr:
        pytest.skip("ThreadSanitizer cannot run with this system's address randomisation")
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


@pytest.mark.parametrize("name", ["self_play", "validation", "fit"])
def test_the_training_programs_compile_against_the_kernel(name):
    need(shutil.which("g++"), "g++ is not installed")
    source = ROOT / "scripts" / "training" / f"{name}.cpp"
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", f"-I{KERNEL}", source], check=True)


def test_the_node_count_signature(native):
    rng, nodes = random.Random(1), 0
    budget = Budget(seconds=None, nodes=100_000, memory_mb=8)
    for number in range(240):
        position, mode = random_position(rng, most=12), list(Mode)[number % 2]
        nodes += solve(position, mode, budget, first=number % 3 == 0, backend=native).nodes
    assert nodes == SIGNATURE
