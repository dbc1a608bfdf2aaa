"""The shortest length, all the keys and no mate have certificates, which both checkers read."""

import json
import random
import shutil
import subprocess
from dataclasses import replace

import pytest

from scripts.benchmark.mutations import compare, searched_certificates
from solver.proof import Checker, Mode, ProofError, read_certificate, verify_claim
from solver.proof.certificate import MOST_NODES
from solver.proof.compact import SIGNATURE, Compact
from solver.search import Budget
from solver.search.solver import Solver
from tests.audit_support import ENDLESS, HORSE, QUIET, TWO_KEYS, check, write_collection
from tests.cli.running import xq
from tests.proof.test_checker import QUIET_KEY
from tests.support import ROOT, json_lines, need, random_position

pytestmark = pytest.mark.usefixtures("native")
LONE_CHARIOT = "3aka3/9/9/9/9/9/9/R8/9/3K5 w"


def verified(path, *options):
    done = xq("verify", path, "--json", *options)
    return json_lines(done.stdout), done.returncode


@pytest.fixture
def two_keys(tmp_path):
    xq("solve", TWO_KEYS, "--full-proof", "--proof", tmp_path / "proof.json")
    return json.loads((tmp_path / "proof.json").read_text())


@pytest.mark.parametrize("checker", Checker)
@pytest.mark.parametrize("name", ["proof.json", "proof.xqp"])
def test_a_file_proves_only_what_it_holds(tmp_path, name, checker):
    records = [
        {"fen": TWO_KEYS},
        {"fen": QUIET, "mode": "checks"},
        {"fen": LONE_CHARIOT, "mode": "checks"},
    ]
    source, path = write_collection(tmp_path / "a.jsonl", records), tmp_path / name
    xq("solve", source, "--full-proof", "--proof", path)
    rows, code = verified(path, "--checker", checker)
    facts = [
        [row[key] for key in ("shortest", "all_keys", "keys", "no_mate_at_all")] for row in rows
    ]
    assert code == 0
    assert facts == [
        [True, True, ["i6g7", "i6h8"], False],
        [True, True, ["h6h9"], False],
        [False, False, [], True],
    ]
    xq("solve", source, "--proof", path)
    rows, _ = verified(path, "--checker", checker)
    assert [(row["valid"], row["shortest"], row["all_keys"]) for row in rows] == [
        (True, False, False)
    ] * 2


@pytest.mark.parametrize("checker", Checker)
@pytest.mark.parametrize(
    "change",
    [
        {"keys": {"i6g7": 0}},
        {"keys": {"i6h8": 0}},
        {"mate": 3},
        {"mate": 1},
        {"refutation": ""},
        {"mode": "checks"},
        {"claim": "no-mate", "nodes": [], "keys": None, "no_mate_within": 2},
        {"claim": "holds"},
    ],
)
def test_a_key_left_out_or_a_wrong_length_is_rejected(two_keys, change, checker):
    assert verify_claim(read_certificate(two_keys), None, checker) == 2
    with pytest.raises(ProofError):
        verify_claim(read_certificate(two_keys | change), None, checker)


def test_a_mate_without_its_keys_is_only_the_shortest():
    solver = Solver(Budget(cache=False))
    solution = replace(solver.solve(TWO_KEYS), all_keys=False)
    proof = solver.full_proof(solution)
    assert (verify_claim(proof), proof.keys) == (2, None)
    with pytest.raises(ProofError):
        verify_claim(replace(proof, mate=3))


@pytest.mark.parametrize("mode", Mode)
def test_every_answer_on_random_positions_has_a_full_proof(mode):
    rng, results = random.Random(26), set()
    for _ in range(40):
        solver = Solver(Budget(cache=False), tables=False)
        solution = solver.solve(random_position(rng, most=6), mode, max_mate=2 + (mode != "any"))
        proof = solver.full_proof(solution)
        assert verify_claim(proof) == solution.mate
        assert sorted(proof.keys or ()) == sorted(key.iccs for key in solution.keys)
        results.add(solution.result)
    assert results == {"mate", "no-mate"}


def test_the_compact_form_loses_nothing():
    for compact in searched_certificates():
        assert Compact.of(compact.proof()) == compact
    assert (
        Compact.of(read_certificate(QUIET_KEY)).proof().nodes == read_certificate(QUIET_KEY).nodes
    )


def test_the_checkers_agree_on_mutations():
    verdicts = compare(800, seed=26)
    assert min(verdicts["accepted"], verdicts["rejected"]) > 20


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda data: data[:-1], "not-a-certificate"),
        (lambda data: data[:4] + b"\x04" + data[5:], "not-a-certificate"),
        (lambda data: SIGNATURE + b"\xff" * 8, "too-large"),
    ],
)
def test_a_broken_or_hostile_file_is_refused(tmp_path, damage, code):
    path = tmp_path / "proof.xqp"
    path.write_bytes(damage(Compact.of(read_certificate(QUIET_KEY)).for_file()))
    (row,), exit_code = verified(path)
    assert (row["error_code"], exit_code) == (code, 2)


@pytest.mark.parametrize("checker", Checker)
def test_a_count_of_nodes_past_the_limit_is_refused_unread(tmp_path, checker):
    heading = Compact.of(replace(read_certificate(QUIET_KEY), nodes=())).data[:-2]
    assert MOST_NODES < 1 << 28
    (tmp_path / "a.xqp").write_bytes(Compact(heading + b"\xff\xff\xff\x7f").for_file())
    (row,), code = verified(tmp_path / "a.xqp", "--checker", checker)
    assert (row["error_code"], code) == ("too-large", 2)


def test_the_checker_builds_alone_and_includes_nothing_of_the_kernel(tmp_path, two_keys):
    need(shutil.which("g++"), "g++ is not installed")
    shutil.copytree(ROOT / "solver" / "checker", tmp_path / "alone")
    flags = "-std=c++17", "-Wall", "-Wextra", "-Werror"
    subprocess.run(["g++", *flags, "main.cpp"], cwd=tmp_path / "alone", check=True)
    right, wrong = (Compact.of(read_certificate(two_keys | {"mate": n})).for_file() for n in (2, 3))
    for data, code in ((right * 2, 0), (right + wrong, 1), (right[:-1], 2)):
        done = subprocess.run([tmp_path / "alone" / "a.out"], input=data, capture_output=True)
        assert done.returncode == code


def test_there_is_no_full_proof_of_an_open_question_or_without_the_kernel():
    done = xq("solve", ENDLESS, "--full-proof", "--nodes", 1000, "--json")
    assert (json.loads(done.stdout)["full_proof"], "not settled" in done.stderr) == (False, True)
    done = xq("solve", HORSE, "--full-proof", "--json", env={"XQ_BACKEND": "python"})
    assert (json.loads(done.stdout)["mate"], "native kernel" in done.stderr) == (2, True)


def test_an_audit_says_whether_it_has_certified_the_negative_half(tmp_path):
    records = [
        {"fen": HORSE, "mate": 2},
        {"fen": TWO_KEYS, "mate": 2},
        {"fen": QUIET, "mate": 2, "mode": "checks"},
        {"fen": ENDLESS},
    ]
    path = write_collection(tmp_path / "a.jsonl", records)
    entries, _ = check(path, "--nodes", 20_000)
    assert [entry["full_proof"] for entry in entries] == [True, True, True, None]
    entries, _ = check(path, "--record", 1, env={"XQ_BACKEND": "python"})
    assert (entries[0]["verdict"], entries[0]["full_proof"]) == ("sound", False)
