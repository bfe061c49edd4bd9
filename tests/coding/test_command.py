"""`quizgen code` as a learner uses it, through the real subprocess."""

import sys
import time
from pathlib import Path

import pytest

from coding.solutions import CLASSIFIER, OOB, VOTE, changed, source
from quizgen.coding import runner
from quizgen.questions.bank import open_bank

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="relies on Linux")


@pytest.fixture
def check(run):
    def checked(text, *options, encoding="utf-8"):
        Path("answer.py").write_bytes(text.encode(encoding))
        return run("code", "check", "answer.py", "--seed", "1", *options).output

    return checked


def test_list_names_every_task(run):
    assert all(task in run("code", "list").output for task in open_bank().coding_tasks)
    assert "袋外误差" in run("code", "list", "--lang", "zh").output


def test_start_never_overwrites_unless_forced(run):
    run("code", "start", "oob-error")
    path = Path("oob_error.py")
    path.write_text("my work", encoding="utf-8")
    assert "--force" in run("code", "start", "oob-error", ok=False).output
    assert path.read_text(encoding="utf-8") == "my work"
    assert "oob_error-earlier.py" in run("code", "start", "oob-error", "--force").stderr
    assert Path("oob_error-earlier.py").read_text(encoding="utf-8") == "my work"
    assert "def oob_error" in path.read_text(encoding="utf-8")


def test_a_task_and_its_file_stand_for_each_other(run):
    run("code", "start", "oob-error")
    assert "code check oob_error.py" in run("code", "start", "oob-error", ok=False).output
    assert "not written yet" in run("code", "check", "oob-error").output
    assert "Hint 1 of 3" in run("code", "hint", "./oob_error.py").output


def test_prints_are_shown_without_steering_the_terminal(check):
    output = check("def majority_vote(table):\n    print('a\\a\\nb')\n    return [9]")
    assert "On the failing input, your code printed:\n    a" in output
    assert "\n    b\n" in output and "\a" not in output


def test_mistaken_names_are_errors(run):
    assert "oob-error" in run("code", "start", "oob", ok=False).output
    assert "absent.py" in run("code", "check", "absent.py", ok=False).output


def test_an_untouched_starter_is_checked_in_chinese(run):
    run("code", "start", "soft-vote", "--out", "作业 1/投票.py", "--lang", "zh")
    assert "还没有写完" in run("code", "check", "作业 1/投票.py", "--lang", "zh").output


def test_a_bug_is_shown_with_its_input_and_its_cause(check):
    output = check(source("oob-error", changed(OOB, "not in", "in")))
    assert "oob_error(bags=[[" in output
    assert "an inverted mask" in output
    assert "--seed 1" in output


def test_neighbouring_files_can_be_imported_but_hide_no_library(check):
    Path("random.py").write_text("raise SystemExit", encoding="utf-8")
    Path("mine.py").write_text(source("bagging-classifier", CLASSIFIER), encoding="utf-8")
    text = "# quizgen task: bagging-classifier\nfrom mine import BaggingClassifier"
    assert check(text).startswith("Passed")
    assert not Path("__pycache__").exists()


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\r\n"), ("utf-8", "\r")],
)
def test_a_file_passes_however_its_editor_saved_it(check, encoding, newline):
    text = "# 多数投票：平票时取最小的标签\n" + source("majority-vote", VOTE)
    assert check(text.replace("\n", newline), encoding=encoding).startswith("Passed")


@pytest.mark.parametrize(
    "loop", ["while True: pass", "sum(iter(int, 1))"], ids=["in Python", "in C"]
)
def test_an_endless_loop_is_stopped_at_its_line(check, loop):
    output = check(f"def majority_vote(table):\n    {loop}\n", "--time-limit", "1")
    assert "still running after 1 s" in output
    assert f"Line 2 of your file:\n    {loop}" in output
    assert "majority_vote(predictions=[[" in output


def test_a_solution_may_use_a_pool_of_processes(check):
    text = """
import multiprocessing, statistics

def winner(votes):
    return min(statistics.multimode(votes))

pools = []

def majority_vote(table):
    if not pools:
        pools.append(multiprocessing.get_context("spawn").Pool(1))
    return pools[0].map(winner, zip(*table))
"""
    assert check(text).startswith("Passed")


def test_a_sudden_end_is_reported(check):
    assert "Python itself ended" in check("import os\ndef majority_vote(table): os._exit(0)")


@linux_only
def test_memory_is_limited(check):
    assert "ran out of memory" in check("def majority_vote(table): return bytes(3 * 1024**3)")


def test_the_whole_check_has_a_limit_too(check, monkeypatch):
    monkeypatch.setattr(runner, "START_UP_SECONDS", 1)
    monkeypatch.setattr(runner, "WHOLE_CHECK_FACTOR", 0)
    assert "whole check" in check("import time\ndef majority_vote(t): return [time.sleep(1)]")


@linux_only
def test_threads_and_processes_that_the_file_started_are_ended(check):
    starts = (
        "import pathlib, subprocess, threading, time\n"
        "threading.Thread(target=time.sleep, args=[60]).start()\n"
        "pathlib.Path('pid').write_text(str(subprocess.Popen(['sleep', '60']).pid))\n"
    )
    assert check(starts + source("majority-vote", VOTE)).startswith("Passed")
    command = Path("/proc", Path("pid").read_text(encoding="utf-8"), "cmdline")
    for _ in range(600):
        if not command.exists() or not command.read_bytes():
            return
        time.sleep(0.05)
    pytest.fail("the learner's process is still running")
