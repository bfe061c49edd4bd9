"""Cleaning, measuring and wrapping labels. The reader's font is unknown, so widths are generous."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import east_asian_width

from quizgen import markup

FONT_SIZE = 13
LINE_HEIGHT = 17

_HAN = "\u3000-\u9fff\uff00-\uffef"
# A line may break between words and between Chinese characters, but not beside their punctuation.
_UNBREAKABLE = re.compile(rf" ?[（“]*(?:[{_HAN}]|[^ {_HAN}]+)[，。、；：？！）”]*")


@lru_cache(maxsize=4096, typed=True)
def clean(label: object) -> str:
    """The label, which may be a number, on one line and without what XML cannot hold."""
    return " ".join(markup.storable(str(label)).split())


def qualified(label: str, note: str) -> str:
    """The label and then a note, in the parentheses of the note's language."""
    return f"{label}（{note}）" if any(map(_is_wide, note)) else f"{label} ({note})"


def text_table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> markup.Block:
    """A figure's text form as a table."""
    return markup.table(map(clean, head), [map(clean, row) for row in rows])


@lru_cache(maxsize=4096)
def width(label: str) -> float:
    """The room that the label needs on one line."""
    return FONT_SIZE * sum(map(_ems, clean(label)))


@lru_cache(maxsize=1024)
def wrap(label: str, room: float) -> tuple[str, ...]:
    """The label as lines that fit the room. A word is split only if it fits on no line."""
    lines, used = [""], 0.0
    for word in _UNBREAKABLE.findall(clean(label)):
        for piece in [word] if width(word) <= room else word:
            needed = FONT_SIZE * sum(map(_ems, piece))
            if lines[-1] and used + needed > room:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += needed
    return tuple(line.strip() for line in lines)


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    if character in " .,:;!|'()-/fijlrtI":
        return 0.36
    if _is_wide(character) or character in "mwMW%@—…":
        return 1
    if character in "<>=+≤≥×−":
        return 0.84
    return 0.74 if character.isupper() else 0.63
