"""`xq analyse`."""

import json

import pytest

from solver.notation import Notation
from solver.proof import Outcome, Value
from solver.proof.analysis import Analysis
from solver.render.terminal.analysis import notes
from solver.rules import Move, Position
from tests.cli.running import xq
from tests.support import json_lines

BY_RULE = "4k4/R8/1R7/9/9/9/9/9/9/5K2r w"
LOST = "5k3/9/9/9/5r3/9/c8/5A3/2n2K3/3A5 w"
SOLDIER = "9/2P6/4k4/9/9/9/9/9/9/5K3 w"
DRAWN = "3ak4/1P7/9/9/9/9/9/9/p8/3K1A3 w"
KEYS = {"outcome", "at_least", "at_most", "by", "mate", "mated", "exact", "rules"}
AMPLE = ("--nodes", 3_000_000, "--time", 1000, "--memory", 32)


def analysed(*arguments, code=0, **options):
    done = xq("analyse", *arguments, "--json", **options)
    assert done.returncode == code, done.stderr
    return json_lines(done.stdout)


def test_every_move_best_first_from_the_view_of_the_side_to_move(native):
    [answer] = analysed(SOLDIER, *AMPLE)
    assert (answer["outcome"], answer["by"], answer["mate"]) == ("win", "mate", 6)
    assert all(set(move) == KEYS | {"iccs"} for move in answer["moves"])
    assert [(move["iccs"], move["outcome"], move["mate"]) for move in answer["moves"]] == [
        ("c8d8", "win", 6),
        ("c8b8", "win", 8),
        ("f0f1", "win", 8),
        ("c8c9", "draw", None),
    ]
    assert (len(answer["line"]), answer["only_move"]) == (11, None)


def test_the_text(native):
    text = xq("analyze", SOLDIER, *AMPLE).stdout
    assert "Red wins: mate in 6.\nLine: 1. c8d8" in text
    assert "4 legal moves:\n  c8d8  wins, mate in 6\n" in text
    assert "  c8c9  draws\n" in text
    chinese = xq("analyse", LOST, "--lang", "zh").stdout
    assert "黑方胜：1 步杀。" in chinese
    assert "帅四退一  负，1 步被杀" in chinese


def test_an_only_move_is_marked_once_the_others_are_proved_worse(native):
    fen = "3k5/9/9/9/9/9/9/9/r3C4/R3K4 w"
    analysis = [
        Outcome(position=Position.from_fen(fen), line=(Move.of(move),), **bounds)
        for move, bounds in [
            ("a0a1", {"at_least": Value.WIN}),
            ("a0b0", {"at_most": Value.DRAW}),
            ("a0c0", {}),
        ]
    ]
    assert Analysis.of(analysis[0], analysis).only_move is None
    assert Analysis.of(analysis[0], analysis[:2]).only_move == Move.of("a0a1")
    assert "  e0e1  draws (the only move)\n" in xq("analyse", "3k5/9/9/9/9/9/9/9/4r4/4K4 w").stdout


def test_after_plays_moves_in_any_notation(native):
    for moves in ("f0f1 i0i1", "1. 帅四进一，车9退1", "1.K4+1, R9-1"):
        [answer] = analysed(BY_RULE, "--after", moves, "--no-tables", *AMPLE)
        assert answer["after"] == ["f0f1", "i0i1"]
        assert answer["fen"] == "4k4/R8/1R7/9/9/9/9/9/5K2r/9 w"
        assert (answer["outcome"], answer["by"]) == ("win", "rule")


def test_an_illegal_move_in_after_is_named():
    [answer] = analysed(BY_RULE, "--after", "f0f1 f1f2", code=2)
    assert "--after, move 2" in answer["error"]


def test_a_repetition_in_after_is_pointed_out():
    [answer] = analysed("start", "--after", "b0c2 b9c7 c2b0 c7b9 " * 2, "--nodes", 0, code=3)
    assert answer["warning_codes"] == ["repetition-in-history"]


def test_unknown_names_the_command_that_settles_it(native):
    done = xq("analyse", "2bakab2/9/9/9/9/9/9/R8/9/3K5 w", "--nodes", 1000)
    assert done.returncode == 3
    assert "run: xq tables build KRvKAABB\n" in done.stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_collection_with_its_proofs(native, tmp_path, jobs):
    proofs = tmp_path / "proofs.jsonl"
    records = "\n".join([LOST, "4k4/9/9/9/9/9/9/9/9/4K4 w", DRAWN, BY_RULE])
    answers = analysed("-", "--proof", proofs, "--jobs", jobs, *AMPLE, stdin=records, code=2)
    assert [answer.get("outcome") for answer in answers] == ["loss", None, "draw", "win"]
    written = json_lines(proofs.read_text())
    assert [(each["version"], each["claim"], each["side"]) for each in written] == [
        (2, "mate", "black"),
        (2, "holds", "red"),
        (2, "holds", "black"),
        (2, "rule-win", "red"),
    ]
    assert xq("verify", proofs, env={"XQ_TABLES": str(tmp_path / "none")}).returncode == 0


def test_the_tree_of_a_win_by_rule(native, tmp_path):
    tree = tmp_path / "tree.json"
    analysed(BY_RULE, "--no-tables", "--tree", tree, *AMPLE)
    assert json.loads(tree.read_text())["graph"]["claim"] == "rule-win"


def test_no_file_is_written_without_a_proof(tmp_path):
    done = xq("analyse", "start", "--nodes", 0, "--proof", tmp_path / "proof.json")
    assert (done.returncode, list(tmp_path.iterdir())) == (3, [])
    assert "was not written" in done.stderr


def test_without_the_kernel_it_says_what_it_cannot_do():
    done = xq("analyse", LOST, env={"XQ_BACKEND": "python"})
    assert done.returncode == 0
    assert "Black wins: mate in 1." in done.stdout
    assert "finds only mates" in done.stderr


def test_a_long_line_without_a_capture_gets_a_note():
    def noted(plies):
        line = tuple(map(Move.of, ["b0c2", "b9c7", "c2b0", "c7b9"] * 30))[:plies]
        outcome = Outcome(position=Position.start(), at_least=Value.WIN, length=60, line=line)
        return "50 moves without a capture" in " ".join(notes(Analysis(outcome, ())))

    assert (noted(100), noted(101)) == (False, True)


def test_a_terminal_sees_results_as_they_come_and_then_none_of_them(capsys, monkeypatch):
    from solver.cli.analyse_output import AnalysisProgress

    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    move = Outcome(position=Position.start(), line=(Move.of("b0c2"),))
    progress = AnalysisProgress(Notation.ICCS)
    progress.show(Analysis(Outcome(position=Position.start()), (move,)))
    progress.close()
    assert capsys.readouterr().err.endswith("  b0c2  unknown\n\x1b[3A\r\x1b[J")
