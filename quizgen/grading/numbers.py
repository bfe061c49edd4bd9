"""A typed number as an exact fraction: its lead-in, unit, separators and working."""

import re
from collections.abc import Sequence
from fractions import Fraction

from quizgen.decimals import units
from quizgen.expression import DECIMAL
from quizgen.grading.arithmetic import calculate
from quizgen.grading.chinese_math import in_signs, numeral_in_digits, with_one_dash
from quizgen.grading.lead_ins import BEFORE_NUMBER
from quizgen.grading.prompts import own_lead_in, unit_spellings
from quizgen.grading.typed import Unclear, plain_forms
from quizgen.patterns import lazy_pattern
from quizgen.quiz.record import Part

MAX_EXPRESSION_CHARS = 100

PLAIN_DECIMAL = lazy_pattern(r"(-?(?:0|[1-9][0-9]*))(?:\.([0-9]+))?")
_LEADING_GROUP = r"[-+]?[1-9][0-9]{0,2}"
_THOUSANDS_OR_DECIMALS = lazy_pattern(rf"{_LEADING_GROUP}([.,])[0-9]{{3}}")
_GROUPED = lazy_pattern(
    rf"{_LEADING_GROUP}(?:(?:,[0-9]{{3}})+(?:\.[0-9]+)?"  # 1,234.5
    r"|(?: [0-9]{3})+(?:[.,][0-9]+)?"  # 1 234,5
    r"|(?:\.[0-9]{3})+,[0-9]+)"  # 1.234,5
)
_DECIMAL_COMMA = lazy_pattern(r"[-+]?[0-9]*,[0-9]+(?:e[-+]?[0-9]+| ?%)?")
_TERM = rf"{DECIMAL}(?: ?%|/[0-9]+)?"
_RANGE = lazy_pattern(rf"(-?{_TERM}) *(?:-+|~|\+/?-|±) *({_TERM})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = lazy_pattern(
    r"(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:[0-9]{2}){1,2})"
    r"(?:[ t][0-9:]+)?"
    rf"|[0-9]{{1,2}}[-. ]+{_MONTH}(?:[- ][0-9]+)?|{_MONTH}[- ][0-9]+"
    r"|(?:[0-9]+年)?[0-9]+月(?:[0-9]+日)?"
)
_EQUALS = lazy_pattern("[=≈]")
_NAME_BEFORE_NUMBER = lazy_pattern(  # but exp(-1) and C(9,2) are numbers
    r"(?!(?:e|exp|ln|sqrt|c|comb|binom|factorial)\b)[^\W\d][^=≈]*?(?:[=≈:是为]| is )", re.IGNORECASE
)
_MINUS = lazy_pattern(r"(?:^负|^minus |^negative )(?=[0-9.])", re.IGNORECASE)
_PERCENT = lazy_pattern(r"(?<=[0-9]) ?per ?cent\b", re.IGNORECASE)
_PLACES = r"[0-9] ?(?:d\.?p\.?|s\.?f\.?|decimals?(?: places?)?)|保留 ?[0-9一二两三四五六] ?位小数"
_PRECISION = lazy_pattern(
    rf"(?: ?\((?:to )?(?:{_PLACES})\)| to (?:{_PLACES})| ?左右)\.?$", re.IGNORECASE
)
_THIRD = lazy_pattern(r"(\.[0-9]*([36])\2)(?:\.{3}|…+)(?![0-9])")
_CUT_OFF = lazy_pattern(r"(\.[0-9]+)(?:\.{3}|…+)(?![0-9])")
_WITH_A_UNIT = lazy_pattern(r"[-+]?[0-9., ]*[0-9] ?\(?(?:[^\W\d]|[°℃℉%])[^0-9]*")


def read_result(typed: str, places: int, part: Part) -> Fraction:
    """A number, or the last side of `p = 1/3 = 0.333` if all sides agree to the decimals asked."""
    if len(typed) > MAX_EXPRESSION_CHARS:
        raise Unclear("too-long")
    if PLAIN_DECIMAL.fullmatch(typed) and (places or "." not in typed):
        return read_number(typed)
    text = _without_lead_in(plain_forms(with_one_dash(typed)).strip(), part)
    text, unit = numeral_in_digits(in_signs(_in_figures(text, places))), unit_spellings(part)
    if _NAME_BEFORE_NUMBER.match(text):
        raise Unclear("other-quantity")
    *working, last = (_without_unit(_trimmed(side), unit) for side in _EQUALS.split(text))
    value = _read_side(last, places, whole=not places)
    if any(units(_read_side(side, places), places) != units(value, places) for side in working):
        raise Unclear("sides-differ")
    return value


def read_number(typed: str, *, whole: bool = False) -> Fraction:
    """The value typed, or `Unclear`. With `whole`, the question asks for a whole number."""
    if len(typed) > MAX_EXPRESSION_CHARS:
        raise Unclear("too-long")
    if not whole and (plain := PLAIN_DECIMAL.fullmatch(typed)):
        decimals = plain[2] or ""
        return Fraction(int(plain[1] + decimals), 10 ** len(decimals))
    text = _without_separators(_trimmed(plain_forms(typed)).lower(), whole)
    _refuse_look_alikes(text)
    value = calculate(text)
    if whole and value.denominator != 1:
        raise Unclear("not-whole")
    return value


def _without_lead_in(text: str, part: Part) -> str:
    text = BEFORE_NUMBER.sub("", text)
    if text[:1].isdigit() or not (own := own_lead_in(part)):
        return text
    return BEFORE_NUMBER.sub("", re.sub(f"(?i)^(?:(?:{own}) *)+", "", text))


def _in_figures(text: str, places: int) -> str:
    """`负2.4`, `34.9 percent`, `0.349 (3 dp)` and `21.33...` as they are written in figures.

    Dots that stand for decimals that were asked for stay, to be unclear, unless they mark a third.
    """
    text = _PERCENT.sub("%", _PRECISION.sub("", _MINUS.sub("-", text)))
    text = _THIRD.sub(lambda third: third[1] + third[2] * (places + 1), text)
    return _CUT_OFF.sub(lambda cut: cut[1] if len(cut[1]) > places + 1 else cut[0], text)


def _trimmed(text: str) -> str:
    return text.strip().lstrip("=≈~约 ").removesuffix(".").rstrip(",; ")


def _without_unit(text: str, unit: Sequence[str]) -> str:
    """A spelling in small letters matches either case; mW is not MW."""
    for name in unit:
        for ending in (f"({name})", name):
            end = text[-len(ending) :]
            if ending in (end, end.lower()):
                return _require_no_unit(text[: -len(ending)].rstrip(" "))
    return _require_no_unit(text) if unit else text


def _require_no_unit(text: str) -> str:
    if _WITH_A_UNIT.fullmatch(text):
        raise Unclear("other-unit")
    return text


def _read_side(text: str, places: int, *, whole: bool = False) -> Fraction:
    if places == 3 and _THOUSANDS_OR_DECIMALS.fullmatch(text):  # 7,031 has the decimals asked
        text = text.replace(",", ".")
    return read_number(text, whole=whole)


def _without_separators(text: str, whole: bool) -> str:
    if found := _THOUSANDS_OR_DECIMALS.fullmatch(text):
        doubtful_separator = "." if whole else ","
        if found[1] == doubtful_separator:
            raise Unclear("separator")
    if _GROUPED.fullmatch(text):
        text = text.replace(text.lstrip("-+0123456789")[0], "")
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _refuse_look_alikes(text: str) -> None:
    """A date or a range would pass for arithmetic."""
    if _DATE.fullmatch(text):
        raise Unclear("date")
    if ends := _RANGE.fullmatch(text.replace(",", ".").strip("()[] ")):
        is_complement = ends[0].replace(" ", "") == "1-" + ends[2].replace(" ", "")
        if not (is_complement and calculate(ends[2]) < 1):
            raise Unclear("range")
