import os
import subprocess

import pytest

from solver.formats.writing import TARGETS
from tests import support
from tests.cli.running import xq
from tests.formats.builders import BOARD, FEN, LINE, OTHER_FEN, line_of, only, puzzle, written
from tests.support import json_lines


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "残局.pgn"
    path.write_bytes(written([puzzle(), puzzle()], "pgn", encoding="gbk")[0])
    return path


def test_json_lines_go_to_standard_output_in_any_locale(source):
    done = support.xq(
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


def test_the_files_of_a_folder_keep_their_names(source, tmp_path):
    (tmp_path / "in" / "卷一").mkdir(parents=True)
    source.rename(tmp_path / "in" / "卷一" / source.name)
    for name in ("a.b.fen", "A.B.txt"):
        (tmp_path / "in" / name).write_text(FEN)

    def converted(to):
        out = tmp_path / to
        assert xq("convert", tmp_path / "in", "--to", to, "-o", f"{out}/").returncode == 0
        return {path.relative_to(out).as_posix() for path in out.rglob(f"*.{to}")}

    assert converted("csv") == {"A.B.csv", "a.b-2.csv", "卷一/残局.csv"}
    assert converted("xqf") == {
        "A.B.xqf",
        "a.b-2.xqf",
        "卷一/残局/00001.xqf",
        "卷一/残局/00002.xqf",
    }
    again = xq("convert", tmp_path / "in", "--to", "csv", "-o", tmp_path / "csv")
    assert again.returncode == 2 and "exists already" in again.stderr


@pytest.mark.parametrize(
    ("to", "name", "code"),
    [("pgn", "a.pdf", 2), ("pgn", "a.xqf", 2), ("cbl", "a.txt", 2), ("pgn", "a.txt", 0)],
)
def test_a_name_that_promises_another_format_is_refused(tmp_path, to, name, code):
    assert xq("convert", FEN, "--to", to, "-o", tmp_path / name).returncode == code
    assert (tmp_path / name).exists() == (code == 0)


HOSTILE = (
    f'{{"fen": "{FEN}", "title": "a\\u001b[2J\\u009b\\u202e", "comments": {{"0": "\\u0007\\r"}}}}'
)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_no_text_format_holds_a_raw_escape(flags):
    for to in set(TARGETS) - {"xqf", "cbr", "cbl"}:
        text = xq("convert", "-", "--to", to, *flags, stdin=HOSTILE).stdout
        assert text and not set(text.replace("\r\n", "")) & set("\x1b\x9b\u202e\x07\r"), to


@pytest.mark.skipif(os.name == "nt", reason="there are no pseudo-terminals")
def test_binary_formats_do_not_go_to_a_terminal():
    ours, terminal = os.openpty()
    try:
        named = xq("convert", "-", "--to", "cbr", "-o", os.ttyname(terminal), stdin=HOSTILE)
        command = [*support.XQ, "convert", FEN, "--to", "xqf"]
        plain = subprocess.run(
            command, stdout=terminal, stderr=subprocess.PIPE, text=True, cwd=support.ROOT
        )
    finally:
        os.close(terminal)
        os.close(ours)
    for done in (named, plain):
        assert done.returncode == 2 and "is binary" in done.stderr
