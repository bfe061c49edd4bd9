"""What a part asks for, such as a unit or a direction: as its author or its prompt says."""

import re
from functools import lru_cache

from quizgen.grading.quantities import asked_lead_in
from quizgen.grading.typed import plain_forms
from quizgen.markup import plain_text
from quizgen.patterns import lazy_pattern
from quizgen.quiz.record import Direction, Part

_SAME_UNIT = [
    ("s", "sec", "secs", "second", "seconds", "秒", "秒钟"),
    ("min", "mins", "minute", "minutes", "分钟"),
    ("h", "hr", "hrs", "hour", "hours", "小时", "个小时"),
    ("棵", "棵树", "颗", "颗树"),  # the input method offers 颗 first
    ("%", "percent", "per cent"),
    ("°C", "°c", "° c", "ºc", "℃", "degrees c", "degrees celsius", "摄氏度"),
]
_ASKS_FOR_UNIT = lazy_pattern(
    r"(?i:, in ([^ ,?]+)[,?]"
    r"|(?:how many|(?:smallest|largest|expected) number of) ([a-z]+s)\b)"
    r"|单位:([^ )]+)\)"
    r"|多少(([个棵条封次种])?([一-鿿]{0,4}))\?"
)
_LOW, _HIGH = "(?:lowest|smallest|least)", "(?:highest|largest|most)"
_ASKS_FOR_DIRECTION: dict[Direction, re.Pattern[str]] = {
    "ascending": lazy_pattern(f"from {_LOW} to {_HIGH}|[从由](?:小到大|低到高)"),
    "descending": lazy_pattern(f"from {_HIGH} to {_LOW}|[从由](?:大到小|高到低)"),
}
_ASKS_FOR_WRONG_ONES = lazy_pattern(r"(?i)\b(?:false|wrong|incorrect|untrue|not)\b|[错不误]")


def unit_spellings(part: Part) -> tuple[str, ...]:
    """All that may follow the part's number, the longest first."""
    return _spellings(tuple(part.number.unit), part.prompt) if part.number else ()


def own_lead_in(part: Part) -> str:
    """A pattern for what may stand before this part's number, besides the neutral lead-ins."""
    return asked_lead_in(part.prompt, unit_spellings(part)) if part.number else ""


def asks_for_wrong_ones(part: Part) -> bool:
    return bool(_ASKS_FOR_WRONG_ONES.search(part.prompt))


def direction(part: Part) -> Direction | None:
    """Which way an order runs; `None` if nothing says."""
    return part.direction or asked_direction(part.prompt)


def asked_direction(prompt: str) -> Direction | None:
    asked = [way for way, words in _ASKS_FOR_DIRECTION.items() if words.search(prompt)]
    return asked[0] if len(asked) == 1 else None


@lru_cache(maxsize=1024)
def _spellings(named: tuple[str, ...], prompt: str) -> tuple[str, ...]:
    names = {plain_forms(name).strip() for name in named or _asked_unit(prompt)} - {""}
    usual = [same for same in _SAME_UNIT if names.intersection(same)]
    return tuple(sorted(names.union(*usual), key=lambda name: (-len(name), name)))


def _asked_unit(prompt: str) -> tuple[str, ...]:
    """The unit of "in seconds" or "how many trees", but never one of the prompt's data."""
    asked = _ASKS_FOR_UNIT.findall(plain_forms(plain_text(prompt)))
    return tuple(asked[0]) if len(asked) == 1 else ()
