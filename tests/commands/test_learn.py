import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.console import Console

from quizgen.questions.bank import open_bank
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.history import open_history
from quizgen.study.plan.steps import LessonSession
from quizgen.terminal.keyboard import Keyboard
from quizgen.terminal.plan import PlanShell
from study.learners import START

EXAMPLE = Path(__file__).parents[2] / "examples" / "sorting"


@pytest.fixture
def lesson(tmp_path):
    """The stem of a lesson's files, in a copy of the example that a test may edit."""
    return shutil.copytree(EXAMPLE, tmp_path / "sorting") / "merge_sort" / "_lesson"


def test_a_lesson_is_listed_read_and_written_as_a_handbook(run):
    assert "merge-sort" in run("learn", "--only-bank", EXAMPLE).stdout
    shown = run("learn", "归并排序", "--only-bank", EXAMPLE, "--lang", "zh").stdout
    assert "2, 3, 4, 5, 7, 9" in shown and "例题" in shown and "最坏情况" in shown
    run("learn", "--only-bank", EXAMPLE, "--out", "book.html")
    page = Path("book.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("Quick check", "Glossary", "One-page summary", "<math"))
    assert "--force" in run("learn", "--only-bank", EXAMPLE, "--out", "book.html", ok=False).stderr


@pytest.fixture
def read_at_a_terminal(monkeypatch, capsys):
    """Take the lesson on OOB error, typing these lines and then Ctrl-C."""

    def read(*lines):
        typed, bank = iter(lines), open_bank()
        monkeypatch.setattr(Keyboard, "read_line", lambda self: next(typed, None))
        monkeypatch.setattr(Console, "is_terminal", True)
        monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
        with open_history() as history:
            session = LessonSession(bank, history, QuestionDrawer(bank, "1", "en"), "oob")
            PlanShell(bank, "en", START).run(session, lambda: START)
        return [int(n) for n in re.findall(r"Section (\d) of", capsys.readouterr().out)]

    return read


def test_a_lesson_goes_on_where_it_was_left_until_it_is_read(read_at_a_terminal):
    assert read_at_a_terminal("", "y") == [1, 2, 3]
    assert read_at_a_terminal("back", "返回", "back", "", "quti") == [3, 2, 1, 1, 2, 2]
    assert read_at_a_terminal(*[""] * 5) == [2, 3, 4, 5, 6, 7]
    assert read_at_a_terminal() == [1]


def test_a_piped_lesson_is_whole_despite_a_bookmark(run):
    with open_history() as history:
        history.set_bookmark("oob", 3)
    assert "A fair test needs" in run("learn", "oob", input="").stdout


@pytest.mark.parametrize("command", ["practice", "interview"])
def test_a_bare_topic_is_shown_its_option(run, command):
    assert "--topic" in run(command, "oob", ok=False).stderr


def test_a_topic_without_a_lesson_says_so(run):
    assert "no lesson" in run("learn", "sorting", "--only-bank", EXAMPLE, ok=False).stderr


@pytest.mark.parametrize(
    ("question", "shown"),
    [("merge-comparisons", "Take the smaller front value"), ("lomuto-partition", "No lesson")],
)
def test_explain_shows_the_section_that_teaches_the_question(run, question, shown):
    asked = ("practice", "--only-bank", EXAMPLE, "--question", question)
    assert shown in run(*asked, input="explain\n").stdout


@pytest.mark.parametrize(
    ("suffix", "old", "new", "fault"),
    [
        (".py", '["merge-comparisons", "always', '["always', "no lesson teaches 'merge-comp"),
        (".py", ', "always-worst-case"', "", "no lesson teaches 'always-worst-case'"),
        (".py", '"always-worst-case"', '"always-worst-case", "typo"', "lists 'typo'"),
        (".py", '"merging"', '"merge"', "the section 'merge'"),
        (".py", "sorted(left + right)", "left + right", "It prints: 2, 3, 4"),
        (".md", "import merge", "import marge", "ImportError"),
        (".md", "<<merged>>", "<<marged>>", "marged"),
        (".md", '"always-worst-case"', '"always-worst"', "always-worst-case"),
        (".md", "## summary", "## recap", "out of place"),
    ],
)
def test_check_finds_a_lesson_s_fault(run, lesson, suffix, old, new, fault):
    path = lesson.with_suffix(suffix)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert fault in run("check", "merge-sort", "--only-bank", "sorting", ok=False).stderr


def test_a_lesson_opens_by_the_title_that_the_list_shows(run):
    assert "袋外误差 · 约" in run("learn", "--lang", "zh").stdout
    assert "袋外误差 · 课程" in run("learn", "袋外误差", "--lang", "zh", input="").stdout
