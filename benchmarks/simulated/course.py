"""One simulated learner's days of study, recorded in a real history that is held in memory."""

import sqlite3
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from quizgen.grading.marking import Mark
from quizgen.questions.bank import Bank
from quizgen.questions.draws import Rng
from quizgen.quiz.record import Part, Question
from quizgen.study.database import upgrade
from quizgen.study.history import Attempt, History
from quizgen.study.plan.journal import TakenStep, is_miss
from quizgen.study.plan.planner import make_plan, minutes_counted
from quizgen.study.plan.syllabus import Syllabus, Unit
from quizgen.study.queues import ReviewQueue

from .memory import PART, Learner
from .released import ReleasedQueue

START = datetime(2027, 3, 1, 12).astimezone()
SESSION = 10  # questions
RUBRIC = 4  # points
DIAGNOSED = 0.4  # of wrong answers show a misconception


class Logged(NamedTuple):
    unit: Unit
    day: float
    marks: list[bool]  # of a question's parts
    missed: bool


class Course:
    def __init__(self, bank: Bank, syllabus: Syllabus, learner: Learner) -> None:
        self.bank, self.syllabus, self.learner = bank, syllabus, learner
        db = sqlite3.connect(":memory:", isolation_level=None)
        upgrade(db, 0)
        self.history, self.now = History(db), START
        self.log: list[Logged] = []
        self.minutes = 0.0
        self._templates = [bank.template(unit.id) for unit in syllabus.of("question")]
        self._keys = map(str, count())

    @property
    def day(self) -> float:
        return (self.now - START) / timedelta(days=1)

    def live(self, days: range, session: Callable[[], None]) -> None:
        for day in days:
            self.now = START + timedelta(day)
            if day != self.learner.kind.day_off:
                session()

    def follow_plan(self) -> None:
        journal = self.history.journal
        goal = journal.goal()
        assert goal
        while steps := make_plan(self.syllabus, journal.read(), goal, self.now).today:
            unit, why, began = steps[0].unit, steps[0].why, self.now
            missed = self._take(unit)
            luck = PART[False] ** _parts(unit) if why == "placement" and not missed else None
            minutes = minutes_counted(self.now - began, unit.minutes)
            step = TakenStep(
                began.date(), unit.kind, unit.id, why, unit.minutes, minutes, False, luck
            )
            journal.note_step(next(self._keys), step)

    def hurry_through_core(self) -> None:
        """The quickest way that we know to meet each item, and each miss again.

        Nothing is read, as reading saves less time than it takes, and there is no night in which
        to forget. A topic's short items come first, since each teaches a little of the rest.
        """
        units = self.syllabus.of("question", "spoken", "coding")
        for unit in sorted(units, key=lambda unit: (unit.topic, unit.minutes)):
            if unit.core and self._take(unit):
                self._take(unit)

    def practise_as_released(self, minutes: int) -> None:
        """Session after session, until the time is up."""
        end = self.now + timedelta(minutes=minutes)
        while self.now < end:
            self.released_session(end)

    def released_session(self, end: datetime | None = None) -> None:
        queue = ReleasedQueue(self._templates, self.learner.rng)
        for _ in range(SESSION):
            if not end or self.now < end:
                self._ask(queue.next(self.history.learner_state(), self.now).id)

    def session_without_goal(self) -> None:
        queue = ReviewQueue(self._templates, [], Rng(self.learner.rng.getrandbits(32)))
        for _ in range(SESSION):
            self._ask(queue.next(self.history.learner_state(), self.now).entry.template)

    def _ask(self, name: str) -> None:
        unit = self.syllabus.find("question", name)
        assert unit
        self._take(unit)

    def _take(self, unit: Unit) -> bool:
        """Whether it was a miss."""
        missed, marks = False, []
        match unit.kind:
            case "question":
                marks = self._answer(unit)
                missed = not all(marks)
            case "spoken":
                share = sum(self.learner.answer(unit, RUBRIC, self.day)) / RUBRIC
                self.history.record_open(
                    self.bank.interview_questions[unit.id], share, now=self.now
                )
                missed = is_miss(unit, share)
            case "coding":
                self.history.record_check(unit.id, passed=True, now=self.now)
            case "lesson" | "summary":
                self.learner.read(unit, self.day)
                if unit.kind == "lesson":
                    self.history.journal.mark_read(unit.id, now=self.now)
            case "recap":  # it takes its time, and is assumed to teach nothing
                pass
        self.log.append(Logged(unit, self.day, marks, missed))
        minutes = self.learner.minutes(unit, missed=missed)
        self.now, self.minutes = self.now + timedelta(minutes=minutes), self.minutes + minutes
        return missed

    def _answer(self, unit: Unit) -> list[bool]:
        marks, rng = self.learner.answer(unit, _parts(unit), self.day), self.learner.rng
        names = self.bank.template(unit.id).diagnoses
        mistakes = dict.fromkeys(names, "B")
        parts = [Part(str(n), "choice", "A", 0, ["A", "B"], mistakes, 1) for n in range(len(marks))]
        attempt = Attempt(Question(unit.id, {}, parts, unit.topic, 1, "", "", ""), "practice")
        for part, is_right in zip(parts, marks, strict=True):
            shown = (rng.choice(names),) if names and rng.random() < DIAGNOSED else ()
            mark = Mark("right", 1) if is_right else Mark("wrong", misconceptions=shown)
            self.history.record_part(attempt, part, mark, now=self.now)
        return marks


def _parts(unit: Unit) -> int:
    return min(3, 1 + int(unit.minutes) // 3)
