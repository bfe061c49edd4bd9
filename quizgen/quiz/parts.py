"""From an author's answers to the record's parts, with the rules that make a part fair."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from math import isfinite
from typing import Any, assert_never

from quizgen.decimals import Real, exact, fixed, units, with_point
from quizgen.errors import ImpossibleValue, Message, require_possible
from quizgen.questions.answers import (
    Answer,
    Choice,
    Formula,
    Multi,
    Number,
    Option,
    Order,
    TrueFalse,
)
from quizgen.questions.draws import Rng
from quizgen.quiz.formula_parts import formula_part
from quizgen.quiz.record import LETTERS, Kind, Numeric, Part

_MAX_PLACES = 15
_DIGITS = 30
_LARGEST = 10**_DIGITS


class Draft:
    """A part with its key and mistakes, before it is worded.

    `flaw` says why it is unfair as drawn. It is still usable: a mistake that can't be told from
    the key, or from another mistake, is left out.
    """

    def __init__(self, answer: Answer, label: str, rng: Rng) -> None:
        self.label = label
        self.flaw: Message | None = None
        self.options: Sequence[Option] = ()
        match answer:
            case Number():
                self.part = self._number(answer)
            case Formula():
                self.part, self.flaw = formula_part(answer, label)
            case TrueFalse():
                self.part = self._true_false(answer)
            case Choice():
                self.part = self._choice(answer, rng)
            case Multi():
                self.part = self._multi(answer, rng)
            case Order():
                self.part = self._order(answer, rng)
            case _:
                assert_never(answer)

    def _number(self, answer: Number) -> Part:
        value, places = _stored(answer.value), answer.places
        if value is None:
            raise ImpossibleValue("variant.too-many-digits", limit=_DIGITS)
        if not places and value.denominator != 1:
            raise ValueError(Message("variant.not-whole", value=value))
        if not _possible(value, answer):
            raise ValueError(Message("variant.out-of-bounds", key=float(value)))
        if places and _looks_like_a_bound(value, places, answer):
            self.flaw = Message("variant.looks-like-a-bound", key=fixed(value, places))
            places = _places_to_show(value, places, answer)

        least, most = (None if b is None else str(b) for b in (answer.least, answer.most))
        number = Numeric(str(value), places, {}, least, most, answer.unit)
        key = units(value, places)
        reach = 1 if places else 0  # two units apart, no entry can be within tolerance of both
        taken, typed = [key], {}
        usual = {"": value}  # the key, and each mistake's first working
        others: list[tuple[str, Real]] = []
        for name, stated in answer.mistakes.items():
            if stated is None:
                continue
            workings = stated if isinstance(stated, Sequence) else [stated]
            wrong = _stored(workings[0]) if workings else None
            if wrong is None or not _possible(wrong, answer):
                continue  # it doesn't apply, or its holder would see that it can't be right
            size = units(wrong, places)
            if size in taken or size - reach in taken or size + reach in taken:
                self.flaw = Message("variant.mistake-too-close", name=name)
                continue
            taken.append(size)
            usual[name] = wrong
            others += zip(repeat(name), workings[1:])
            number.mistakes[name] = str(wrong if places else size)
            typed[name] = with_point(size, places)
        if others:
            number.workings = _distinct_workings(others, usual, answer, places)
        unrounded = float(answer.value) if places else key
        printed = with_point(key, places)
        return Part(self.label, "number", printed, unrounded, [], typed, points=1, number=number)

    def _true_false(self, answer: TrueFalse) -> Part:
        def typed(value: bool) -> str:
            return "true" if value else "false"

        mistakes = {name: typed(v) for name, v in answer.mistakes.items() if v is not None}
        return self._part("truefalse", typed(answer.value), bool(answer.value), mistakes)

    def _choice(self, answer: Choice, rng: Rng) -> Part:
        letter = self._assign_letters(answer.among, rng, answer.shuffle)
        mistakes = {name: letter[v] for name, v in answer.mistakes.items() if v is not None}
        return self._part("choice", letter[answer.value], answer.value, mistakes)

    def _multi(self, answer: Multi, rng: Rng) -> Part:
        letter = self._assign_letters(answer.among, rng, answer.shuffle)

        def typed(ticked: Sequence[Option]) -> str:
            return "".join(sorted({letter[option] for option in ticked}))

        key = typed(answer.value)
        # Ticking nothing is a blank, which diagnoses nothing.
        mistakes = {n: t for n, v in answer.mistakes.items() if v is not None and (t := typed(v))}
        require_possible(0 < len(key) < len(letter), "variant.all-or-none")
        return self._part("multi", key, list(answer.value), mistakes)

    def _order(self, answer: Order, rng: Rng) -> Part:
        letter = self._assign_letters(answer.value, rng, shuffle=True)

        def typed(steps: Sequence[Option]) -> str:
            return "".join(letter[step] for step in steps)

        mistakes = {n: t for n, v in answer.mistakes.items() if v is not None and (t := typed(v))}
        part = self._part("order", typed(answer.value), list(answer.value), mistakes)
        part.direction = answer.direction
        return part

    def _assign_letters(
        self, among: Sequence[Option], rng: Rng, shuffle: bool
    ) -> dict[Option, str]:
        """Fix the order in which the options are shown, and return each one's letter."""
        require_possible(2 <= len(among) <= len(LETTERS), "variant.option-count", most=len(LETTERS))
        require_possible(len(set(among)) == len(among), "variant.same-options")
        self.options = rng.shuffled(among) if shuffle else among
        return dict(zip(self.options, LETTERS, strict=False))

    def _part(self, kind: Kind, key: str, value: Any, typed: Mapping[str, str]) -> Part:
        mistakes: dict[str, str] = {}
        for name, wrong in typed.items():
            if wrong == key or wrong in mistakes.values():
                self.flaw = Message("variant.mistake-repeats", name=name)
            else:
                mistakes[name] = wrong
        return Part(self.label, kind, key, value, [""] * len(self.options), mistakes, points=1)


def _distinct_workings(
    workings: list[tuple[str, Real]], usual: dict[str, Fraction], answer: Number, places: int
) -> list[tuple[str, str]]:
    """The workings that can't be confused with the key or another mistake, however rounded."""
    reach = 1 if places else 0
    sizes = [(name, units(value, places)) for name, value in usual.items()]
    fresh = {(name, units(w, places)): w for name, w in reversed(workings) if abs(w) < _LARGEST}
    distinct = []
    for (name, size), working in fresh.items():
        if (name, size) in sizes:
            continue
        near = any(n != name and abs(size - theirs) <= reach for n, theirs in (*sizes, *fresh))
        coarse = (fewer for fewer in range(places) if size % 10 ** (places - fewer) == 0)
        alike = any(
            units(value, fewer) * 10 ** (places - fewer) == size
            for fewer in coarse
            for other, value in usual.items()
            if other != name
        )
        if not (near or alike) and _possible(exactly := exact(working), answer):
            distinct.append((name, str(_stored(exactly) if places else size)))
    return distinct


def _stored(value: Real) -> Fraction | None:
    """The value exactly, as far as anyone could type it; `None` if it is too large for that."""
    if isinstance(value, float) and not isfinite(value):
        return None
    fraction = exact(value)
    top, bottom = fraction.as_integer_ratio()
    if abs(top) >= _LARGEST * bottom:
        return None
    return fraction if bottom <= _LARGEST else Fraction(units(fraction, _DIGITS), _LARGEST)


def _possible(value: Fraction, answer: Number) -> bool:
    top, bottom = value.as_integer_ratio()
    too_low = answer.least is not None and top < answer.least * bottom
    return not too_low and (answer.most is None or top <= answer.most * bottom)


def _places_to_show(value: Fraction, places: int, answer: Number) -> int:
    """Enough decimals for three digits of the value's gap to a bound, if the limit allows them."""
    for finer in range(places + 1, _MAX_PLACES - 1):
        if not _looks_like_a_bound(value, finer, answer):
            return finer + 2
    return places


def _looks_like_a_bound(value: Fraction, places: int, answer: Number) -> bool:
    """Whether guessing 0, or 1 for a probability, would pass for a value that is neither."""
    size = units(value, places)
    bounds = (0,) if answer.most is None else (0, answer.most)
    return any(abs(size - bound * 10**places) < 2 and value != bound for bound in bounds)
