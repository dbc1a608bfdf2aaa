"""The languages that xq speaks, and which one it is speaking now."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum

# In the order in which gettext consults them.
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_TRADITIONAL_REGIONS = {"tw", "hk", "mo"}


class Language(StrEnum):
    ENGLISH = "en"
    CHINESE = "zh"
    TRADITIONAL_CHINESE = "zh-hant"

    @property
    def is_chinese(self) -> bool:
        return self is not Language.ENGLISH

    @property
    def tag(self) -> str:
        """Its name for the `lang` attribute of HTML."""
        return {"en": "en", "zh": "zh-Hans", "zh-hant": "zh-Hant"}[self]

    @staticmethod
    def named(name: str) -> "Language | None":
        """The language of `zh`, `zh-Hant`, `zh_TW.UTF-8` and the like, if xq speaks it."""
        without_encoding = name.strip().lower().partition(".")[0].partition("@")[0]
        language, *details = without_encoding.replace("_", "-").split("-")
        if language == "en":
            return Language.ENGLISH
        if language != "zh":
            return None
        by_region = "hans" not in details and not _TRADITIONAL_REGIONS.isdisjoint(details)
        return Language.TRADITIONAL_CHINESE if "hant" in details or by_region else Language.CHINESE


def locale_language(environment: Mapping[str, str] = os.environ) -> Language:
    """The language that the user's locale asks for, or else English."""
    locale = next(filter(None, map(environment.get, _LOCALE_VARIABLES)), "") or _system_locale()
    if locale.partition(".")[0] in ("", "C", "POSIX"):
        return Language.ENGLISH
    preferred = [*environment.get("LANGUAGE", "").split(":"), locale]
    return next(filter(None, map(Language.named, preferred)), Language.ENGLISH)


def _system_locale() -> str:
    """Windows keeps the user's language outside the environment."""
    if os.name != "nt":
        return ""
    import ctypes
    import locale

    kernel32 = getattr(ctypes, "windll").kernel32  # noqa: B009 (it exists on Windows alone)
    return locale.windows_locale.get(kernel32.GetUserDefaultUILanguage(), "")


_of_process = Language.ENGLISH
_of_context: ContextVar[Language] = ContextVar("language")


def current_language() -> Language:
    return _of_context.get(_of_process)


def set_language(language: Language) -> None:
    """Choose the language of the whole process. Until a front end does, it is English."""
    global _of_process
    _of_process = language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak another language for a while, in this thread or task alone."""
    token = _of_context.set(language)
    try:
        yield
    finally:
        _of_context.reset(token)
