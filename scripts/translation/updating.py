"""Bringing the `.po` files up to date with the code, and compiling them."""

import io
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, mofile, pofile

from scripts.translation.extracting import sentences
from scripts.translation.traditional import traditional
from solver.text import Language
from solver.text.catalogue import compiled_path

TRANSLATED = (Language.CHINESE, Language.TRADITIONAL_CHINESE)

#: A sentence's context, or the empty string, and its English.
Key = tuple[str, str]


def source_path(language: Language) -> Path:
    return compiled_path(language).with_suffix(".po")


def read(language: Language) -> Catalog:
    with source_path(language).open("rb") as stream:
        return pofile.read_po(stream)


def translations(catalogue: Catalog) -> dict[Key, str]:
    return {(m.context or "", str(m.id)): str(m.string) for m in catalogue if m.id and m.string}


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    mofile.write_mo(stream, catalogue)
    return stream.getvalue()


def faults(language: Language) -> list[str]:
    """The sentences that have no translation, or one that does not fill the same gaps."""
    known, found = translations(read(language)), []
    for sentence in sentences():
        translation = known.get((sentence.context, sentence.template))
        # "One record" needs no gap for its count, where "{count} records" has one.
        least = _gaps(sentence.template) - {"count"}
        most = _gaps(sentence.template) | _gaps(sentence.plural)
        if translation is None:
            found.append(f"{sentence.path}: no {language} for {sentence.template!r}")
        elif not least <= _gaps(translation) <= most:
            found.append(f"{sentence.path}: the {language} gaps differ from {sentence.template!r}")
    return found


def update() -> None:
    """Add new sentences and drop unused ones. Missing traditional text comes from simplified."""
    simplified = translations(read(Language.CHINESE))
    corrected = translations(read(Language.TRADITIONAL_CHINESE))
    converted = {key: traditional(text) for key, text in simplified.items() if key not in corrected}
    _write(Language.CHINESE, simplified)
    _write(Language.TRADITIONAL_CHINESE, converted | corrected)


def _write(language: Language, known: dict[Key, str]) -> None:
    catalogue = read(language)
    for context, template in [(m.context, m.id) for m in catalogue if m.id]:
        catalogue.delete(template, context)
    for context, template, _, path in sentences():
        text = known.get((context, template), "")
        catalogue.add(template, text, locations=[(path, 0)], context=context or None)
    with source_path(language).open("wb") as stream:
        pofile.write_po(stream, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    compiled_path(language).write_bytes(compiled(read(language)))


def _gaps(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}
