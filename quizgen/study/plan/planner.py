"""Today's plan: a pure function of the syllabus, the learner's record, the goal and the time.

It is made afresh after every step, so a miss, a slow answer or a day off needs no special case.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from math import ceil, fsum

from msgspec import Struct

from quizgen.study.plan.budget import Budget
from quizgen.study.plan.goal import MOST_MINUTES, Goal, local_day
from quizgen.study.plan.journal import LearnerRecord, Why, history_name, is_miss
from quizgen.study.plan.placement import known_topics, placement_questions
from quizgen.study.plan.syllabus import Syllabus, Unit
from quizgen.study.scheduling import RETRY_AFTER, moment

_REVIEW_SHARE = 0.25  # of a day, at most, goes to reviews before anything new
_PLACEMENT_SHARE = 0.5
_OVERTIME_SHARE = 0.1  # of the last day, for second looks alone
_MARGIN = 0.2  # of the questions' time, kept from lessons in case they take longer
_UNUSED_MINUTES = 1  # at the end of a day, too few for any step
_USUAL_MISS_RATE, _USUAL_WEIGHT = 0.5, 6  # what is assumed, and how many answers it is worth
_BEGINNER_MISS_RATE = 0.7
_PACE_WEIGHT = 20  # minutes at our own estimates, with which the learner's pace starts
_MOST_PUT_OFF = 2  # a coding task that was passed over on so many days is dropped
_REFRESH_DAYS = 3  # so near the day, all the core is worth another look


class PlannedStep(Struct, frozen=True):
    unit: Unit
    why: Why
    minutes: float  # at the learner's pace


class Shortfall(Struct, frozen=True):
    """The time can't cover the core, with its lessons and a second look at each miss."""

    left_out: list[Unit]  # a lesson here is replaced by its summary, or its whole topic is left out
    minutes_needed: int  # a day, to keep the date

    @property
    def has_remedy(self) -> bool:
        return self.minutes_needed <= MOST_MINUTES


class StudyPlan(Struct, frozen=True):
    goal: Goal
    days_left: int
    spent: float  # minutes, today
    today: list[PlannedStep]  # what is left of it
    core_ahead: list[Unit]  # what there is time to meet or to correct before the day
    known_topics: list[str]
    shortfall: Shortfall | None

    @property
    def whole_minutes(self) -> int:
        """What is left of today, rounded up."""
        return ceil(round(fsum(step.minutes for step in self.today), 3))


def make_plan(syllabus: Syllabus, record: LearnerRecord, goal: Goal, now: datetime) -> StudyPlan:
    return _Planner(syllabus, record, goal, now).plan()


def minutes_counted(elapsed: timedelta, estimate: float) -> float:
    """A time far from the estimate measures a script or a break, and not the learner."""
    minutes = elapsed / timedelta(minutes=1)
    return minutes if estimate / 5 <= minutes <= estimate * 3 else estimate


class _Planner:
    def __init__(
        self, syllabus: Syllabus, record: LearnerRecord, goal: Goal, now: datetime
    ) -> None:
        self.syllabus, self.record, self.goal, self.now = syllabus, record, goal, now
        self.day = local_day(now)
        self.days = goal.days_left(self.day)
        self.taken_today = [step for step in record.steps if step.day == self.day]
        timed = [step for step in record.steps if not step.skipped]
        self.pace = (_PACE_WEIGHT + fsum(step.minutes for step in timed)) / (
            _PACE_WEIGHT + fsum(step.estimate for step in timed)
        )
        self.spent = fsum(step.minutes for step in self.taken_today) + self._coded_elsewhere()
        self.known = known_topics(syllabus, record)
        asked = syllabus.of("question", "spoken")
        self.met = {unit: latest for unit in asked if (latest := record.latest_at(unit))}
        self.unmet = [unit for unit in asked if unit not in self.met]
        self.placed_out = [u for u in self.unmet if u.core and u.topic in self.known]
        self.missed = [unit for unit, latest in self.met.items() if is_miss(unit, latest.score)]
        self.miss_rates = {
            kind: self._first_miss_rate(syllabus.of(kind), _USUAL_MISS_RATE)
            for kind in ("question", "spoken")
        }

    def plan(self) -> StudyPlan:
        # A core question that was missed once is owed a second look.
        owed = [unit for unit in self.missed if unit.core and self.met[unit].misses == 1]
        chosen, left_out, needed = self._choose_core(owed)
        shortfall = None
        if left_out and self.day < self.goal.day:  # on the day itself nothing can be done about it
            daily = (needed + self.spent) / self.days + _UNUSED_MINUTES
            least = max(daily, self.goal.minutes + 1, *map(self._minutes, left_out))
            shortfall = Shortfall(left_out, 5 * ceil(least / 5))
        today = self._fit_today(self._in_order(chosen, owed, left_out), owed)
        return StudyPlan(
            self.goal, self.days, self.spent, today, owed + chosen, self.known, shortfall
        )

    def _minutes(self, unit: Unit) -> float:
        return unit.minutes * self.pace

    def _first_miss_rate(self, asked: list[Unit], usual: float) -> float:
        units = {history_name(unit): unit for unit in asked}
        misses = [
            is_miss(units[each.name], each.score)
            for each in self.record.outcomes
            if each.earlier_at is None and each.name in units
        ]
        return (sum(misses) + usual * _USUAL_WEIGHT) / (len(misses) + _USUAL_WEIGHT)

    def _is_beginner(self) -> bool:
        """One who skips placement is taken for a beginner until their answers say otherwise."""
        skipped = any(step.why == "placement" and step.skipped for step in self.record.steps)
        usual = _BEGINNER_MISS_RATE if skipped else _USUAL_MISS_RATE
        return (
            round(self._first_miss_rate(self.syllabus.of("question"), usual), 3)
            >= _BEGINNER_MISS_RATE
        )

    def _coded_elsewhere(self) -> float:
        """Minutes for the tasks that were finished today, between two runs."""
        noted = {step.id for step in self.taken_today if step.kind == "coding" and not step.skipped}
        return fsum(
            unit.minutes
            for unit in self.syllabus.of("coding")
            if unit.id not in noted and self._is_today(self.record.tasks.get(unit.id))
        )

    def _is_today(self, timestamp: float | None) -> bool:
        return timestamp is not None and local_day(moment(timestamp)) == self.day

    def _unread(self, topic: str) -> tuple[Unit | None, Unit | None]:
        """The topic's lesson and its summary, unless the learner has had them or needs none."""
        had = {s.kind for s in self.record.steps if s.id == topic}
        if topic in self.known or topic in self.record.lessons or "lesson" in had:
            return None, None
        summary = None if "summary" in had else self.syllabus.find("summary", topic)
        return self.syllabus.find("lesson", topic), summary

    def _tasks(self) -> list[Unit]:
        put_off = Counter(s.id for s in self.record.steps if s.kind == "coding")
        return [
            unit
            for unit in self.syllabus.of("coding")
            if unit.id not in self.record.tasks and put_off[unit.id] < _MOST_PUT_OFF
        ]

    def _cost(self, unit: Unit) -> float:
        """With time put by for a miss, if it is a core question that is still to be met."""
        may_miss = unit.core and unit.kind in self.miss_rates and unit not in self.met
        return self._minutes(unit) * (1 + (self.miss_rates[unit.kind] if may_miss else 0))

    def _choose_core(self, owed: list[Unit]) -> tuple[list[Unit], list[Unit], float]:
        """What fits before the day, what does not, and the minutes that all of it would take.

        Questions come first, from easy to hard, each with time put by for a miss and with its
        topic's summary. Then comes coding, and then whole lessons. A beginner can't do without
        lessons, and so gets fewer questions.
        """
        owing = fsum(map(self._minutes, owed))
        room = self.days * (self.goal.minutes - _UNUSED_MINUTES) - self.spent - owing
        budget = Budget(room, self.goal.minutes, self._minutes, self._cost)
        questions = [u for u in self.unmet if u.core and u.topic not in self.known]
        weight = Counter(unit.topic for unit in [*questions, *self.missed] if unit.core)
        unread = {topic: self._unread(topic) for topic, _ in weight.most_common()}
        is_beginner = self._is_beginner()
        for unit in sorted(questions, key=lambda unit: (unit.level, unit.minutes)):
            lesson, summary = unread[unit.topic]
            if lesson in budget.chosen:
                budget.take(unit)
            elif not (is_beginner and budget.take(unit, lesson, instead_of=summary)):
                budget.take(unit, summary)
        # Meeting all the core comes before the time that was put by for misses yet to be made.
        rest = [unit for unit in questions if unit not in budget.chosen]
        budget.squeeze_in(*rest, *(unread[u.topic][1] for u in rest if not budget.has_lesson(u)))
        budget.room -= fsum(map(self._cost, self.placed_out))
        tasks = [task for task in self._tasks() if task.core]
        for task in tasks:
            budget.take(task)
        margin = _MARGIN * fsum(map(self._cost, questions))
        budget.room -= margin
        lessons, checks = [], []
        for lesson, summary in unread.values():
            if lesson:
                check = [unit for unit in self.syllabus.quick_check(lesson) if unit not in self.met]
                lessons.append(lesson)
                checks += check
                if lesson not in budget.chosen:
                    budget.take(lesson, *check, instead_of=summary)
        wanted = [*questions, *lessons, *tasks]
        needed = owing + margin + fsum(map(self._cost, {*wanted, *checks, *self.placed_out}))
        return list(budget.chosen), [unit for unit in wanted if unit not in budget.chosen], needed

    def _in_order(
        self, chosen: list[Unit], owed: list[Unit], left_out: list[Unit]
    ) -> Iterator[tuple[Unit, Why]]:
        """All that is worth doing today, the most pressing first."""
        if self.spent < _PLACEMENT_SHARE * self.goal.minutes:
            for unit in placement_questions(self.syllabus, self.record):
                yield unit, "placement"
        for lesson in self.syllabus.of("lesson"):
            if self._is_today(self.record.lessons.get(lesson.id)):
                yield from self._quick_check(lesson)
        reviews = self._reviews()
        core_reviews = [(unit, why) for unit, why in reviews if unit.core]
        if self.days == 1:
            yield from ((unit, why) for unit, why in core_reviews if unit in owed)
        else:
            room = _REVIEW_SHARE * self.goal.minutes
            room -= fsum(s.minutes for s in self.taken_today if s.why in ("missed", "due"))
            for unit, why in core_reviews:
                if unit in owed or not left_out:
                    if (room := room - self._minutes(unit)) < 0:
                        break
                    yield unit, why
        yield from self._new([unit for unit in chosen if unit.kind != "coding"])
        if self.days == 1:
            yield from self._new(self.placed_out)
        yield from ((unit, why) for unit, why in core_reviews if unit in owed)
        if self.days == 1:
            yield from ((unit, "missed") for unit in sorted(owed, key=self._last_asked))
        yield from self._new(self.placed_out)
        yield from self._new([unit for unit in chosen if unit.kind == "coding"])
        yield from self._new([unit for unit in left_out if unit.kind in ("question", "spoken")])
        yield from core_reviews
        if self.days <= _REFRESH_DAYS:
            yield from self._refreshers()
        yield from self._beyond_core([(unit, why) for unit, why in reviews if not unit.core])

    def _last_asked(self, unit: Unit) -> float:
        return self.met[unit].card.reviewed

    def _quick_check(self, lesson: Unit) -> Iterator[tuple[Unit, Why]]:
        read_at = self.record.lessons.get(lesson.id, self.now.timestamp() + 1)
        for unit in self.syllabus.quick_check(lesson):
            if unit not in self.met or (unit in self.missed and self._last_asked(unit) < read_at):
                yield unit, "check"

    def _reviews(self) -> list[tuple[Unit, Why]]:
        """Misses, the least often missed first, and then what is due. None was asked today."""
        rested = [unit for unit in self.met if not self._is_today(self._last_asked(unit))]
        missed = [unit for unit in rested if unit in self.missed]
        missed.sort(key=lambda unit: (self.met[unit].misses, self._last_asked(unit)))
        due = [u for u in rested if u not in missed and self.met[u].card.is_due(self.now)]
        due.sort(key=lambda unit: self.met[unit].card.due)
        return [*((unit, "missed") for unit in missed), *((unit, "due") for unit in due)]

    def _refreshers(self) -> Iterator[tuple[Unit, Why]]:
        today = Counter(step.id for step in self.taken_today)
        settled = (self.now - RETRY_AFTER).timestamp()
        for unit in sorted((unit for unit in self.met if unit.core), key=self._last_asked):
            if not self._is_today(self._last_asked(unit)):
                yield unit, "ahead"
            elif unit in self.missed and today[unit.id] < 2 and self._last_asked(unit) < settled:
                yield unit, "missed"

    def _new(self, units: list[Unit]) -> Iterator[tuple[Unit, Why]]:
        """A topic at a time: its lesson, the quick check, its questions, and those spoken."""
        place = {topic: n for n, topic in enumerate([*self.syllabus.topics, ""])}
        stage = {"lesson": 0, "summary": 0, "question": 1, "spoken": 2, "coding": 3}
        put_off = {step.id for step in self.taken_today if step.kind == "coding"}
        for unit in sorted(units, key=lambda u: (place[u.topic], stage[u.kind], u.level)):
            if not (unit.kind == "coding" and unit.id in put_off):
                yield unit, "new"
            if unit.kind == "lesson":
                yield from self._quick_check(unit)

    def _beyond_core(self, reviews: list[tuple[Unit, Why]]) -> Iterator[tuple[Unit, Why]]:
        """New things and reviews in turn, with at most one coding task a day."""
        rest = [unit for unit in self.unmet if not unit.core]
        topics = dict.fromkeys(unit.topic for unit in rest)
        yield from self._new([lesson for topic in topics if (lesson := self._unread(topic)[0])])
        if not any(step.kind == "coding" for step in self.taken_today):
            yield from self._new([task for task in self._tasks() if not task.core][:1])
        new: list[tuple[Unit, Why]] = [(u, "new") for u in sorted(rest, key=lambda u: u.level)]
        whys = [step.why for step in self.taken_today]
        first, second = (reviews, new) if whys[-1:] == ["new"] else (new, reviews)
        for n in range(max(len(first), len(second))):
            yield from first[n : n + 1] + second[n : n + 1]

    def _fit_today(self, wanted: Iterable[tuple[Unit, Why]], owed: list[Unit]) -> list[PlannedStep]:
        """Once a lesson does not fit, what is new in it and after it waits for tomorrow."""
        room, waiting = self.goal.minutes - self.spent, False
        today: dict[Unit, PlannedStep] = {}
        for unit, why in wanted:
            if unit in today or (waiting and why in ("new", "check")):
                continue
            minutes = self._minutes(unit)
            if self._fits(unit, room, [each for each in owed if each not in today]):
                today[unit] = PlannedStep(unit, why, minutes)
                room -= minutes
            elif unit.kind in ("lesson", "summary") and minutes <= self.goal.minutes:
                waiting = self.days > 1
        return list(today.values())

    def _fits(self, unit: Unit, room: float, owed: list[Unit]) -> bool:
        """The last day keeps room for each second look, and runs a little over to finish them."""
        if self.days > 1:
            return self._minutes(unit) <= room
        overtime = _OVERTIME_SHARE * self.goal.minutes
        if unit in owed:
            return self._minutes(unit) <= room + overtime
        room -= fsum(map(self._minutes, owed))
        is_asked = unit.core and unit.kind in self.miss_rates
        may_be_owed = is_asked and not (unit in self.met and self.met[unit].misses)
        return self._minutes(unit) <= (min(room, (room + overtime) / 2) if may_be_owed else room)
