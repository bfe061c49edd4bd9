"""Whether a class's answers, as a whole, are answers to this quiz.

A hit is a key, or the number that a known mistake gives on this very variant. Answers to another
quiz hit only by chance, or where the two quizzes happen to share a variant. Even a very weak class
does better than that.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from math import exp, fsum, lgamma, log
from typing import TypeVar

from quizgen.grading.kinds import is_line, kind_of
from quizgen.grading.result import MarkedPart, Result
from quizgen.quiz.record import Part, Quiz

LEAST_STUDENTS = 3
_ABILITIES = [step / 10 for step in range(1, 10)]  # the share of a class's answers that are hits
_EVENNESS = 4  # how alike the shares of hits are from part to part, as a beta's a + b
_SHARED_VARIANT = 0.03  # the least chance that another quiz has the same variant
_LEAST_ODDS = 8  # for another quiz
_SAMPLE = 200  # students or versions; more would not change the verdict

T = TypeVar("T")
Answers = Mapping[str, Sequence[MarkedPart]]  # the readable ones, by label


def misfits(quiz: Quiz, results: Sequence[Result]) -> bool:
    if len(results) < LEAST_STUDENTS:
        return False
    sample = evenly_sampled(results)
    answers = defaultdict(list)
    for marked in (marked for result in sample for marked in result.parts):
        if marked.mark.status in ("right", "partial", "wrong"):
            answers[marked.part.label].append(marked)
    return _is_chance(quiz, answers) or _follow_other_keys(answers, sample)


def evenly_sampled(rows: Sequence[T]) -> Sequence[T]:
    """Enough for a verdict on a whole table."""
    return rows[:: len(rows) // _SAMPLE + 1]


class _Variants:
    """One part, as the quiz's versions have it."""

    def __init__(self, parts: Sequence[Part]) -> None:
        keys = Counter(part.key for part in parts)
        self._mistakes = Counter(typed for part in parts for typed in part.mistakes.values())
        self._count, self._is_fixed = len(parts), len(keys) == 1
        self.shared = _SHARED_VARIANT
        if self._is_fixed and len(parts) > 1:
            self.shared = 0.3  # an instructor who pins a question may well use it again
        elif is_line(parts[0]) and len(parts) > 1:
            repeats = sum(count * (count - 1) for count in keys.values())
            self.shared = max(self.shared, repeats / (len(parts) * (len(parts) - 1)))

    def is_hit(self, marked: MarkedPart) -> bool | None:
        """None for a mistake that gives one number whatever the variant, and so says nothing."""
        found, part = marked.mark, marked.part
        if not (is_line(part) and found.misconceptions):
            return found.is_key or found.note == "too-few-digits"
        holders = self._mistakes[part.mistakes[found.misconceptions[0]]]
        return True if self._is_fixed or 2 * holders <= self._count else None


def _is_chance(quiz: Quiz, answers: Answers) -> bool:
    parts = defaultdict(list)
    for version in quiz.versions[:_SAMPLE]:
        for _, part in version.parts():
            parts[part.label].append(part)
    # Those who share a variant hit or miss together, so they are one piece of evidence.
    groups: Counter[tuple[int, int, float, float]] = Counter()
    for label, own in answers.items():
        variants, hits = _Variants(parts[label] or [own[0].part]), defaultdict(list)
        for marked in own:
            if (is_hit := variants.is_hit(marked)) is not None:
                hits[marked.part.key, *marked.part.options].append(is_hit)
        chance = kind_of(own[0].part).chance_of_guess(own[0].part)
        groups.update((sum(each), len(each), chance, variants.shared) for each in hits.values())

    of_this, of_another = [], []
    for ability, luck in product(_ABILITIES, (0, 1)):  # tempting options can beat a guess
        this = another = 0.0
        for (count, total, chance, shared), repeats in groups.items():
            seen = _log_chance(count, total, ability + (1 - ability) * chance * luck)
            unseen = _log_chance(count, total, chance)
            this += repeats * seen
            another += repeats * _log_sum([log(shared) + seen, log(1 - shared) + unseen])
        of_this.append(this)
        of_another.append(another)
    return _log_sum(of_another) - _log_sum(of_this) > log(_LEAST_ODDS)


def _log_chance(hits: int, total: int, mean: float) -> float:
    """Of one sequence of hits and misses, under the beta-binomial distribution."""
    a, b = _EVENNESS * mean, _EVENNESS * (1 - mean)
    return _log_beta(a + hits, b + total - hits) - _log_beta(a, b)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


def _log_sum(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + log(fsum(exp(value - most) for value in logs))


def _follow_other_keys(answers: Answers, results: Sequence[Result]) -> bool:
    """Whether, on two parts, a third of the class has a number that is right for something else.

    That shows a quiz that is only partly this one, or columns under each other's headings.
    """
    in_other_column: Counter[str] = Counter()
    for result in results:
        missed = [m for m in result.parts if m.part.number and m.mark.status != "right"]
        for marked in filter(_is_worked_out, missed):
            is_other_key = any(marked.mark.read == other.part.key for other in missed)
            in_other_column[marked.part.label] += is_other_key
    followed = [
        max(in_other_column[label], _agreeing(own)) >= max(LEAST_STUDENTS, len(own) / 3)
        for label, own in answers.items()
    ]
    return sum(followed) >= 2


def _agreeing(answers: Sequence[MarkedPart]) -> int:
    """How many give the commonest number for their variant, where next to nobody has the key."""
    by_key = defaultdict(list)
    for marked in answers:
        if marked.part.number and marked.part.number.places > 1:
            by_key[marked.part.key].append(marked)
    agreeing = 0
    for own in by_key.values():
        most = max(Counter(m.mark.read for m in own if _is_worked_out(m)).values(), default=0)
        if most > 1 and 20 * sum(marked.mark.is_key for marked in own) < len(own):
            agreeing += most
    return agreeing


def _is_worked_out(marked: MarkedPart) -> bool:
    """Whether it is a wrong number that no known mistake gives, with more digits than a guess."""
    found = marked.mark
    is_unexplained = found.status == "wrong" and not found.misconceptions and not found.note
    return is_unexplained and len(set((found.read or "").replace(".", "").strip("0"))) > 1
