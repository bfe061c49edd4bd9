"""Noticing answers that fit another version far better than the one they were marked against."""

from collections import defaultdict
from fractions import Fraction
from math import comb, prod

from msgspec import Struct

from quizgen.grading.kinds import kind_of
from quizgen.grading.marking import mark
from quizgen.grading.result import MarkedPart, Result
from quizgen.quiz.record import Part, Quiz, Version

_LEAST_GAIN = 2  # right answers
_LEAST_ODDS = 50  # for the other version, after allowing for how many there are to choose from


class Fit(Struct, frozen=True):
    version: Version
    right: int
    right_on_own: int


class KeyIndex:
    """The versions that have each key, as the bits of one integer.

    Adding these counts every version's matches at once. For 3,000 students with a version each
    that takes 0.08 s, where counting lists of versions takes 0.8 s.
    """

    def __init__(self, quiz: Quiz) -> None:
        self._versions = quiz.versions
        self._holders: dict[tuple[str, str], int] = defaultdict(int)
        for position, version in enumerate(quiz.versions):
            for _, part in version.parts():
                self._holders[part.label, part.key] |= 1 << position

    def closest(self, result: Result) -> tuple[Version, int]:
        """The version with the most keys among these answers, and how many it has."""
        digits = [0] * len(result.parts).bit_length()  # every version's count, in binary
        for marked in result.parts:
            carry = self._holders.get((marked.part.label, _as_key(marked)), 0)
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
        leaders, count = (1 << len(self._versions)) - 1, 0
        for digit in reversed(digits):
            count = 2 * count + bool(leaders & digit)
            leaders = leaders & digit or leaders
        return self._versions[leaders.bit_length() - 1], count

    def better_fit(self, result: Result) -> Fit | None:
        other, matches = self.closest(result)
        right_on_own = right_parts(result)
        own = len(right_on_own)
        if matches < own + _LEAST_GAIN:
            return None
        parts = {part.label: part for _, part in other.parts()}
        answered = [m for m in result.parts if m.mark.status not in ("blank", "pending")]
        fitting = [
            part
            for marked in answered
            if (part := parts.get(marked.part.label)) and mark(part, marked.typed).credit == 1
        ]
        odds = _evidence(fitting, len(answered)) / _evidence(right_on_own, len(answered))
        clear = len(fitting) >= max(own + _LEAST_GAIN, len(answered) / 3)
        if clear and odds >= _LEAST_ODDS * (len(self._versions) - 1):
            return Fit(other, len(fitting), own)
        return None


def right_parts(result: Result) -> list[Part]:
    return [marked.part for marked in result.parts if marked.mark.is_key]


def _evidence(right: list[Part], answered: int) -> Fraction:
    """In proportion to the chance of these answers on a version, if any ability is as likely."""
    return Fraction(prod(map(wrong_answer_count, right)), comb(answered, len(right)))


def wrong_answer_count(part: Part) -> int:
    """Roughly how many different wrong answers people give."""
    return kind_of(part).wrong_answer_count(part)


def _as_key(marked: MarkedPart) -> str:
    read, part = marked.mark.read, marked.part
    return "?" if read is None else kind_of(part).as_key(part, read)
