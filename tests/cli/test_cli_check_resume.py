import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec

import pytest

from tests.audit_support import (
    ENDLESS,
    LONG_RUN,
    ONE_OF_EACH,
    QUIET,
    check,
    has_lines,
    redone,
    stored,
    titles,
    verdicts,
    wait_until,
    write_collection,
)
from tests.cli.running import xq
from tests.support import ROOT, XQ, need

if sys.platform == "win32":
    pytest.skip("these tests send POSIX signals", allow_module_level=True)

SOUND, COOKED = ONE_OF_EACH[:2]


@contextmanager
def started(*command):
    with subprocess.Popen(
        list(map(str, command)),
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.jsonl"


@pytest.fixture
def long_run(tmp_path, out):
    return [write_collection(tmp_path / "book.jsonl", LONG_RUN), "--out", out, "--time", 0.39]


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)]
)
def test_a_run_that_is_killed_midway_is_carried_on(long_run, out, send, number):
    with started(*XQ, "check", *long_run, "--jobs", 2) as run:
        wait_until(has_lines(out, 50))
        send(run.pid, number)
        assert "Traceback" not in run.communicate(timeout=60)[1]
    whole = out.read_bytes().split(b"\n")[:-1]
    assert len(whole) < len(LONG_RUN)
    out.write_bytes(b"\n".join(whole)[:-99])
    entries, done = check(*long_run)
    assert entries == stored(out)
    assert verdicts(entries) == titles(LONG_RUN)
    assert set(whole[:-1]) < set(out.read_bytes().split(b"\n"))
    assert done.returncode == 1


def test_two_runs_cannot_share_a_results_file(tmp_path, out):
    book = write_collection(tmp_path / "book.jsonl", [SOUND, {"fen": ENDLESS}])
    with started(*XQ, "check", book, "--out", out, "--time", 100, "--jobs", 1):
        wait_until(has_lines(out, 1))
        assert "another xq check" in xq("check", book, "--out", out).stderr


def test_a_worker_that_dies_costs_one_record_which_the_next_run_redoes(tmp_path, out):
    need(find_spec("psutil"), "psutil, which comes with Dask, is not installed")
    import psutil

    book = write_collection(tmp_path / "book.jsonl", [{"fen": ENDLESS, "title": "slow"}] * 8)
    with started(*XQ, "check", book, "--out", out, "--time", 0.3, "--jobs", 2) as run:
        wait_until(has_lines(out, 1))
        psutil.Process(run.pid).children()[-1].kill()
        assert run.communicate(timeout=60)[1].count("signal 9") == 1
    assert ["error" in entry for entry in stored(out)].count(True) == 1
    assert redone(out, book, "--time", 0.3) == ["slow"]
    assert not any("error" in entry for entry in stored(out))


def test_only_what_has_changed_is_done_again(tmp_path, out):
    records = [SOUND, COOKED, {"title": "quiet", "fen": QUIET}, {"title": "slow", "fen": ENDLESS}]
    book = write_collection(tmp_path / "book.jsonl", records)
    check(book, "--out", out, "--nodes", 20_000)
    assert redone(out, book, "--nodes", 20_000) == redone(out, book, "--nodes", 5) == []
    assert redone(out, book, "--nodes", 20_001) == ["slow"]

    records = [COOKED | {"mate": 3}, records[2], SOUND | {"title": "moved and renamed"}]
    write_collection(book, records)
    assert redone(out, book) == ["cooked"]
    assert verdicts(stored(out)) == ["shorter", "sound", "sound"]
    assert titles(stored(out)) == titles(records)
    assert redone(out, book, "--checks") == ["cooked", "quiet"]


def test_results_of_other_files_stay_and_those_of_deleted_ones_go(tmp_path, out):
    (folder := tmp_path / "books").mkdir()
    first = write_collection(folder / "a.jsonl", [SOUND, COOKED])
    second = write_collection(folder / "b.jsonl", [COOKED])
    for args in ([first], [second], [folder / ".." / "books" / "a.jsonl", "--record", 2]):
        check(*args, "--out", out)
    assert sorted(titles(stored(out))) == ["cooked", "cooked", "sound"]
    first.unlink()
    check(folder, "--out", out)
    assert [entry["source"] for entry in stored(out)] == [str(second)]


def test_a_results_file_saved_by_an_editor_or_damaged_still_serves(tmp_path, out):
    book = write_collection(tmp_path / "book.jsonl", [SOUND, COOKED])
    check(book, "--out", out)
    first, second = out.read_bytes().splitlines()
    out.write_bytes(b"\xef\xbb\xbf" + first[:70] + b"\r\n\r\n" + second)
    entries, done = check(book, "--out", out)
    assert entries == stored(out)
    assert "1 damaged line" in done.stderr
    assert "Kept from an earlier run: 1 result" in done.stderr


def test_results_with_bare_carriage_returns_are_not_taken_for_one_torn_line(tmp_path, out):
    book = write_collection(tmp_path / "book.jsonl", [SOUND, COOKED])
    check(book, "--out", out)
    out.write_bytes(out.read_bytes().replace(b"\n", b"\r"))
    entries, done = check(book, "--out", out)
    assert entries == stored(out)
    assert "Kept from an earlier run: 2 results" in done.stderr


@pytest.mark.parametrize(
    "content", ["my notes", "a\nb\n", '{"fen": "x"}\n', '{"format": "xq-check", "version": 2}\n']
)
def test_a_file_that_holds_something_else_is_left_alone(out, content):
    out.write_text(content)
    entries, done = check(QUIET, "--out", out)
    assert (entries, done.returncode, out.read_text()) == ([], 2, content)


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_verdicts(long_run, out, tmp_path):
    need(find_spec("distributed"), "Dask is not installed")
    from distributed import LocalCluster

    with ExitStack() as stack:
        cluster = stack.enter_context(
            LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        )
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        worker += ["--host", "127.0.0.1", "--nthreads", 1, "--local-directory", tmp_path]
        worker += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        doomed, _ = (stack.enter_context(started(*worker)) for _ in range(2))
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        run = stack.enter_context(started(*XQ, "check", *long_run, "--scheduler", address))
        wait_until(has_lines(out, 10))
        doomed.kill()
        assert not has_lines(out, len(LONG_RUN))()
        assert "Traceback" not in run.communicate(timeout=120)[1]
    assert verdicts(stored(out)) == titles(LONG_RUN)
    assert not any("error" in entry for entry in stored(out))


def test_a_scheduler_that_does_not_answer_is_one_clear_error():
    need(find_spec("distributed"), "Dask is not installed")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with import_module("dask").config.set({"distributed.comm.timeouts.connect": "1s"}):
            entries, done = check(QUIET, "--scheduler", address)
    assert (entries, done.returncode) == ([], 2)
    assert f"no Dask scheduler answers at {address}" in done.stderr
