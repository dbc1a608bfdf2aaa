"""The page, with all that its scripts need to know before they ask anything."""

from functools import cache
from pathlib import Path

from solver.analysis.audit.results import Severity
from solver.notation import Notation
from solver.render.audit.labels import VERDICTS
from solver.render.audit.searching import orders
from solver.render.audit.totals import column_names
from solver.render.html.board import board_parts
from solver.render.html.templates import template
from solver.rules import Kind, Position
from solver.rules.pieces import PIECES
from solver.rules.squares import SQUARES
from solver.text import Language, localised, say
from solver.web.api.downloads import download_choices
from solver.web.preferences import Preferences, cookie_name
from solver.web.sentences import sentences
from solver.web.settings import MOST_SECONDS, UPLOAD_BYTES, Settings, too_large

STATIC = Path(__file__).with_name("static")

_BOARDS = {
    "empty": "4k4/9/9/9/9/9/9/9/9/3K5 w",
    "start": Position.start().fen(),
    "example": "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w",
}
#: Each in its own language, for someone who cannot read the present one.
_LANGUAGES = {
    Language.ENGLISH: "English",
    Language.CHINESE: "简体中文",
    Language.TRADITIONAL_CHINESE: "繁體中文",
}
_NOTATIONS = {
    Notation.CHINESE: "炮二平五",
    Notation.WXF: "C2=5",
    Notation.VIETNAMESE: "P2-5",
    Notation.ICCS: "h2e2",
}


def page_html(settings: Settings, preferences: Preferences) -> str:
    given = {
        "say": sentences() | {"tooLarge": localised(too_large())},
        "preferences": preferences._asdict(),
        "cookie": cookie_name(settings),
        "choices": _choices(),
        "downloads": download_choices(),
        "boards": _BOARDS,
        "homes": _homes(),
        "seconds": settings.budget.seconds,
        "limits": {"upload": UPLOAD_BYTES, "seconds": MOST_SECONDS},
        "hasEngine": bool(settings.engine),
        "hasSources": bool(settings.sources),
    }
    parts = board_parts(preferences.notation, characters=preferences.characters)
    return template("web/static/page.html").render(
        board_parts=parts, given=given, filters=_filters(), orders=orders()
    )


def _filters() -> dict[str, str]:
    """As in the report, by the `kinds` of a row."""
    severities = dict(zip(map(str, Severity), column_names(), strict=False))
    verdicts = {str(verdict): name for verdict, (name, _) in VERDICTS.items()}
    return {"": say("all records"), "remarked": say("all to look at"), **severities, **verdicts}


def _choices() -> list[dict[str, object]]:
    pieces = {"characters": say("Chinese characters"), "letters": say("Letters")}
    rules = {
        "both": say("Both", context="rules"),
        "wxf": say("WXF", context="rules"),
        "chinese": say("Chinese", context="rules"),
    }
    return [
        {"name": "lang", "label": say("Language"), "options": _LANGUAGES},
        {"name": "pieces", "label": say("Pieces", context="setting"), "options": pieces},
        {"name": "notation", "label": say("Notation"), "options": _NOTATIONS},
        {"name": "rules", "label": say("Rules on repetition"), "options": rules},
    ]


@cache
def _homes() -> dict[str, list[str]]:
    """For each piece, the points where a real game could put it."""
    homes = {}
    for letter, piece in PIECES.items():
        if piece.kind is Kind.GENERAL:
            squares = [square for square in SQUARES if square.in_palace(piece.colour)]
        else:
            squares = [s for s in SQUARES if not Position.empty().with_piece(s, piece).warnings()]
        homes[letter] = [square.iccs for square in squares]
    return homes
