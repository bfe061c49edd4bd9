"""The minutes that are left before the day, and what they have been given to."""

from collections.abc import Callable
from math import fsum

from quizgen.study.plan.syllabus import Unit

Minutes = Callable[[Unit], float]


class Budget:
    """A unit's `cost` is its `minutes`, and any time that is put by for a miss."""

    def __init__(self, room: float, longest: float, minutes: Minutes, cost: Minutes) -> None:
        self.room, self._longest, self._minutes, self._cost = room, longest, minutes, cost
        self.chosen: dict[Unit, None] = {}

    def has_lesson(self, unit: Unit) -> bool:
        return any(each.kind == "lesson" and each.topic == unit.topic for each in self.chosen)

    def take(self, *units: Unit | None, instead_of: Unit | None = None, credit: float = 0) -> bool:
        """All of them or none. `credit` is how far the room may be overdrawn."""
        new = dict.fromkeys(unit for unit in units if unit and unit not in self.chosen)
        refund = self._cost(instead_of) if instead_of and instead_of in self.chosen else 0
        price = fsum(map(self._cost, new)) - refund
        if price > self.room + credit or any(self._minutes(u) > self._longest for u in new):
            return False
        self.room -= price
        self.chosen |= new
        if instead_of:
            self.chosen.pop(instead_of, None)
        return True

    def squeeze_in(self, *units: Unit | None) -> None:
        """Take all of them, if that can be done with the time that was put by for misses."""
        every = {*self.chosen, *filter(None, units)}
        self.take(*units, credit=fsum(self._cost(u) - self._minutes(u) for u in every))
