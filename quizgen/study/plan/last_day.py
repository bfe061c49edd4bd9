"""The last day ends with a recap of each core miss that it has no time to ask again."""

from collections.abc import Container

from quizgen.study.plan.journal import history_name
from quizgen.study.plan.situation import Situation
from quizgen.study.plan.syllabus import RECAP_MINUTES, Unit

_MOST_SHARE = 0.5  # of the day, for recaps


class LastDay:
    """`room` is the minutes left of the day, and `asked` the steps that are planned so far.

    A miss that has had no second look is sure of its recap, and so is the latest. One that was
    missed again gets its recap from the time that the core's first and second tries leave.
    """

    def __init__(self, learner: Situation) -> None:
        self._learner, self._each = learner, RECAP_MINUTES * learner.pace
        had = {step.id for step in learner.record.steps if step.kind == "recap"}
        self._sure = {*learner.owed, *sorted(learner.met, key=learner.last_asked)[-1:]}
        misses = [u for u in learner.missed if u.core and self._recap(u).id not in had]
        misses.sort(key=lambda unit: (unit not in self._sure, -learner.last_asked(unit)))
        kinds = [step.kind for step in learner.taken_today]
        most = int(_MOST_SHARE * learner.goal.minutes / RECAP_MINUTES) - kinds.count("recap")
        self._misses = misses[: max(0, most)]
        self._is_recapping = kinds[-1:] == ["recap"] and bool(self._misses)

    def fits(self, unit: Unit, room: float, asked: Container[Unit]) -> bool:
        """With time kept for the recaps, and for its own. Only a second look may run over."""
        learner = self._learner
        is_owed = unit in learner.owed
        if self._is_recapping and not is_owed:  # seconds saved on a recap are not for new work
            return False
        waiting = [miss for miss in self._misses if miss != unit and miss not in asked]
        if unit.core and (is_owed or unit not in learner.met):
            waiting = [miss for miss in waiting if miss in learner.owed]
        may_be_missed = unit.core and unit.kind in learner.miss_rates
        spare = room + learner.overtime - (len(waiting) + may_be_missed) * self._each
        return learner.minutes(unit) <= (spare if is_owed else min(room, spare))

    def recaps(self, room: float, asked: Container[Unit]) -> list[Unit]:
        """One that is sure stays even if the step before it ran long."""
        fitting = (room + self._learner.overtime) / self._each
        waiting = [miss for miss in self._misses if miss not in asked]
        return [self._recap(u) for n, u in enumerate(waiting, 1) if u in self._sure or n <= fitting]

    def _recap(self, unit: Unit) -> Unit:
        name = f"{history_name(unit)}/{self._learner.met[unit].misses}"  # each miss has its own
        return Unit("recap", name, unit.topic, RECAP_MINUTES, missed=unit)
