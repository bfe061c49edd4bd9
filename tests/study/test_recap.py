"""The last day's recaps, and the days ahead."""

from contextlib import closing
from datetime import timedelta
from random import Random

import pytest

from quizgen.grading.marking import mark
from quizgen.questions.bank import open_bank
from quizgen.quiz.plan import Entry
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.events import Continue, Quit
from quizgen.study.history import Attempt, open_history
from quizgen.study.plan.forecast import days_ahead
from quizgen.study.plan.journal import LearnerRecord, TakenStep
from quizgen.study.plan.outline import outline
from quizgen.study.plan.readiness import assess
from quizgen.study.plan.recap import computed_recap, reading_minutes
from quizgen.study.plan.screens import RecapIntro
from quizgen.study.plan.session import PlanSession
from quizgen.study.plan.syllabus import Syllabus, syllabus_of
from quizgen.study.screens import Finished
from study.learners import START, WRONG, answer, at, question, send, types
from study.test_planner import NO_PLACEMENT, TODAY, plan, record, topic


def spent(minutes):
    return TakenStep(TODAY, "question", "gone", "new", minutes, minutes)


def steps(made):
    return [f"recap {s.unit.missed.id}" if s.unit.missed else s.unit.id for s in made.today]


def recap(name, parts, lang="en"):
    unit = syllabus_of(open_bank(), lang).find("question", name)
    return computed_recap(unit, parts, open_bank(), lang)


def test_a_retry_comes_before_a_recap_if_it_fits_and_only_the_last_day_has_recaps():
    for n, name in enumerate(["a0", "a1", "a5"]):  # the last is not core
        answer(question(name), WRONG, now=at(minutes=n))
    assert steps(plan(record(spent(28)), 1, 30)) == ["a0", "a1"]
    assert steps(plan(record(spent(30)), 1, 30)) == ["a0", "recap a1"]
    assert steps(plan(record(spent(40)), 1, 30)) == ["recap a1", "recap a0"]
    assert steps(plan(record(spent(30)), 2, 30)) == []


def test_a_second_miss_is_recapped_but_takes_no_time_from_a_retry():
    for name in ["a0", "a0", "a1", "a1", "a2"]:
        answer(question(name), WRONG, now=at(minutes=int(name[1])))
    assert steps(plan(record(spent(30.4)), 1, 30)) == ["a2", "recap a1"]
    answer(question("a2"), WRONG, now=at(minutes=3))
    assert steps(plan(record(spent(31)), 1, 30)) == ["recap a2", "recap a1", "recap a0"]
    assert steps(plan(record(spent(40)), 1, 30)) == ["recap a2"]


def test_recaps_take_half_a_short_day_at_most():
    for name in [f"{t}{n}" for t in "abc" for n in range(4)]:
        answer(question(name), WRONG, now=at(days=-1))
    made = plan(record(NO_PLACEMENT), 1, 10)
    assert sum(s.minutes for s in made.today if s.unit.missed) <= 5 and made.whole_minutes <= 11


def test_a_run_of_misses_does_not_trade_questions_for_whole_lessons():
    for name in ["a0", "a1", "a2", "a3", "b0", "b1"]:
        answer(question(name), WRONG, now=at(days=-1))
    left_out = plan(record(NO_PLACEMENT), 2, 16).shortfall.left_out
    assert {unit.kind for unit in left_out} == {"lesson", "coding"}


def test_recaps_tell_what_was_missed_resume_and_count_for_nothing():
    bank = open_bank()
    spoken, syllabus = bank.interview_questions["define-oob"], syllabus_of(bank, "en")
    asked = QuestionDrawer(bank, "1", "en").draw(Entry("row-left-out")).question
    [part] = asked.parts
    shown, typed = next(iter(part.mistakes.items()))
    learner = record(spent(40))
    with open_history() as history:
        history.record_part(Attempt(asked, "practice"), part, mark(part, typed), now=START)
        history.record_open(spoken, 0.25, now=at(minutes=-1), missed=[1, 2, 4])
        goal = history.journal.set_goal(TODAY + timedelta(1), 30, now=START)
        before = history.learner_state(), assess(syllabus, history.journal.read(), START).topics

        def opened():
            drawer = QuestionDrawer(bank, "1", "en")
            return closing(PlanSession(bank, history, drawer, goal, None, START))

        with opened() as session:
            first = send(session, Continue()).latest
            assert RecapIntro in types(first) and "independent" in first[-1].method
            assert first[-1].misconception == bank.catalogue.explain(shown, "en")
            send(session, Continue(), Quit())
        with opened() as session:
            send(session, Continue())
            session.switch_language("zh")
            second = session.screen.latest[-1]
            assert (second.points, second.missed) == (spoken.worded("zh").rubric, [1, 2, 4])
            assert send(session, Continue()).awaits == Finished() and not session.plan.today
        after = history.journal.read()
        assert (history.learner_state(), assess(syllabus, after, START).topics) == before
        assert len(after.steps) == len(learner.steps) + 2


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_method_is_of_the_wrong_part_and_never_of_options_that_are_not_shown(lang):
    assert "indicator" in recap("left-out-formula", {"b": None}).method
    assert "1/e" in recap("left-out-formula", {"c": None}, lang).method
    assert recap("node-impurity", {"b": None}, lang).label == "example"
    claims = recap("oob-claims", {"": "a-removed-misconception"}, lang)
    assert (claims.label, claims.misconception, claims.method.count("<p>")) == ("method", None, 1)
    assert recap("method-match", {"a": None}, lang).label == "key_points"
    assert reading_minutes(recap("variance-formula", dict.fromkeys("abc"), lang).method) <= 0.5


@pytest.mark.parametrize(
    ("name", "part", "en", "zh"),
    [
        ("node-impurity", "a", "Gini", "基尼指数"),
        ("node-impurity", "b", "entropy", "信息熵"),
        ("hard-versus-soft", "a", "counts the votes", "数票数"),
        ("read-a-bag", "a", "bag's counts", "被抽中的次数"),
        ("spread-of-average", "b", "To divide", "要使标准差"),
        ("ensemble-variance", "b", r"(1-\rho)", r"(1-\rho)"),
        ("variance-formula", "b", r"(1-\rho)", r"(1-\rho)"),
        ("variance-formula", "c", r"(1-\rho)", r"(1-\rho)"),
    ],
)
def test_a_recap_names_what_it_works_on_without_the_other_parts(name, part, en, zh):
    assert en in recap(name, {part: None}).method
    assert zh in recap(name, {part: None}, "zh").method


@pytest.mark.parametrize("minutes", [20, 45, 90])
@pytest.mark.parametrize("steps_taken", [[], [NO_PLACEMENT]])
def test_a_last_day_says_it_leaves_out_just_what_it_does_not_ask(minutes, steps_taken):
    syllabus = syllabus_of(open_bank(), "en")
    made = plan(LearnerRecord(steps=steps_taken), 1, minutes, syllabus=syllabus)
    said = " ".join(outline(made, open_bank(), "en", START).left_out)
    for kind, name in [("question", "Questions"), ("spoken", "Spoken questions")]:
        unasked = {u for u in syllabus.of(kind) if u.core} - {step.unit for step in made.today}
        assert f"{name} ({len(unasked)})" in said


def test_reading_time_counts_words_symbols_and_characters():
    assert reading_minutes("<p>It's out-of-bag:</p><tex>\\frac{1}{N}</tex>") == 5 / 180
    assert reading_minutes("袋外样本。") == 4 / 300


def test_the_days_ahead_run_to_the_eve_and_name_all_that_is_planned():
    rng = Random(1)
    for _ in range(100):
        syllabus = Syllabus([u for name in "abcde" for u in topic(name, rng.randint(1, 8))])
        days = rng.choice([0, 1, 2, 5, 9, 60])
        made = plan(LearnerRecord(), days, rng.randint(10, 90), syllabus=syllabus)
        lines = days_ahead(made)
        covered = [
            n for e in lines for n in range((e.first - TODAY).days, (e.last - TODAY).days + 1)
        ]
        assert covered == list(range(1, days)) and len(lines) <= 6
        assert all(each.topics or each.reviews for each in lines)
        if lines:
            assert {t for e in lines for t in e.topics} == {s.unit.topic for s in made.later}


def test_the_advised_minutes_say_what_they_rest_on():
    bank = open_bank()

    def basis(learner):
        made = plan(learner, 4, 20, syllabus=syllabus_of(bank, "en"))
        return outline(made, bank, "en", START).basis

    assert "assumes" in basis(LearnerRecord())
    answer(question("row-left-out"), WRONG)
    said = basis(record(TakenStep(TODAY, "question", "row-left-out", "new", 5, 10)))
    assert "days left (4)" in said and "about 57%" in said and "1.2 times" in said


@pytest.mark.parametrize(("lang", "said"), [("en", "The days ahead"), ("zh", "之后几天")])
def test_a_new_goal_and_progress_show_the_days_ahead(run, lang, said):
    assert said in run("practice", "--by", "in 5 days", "--lang", lang, input="").stdout
    assert said in run("progress", "--lang", lang).stdout
    assert said not in run("practice", "--lang", lang, input="skip\n").stdout
    assert said in run("progress", "--lang", lang).stdout


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_plan_is_no_command_and_the_error_says_which_is(run, lang):
    assert "quizgen practice --by" in run("plan", "--lang", lang, ok=False).stderr
