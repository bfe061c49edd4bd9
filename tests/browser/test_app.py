"""Whole journeys through `quizgen app`, as a real process in a real browser."""

import re
import signal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.using import running
from browser.using import PATIENCE, scrolls_sideways
from quizgen.wording import words
from study.learners import learner_state, recorded

SORTING = Path(__file__).parents[2] / "examples/sorting"


@pytest.fixture
def browse(chromium):
    """Open an address. An error in a script, or a breach of the policy, fails the test."""
    contexts, faults = [], []

    def open_tab(address, width=1100, **settings):
        context = chromium.new_context(viewport={"width": width, "height": 800}, **settings)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


def moved_on(page, action):
    token = page.input_value("[name=token]")
    action()
    page.wait_for_selector(f"[name=token][value='{token}']", state="detached")
    page.wait_for_load_state()


def press(page, button):
    moved_on(page, lambda: page.click(f"[name=do][value={button}]"))


def leave_by(page, selector):
    with page.expect_navigation():
        page.click(selector)


def check(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], page.url
    assert not scrolls_sideways(page)


def says(page, text):
    expect(page.locator("#trouble")).to_have_text(text)


def start_interview(page):
    leave_by(page, ".tabs [href$='/interview']")
    leave_by(page, ".primary")


@pytest.mark.parametrize(
    "lang, width, scheme",
    [("en", 1100, "light"), pytest.param("zh", 360, "dark", marks=pytest.mark.slow)],
)
def test_a_first_day(browse, lang, width, scheme):
    with running("--lang", lang) as (_, address):
        page = browse(address, width, color_scheme=scheme)
        assert "secret" not in page.url
        check(page)
        page.click("[data-day] >> nth=1")
        page.click(".primary")
        page.wait_for_selector("details.caution")  # a week is too little time
        leave_by(page, ".primary")
        press(page, "hint")
        check(page)
        press(page, "skip")
        check(page)
        while page.locator("[value=skip]").count():
            press(page, "skip")
        page.keyboard.press("Space")  # it scrolls, and must not pass the solution by
        expect(page.locator("#main")).to_be_focused()
        moved_on(page, lambda: page.keyboard.press("Enter"))
        press(page, "skip-placement")
        check(page)
        leave_by(page, ".leave")
        check(page)
        for tab in ("lessons", "practice", "code", "progress", "interview"):
            leave_by(page, f".tabs [href$='/{tab}']")
            check(page)

        leave_by(page, ".primary")
        page.fill("#reply", "<b>Bags</b>")
        expect(page.get_by_role("timer")).to_contain_text(re.compile(r"2\d:\d\d"))
        press(page, "answer")
        expect(page.locator(".reply .typed")).to_have_text("<b>Bags</b>")
        page.check("[name=point] >> nth=0")
        check(page)
        for button in ("rate", "answer", "made", "quit"):
            press(page, button)
        page.wait_for_selector(".scores")
        assert page.evaluate("scrollY") == 0
        check(page)
        assert len(learner_state().open_skills) == 1

        page.goto(urljoin(page.url, "../code/bootstrap-sample"))
        page.fill("#code", "")
        page.keyboard.type("if x:\ny")
        for key in ("Enter", "Tab", "z", "Shift+Tab", "Escape", "Tab"):
            page.keyboard.press(key)
        expect(page.locator("[value=check]")).to_be_focused()
        page.keyboard.press("Control+Enter")
        page.wait_for_selector(".feedback.nudge")
        check(page)
        page.reload()
        expect(page.locator("#code")).to_have_value("if x:\n    y\n    z")
        expect(page.locator(".line-numbers")).to_have_text("1 2 3")


def test_reload_back_a_double_click_and_a_second_tab_count_nothing_twice(browse):
    with running("--only-bank", SORTING) as (_, address):
        page = browse(address)
        leave_by(page, ".tabs [href$='/practice']")
        leave_by(page, ".primary")
        second = page.context.new_page()
        second.goto(page.url)
        moved_on(page, lambda: page.dblclick("[value=skip]", delay=150))
        shown = page.inner_text("main")
        assert page.locator(".feedback").count() == 1
        press(second, "skip")
        expect(second.locator("main")).to_contain_text("has moved on")
        page.reload()
        page.go_back()
        page.go_forward()
        assert page.inner_text("main") == shown
        page.goto(urljoin(page.url, "../progress"))
        expect(page.locator(".figure").first).to_have_text("1")


def test_another_server_on_this_machine_is_not_handed_the_secret(browse):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(str(self.headers))
            self.send_error(404)

    with running() as (_, address), ThreadingHTTPServer(("127.0.0.1", 0), Listener) as other:
        Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        page = browse(address)
        root = urlsplit(page.url).path.strip("/")
        with page.expect_navigation():
            page.evaluate("port => { location = `http://127.0.0.1:${port}/` }", other.server_port)
        other.shutdown()
        assert "-lang=" in heard[0]  # cookies do cross ports
        for private in (root, address.partition("=")[2]):
            assert private not in "".join(heard) + page.evaluate("document.referrer")


def test_an_answer_is_read_as_it_is_typed_and_kept_through_a_change_of_language(browse):
    with running() as (_, address):
        page = browse(address)
        leave_by(page, ".tabs [href$='/practice']")
        page.get_by_label("20").check()
        page.click("summary")
        page.check("[value=sampling-probability]")
        leave_by(page, ".primary")
        while not page.locator("#how:text-matches('decimal to')").count():
            press(page, "skip" if page.locator("[value=skip]").count() else "continue")
        before = recorded()
        page.keyboard.type("1/2")
        expect(page.locator("#reading")).to_have_text("Read as 0.5")
        leave_by(page, ".language button")
        expect(page.locator("#reading")).to_have_text("识别为 0.5")
        expect(page.locator("#answer")).to_have_value("1/2")
        assert recorded() == before


def test_a_stop_and_a_restart_keep_the_question_and_what_was_typed(browse):
    told = words("app", "en")["problems"]
    with running() as (process, address):
        page = browse(address)
        start_interview(page)
        title = page.inner_text("h1")
        page.fill("#reply", "Half of a")
        process.send_signal(signal.SIGINT)
        process.wait()
    page.click("[value=answer]")
    says(page, told["stopped"])
    page.click(".leave")
    expect(page.locator("#reply")).to_have_value("Half of a")
    with running(port=urlsplit(address).port) as (_, new_address):
        page.click("[value=answer]")
        says(page, told["restarted"])
        new = page.context.new_page()
        new.goto(page.url)
        check(new)
        new.goto(new_address)
        new.goto(page.url)
        assert (new.inner_text("h1"), new.input_value("#reply")) == (title, "Half of a")
        press(page, "answer")
        expect(page.locator(".reply .typed")).to_have_text("Half of a")
        says(page, "")
