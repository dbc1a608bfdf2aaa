"""The page audits as the command does, and its edits reach the record."""

import base64
import io
import zipfile

import pytest

from solver.formats import write_records
from solver.formats.reading import read_bytes
from solver.rules import Position
from tests.audit_support import ENDLESS as OPEN
from tests.audit_support import check
from tests.mock_engine import mock_engine
from tests.web.serving import COOKED_PGN, RACE, SOUND_PGN, as_upload, ask, serving, upload

#: The horse stands at g6 by a misprint, so that the first move cannot be played.
MISPRINTED = RACE.replace("7N1", "6N2")
ANNOTATED = (
    '[Event "fine"]\n[FEN "{}"]\n\n1. 马二进四 {{key}} (1. 车一进一 {{try}}) 将5平4 2. 车一平六 *\n'
)
OPEN_PGN = f'[Event "红先胜"]\n[FEN "{OPEN}"]\n\n1. b2b0 a9a8 *\n'


@pytest.fixture
def server():
    with serving() as server:
        yield server


def saved(server, collection, kind="own"):
    answer = ask(server, "download", collection=collection, kind=kind)
    return base64.b64decode(answer["file"]["content"])


def test_the_report_has_the_mends_and_duplicates_of_the_command(server, tmp_path):
    text = "\n".join([COOKED_PGN, SOUND_PGN, SOUND_PGN.replace("fine", "again")])
    (tmp_path / "book.pgn").write_text(text, encoding="utf-8")
    entries, _ = check(tmp_path / "book.pgn", "--html", tmp_path / "report.html")
    collection = upload(server, text, "book.pgn")["collection"]
    report = saved(server, collection, "audit.html").decode()
    assert entries[0]["mend"]["fen"] in report
    assert "Duplicate of book.pgn #2." in report
    rows = ask(server, "collection", collection=collection)["rows"]
    assert [row["kinds"][0] for row in rows] == [entry["verdict"] for entry in entries]
    assert ["remarked" in row["kinds"] for row in rows] == [True, False, True]


def test_an_undecided_record_has_its_reason_its_line_and_a_next_step(tmp_path):
    engine = mock_engine(tmp_path, {OPEN: (250, "b2b1")})
    with serving(engine=engine) as server:
        record = {"collection": upload(server, OPEN_PGN)["collection"], "place": 0}
        ask(server, "audit", **record)
        card = ask(server, "findings", **record)
        assert "The limit of --nodes" in card["used"]
        assert card["line"]["texts"] == ["b2b0○", "a9a8○"]
        assert "would play b2b1" in card["guesses"][0]
        ask(server, "audit-again", **record, seconds=1200)
    with serving(engine=engine) as server:
        assert ask(server, "findings", **record)["seconds"] == 1200


def test_scores_come_from_the_engine_or_say_why_not(tmp_path):
    after = Position.from_fen(OPEN).play("b2b0").fen()
    with serving(engine=mock_engine(tmp_path, {after: (250, "a9a8")})) as server:
        scores = ask(server, "scores", fen=OPEN, moves=["b2b0"])
        assert scores["moves"]["b2b0"]["text"] == "+2.5 for Black"
        assert "error" in ask(server, "scores", fen=OPEN, moves=["a0a9"])
    with serving(engine=mock_engine(tmp_path, fault="crashes")) as server:
        assert "ended unexpectedly" in ask(server, "scores", fen=OPEN, moves=["b2b0"])["warning"]


@pytest.mark.parametrize("diagram", [MISPRINTED, RACE.replace("4ka3", "4ka2k")])
def test_a_new_diagram_gets_all_the_moves_of_the_file(diagram):
    with serving() as server:
        collection = upload(server, ANNOTATED.format(diagram), "book.pgn")["collection"]
        answer = ask(server, "edit", collection=collection, place=0, fen=RACE)
        assert answer["row"]["verdict"] == "sound"
    with serving() as server:
        (record,) = read_bytes(saved(server, collection), "")
        assert record.same_moves(next(read_bytes(ANNOTATED.format(RACE).encode(), "")))
        assert record.position.fen() == RACE
        assert ask(server, "change", collection=collection, place=0)["record"]["fen"] == diagram


def test_moves_that_a_new_diagram_makes_illegal_are_reported_and_kept():
    with serving() as server:
        record = {"collection": upload(server, ANNOTATED.format(RACE))["collection"], "place": 0}
        ask(server, "edit", **record, fen=RACE.replace("4ka3", "4ka2P"))
    with serving() as server:
        card = ask(server, "findings", **record)
        assert any("In a variation" in finding["text"] for finding in card["findings"])
        assert "try" in saved(server, record["collection"]).decode()


@pytest.mark.parametrize("form", ["pgn", "txt", "fen", "jsonl", "csv", "ubb", "xqf", "cbr", "cbl"])
def test_a_new_title_and_diagram_are_saved_in_the_files_own_format(server, form):
    stream = io.BytesIO()
    if form == "fen":
        stream.write(f"fine|{RACE}|h6f7 e9d9 i8d8".encode())
    else:
        write_records(read_bytes(SOUND_PGN.encode(), ""), stream, form)
    record = {
        "collection": upload(server, stream.getvalue(), f"a.{form}")["collection"],
        "place": 0,
    }
    fen = RACE.replace("7N1/9", "7N1/8P")
    ask(server, "edit", **record, title="第二局")
    assert ask(server, "edit", **record, fen=fen)["row"]["title"] == "第二局"
    (again,) = read_bytes(saved(server, record["collection"]), "")
    assert (again.title, again.position.fen(), len(again.main_line())) == ("第二局", fen, 3)


def test_a_title_changes_the_claim_and_its_old_words_undo_the_edit(server):
    record = {"collection": upload(server, SOUND_PGN)["collection"], "place": 0}
    assert ask(server, "edit", **record, title="三步杀")["row"]["verdict"] == "shorter"
    assert "at most 200" in ask(server, "edit", **record, title="x" * 201)["error"]
    assert "error" in ask(server, "edit", **record, fen="4k4/9/9/9/9/9/9/9/9/4K4 w")
    assert not ask(server, "edit", **record, title="fine")["row"]["isChanged"]


def test_a_folder_and_two_files_of_one_name_are_one_collection(server):
    files = [
        as_upload(SOUND_PGN, "book/2/b.pgn", True),
        as_upload(COOKED_PGN, "book/1/a.pgn", True),
        as_upload("Read me.", "book/README.md", True),
        as_upload(SOUND_PGN, "same.pgn"),
        as_upload(SOUND_PGN, "same.pgn"),
    ]
    collection = ask(server, "open", files=files)["collection"]
    listed = ask(server, "collection", collection=collection)
    assert [row["title"] for row in listed["rows"]] == ["cooked", "fine", "fine", "fine"]
    assert listed["folders"] == [".", "book/1", "book/2"]
    ask(server, "edit", collection=collection, place=3, title="last")
    with zipfile.ZipFile(io.BytesIO(saved(server, collection))) as archive:
        renamed = [name for name in archive.namelist() if b"last" in archive.read(name)]
    assert renamed == ["same (2).pgn"]
    assert "no puzzle" in ask(server, "open", files=files[2:3])["error"]
