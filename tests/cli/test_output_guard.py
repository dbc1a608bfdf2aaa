"""No command writes over an input, or over a file that it was not asked to replace."""

import shutil

import pytest

from solver.cli.app import root_command
from tests.support import ROOT, xq

PUZZLE = ROOT / "puzzles" / "quiet-key.txt"
MATE_IN_ONE = "3aka3/4n4/N8/9/9/9/9/9/9/3K5 w"
#: Each flag that names a file to write, with an extension that it takes.
WRITES = [
    ("solve", "--proof", ".json"),
    ("solve", "--tree", ".json"),
    ("solve", "--output", ".pgn"),
    ("analyse", "--proof", ".json"),
    ("analyse", "--tree", ".json"),
    ("show", "--output", ""),
    ("convert", "--output", ".txt"),
    ("check", "--out", ".jsonl"),
    ("check", "--html", ".html"),
    ("check", "--csv", ".csv"),
    ("check", "--pdf", ".pdf"),
    ("check", "--fix", ".txt"),
    ("mend", "--output", ".txt"),
    ("mine", "--output", ".jsonl"),
    ("mine", "--csv", ".csv"),
    ("book", "--out", ".html"),
    ("compose", "--output", ".jsonl"),
    ("compose", "--csv", ".csv"),
]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def library(tmp_path):
    (tmp_path / "lib").mkdir()
    shutil.copy(PUZZLE, tmp_path / "lib" / "a.txt")
    return tmp_path / "lib"


def test_every_flag_that_names_an_output_is_in_the_list():
    flags = {
        (name, next(flag for flag in option.opts if flag.startswith("--")))
        for name, command in root_command().commands.items()
        for option in command.params
        if option.param_type_name == "option"
        and (option.metavar or "").startswith(("FILE", "PATH"))
    }
    read = {("compose", "--avoid"), *((name, "--engine") for name in ("analyse", "check", "serve"))}
    assert flags - read == {(name, flag) for name, flag, _ in WRITES}


def test_a_name_that_ends_in_a_slash_is_not_taken_for_a_file(tmp_path):
    done = xq("mend", PUZZLE, "-o", f"{tmp_path}/new/")
    assert done.returncode == 2 and "this is a folder" in done.stderr
    assert not contents(tmp_path)


@pytest.mark.parametrize(("command", "flag", "extension"), WRITES)
def test_a_link_to_a_file_in_the_input_folder_is_no_output(library, command, flag, extension):
    link = library.with_name(f"link{extension}")
    link.symlink_to(library / "a.txt")
    source = ["--mate", 1, "--avoid", library] if command == "compose" else [library]
    done = xq(command, *source, flag, link)
    assert (done.returncode, "would replace an input" in done.stderr) == (2, True)
    assert (library / "a.txt").read_bytes() == PUZZLE.read_bytes()


@pytest.mark.parametrize("command", [["check", "--fix"], ["convert", "--to", "txt", "-o"]])
def test_one_input_is_never_written_over_another(library, command):
    (library / "old").mkdir()
    shutil.copy(ROOT / "puzzles" / "stalemate.txt", library / "old" / "a.txt")
    before = contents(library)
    done = xq(*command, library / "old", library, "--overwrite")
    assert (done.returncode, "would replace an input" in done.stderr) == (2, True)
    assert contents(library) == before


@pytest.mark.parametrize("command", [["check", "--fix"], ["convert", "--to", "txt", "-o"]])
def test_a_file_in_the_target_folder_is_replaced_only_when_asked(library, command):
    mine = library.with_name("out") / "a.txt"
    mine.parent.mkdir()
    mine.write_text("my own work")
    done = xq(*command, mine.parent, library)
    assert (done.returncode, "exists already" in done.stderr) == (2, True)
    assert mine.read_text() == "my own work"
    assert xq(*command, mine.parent, library, "--overwrite").returncode == 0
    assert "A quiet key" in mine.read_text()


def test_a_numbered_picture_replaces_only_its_own_like(tmp_path):
    def show():
        return xq("show", "-", "-o", tmp_path / "a.svg", stdin=f"{MATE_IN_ONE}\n" * 2)

    assert (show().returncode, show().returncode) == (0, 0)
    (tmp_path / "a-2.svg").write_text("my own work")
    assert show().returncode == 2
    assert (tmp_path / "a-2.svg").read_text() == "my own work"


def test_a_dash_is_not_taken_for_the_name_of_a_file():
    done = xq("solve", PUZZLE, "--proof", "-")
    assert (done.returncode, "needs the name of a file" in done.stderr) == (2, True)


def test_bad_input_to_mine_leaves_an_earlier_file(tmp_path):
    (tmp_path / "games.pgn").write_text("no games")
    (tmp_path / "puzzles.jsonl").write_text("earlier")
    done = xq("mine", tmp_path / "games.pgn", "-o", tmp_path / "puzzles.jsonl", "--jobs", 1)
    assert (done.returncode, (tmp_path / "puzzles.jsonl").read_text()) == (2, "earlier")
