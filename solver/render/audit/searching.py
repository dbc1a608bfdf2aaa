"""What a list of records is searched and sorted by. `records.js` folds a query in the same way."""

import unicodedata
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple

from solver.analysis.audit.results import Entry
from solver.analysis.common.difficulty import grade
from solver.render.words import pattern_label
from solver.text import localised, say

_BRACKETS = dict(zip("[]【】〔〕{}", "()" * 4, strict=True))


class Measures(NamedTuple):
    """Each is 0 where a record has none."""

    #: In moves: of the proved mate, or else of the printed line.
    length: int = 0
    #: The score of a mate's grade, and its name.
    difficulty: int = 0
    level: str = ""

    def texts(self) -> dict[str, str]:
        """What a row shows while the list is sorted by one of them."""
        length = say("{count:,} move", plural="{count:,} moves", count=self.length)
        return {"length": length if self.length else "", "difficulty": localised(self.level)}


def measures(entry: Entry) -> Measures:
    solution = entry.solution
    if not (solution and solution.mate):
        return Measures((len(entry.printed) + 1) // 2)
    graded = grade(solution.position, solution.line)
    return Measures(solution.mate, graded.score, graded.name)


def orders() -> dict[str, str]:
    """By the names that `records.js` knows."""
    return {
        "length": say("shortest first"),
        "-length": say("longest first"),
        "difficulty": say("easiest first"),
        "-difficulty": say("hardest first"),
    }


def searchable(title: str, path: str, number: int, patterns: Sequence[str]) -> str:
    """`path` must be without what all records share, which would match every one of them."""
    words = [title, path, f"#{number}", *map(pattern_label, patterns)]
    narrow = unicodedata.normalize("NFKC", "|".join(words)).lower()
    return "".join(filter(str.isprintable, "".join(narrow.split())))


def equivalents(characters: Iterable[str]) -> dict[str, str]:
    """What to replace, in both a query and a text that is made of these characters."""
    present = set(characters)
    if all(character.isascii() for character in present):
        return _BRACKETS
    # OpenCC's own table: converting whole phrases would make a match depend on its neighbours.
    table = files("opencc").joinpath("dictionary", "TSCharacters.txt").read_text("utf-8")
    simplified = dict(line.split()[:2] for line in table.splitlines())
    wanted = {simplified.get(character, character) for character in present}
    return _BRACKETS | {old: new for old, new in simplified.items() if new in wanted and new != old}
