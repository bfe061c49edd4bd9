"""How close a number must be: the one statement of the rule, for marking, pages and exports."""

from fractions import Fraction

from msgspec import Struct

from quizgen.decimals import units


class Range(Struct, frozen=True, gc=False):
    """An interval from `low` to `high`. An open end is not part of it."""

    # Integers over one denominator, as arithmetic on fractions is several times slower.
    low_numerator: int
    high_numerator: int
    denominator: int
    low_open: bool = False
    high_open: bool = False

    @property
    def low(self) -> Fraction:
        return Fraction(self.low_numerator, self.denominator)

    @property
    def high(self) -> Fraction:
        return Fraction(self.high_numerator, self.denominator)

    def __contains__(self, value: Fraction) -> bool:
        top, bottom = value.as_integer_ratio()
        scaled = top * self.denominator
        low, high = self.low_numerator * bottom, self.high_numerator * bottom
        return (low < scaled if self.low_open else low <= scaled) and (
            scaled < high if self.high_open else scaled <= high
        )


def rounded(value: Fraction, places: int) -> Fraction:
    """The value as it is printed to that many decimals."""
    return Fraction(units(value, places), 10**places)


def accepted(value: Fraction, places: int) -> Range:
    """The answers that are right for a true value asked to that many decimals.

    They lie within half a unit of the last decimal of the true value, edges included, or round
    (ties away from zero) to the printed key. A whole number, `places == 0`, must be exact.
    """
    key_units = units(value, places)
    if not places:
        return Range(key_units, key_units, 1)
    top, bottom = value.as_integer_ratio()
    scale = 2 * 10**places
    true, key, half_unit = top * scale, 2 * key_units * bottom, bottom  # over scale × bottom
    return Range(
        min(true, key) - half_unit,
        max(true, key) + half_unit,
        scale * bottom,
        low_open=key < true and key <= 0,
        high_open=key > true and key >= 0,
    )
