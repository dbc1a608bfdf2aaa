"""Choosing the bitbases for a claim, for a search and for `xq tables build --time`."""

import json
import os

import pytest

from solver.proof import Claim, ProofError, verify_claim
from solver.rules import Colour, InputError, Position
from solver.rules.goals import Goal, Question
from solver.search.endgames import build_scope_in_passing, step_in_passing, steps
from solver.search.endgames.scheduling import Schedule
from solver.search.endgames.wants import WantedProof
from solver.search.meter import Meter
from solver.tables import cache, open_tablebase, probe, proves
from solver.tables.bitbases.reader import Bitbases
from tests.cli.running import xq
from tests.support import json_lines
from tests.tables.support import built_bitbase, flip_a_bit, scope_from
from tests.tables.test_table_nodes import resting_on_a_table

pytestmark = pytest.mark.usefixtures("native")

#: Its full table has over 10^9 positions, but Red wins with its guards where they stand.
GUARDS_NOT_NEEDED = "3ak4/4a4/9/9/9/9/9/R1N1B4/4A4/2BAK4 w"
FORTRESS = "2bak4/4a4/4b4/9/9/9/9/R8/9/3K5 w"


def take_steps(question):
    taken = []
    while step := step_in_passing(question, memory_mb=256):
        taken.append(step)
        assert build_scope_in_passing(step.scope, Meter(), threads=1)
    return taken


def test_a_narrow_scope_is_enough_for_either_colour():
    position = Position.from_fen(GUARDS_NOT_NEEDED)
    assert take_steps(Question(position.colour_swapped(), Colour.BLACK, Goal.WINS))
    assert proves(Question(position, Colour.RED, Goal.WINS))
    assert step_in_passing(Question(position, Colour.RED, Goal.WINS), memory_mb=256) is None
    assert step_in_passing(Question(position, Colour.BLACK, Goal.HOLDS), memory_mb=256) is None
    folder = open_tablebase().folder
    assert all(cache.is_unasked(folder, bitbase) for bitbase in folder.bitbases())
    assert sum(row["positions"] for row in json_lines(xq("tables", "list", "--json").stdout)) < 1e8


def test_the_kernel_reads_a_block_once_while_its_file_stays_as_it_is(monkeypatch):
    from tests.tables.test_bitbases import PROVED, kernels_bit

    def blocks_read_by_a_probe():
        before = len(reads)
        open_tablebase().folder.forget()
        assert kernels_bit(position, Goal.WINS) == PROVED
        return len(reads) - before

    position, reads, block = Position.from_fen(GUARDS_NOT_NEEDED), [], Bitbases.block
    [step] = take_steps(Question(position, Colour.RED, Goal.WINS))
    monkeypatch.setattr(Bitbases, "block", lambda *given: reads.append(given) or block(*given))
    assert blocks_read_by_a_probe() > 0
    take_steps(Question(Position.from_fen(FORTRESS), Colour.BLACK, Goal.HOLDS))
    assert blocks_read_by_a_probe() == 0
    os.utime(open_tablebase().folder.path_of(step.scope.bitbase), ns=(1, 1))
    assert blocks_read_by_a_probe() > 0


def test_the_steps_widen_until_a_false_claim_is_refuted(monkeypatch):
    monkeypatch.setattr(steps, "_SECONDS_NOT_WORTH_SAVING", 0)
    position = Position.from_fen("2bak4/4a4/4b4/9/9/2P6/9/9/4A4/3K5 w")
    assert len(take_steps(Question(position, Colour.RED, Goal.WINS))) > 1
    assert steps.settled(open_tablebase(), Question(position, Colour.RED, Goal.WINS)) is False


def test_no_step_is_offered_that_does_not_fit(monkeypatch):
    position = Position.from_fen("3ak4/4a4/2r6/9/9/9/9/R1N1B4/4A4/2BAK4 w")
    assert step_in_passing(Question(position, Colour.RED, Goal.WINS), memory_mb=4096)
    assert step_in_passing(Question(position, Colour.RED, Goal.WINS), memory_mb=1) is None
    assert (
        step_in_passing(Question(Position.start(), Colour.RED, Goal.HOLDS), memory_mb=4096) is None
    )
    monkeypatch.setenv("XQ_CACHE_MB", "0")
    assert step_in_passing(Question(position, Colour.RED, Goal.WINS), memory_mb=4096) is None


def test_a_bitbase_bears_out_its_own_claim_and_no_more():
    fortress = Position.from_fen(FORTRESS)
    for goal in (Goal.WINS, Goal.HOLDS):
        built_bitbase(scope_from(fortress, goal))
    verify_claim(resting_on_a_table(Claim.HOLDS, FORTRESS))
    with pytest.raises(ProofError, match="does not bear it out"):
        verify_claim(resting_on_a_table(Claim.RULE_WIN, FORTRESS))
    won = "4k4/4a4/9/9/9/9/9/R8/9/3K5 w"
    verify_claim(resting_on_a_table(Claim.RULE_WIN, won))
    with pytest.raises(InputError, match="xq tables build KRvKA"):
        verify_claim(resting_on_a_table(Claim.MATE, won))


def test_a_missing_bitbase_rejects_nothing():
    with pytest.raises(InputError, match="--time"):
        verify_claim(resting_on_a_table(Claim.HOLDS, "3ak4/4a4/pp1p1p1p1/9/9/9/P1P1P1P2/9/9/3K5 w"))


def test_build_within_a_time_serves_each_records_claim(tmp_path):
    before_a_capture = "3ak4/4a4/9/9/9/9/9/R1N1B4/4A4/p1BAK4 w"
    records = [
        {"fen": before_a_capture, "moves": ["a2a0"], "tags": {"Result": "1-0"}},
        {"fen": FORTRESS, "tags": {"Result": "1/2-1/2"}},
        {"fen": Position.start().fen(), "moves": ["h2e2"]},
    ]
    (tmp_path / "book.jsonl").write_text("".join(json.dumps(row) + "\n" for row in records))
    done = xq("tables", "build", tmp_path / "book.jsonl", "--time", 0, "--json")
    assert (done.returncode, done.stdout) == (0, "")
    done = xq("tables", "build", tmp_path / "book.jsonl", "--time", 600, "--json", "--jobs", 2)
    assert done.returncode == 0, done.stderr
    assert proves(Question(Position.from_fen(before_a_capture).play("a2a0"), Colour.RED, Goal.WINS))
    assert probe(Position.from_fen(FORTRESS))
    assert not open_tablebase().folder.stored(".unasked")
    assert xq("tables", "build", "KRvK", "--time", 1, "--estimate").returncode == 2


def test_what_a_search_waits_for_is_built_until_it_has_its_proof():
    claim = Question(Position.from_fen(GUARDS_NOT_NEEDED), Colour.RED, Goal.WINS)
    answers = []

    def search(meter, most_positions):
        answers.append(None if proves(claim) else [(claim, 0.9)])
        return answers[-1]

    schedule = Schedule(open_tablebase(), Meter(600), 1)
    schedule.add([WantedProof(None, 1, search), WantedProof(None, 1, lambda *_: [])])
    assert all(built.is_complete for built in schedule.run())
    assert answers[0] and answers[-1] is None


def test_the_commands_list_verify_and_remove_bitbases():
    file = built_bitbase(scope_from("4k4/4a4/9/9/9/9/9/R8/4A4/3K5 w", Goal.WINS, A=0))
    name = file.bitbase.name
    (row,) = json_lines(xq("tables", "list", "--json").stdout)
    assert (row["table"], row["claim"], row["restricted"]) == (name, "wins", True)
    assert xq("tables", "verify", "KvKR").stdout == f"{name}: every entry is right\n"
    assert xq("tables", "verify", name, env={"XQ_BACKEND": "python"}).returncode == 3
    flip_a_bit(file.path, -1)
    assert xq("tables", "verify", "--quick").returncode == 1
    assert "damaged" in xq("tables", "list").stdout
    assert xq("tables", "remove", "KRvK").returncode == 2
    assert xq("tables", "remove", "KAvKRA").returncode == 0
    assert not list(open_tablebase().folder.path.iterdir())
