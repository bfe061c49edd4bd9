"""What the charts share: checking named series of numbers, and printing them."""

from collections.abc import Mapping, Sequence
from math import isfinite

from quizgen.decimals import Real, fixed
from quizgen.errors import require

Series = Mapping[str, Sequence[Real]]


def printed(series: Series, *, length: int, most: int, places: int) -> list[list[str]]:
    """Each series as its printed values. Charts plot these, so that picture and table agree."""
    require(length, "A chart needs at least one value.")
    require(1 <= len(series) <= most, f"This chart takes 1 to {most} series, not {len(series)}.")
    for name, values in series.items():
        require(len(values) == length, f"Series '{name}' has {len(values)} values, not {length}.")
        require(all(map(isfinite, values)), f"Series '{name}' has a value that is not finite.")
    return [[fixed(value, places) for value in values] for values in series.values()]
