import pytest

from tests.formats.builders import BOARD, FEN, LINE, OTHER_FEN, line_of, only, puzzle, written
from tests.support import json_lines, xq


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "残局.pgn"
    path.write_bytes(written([puzzle(), puzzle()], "pgn", encoding="gbk")[0])
    return path


def test_json_lines_go_to_standard_output_in_any_locale(source):
    done = xq(
        "convert", source, "--to", "jsonl", env={"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"}
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [(r["title"], r["moves"]) for r in json_lines(done.stdout)] == [
        (puzzle().title, LINE)
    ] * 2


def test_standard_input_is_a_source():
    assert xq("convert", "-", "--to", "fen", stdin=BOARD).stdout == f"{FEN}\n"


def test_what_is_dropped_is_said(source, tmp_path):
    done = xq("convert", source, "--record", 2, "-o", tmp_path / "out.txt", "--notation", "chinese")
    assert (done.returncode, done.stdout) == (0, "")
    assert "txt cannot hold variations: dropped from 1 record" in done.stderr
    assert "solution: 马二进四 将5平4 车一平六" in (tmp_path / "out.txt").read_text(
        encoding="utf-8"
    )


def test_a_folder_gets_a_file_for_each_record_and_is_not_overwritten(source, tmp_path):
    command = "convert", source, "--to", "xqf", "-o", f"{tmp_path}/out/", "--json"
    files = [line["file"] for line in json_lines(xq(*command).stdout)]
    assert files == [str(tmp_path / "out" / name) for name in ("00001.xqf", "00002.xqf")]
    assert line_of(only(tmp_path, (tmp_path / "out" / "00002.xqf").read_bytes())) == LINE
    assert xq(*command).returncode == 2
    assert xq("convert", tmp_path / "out", "--to", "fen").stdout == f"{FEN}\n" * 2


@pytest.mark.parametrize("to", ["jsonl", "pgn"])
def test_a_bad_record_is_reported_once_and_the_others_convert(to):
    done = xq("convert", "-", "--to", to, "--json", stdin=f"{FEN}\n4k4/9 w\n{OTHER_FEN}\n")
    first, bad, last = json_lines(done.stdout)
    assert (done.returncode, first["fen"], bad["record"], last["fen"]) == (2, FEN, 2, OTHER_FEN)
    assert done.stderr == f"xq: error: {bad['error']}\n"


def test_an_output_never_replaces_its_input(source, tmp_path):
    before = source.read_bytes()
    (link := tmp_path / "link.pgn").symlink_to(source)
    done = xq("convert", source, "-o", link)
    assert (done.returncode, source.read_bytes()) == (2, before)
    assert "would replace an input" in done.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BOARD.replace("........R", ".......R").encode(), "line 2: the row"),
        (BOARD.replace("R", "X").encode(), "unknown letter 'X' on i8"),
        (BOARD.replace("G", ".").encode(), "the red general is missing"),
        (b"", "the file is empty"),
        (bytes(range(256)), "binary file"),
        (None, "no such file"),
    ],
)
def test_bad_input_gives_one_message_and_leaves_the_output_alone(tmp_path, content, cause):
    path, output = tmp_path / "board.txt", tmp_path / "out.jsonl"
    if content is not None:
        path.write_bytes(content)
    output.write_text("earlier")
    done = xq("convert", path, "-o", output)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, output.read_text()) == (2, "earlier")
    assert message.startswith(f"xq: error: {path}: ") and cause in message
