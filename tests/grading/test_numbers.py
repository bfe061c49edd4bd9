import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.grading.numbers import read_number
from quizgen.grading.typed import Unclear


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.25", "1/4"),
        ("-0.25", "-1/4"),
        ("+.25", "1/4"),
        ("０。２５。", "1/4"),
        ("−0,25", "-1/4"),
        ("0,250", "1/4"),
        ("2.500", "5/2"),
        ("12,345.5", "24691/2"),
        ("25 ％", "1/4"),
        ("12,5%", "1/8"),
        ("2.5E-1", "1/4"),
        ("≈ 2/8", "1/4"),
        ("1-0.75", "1/4"),
        ("1 - 75%", "1/4"),
        ("1-3/4", "1/4"),
        ("0.1+0.2", "3/10"),
        ("1-0.5^3", "7/8"),
        ("2**3", "8"),
        ("-3^2", "-9"),
        ("2^3^2", "512"),
        ("3×（1÷4）", "3/4"),
        ("sqrt(0.0625)", "1/4"),
        ("27^(1/3)", "3"),
        ("0.5^99999999", "0"),
    ],
)
def test_forms_are_read_exactly(typed, value):
    assert read_number(typed) == Fraction(value)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1-1/e", 1 - 1 / math.e),
        ("e^-2", math.exp(-2)),
        ("exp(-0.5)", math.exp(-0.5)),
        ("ln(20)", math.log(20)),
        ("(1-1/5000000)^10000000", math.exp(1e7 * math.log1p(-2e-7))),
    ],
)
def test_irrational_and_long_results_agree_with_floats(typed, value):
    assert float(read_number(typed)) == pytest.approx(value, rel=1e-12)


UNCLEAR = {
    "separator": ["2,500"],
    "range": ["0.2-0.3", "0.3 – 0.2", "20%~30%", "1-2", "1/3-1/2", "0.25+-0.01", "0.25±0.01"],
    "date": ["2026-10-12", "3/8/2026", "3/8/26", "3-Aug", "Aug-03", "03.08.2026", "3月8日"],
    "no-value": ["3/0", "8^8^8", "1e400", "(-1)^0.5", "ln(0)", "exp(9999)", "0^-0.5"],
    "too-long": ["1" * 101],
    "not-a-number": [
        *["inf", "2⁵", "2¼", "2 1/4", "2万", "0.2 0.3", "1,2,3", "0·25", "1_0", "0x10", "٣", "2e"],
        *["7//2", "7%2", "log(8)", "2(3)", "....", "()", "exp", "1e99999", "abs(1)"],
    ],
}


@pytest.mark.parametrize(("note", "typed"), [(n, t) for n, all_ in UNCLEAR.items() for t in all_])
def test_doubtful_forms_name_their_cause(note, typed):
    with pytest.raises(Unclear) as raised:
        read_number(typed)
    assert raised.value.note == note


@pytest.mark.parametrize("typed", ["2000", "2,000", "2000.0", "2e3", "4000/2", "2000."])
def test_whole_numbers(typed):
    assert read_number(typed, whole=True) == 2000


@pytest.mark.parametrize("typed", ["2.000", "2.5", "2,5", "37%"])
def test_what_is_no_clear_whole_number(typed):
    with pytest.raises(Unclear):
        read_number(typed, whole=True)


@given(st.fractions(-(10**9), 10**9, max_denominator=10**9))
def test_any_fraction_reads_as_itself(value):
    assert read_number(str(value)) == value


TOKENS = [*"0199.,+-*/^^()%e ", "sqrt(", "exp(", "ln(", "999", "e-999", "0.5"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(), st.booleans())
def test_any_text_is_a_bounded_number_or_unclear(typed, whole):
    with suppress(Unclear):
        assert abs(read_number(typed, whole=whole)) <= 10**100
