"""What the page says. `{name}` is filled in by the page's script."""

from solver.render.words import Words
from solver.rules.pieces import PIECES

_PHRASES = {
    "title": ("Xiangqi puzzles", "象棋杀法练习"),
    "puzzle": ("Puzzle {number}", "第 {number} 题"),
    "puzzles": ("Puzzles", "题目"),
    "board": ("Board", "棋盘"),
    "progress": ("{solved} of {count} solved", "已解 {solved} / {count}"),
    "solvedMark": ("solved", "已解"),
    "hint": ("Hint", "提示"),
    "solution": ("Solution", "答案"),
    "restart": ("Start again", "重来"),
    "retry": ("Take back", "悔棋"),
    "previous": ("Previous", "上一题"),
    "next": ("Next", "下一题"),
    "print": ("Print worksheet", "打印练习卷"),
    "keys": (
        "Keyboard: Tab to the board, arrow keys to move about, Enter to pick up and put down.",
        "键盘：按 Tab 进入棋盘，方向键移动，回车选子、落子。",
    ),
    "begin": ("Choose a piece, then where it goes.", "先选棋子，再选落点。"),
    "stuck": ("That piece has no legal move.", "这个棋子现在不能走。"),
    "illegal": ("That move is not legal.", "这步棋不合规则。"),
    "right": (
        "Right. {defender} answers {reply}. Now mate in {left}.",
        "正确。{defender}应以 {reply}，还剩 {left} 步。",
    ),
    "checkmate": ("Checkmate. Well done!", "将死，解题成功！"),
    "stalemate": (
        "Stalemate: {defender} has no move, and loses. Well done!",
        "困毙：{defender}无棋可走，解题成功！",
    ),
    "refuted": (
        "{move} does not mate in {left}: {defender} answers {reply}.",
        "{move} 不能在 {left} 步内成杀：{defender}应以 {reply}。",
    ),
    "slower": (
        "{move} mates too, but after {reply} it takes one move more. Find the faster way.",
        "{move} 也能成杀，但{defender}应以 {reply} 后要多走一步。请找更快的杀法。",
    ),
    "held": (
        "That does not mate in {left}: the arrow shows how {defender} holds out.",
        "这步不能在 {left} 步内成杀：{defender}可按箭头所示应对。",
    ),
    "missed": ("That does not mate in {left}.", "这步不能在 {left} 步内成杀。"),
    "barred": (
        "That is not a check. In this puzzle every move must check.",
        "这步不是将军。本题要求每一步都将军。",
    ),
    "hintPiece": ("Move the marked piece.", "请走标出的棋子。"),
    "hintMove": ("Play {move}.", "请走 {move}。"),
    "shown": ("The solution. Choose a move to see it again.", "答案如下，点击着法可以回看。"),
    "pattern": ("Pattern: {names}", "杀法：{names}"),
    "name": ("Name", "姓名"),
    "date": ("Date", "日期"),
    "answers": ("Answers", "答案"),
    "also": ("As good: ", "也可走："),
}


def phrases(words: Words) -> dict[str, str]:
    """With the name of each piece under its FEN letter, for screen readers."""
    names = {
        letter: words.say(str(piece), words.side(piece.colour) + piece.character)
        for letter, piece in PIECES.items()
    }
    return {key: words.say(*pair) for key, pair in _PHRASES.items()} | names
