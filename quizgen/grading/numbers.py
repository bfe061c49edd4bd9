"""A typed number, or a short piece of arithmetic, as an exact fraction."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

from quizgen.decimals import units
from quizgen.grading.typed import Unclear, plain_forms

MAX_EXPRESSION_CHARS = 100
MAX_MAGNITUDE = 10**100
_MAX_EXACT_BITS = 10_000  # a longer power is worked in decimals

# Working with spare digits and then dropping them makes 8^(1/3) exactly 2.
_WORKING = Context(prec=70, Emax=999, Emin=-999)
_KEPT = Context(prec=50, Emax=999, Emin=-999)

PLAIN_DECIMAL = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.([0-9]+))?")
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_LITERAL = re.compile(rf"[-+]?{_DECIMAL}(?:e[-+]?[0-9]{{1,3}})?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+(?:e[-+]?[0-9]+| ?%)?")
_PERCENTAGE = re.compile(rf"({_DECIMAL}) ?%")
_TERM = rf"{_DECIMAL}(?: ?%|/[0-9]+)?"
_RANGE = re.compile(rf"(-?{_TERM}) *(?:-+|~|\+/?-|±) *({_TERM})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:[0-9]{2}){1,2})"
    r"(?:[ t][0-9:]+)?"
    rf"|[0-9]{{1,2}}[-. ]+{_MONTH}(?:[- ][0-9]+)?|{_MONTH}[- ][0-9]+"
    r"|(?:[0-9]+年)?[0-9]+月(?:[0-9]+日)?"
)
_ARITHMETIC = re.compile(r"(?:[-+*/(). 0-9]|sqrt|exp|ln|e)+")
_EQUALS = re.compile("[=≈]")
_SIGNS = str.maketrans({"^": "**", "×": "*", "÷": "/", "[": "(", "]": ")"})


def read_result(typed: str, places: int) -> Fraction:
    """A number, or the last side of `1/3 = 0.333` if all sides agree to the decimals asked."""
    if len(typed) > MAX_EXPRESSION_CHARS:
        raise Unclear("too-long")
    *working, last = _EQUALS.split(plain_forms(typed).lstrip("=≈ "))
    value = read_number(last, whole=not places)
    if any(units(read_number(side), places) != units(value, places) for side in working):
        raise Unclear("sides-differ")
    return value


def read_number(typed: str, *, whole: bool = False) -> Fraction:
    """The value typed, or `Unclear`. With `whole`, the question asks for a whole number."""
    if len(typed) > MAX_EXPRESSION_CHARS:
        raise Unclear("too-long")
    if not whole and (plain := PLAIN_DECIMAL.fullmatch(typed)):
        decimals = plain[2] or ""
        return Fraction(int(plain[1] + decimals), 10 ** len(decimals))
    text = plain_forms(typed).strip().lstrip("=≈~约 ").removesuffix(".").rstrip(",; ").lower()
    text = _without_commas(text, whole)
    try:
        value = _literal(text) if _LITERAL.fullmatch(text) else _calculate(text)
    except ArithmeticError:
        raise Unclear("no-value") from None
    except (SyntaxError, ValueError):
        raise Unclear("not-a-number") from None
    if whole and value.denominator != 1:
        raise Unclear("not-whole")
    return value


def _without_commas(text: str, whole: bool) -> str:
    if found := _THOUSANDS_OR_DECIMALS.fullmatch(text):
        doubtful_separator = "." if whole else ","
        if found[1] == doubtful_separator:
            raise Unclear("separator")
    if _THOUSANDS.fullmatch(text):
        return text.replace(",", "")
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _calculate(text: str) -> Fraction:
    if _DATE.fullmatch(text):
        raise Unclear("date")
    if ends := _RANGE.fullmatch(text.strip("()[] ")):
        is_complement = ends[0].replace(" ", "") == "1-" + ends[2].replace(" ", "")
        if not (is_complement and _calculate(ends[2]) < 1):
            raise Unclear("range")
    source = _PERCENTAGE.sub(r"(\1/100)", text).translate(_SIGNS)
    if not _ARITHMETIC.fullmatch(source):
        raise Unclear("not-a-number")
    return _evaluate(ast.parse(source, mode="eval").body, source)


def _evaluate(node: ast.expr, source: str) -> Fraction:
    match node:
        case ast.Constant():  # from its digits, since the parsed float has lost them
            return _literal(source[node.col_offset : node.end_col_offset])
        case ast.Name("e"):
            return _approximately(_WORKING.exp, Fraction(1))
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, source)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _evaluate(operand, source)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            operation = _OPERATIONS[type(sign)]
            return _bounded(operation(_evaluate(left, source), _evaluate(right, source)))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _bounded(_approximately(_FUNCTIONS[name], _evaluate(argument, source)))
    raise Unclear("not-a-number")


def _literal(text: str) -> Fraction:
    if not _LITERAL.fullmatch(text):
        raise Unclear("not-a-number")
    return _bounded(Fraction(text))


def _bounded(value: Fraction) -> Fraction:
    if abs(value.numerator) > MAX_MAGNITUDE * value.denominator:
        raise OverflowError
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and bits * abs(exponent.numerator) <= _MAX_EXACT_BITS:
        return base**exponent.numerator
    return _approximately(_WORKING.power, base, exponent)


def _approximately(function: Callable[..., Decimal], *arguments: Fraction) -> Fraction:
    decimals = (_WORKING.divide(*argument.as_integer_ratio()) for argument in arguments)
    return Fraction(_KEPT.plus(function(*decimals)))


_OPERATIONS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
_FUNCTIONS = {"sqrt": _WORKING.sqrt, "exp": _WORKING.exp, "ln": _WORKING.ln}
