"""The fields of other programs' tables and JSON, known by their names."""

import math
import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache

from solver.formats.common.draft import Draft, side_given
from solver.formats.common.text.sides import side_named
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.characters import fold, unaccented


class Role(Enum):
    FEN = auto()
    MOVES = auto()
    TITLE = auto()
    ID = auto()
    SIDE = auto()
    MATE = auto()
    MODE = auto()
    RESULT = auto()
    EVALUATION = auto()
    COMMENT = auto()


#: Without case, accents, spaces and signs. Of two with one role, the earlier counts.
_NAMES = {
    Role.FEN: "fen startfen initialfen initfen startingfen puzzlefen fen串 局面 初始局面 棋局"
    " startposition initialposition position board setup theco",
    Role.MOVES: "moves solution solutionmoves pv mainline line movelist answer bestline bestmoves"
    " movetext pgn iccs uci 着法 著法 招法 走法 答案 解法 解答 正解 棋谱 棋譜 loigiai nuocdi dapan"
    " bestmove",
    Role.TITLE: "title name puzzlename 标题 標題 名称 名稱 局名 题目 題目 ten tieude",
    Role.ID: "id puzzleid gameid no number 编号 編號 序号 序號 题号 題號 stt",
    Role.SIDE: "side sidetomove turn firstturn tomove toplay activecolor 先手 先行 先走 先行方"
    " 走棋方 行棋方 luotdi bendi",
    Role.MATE: "mate matein movestomate matelength matemoves dm 几步杀 幾步殺 杀棋步数 殺棋步數",
    Role.MODE: "mode",
    Role.RESULT: "result 结果 結果 ketqua",
    Role.EVALUATION: "eval evaluation score",
    Role.COMMENT: "comment note notes description 注释 註釋 注釋 备注 備註 说明 說明 ghichu",
}
_ROLES = {
    name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())
}
_LAST = 99
#: A table that was copied from a terminal has these round its header.
COLOUR_CODE = r"\x1b\[[0-9;]*+m"


def plain_name(name: str) -> str:
    return re.sub(rf"{COLOUR_CODE}|[\W_]", "", unaccented(fold(name).lower()))


@lru_cache(1024)
def _ranked_role(name: str) -> tuple[Role, int] | None:
    if known := _ROLES.get(plain_name(name)):
        return known
    # `Puzzle FEN` and `Solution (ICCS)`, but neither `defence` nor `final_fen` nor `solution_id`.
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", fold(name))]
    if len(words) > 3 or {"end", "final", "last", "after", "id", "count", "length"} & set(words):
        return None
    if "fen" in words:
        return Role.FEN, _LAST
    return (Role.MOVES, _LAST) if "solution" in words else None


def role_of(name: str) -> Role | None:
    ranked = _ranked_role(name)
    return ranked[0] if ranked else None


def names_for(role: Role, names: Iterable[str]) -> tuple[str, ...]:
    """Those of `names` that have the role, the likeliest first."""
    return _names_for(role, tuple(names))


@lru_cache(64)  # The records of one file mostly have the same names.
def _names_for(role: Role, names: tuple[str, ...]) -> tuple[str, ...]:
    ranks = {
        name: ranked[1] for name in names if (ranked := _ranked_role(name)) and ranked[0] is role
    }
    return tuple(sorted(ranks, key=ranks.__getitem__))


def is_nan(value: object) -> bool:
    """Data frames write a missing value so, and so does a calculation that went wrong."""
    return isinstance(value, float) and math.isnan(value)


def text_of(value: object) -> str:
    """A title or a remark. Of one that comes in several languages, the first."""
    if isinstance(value, dict):
        value = next(iter(value.values()), "")
    return "" if is_nan(value) or not isinstance(value, str | int | float) else str(value)


def first_text(role: Role, values: Mapping[str, object]) -> str:
    texts = (text_of(values[name]) for name in names_for(role, values))
    return next(filter(str.strip, texts), "")


def take_claims(draft: Draft, values: Mapping[str, object]) -> None:
    """Take the side, the length and the mode. What makes no sense is warned about."""
    for name, value in values.items():
        role = role_of(name)
        if role is None and draft.side_assumed:
            _take_loose_side(draft, name, value)
        text = "" if value is None or role is None else str(value).strip()
        if not text:
            continue
        try:
            if role in (Role.MATE, Role.MODE):
                draft.state(role.name.lower(), text)
            elif role is Role.EVALUATION:
                take_evaluation(draft, text)
            elif role is Role.SIDE and (draft.side_assumed or not text.isdecimal()):
                # Beside a FEN with a side, a `turn` may be the number of the move.
                draft.side_hints.append((side_given(text), f"{name}: {text}"))
        except InputError as error:
            draft.warnings.append(not_used(name, error))


def take_evaluation(draft: Draft, text: str) -> None:
    """An engine's `#3` or `mate 3` claims a mate. Other scores claim nothing."""
    mate = re.fullmatch(r"(?i)(?:#|[+]?m|mate(?: in)?) ?([-+]?)([0-9]+)", fold(text).strip())
    if mate and mate[1] != "-" and mate[2].strip("0"):
        draft.state("mate", mate[2])
    elif mate:
        draft.warnings.append(
            Message(
                "the evaluation {text} is no mate by the side to move, and claims nothing",
                code="unused-claim",
                text=quoted(text),
            )
        )


def not_used(name: str, cause: object) -> Message:
    return Message(
        "{name} is not used: {cause}", code="unused-field", name=quoted(name), cause=cause
    )


def _take_loose_side(draft: Draft, name: str, value: object) -> None:
    """`player: black` and `red_to_move: false` count only where the FEN has no side."""
    key, word = plain_name(name), str(value).strip().lower()
    flag = re.fullmatch("(?:is)?(red|white|black)(?:tomove|turn|first|moves)", key)
    side = None
    if flag and word in ("true", "yes", "1", "false", "no", "0"):
        named = Colour.BLACK if flag[1] == "black" else Colour.RED
        side = named if word in ("true", "yes", "1") else named.opponent
    elif re.fullmatch("(?:current|next)?(?:player)?(?:colou?r)?|mover|first", key):
        side = side_named(word)
    if side:
        draft.side_hints.append((side, f"{name}: {value}"))
