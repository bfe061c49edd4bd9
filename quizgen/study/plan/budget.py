"""The minutes that are left before the day, and what they are given to."""

from collections import Counter
from math import ceil, fsum

from msgspec import Struct

from quizgen.study.plan.goal import MOST_MINUTES
from quizgen.study.plan.situation import Situation
from quizgen.study.plan.syllabus import Unit

# Of the second looks' time, at most, is given up to meet all the core. Their recaps take the rest.
_YIELDING_SHARE = 0.8
_MARGIN = 0.2  # of the core's time, kept from lessons in case it takes longer
_UNUSED_MINUTES = 1  # at the end of a day, too few for any step


class Basis(Struct, frozen=True):
    """What the advised minutes rest on."""

    days: int  # left to study on
    miss_share: float | None  # of new questions; None until one has been tried
    pace: float  # minutes taken for each that we estimate


class Shortfall(Struct, frozen=True):
    """The time can't cover the core, with its lessons and a second look at each miss."""

    left_out: list[Unit]  # a lesson here is replaced by its summary, or its whole topic is left out
    cuts_second_looks: bool
    minutes_needed: int  # a day, to keep the date
    basis: Basis

    @property
    def has_remedy(self) -> bool:
        return self.minutes_needed <= MOST_MINUTES


class _Budget:
    def __init__(self, learner: Situation, room: float) -> None:
        self._learner, self.room = learner, room
        self.chosen: dict[Unit, None] = {}

    def take(self, *units: Unit | None, instead_of: Unit | None = None, credit: float = 0) -> bool:
        """All of them or none. `credit` is how far the room may be overdrawn."""
        learner = self._learner
        new = dict.fromkeys(unit for unit in units if unit and unit not in self.chosen)
        refund = learner.cost(instead_of) if instead_of and instead_of in self.chosen else 0
        price = fsum(map(learner.cost, new)) - refund
        is_too_long = any(learner.minutes(unit) > learner.goal.minutes for unit in new)
        if price > self.room + credit or is_too_long:
            return False
        self.room -= price
        self.chosen |= new
        if instead_of:
            self.chosen.pop(instead_of, None)
        return True


def choose(learner: Situation) -> tuple[list[Unit], Shortfall | None]:
    """What fits before the day, and what does not: the core first, and then whole lessons."""
    owing = fsum(map(learner.minutes, learner.owed))
    room = learner.days * (learner.goal.minutes - _UNUSED_MINUTES) - learner.spent - owing
    budget = _Budget(learner, room)
    core = [unit for unit in [*learner.unmet, *learner.tasks()] if unit.core]
    second_looks = owing + fsum(learner.cost(unit) - learner.minutes(unit) for unit in core)
    _take_core(learner, budget, core, second_looks)
    cuts_second_looks = second_looks > 0 and budget.room < -learner.overtime
    margin = _MARGIN * (owing + fsum(map(learner.cost, core)))
    budget.room -= margin
    lessons, checks = [], []
    for topic, _ in Counter(u.topic for u in [*core, *learner.missed] if u.core).most_common():
        lesson, summary = learner.unread[topic]
        if lesson:
            check = [u for u in learner.syllabus.quick_check(lesson) if u not in learner.met]
            lessons.append(lesson)
            checks += check
            if lesson not in budget.chosen:
                budget.take(lesson, *check, instead_of=summary)
    left_out = [unit for unit in [*core, *lessons] if unit not in budget.chosen]
    if not left_out and not cuts_second_looks:
        return list(budget.chosen), None
    needed = learner.spent + owing + margin + fsum(map(learner.cost, {*core, *lessons, *checks}))
    daily = needed / learner.days + _UNUSED_MINUTES
    least = max(daily, learner.goal.minutes + 1, *map(learner.minutes, left_out))
    has_tried = any(unit.kind == "question" for unit in learner.met)
    basis = Basis(learner.days, learner.miss_rates["question"] if has_tried else None, learner.pace)
    return list(budget.chosen), Shortfall(left_out, cuts_second_looks, 5 * ceil(least / 5), basis)


def _take_core(learner: Situation, budget: _Budget, core: list[Unit], second_looks: float) -> None:
    """From easy to hard, each after its topic's summary, or for a beginner its lesson."""
    credit = _YIELDING_SHARE * second_looks
    questions = [unit for unit in core if unit.kind != "coding"]
    # A run of misses must not buy whole lessons with questions that there was time to meet.
    briefest = {*questions, *filter(None, (learner.unread[unit.topic][1] for unit in core))}
    can_meet_all = fsum(map(learner.cost, briefest)) <= budget.room + credit
    is_beginner = learner.is_beginner() and (learner.skipped_placement or not can_meet_all)
    for unit in sorted(core, key=lambda u: (learner.can_wait(u), u.level, u.minutes)):
        lesson, summary = learner.unread[unit.topic]
        if lesson in budget.chosen:
            budget.take(unit)
        elif not (is_beginner and budget.take(unit, lesson, instead_of=summary)):
            budget.take(unit, summary)
    # To leave no question unseen, and then no task, is worth some of the second looks.
    unread = [learner.unread[unit.topic] for unit in core]
    summaries = [summary for lesson, summary in unread if lesson not in budget.chosen]
    for units in (questions, core):
        budget.take(*units, *summaries, credit=credit)
