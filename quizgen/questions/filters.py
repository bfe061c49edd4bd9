"""How values print in a question's text, and the helpers that the text can call."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from importlib import import_module
from numbers import Integral
from typing import Any

from quizgen import markup
from quizgen.decimals import Real, fixed, ratio, trimmed
from quizgen.wording import words

_FIGURES = ("bag_grid", "vote_grid", "line_chart", "bar_chart", "tree_diagram")


def show(value: Any) -> str:
    """A value as text. A fraction prints as a decimal if it has a short one, else as 1/3."""
    kind = type(value)
    if kind is int or isinstance(value, str):
        return str(value)
    if kind is Fraction:
        return _show_fraction(*value.as_integer_ratio())
    if isinstance(value, float):
        return trimmed(value)
    if isinstance(value, (list, tuple, range)):
        return join(value, ", ")
    if isinstance(value, Integral) and kind is not bool:
        return str(value)
    raise TypeError(f"{value!s:.40} can't be shown in a text")


@lru_cache(maxsize=4096)  # by its terms, since a Fraction is slow to hash
def _show_fraction(top: int, bottom: int) -> str:
    return trimmed(Fraction(top, bottom)) if 10**10 % bottom == 0 else f"{top}/{bottom}"


def join(values: Iterable[Any], separator: str = "") -> str:
    return separator.join([str(value) if type(value) is int else show(value) for value in values])


def equals(value: Real, places: int = 3) -> str:
    """For math: `= 0.25` where the decimal is exact, otherwise `\\approx 0.333`."""
    may_have_underflowed = isinstance(value, float) and not value
    if 10**places % ratio(value)[1] == 0 and not may_have_underflowed:
        return f"= {trimmed(value, places)}"
    return rf"\approx {fixed(value, places)}"


def frac(value: Real) -> str:
    """For math: a fraction in lowest terms."""
    top, bottom = ratio(value)
    return str(top) if bottom == 1 else rf"{'-' if top < 0 else ''}\frac{{{abs(top)}}}{{{bottom}}}"


def paren(value: Any) -> str:
    """A term of a formula, in brackets if it is negative or a ratio."""
    text = show(value)
    return f"({text})" if text.startswith("-") or "/" in text else text


def percent(value: Real, places: int = 1) -> str:
    return f"{trimmed(value * 100, places)}%"


def table(head: Iterable[Any], rows: Iterable[Iterable[Any]]) -> markup.Block:
    return markup.table(map(show, head), (map(show, row) for row in rows))


def filters(lang: str) -> dict[str, Callable[..., str]]:
    wording = words("quiz", lang)

    def listed(values: Iterable[Any]) -> str:
        *first, last = [show(value) for value in values] or [wording["nothing"]]
        return f"{wording['comma'].join(first)}{wording['and']}{last}" if first else str(last)

    return {
        "show": show,
        "join": join,
        "listed": listed,
        "dec": fixed,
        "trimmed": trimmed,
        "equals": equals,
        "frac": frac,
        "paren": paren,
        "percent": percent,
    }


def functions() -> dict[str, Callable[..., Any]]:
    def figure(name: str) -> Callable[..., Any]:
        return lambda *args, **named: getattr(import_module("quizgen.figures"), name)(
            *args, **named
        )

    return {"table": table, "zip": zip, **{name: figure(name) for name in _FIGURES}}
