"""The app's forms, without a browser."""

import re
import shutil
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from app.using import Learner
from quizgen.bank_choice import BankChoice
from quizgen.questions.bank import open_bank
from quizgen.quiz.plan import Entry
from quizgen.study.queues import Queued, ReviewQueue
from study.learners import learner_state, recorded

SORTING = BankChoice((Path(__file__).parents[2] / "examples/sorting",), built_in=False)
NEXT_WEEK = date.today() + timedelta(7)
PAGES = ["/", "/goal", "/lessons", "/practice", "/interview", "/code", "/progress"]
STARTS = {
    "plan": ("/goal", {"day": NEXT_WEEK, "minutes": 15}),
    "practice": ("/start/practice", {"count": 3, "topic": "bootstrap"}),
    "lesson": ("/start/lesson", {"topic": "bootstrap"}),
    "interview": ("/start/interview", {"minutes": 15, "level": 1, "topic": "bootstrap"}),
}
CHINESE = re.compile("[一-鿿]")


def begin(learner, name):
    path, form = STARTS[name]
    page = learner.post(path, **form)
    return learner.post("/start/plan") if learner.path == "/" else page


def content(page):
    return page.partition("<main")[2]


@pytest.mark.parametrize("name", STARTS)
def test_every_screen_comes_back_after_another_language_or_a_restart(learner, name):
    rng, shares = Random(name), []
    begin(learner, name)
    for step in range(16):
        if "quit" not in learner.buttons:
            break
        shares += map(float, re.findall('<progress value="(.*?)"', learner.page))
        shown, answers = content(learner.page), recorded()
        assert not CHINESE.search(shown) or name in ("plan", "lesson")  # a lesson may give terms
        assert CHINESE.search(re.search("<h1>(.*)</h1>", learner.switch("zh"))[1])
        if step % 4 == 0:
            learner.restart()
        learner.switch("en")
        assert (content(learner.page), recorded()) == (shown, answers)
        choices = re.findall(r'name="answer" value="(\w+)', shown) or ["0.5", "2", "ABCD", "x<"]
        buttons = [button for button in learner.buttons if button not in ("quit", "skip-placement")]
        learner.press(rng.choice(buttons + buttons[:1] * 3), answer=rng.choice(choices), point=1)
    if "quit" in learner.buttons:
        learner.press("quit")
    assert recorded()
    assert shares == sorted(shares)
    learner.switch("zh")
    for path in PAGES:
        learner.get(path)


def test_an_answer_that_is_sent_twice_counts_once(learner):
    begin(learner, "practice")
    token = learner.token
    learner.press("skip")
    assert "has moved on" in learner.press("skip", 409, token=token)
    learner.restart()
    learner.press("skip", 409, token=token)
    assert recorded() == 1


def test_starting_twice_is_one_session(learner):
    assert begin(learner, "practice") == begin(learner, "practice")


def test_the_terminal_sees_the_apps_goal_and_answers(learner, run):
    begin(learner, "plan")
    learner.press("skip")
    assert "Answers: 1" in run("progress").output
    assert "15 minutes a day" in run("practice", input="quit\n").output


def test_a_date_that_has_passed_is_explained_in_the_form(learner):
    page = learner.post("/goal", 422, day="2020-01-01", minutes=30)
    assert "has passed" in page
    assert 'name="day"' in page


def test_too_little_time_is_said_at_once_and_the_advised_minutes_can_be_chosen(learner):
    page = learner.post("/goal", day=NEXT_WEEK, minutes=15)
    advised = re.search(r"<summary>Too little time\D*(\d+)", page)[1]
    assert f'name="minutes" value="{advised}"' in learner.get("/goal")
    learner.post("/goal/clear")
    page = learner.post("/goal", day=NEXT_WEEK, minutes=advised)
    assert "The days ahead" in page and "Too little time" not in page


def test_a_lesson_turns_back_and_keeps_its_place_through_another(learner):
    begin(learner, "lesson")
    learner.press("back", 409)
    for button in ("continue", "continue", "back"):
        learner.press(button)
    learner.post("/start/lesson", topic="oob")
    assert learner.get("/lessons").count("Resume") == 2
    assert "· 2 / " in begin(learner, "lesson")


def test_what_is_typed_stays_text(learner):
    typed = "</textarea><script>alert(1)</script><tex>\\frac{</tex>"
    begin(learner, "interview")
    assert typed in learner.press("answer", answer=typed)
    assert "<script>alert" not in learner.page
    assert typed in learner.press("quit")
    assert "<script>alert" not in learner.page
    assert "your last interview" in learner.get("/interview")
    learner.post("/code/bootstrap-sample", code=typed, do="hint", hints=0)
    assert "<script>alert" not in learner.page


def test_a_coding_task_from_a_hint_to_a_pass(learner):
    task = open_bank().coding_tasks["bootstrap-sample"]
    path = f"/code/{task.id}"
    for _ in range(2):
        assert "Worked solution" not in learner.post(path, code="", do="hint", hints=0)
    assert learner_state().coding[task.id].hints == 1
    page = learner.post(path, code=task.solution() + "\nprint('<hr>')", do="check")
    assert "Passed" in page
    assert "<samp>&lt;hr&gt;</samp>" in learner.page
    assert "Last check: Passed" in learner.post(path, code="", do="hint", hints=1)
    assert "Worked solution" in page
    assert learner_state().coding[task.id].solved


def test_another_subject_has_its_own_pages_and_history():
    with closing(Learner(SORTING)) as learner:
        assert all("agging" not in learner.get(path) for path in PAGES)
        learner.get("/demo", 404)
        begin(learner, "plan")
        learner.press("skip")
        learner.switch("zh")
        learner.restart()
        assert learner.path == "/study/plan"
    assert not recorded()


def test_a_plan_waits_at_a_coding_task_until_it_is_solved():
    with closing(Learner(SORTING)) as learner:
        learner.post("/goal", day=date.today(), minutes=600)
        learner.post("/start/plan")
        while not (link := re.search(r'href="/\w+(/code/([\w-]+))"', learner.page)):
            learner.press("skip" if "skip" in learner.buttons else "continue")
        assert "continue" not in learner.buttons
        solution = open_bank(SORTING).coding_tasks[link[2]].solution()
        assert "Back to today's plan" in learner.post(link[1], code=solution, do="check")
        assert "This task is done" in learner.get("/study/plan")
        assert "This task is done" not in learner.press("continue")


def test_questions_in_one_language_stay_in_it(tmp_path):
    shutil.copy(SORTING.folders[0] / "catalogue.toml", tmp_path)
    shutil.copy(SORTING.folders[0] / "insertion_shifts.py", tmp_path)
    text = (SORTING.folders[0] / "insertion_shifts.md").read_text(encoding="utf-8")
    english = re.split(r"(?m)^# zh", text)[0]
    (tmp_path / "insertion_shifts.md").write_text(english, encoding="utf-8")
    with closing(Learner(BankChoice((tmp_path,), built_in=False))) as learner:
        title = re.search("<h1>.*</h1>", learner.post("/start/practice", count=2))[0]
        assert title in learner.switch("zh")
        while "quit" in learner.buttons:
            assert title in learner.page
            learner.press("skip" if "skip" in learner.buttons else "continue")


def test_a_hint_stays_until_the_verdict(learner, monkeypatch):
    monkeypatch.setattr(ReviewQueue, "next", lambda *_: Queued(Entry("row-left-out"), "new"))
    begin(learner, "practice")
    hint = re.search(r'(?s)class="note" data-new>.*?</h2>(.*?)</section>', learner.press("hint"))[1]
    for answer in ("", "perhaps", "2"):
        assert learner.press("answer", answer=answer).count(hint.strip()) == 1
    assert 'class="note"' not in learner.press("skip")


def test_a_key_reaches_the_page_only_with_its_verdict(learner, monkeypatch):
    entry = Entry("row-left-out", {"n": 10, "draws": 10})
    monkeypatch.setattr(ReviewQueue, "next", lambda *_: Queued(entry, "new"))
    pages = [begin(learner, "practice"), learner.press("hint")]
    form = {"token": learner.token, "answer": "0.651"}
    pages.append(learner.client.post(f"{learner.root}{learner.path}/preview", data=form).text)
    pages.append(learner.press("answer", answer="0.651"))
    assert "Try once more" in pages[-1]
    assert not any("0.349" in page or "0.3486" in page for page in pages)
    assert "0.349" in learner.press("answer", answer="0.651")
