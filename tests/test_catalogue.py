"""Every sentence is translated, and what is compiled is what the catalogue says."""

import gettext

import pytest

from scripts.translation import updating
from scripts.translation.extracting import Sentence
from solver.text.catalogue import compiled_path


@pytest.mark.parametrize("language", updating.TRANSLATED)
def test_no_translation_is_missing(language):
    assert updating.faults(language) == [], "run scripts/catalogue"


@pytest.mark.parametrize("language", updating.TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    with compiled_path(language).open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    for (context, template), text in updating.translations(updating.read(language)).items():
        found = compiled.pgettext(context, template) if context else compiled.gettext(template)
        assert found == text, "run scripts/catalogue"


def test_a_new_sentence_and_a_new_gap_are_noticed(monkeypatch):
    new = [Sentence("", "Not yet translated.", "", "a.py"), Sentence("", "{a} {b}", "", "b.py")]
    monkeypatch.setattr(updating, "sentences", lambda: new)
    monkeypatch.setattr(updating, "translations", lambda _: {("", "{a} {b}"): "{a}"})
    missing, gaps = updating.faults(updating.TRANSLATED[0])
    assert "no zh for" in missing and "gaps differ" in gaps
