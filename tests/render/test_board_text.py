import random
import re
import unicodedata

import pytest

from solver.formats import read_records
from solver.render.terminal.board import draw_board
from solver.rules import Position, Square
from tests.support import random_position

POSITION = Position.from_fen("4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w")


def width(text):
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text)


def test_the_board_has_labels_a_river_and_two_palaces():
    lines = draw_board(POSITION).split("\n")
    assert lines[:4] == [
        "9   .---.---.---.-- g - a --.---.---.",
        r"    |   |   |   | \ | / |   |   |   |",
        "8   .---.---.---.---.---.---.---.-- R",
        r"    |   |   |   | / | \ |   |   |   |",
    ]
    assert lines[9].count("|") == 2 and lines[15:18:2] == lines[1:4:2]
    assert lines[-1].split() == list("abcdefghi")


def test_flipping_turns_the_pieces_the_labels_and_the_marks():
    lines = draw_board(POSITION, flip=True, marks={Square.of("a0"): "[]"}).split("\n")
    assert lines[0] == "0   .---.---.---.-- G - A - E - r -[c]"
    assert lines[-1].split() == list("ihgfedcba")


@pytest.mark.parametrize("characters", [False, True])
@pytest.mark.parametrize("colour", [False, True])
def test_marks_and_wide_characters_keep_the_files_straight(characters, colour):
    marks = {Square.of("a0"): "()", Square.of("b0"): "*", Square.of("f0"): "[]"}
    position = POSITION.with_piece("i0", POSITION.piece_at("i8"))
    drawn = draw_board(position, colour=colour, characters=characters, marks=marks)
    assert ("\x1b" in drawn) == colour
    *_, rank, labels = re.sub(r"\x1b\[[\d;]*m", "", drawn).split("\n")
    assert width(rank[:-1]) == labels.index("i")
    assert rank.index("(") + 1 == labels.index("a") and "*" in rank


def test_a_drawing_reads_back_as_a_board_file(tmp_path):
    rng, path = random.Random(1), tmp_path / "boards.txt"
    positions = [random_position(rng) for _ in range(30)]
    drawings = [*map(draw_board, positions), draw_board(Position.start(), characters=True)]
    path.write_text("\n\n".join(drawings), encoding="utf-8")
    assert [record.position for record in read_records(path)] == [*positions, Position.start()]
