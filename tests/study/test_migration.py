"""A released history is upgraded whole or not at all."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from quizgen.assets import asset
from quizgen.study.database import SCHEMA_VERSION, history_path
from quizgen.study.history import open_history
from study.learners import PINNED, recorded, start

FIXTURE = Path(__file__).parents[1] / "fixtures" / "history-1.sqlite3"
# Each later version's statements and its two pragmas, and then the commit.
STEPS = 1 + sum(
    asset(f"study/history-{n + 1}.sql").count(";") + 2 for n in range(1, SCHEMA_VERSION)
)


@pytest.fixture(autouse=True)
def released_history(private_home):
    history_path().parent.mkdir()
    shutil.copy(FIXTURE, history_path())


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        [[version]] = db.execute("PRAGMA user_version")
        return version, set(db.iterdump())


def test_upgrading_keeps_every_row():
    with open_history():
        pass
    version, rows = contents(history_path())
    assert version == SCHEMA_VERSION and rows > contents(FIXTURE)[1]


def test_reading_changes_nothing(run):
    assert recorded() == 8
    run("progress")
    assert history_path().read_bytes() == FIXTURE.read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
@pytest.mark.parametrize("step", [2, STEPS - 1, STEPS])
def test_a_kill_leaves_the_released_history(step):
    die = f"""
import os, quizgen.study.database as database
upgrade, seen = database.upgrade, []
def count(statement):
    seen.append(statement)
    if len(seen) == {step}: os.kill(os.getpid(), 9)
def dying(db, version):
    db.execute("PRAGMA cache_size = 0")  # so that changes reach the file before the commit
    db.set_trace_callback(count)
    upgrade(db, version)
database.upgrade = dying
"""
    with start("practice", "--question", PINNED, before=die) as process:
        process.communicate("0.349\n", timeout=180)
    assert process.returncode == -9
    assert recorded() == 8
    assert contents(history_path()) == contents(FIXTURE)
