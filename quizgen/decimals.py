"""Exact rounding and printing of numbers. Python's own rounds ties to even, and in binary."""

from decimal import Decimal
from fractions import Fraction

Real = Fraction | float | int

_FLOAT_DIGITS = 13  # fewer than a float holds, so that 0.12499999999999999 is read as 0.125


def ratio(value: Real) -> tuple[int, int]:
    """The value in lowest terms; a float stands for the decimal that it was meant to be."""
    if isinstance(value, float):
        return Decimal(f"{value:.{_FLOAT_DIGITS}g}").as_integer_ratio()
    if type(value) is Fraction:
        return value.as_integer_ratio()
    return int(value.numerator), int(value.denominator)  # numpy's integers would overflow


def exact(value: Real) -> Fraction:
    return value if type(value) is Fraction else Fraction(*ratio(value))


def units(value: Real, places: int) -> int:
    """The value in units of its last decimal place, with ties rounded away from zero."""
    top, bottom = ratio(value)
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -size if top < 0 else size


def fixed(value: Real, places: int) -> str:
    """The value to exactly that many decimals: `fixed(Fraction(1, 8), 2)` is `0.13`."""
    return with_point(units(value, places), places)


def with_point(size: int, places: int) -> str:
    """A number of `units` as a decimal."""
    if not places:
        return str(size)
    digits = str(abs(size)).rjust(places + 1, "0")
    return f"{'-' if size < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def trimmed(value: Real, places: int = 10) -> str:
    """The value to at most that many decimals, without trailing zeros."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text
