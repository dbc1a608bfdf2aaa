"""The language, notation, pieces and rules that one page has chosen."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from starlette.requests import Request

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

    @staticmethod
    def of_visit(request: Request, settings: Settings) -> "Preferences":
        """Those in the address, or else those last chosen, or else the browser's language."""
        asked = dict(parse_qsl(request.cookies.get(cookie_name(settings), "")))
        if settings.follows_browser:
            # Browsers list them with the most wanted first.
            tags = request.headers.get("accept-language", "").split(",")
            spoken = (Language.named(tag.partition(";")[0]) for tag in tags)
            asked.setdefault("lang", next(filter(None, spoken), settings.language))
        return Preferences.of(asked | dict(request.query_params), settings)

    @property
    def chosen_rules(self) -> Rules | None:
        return None if self.rules == "both" else Rules(self.rules)

    @property
    def characters(self) -> bool:
        return self.pieces == "characters"


def cookie_name(settings: Settings) -> str:
    """It holds the choices made on the page. A server started with other flags has its own."""
    language = "" if settings.follows_browser else settings.language
    return f"xq-{language}-{settings.notation or ''}-{int(settings.characters)}"
