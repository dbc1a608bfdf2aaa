"""Chinese text names a point as the players count it, since Chinese boards have no ICCS labels."""

import json
import pickle
import re

import pytest

from solver.render.terminal.board import draw_board
from solver.rules import Position, Square
from solver.rules.squares import SQUARES
from solver.text import Language, Message, localised, speaking
from tests.cli.running import xq

FEN = "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w"
COOKED = "3k5/9/9/9/9/9/9/9/R8/1R2K4 w"


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ("f9", "黑方6路底线"),
        ("e8", "黑方5路底二线"),
        ("c7", "黑方3路宫顶线"),
        ("a6", "黑方1路卒林线"),
        ("i5", "黑方9路河界线"),
        ("i4", "红方一路河界线"),
        ("a3", "红方九路兵行线"),
        ("h2", "红方二路宫顶线"),
        ("d0", "红方六路底线"),
    ],
)
def test_a_point_is_counted_by_the_side_in_whose_half_it_lies(point, name):
    square = Square.of(point)
    assert (f"{square}", localised(square)) == (point, point)
    assert localised(square, Language.CHINESE) == name


def test_no_two_points_have_one_name():
    assert len({localised(square, Language.CHINESE) for square in SQUARES}) == 90


def test_a_stored_message_still_names_its_point_in_chinese():
    message = Message("there is no piece on {square}", square=Square.of("f9"))
    for kept in (Message.from_json(message.to_json()), pickle.loads(pickle.dumps(message))):
        assert kept == "there is no piece on f9"
        assert localised(kept, Language.TRADITIONAL_CHINESE) == "黑方6路底線上沒有棋子"


@pytest.mark.parametrize(
    "arguments",
    [
        ("attackers", FEN, "f9"),
        ("attackers", "start", "e6"),
        ("attackers", "3k5/9/r8/p8/p8/P8/9/9/9/R3K4 w", "a9"),
        ("moves", FEN),
        ("moves", FEN, "--from", "e5"),
        ("explain", FEN),
        ("mend", COOKED, "--nodes", "200000"),
        ("status", "3kk4/9/9/9/9/9/9/9/9/5K3 w"),
    ],
)
def test_chinese_text_has_no_iccs_point(arguments):
    result = xq(*arguments, "--lang", "zh")
    text = re.sub(r"\S+/\S+", "", result.stdout + result.stderr)
    assert re.search("[红黑]方.路", text)
    assert not re.search(r"(?a)\b[a-i]\d\b", text)


def test_a_chinese_board_has_both_sides_file_numbers_and_reads_back(tmp_path):
    with speaking(Language.CHINESE):
        drawn = draw_board(Position.from_fen(FEN), characters=True)
        flipped = draw_board(Position.from_fen(FEN), flip=True)
    labels = ["".join(line.split()) for line in drawn.splitlines()]
    assert (labels[0], labels[-2]) == ("123456789", "九八七六五四三二一")
    assert "".join(flipped.splitlines()[0].split()) == "一二三四五六七八九"
    (tmp_path / "board.txt").write_text(drawn, "utf-8")
    assert json.loads(xq("show", tmp_path / "board.txt", "--json").stdout)["fen"] == FEN
