"""Random givens that come out the same on every machine and Python version."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Generic, TypeVar

from quizgen.decimals import Real, exact

T = TypeVar("T")


class Rng:
    """A stream named by its labels, built on the one method whose sequence Python promises."""

    def __init__(self, *labels: object) -> None:
        self.random = Random("\0".join(map(str, labels)).encode(errors="replace")).random

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def integers(self, low: int, high: int, count: int) -> list[int]:
        random, span = self.random, high - low + 1
        return [low + int(random() * span) for _ in range(count)]

    def decimal(self, low: Real, high: Real, step: Real) -> Fraction:
        """One of `low`, `low + step`, … `high`, exactly."""
        return Decimals(low, high, step)(self)

    def chance(self, probability: Real) -> bool:
        return self.random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """That many of the items, without replacement and in random order."""
        if isinstance(items, set | frozenset):
            raise TypeError("a set's order differs between runs; sort it first")
        left = list(items)
        return [left.pop(int(self.random() * len(left))) for _ in range(count)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))


class Integers:
    """Draws a whole number from `low` to `high`, both included."""

    def __init__(self, low: int, high: int, step: int = 1) -> None:
        self.values = range(low, high + 1, step)

    def __call__(self, rng: Rng) -> int:
        return rng.choice(self.values)


class Decimals:
    """Draws one of `low`, `low + step`, … `high`, as an exact `Fraction`."""

    def __init__(self, low: Real, high: Real, step: Real) -> None:
        low, high, step = exact(low), exact(high), exact(step)
        self.scale = low.denominator * step.denominator
        self.scaled = Integers(*(int(value * self.scale) for value in (low, high, step)))

    def __call__(self, rng: Rng) -> Fraction:
        return Fraction(self.scaled(rng), self.scale)


class OneOf(Generic[T]):
    """Draws one of the values."""

    def __init__(self, *values: T) -> None:
        self.values = values

    def __call__(self, rng: Rng) -> T:
        return rng.choice(self.values)
