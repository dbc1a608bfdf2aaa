"""Every variation is judged, and an open record says what is known of its line."""

import random
import tracemalloc

import pytest

from solver.analysis.audit.run.collection import check_record
from solver.formats.reading import read_bytes
from solver.proof import Value
from solver.rules import Position
from solver.rules.lines import position_after
from solver.search import Budget
from solver.search.solver import Solver
from tests.audit_support import AMPLE, ENDLESS, HORSE, check, codes, iccs, record_of, redone
from tests.cli.running import xq
from tests.support import shared

FOR_THE_TABLE = Budget(seconds=None, nodes=3_000_000)
#: The chariot wins, unless it is given away.
CHARIOT = "3aka3/9/9/9/9/9/9/R8/9/3K5 w"
#: Only h2f2 does not lose, and no budget here settles it.
SEVEN_STARS = "4rk3/3P5/4bP3/9/9/8P/9/1p2p2C1/3p1p3/4K1RR1 w"


def pgn(fen, moves, result="*"):
    return f'[Result "{result}"]\n[FEN "{fen}"]\n\n{moves} {result}\n'


def audited(text, budget=AMPLE, **options):
    return check_record(next(read_bytes(text.encode(), "book.pgn")), budget, **options)


def in_variations(entry):
    return [(str(each.code), iccs(each.path)) for each in entry.findings if each.has_path]


def test_right_comments_accuse_nobody_and_every_move_is_judged(native):
    moves = "1. a2a3 (1. a2e2 f9e8 2. e2e7 {红胜}) (1. a2a8 d9e8 2. a8e8? f9e8 {和}) d9e8 {红胜}"
    entry = audited(pgn(CHARIOT, moves, "1-0"), FOR_THE_TABLE)
    assert (entry.verdict, in_variations(entry)) == ("sound", [])
    assert entry.to_json()["tree"] == {"moves": 9, "judged": 9}


def test_a_wrong_result_in_a_variation_is_an_error_with_its_path(backend, monkeypatch):
    monkeypatch.setenv("XQ_BACKEND", backend)
    text = pgn(HORSE, "1. h6f7 (1. h6f7 e9d9 {和棋}) e9d9 2. i8d8", "1-0")
    entry = audited(text, Budget(seconds=None, nodes=10_000))
    assert (entry.verdict, entry.severity) == ("bad-line", "error")
    assert in_variations(entry) == [("wrong-comment", ["h6f7", "e9d9"])]


def test_an_early_repetition_does_not_excuse_a_wrong_result(native):
    moves = "1. a2a3 (1. a2b2 d9e8 2. b2a2 e8d9 3. a2a4 f9e8 {黑胜}) d9e8"
    entry = audited(pgn(CHARIOT, moves, "1-0"), FOR_THE_TABLE)
    assert [code for code, _ in in_variations(entry)] == ["wrong-comment"]


def test_a_line_that_ends_in_a_repetition_may_mean_a_ruling(native):
    moves = "1. a2a3 (1. a2b2 d9e8 2. b2a2 e8d9 {和}) d9e8"
    entry = audited(pgn(CHARIOT, moves, "1-0"), FOR_THE_TABLE)
    assert in_variations(entry) == []


def test_an_illegal_move_in_a_variation_is_found_without_any_search(tmp_path):
    path = tmp_path / "book.pgn"
    path.write_text(pgn(ENDLESS, "1. b2b0 (1. b6c8 a9a0) a9a8"), encoding="utf-8")
    (entry,), done = check(path, "--nodes", 0)
    (finding,) = entry["findings"]
    assert (finding["code"], finding["path"]) == ("illegal-variation", ["b6c8", "a9a0"])
    assert done.returncode == 1


def test_a_side_line_that_refutes_the_main_one(native):
    entry = audited(pgn(HORSE, "1. i8i9 (1. h6f7 e9d9 2. i8d8)", "1/2-1/2"))
    assert ("refuting-variation", ["h6f7"]) in in_variations(entry)


def test_a_mistake_that_is_none_is_only_a_note(native):
    moves = "1. a2a3 (1. a2a4? d9e8) d9e8"
    entry = audited(pgn(CHARIOT, moves, "1-0"), FOR_THE_TABLE)
    assert (in_variations(entry), entry.severity) == ([("false-mark", ["a2a4"])], "note")


def test_the_judged_moves_agree_with_a_search_of_each_alone(native):
    rng, diagram = random.Random(25), Position.from_fen("3k5/4a4/9/9/4N4/9/4p4/9/9/4K4 w")
    record = record_of(diagram.fen(), title="和")
    for _ in range(6):
        node, position = record.root, diagram
        for _ in range(5):
            moves = set(position.legal_moves()) - {child.move for child in node.children}
            if moves:
                move = rng.choice(sorted(moves))
                node, position = node.extend([move]), position.play(move)
    entry = check_record(record, Budget(seconds=None, nodes=20_000_000))
    assert entry.judged_count == entry.move_count > 25
    for _, _, moves, outcomes in entry.variations:
        for played, value in enumerate(outcomes, 1):
            position = position_after(diagram, moves[:played])
            alone = Solver(Budget(seconds=None, nodes=20_000_000)).decide(position).value
            assert value is (alone.opposite if played % 2 else alone)


def test_an_open_record_has_its_line_marked(native, tmp_path):
    path = tmp_path / "book.pgn"
    path.write_text(pgn(SEVEN_STARS, "1. h2f2 e2f2 2. f7f8", "1/2-1/2"), encoding="utf-8")
    budget = "--nodes", 12_000_000, "--time", 600, "--no-cache"
    (entry,), _ = check(path, *budget, "--out", tmp_path / "out.jsonl")
    assert (entry["verdict"], entry["all_lose_but"]) == ("undecided", "h2f2")
    assert [ply["outcome"] for ply in entry["plies"]] == ["unknown"] * 3
    assert (entry["plies"][0]["forced"], entry["proved_from"]) == (True, None)
    text = xq("check", path, *budget, "--out", tmp_path / "out.jsonl").stdout
    assert "1. h2f2□" in text
    assert "Every first move but h2f2 loses." in text


def test_the_duals_of_a_study_keep_its_result(native):
    fen = "4k4/9/9/9/9/9/9/5A3/4r4/3A1K3 w"
    record = record_of(fen, title="红先和", moves=["f2e1"])
    entry = check_record(record, Budget(seconds=None, nodes=5_000_000), genre="puzzle")
    assert [(dual.ply, iccs(dual.others)) for dual in entry.duals] == [(1, ["d0e1"])]
    assert (entry.plies[0].forced, entry.plies[0].bounds.value) == (False, Value.DRAW)
    assert codes(entry) == []


def test_a_changed_comment_is_judged_again_and_nothing_else_is(tmp_path):
    path, out = tmp_path / "book.pgn", tmp_path / "out.jsonl"
    text = '[Event "one"]\n' + pgn(HORSE, "1. h6f7 (1. h6f7 e9d9 {红胜}) e9d9 2. i8d8", "1-0")
    path.write_text(text, encoding="utf-8")
    check(path, "--out", out)
    assert redone(out, path) == []
    path.write_text(text.replace("红胜", "黑胜"), encoding="utf-8")
    assert redone(out, path) == ["one"]


def test_memory_grows_no_faster_than_the_variations():
    def peak(count):
        rng, record = random.Random(1), record_of(ENDLESS, title="和")
        forks = [(record.root, record.position)]
        for _ in range(count):
            node, position = rng.choice(forks)
            for _ in range(3):
                if moves := position.legal_moves():
                    move = rng.choice(moves)
                    node, position = node.extend([move]), position.play(move)
            forks.append((node, position))
        tracemalloc.start()
        entry = check_record(record, Budget(seconds=None, nodes=0))
        entry.to_json()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(1)  # The imports.
    assert peak(400) < 12 * peak(40)


@pytest.mark.parametrize("name", ["v10-endgame-comments.xqf", "v16-variations.xqf"])
def test_a_right_sample_is_not_accused(native, name):
    (entry,), _ = check(shared("samples", "xqf", name), "--nodes", 2_000_000)
    assert entry["variations"]
    assert not [each for each in entry["findings"] if "path" in each and each["severity"] != "note"]
