"""`xq verify`: what it opens, and that only a wrong proof exits with 1."""

import json
import os
import pty
import subprocess

from solver.analysis import verify as service
from solver.cli.commands import verify as command
from solver.proof.checkers import walk
from tests.cli.running import xq
from tests.support import ROOT, XQ, json_lines

RELEASED = ROOT / "tests" / "released" / "f4ad6b5" / "proofs.jsonl"


def test_released_certificates_open_whole():
    stored = json_lines(RELEASED.read_text(encoding="utf-8"))
    assert [service.read_certificate(data).to_json() for data in stored] == stored
    done = xq("verify", RELEASED, "--json")
    assert done.returncode == 0
    assert [answer["longest"] for answer in json_lines(done.stdout)] == [s["mate"] for s in stored]


def test_a_rejection_has_a_code_and_is_said_in_chinese():
    data = json.dumps(json_lines(RELEASED.read_text(encoding="utf-8"))[0] | {"mate": 1})
    done = xq("verify", "-", "--json", "--lang", "zh", stdin=data)
    [answer] = json_lines(done.stdout)
    assert (done.returncode, answer["error_code"]) == (1, "too-long")
    assert "claims mate in 1" in answer["error"]
    assert "声称 1 步杀" in xq("verify", "-", "--lang", "zh", stdin=data).stdout


def test_running_out_of_memory_rejects_nothing(monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr(service, "verify_claim", exhausted)
    done = xq("verify", RELEASED)
    assert done.returncode == 2 and "memory" in done.stderr


def test_a_closed_standard_input_is_bad_input():
    done = subprocess.run(
        [*XQ, "verify", "-"],
        preexec_fn=lambda: os.close(0),
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_a_large_certificate_shows_progress(monkeypatch):
    monkeypatch.setattr(walk, "NODES_BETWEEN_REPORTS", 2)
    monkeypatch.setenv("XQ_BACKEND", "python")
    monkeypatch.setattr(command, "_LARGE", 4)
    reader, writer = pty.openpty()
    with os.fdopen(writer, "w") as terminal:
        monkeypatch.setattr("sys.stderr", terminal)
        assert (
            len(list(service.verify_file(str(RELEASED), None, command._ProgressLine().show))) == 5
        )
    assert b"Checked 4 positions" in os.read(reader, 4096)
    os.close(reader)
