"""A second route for witnesses: the whole distribution of the number of distinct rows."""


def distinct_chances(n: int, draws: int) -> list[float]:
    """The chance of having seen 0, 1, … n different rows, carried forward one draw at a time."""
    import numpy as np

    repeat = np.arange(n + 1) / n
    chances = np.zeros(n + 1)
    chances[0] = 1
    for _ in range(draws):
        moved = chances * (1 - repeat)
        chances *= repeat
        chances[1:] += moved[:-1]
    return [float(chance) for chance in chances]


def distinct_moment(n: int, draws: int, power: int = 1) -> float:
    """The mean of that power of the number of different rows."""
    return float(sum(k**power * chance for k, chance in enumerate(distinct_chances(n, draws))))
