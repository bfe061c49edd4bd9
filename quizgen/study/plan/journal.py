"""The part of the history that a plan keeps and reads: the goal, lessons, and steps taken."""

import sqlite3
from datetime import date, datetime
from typing import Literal

from msgspec import Struct, convert

from quizgen.errors import QuizgenError
from quizgen.study.database import transaction
from quizgen.study.learner_state import CARD_COLUMNS, open_question_card
from quizgen.study.open_queue import MISSED_UNDER
from quizgen.study.plan.goal import (
    LEAST_MINUTES,
    MOST_MINUTES,
    USUAL_MINUTES,
    Goal,
    local_day,
)
from quizgen.study.plan.syllabus import Unit, UnitKind
from quizgen.study.scheduling import Card

Why = Literal["placement", "new", "check", "missed", "due", "ahead"]

_RECENT_ATTEMPTS, _RECENT_STEPS = 500, 60  # enough to tell how the learner does these days


class TakenStep(Struct, frozen=True, array_like=True):
    day: date
    kind: UnitKind
    id: str
    why: Why
    estimate: float  # minutes
    minutes: float
    skipped: bool = False
    # The chance of guessing it, if it is a placement question that was all right with no help.
    luck: float | None = None


class Outcome(Struct, frozen=True, array_like=True):
    """An attempt, as far as it was answered."""

    name: str  # as the history has it
    at: float
    answered: int  # parts
    credit: float
    hinted: bool
    is_first: bool  # at its question


class Latest(Struct, frozen=True, array_like=True):
    """A question's latest attempt."""

    score: float
    hinted: bool
    misses: int  # of all its attempts
    card: Card


class LearnerRecord(Struct, frozen=True):
    """All that a plan knows of the learner."""

    goal: Goal | None = None  # it may have passed
    latest: dict[str, Latest] = {}  # by the history's name
    outcomes: list[Outcome] = []  # the recent ones, oldest first
    steps: list[TakenStep] = []  # the recent ones, and all that were not plain questions
    lessons: dict[str, float] = {}  # when each topic's was last read to its end
    tasks: dict[str, float] = {}  # when each was solved or given up

    def goal_on(self, today: date) -> Goal | None:
        return self.goal if self.goal and self.goal.day >= today else None

    def latest_at(self, unit: Unit) -> Latest | None:
        return self.latest.get(history_name(unit))


def history_name(unit: Unit) -> str:
    return open_question_card(unit.id) if unit.kind == "spoken" else unit.id


def is_miss(unit: Unit, score: float) -> bool:
    return score < (MISSED_UNDER if unit.kind == "spoken" else 1)


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def goal(self) -> Goal | None:
        return convert(self._db.execute("SELECT day, minutes FROM goal").fetchone(), Goal | None)

    def set_goal(self, day: date | None, minutes: int | None, *, now: datetime) -> Goal:
        """What is not given stays as it was."""
        if minutes is not None and not LEAST_MINUTES <= minutes <= MOST_MINUTES:
            raise QuizgenError("plan.minutes-range", least=LEAST_MINUTES, most=MOST_MINUTES)
        with transaction(self._db, writing=True):
            old = self.goal()
            if not day and old and old.day >= local_day(now):
                day = old.day
            if not day:
                raise QuizgenError("plan.minutes-without-date")
            goal = Goal(day, minutes or (old.minutes if old else USUAL_MINUTES))
            row = [day.isoformat(), goal.minutes, now.timestamp()]
            self._db.execute("INSERT OR REPLACE INTO goal VALUES (1, ?, ?, ?)", row)
        return goal

    def clear_goal(self) -> None:
        self._db.execute("DELETE FROM goal")

    def drop_passed_goal(self, now: datetime) -> Goal | None:
        """The goal that has passed, for the one caller who should say so."""
        with transaction(self._db, writing=True):
            if (goal := self.goal()) and goal.day < local_day(now):
                self.clear_goal()
                return goal
        return None

    def mark_read(self, topic: str, *, now: datetime) -> None:
        self._db.execute("INSERT OR REPLACE INTO lessons VALUES (?, ?)", [topic, now.timestamp()])

    def note_step(self, key: str, step: TakenStep) -> None:
        """A step that is noted again under its key replaces what was noted."""
        row = [step.kind, step.id, step.why, step.estimate, step.minutes, step.skipped, step.luck]
        self._db.execute(
            "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [key, step.day.isoformat(), *row],
        )

    def read(self) -> LearnerRecord:
        with transaction(self._db, writing=False):
            rows = self._db.execute
            latest = rows(
                f"""SELECT question, credit / parts, hinted, misses, {CARD_COLUMNS} FROM attempts
                    JOIN (SELECT max(id) AS id, sum(credit < parts *
                                 CASE WHEN question GLOB ? THEN ? ELSE 1 END) AS misses
                          FROM attempts GROUP BY question) USING (id)""",
                [open_question_card("*"), MISSED_UNDER],
            )
            outcomes = rows(
                """SELECT question, at, answered, credit, hinted,
                          id = (SELECT min(id) FROM attempts WHERE question = a.question)
                   FROM attempts a WHERE answered ORDER BY id DESC LIMIT ?""",
                [_RECENT_ATTEMPTS],
            )
            steps = rows(
                """SELECT day, sort, item, why, estimate, minutes, skipped, luck FROM steps
                   WHERE rowid > (SELECT max(rowid) FROM steps) - ?
                      OR day = (SELECT max(day) FROM steps)
                      OR why = 'placement' OR sort NOT IN ('question', 'spoken')
                   ORDER BY rowid""",
                [_RECENT_STEPS],
            )
            done = "coalesce(solved_at, given_up_at)"
            fields = {
                "goal": self.goal(),
                "latest": {name: [*row[:3], row[3:]] for name, *row in latest},
                "outcomes": outcomes.fetchall()[::-1],
                "steps": steps.fetchall(),
                "lessons": dict(rows("SELECT topic, read_at FROM lessons")),
                "tasks": dict(rows(f"SELECT task, {done} FROM coding WHERE {done} IS NOT NULL")),
            }
        return convert(fields, LearnerRecord, strict=False)
