"""The results file: what an earlier release wrote, what a mishap may not lose, and damage."""

import json
import os
import random
import shutil
import sqlite3

import pytest

from solver.analysis.audit.results.entries import PROVER_REVISION
from solver.analysis.audit.results.reading import entry_from_json
from solver.notation import Notation
from solver.render.audit.rows import row_html
from solver.render.audit.searching import measures
from solver.render.audit.text import entry_text
from tests.audit_support import (
    ENDLESS,
    ONE_OF_EACH,
    check,
    redone,
    stored,
    verdicts,
    write_collection,
)
from tests.cli.running import xq
from tests.support import ROOT

SOUND, COOKED, SHORTER, REFUTED, BAD_LINE, _, INVALID = ONE_OF_EACH
RELEASED = ROOT / "tests" / "released" / "f4ad6b5"
#: What the first release stored that says something of the record, and not of one search.
FACTS = ("source", "record", "title", "digest", "verdict", "fen", "mode", "result", "mate", "keys")
FACTS += ("shortest", "claim", "claims_draw", "printed", "faults", "duals", "duplicate_of")
KINDS = {"illegal-move": "illegal", "quiet-move": "quiet", "overlooked-defence": "weak-defence"}
KINDS |= {"misses-mate": "misses", "slower-move": "misses"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.jsonl"


@pytest.fixture
def book(tmp_path, out):
    path = write_collection(tmp_path / "book.jsonl", [SOUND, COOKED, BAD_LINE])
    check(path, "--out", out)
    return path


@pytest.fixture
def released(tmp_path, out):
    """The released inputs, and their results with the paths that they now have."""
    shutil.copytree(RELEASED / "inputs", tmp_path / "inputs")
    text = (RELEASED / "audit.jsonl").read_text("utf-8")
    folder = json.dumps(f"{tmp_path / 'inputs'}{os.sep}").removesuffix('"')
    out.write_text(text.replace('"inputs/', folder), "utf-8")
    return tmp_path / "inputs"


def with_old_keys(new):
    """`claim`, `claims_draw` and `faults`, from the keys that have taken their place."""
    entry = entry_from_json(json.loads(json.dumps(new)))
    faults = [
        {"kind": KINDS[found["code"]], "defence": None}
        | {key: found[key] for key in ("ply", "move", "defence", "reason") if key in found}
        for found in sorted(new["findings"], key=lambda found: found["ply"])
        if found["code"] in KINDS
    ]
    is_draw = new["claimed"]["outcome"] == "draw"
    length = entry.claim.length or (None if is_draw else entry.printed_mate)
    return new | {"claim": length, "claims_draw": is_draw, "faults": faults}


def assert_kept(old, new):
    """Keys may be added. A message is stored in English, and its code is not read back."""
    if isinstance(old, dict):
        for key in old.keys() - {"error_code", "reason_code", "warning_codes"}:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for old_item, new_item in zip(old, new, strict=True):
            assert_kept(old_item, new_item)
    else:
        assert new == old


def test_results_of_the_last_release_open_whole():
    for old in stored(RELEASED.with_name("558bb06") / "audit.jsonl"):
        assert_kept(old, with_old_keys(entry_from_json(old).to_json()))


def test_results_of_the_first_release_open_whole():
    for old in stored(RELEASED / "audit.jsonl"):
        new = with_old_keys(entry_from_json(old).to_json())
        assert {key: new[key] for key in old} == old
        assert new["prover"] == 1


def test_results_of_the_first_release_resume_and_are_judged_again_where_they_may_differ(
    released, out
):
    before, again = stored(out), [released, "--nodes", 200_000]
    unsearched = ["facing generals", "a game"]
    searched = [title for title in redone(out, *again) if title not in unsearched]
    assert searched == ["a dual", "undecided", "a stray advisor", "红先和", "第三课"]
    after = stored(out)
    changed = {"红先和": "refuted"}
    for old, new in zip(before, map(with_old_keys, after), strict=True):
        assert new.keys() >= old.keys()
        assert new["verified"] or not new["mate"]
        if old["title"] in changed:
            assert new["verdict"] == changed[old["title"]]
        elif old["verdict"] != "undecided":
            old |= {"duals": []} if new["genre"] == "ending" else {}
            assert {key: new[key] for key in FACTS} == {key: old[key] for key in FACTS}
    assert redone(out, *again) == unsearched


def test_a_printed_length_that_the_first_release_refuted_is_judged_again(tmp_path, out):
    book = write_collection(tmp_path / "book.jsonl", [SOUND])
    check(book, "--out", out)
    old = stored(RELEASED / "audit.jsonl")[2]
    (new,) = map(with_old_keys, stored(out))
    then = {key: new[key] for key in old} | {"verdict": "refuted"}
    write_collection(out, [then])
    assert verdicts(check(book, "--out", out)[0]) == ["sound"]


def test_a_stored_mate_that_is_false_does_not_get_past_the_checker(released, out):
    lines = stored(out)
    lines[2] |= {"verdict": "cooked", "keys": ["b6c8", "a6a0"]}
    write_collection(out, lines)
    (entry,), _ = check(released / "claims.jsonl", "--record", 1, "--out", out)
    assert (entry["verdict"], entry["keys"], entry["verified"]) == ("sound", ["b6c8"], True)


def test_a_resumed_result_speaks_the_language_of_the_run(released, out):
    text = xq(
        "check", released / "claims.jsonl", "--record", 7, "--out", out, "--lang", "zh"
    ).stdout
    assert "错过了 2 步杀" in text
    assert "沿用上次的结果 1 局" in text


def test_a_newer_prover_looks_again_at_what_an_older_one_left_open(tmp_path, out):
    records = [SOUND | {"mate": 2}, {"title": "open", "fen": ENDLESS}]
    book = write_collection(tmp_path / "book.jsonl", records)
    check(book, "--out", out, "--nodes", 500)
    assert {entry["prover"] for entry in stored(out)} == {PROVER_REVISION}
    assert redone(out, book, "--nodes", 500) == []
    write_collection(out, [entry | {"prover": PROVER_REVISION - 1} for entry in stored(out)])
    assert redone(out, book, "--nodes", 500) == ["open"]


def test_a_mate_that_was_stored_before_slower_keys_is_searched_for_them(tmp_path, out):
    book = write_collection(tmp_path / "book.jsonl", [SOUND, SOUND | {"title": "2", "mate": 2}])
    check(book, "--out", out)
    write_collection(out, [entry | {"prover": 4} for entry in stored(out)])
    assert (redone(out, book), redone(out, book)) == (["sound"], [])


def test_keys_may_be_missing_or_unknown(book, out):
    optional = ("patterns", "limit", "misprint", "corrected", "warning_codes", "tables", "backend")
    lines = [{k: v for k, v in entry.items() if k not in optional} for entry in stored(out)]
    write_collection(out, [entry | {"from_a_later_xq": [1]} for entry in lines])
    assert redone(out, book) == []


@pytest.mark.parametrize(
    "mishap",
    [
        ["--format", "pgn"],
        ["--format", "fen"],
        ["--format", "xqf"],
        ["--encoding", "utf-16"],
        ["--side", "black"],
        b"",
        b"\n",
        b"\x00\x01garbage",
        "cut in the second record",
        "an illegal position",
    ],
    ids=str,
)
def test_a_run_that_goes_wrong_loses_no_result(book, out, mishap):
    whole, flags = book.read_bytes(), []
    if isinstance(mishap, list):
        flags = mishap
    elif isinstance(mishap, bytes):
        book.write_bytes(mishap)
    elif mishap == "an illegal position":
        write_collection(book, [INVALID, COOKED, BAD_LINE])
    else:
        book.write_bytes(whole[: whole.index(b"\n") + 30])
    write_collection(out, [entry | {"nodes": -1} for entry in stored(out)])
    for _ in range(2):
        check(book, "--out", out, "--nodes", 2000, *flags)
        assert sorted(entry["record"] for entry in stored(out)) == [1, 2, 3]
    book.write_bytes(whole)
    entries, _ = check(book, "--out", out)
    assert [entry["nodes"] for entry in entries] == [-1] * 3
    assert stored(out) == entries


def test_a_record_that_has_become_illegal_is_stored_as_invalid(book, out):
    write_collection(book, [INVALID, COOKED, BAD_LINE])
    check(book, "--out", out)
    assert verdicts(stored(out)) == ["invalid", "cooked", "bad-line"]


def spoilt(value):
    """Every way of replacing one part of a JSON value, at any depth."""
    yield from (None, [{}], "x", -1, True, ["a0a1"], 99)
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: other} for other in spoilt(part))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in spoilt(value[0]))


def test_no_malformed_stored_line_gives_a_traceback(tmp_path, out):
    """Each spoilt line is either searched again, or good enough for every report."""
    false_draw = {"title": "红先和", "fen": COOKED["fen"], "moves": ["i6i5", "d1d0"]}
    records = [COOKED, BAD_LINE, SOUND | {"mate": 1}, false_draw]
    entries, _ = check(write_collection(tmp_path / "book.jsonl", records), "--nodes", 5000)
    old = stored(RELEASED / "audit.jsonl")
    accepted = refused = 0
    lines = [line for good in [*entries, old[6], old[8]] for line in spoilt(good)]
    for line in random.Random(0).sample(lines, 800):
        try:
            entry = entry_from_json(line)
        except ValueError:
            refused += 1
            continue
        accepted += 1
        json.dumps(entry.to_json())
        entry_text(entry, Notation.CHINESE, colour=False)
        row_html(entry, Notation.CHINESE, "", measures(entry))
    assert min(accepted, refused) > 100


@pytest.mark.parametrize(
    "damage", [{"findings": [{}]}, {"fen": 3}, {"record": 10**30}, {"line": ["z"]}]
)
def test_a_malformed_stored_line_is_searched_again(book, out, tmp_path, damage):
    first, *others = stored(out)
    write_collection(out, [first | damage, *others])
    done = xq("check", book, "--out", out, "--jobs", 1, "--html", tmp_path / "report.html")
    assert (done.returncode, "1 damaged line" in done.stderr) == (1, True)
    assert verdicts(stored(out)) == ["sound", "cooked", "bad-line"]


def test_a_full_temporary_disk_is_exit_2_with_a_message(tmp_path, out, monkeypatch):
    connect = sqlite3.connect

    def on_a_small_disk(*args, **options):
        database = connect(*args, **options)
        database.execute("PRAGMA max_page_count = 20")
        return database

    monkeypatch.setattr(sqlite3, "connect", on_a_small_disk)
    book = write_collection(tmp_path / "book.jsonl", [SOUND] * 40)
    entries, done = check(book, "--out", out)
    assert (done.returncode, "TMPDIR" in done.stderr) == (2, True)
    assert len(stored(out)) >= len(entries) > 0
