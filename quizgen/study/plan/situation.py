"""Where a learner stands today: what is met, missed and unread, and how long things take them."""

from collections import Counter
from datetime import datetime
from math import fsum

from quizgen.study.plan.goal import Goal, local_day
from quizgen.study.plan.journal import LearnerRecord, history_name, is_miss
from quizgen.study.plan.placement import known_topics
from quizgen.study.plan.syllabus import Syllabus, Unit
from quizgen.study.scheduling import moment

OVERTIME_SHARE = 0.1  # of the last day, for second looks alone
_USUAL_MISS_RATE, _USUAL_WEIGHT = 0.5, 6  # what is assumed, and how many answers it is worth
_BEGINNER_MISS_RATE = 0.7
_PACE_WEIGHT = 20  # minutes at our own estimates, with which the learner's pace starts
_MOST_PUT_OFF = 2  # a coding task that was passed over on so many days is dropped


class Situation:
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
        self.skipped_placement = any(s.why == "placement" and s.skipped for s in record.steps)
        self.unread = {topic: self._unread(topic) for topic in [*syllabus.topics, ""]}
        asked = syllabus.of("question", "spoken")
        self.met = {unit: latest for unit in asked if (latest := record.latest_at(unit))}
        self.unmet = [unit for unit in asked if unit not in self.met]
        self.missed = [unit for unit, latest in self.met.items() if is_miss(unit, latest.score)]
        # A core question that was missed once is owed a second look.
        self.owed = [unit for unit in self.missed if unit.core and self.met[unit].misses == 1]
        self.overtime = OVERTIME_SHARE * goal.minutes
        self.miss_rates = {
            kind: self._first_miss_rate(syllabus.of(kind), _USUAL_MISS_RATE)
            for kind in ("question", "spoken")
        }

    def minutes(self, unit: Unit) -> float:
        return unit.minutes * self.pace

    def is_beginner(self) -> bool:
        """One who skips placement is taken for a beginner until their answers say otherwise."""
        usual = _BEGINNER_MISS_RATE if self.skipped_placement else _USUAL_MISS_RATE
        return (
            round(self._first_miss_rate(self.syllabus.of("question"), usual), 3)
            >= _BEGINNER_MISS_RATE
        )

    def is_today(self, timestamp: float | None) -> bool:
        return timestamp is not None and local_day(moment(timestamp)) == self.day

    def tasks(self) -> list[Unit]:
        """The coding tasks that are still to do."""
        put_off = Counter(s.id for s in self.record.steps if s.kind == "coding")
        return [
            unit
            for unit in self.syllabus.of("coding")
            if unit.id not in self.record.tasks and put_off[unit.id] < _MOST_PUT_OFF
        ]

    def cost(self, unit: Unit) -> float:
        """With time put by for a miss, if it is a core question that is still to be met."""
        may_miss = unit.core and unit.kind in self.miss_rates and unit not in self.met
        return self.minutes(unit) * (1 + (self.miss_rates[unit.kind] if may_miss else 0))

    def can_wait(self, unit: Unit) -> bool:
        """Coding, and a topic that placement found to be known, come after the other questions."""
        return unit.kind == "coding" or unit.topic in self.known

    def last_asked(self, unit: Unit) -> float:
        return self.met[unit].card.reviewed

    def _first_miss_rate(self, asked: list[Unit], usual: float) -> float:
        units = {history_name(unit): unit for unit in asked}
        misses = [
            is_miss(units[each.name], each.credit / each.answered)
            for each in self.record.outcomes
            if each.is_first and each.name in units
        ]
        return (sum(misses) + usual * _USUAL_WEIGHT) / (len(misses) + _USUAL_WEIGHT)

    def _coded_elsewhere(self) -> float:
        """Minutes for the tasks that were finished today, between two runs."""
        noted = {step.id for step in self.taken_today if step.kind == "coding" and not step.skipped}
        return fsum(
            unit.minutes
            for unit in self.syllabus.of("coding")
            if unit.id not in noted and self.is_today(self.record.tasks.get(unit.id))
        )

    def _unread(self, topic: str) -> tuple[Unit | None, Unit | None]:
        """The topic's lesson and its summary, unless the learner has had them or needs none."""
        had = {s.kind for s in self.record.steps if s.id == topic}
        if topic in self.known or topic in self.record.lessons or "lesson" in had:
            return None, None
        summary = None if "summary" in had else self.syllabus.find("summary", topic)
        return self.syllabus.find("lesson", topic), summary
