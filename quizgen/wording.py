"""The languages, and the interface's sentences in each."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, Literal, TypeVar, get_args

from quizgen.assets import packaged, packaged_tables
from quizgen.patterns import lazy_pattern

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
    return _table(area, lang)


@cache
def _table(area: str, lang: str) -> Words[Any]:
    table = packaged_tables(packaged("templates") / f"wording/{area}.toml")[lang]
    return Words(_with_sentences(table) if lang == "zh" else table)


_WIDE = r"[^\x00-\u201b\u201e-\u2fff]"  # a Chinese character or mark; quick to compile
# A file's name or a command keeps its spaces, which show where it starts and ends.
_FIELD = r"\{(?!(?:paths?|file|folder|source|command|report|quiz|key)})[^{}]+}"
_SPACE_AT_FIELD = lazy_pattern(rf"(?<={_WIDE}) (?={_FIELD})|({_FIELD}) (?={_WIDE})")
_SOFT_SPACE = "\ufdd0"  # a noncharacter, so no text has it
_NEEDLESS_SPACE = lazy_pattern(rf"(?<={_WIDE}){_SOFT_SPACE}(?={_WIDE})")


class _ChineseSentence(str):
    """The space beside a field sets off figures and Latin letters, so it goes if Chinese fills
    the field: 属于 s01, but 属于其他学生."""

    def format(self, /, *args: Any, **fields: Any) -> str:
        return self.format_map(fields)

    def format_map(self, fields: Any, /) -> str:
        if all(str(value).isascii() for value in fields.values()):
            return super().format_map(fields)
        marked = _SPACE_AT_FIELD.sub(rf"\1{_SOFT_SPACE}", self)
        return _NEEDLESS_SPACE.sub("", marked.format_map(fields)).replace(_SOFT_SPACE, " ")


def _with_sentences(wording: Any) -> Any:
    if isinstance(wording, dict):
        return {key: _with_sentences(entry) for key, entry in wording.items()}
    if isinstance(wording, list):
        return [_with_sentences(entry) for entry in wording]
    is_spaced = isinstance(wording, str) and (" {" in wording or "} " in wording)
    return _ChineseSentence(wording) if is_spaced else wording
