"""An engine advises, and changes no result, however it behaves."""

import json

import pytest

from solver.rules import Move, Position
from solver.rules.lines import positions_along
from solver.runtime import engines
from tests.audit_support import ENDLESS, HORSE, HORSE_LINE, check, write_collection
from tests.cli.running import xq
from tests.mock_engine import fairy_stockfish, mock_engine

LINE = ["b2b0", "a9a8"]
FEW_NODES = "--nodes", 20_000


@pytest.fixture
def book(tmp_path):
    records = [
        {"title": "红先胜", "fen": ENDLESS, "moves": LINE},
        {"title": "sound", "fen": HORSE, "moves": HORSE_LINE},
    ]
    return write_collection(tmp_path / "book.jsonl", records)


def suspecting():
    """Red wins with b2b1, and the printed move throws that away."""
    fens = [each.fen() for each in positions_along(Position.from_fen(ENDLESS), map(Move.of, LINE))]
    return dict(zip(fens, [(900, "b2b1"), (0, "a9a8"), (0, "a3a4")], strict=True))


def results(entries):
    return [[each[key] for key in ("verdict", "severity", "findings")] for each in entries]


@pytest.mark.parametrize("dialect", ["uci", "ucci"])
def test_a_suspicion_is_listed_apart_and_changes_nothing(book, tmp_path, dialect):
    engine, report = mock_engine(tmp_path, suspecting(), dialect), tmp_path / "report.html"
    alone, plain = check(book, *FEW_NODES)
    entries, done = check(book, *FEW_NODES, "--engine", engine, "--html", report)
    assert entries[0]["opinion"] == {"engine": "Mock <b>1</b>", "score": 900, "move": "b2b1"}
    assert entries[0]["suspicions"] == [
        {"path": ["b2b0"], "before": 900, "after": 0, "instead": "b2b1"}
    ]
    assert (alone[0]["opinion"], alone[0]["suspicions"]) == (None, [])
    assert (results(entries), done.returncode) == (results(alone), plain.returncode)
    assert "Mock &lt;b&gt;1" in report.read_text(encoding="utf-8")


def test_fix_writes_no_suspicion_and_the_text_calls_it_unproved(book, tmp_path):
    env, fixed = {"XQ_ENGINE": mock_engine(tmp_path, suspecting())}, tmp_path / "fixed.jsonl"
    done = xq("check", book, *FEW_NODES, "--jobs", 1, "--fix", fixed, env=env)
    assert "Unproved: Red's move 1 (b2b0) may change the result" in done.stdout
    assert fixed.read_bytes() == book.read_bytes()


def test_a_suspicion_that_is_proved_becomes_a_finding(native, tmp_path):
    after = Position.from_fen(HORSE).play("i8i7").fen()
    engine = mock_engine(tmp_path, {HORSE: (9000, "h6f7"), after: (9000, "a0c0")})
    path = write_collection(tmp_path / "a.jsonl", [{"fen": HORSE, "mate": 2, "moves": ["i8i7"]}])
    (entry,), _ = check(path, "--engine", engine)
    assert (entry["verdict"], entry["suspicions"]) == ("bad-line", [])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "it cannot be started"),
        ("mute", "it did not answer"),
        ("hangs", "it did not answer"),
        ("crashes", "it ended unexpectedly"),
        ("illegal", "which is illegal in"),
    ],
)
def test_an_engine_that_fails_is_named_and_costs_no_result(
    book, tmp_path, monkeypatch, fault, cause
):
    if fault in ("mute", "hangs"):
        monkeypatch.setattr(engines, "SECONDS_TO_STOP", 0.05)
    if fault == "mute":
        monkeypatch.setattr(engines, "SECONDS_TO_ANSWER", 0.05)
        monkeypatch.setattr(engines, "SECONDS_TO_START", 0.05)
    engine = mock_engine(tmp_path, fault=fault) + ".absent" * (fault == "missing")
    alone, plain = check(book, *FEW_NODES)
    entries, done = check(book, *FEW_NODES, "--engine", engine)
    assert (results(entries), done.returncode) == (results(alone), plain.returncode)
    assert [entry["opinion"] for entry in entries] == [None, None]
    assert cause in done.stderr
    assert engine in done.stderr


def test_a_resumed_audit_gets_the_advice_that_it_lacks(book, tmp_path):
    out = tmp_path / "out.jsonl"
    check(book, *FEW_NODES, "--out", out)
    entries, _ = check(book, *FEW_NODES, "--out", out, "--engine", fairy_stockfish())
    assert all(entry["opinion"]["engine"].startswith("Fairy") for entry in entries)
    assert entries[1]["opinion"]["move"] == "h6f7"
    assert check(book, *FEW_NODES, "--out", out)[0] == entries


def test_analyse_scores_only_the_unknown_moves():
    arguments = "analyse", ENDLESS, "--nodes", 60_000, "--engine", fairy_stockfish()
    moves = json.loads(xq(*arguments, "--json").stdout)["moves"]
    scored = [move.get("score") is not None for move in moves]
    assert scored == [move["outcome"] == "unknown" for move in moves]
    assert any(scored)
