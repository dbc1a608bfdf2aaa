"""What the proof graph does with printed variations, and with bitbases."""

from solver.proof import Value, packed
from solver.render.outcome import outcome_text
from solver.rules import Colour, Position
from solver.rules.goals import Goal, Question
from solver.rules.lines import position_after
from solver.search import Budget, decide
from solver.search.mates.hints import Hint
from solver.search.meter import Meter
from solver.search.solver import Solver
from solver.tables import probe, proves

START = Position.start()
# Red's guards make the table large, and have nothing to do.
GUARDED_WIN = Position.from_fen("3aka3/9/4b4/9/4P4/9/9/N3B4/4A4/3K1AB2 w")


def within(nodes):
    return Budget(seconds=None, nodes=nodes)


def test_every_printed_defence_is_proved_from_its_end_but_only_one_attack():
    main, defence, attack = "h2e2 h9g7 h0g2 i9h9", "h2e2 h7e7 b0c2 b9c7", "b2e2 b9c7"
    hint, asked = Hint(START, Colour.RED, map(str.split, (main, defence, attack))), []

    def search(position, meter, printed):
        asked.append(position)
        return True

    hint.follow(search, Meter(), 1000)
    lines = [main, "h2e2 h9g7", defence, "h2e2 h7e7", ""]
    assert asked == [position_after(START, line.split()) for line in lines]
    assert not hint


def test_a_win_beyond_the_tables_ends_in_a_bitbase(native):
    outcome = decide(GUARDED_WIN, within(2_000_000))
    assert (outcome.value, outcome.mate, outcome.by_bitbase) == (Value.WIN, None, True)
    assert probe(GUARDED_WIN) is None
    assert "by rule" not in outcome_text(outcome)
    assert proves(Question(GUARDED_WIN.play(outcome.line[0]), Colour.RED, Goal.WINS))


def test_a_scout_names_the_bitbase_that_is_missing_and_ends_once_it_is_built(native):
    from solver.search.deciding.scout import Scout

    scout = Scout(Question(GUARDED_WIN, Colour.RED, Goal.WINS), [])
    (wanted, share), *_ = scout.search(Meter(nodes=20_000), 1e9)
    assert wanted.goal.to_win and share > 0.5
    assert Solver(within(2_000_000)).decide(GUARDED_WIN, claimed=Value.WIN).value is Value.WIN
    assert scout.search(Meter(nodes=20_000), 1e9) is None


def test_the_forecast_tells_a_won_ending_from_a_level_one_and_believes_the_book(native):
    from solver.search.backends.graph import as_candidate
    from solver.search.deciding.forecast import Forecast

    won = Position.from_fen("3aka3/9/9/9/9/9/9/RN7/9/3K5 w")
    level = Position.from_fen("2b1kab2/4a4/r8/9/9/9/9/1R7/4A4/2B1KAB2 w")
    chance = Forecast().chance
    for side, goal, likely, unlikely in (
        (Colour.RED, Goal.WINS, won, level),
        (Colour.BLACK, Goal.HOLDS, level, won),
    ):
        assert chance(Question(likely, side, goal)) > 0.5 > chance(Question(unlikely, side, goal))
    forecast, printed = Forecast(), Question(level, Colour.BLACK, Goal.WINS)
    forecast.expect([printed])
    assert forecast.chance(as_candidate(printed)) == 1


def test_a_large_proof_from_the_graph_reads_as_a_small_one_does(native, monkeypatch):
    def certificates():
        outcome = decide(GUARDED_WIN.play("a2b4"), within(2_000_000), certify=True)
        return outcome.tables, [each.to_json() for each in outcome.certificates]

    certificates()  # It builds the bitbases, so that the next two searches are alike.
    plain = certificates()
    monkeypatch.setattr(packed, "MOST_UNPACKED", 0)
    assert all(plain) and certificates() == plain
