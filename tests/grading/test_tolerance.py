from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.grading.tolerance import accepted


@pytest.mark.parametrize(
    ("value", "places", "low", "high", "low_open", "high_open"),
    [
        ("0.125", 2, "0.12", "0.135", False, True),
        ("-0.125", 2, "-0.135", "-0.12", True, False),
        ("0.122", 2, "0.115", "0.127", False, False),
        ("0.25", 2, "0.245", "0.255", False, False),
        ("0.001", 2, "-0.005", "0.006", True, False),
        ("7", 0, "7", "7", False, False),
    ],
)
def test_ends(value, places, low, high, low_open, high_open):
    right = accepted(Fraction(value), places)
    assert (right.low, right.high) == (Fraction(low), Fraction(high))
    assert (right.low_open, right.high_open) == (low_open, high_open)


@given(st.integers(-60, 60), st.integers(1, 6))
def test_the_range_is_the_rule_at_every_edge(tenths_of_a_unit, places):
    unit = Decimal(10) ** -places
    true = tenths_of_a_unit * unit / 10
    key = true.quantize(unit, ROUND_HALF_UP)
    right = accepted(Fraction(true), places)
    for step in range(-30, 31):
        typed = true + step * unit / 20
        by_rule = abs(typed - true) <= unit / 2 or typed.quantize(unit, ROUND_HALF_UP) == key
        assert (Fraction(typed) in right) == by_rule
