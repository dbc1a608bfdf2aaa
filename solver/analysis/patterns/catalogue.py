"""The named patterns, in the order in which they make a headline."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from solver.analysis.patterns import final, lines
from solver.analysis.patterns.play import Play
from solver.rules.errors import InputError, quoted


class Pattern(NamedTuple):
    chinese: str
    english: str
    test: Callable[[Play], bool]
    #: Other names in use, which `pattern_named` accepts too.
    aliases: tuple[str, ...] = ()


LINE_PATTERNS = (
    Pattern("海底捞月", "Scooping the moon from the sea", lines.scooping_the_moon),
    Pattern("大刀剜心", "Chariot cuts the heart", lines.chariot_cuts_the_heart, ("大胆穿心",)),
    Pattern(
        "小刀剜心", "Pawn cuts the heart", lines.soldier_cuts_the_heart, ("Soldier cuts the heart",)
    ),
    Pattern("夹车炮", "Chariot between cannons", lines.chariot_between_cannons),
    Pattern("二鬼拍门", "Two ghosts at the door", lines.two_ghosts),
    Pattern("双马饮泉", "Two horses at the spring", lines.two_horses_at_the_spring),
    Pattern("送佛归殿", "Escorting the Buddha home", lines.escorting_the_buddha),
    Pattern("炮碾丹砂", "Cannon grinds the cinnabar", lines.grinding_cinnabar, ("炮辗丹砂",)),
    Pattern("拔簧马", "Spring horse", lines.spring_horse),
    Pattern("空头炮", "Hollow cannon", lines.hollow_cannon),
    Pattern("三子归边", "Three pieces on one wing", lines.three_on_one_wing),
)
FINAL_PATTERNS = (
    Pattern("天地炮", "Heaven and earth cannons", final.heaven_and_earth),
    Pattern("铁门栓", "Iron bolt", final.iron_bolt, ("铁门闩",)),
    Pattern("马后炮", "Horse and cannon", final.horse_and_cannon),
    Pattern("重炮", "Double cannons", final.double_cannons),
    Pattern("闷宫", "Smothered palace", final.smothered_palace),
    Pattern("八角马", "Octagonal horse", final.octagonal_horse),
    Pattern("卧槽马", "Elbow horse", final.elbow_horse),
    Pattern("挂角马", "Palace-corner horse", final.palace_corner_horse),
    Pattern("钓鱼马", "Angler horse", final.angler_horse),
    Pattern("侧面虎", "Flanking tiger", final.flanking_tiger, ("高钓马",)),
    Pattern("双车错", "Staggered chariots", final.staggered_chariots),
    Pattern("困毙", "Stalemate", final.stalemate),
    Pattern("闷杀", "Smothered mate", final.smothered_mate),
    Pattern("白脸将", "Facing kings", final.facing_kings, ("对面笑", "Facing generals")),
    Pattern("双将", "Double check", final.double_check),
)
PATTERNS = LINE_PATTERNS + FINAL_PATTERNS
RANK = {pattern.chinese: place for place, pattern in enumerate(PATTERNS)}

_SIMPLIFIED = str.maketrans(
    "馬後砲悶宮殺臥掛釣魚側雙車錯臉將對鐵門閂斃膽撈夾飲頭歸邊輾",
    "马后炮闷宫杀卧挂钓鱼侧双车错脸将对铁门闩毙胆捞夹饮头归边辗",
)


def english_name(chinese: str) -> str:
    return PATTERNS[RANK[chinese]].english


def pattern_named(text: str) -> str:
    """The Chinese name of the pattern that `text` names in either language.

    Case, spaces, hyphens and traditional characters make no difference. Raises `InputError`.
    """
    known = {_plain(name): p for p in PATTERNS for name in (p.chinese, p.english, *p.aliases)}
    if pattern := known.get(_plain(text)):
        return pattern.chinese
    close = dict.fromkeys(known[name] for name in get_close_matches(_plain(text)[:80], known))
    names = ", ".join(f"{p.chinese} ({p.english})" for p in close or PATTERNS)
    advice = f"did you mean {names}?" if close else f"use one of {names}"
    raise InputError(f"{quoted(text)} is not a pattern: {advice}")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold().translate(_SIMPLIFIED)
