"""Bootstrap samples that are small enough to show."""

from quizgen.questions import Rng


def sorted_bags(rng: Rng, rows: int, trees: int) -> list[list[int]]:
    return [sorted(rng.integers(0, rows - 1, rows)) for _ in range(trees)]
