"""What the server says of positions and collections."""

import base64
import gc
import json
import re

import pytest

from solver.analysis.analyse.reply import best_reply
from solver.formats.reading import read_bytes, read_records
from solver.rules import Position, Rules
from solver.rules.game import Game
from solver.search import solve
from tests.support import ROOT
from tests.web.serving import ENDING, MATE_IN_2, RACE, SMALL, ask, events, upload

COOKED = (ROOT / "puzzles" / "cooked.txt").read_text(encoding="utf-8")


def texts(answer):
    return [note["text"] for note in answer["notes"]]


def test_faults_name_their_points_and_offer_a_cure(server):
    facing = ask(server, "faults", fen="4k4/9/9/9/9/9/9/9/9/4K4 w")
    assert (facing["legal"], facing["faults"][0]["squares"]) == (False, ["e0", "e9"])
    in_check = ask(server, "faults", fen="R3k4/9/9/9/9/9/9/9/9/3K5 w")
    assert [cure["fen"] for cure in in_check["cures"]] == ["R3k4/9/9/9/9/9/9/9/9/3K5 b"]
    unusual = ask(server, "faults", fen="4k4/9/9/9/9/9/4B4/9/9/3K5 w")
    assert (unusual["legal"], len(unusual["faults"])) == (True, 1)


def test_a_diagram_seen_from_blacks_side_can_be_turned(server):
    upside_down = Position(Position.from_fen(MATE_IN_2).points[::-1])
    assert ask(server, "faults", fen=upside_down.fen())["cures"][0]["fen"] == MATE_IN_2


def test_a_position_has_its_check_its_ending_and_its_pattern(server):
    mated = ask(server, "position", fen=RACE, moves=["h6f7", "e9d9", "i8d8"])
    assert (mated["check"], mated["moves"], mated["ending"]) == ("d9", [], "Checkmate. Red wins.")
    assert texts(mated)[0] == "Black is in check from the red chariot."
    assert "Octagonal horse" in texts(mated)[1]


def test_perpetual_check_is_ruled_on(server):
    lap = ["a8a9", "e9e8", "a9a8", "e8e9"]
    answer = ask(server, "position", fen="4k4/R8/9/9/9/9/9/9/9/3K5 w", moves=lap * 2)
    assert texts(answer)[-1] == "Red must vary, or loses by perpetual check."


def test_an_illegal_move_of_an_address_loses_only_its_own_branch(server):
    nodes = [(0, "b6c7"), (1, "d9d8"), (0, "b6b9")]
    nodes = [{"parent": parent, "move": move} for parent, move in nodes]
    answer = ask(server, "name-moves", "lang=zh", fen=MATE_IN_2, nodes=nodes)
    assert answer["texts"] == [None, None, "车八进三"]


def test_attackers_and_what_blocks_the_others(server):
    red, black = ask(server, "attackers", fen=RACE, square="d0")["sides"]
    assert red["heading"] == "Red guards it with 2 pieces"
    assert [(item["text"], item["marks"]) for item in black["items"]] == [
        (
            "The black cannon has too many screens: the black chariot and red elephant.",
            [{"square": "b0", "kind": "threat"}, {"square": "c0", "kind": "threat"}],
        ),
        (
            "The black chariot has its path blocked by the red elephant.",
            [{"square": "c0", "kind": "threat"}],
        ),
    ]


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        (MATE_IN_2, "b6c7", "The red chariot cannot go there."),
        (RACE, "e0e2", "The red general cannot go there."),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w", "d0e0", "may not face each other"),
        ("4k4/9/9/9/9/9/9/9/9/r1NK5 w", "c0b2", "in check from the black chariot"),
        ("4k4/9/9/9/9/9/9/9/2p6/2NK5 w", "c0b2", "leg blocked by the black soldier"),
    ],
)
def test_an_illegal_move_is_explained(server, fen, move, why):
    assert why in ask(server, "objection", fen=fen, move=move)["text"]


def test_every_legal_move_is_listed_and_only_proofs_are_shown_as_results(server):
    snapshots = events(server, "analyse", fen=RACE, seconds=600)
    legal = sorted(map(str, Position.from_fen(RACE).legal_moves()))
    assert all(sorted(row["move"] for row in each["moves"]) == legal for each in snapshots)
    last = snapshots[-1]
    rows = {row["move"]: row for row in last["moves"]}
    assert (last["done"], last["result"]["text"]) == (True, "Red wins: mate in 2.")
    assert [move for move, row in rows.items() if row["best"]] == ["h6f7"]
    assert (rows["h6f7"]["label"], rows["i8a8"]["label"]) == ("Wins in 2", "Loses in 1")


def test_a_spent_budget_is_unknown(server):
    last = ask(server, "analyse", fen=Position.start().fen(), seconds=0)
    assert (last["result"]["proved"], last["complete"]) == (False, False)
    assert {(row["kind"], row["best"]) for row in last["moves"]} == {("open", False)}


def test_the_threat_and_the_key(server):
    assert texts(ask(server, "threat", fen=RACE)) == ["Black threatens a0c0, which mates in 1."]
    key, pattern = texts(ask(server, "key", fen=RACE, mate=2))
    assert (key, pattern[:15]) == ("Only h6f7 mates in 2.", "Octagonal horse")
    assert ask(server, "threat", fen=MATE_IN_2) is None


def test_a_wrong_idea_is_refuted_and_the_key_is_not(server):
    assert ask(server, "review", fen=RACE, move="h6f7") is None
    lost = ask(server, "review", fen=RACE, move="i8d8")
    assert texts(lost) == ["i8d8 loses: Black answers a0c0, and forces mate."]
    (note,) = ask(server, "review", fen=MATE_IN_2, move="b6i6")["notes"]
    defended = Position.from_fen(MATE_IN_2).play("b6i6").play(note["line"][0]["move"])
    assert solve(defended, max_mate=1).result == "no-mate"


def test_a_proof_is_walked_to_every_mate(server):
    fen = next(read_records(ROOT / "puzzles" / "quiet-in-3.txt")).position.fen()
    (tree,) = ask(server, "proof", fen=fen, seconds=600)["proofs"]

    def walk(position, rows):
        for row in rows:
            after = Game.of(position, [ply["move"] for ply in row["plies"]]).position
            below = []
            if "branch" in row:
                below = ask(server, "proof-branch", proof=tree["id"], **row["branch"])["rows"]
            defences = {each["plies"][0]["move"] for each in below}
            assert defences == set(map(str, after.legal_moves()))
            walk(after, below)

    assert (tree["claim"], len(tree["rows"])) == ("Red mates in 3", 1)
    walk(Position.from_fen(fen), tree["rows"])


def test_a_table_is_offered_built_and_then_played_from(server, native):
    assert "endgame table" in ask(server, "table-offer", fen=ENDING)["offer"]
    assert ask(server, "build-table", fen=ENDING) == {"built": True}
    found = ask(server, "analyse", fen=ENDING, seconds=600)
    assert (found["complete"], ask(server, "table-offer", fen=ENDING)) == (True, None)
    game = Game.of(Position.from_fen(ENDING))
    while reply := best_reply(game, SMALL, Rules.WXF):
        assert reply.is_proved_best
        game = game.play(reply.move)
    assert len(game.moves) == 2 * found["result"]["mate"] - 1


def test_xq_does_not_lose_by_checking_for_ever():
    lap = ["a8a9", "e9e8", "a9a8", "e8e9"]
    start = Position.from_fen("4k4/R8/9/9/9/9/9/1r7/2r6/3K5 w")
    game = Game.of(start.play("a8a9"), [*lap[1:], *lap])
    assert game.play("a8a9").repetition().ruling.loser is start.side
    assert best_reply(game, SMALL, Rules.WXF).move.iccs != "a8a9"


def test_a_cook_is_found_mended_and_downloaded(server):
    def verdicts(name):
        return [row.get("verdict") for row in ask(server, "collection", collection=name)["rows"]]

    name = upload(server, f"{COOKED}\n{COOKED}", "two.txt")["collection"]
    ask(server, "audit", collection=name)
    assert verdicts(name) == ["cooked", "cooked"]
    first = {"collection": name, "place": 0}
    assert ask(server, "findings", **first)["findings"][0]["line"]
    assert ask(server, "mends", **first)["offers"]
    mended = ask(server, "change", **first, offer=0)["record"]["fen"]
    assert verdicts(name) == ["sound", "cooked"]

    file = ask(server, "download", collection=name, kind="pgn")["file"]
    saved = [r.position.fen() for r in read_bytes(base64.b64decode(file["content"]), "")]
    (original,) = read_bytes(COOKED.encode(), "")
    assert (file["name"], saved) == ("two-xq.pgn", [mended, original.position.fen()])
    for kind in ("book.html", "book.pdf", "audit.html", "audit.pdf"):
        answer = ask(server, "download", collection=name, kind=kind)
        opening = b"%PDF" if kind.endswith("pdf") else b"<!doctype html>"
        assert base64.b64decode(answer["file"]["content"]).startswith(opening)
        assert ("1 of 2" in answer["note"]) == kind.startswith("book")

    assert ask(server, "change", **first, offer=None)["record"]["fen"] == original.position.fen()
    assert verdicts(name) == ["cooked", "cooked"]


def test_a_bad_record_costs_only_itself(server):
    lines = [json.dumps({"fen": fen}) for fen in ("4k4/9/9/9/9/9/9/9/9/4K4 w", "rubbish", RACE)]
    opened = upload(server, "\n".join(lines))
    assert (opened["count"], opened["first"]["fen"]) == (3, RACE)
    illegal = ask(server, "record", collection=opened["collection"], place=0)
    assert (illegal["legal"], illegal["fen"]) == (False, "4k4/9/9/9/9/9/9/9/9/4K4 w")


def test_a_refusal_is_in_the_language_of_its_page(server):
    refusal = ask(server, "position", "lang=zh", fen=RACE, moves=["e0e2"])["error"]
    assert not re.search("[a-z]{3}", refusal)


def test_no_search_leaves_its_memory_for_the_cycle_collector(server):
    """The collector counts objects, not the kernel's megabytes, and would come far too late."""
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for name in ("analyse", "review", "threat", "key", "proof", "reply"):
            ask(server, name, fen=MATE_IN_2, seconds=600, move="b6i6", mate=2)
        gc.collect()
        kinds = {type(each) for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not [kind for kind in kinds if kind.__module__.startswith("solver.search.backends")]


def test_the_page_may_choose_vietnamese(server):
    opened = upload(server, f'[FEN "{RACE}"]\n\n1. h6f7 *')["collection"]
    record = ask(server, "record", "notation=vietnamese", collection=opened, place=0)
    assert record["nodes"][0]["text"] == "M2.4"


def test_a_faulty_ending_is_offered_a_correction_and_no_other_diagram(server):
    key = upload(server, f'[FEN "{ENDING}"]\n[Result "1/2-1/2"]\n\n1/2-1/2')["collection"]
    ask(server, "audit", collection=key)
    card = ask(server, "findings", collection=key, place=0)
    assert card["canMend"] and card["isEnding"]
    offers = ask(server, "mends", collection=key, place=0)["offers"]
    assert [offer["preview"] for offer in offers] == [{}]


def test_a_sound_puzzle_with_slower_keys_has_only_the_fastest_key(server):
    text = '[FEN "3a5/5k3/5a3/CN7/9/5R3/9/9/9/5K3 w"]\n\n1. b6c8 f8f9 2. f4f7 1-0'
    key = upload(server, text)["collection"]
    ask(server, "audit", collection=key)
    card = ask(server, "findings", collection=key, place=0)
    assert "the only fastest key" in card["headline"]
    assert "wins too" in card["findings"][0]["text"]
