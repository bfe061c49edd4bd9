"""A terminal always gets a bar, which ends exactly full and is then erased."""

import sys
from contextlib import contextmanager, suppress

import pytest

from classroom.sites import Moodle, site_quiz
from quizgen.cli.output import progress_bar
from quizgen.export import TARGETS


@pytest.fixture
def bars(monkeypatch):
    """Each bar's length, and how far it was advanced."""
    found = []

    @contextmanager
    def recorded(label, steps):
        calls = []
        yield lambda: calls.append(label)
        found.append((steps, len(calls)))

    for module in ("grade_class", "export", "check"):
        monkeypatch.setattr(f"quizgen.cli.{module}.progress_bar", recorded)
    return found


def test_marking_counts_the_remembered_submissions_too(room, bars):
    room.use(site_quiz())
    site = Moodle(room.quiz).sit("s1").sit("s2")
    room.grade(site.rows())
    room.grade(site.sit("s3").rows())
    assert bars == [(2, 2), (2, 2), (5, 5), (3, 3)]


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_counts_the_variants_however_it_splits_them(room, bars, target):
    room.use(site_quiz())
    room.run("export", "quiz", "--to", target, "--out", "exported")
    variants = 3 * len(room.quiz.versions[0].questions)
    assert bars == [(variants, variants)]


def test_the_check_of_one_question_counts_its_seeds(run, bars):
    run("check", "row-left-out", "--seeds", "3")
    assert bars == [(3, 3)]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_even_one_step_has_a_bar_that_a_failure_leaves_erased(monkeypatch, capsys, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with suppress(KeyError), progress_bar("Drawing", 1):
        assert ("Drawing" in capsys.readouterr().err) == is_terminal
        raise KeyError
    assert capsys.readouterr().err.endswith("\n\x1b[A\x1b[2K") == is_terminal
