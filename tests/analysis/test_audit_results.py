"""Claims of a win, a draw or a loss; the printed line for both sides; likely misprints."""

import json

import pytest

from solver.analysis.audit.case import Case
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.run.collection import check_record
from solver.analysis.audit.searches import Searches
from solver.analysis.audit.walking import walk_line
from solver.analysis.genre import Genre
from solver.formats.reading import read_bytes
from solver.proof import Outcome, Value
from solver.rules import Move, Position
from solver.rules.lines import position_after
from solver.search import Budget, solve
from solver.search.solver import Solver
from tests.audit_support import (
    AMPLE,
    FUTILE,
    HORSE,
    HORSE_LINE,
    TWO_KEYS,
    codes,
    iccs,
    judged,
    record_of,
)
from tests.support import suite

WIN, DRAW, LOSS = ({"tags": {"Result": result}} for result in ("1-0", "1/2-1/2", "0-1"))
#: A chariot cannot break a full guard.
FULL_GUARD = "2bakab2/9/9/9/9/9/9/R8/9/3K5 w"
#: Red can do nothing about the chariots.
LOST = "4k4/9/9/9/9/9/9/r8/1r7/3K5 w"
#: Red wins, since Black has only perpetual check against the mate.
BY_RULE = "4k4/R8/1R7/9/9/9/9/9/9/5K2r w"
#: Black threatens a mate in 1.
OPENING = "rnbaka2r/4n4/7cb/p1p1p1p1p/9/2c3PC1/P1P1P3P/9/4A3C/RNBAK1BNR w"
SMALL = Budget(seconds=None, nodes=30_000)


def ends_in_mate(entry, finding):
    line = entry.printed[: finding.line_from] + finding.line
    return bool(finding.line) and not position_after(entry.position, line).has_legal_move()


def test_a_draw_that_is_a_forced_mate_is_refuted_with_the_mate():
    entry = judged(HORSE, title="红先和")
    assert (entry.verdict, entry.severity, codes(entry)) == ("refuted", "error", ["wrong-result"])
    assert iccs(entry.findings[0].line) == HORSE_LINE


def test_a_refuted_draw_names_the_printed_move_that_misses_the_win():
    entry = judged(HORSE, title="红先和", moves=["i8i7", "e9d9"])
    missed = entry.findings[-1]
    assert (entry.verdict, missed.code, missed.ply) == ("refuted", "win-given-away", 1)
    assert iccs([missed.move, missed.instead]) == ["i8i7", "h6f7"]


@pytest.mark.parametrize(
    ("fen", "right", "wrong"), [(FULL_GUARD, DRAW, WIN), (LOST, LOSS, DRAW), (BY_RULE, WIN, DRAW)]
)
def test_each_kind_of_result_is_proved_or_refuted(native, fen, right, wrong):
    budget = Budget(seconds=None, nodes=3_000_000)
    assert judged(fen, budget, **right).verdict == "sound"
    entry = judged(fen, budget, **wrong)
    assert (entry.verdict, entry.verified, entry.finished) == ("refuted", True, True)


def test_a_win_without_a_printed_mate_may_have_two_keys():
    assert (judged(TWO_KEYS).verdict, judged(TWO_KEYS, **WIN).verdict) == ("cooked", "sound")


def test_a_cook_gets_a_mend_that_keeps_the_authors_key():
    entry = check_record(record_of(TWO_KEYS, moves=["i6g7"]), AMPLE, mends=True)
    mended = judged(entry.mend.position.fen(), mate=2)
    assert (entry.verdict, mended.verdict, mended.key.iccs) == ("cooked", "sound", "i6g7")


def test_a_win_whose_length_is_open_holds(native):
    entry = check_record(BY_RULE, Budget(seconds=None, nodes=1_000_000), genre=Genre.PUZZLE)
    assert (entry.verdict, entry.is_flawed, entry.outcome.value) == ("holds", False, "win")


def test_a_printed_mate_against_a_weak_defence_is_right_with_a_note():
    entry = judged("9/c2k5/8R/7N1/9/9/9/9/8n/4K4 w", moves=["h6f7", "d8d9", "i7i9"], **WIN)
    assert (entry.verdict, entry.severity, entry.solution.mate) == ("sound", "note", 3)
    assert (entry.findings[0].code, entry.findings[0].ply) == ("weaker-defence", 2)


def test_a_slower_win_is_a_note_where_only_a_win_is_claimed():
    entry = judged(FUTILE, moves=["a1a2"], **WIN)
    assert (entry.verdict, codes(entry), entry.findings[0].line[0].iccs) == (
        "sound",
        ["slower-move"],
        "a1d1",
    )


def test_a_move_that_lets_the_other_side_mate_is_an_error_with_the_ply_and_the_remedy():
    entry = judged(HORSE, moves=["c0a2", "a0a1"], **WIN)
    finding = entry.findings[0]
    assert (entry.verdict, finding.code, finding.ply) == ("bad-line", "result-changes", 1)
    assert (finding.move.iccs, finding.instead.iccs) == ("c0a2", "h6f7")
    assert ends_in_mate(entry, finding)


def test_a_record_that_claims_nothing_may_be_showing_a_mistake():
    entry = judged(HORSE, moves=["c0a2", "a0a1"])
    assert (entry.is_flawed, codes(entry)) == (False, ["win-given-away"])


@pytest.mark.parametrize(
    ("result", "ply", "comment", "is_error"),
    [
        (WIN, 1, "败着！应改走马二进四。", False),
        (WIN, 1, "妙手。", True),
        (WIN, 2, "? Black could have mated.", False),
        (LOSS, 1, "A mistake.", False),
        (LOSS, 2, "A mistake.", True),
    ],
)
def test_a_mistake_that_the_book_points_out_is_no_error(result, ply, comment, is_error):
    record = record_of(HORSE, moves=["c0a2", "a0a1"], **result)
    list(record.root.walk())[ply].comment = comment
    entry = check_record(record, AMPLE)
    assert (entry.severity == "error", "marked-mistake" in codes(entry)) == (is_error, not is_error)


def test_a_mate_beyond_the_move_limit_does_not_refute_a_draw():
    position, shuffle = Position.from_fen(FULL_GUARD), ["a2a3", "e9e8", "a3a2", "e8e9"]
    for laps, is_disproved in ((10, True), (40, False)):
        line = tuple(map(Move.of, shuffle * laps))
        win = Outcome(position=position, at_least=Value.WIN, length=2 * laps, line=line)
        assert Searches(Solver()).disproves(win, {Value.DRAW}) is is_disproved


def test_the_line_is_judged_even_where_the_diagram_is_beyond_the_budget():
    assert judged(OPENING, SMALL, **DRAW).verdict == "undecided"
    entry = judged(OPENING, SMALL, moves=["g4g5"], **DRAW)
    assert (entry.verdict, entry.findings[0].ply) == ("bad-line", 1)
    assert ends_in_mate(entry, entry.findings[0])


@pytest.mark.parametrize(("move", "mate"), [("h6f7", 2), ("i8i7", None)])
def test_a_first_move_that_the_walk_proves_to_win_settles_the_diagram(move, mate):
    case = Case(Puzzle.of(record_of(HORSE, moves=[move], **WIN)), Solver(AMPLE), as_mate=False)
    walk_line(case)
    assert (case.outcome.mate, case.outcome.exact) == (mate, False)
    assert (case.outcome.value is Value.WIN) == bool(mate)


def test_a_line_that_repeats_against_its_claim_gets_a_note():
    checks = ["b1b8", "e8e7", "b8b7", "e7e8", *["b7b8", "e8e7", "b8b7", "e7e8"] * 2]
    entry = judged("r1b2ab1r/4k4/9/9/9/9/9/9/1R7/3K5 w", SMALL, moves=checks, **DRAW)
    assert "repetition" in codes(entry)
    assert len(entry.printed) == len(checks)


@pytest.mark.parametrize(
    "slip",
    [
        lambda right: right.with_piece("i8", None),
        lambda right: right.with_piece("i8", None).with_piece("i7", "R"),
        lambda right: right.with_piece("h6", "n"),
        lambda right: right.with_piece("e1", None),
    ],
    ids=["missing", "one point off", "wrong colour", "an illegal diagram"],
)
def test_a_misprint_is_offered_under_which_the_printed_line_is_right(slip):
    wrong = slip(Position.from_fen(HORSE))
    line = json.dumps({"fen": wrong.fen(), "moves": HORSE_LINE, "mate": 2})
    entry = check_record(next(read_bytes(line.encode(), "book.jsonl")), AMPLE)
    assert entry.severity == "error"
    assert judged(entry.misprint.position.fen(), moves=HORSE_LINE, mate=2).verdict == "sound"


def test_a_misprint_is_found_from_moves_that_name_no_rank():
    wrong = Position.from_fen(HORSE).with_piece("i8", None).with_piece("i7", "R")
    entry = judged(wrong.fen(), moves=["马二进四", "将5平4", "车一平六"], mate=2)
    assert (entry.is_flawed, entry.misprint.position.fen()) == (True, HORSE)


def test_the_wrong_side_to_move_is_a_misprint_and_an_added_chariot_is_none():
    entry = judged(LOST, mate=solve(LOST.replace(" w", " b")).mate)
    assert (entry.verdict, entry.misprint.edits, entry.misprint.position.side) == (
        "refuted",
        (),
        "black",
    )
    assert judged(LOST, **WIN).misprint is None


def test_every_published_erratum_is_an_error_with_the_ply_and_the_mate(native):
    library = {record["id"]: record for record in suite("library")}
    for erratum in suite("errata"):
        entry = judged(
            budget=Budget(seconds=None, nodes=60_000), advise=False, **library[erratum["id"]]
        )
        found = [
            f for f in entry.findings if (f.ply, f.length) == (erratum["ply"], erratum["mate"])
        ]
        assert found, erratum
        assert (found[0].severity, ends_in_mate(entry, found[0])) == ("error", True)
