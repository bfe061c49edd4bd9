"""Mathematics as a Chinese keyboard or a Chinese sentence gives it, rewritten in signs.

Words have no brackets, so only those that read one way are rewritten: `1-ρ分之1` and `ρσ的平方`
stay, to be unclear. templates/html/reading.js repeats these patterns.
"""

import re

from quizgen.patterns import lazy_pattern

_DIGITS = "一二三四五六七八九"
# The input method types —— on the key of the minus, and …… in place of ^.
_DASH = lazy_pattern(r"(?<=[^ —])——(?!—)")
_CARET = lazy_pattern(r"(?<=[)\]A-Za-zα-ω])……(?=[-(0-9A-Za-z])")

_NUMERAL = lazy_pattern(rf"[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}百]")
_NUMERALS = lazy_pattern(
    rf"[{_DIGITS}十百]+(?=分之|次[方幂])|(?:(?<=分之)|(?<=根号))[{_DIGITS}十百]+"
)
# Every place is named, so 三百五 (350) and 两三 (two or three) stay.
_ONE, _FIGURE = f"[{_DIGITS}]", f"[{_DIGITS}两]"
_HUNDREDS = f"{_FIGURE}百(?:{_ONE}十{_ONE}?|零{_ONE})?"
_THOUSANDS = f"{_FIGURE}千(?:{_HUNDREDS}|零{_ONE}(?:十{_ONE}?)?)?"
_WRITTEN_OUT = lazy_pattern(
    f"^(负?)({_THOUSANDS}|{_HUNDREDS}|{_ONE}?十{_ONE}?|{_FIGURE}|零)(?:点([零{_DIGITS}]+))?"
    f"(?=[^-+*/^(=≈0-9零{_DIGITS}两十百千万亿点]*$)"
)
_PLACE = lazy_pattern(f"(?=[^零])({_FIGURE}?)([十百千]?)")
_PLACE_VALUES = {"": 1, "十": 10, "百": 100, "千": 1000}
_ROOT = lazy_pattern(r"根号(?=\(|(?:[0-9.]+|[A-Za-zα-ω])(?:$|[)=]))")
_PRODUCT = r"(?:[0-9.A-Za-zα-ω²³^]|\([^()]*\))+"
_COMPLEMENT = r"1 ?- ?(?=(?:[0-9]+|[eA-Z])分之)"  # nobody divides by 1 - N, which is negative
_FRACTION = lazy_pattern(
    rf"((?:^|[(=]) ?(?:{_COMPLEMENT})?)({_PRODUCT})分之(√?{_PRODUCT})(?= ?(?:$|[)=≈]))"
)
_POWER = lazy_pattern(r"(\)|^(?:1-)?(?:[0-9.]+|e)|^[A-Za-zα-ω])的(?:平方|(-?[0-9A-Za-z]+)次[方幂])")


def with_one_dash(typed: str) -> str:
    """To be used before `plain_forms`, after which —— looks like minus a negative."""
    return typed if typed.isascii() else _DASH.sub("-", typed)


def in_signs(text: str) -> str:
    """`二分之一`, `根号2` and `(1-1/N)的N次方` in signs. The text is in plain forms."""
    if text.isascii():
        return text
    text = _ROOT.sub("√", _NUMERALS.sub(_in_digits, _CARET.sub("^", text)))
    text = _FRACTION.sub(r"\1(\3)/(\2)", text)
    return _POWER.sub(lambda found: f"{found[1]}^({found[2] or 2})", text)


def numeral_in_digits(text: str) -> str:
    """`四千`, `两棵` or `零点五` in digits, if the numeral is the only number in the text."""
    if text.isascii() or not (found := _WRITTEN_OUT.match(text)):
        return text
    minus, whole, decimals = found.groups()
    point = "." + "".join(str(_value(digit)) for digit in decimals) if decimals else ""
    return f"{'-' if minus else ''}{_value(whole)}{point}{text[found.end() :]}"


def _in_digits(found: re.Match[str]) -> str:
    """A numeral up to 百; any other stays."""
    return str(_value(found[0])) if _NUMERAL.fullmatch(found[0]) else found[0]


def _value(numeral: str) -> int:
    places = _PLACE.findall(numeral.replace("两", "二"))
    return sum((_DIGITS.index(digit) + 1) * _PLACE_VALUES[place] for digit, place in places)
