"""Looking a sentence up in the compiled gettext catalogues of `locale/`."""

import gettext
from functools import cache
from pathlib import Path

from solver.text.language import Language

LOCALE = Path(__file__).with_name("locale")


def compiled_path(language: Language) -> Path:
    return LOCALE / language.tag.replace("-", "_") / "LC_MESSAGES" / "xq.mo"


def translate(template: str, context: str, language: Language) -> str | None:
    """The sentence in Chinese, which has one form for any number. `None` if there is none."""
    catalogue = _catalogue(language)
    found = catalogue.pgettext(context, template) if context else catalogue.gettext(template)
    # gettext answers a miss with the very string that it was given.
    return None if found is template else found


@cache
def _catalogue(language: Language) -> gettext.GNUTranslations:
    with compiled_path(language).open("rb") as stream:
        return gettext.GNUTranslations(stream)
