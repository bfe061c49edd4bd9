"""Checks on the solver's arguments. Each failure names the argument and its value."""

from collections.abc import Iterable, Sized
from fractions import Fraction
from numbers import Integral
from numbers import Real as AnyReal

from quizgen.decimals import Real, exact
from quizgen.errors import ImpossibleValue, require

MAX_COUNT = 10**10
MAX_SIZE = 10**100  # its square still fits in a float


def count(name: str, value: int, least: int = 1, most: int = MAX_COUNT) -> int:
    """A whole number within bounds, as a Python `int`: numpy's would overflow silently."""
    if isinstance(value, (int, Integral)) and least <= value <= most:
        return int(value)
    raise ImpossibleValue(f"{name}={value} must be a whole number from {least:,} to {most:,}.")


def number(name: str, value: Real, least: int | None = None) -> Fraction:
    """A finite number, as the fraction that it stands for."""
    if not isinstance(value, (int, float, Fraction)):
        require(isinstance(value, AnyReal), f"{name}={value!r} must be a number.")
        value = int(value) if isinstance(value, Integral) else float(str(value))  # numpy's
    top, bottom = value.as_integer_ratio() if type(value) is Fraction else (value, 1)
    if not -MAX_SIZE * bottom <= top <= MAX_SIZE * bottom:
        raise ImpossibleValue(f"{name}={value} must be a number from -1e100 to 1e100.")
    result = exact(value)
    if least is not None and result.numerator < least * result.denominator:
        raise ImpossibleValue(f"{name}={value} must be at least {least}.")
    return result


def probability(name: str, value: Real) -> Fraction:
    """A number from 0 to 1."""
    result = number(name, value)
    if not 0 <= result.numerator <= result.denominator:
        raise ImpossibleValue(f"{name}={value} must be from 0 to 1.")
    return result


def numbers(name: str, values: Iterable[Real], least: int | None = None) -> list[Fraction]:
    """One or more finite numbers."""
    result = [number(name, value, least) for value in values]
    require(result, f"{name} is empty: give at least one value.")
    return result


def same_length(**lists: Sized) -> None:
    """Lists that pair up entry by entry."""
    if len({len(entries) for entries in lists.values()}) > 1:
        sizes = ", ".join(f"{name} has {len(entries)}" for name, entries in lists.items())
        raise ImpossibleValue(f"These must have the same number of entries: {sizes}.")
