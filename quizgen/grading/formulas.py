"""The formulas in a typed answer, without their lead-in: `答案：V = a = b` holds a and b."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from quizgen.formulas.comparing import values
from quizgen.formulas.parser import read
from quizgen.formulas.tokens import respelt
from quizgen.formulas.tree import Node, Unreadable, costly_operations, symbols_in
from quizgen.grading.chinese_math import in_signs, with_one_dash
from quizgen.grading.lead_ins import BEFORE_FORMULA
from quizgen.grading.typed import single_spaced
from quizgen.patterns import lazy_pattern

_MAX_CHARS = 600
_MAX_COSTLY = 10  # each takes most of a millisecond at ten points
_DECIMAL = r"[0-9]*\.[0-9]+(?: ?%|\.\.\.|…)?"
_ABOUT_A_DECIMAL = lazy_pattern(rf"≈(?= ?{_DECIMAL}$)")
_GLOSS = lazy_pattern(_DECIMAL)
_BRACKETED = lazy_pattern(r"[(\[{][^()\[\]{}]*[)\]}]")
_NAME = lazy_pattern(r"[^-+*/0-9<>≤≥≠!#][^-+*/<>≤≥≠!]*\*?")  # V, Var#, w*; # stands for brackets


@lru_cache(maxsize=4096)  # many in a class type the same
def read_sides(text: str, symbols: tuple[str, ...]) -> tuple[Node, ...]:
    """The forms that the answer says are equal, of which there is at least one; or `Unreadable`."""
    if len(text) > _MAX_CHARS:
        raise Unreadable("too-long")
    bare = BEFORE_FORMULA.sub("", single_spaced(with_one_dash(text))).rstrip(".,; ")
    plain = respelt(in_signs(bare)).rstrip(".,; ")
    sides = _split(_ABOUT_A_DECIMAL.sub("=", plain))
    while len(sides) > 1 and _is_name(sides[0], symbols):
        del sides[0]
    gloss = sides.pop() if len(sides) > 1 and _GLOSS.fullmatch(sides[-1]) else ""
    forms = tuple(read(side, symbols) for side in sides)
    if sum(map(costly_operations, forms)) > _MAX_COSTLY:
        raise Unreadable("too-costly")
    if gloss and not symbols_in(forms[-1]) and _contradicts(gloss, forms[-1]):
        raise Unreadable("forms-differ")
    return forms


def _contradicts(gloss: str, constant: Node) -> bool:
    """Whether the decimal of `1 - 1/e ≈ 0.632` is out by more than one in its last place."""
    whole, decimals = gloss.rstrip(" %.…").split(".")
    unit = Fraction(1, 10 ** (len(decimals) + 2 * gloss.endswith("%")))
    [value] = values(constant, [{}])
    return isinstance(value, Fraction) and abs(value - int(whole + decimals) * unit) > unit


def _split(text: str) -> list[str]:
    """The text between its equals signs, other than those in brackets, as in P(X = 0)."""
    sides, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "=" and not depth:
            sides.append("")
        else:
            sides[-1] += character
    return [side.strip() for side in sides]


def _is_name(side: str, symbols: Sequence[str]) -> bool:
    """Whether it only names what is asked for. What reads as a formula is a claim to check."""
    outline = side
    while _BRACKETED.search(outline):
        outline = _BRACKETED.sub("#", outline)
    if side and not _NAME.fullmatch(outline):
        return False
    try:
        read(side, symbols, any_case=False)
    except Unreadable:
        return True
    return False
