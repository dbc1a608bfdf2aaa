"""What is read in an author's comment on a move."""

import pytest

from solver.analysis.audit.comments import is_surely_marked, stated_results
from solver.formats import MoveNode
from solver.proof import Value

RED, BLACK, DRAW = {Value.WIN}, {Value.LOSS}, {Value.DRAW}


@pytest.mark.parametrize(
    ("comment", "stated"),
    [
        ("红胜", RED),
        ("（紅勝）", RED),
        ("红得士胜定。", RED),
        ("黑负", RED),
        ("Red wins.", RED),
        ("1-0", RED),
        ("黑方必胜！", BLACK),
        ("Black wins", BLACK),
        ("和", DRAW),
        ("至此，正和。", DRAW),
        ("Draw", DRAW),
        ("胜", RED | BLACK),
        ("红胜。如改走车一平二，则黑胜", RED),
        ("兑车。\n\n（和棋）", DRAW),
        ("黑终受牵制而败。\n\n这类残局变化较少，多数是步数棋，常可成和。", set()),
        ("这类残局有胜有和", set()),
        ("胜机很多，也常成和", set(Value)),
        ("红不能胜", set()),
        ("黑方求和", set()),
        ("如车一平二，红胜", set()),
        ("Red cannot win", set()),
        ("车和马配合", set()),
        ("xq check: Red wins", set()),
        ("原谱作红胜，实误", set(Value)),
        ("按棋规黑胜", set(Value)),
    ],
)
def test_the_result_in_a_last_comment(comment, stated):
    assert stated_results(MoveNode(None, comment)) == stated


def test_within_a_line_a_comment_that_weighs_other_moves_states_nothing():
    node = MoveNode(None, "红胜。如改走车一平二，则黑胜", [MoveNode()])
    assert not stated_results(node)


@pytest.mark.parametrize(
    ("node", "is_marked"),
    [
        (MoveNode(marks=("?",)), True),
        (MoveNode(marks=("$4",)), True),
        (MoveNode(None, "败着！应走车一平二"), True),
        (MoveNode(None, "A mistake."), True),
        (MoveNode(marks=("?!",)), False),
        (MoveNode(None, "正着。如车一平二是败着"), False),
    ],
)
def test_a_mark_of_a_mistake(node, is_marked):
    assert is_surely_marked(node) is is_marked
