"""The language, notation, pieces and rules that one page has chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from solver.notation import Notation
from solver.notation.moves import chosen_notation
from solver.rules import Rules
from solver.text import Language
from solver.web.settings import Settings


class Preferences(NamedTuple):
    lang: Language
    notation: Notation
    #: `characters` or `letters`.
    pieces: str
    #: `wxf`, `chinese` or `both`.
    rules: str

    @staticmethod
    def of(query: Mapping[str, str], settings: Settings) -> "Preferences":
        """Those in the query of an address. What is missing or unknown is the server's."""
        language = Language.named(query.get("lang", "")) or settings.language
        usual = chosen_notation(settings.notation, language)
        notations = {str(notation): notation for notation in Notation}
        notation = notations.get(query.get("notation", ""), usual)
        pieces = query.get("pieces", "")
        if pieces not in ("characters", "letters"):
            pieces = "characters" if settings.characters else "letters"
        rules = query.get("rules", "")
        if rules not in (*Rules, "both"):
            rules = settings.rules or "both"
        return Preferences(language, notation, pieces, rules)

    @property
    def chosen_rules(self) -> Rules | None:
        return None if self.rules == "both" else Rules(self.rules)

    @property
    def characters(self) -> bool:
        return self.pieces == "characters"
