"""Real processes and real failures: no answer that was given is lost, and no file is replaced."""

import os
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from quizgen.study import database
from quizgen.study.database import history_path
from study.learners import PINNED, RIGHT, answer, learner_state, question, recorded, reply, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and modes")
PRACTICE = ("practice", "--question", PINNED)


def sql(statement):
    with closing(sqlite3.connect(history_path(), isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@posix
@pytest.mark.parametrize("ending", ["end of input", "SIGINT", "SIGKILL"])
def test_leaving_half_way_through_a_question_keeps_its_answers(ending):
    with start(*PRACTICE, "--question", "oob-voters:n=10,models=5") as process:
        reply(process, "0.349")
        reply(process, "1")
        if ending != "end of input":
            process.send_signal(signal.Signals[ending])
            process.wait(180)
        _, errors = process.communicate(timeout=180)
    assert (process.returncode, errors) == (-9 if ending == "SIGKILL" else 0, "")
    assert recorded() == 2
    assert learner_state().skills.keys() == {"row-left-out", "oob-voters"}


@posix
def test_a_kill_in_the_middle_of_a_write_spoils_nothing():
    answer(question(), RIGHT)
    die = (
        "import os, quizgen.study.history as history\n"
        "history.review = lambda *_: os.kill(os.getpid(), 9)"
    )
    with start(*PRACTICE, before=die) as process:
        process.communicate("0.349\n", timeout=180)
    assert process.returncode == -9
    answer(question(), RIGHT)
    assert (recorded(), list(learner_state().skills)) == (2, ["q"])


def test_two_terminals_on_a_new_history_both_count():
    with start(*PRACTICE, "-n", 15) as one, start(*PRACTICE, "-n", 15) as other:
        for process in (one, other):
            reply(process, "0.651")
        for process in (one, other):
            process.stdin.write("0.651\n" * 29)
            process.stdin.flush()
        assert [process.communicate(timeout=180)[1] for process in (one, other)] == ["", ""]
    assert recorded() == learner_state().misconceptions[0].times == 30


@posix
def test_a_full_disk_is_named_and_keeps_every_answer_that_got_a_verdict():
    answer(question(), RIGHT)
    size = history_path().stat().st_size
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    with start(*PRACTICE, "-n", 100, before=limit) as process:
        output, errors = process.communicate("0.349\n" * 100, timeout=180)
    assert process.returncode == 1
    assert "disk is full" in errors and str(history_path()) in errors and "Traceback" not in errors
    assert 1 < recorded() == 1 + output.count("✓ Right") < 101


@posix
@pytest.mark.parametrize("has_history", [True, False])
def test_a_read_only_folder_is_refused_before_the_first_question(monkeypatch, has_history):
    # Modes don't bind root, and the user that it becomes may be unable to read Python's own files.
    unprivileged = (
        "import os, sqlite3\n"
        "from quizgen.assets import asset\n"
        "asset('study/history-1.sql'), asset('study/history-2.sql')\n"
        "connect = sqlite3.connect\n"
        "def as_nobody(*args, **options):\n"
        "    if os.getuid() == 0: os.setuid(65534)\n"
        "    return connect(*args, **options)\n"
        "sqlite3.connect = as_nobody"
    )
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("QUIZGEN_HOME", home)
        if has_history:
            answer(question(), RIGHT)
            history_path().chmod(0o666)
        before = {path: path.read_bytes() for path in Path(home).iterdir()}
        Path(home).chmod(0o555)
        with start(*PRACTICE, before=unprivileged) as process:
            output, errors = process.communicate("0.349\n", timeout=180)
        assert (process.returncode, output) == (1, "")
        assert "read-only" in errors and "QUIZGEN_HOME" in errors and "Traceback" not in errors
        assert {path: path.read_bytes() for path in Path(home).iterdir()} == before


def overwrite(change):
    history_path().write_bytes(change(history_path().read_bytes()))


def replace_with_another_programs():
    history_path().unlink()
    sql("PRAGMA journal_mode = WAL")
    sql("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda: overwrite(lambda _: b"my notes\n" * 50), "damaged"),
        (lambda: overwrite(lambda _: b"\n"), "not a quizgen history"),
        (lambda: overwrite(lambda data: data[: len(data) // 2]), "damaged"),
        (lambda: overwrite(lambda data: data[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda: sql("UPDATE attempts SET stability = 'x'"), "damaged"),
        (lambda: sql("DROP TABLE misconceptions"), "damaged"),
        (lambda: sql("PRAGMA user_version = 99"), "newer quizgen"),
        (replace_with_another_programs, "not a quizgen history"),
    ],
)
def test_a_file_that_we_cannot_use_is_refused_untouched(run, spoil, message):
    answer(question(), RIGHT)
    spoil()
    before = history_path().read_bytes()
    for command in (PRACTICE, ["progress"], ["generate", "--weak"]):
        errors = run(*command, input="0.349\n", ok=False).stderr
        assert message in errors and str(history_path()) in errors
        assert history_path().read_bytes() == before
        assert list(history_path().parent.iterdir()) == [history_path()]


def test_a_home_that_is_a_file_is_named(run):
    history_path().parent.write_text("", encoding="utf-8")
    assert "QUIZGEN_HOME" in run(*PRACTICE, ok=False).stderr


def test_a_lock_that_is_never_released_is_named(run, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    answer(question(), RIGHT)
    with closing(sqlite3.connect(history_path())) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert "locked" in run(*PRACTICE, ok=False).stderr


def test_an_empty_file_left_by_an_early_kill_is_a_new_history():
    history_path().parent.mkdir()
    history_path().touch()
    assert (recorded(), history_path().stat().st_size) == (0, 0)
    answer(question(), RIGHT)
    assert recorded() == 1
