"""`xq check --fix` keeps what the author got right."""

import zipfile

import pytest

from solver.formats import ReadOptions, read_records
from solver.formats.reading import saved_as
from tests.audit_support import (
    DUAL,
    HORSE,
    HORSE_LINE,
    ONE_OF_EACH,
    TWO_KEYS,
    check,
    iccs,
    verdicts,
    write_collection,
)
from tests.cli.running import xq
from tests.support import json_lines

SOUND, COOKED, *_, BAD_LINE, _, INVALID = ONE_OF_EACH


@pytest.fixture
def fix(tmp_path):
    def fixed(*records, flags=()):
        book = write_collection(tmp_path / "book.jsonl", records)
        check(book, "--fix", tmp_path / "fixed.jsonl", *flags)
        return list(read_records(tmp_path / "fixed.jsonl"))

    return fixed


def first_moves(node):
    return iccs(child.move for child in node.children)


@pytest.mark.parametrize(("key", "other"), [("i6g7", "i6h8"), ("i6h8", "i6g7")])
def test_the_authors_key_stays_and_the_other_is_a_variation(fix, key, other):
    for moves in ([key], [key, "f9f8", "e6f6"]):
        (record,) = fix({"fen": TWO_KEYS, "moves": moves})
        assert first_moves(record.root) == [key, other]
        assert iccs(record.main_line()) == [key, "f9f8", "e6f6"]


@pytest.mark.parametrize("last", ["a5b7", "a5c6"])
def test_a_right_main_line_stays_whichever_xq_would_play(fix, last):
    (record,) = fix({"fen": DUAL, "moves": ["b6b9", "d9d8", last]})
    assert iccs(record.main_line()) == ["b6b9", "d9d8", last]
    assert not record.has_variations()


def test_a_line_that_goes_wrong_is_kept_up_to_there(fix):
    (record,) = fix({"fen": TWO_KEYS, "mate": 2, "moves": ["i6h8", "f9f8", "e6e5"]})
    assert iccs(record.main_line()) == ["i6h8", "f9f8", "e6f6"]
    right, printed = record.root.children[0].children[0].children
    assert (right.comment, printed.move.iccs, printed.comment) == (
        "",
        "e6e5",
        "xq check: As printed.",
    )


def test_a_likely_misprint_is_told_and_neither_diagram_nor_claim_is_touched(fix):
    fen = HORSE.replace("8R", "9")
    (record,) = fix({"fen": fen, "mate": 2, "moves": HORSE_LINE})
    assert (record.position.fen(), record.mate, record.bad_move.text) == (fen, 2, "i8d8")
    assert "a red chariot is missing from i8" in record.root.comment


@pytest.mark.parametrize(
    ("title", "language", "words"),
    [
        ("马炮争先", "en", "马一进"),
        ("馬炮爭先", "zh", "馬一進"),
        ("Two keys", "zh", "as well as"),
        ("", "zh", "首着"),
    ],
)
def test_comments_are_in_the_records_own_language(fix, title, language, words):
    (record,) = fix(COOKED | {"title": title}, flags=["--lang", language])
    assert words in record.root.comment


def test_fixing_twice_changes_nothing_more(fix, tmp_path):
    fix(*ONE_OF_EACH[:5], {"title": "红先和", "fen": HORSE})
    for before, after in (("fixed", "second"), ("second", "third")):
        check(tmp_path / f"{before}.jsonl", "--fix", tmp_path / f"{after}.jsonl")
    assert (tmp_path / "third.jsonl").read_bytes() == (tmp_path / "second.jsonl").read_bytes()


def test_a_finding_that_gains_advice_is_not_said_twice(fix, tmp_path):
    fix({"fen": TWO_KEYS, "mate": 3})
    check(tmp_path / "fixed.jsonl", "--fix", tmp_path / "second.jsonl")
    text = (tmp_path / "second.jsonl").read_text(encoding="utf-8")
    assert (text.count("as well as"), text.count("only fastest key")) == (1, 1)


def test_a_folder_is_mirrored_with_its_names_formats_and_encodings(tmp_path):
    (books := tmp_path / "books" / "卷一").mkdir(parents=True)
    source = write_collection(tmp_path / "source.jsonl", [BAD_LINE | {"title": "八角马"}])
    xq("convert", source, "-o", books / "第1局.xqf")
    xq("convert", source, "-o", books / "a.pgn", "--output-encoding", "gbk")
    (books / "game.fen").write_text(
        "# Mine.\nrnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\n"
    )
    _, done = check(tmp_path / "books", "--claim", "mate in 2", "--fix", tmp_path / "fixed")
    mirror = tmp_path / "fixed" / "卷一"
    assert "3 records, 2 changed" in done.stderr
    assert sorted(path.name for path in mirror.iterdir()) == ["a.pgn", "game.fen", "第1局.xqf"]
    for name in ("a.pgn", "第1局.xqf"):
        old, new = (
            saved_as((each / name).read_bytes(), name, ReadOptions()) for each in (books, mirror)
        )
        assert old == new
    assert (mirror / "game.fen").read_bytes() == (books / "game.fen").read_bytes()
    assert verdicts(check(mirror)[0]) == ["sound", "skipped", "sound"]


def test_a_format_that_is_only_read_is_copied_with_its_corrections_beside_it(tmp_path):
    (books := tmp_path / "books").mkdir()
    for name, fen in (("cooked", TWO_KEYS), ("right", HORSE)):
        moves = "1. N1+2 K6+1 2. C5=4" if fen == TWO_KEYS else "1. N2+4 K5=4 2. R1=6"
        (books / f"{name}.wxf").write_text(f"FORMAT WXF\nFEN {fen}\nSTART{{\n{moves}\n}}END\n")
    (fixed := tmp_path / "fixed").mkdir()
    mine = {"cooked.wxf.pgn": b"mine", "right.wxf.pgn": b"mine too"}
    for name, data in mine.items():
        (fixed / name).write_bytes(data)
    entries, _ = check(books, "--fix", fixed)
    assert verdicts(entries) == ["cooked", "sound"]
    files = contents(fixed)
    assert b"% cooked.wxf #1" in files.pop("cooked.wxf-2.pgn")
    assert files == contents(books) | mine


def test_an_archive_is_copied_with_the_corrections_of_all_its_files_beside_it(tmp_path):
    with zipfile.ZipFile(book := tmp_path / "book.zip", "w") as archive:
        for name in ("a.fen", "b.fen"):
            archive.writestr(name, TWO_KEYS)
    check(book, "--fix", tmp_path / "fixed")
    assert (tmp_path / "fixed" / "book.zip").read_bytes() == book.read_bytes()
    corrected = read_records(tmp_path / "fixed" / "book.zip.pgn")
    assert [record.remarks for record in corrected] == [["a.fen #1"], ["b.fen #1"]]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


#: Each has WRONG for a last move that does not mate, and things that are the author's own.
BOOKS = {
    "a.csv": f"title;fen;solution;mate;rating;my note\nA;{HORSE};h6f7 e9d9 WRONG;2;1500;keep me\n",
    "a.fen": f"# my list\nFirst|{HORSE}|h6f7 e9d9 WRONG\nno board|\nSecond|{TWO_KEYS}\n",
    "a.epd": f'{HORSE} - - dm 2; acd 9; pv h6f7 e9d9 WRONG; c9 "mine";\n',
    "a.json": f'{{\n "id": 7,\n "steps": [\n  {{"fen": "{HORSE}", "mateIn": 2, "pv": '
    '["h6f7", "e9d9", "WRONG"]}\n ]\n}',
}


@pytest.mark.parametrize("name", BOOKS)
@pytest.mark.parametrize("target", ["fixed/", "fixed/{}"])
def test_only_the_wrong_move_of_a_file_changes(tmp_path, name, target):
    (tmp_path / "fixed").mkdir()
    (tmp_path / name).write_text(
        BOOKS[name].replace("WRONG", "i8i9").replace("First", "杀 mate in 2")
    )
    check(tmp_path / name, "--fix", f"{tmp_path}/{target.format(name)}")
    right = BOOKS[name].replace("WRONG", "i8d8").replace("First", "杀 mate in 2")
    assert (tmp_path / "fixed" / name).read_text() == right
    assert "i8i9" in (tmp_path / "fixed" / f"{name}.pgn").read_text().lower().replace("-", "")


@pytest.mark.parametrize(
    "record",
    [
        {"fen": HORSE, "moves": HORSE_LINE},
        {"fen": TWO_KEYS, "title": "红先胜"},
        {"fen": TWO_KEYS, "tags": {"Result": "1-0"}, "moves": ["i6h8"]},
        {"fen": "3k5/9/9/9/9/9/9/9/9/R3K4 w", "tags": {"Result": "1-0"}},
        {"fen": "3k5/4a4/9/9/9/9/9/9/9/4K1N2 w"},
    ],
)
def test_a_sound_record_gains_no_length_and_no_mate_that_it_did_not_claim(fix, record):
    (fixed,) = fix(record)
    assert (fixed.mate, fixed.mode) == (None, None)
    assert iccs(fixed.main_line()) == record.get("moves", [])


def test_no_result_is_added_and_a_wrong_one_is_corrected(fix):
    draws = {"title": "红先和"}, {"tags": {"Result": "1/2-1/2"}}
    fixed = fix(*({"fen": HORSE} | draw for draw in draws))
    assert [record.tags for record in fixed] == [{}, {"Result": "1-0"}]


@pytest.mark.parametrize("key", ["result", "Result", "结果"])
def test_a_result_under_a_key_of_its_own_is_a_claim_and_is_corrected_there(fix, tmp_path, key):
    fix({"fen": HORSE, key: "1/2-1/2", "tags": ["horse"]})
    (fixed,) = json_lines((tmp_path / "fixed.jsonl").read_text())
    assert (fixed[key], fixed["tags"]) == ("1-0", ["horse"])


@pytest.mark.parametrize("fields", [{"tags": {"Result": "1-0"}}, {"xq_record": 1}])
def test_a_result_key_claims_nothing_beside_a_tag_or_in_a_record_of_xqs(fix, fields):
    (fixed,) = fix({"fen": HORSE, "result": "1/2-1/2"} | fields)
    assert (fixed.tags, fixed.extra) == (fields.get("tags", {}), {"result": "1/2-1/2"})


def test_a_solution_of_checks_does_not_make_a_mate_by_checks_of_a_puzzle(fix, tmp_path):
    fix({"fen": HORSE})
    (entry,), _ = check(tmp_path / "fixed.jsonl")
    assert (entry["mode"], entry["claimed"]["length"], entry["verdict"]) == ("any", None, "sound")


def test_moves_that_could_not_be_played_stay_in_a_comment(fix):
    (record,) = fix({"fen": HORSE, "mate": 2, "moves": ["h6f7", "e9d9", "i8d7", "d9d8"]})
    assert iccs(record.main_line()) == HORSE_LINE
    assert "i8d7 d9d8" in record.root.children[0].children[0].comment


def test_a_mirror_never_replaces_its_input(tmp_path):
    book = write_collection(tmp_path / "book.jsonl", [COOKED])
    before = book.read_bytes()
    for source in (tmp_path, book):
        entries, done = check(source, "--fix", tmp_path)
        assert (entries, done.returncode, book.read_bytes()) == ([], 2, before)


def test_a_format_for_one_record_is_refused_for_two(tmp_path):
    book = write_collection(tmp_path / "book.jsonl", [COOKED, BAD_LINE])
    _, done = check(book, "--fix", tmp_path / "x.xqf")
    assert (done.returncode, "holds one record" in done.stderr) == (2, True)
    assert not (tmp_path / "x.xqf").exists()
    _, done = check(book, "--record", 2, "--fix", tmp_path / "x.xqf")
    assert "1 record, 1 changed" in done.stderr


def test_the_encoding_of_a_text_file_can_be_chosen(tmp_path):
    book = write_collection(tmp_path / "book.jsonl", [COOKED | {"title": "马炮争先"}])
    check(book, "--fix", tmp_path / "fixed.pgn", "--output-encoding", "gbk")
    assert "马炮争先".encode("gbk") in (tmp_path / "fixed.pgn").read_bytes()
