"""practice, progress, grade --record and generate --weak, as a learner runs them."""

import json
import re
from pathlib import Path

import pytest

from quizgen.questions.bank import open_bank
from quizgen.quiz import record
from quizgen.study.database import history_path
from quizgen.study.history import open_history
from quizgen.study.progress import summarize
from quizgen.templating import LANGUAGES, words
from study.learners import PINNED, RIGHT, SWAPPED, WRONG, answer, at, question, recorded, standing


def practise(run, *lines, options=()):
    typed = "".join(f"{line}\n" for line in lines)
    return run("practice", "--question", PINNED, "-n", len(lines), *options, input=typed).output


def progress(run):
    return json.loads(run("progress", "--json").stdout)


def test_a_misconception_is_shown_and_then_cleared_across_languages(run):
    output = practise(run, "0.651", "0.349")
    assert "The belief:" in output and "Score: 1 of 2" in output and "will come back" in output
    assert "\x1b" not in output
    [held] = progress(run)["misconceptions"]
    assert (held["id"], held["avoided"]) == ("in-out-swapped", 1)

    assert "已消除" in practise(run, "０．３４９", options=["--lang", "zh"])
    after = progress(run)
    assert (after["answers"], after["misconceptions"]) == (3, [])
    assert after["cleared"] == ["in-out-swapped"]


def test_each_go_has_new_numbers_and_a_seed_repeats_them(run):
    command = ("practice", "--question", "row-left-out", "-n", 8, "--seed", 1)
    output = run(*command, input="skip\n" * 8).output
    assert len(set(re.findall(r"A bag.*?\?", output, re.DOTALL))) == 8
    assert run(*command, input="skip\n" * 8).output == output
    assert recorded() == 0


def test_a_scheduled_session_follows_up_a_misconception_in_another_question(run):
    practise(run, "0.651")
    output = run("practice", "-n", 1).output
    assert "second look" in output
    assert open_bank().template("row-left-out").text.title("en") not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--topic", "obb"], "Did you mean 'oob'"),
        (["--question", "row-left-out", "--level", 1], "--question"),
        (["--question", "row-left-out", "--question", "oob-voters:m=3"], "'m'"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_asked(run, arguments, message):
    result = run("practice", *arguments, ok=False)
    assert message in result.stderr and not result.stdout
    assert not history_path().parent.exists()


def test_without_a_history_nothing_is_created(run):
    assert "No answers yet" in run("progress").output
    assert progress(run)["answers"] == 0
    assert "quizgen practice" in run("generate", "--weak", ok=False).stderr
    assert not list(Path().iterdir())


def test_a_graded_sheet_counts_once_and_steers_the_next_quiz(run):
    run("generate", "--question", PINNED, "--out", "quiz")
    Path("sheet.txt").write_text("1: 0.651\n", encoding="utf-8")
    for _ in range(2):
        run("grade", "quiz", "sheet.txt", "--record")
        assert recorded() == 1
    run("generate", "--weak", "-n", 3, "--out", "weak")
    [paper] = record.load(Path("weak")).versions
    able = {q.template for q, part in paper.parts() if "in-out-swapped" in part.mistakes}
    assert len(able - {"row-left-out"}) >= 1
    assert "row-left-out" in [q.template for q in paper.questions]


def summary(now):
    with open_history(writing=False) as history:
        return summarize(history.standing(), history.tallies(), open_bank(), "en", now)


def test_progress_adds_up_and_mastery_fades():
    answer(question("oob-voters", parts=2, mistake=None), RIGHT, WRONG)
    answer(question("oob-error-table", mistake=None), RIGHT, now=at(days=1))
    found = summary(at(days=1))
    assert (found.answers, found.accuracy, found.days) == (3, 0.6667, 2)
    assert [(day.answers, day.accuracy) for day in found.trend] == [(2, 0.5), (1, 1)]
    assert [review.id for review in found.due] == ["oob-voters"]
    assert found.next_due.timestamp() == standing().skills["oob-error-table"].card.due

    [oob], [later] = ([t for t in p.topics if t.tried] for p in (found, summary(at(days=90))))
    assert (oob.id, oob.tried) == ("oob", 2)
    assert 1 < oob.mastery * oob.questions < 1.5
    assert 0 < later.mastery < oob.mastery


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_has_left_the_bank_still_counts_and_stays_text(run, lang):
    answer(question("gone", topic="<b>old", mistake="forgotten"), SWAPPED, now=at(days=-900))
    practise(run, "0.651")
    found = progress(run)
    assert (found["answers"], found["due"], len(found["misconceptions"])) == (2, [], 1)
    assert "<b>old" in run("progress", "--lang", lang).output
    run("practice", "--lang", lang)
    run("progress", "--lang", lang, "--out", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 and "in-out-swapped" in page
    assert "&lt;b&gt;old" in page and "<b>old" not in page


def test_the_page_replaces_a_file_only_when_forced(run):
    Path("page.html").write_text("mine", encoding="utf-8")
    assert "--force" in run("progress", "--out", "page.html", ok=False).stderr
    run("progress", "--out", "page.html", "--force")
    assert words("study", "en")["progress"]["empty_page"] in Path("page.html").read_text("utf-8")
