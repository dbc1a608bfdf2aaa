import itertools
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from solver.runtime.workers import WorkerDied, ordered_map, unordered_map
from solver.text import Language, current_language, speaking
from tests.support import ROOT


def square(number):
    if number == -1:
        signal.raise_signal(signal.SIGTERM)
    if number == -2:
        raise ValueError("no square")
    if number == -3:
        time.sleep(0.3)
    return number * number


def process_of(_):
    return os.getpid()


def meet(folder):
    """Returns only once two calls are running together."""
    if folder is not None:
        (folder / str(os.getpid())).touch()
        for _ in range(300):
            if len(list(folder.iterdir())) == 2:
                return True
            time.sleep(0.02)
    return False


@pytest.mark.parametrize("jobs", [1, 2, 3])
def test_results_keep_the_order_of_the_items(jobs):
    items = [*range(500), -3, *range(3000)]
    assert list(ordered_map(square, items, jobs)) == [n * n for n in items]
    assert list(ordered_map(square, [], jobs)) == []
    assert sorted(unordered_map(square, range(900), jobs)) == [(n, n * n) for n in range(900)]
    assert multiprocessing.active_children() == []


def test_one_job_runs_in_this_process_and_two_do_not():
    assert set(ordered_map(process_of, range(9), 1)) == {os.getpid()}
    assert len(set(ordered_map(process_of, range(9), 2)) - {os.getpid()}) == 2


def test_a_dead_worker_costs_the_one_item_that_it_was_on():
    items = [-1, *range(1000), -1, -1, *range(1000), -1]
    results = list(ordered_map(square, items, 2))
    assert [isinstance(result, WorkerDied) for result in results] == [n == -1 for n in items]
    assert results[1:1001] == results[1003:-1] == [n * n for n in range(1000)]
    assert ("code 3" if sys.platform == "win32" else "signal 15") in results[0].reason


def test_slow_items_in_one_batch_of_quick_ones_are_shared_out(tmp_path):
    results = list(ordered_map(meet, [None] * 700 + [tmp_path] * 40, 2))
    assert results[-38:] == [True] * 38


def test_endless_input_is_read_only_a_little_beyond_a_slow_item():
    counter = itertools.count()
    with closing(ordered_map(square, itertools.chain([-3], counter), 2)) as results:
        assert next(results) == 9
    assert next(counter) < 5000
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_errors_come_in_their_turn(jobs):
    def broken_input():
        yield from range(300)
        raise ValueError("no more")

    for items, message in (([*range(300), -2, 5], "no square"), (broken_input(), "no more")):
        seen = []
        with pytest.raises(ValueError, match=message):
            seen.extend(ordered_map(square, items, jobs))
        assert len(seen) == 300


HELD_BY_A_THREAD = threading.Lock()


def surroundings(_):
    return HELD_BY_A_THREAD.locked(), current_language()


def test_a_process_with_threads_does_not_fork():
    """A forked worker would inherit the lock, and not the thread that is to release it."""
    held, done = threading.Event(), threading.Event()

    def hold():
        with HELD_BY_A_THREAD:
            held.set()
            done.wait(60)

    threading.Thread(target=hold).start()
    held.wait()
    try:
        with speaking(Language.CHINESE):
            assert list(ordered_map(surroundings, [0], 2)) == [(False, Language.CHINESE)]
    finally:
        done.set()


BUSY = """
import os, sys, time
from solver.runtime.workers import ordered_map
def work(_):
    os.write(1, b"busy\\n")
    time.sleep(100)
try:
    list(ordered_map(work, range(9), 2))
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the script's function needs forked workers")
@pytest.mark.parametrize("ctrl_c", [True, False])
def test_busy_workers_end_with_their_parent(ctrl_c):
    with subprocess.Popen(
        [sys.executable, "-c", BUSY],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == b"busy\n"
        if ctrl_c:
            os.killpg(parent.pid, signal.SIGINT)
        else:
            parent.kill()
        assert parent.wait(30) == (130 if ctrl_c else -signal.SIGKILL)
        # The pipe ends only when every worker, each of which holds it open, has gone.
        assert select.select([parent.stdout], [], [], 30)[0]
        assert parent.stdout.read() == b""
