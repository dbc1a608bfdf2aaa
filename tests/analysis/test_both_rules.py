"""A record is accused only if it is wrong under both sets of rules."""

import json
from dataclasses import replace

import pytest

from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results.reading import entry_from_json
from solver.analysis.audit.run.resuming import carried_over
from solver.api import check_record
from solver.formats import Record
from solver.rules import Position
from solver.search import Budget
from tests.cli.running import xq
from tests.search.test_rule_sets import CHASE_WIN, CHECK_AND_KILL
from tests.support import json_lines
from tests.web.serving import ask, serving, upload

BUDGET = Budget(seconds=None, nodes=30_000_000)
FULL_GUARD = "3ak1b2/4a4/4b4/6R2/9/9/9/9/9/5K3 w"


@pytest.fixture(autouse=True, scope="module")
def shared_tables(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(autouse=True)
def same_tables(native, plain_surroundings, shared_tables, monkeypatch):
    monkeypatch.setenv("XQ_TABLES", str(shared_tables))


@pytest.mark.parametrize(
    ("fen", "claim", "rules", "verdict", "codes", "proved"),
    [
        (CHECK_AND_KILL, "loss", None, "sound", ["rules-differ"], ("draw", ["wxf"])),
        (CHECK_AND_KILL, "draw", None, "sound", ["rules-differ"], ("draw", ["wxf"])),
        (CHECK_AND_KILL, "win", None, "refuted", ["wrong-result"], ("draw", ["wxf"])),
        (CHECK_AND_KILL, "loss", "chinese", "sound", [], ("loss", ["chinese"])),
        (CHECK_AND_KILL, "draw", "chinese", "refuted", ["wrong-result"], ("loss", ["chinese"])),
        (CHECK_AND_KILL, "loss", "wxf", "refuted", ["wrong-result"], ("draw", ["wxf"])),
        (FULL_GUARD, "win", None, "refuted", ["wrong-result"], ("draw", ["wxf", "chinese"])),
        (FULL_GUARD, "draw", None, "sound", [], ("draw", ["wxf", "chinese"])),
        (CHASE_WIN, "draw", None, "refuted", ["wrong-result"], ("loss", ["wxf", "chinese"])),
    ],
)
def test_the_verdict_follows_the_rules(fen, claim, rules, verdict, codes, proved):
    entry = check_record(fen, BUDGET, claim=claim, rules=rules)
    stored = entry.to_json()
    assert (entry.verdict, [finding.code for finding in entry.findings]) == (verdict, codes)
    assert (stored["outcome"], stored["rules"]) == proved
    assert entry.is_flawed or not entry.misprint
    assert entry_from_json(json.loads(json.dumps(stored))).to_json() == stored


def test_without_time_for_the_chinese_rules_nothing_is_accused():
    check_record(FULL_GUARD, BUDGET, claim="win", rules="wxf")
    entry = check_record("2bakab2/9/9/9/9/9/9/R8/9/3K5 w", Budget(nodes=0), claim="loss")
    assert (entry.verdict, entry.finished) == ("undecided", False)
    assert [finding.code for finding in entry.findings] == ["rules-unsettled"]


def test_a_book_that_follows_the_chinese_rules_is_left_as_it_is(tmp_path):
    book, fixed = tmp_path / "book.pgn", tmp_path / "fixed.pgn"
    book.write_text(f'[FEN "{CHECK_AND_KILL}"]\n[Result "0-1"]\n\n0-1\n', encoding="utf-8")
    done = xq("check", book, "--fix", fixed, "--jobs", 1, "--time", 60)
    assert done.returncode == 0
    assert "right under the Chinese rules" in done.stdout and "misprint" not in done.stdout
    assert '[Result "0-1"]' in fixed.read_text(encoding="utf-8")


def test_an_accusation_of_an_earlier_release_is_weighed_again():
    puzzle = Puzzle.of(Record(position=Position.from_fen(FULL_GUARD), tags={"Result": "1-0"}))
    stored = check_record(
        Record(position=puzzle.position, tags={"Result": "1-0"}), BUDGET
    ).to_json()
    assert carried_over(entry_from_json(stored), puzzle)
    for part in (stored, *stored["findings"]):
        del part["rules"]
    assert carried_over(entry_from_json(stored | {"prover": 6}), puzzle) is None


def test_analyse_says_under_which_rules():
    [answer] = json_lines(xq("analyse", FULL_GUARD, "--json").stdout)
    assert answer["rules"] == ["wxf", "chinese"]
    text = xq("analyse", CHECK_AND_KILL, "--time", 60).stdout
    assert "Proved under the WXF rules." in text and "The rules differ here. Black wins" in text
    arguments = "analyse", CHECK_AND_KILL, "--rules", "chinese", "--time", 60, "--json"
    [answer] = json_lines(xq(*arguments).stdout)
    assert (answer["outcome"], answer["by"], answer["rules"]) == ("loss", "rule", ["chinese"])


def test_the_engine_takes_the_choice():
    script = f"position fen {CHECK_AND_KILL}\ngo nodes 20000000\n"
    assert "score cp 0" in xq("engine", stdin=script).stdout
    chosen = "uci\nsetoption name Rules value chinese\n"
    assert "score cp -" in xq("engine", stdin=chosen + script).stdout
    assert "default chinese" in xq("engine", "--rules", "chinese", stdin="uci\n").stdout


def test_tables_for_the_chinese_rules_are_built_when_asked():
    built = json_lines(xq("tables", "build", "KNvKB", "--rules", "chinese", "--json").stdout)
    names = {table["table"].rpartition(".")[0] for table in built}
    assert names == {"", "KNvKB.holds-chinese", "KNvKB.wins-chinese", "KBvKN.holds-chinese"}
    assert xq("tables", "verify", "KNvKB").returncode == 0


def test_two_tabs_keep_their_own_rules():
    def verdicts(rules):
        rows = ask(server, "collection", f"rules={rules}", collection=name)["rows"]
        return [row.get("verdict") for row in rows]

    record = json.dumps({"fen": CHECK_AND_KILL, "title": "和"})
    with serving(replace(BUDGET, seconds=600)) as server:
        name = upload(server, record, "one.jsonl")["collection"]
        ask(server, "audit", "rules=chinese", collection=name)
        assert (verdicts("chinese"), verdicts("both")) == (["refuted"], [None])
        ask(server, "audit", "rules=both", collection=name)
        assert (verdicts("chinese"), verdicts("both")) == (["refuted"], ["sound"])
    with serving(replace(BUDGET, seconds=600)) as server:
        assert (verdicts("chinese"), verdicts("wxf")) == (["refuted"], [None])


def test_verify_refuses_a_proof_under_the_other_rules(tmp_path):
    proof = tmp_path / "proof.json"
    xq("analyse", CHECK_AND_KILL, "--rules", "chinese", "--time", 600, "--proof", proof)
    assert xq("verify", proof, "--rules", "chinese").returncode == 0
    assert xq("verify", proof, "--rules", "wxf").returncode == 1
