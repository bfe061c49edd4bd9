"""The languages, and the interface's sentences in each."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, Literal, TypeVar, get_args

from quizgen.assets import packaged, packaged_tables

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
LANGUAGE_VARIABLE = "QUIZGEN_LANG"  # the environment variable that sets the default
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # the first that is set counts


def first_language(names: Iterable[str]) -> Language | None:
    """The first of these, such as `zh` or `zh_CN.UTF-8`, that is one of our languages."""
    codes = (re.split(r"[-_.@]", name.lower())[0] for name in names)
    return next((lang for code in codes for lang in LANGUAGES if lang == code), None)


def default_language() -> Language:
    """The language of a run without `--lang`."""
    return first_language([os.environ.get(LANGUAGE_VARIABLE, ""), *_system_locales()]) or "en"


def _system_locales() -> list[str]:
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return []  # how scripts ask for untranslated messages; it outranks LANGUAGE
    for variable in LOCALE_VARIABLES:
        if preferences := os.environ.get(variable):
            return preferences.split(":")
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return [windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


Place = TypeVar("Place", bound=str)


class Words(dict[str, Any], Generic[Place]):
    """A table of wording, whose keys mypy checks: `Words[Literal["study.progress"]]`."""


def words(area: str, lang: str) -> Words[Any]:
    """One language's table of `wording/AREA.toml`: whole sentences with `{name}` fields."""
    return _tables(area)[lang]


@cache
def _tables(area: str) -> dict[str, Words[Any]]:
    tables = packaged_tables(packaged("templates") / f"wording/{area}.toml")
    return {lang: Words(table) for lang, table in tables.items()}
