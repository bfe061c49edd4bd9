"""Recording answers. Each is committed with its effect on the schedule and on misconceptions."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct, convert, field
from msgspec.structs import astuple

from quizgen.grading.marking import Mark
from quizgen.grading.result import MarkedPart, Result
from quizgen.questions.interview import OpenQuestion
from quizgen.quiz.record import Part, Question, Quiz
from quizgen.study.database import connect, transaction
from quizgen.study.learner_state import (
    CARD_COLUMNS,
    SELF_RATED,
    DailyTotal,
    LearnerState,
    open_question_card,
    read_daily_totals,
    read_learner_state,
)
from quizgen.study.plan.goal import local_day
from quizgen.study.plan.journal import Journal
from quizgen.study.scheduling import AttemptResult, Card, review

Source = Literal["practice", "interview", "sheet"]

# A blank is "I don't know". Any other status says nothing of what the learner knows.
_COUNTED = ("right", "partial", "wrong", "blank")


def new_key() -> str:
    return os.urandom(12).hex()


class Attempt(Struct, frozen=True):
    """One attempt at a question. Its parts may be recorded one at a time, and each counts once."""

    question: Question
    source: Source
    key: str = field(default_factory=new_key)


class History:
    """An open history; see `open_history`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.journal = Journal(db)

    def record_part(
        self, attempt: Attempt, part: Part, mark: Mark, *, now: datetime, hinted: bool = False
    ) -> None:
        """Commit one answer as it is given."""
        try:
            with transaction(self._db, writing=True):
                self._add(attempt, part, mark, now, hinted)
        except KeyboardInterrupt:  # the answer came before the Ctrl-C, so it still counts
            with transaction(self._db, writing=True):
                self._add(attempt, part, mark, now, hinted)
            raise

    def record_open(
        self,
        question: OpenQuestion,
        share: float | None,
        *,
        now: datetime,
        hinted: bool = False,
        missed: Iterable[int] = (),
        key: str = "",
    ) -> None:
        """Commit the share of its rubric that a learner ticked, or None if they did not know.

        Not knowing counts as a miss. A self-rating affects only which questions are asked again.
        `missed` are the points that were not ticked, counted from 1. An attempt that is recorded
        again under its `key` counts once.
        """
        name, source = open_question_card(question.id), "interview" if share is None else SELF_RATED
        with transaction(self._db, writing=True):
            if self._db.execute("SELECT 1 FROM attempts WHERE key = ?", [key]).fetchone():
                return
            row = self._attempt_row([key or new_key(), name, question.topic, 1, source], now)
            self._count(name, row, share or 0, hinted=hinted)
            self._db.executemany(
                "INSERT INTO missed_points VALUES (?, ?)", [(row, point) for point in missed]
            )

    def missed_points(self, question: OpenQuestion) -> list[int]:
        """The points of its rubric that the latest attempt did not tick, counted from 1."""
        rows = self._db.execute(
            "SELECT point FROM missed_points "
            "WHERE attempt = (SELECT max(id) FROM attempts WHERE question = ?) ORDER BY point",
            [open_question_card(question.id)],
        )
        return convert([point for [point] in rows], list[int])

    def missed_parts(self, question: str) -> dict[str, str | None]:
        """The labels of the parts that the latest attempt got wrong, with what each showed."""
        rows = self._db.execute(
            "SELECT label, misconception FROM answers WHERE credit < 1 "
            "AND attempt = (SELECT max(id) FROM attempts WHERE question = ?) ORDER BY label",
            [question],
        )
        return convert(dict(rows), dict[str, str | None])

    def bookmarks(self) -> dict[str, int]:
        """The section, counted from 1, at which each unfinished lesson was left, by topic."""
        rows = self._db.execute("SELECT topic, section FROM bookmarks")
        return convert(dict(rows), dict[str, int])

    def set_bookmark(self, topic: str, section: int | None) -> None:
        if section is None:
            self._db.execute("DELETE FROM bookmarks WHERE topic = ?", [topic])
        else:
            self._db.execute("INSERT OR REPLACE INTO bookmarks VALUES (?, ?)", [topic, section])

    def record_check(self, task_id: str, *, passed: bool, now: datetime) -> None:
        """Commit a check of a coding task. Once solved, it stays solved."""
        at = now.timestamp()
        self._update_task(
            task_id, "tried_at = ?, solved_at = coalesce(solved_at, ?)", at, at if passed else None
        )

    def record_hints(self, task_id: str, shown: int) -> None:
        self._update_task(task_id, "hints = max(hints, ?)", shown)

    def record_giving_up(self, task_id: str, *, now: datetime) -> None:
        self._update_task(task_id, "given_up_at = coalesce(given_up_at, ?)", now.timestamp())

    def record_sheet(self, quiz: Quiz, result: Result, *, now: datetime) -> list[MarkedPart]:
        """Commit a sheet's answers, and return those that are new.

        Grading shows the key. So a part's first answer stands, and one that is added after the
        paper was first graded counts as answered with a hint.
        """
        questions = result.version.questions
        # Not the version's code, which differs between languages for the same numbers.
        identity = [quiz.seed, result.version.id, [(q.template, q.given) for q in questions]]
        paper = sha256(msgspec.json.encode(identity)).hexdigest()[:24]
        attempts = {id(q): Attempt(q, "sheet", f"{paper}/{n}") for n, q in enumerate(questions)}
        with transaction(self._db, writing=True):
            is_new = self._db.execute("INSERT OR IGNORE INTO papers VALUES (?)", [paper]).rowcount
            return [
                each
                for each in result.parts
                if self._add(attempts[id(each.question)], each.part, each.mark, now, not is_new)
            ]

    def learner_state(self) -> LearnerState:
        with transaction(self._db, writing=False):
            return read_learner_state(self._db)

    def daily_totals(self) -> list[DailyTotal]:
        return read_daily_totals(self._db)

    def _update_task(self, task_id: str, changes: str, *values: float | None) -> None:
        with transaction(self._db, writing=True):
            self._db.execute("INSERT OR IGNORE INTO coding (task) VALUES (?)", [task_id])
            self._db.execute(f"UPDATE coding SET {changes} WHERE task = ?", [*values, task_id])

    def _add(self, attempt: Attempt, part: Part, mark: Mark, now: datetime, hinted: bool) -> bool:
        if mark.status not in _COUNTED:
            return False
        question, topic = attempt.question.template, attempt.question.topic
        parts = len(attempt.question.parts)
        row = self._attempt_row([attempt.key, question, topic, parts, attempt.source], now)
        shown = next(iter(mark.misconceptions), None)
        if not self._db.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [row, part.label, mark.read or "", mark.credit, shown],
        ).rowcount:
            return False
        self._count(question, row, mark.credit, hinted=hinted)
        self._note_shown(mark.misconceptions, question, row, now)
        if mark.status == "right" and not hinted:
            self._note_avoided(part.mistakes, row, now)
        return True

    def _count(self, question: str, row: int, credit: float, *, hinted: bool) -> None:
        self._db.execute(
            "UPDATE attempts SET answered = answered + 1, credit = credit + ?, "
            "hinted = hinted OR ? WHERE id = ?",
            [credit, hinted, row],
        )
        self._reschedule(question, row)

    def _attempt_row(self, fields: list[str | int], now: datetime) -> int:
        """Find or add the row. `fields` are its key, question, topic, part count and source."""
        day = local_day(now).isoformat()
        self._db.execute(
            "INSERT INTO attempts (key, question, topic, parts, source, at, day) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [*fields, now.timestamp(), day],
        )
        [[row]] = self._db.execute("SELECT id FROM attempts WHERE key = ?", fields[:1])
        return int(row)

    def _reschedule(self, question: str, since: int) -> None:
        """Review the card from that attempt on: another terminal may have added later ones."""
        earlier = self._db.execute(
            f"SELECT {CARD_COLUMNS} FROM attempts WHERE question = ? AND id < ? "
            "ORDER BY id DESC LIMIT 1",
            [question, since],
        ).fetchone()
        card = convert(earlier, Card) if earlier else None
        for row, *result in self._db.execute(
            "SELECT id, at, parts, answered, credit, hinted FROM attempts "
            "WHERE question = ? AND id >= ? ORDER BY id",
            [question, since],
        ).fetchall():
            card = review(card, convert(result, AttemptResult))
            self._db.execute(
                f"UPDATE attempts SET ({CARD_COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
                [*astuple(card), row],
            )

    def _note_shown(self, names: Iterable[str], question: str, row: int, now: datetime) -> None:
        self._db.executemany(
            "INSERT INTO misconceptions VALUES (?, 1, 0, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET times = times + 1, avoided = 0, shown_at = excluded.shown_at, "
            "question = excluded.question, attempt = excluded.attempt",
            [(name, now.timestamp(), question, row) for name in names],
        )

    def _note_avoided(self, names: Iterable[str], row: int, now: datetime) -> None:
        """Count at most once an attempt, and not in the attempt or sheet that showed it."""
        self._db.executemany(
            "UPDATE misconceptions SET avoided = avoided + 1, attempt = ? "
            "WHERE id = ? AND attempt != ? AND shown_at != ?",
            [(row, name, row, now.timestamp()) for name in names],
        )


@contextmanager
def open_history(subject: str = "", *, writing: bool = True) -> Iterator[History]:
    """The history of a `Bank.subject`. A failure, here or in the block, is a `QuizgenError`."""
    with connect(subject, writing=writing) as db:
        yield History(db)
