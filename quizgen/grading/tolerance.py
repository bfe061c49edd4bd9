"""How close a number must be: the one statement of the rule, for marking, pages and exports."""

from fractions import Fraction

from msgspec import Struct

from quizgen.decimals import units


class Range(Struct, frozen=True, gc=False):
    """An interval of numbers. An open end is not part of it."""

    low: Fraction
    high: Fraction
    low_open: bool = False
    high_open: bool = False

    def __contains__(self, value: Fraction) -> bool:
        if value <= self.low if self.low_open else value < self.low:
            return False
        return value < self.high if self.high_open else value <= self.high


def rounded(value: Fraction, places: int) -> Fraction:
    """The value as it is printed to that many decimals."""
    return Fraction(units(value, places), 10**places)


def accepted(value: Fraction, places: int) -> Range:
    """The answers that are right for a true value asked to that many decimals.

    They lie within half a unit of the last decimal of the true value, edges included, or round
    (ties away from zero) to the printed key. A whole number, `places == 0`, must be exact.
    """
    if not places:
        whole = rounded(value, 0)
        return Range(whole, whole)
    # Integers over one denominator, as arithmetic on fractions is several times slower.
    top, half_unit = value.as_integer_ratio()
    scale = 2 * 10**places
    true, key = top * scale, 2 * half_unit * units(value, places)
    return Range(
        Fraction(min(true, key) - half_unit, scale * half_unit),
        Fraction(max(true, key) + half_unit, scale * half_unit),
        low_open=key < true and key <= 0,
        high_open=key > true and key >= 0,
    )
