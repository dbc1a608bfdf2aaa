import random
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from solver.analysis.audit.judging import judge
from solver.analysis.audit.puzzle import Puzzle, claims_draw, why_no_puzzle
from solver.analysis.audit.run import Audit, Settings, rounds
from solver.formats import Record
from solver.formats.jsonl import record_from_json
from solver.proof import Mode
from solver.rules import Move, Position
from solver.rules.lines import positions_along
from solver.rules.symmetry import likeness
from solver.runtime.workers import unordered_map
from solver.search import Budget, reference, solve
from tests.audit_support import DUAL, ENDLESS, HORSE, HORSE_LINE, QUIET, TWO_KEYS
from tests.support import random_position

AMPLE = Budget(seconds=None, nodes=300_000)
#: Mate in 2: a1d1 is met by the futile h5d5.
FUTILE = "3k5/9/9/9/7c1/9/9/9/R8/4K4 w"


def judged(fen, budget=AMPLE, **keys):
    return judge(Puzzle.of(record_from_json({"fen": fen, **keys}), None), budget)


def test_the_claim_is_the_stated_length_else_that_of_a_line_that_mates():
    assert judged(HORSE, moves=HORSE_LINE)["claim"] == 2
    assert judged(HORSE, moves=HORSE_LINE, mate=3)["verdict"] == "shorter"
    slow = judged(HORSE, moves=["c0a2", "a0a1", *HORSE_LINE])
    assert (slow["claim"], slow["verdict"], slow["faults"][0]["ply"]) == (3, "shorter", 1)
    short_of_mate = judged(HORSE, moves=HORSE_LINE[:1])
    assert (short_of_mate["claim"], short_of_mate["verdict"]) == (None, "sound")


def test_the_mode_is_the_flag_else_the_record_else_what_the_solution_does():
    def mode(flag=None, **keys):
        return Puzzle.of(record_from_json({"fen": HORSE, **keys}), flag).mode

    assert mode() == mode(moves=["i8i7"]) == mode(moves=HORSE_LINE, mode="any") == "any"
    assert mode(moves=HORSE_LINE) == mode(Mode.CHECKS, mode="any") == "checks"


def test_a_refuted_puzzle_gets_the_defence_and_its_true_length():
    entry = judged(FUTILE, mate=1, moves=["a1d1"])
    assert (entry["verdict"], entry["mate"], entry["shortest"]) == ("refuted", 2, True)
    assert entry["faults"] == [{"kind": "misses", "ply": 1, "move": "a1d1", "defence": "h5d5"}]


def test_the_evidence_does_not_repeat_the_search(native):
    fen = "N3kCb2/4aC1r1/3an3b/2R2Nr2/9/3n3c1/9/3p5/9/3K5 w"
    solving = solve(Position.from_fen(fen), Mode.CHECKS, AMPLE).nodes
    entry = judged(fen, Budget(seconds=None, nodes=solving * 5 // 4), mode="checks")
    assert (entry["verdict"], entry["mate"], entry["finished"]) == ("sound", 25, True)


def test_a_quiet_move_is_a_fault_only_when_checks_are_required():
    entry = judged(HORSE, mate=2, mode="checks", moves=["i8i7"])
    assert (entry["verdict"], entry["faults"][0]["kind"]) == ("bad-line", "quiet")


def test_an_illegal_move_gives_way_to_the_verdicts_ahead_of_it():
    moves = ["h6f7", "e9e7"]
    found = [judged(HORSE, moves=moves, mate=mate) for mate in (1, 2, 3)]
    assert [entry["verdict"] for entry in found] == ["refuted", "bad-line", "shorter"]
    assert {(e["faults"][-1]["kind"], e["faults"][-1]["ply"]) for e in found} == {("illegal", 2)}
    little = Budget(nodes=50)
    assert judged(ENDLESS, little, moves=["a0a1"])["verdict"] == "bad-line"
    assert judged(ENDLESS, little, moves=["a0a1"], mate=9)["verdict"] == "undecided"


def test_a_dual_is_reported_and_leaves_the_verdict_alone():
    entry = judged(DUAL, moves=["b6b9", "d9d8", "a5c6"])
    assert (entry["verdict"], entry["duals_in"]) == ("sound", "printed")
    assert entry["duals"] == [{"ply": 3, "move": "a5c6", "others": ["a5b7"], "mate": 1}]
    assert judged(HORSE)["duals"] == []


def test_a_record_without_a_claim_is_never_refuted():
    already_lost = judged("3k5/2P6/9/9/9/9/9/9/9/4K4 b")
    assert (already_lost["verdict"], already_lost["finished"]) == ("undecided", True)
    draw = judged(HORSE, title="红先和", moves=HORSE_LINE)
    assert (draw["claim"], draw["claims_draw"], draw["mate"]) == (None, True, 2)


@pytest.mark.parametrize(
    ("title", "draw"),
    [
        *[(t, True) for t in ("七星聚会（红先和）", "单车例和士象全", "第3局 和", "Study (draw)")],
        ("车兵残局 第99局：车和双马（2）", True),
        *[(t, False) for t in ("政通人和", "车和炮", "似和局 红先胜", "Draw the general out", "")],
    ],
)
def test_titles_that_claim_a_draw(title, draw):
    assert claims_draw(Record(position=Position.start(), title=title)) is draw
    assert claims_draw(Record(position=Position.start(), title=title, tags={"Result": "1/2-1/2"}))


def test_games_and_headings_are_not_puzzles():
    def reason(position):
        return why_no_puzzle(Record(position=position))

    start = Position.start()
    assert "heading" in reason(start)
    assert "heading" in reason(Position.from_fen("3k5/9/9/9/9/9/9/9/9/4K4 w"))
    assert "odds" in reason(start.with_piece("b0", None).with_piece("h0", None))
    assert reason(start.play("h2e2")) is None
    assert reason(Position.from_fen("3aka3/9/9/9/9/9/4P4/9/9/R3K4 w")) is None


def test_the_four_forms_of_a_position_are_alike_and_told_apart():
    position = Position.from_fen(HORSE)
    forms = [p for q in (position, position.colour_swapped()) for p in (q, q.mirrored())]
    assert len({likeness(form).board for form in forms}) == 1
    assert len({likeness(form) for form in forms}) == 4
    assert likeness(position.with_side(position.side.opponent)).board != likeness(position).board


def test_rounds_rise_to_the_whole_budget():
    assert [rounds(s) for s in (0, 0.3, 1, 10)] == [[0], [0.3], [0.1, 1], [0.1, 1, 10]]
    assert rounds(None)[-1] is None


def test_a_later_round_that_fails_takes_away_no_verdict_and_no_other_record(monkeypatch):
    def slow_then_failing(puzzle, budget):
        if budget.seconds > 0.1 and puzzle.mate:
            raise MemoryError
        return judge(puzzle, AMPLE) | {"finished": not puzzle.mate, "seconds": budget.seconds}

    monkeypatch.setattr("solver.analysis.audit.run.judge", slow_then_failing)
    records = [record_from_json(data) for data in ({"fen": HORSE, "mate": 3}, {"fen": DUAL})]
    with closing(Audit(Settings(budget=Budget(seconds=1)))) as audit:
        entries = [entry for entry, _ in audit.run(records, partial(unordered_map, jobs=1))]
    assert [entry["verdict"] for entry in entries] == ["shorter", "sound"]
    assert "MemoryError" in entries[0]["error"]


def by_the_table(position, line, claim, mode, shortest):
    """The verdict by its definition, on the plain search."""
    along = list(positions_along(position, line))
    if claim is None and len(line) % 2 and not along[-1].has_legal_move():
        claim = (len(line) + 1) // 2
    if claim and claim != shortest:
        return "shorter" if shortest < claim else "refuted"
    for at in range(0, len(line), 2):
        if line[at] not in reference.keys(along[at], shortest - at // 2, mode):
            return "bad-line"
    return "cooked" if len(list(reference.keys(position, shortest, mode))) > 1 else "sound"


def random_line(rng, position, mode, length):
    """Mostly good attacking moves, against any defence."""
    line = []
    for ply in range(rng.choice([0, 1, 3, 5, 5, 5])):
        moves = position.legal_moves()
        if ply % 2 == 0 and rng.random() < 0.85:
            fastest = reference.shortest(position, max(0, length - ply // 2), mode) or 0
            moves = list(reference.keys(position, fastest, mode)) or moves
        if not moves:
            break
        line.append(rng.choice(moves))
        position = position.play(line[-1])
    return line


@pytest.fixture(scope="module")
def cases():
    rng, found = random.Random(5), []
    puzzles = [(Position.from_fen(fen), Mode.ANY, 2) for fen in (HORSE, TWO_KEYS, DUAL, QUIET)]
    while len(puzzles) < 30:
        position = random_position(rng)
        if (length := reference.shortest(position, 3, Mode.CHECKS) or 0) > 1:
            puzzles.append((position, Mode.CHECKS, length))
    for position, mode, length in puzzles:
        for claim in (None, None, None, length - 1, length, length + 1):
            line = random_line(rng, position, mode, length)
            keys = {"moves": [move.iccs for move in line], "mode": str(mode), "mate": claim}
            found.append((position.fen(), keys, by_the_table(position, line, claim, mode, length)))
    return found


def test_verdicts_and_evidence_agree_with_the_plain_search(cases):
    seen = Counter()
    for fen, keys, verdict in cases:
        entry = judged(fen, **keys)
        assert (entry["verdict"], entry["finished"]) == (verdict, True), (fen, keys)
        seen.update([verdict, *(fault["kind"] for fault in entry["faults"])])
        along = list(positions_along(Position.from_fen(fen), list(map(Move.of, keys["moves"]))))
        length = entry["claim" if verdict == "refuted" else "mate"]
        for fault in entry["faults"]:
            if fault["kind"] != "quiet":
                left = length - (fault["ply"] + 1) // 2
                holding = reference.refutations(along[fault["ply"]], left, Mode(keys["mode"]))
                assert Move.of(fault["defence"]) in holding
    assert seen.keys() == {
        *("sound", "cooked", "shorter", "refuted", "bad-line"),
        *("misses", "quiet", "weak-defence"),
    }


def test_a_budget_that_ends_at_any_point_gives_the_verdict_or_none(cases):
    seen = set()
    for fen, keys, verdict in cases:
        for nodes in (0, 3, 7, 15, 30, 60, 120, 250, 500):
            entry = judged(fen, Budget(seconds=None, nodes=nodes), **keys)
            assert entry["verdict"] in (verdict, "undecided"), (fen, keys, nodes)
            assert entry["verdict"] != "undecided" or not entry["finished"]
            seen.add((entry["verdict"] == "undecided", entry["finished"]))
    assert seen == {(True, False), (False, False), (False, True)}
