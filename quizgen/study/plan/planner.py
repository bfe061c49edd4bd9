"""Today's plan: a pure function of the syllabus, the learner's record, the goal and the time.

It is made afresh after every step, so a miss, a slow answer or a day off needs no special case.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from math import ceil, fsum

from msgspec import Struct

from quizgen.study.plan.budget import Shortfall, choose
from quizgen.study.plan.goal import Goal
from quizgen.study.plan.journal import LearnerRecord, Why
from quizgen.study.plan.last_day import LastDay
from quizgen.study.plan.placement import placement_questions
from quizgen.study.plan.situation import Situation
from quizgen.study.plan.syllabus import Syllabus, Unit
from quizgen.study.scheduling import RETRY_AFTER

_REVIEW_SHARE = 0.25  # of a day, at most, goes to reviews before anything new
_PLACEMENT_SHARE = 0.5
_LAST_WEEK = 7  # days
_REFRESH_DAYS = 3  # so near the day, all the core is worth another look
_STAGE = {"lesson": 0, "summary": 0, "question": 1, "spoken": 2, "coding": 3}


class PlannedStep(Struct, frozen=True):
    unit: Unit
    why: Why
    minutes: float  # at the learner's pace


class StudyPlan(Struct, frozen=True):
    goal: Goal
    days_left: int
    spent: float  # minutes, today
    today: list[PlannedStep]  # what is left of it
    later: list[PlannedStep]  # the new things that there is time for after today, in order
    review_minutes: float  # of each of those days, before what is new
    core_ahead: list[Unit]  # what there is time to meet or to correct before the day
    known_topics: list[str]
    shortfall: Shortfall | None

    @property
    def whole_minutes(self) -> int:
        """What is left of today, rounded up."""
        return ceil(round(fsum(step.minutes for step in self.today), 3))


def make_plan(syllabus: Syllabus, record: LearnerRecord, goal: Goal, now: datetime) -> StudyPlan:
    learner = Situation(syllabus, record, goal, now)
    chosen, shortfall = choose(learner)
    today = _fit_today(learner, _in_order(learner, chosen, shortfall))
    if learner.day >= goal.day:  # on the day itself nothing can be done about it
        shortfall = None
    new = dict(_new(learner, chosen))
    for step in today:
        new.pop(step.unit, None)
    return StudyPlan(
        goal,
        learner.days,
        learner.spent,
        today,
        [PlannedStep(unit, why, learner.minutes(unit)) for unit, why in new.items()],
        0 if _reviews_wait(learner, shortfall) else _REVIEW_SHARE * goal.minutes,
        learner.owed + chosen,
        learner.known,
        shortfall,
    )


def minutes_counted(elapsed: timedelta, estimate: float) -> float:
    """A time far from the estimate measures a script or a break, and not the learner."""
    minutes = elapsed / timedelta(minutes=1)
    return minutes if estimate / 5 <= minutes <= estimate * 3 else estimate


def _in_order(
    learner: Situation, chosen: list[Unit], shortfall: Shortfall | None
) -> Iterator[tuple[Unit, Why]]:
    """All that is worth doing today, the most pressing first."""
    if learner.spent < _PLACEMENT_SHARE * learner.goal.minutes:
        for unit in placement_questions(learner.syllabus, learner.record):
            yield unit, "placement"
    for lesson in learner.syllabus.of("lesson"):
        if learner.is_today(learner.record.lessons.get(lesson.id)):
            yield from _quick_check(learner, lesson)
    reviews = _reviews(learner)
    core_reviews = [(unit, why) for unit, why in reviews if unit.core]
    if not _reviews_wait(learner, shortfall):
        room = _REVIEW_SHARE * learner.goal.minutes
        room -= fsum(s.minutes for s in learner.taken_today if s.why in ("missed", "due"))
        for unit, why in core_reviews:
            if unit in learner.owed or not shortfall:
                if (room := room - learner.minutes(unit)) < 0:
                    break
                yield unit, why
    yield from _new(learner, chosen)
    yield from ((unit, why) for unit, why in core_reviews if unit in learner.owed)
    if learner.days == 1:
        yield from ((unit, "missed") for unit in sorted(learner.owed, key=learner.last_asked))
    if shortfall:
        yield from _new(learner, [unit for unit in shortfall.left_out if unit.kind != "lesson"])
    yield from core_reviews
    if learner.days <= _REFRESH_DAYS:
        yield from _refreshers(learner)
    yield from _beyond_core(learner, [(unit, why) for unit, why in reviews if not unit.core])


def _reviews_wait(learner: Situation, shortfall: Shortfall | None) -> bool:
    """With time for only one second look, it is better kept if it comes near the day."""
    return learner.days == 1 or (shortfall is not None and learner.days <= _LAST_WEEK)


def _quick_check(learner: Situation, lesson: Unit) -> Iterator[tuple[Unit, Why]]:
    read_at = learner.record.lessons.get(lesson.id, learner.now.timestamp() + 1)
    for unit in learner.syllabus.quick_check(lesson):
        if unit not in learner.met or (
            unit in learner.missed and learner.last_asked(unit) < read_at
        ):
            yield unit, "check"


def _reviews(learner: Situation) -> list[tuple[Unit, Why]]:
    """Misses, the least often missed and the worst first, then what is due. None is today's."""
    met = learner.met
    rested = [unit for unit in met if not learner.is_today(learner.last_asked(unit))]
    missed = [unit for unit in rested if unit in learner.missed]
    missed.sort(key=lambda unit: (met[unit].misses, met[unit].score, learner.last_asked(unit)))
    due = [unit for unit in rested if unit not in missed and met[unit].card.is_due(learner.now)]
    due.sort(key=lambda unit: met[unit].card.due)
    return [*((unit, "missed") for unit in missed), *((unit, "due") for unit in due)]


def _refreshers(learner: Situation) -> Iterator[tuple[Unit, Why]]:
    today = Counter(step.id for step in learner.taken_today)
    settled = (learner.now - RETRY_AFTER).timestamp()
    for unit in sorted((unit for unit in learner.met if unit.core), key=learner.last_asked):
        if not learner.is_today(learner.last_asked(unit)):
            yield unit, "ahead"
        elif unit in learner.missed and today[unit.id] < 2 and learner.last_asked(unit) < settled:
            yield unit, "missed"


def _new(learner: Situation, units: list[Unit]) -> Iterator[tuple[Unit, Why]]:
    """A topic at a time: its lesson, the quick check, its questions, and those spoken."""
    place = {topic: n for n, topic in enumerate([*learner.syllabus.topics, ""])}
    put_off = {step.id for step in learner.taken_today if step.kind == "coding"}

    def order(unit: Unit) -> tuple[int, ...]:
        return learner.can_wait(unit), place[unit.topic], _STAGE[unit.kind], unit.level

    for unit in sorted(units, key=order):
        if not (unit.kind == "coding" and unit.id in put_off):
            yield unit, "new"
        if unit.kind == "lesson":
            yield from _quick_check(learner, unit)


def _beyond_core(learner: Situation, reviews: list[tuple[Unit, Why]]) -> Iterator[tuple[Unit, Why]]:
    """New things and reviews in turn, with at most one coding task a day."""
    rest = [unit for unit in learner.unmet if not unit.core]
    topics = dict.fromkeys(unit.topic for unit in rest)
    yield from _new(learner, [lesson for topic in topics if (lesson := learner.unread[topic][0])])
    if not any(step.kind == "coding" for step in learner.taken_today):
        yield from _new(learner, [task for task in learner.tasks() if not task.core][:1])
    new: list[tuple[Unit, Why]] = [(u, "new") for u in sorted(rest, key=lambda u: u.level)]
    whys = [step.why for step in learner.taken_today]
    first, second = (reviews, new) if whys[-1:] == ["new"] else (new, reviews)
    for n in range(max(len(first), len(second))):
        yield from first[n : n + 1] + second[n : n + 1]


def _fit_today(learner: Situation, wanted: Iterable[tuple[Unit, Why]]) -> list[PlannedStep]:
    """Once a lesson does not fit, what is new in it and after it waits for tomorrow."""
    room, waiting = learner.goal.minutes - learner.spent, False
    last_day = LastDay(learner) if learner.days == 1 else None
    today: dict[Unit, PlannedStep] = {}
    for unit, why in wanted:
        if unit in today or (waiting and why in ("new", "check")):
            continue
        minutes = learner.minutes(unit)
        if last_day.fits(unit, room, today) if last_day else minutes <= room:
            today[unit] = PlannedStep(unit, why, minutes)
            room -= minutes
        elif unit.kind in ("lesson", "summary") and minutes <= learner.goal.minutes:
            waiting = not last_day
    recaps = last_day.recaps(room, today) if last_day else []
    return [*today.values(), *(PlannedStep(u, "missed", learner.minutes(u)) for u in recaps)]
