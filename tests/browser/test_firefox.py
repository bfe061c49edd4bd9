"""A journey through each kind of page in Firefox. The tests in Chromium hold the details."""

import json
from datetime import date, timedelta
from itertools import product
from pathlib import Path

import pytest
from marionette_driver.keys import Keys

from app.using import running
from browser.firefox import launched
from browser.test_agreement import CASES
from browser.test_reader import CHAINS
from browser.using import (
    every_kind,
    followed_alike,
    installed,
    marks_on,
    outcome,
    quiz_of,
    render,
    scrolls_sideways,
)
from grading.papers import formula, number
from pages import student_page
from quizgen.grading.answer_sheet import read_sheet
from quizgen.grading.result import grade_sheet
from quizgen.quiz import record
from quizgen.render.self_check import practice_page
from quizgen.study.history import open_history
from quizgen.wording import LANGUAGES
from study.learners import recorded

pytestmark = pytest.mark.slow

STACKED = """() => [...document.querySelectorAll("mfrac")]
    .filter((fraction) => fraction.checkVisibility())
    .map((fraction) => [...fraction.children].map((half) => half.getBoundingClientRect()))
    .map(([above, below]) => above.height > 0 && above.top < below.top)"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launched(installed("firefox-esr"), tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def show(firefox, tmp_path):
    def open_page(html):
        (tmp_path / "page.html").write_bytes(html)
        firefox.open((tmp_path / "page.html").as_uri())

    return open_page


def test_the_student_page_keeps_and_saves_answers(firefox, show):
    quiz = every_kind(lang="zh")
    show(render(student_page, quiz))
    firefox.find("#student").send_keys("学生甲")
    firefox.find("[id='1'] input").send_keys("0.349")
    for label, value in [("2a", "B"), ("3", "A"), ("3", "C"), ("5", "true")]:
        firefox.click(f"[id='{label}'] [value={value}]")
    firefox.open("about:blank")  # on a reload, Firefox would refill the form by itself
    show(render(student_page, quiz))
    sheet = firefox.download("#save", "v01-answers.txt")
    assert "# student: 学生甲" in sheet.read_text(encoding="utf-8")
    assert grade_sheet(quiz, read_sheet(sheet)).score == 5


def test_the_self_check_page_gives_verdicts_on_what_is_typed(firefox, show):
    square = formula("rho*sigma^2", "rho sigma", label="3")
    quiz = quiz_of([number("0.3487")], [number("0.3487", label="2")], [square])
    show(render(practice_page, quiz))
    typed = {"1": ("0.651", "wrong"), "2": ("(1-1/10)^10", "right"), "3": ("σ²ρ", "right")}
    for label, (answer, _) in typed.items():
        firefox.find(f"[id='{label}'] input").send_keys(answer + Keys.ENTER)
    firefox.reload()
    for label, (_, status) in typed.items():
        assert firefox.find(f"[id='{label}'] .verdict > *").get_attribute("class") == status
    assert grade_sheet(quiz, read_sheet(firefox.download("#save", "v01-answers.txt"))).score == 2


def test_the_self_check_page_follows_the_table(firefox, show):
    show(render(practice_page, every_kind()))
    cases = [case for case in CASES if not case.get("page_asks_again")]
    shown = marks_on(firefox, [(case["part"], case["typed"]) for case in cases])
    assert [outcome(verdict) for verdict in shown] == [outcome(case) for case in cases]


@pytest.mark.parametrize("name", ["numbers", "formulas"])
def test_an_answer_follows_through_as_in_grade(firefox, show, name):
    parts, answers = zip(*CHAINS[name], strict=True)
    quiz = quiz_of(list(parts))
    show(render(practice_page, quiz))
    assert followed_alike(firefox, quiz.versions[0].questions[0], list(product(*answers))) > 3


def test_the_demonstration_steps(firefox, run, tmp_path):
    run("demo", "--seed", 1, "--out", "demo.html")
    firefox.open((tmp_path / "demo.html").as_uri())
    firefox.evaluate("() => { window.faults = []; onerror = (fault) => faults.push(fault); }")
    steps = firefox.find_all(".step")
    assert len(steps) > 8
    for step in steps:
        firefox.until(step.is_displayed)
        assert firefox.find_all(".step:not([hidden])") == [step]
        assert not scrolls_sideways(firefox)
        firefox.driver.actions.sequence("key", "keys").send_keys(Keys.ARROW_RIGHT).perform()
    assert firefox.evaluate("faults") == []


def test_the_catalogue_saves_a_spec_that_generates(firefox, run, tmp_path):
    filters = ["--topic", "variance", "--level", "1"]
    ids = [entry["id"] for entry in json.loads(run("list", *filters, "--json").stdout)][1::-1]
    run("list", *filters, "--out", "catalogue.html")
    firefox.open((tmp_path / "catalogue.html").as_uri())
    for name in ids:
        firefox.click(f"[data-id='{name}'] input")
    firefox.reload()
    spec = firefox.download("#save", "paper.toml")
    run("generate", "--spec", spec, "--format", "md")
    assert [each.template for each in record.load(Path("quiz")).versions[0].questions] == ids


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_handbook_and_a_key_show_math_within_a_phone(firefox, run, tmp_path, lang):
    run("learn", "--lang", lang, "--out", "handbook.html")
    run("generate", "--topic", "variance", "--seed", 1, "--lang", lang)
    for page in ("handbook.html", "quiz/key/v01.html"):
        firefox.open_on_phone(tmp_path / page)
        assert firefox.evaluate("innerWidth") == 360
        assert set(firefox.evaluate(STACKED)) == {True}, page
        assert not scrolls_sideways(firefox), page


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_app_from_its_address_to_a_verdict(firefox, lang):
    def press(selector):
        token = firefox.find("[name=token]").get_attribute("value")
        firefox.click(selector)
        firefox.find(f"[name=token]:not([value='{token}'])")

    day = date.today() + timedelta(days=5)
    with running("--lang", lang) as (_, address):
        firefox.open(address)
        firefox.find("#day").send_keys(str(day))
        firefox.click(".primary")
        firefox.click(".hero .primary")  # Today first says that the time is too short
        firefox.find("#step")
        firefox.wait_for_load()
        for choice in firefox.find_all("button.choice") or firefox.find_all("label.choice")[:1]:
            firefox.click_on(choice)
        for line in firefox.find_all("#answer[data-focus]"):
            line.send_keys("0")
        press("[value=answer]")
        if firefox.find_all(".feedback.nudge"):
            press("[value=skip]")
        assert firefox.find(".outcome + .compared").is_displayed()
        shown, count = firefox.find("main").text, recorded()
        firefox.reload()
        assert (firefox.find("main").text, recorded()) == (shown, count)
        assert count == 1
        with open_history(writing=False) as history:
            assert history.journal.goal().day == day
