"""The later history formats, as they were first written. Never regenerate a fixture."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from quizgen.study.database import history_path
from quizgen.study.history import open_history
from quizgen.study.plan.goal import Goal
from study.learners import PINNED, learner_state, recorded

FIXTURE = Path(__file__).parents[1] / "fixtures" / "history-2.sqlite3"


@pytest.fixture(autouse=True)
def released_history(private_home):
    history_path().parent.mkdir()
    shutil.copy(FIXTURE, history_path())


def test_the_fixture_is_of_version_2_with_rows_in_each_of_its_tables():
    with closing(sqlite3.connect(history_path())) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        for table in ("goal", "lessons", "steps", "missed_points", "coding"):
            assert db.execute(f"SELECT * FROM {table}").fetchone(), table


def test_the_plan_opens_whole():
    with open_history() as history:
        plan = history.journal.read()
    assert plan.goal == Goal(date(2027, 1, 9), 45)
    assert list(plan.lessons) == ["oob"]
    assert [(step.kind, step.id, step.why, step.minutes) for step in plan.steps] == [
        ("question", "algorithm-steps", "placement", 2),
        ("question", "sampling-claims", "placement", 3),
        ("summary", "bootstrap", "new", 1),
        ("question", "bootstrap-claims", "new", 2),
    ]


def test_the_answers_ratings_and_tasks_open_whole():
    with open_history() as history:
        assert history.missed_points(SimpleNamespace(id="define-forest")) == [2, 4]
    found = learner_state()
    assert (recorded(), len(found.skills)) == (5, 4)
    assert {name: skill.score for name, skill in found.open_skills.items()} == {
        "define-forest": 0.5
    }
    assert [(shown.id, shown.times) for shown in found.misconceptions] == [("in-out-swapped", 1)]
    assert {name: (t.hints, t.solved, t.given_up) for name, t in found.coding.items()} == {
        "majority-vote": (1, False, True),
        "bootstrap-sample": (0, True, False),
    }


def test_the_third_format_opens_with_its_bookmark():
    shutil.copy(FIXTURE.with_stem("history-3"), history_path())
    with open_history() as history:
        assert history.bookmarks() == {"variance": 3}
    assert recorded() == 5


def test_a_learner_goes_on_with_it(run):
    run("practice", "--question", PINNED, "-n", 1, input="0.349\n")
    run("progress")
    assert recorded() == 6
