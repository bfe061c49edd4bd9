"""The planner and the verdict, as functions of a syllabus and a record."""

from datetime import timedelta
from random import Random

import pytest

from quizgen.questions.bank import open_bank
from quizgen.study.history import open_history
from quizgen.study.plan.goal import Goal, local_day
from quizgen.study.plan.journal import LearnerRecord, TakenStep
from quizgen.study.plan.outline import outline
from quizgen.study.plan.placement import known_topics
from quizgen.study.plan.planner import make_plan, minutes_counted
from quizgen.study.plan.readiness import assess
from quizgen.study.plan.syllabus import Syllabus, Unit, syllabus_of
from study.learners import RIGHT, START, WRONG, answer, at, question

TODAY = local_day(START)
NO_PLACEMENT = TakenStep(TODAY - timedelta(9), "question", "gone", "new", 1, 1)


def topic(name, minutes=2):
    return [
        Unit("lesson", name, name, 8, quick_check=(f"{name}2",)),
        Unit("summary", name, name, 1),
        *(Unit("question", f"{name}{n}", name, minutes, core=n < 4) for n in range(6)),
        Unit("spoken", f"{name}-said", name, 2),
    ]


SYLLABUS = Syllabus([*topic("a"), *topic("b"), *topic("c"), Unit("coding", "task", "", 15)])


def record(*steps):
    with open_history() as history:
        for n, step in enumerate(steps):
            history.journal.note_step(str(n), step)
        return history.journal.read()


def plan(learner, days, minutes, now=START, syllabus=SYLLABUS):
    return make_plan(syllabus, learner, Goal(TODAY + timedelta(days), minutes), now)


def names(made):
    return [step.unit.id for step in made.today]


def placed(name, luck):
    return TakenStep(TODAY, "question", name, "placement", 2, 2, luck=luck)


def test_a_topic_goes_from_its_lesson_to_its_check_and_the_core_comes_first():
    made = plan(LearnerRecord(steps=[NO_PLACEMENT]), 9, 30)
    assert names(made) == ["a", "a2", "a0", "a1", "a3", "a-said", "b", "b2", "b0"]
    assert made.shortfall is None
    whole = [step.unit for step in plan(LearnerRecord(steps=[NO_PLACEMENT]), 9, 200).today]
    assert [unit.core for unit in whole] == [True] * 19 + [False] * 6


def test_a_day_keeps_to_its_time_and_the_time_asked_for_is_enough():
    rng, short = Random(1), 0
    for _ in range(150):
        syllabus = Syllabus([u for name in "abcde" for u in topic(name, rng.randint(1, 12))])
        days, minutes = rng.randint(0, 9), rng.randint(10, 90)
        made = plan(LearnerRecord(), days, minutes, syllabus=syllabus)
        assert 0 < sum(step.unit.minutes for step in made.today) <= minutes
        if made.shortfall:
            short += 1
            assert not set(made.shortfall.left_out) & set(made.core_ahead)
            assert not plan(
                LearnerRecord(), days, made.shortfall.minutes_needed, syllabus=syllabus
            ).shortfall
    assert 30 < short < 140


def test_a_missed_day_replans_and_whole_lessons_go_first():
    assert plan(LearnerRecord(), 3, 35).shortfall is None
    late = plan(LearnerRecord(), 3, 35, at(days=1))
    assert {unit.kind for unit in late.shortfall.left_out} == {"lesson"}
    assert late.shortfall.minutes_needed == 50


def test_a_beginner_keeps_whole_lessons_when_time_is_short():
    skipped = TakenStep(TODAY, "question", "a0", "placement", 2, 0, skipped=True)
    assert plan(LearnerRecord(steps=[NO_PLACEMENT]), 2, 25).today[0].unit.kind == "summary"
    assert plan(LearnerRecord(steps=[skipped]), 2, 25).today[0].unit.kind == "lesson"


def test_a_miss_returns_the_next_day_or_at_the_end_of_the_last():
    answer(question("a0"), WRONG)
    learner = record(NO_PLACEMENT)
    assert "a0" not in names(plan(learner, 5, 200))
    assert names(plan(learner, 5, 30, at(days=1)))[0] == "a0"
    assert "a0" in names(plan(learner, 1, 20))


def test_guessing_does_not_skip_a_topic():
    def known(*lucks):
        steps = [placed(f"a{n}", luck) for n, luck in enumerate(lucks)]
        return known_topics(SYLLABUS, LearnerRecord(steps=steps))

    assert known(0.001) == known(0.25, 0.25) == known(0.001, None) == []
    assert known(0.25, 0.25, 0.25) == known(0.05, 0.25) == ["a"]


def test_placement_skips_what_is_known_and_stops_at_two_misses():
    for name, typed in {"a0": RIGHT, "a1": RIGHT, "b0": WRONG, "c0": WRONG}.items():
        answer(question(name), typed)
    made = plan(
        record(placed("a0", 0.05), placed("a1", 0.05), placed("b0", None), placed("c0", None)),
        9,
        200,
    )
    assert names(made)[0] == "b" and "a" not in names(made)
    assert names(made).index("a2") > names(made).index("c3")


def test_a_slow_learner_gets_fewer_steps_and_a_break_is_not_slowness():
    slow = [TakenStep(TODAY - timedelta(1), "question", "gone", "new", 2, 4)] * 20
    assert len(plan(LearnerRecord(steps=slow), 30, 30).today) < len(
        plan(LearnerRecord(steps=[NO_PLACEMENT]), 30, 30).today
    )
    assert [minutes_counted(timedelta(minutes=m), 2) for m in (0, 1, 5, 60)] == [2, 1, 5, 2]


def test_readiness_waits_for_data_fades_and_ignores_self_ratings():
    core = [unit.id for unit in SYLLABUS.of("question") if unit.core]
    for name in core[:7]:
        answer(question(name), RIGHT if name < "b" else WRONG)
    assert assess(SYLLABUS, record(), START).share is None
    answer(question(core[7]), WRONG)
    now = assess(SYLLABUS, record(), START)
    a, b, c = (each.share for each in now.topics)
    assert now.low < now.share < now.high and a > now.share > b and c is None
    assert (now.next.action, now.next.topic) == ("learn", "b")
    assert assess(SYLLABUS, record(), at(days=30)).share < now.share
    with open_history() as history:
        history.record_open(SYLLABUS.find("spoken", "a-said"), 1, now=START)
    rated = assess(SYLLABUS, record(), START)
    assert (rated.share, rated.self_rated.share, rated.self_rated.tried) == (now.share, 1, 1)


def test_one_question_answered_in_two_terminals_does_not_skip_a_topic():
    assert known_topics(SYLLABUS, LearnerRecord(steps=[placed("a0", 0.01)] * 2)) == []


def test_second_looks_give_way_only_if_that_meets_all_the_questions_or_all_the_core():
    def left_out(minutes):  # questions take 33 minutes, their second looks 15, and the task 15
        shortfall = plan(LearnerRecord(steps=[NO_PLACEMENT]), 2, minutes).shortfall
        kinds = [unit.kind for unit in shortfall.left_out]
        asked = kinds.count("question") + kinds.count("spoken")
        return asked, kinds.count("coding"), shortfall.cuts_second_looks

    assert left_out(18) == (5, 1, False)
    assert left_out(19) == left_out(21) == (0, 1, True)
    assert left_out(27) == (0, 0, True)
    assert left_out(33) == (0, 0, False)


def test_in_a_short_last_week_misses_wait_for_the_first_pass_and_the_worst_goes_first():
    with open_history() as history:
        history.record_open(SYLLABUS.find("spoken", "a-said"), 0.25, now=at(days=-2))
    answer(question("a0"), WRONG, now=at(days=-1))
    learner = record(NO_PLACEMENT)
    early, late = plan(learner, 8, 10), plan(learner, 7, 10)
    assert early.shortfall and names(early)[0] == "a0"
    assert {step.why for step in late.today} == {"new"}
    last = [(step.unit.id, step.why) for step in plan(learner, 1, 60).today]
    at_first = last.index(("a0", "missed"))
    assert last[at_first - 1 : at_first + 2] == [
        ("task", "new"),
        ("a0", "missed"),
        ("a-said", "missed"),
    ]


@pytest.mark.parametrize(("lang", "said"), [("en", "Another try at some"), ("zh", "部分错题")])
def test_the_plan_says_that_it_gives_up_second_looks(lang, said):
    bank, syllabus = open_bank(), syllabus_of(open_bank(), lang)
    core = [unit for unit in syllabus.units if unit.core and unit.kind != "lesson"]
    minutes = round(1.2 * sum(unit.minutes for unit in core))
    made = plan(LearnerRecord(), 1, minutes, syllabus=syllabus)
    assert {unit.kind for unit in made.shortfall.left_out} == {"lesson"}
    assert said in outline(made, bank, lang, START).left_out[-1]


def test_the_last_day_runs_a_little_over_for_a_second_look_and_for_nothing_else():
    answer(question("a0"), WRONG)
    answer(question("a1"), RIGHT, now=at(days=-9))

    def left_after(minutes):
        spent = TakenStep(TODAY, "question", "gone", "new", minutes, minutes)
        return names(plan(record(spent), 1, 30))

    assert left_after(30) == left_after(27) == ["a0"]
    assert left_after(33) == ["a0/1"]  # its recap


def test_a_spoken_answer_with_most_of_its_points_is_no_miss():
    said = SYLLABUS.find("spoken", "a-said")
    with open_history() as history:
        history.record_open(said, 0.75, now=at(days=-1))
        history.record_open(said, 0.25, now=START)
    assert said in plan(record(NO_PLACEMENT), 1, 10).core_ahead


def test_the_eve_asks_for_minutes_today_and_the_day_itself_for_nothing():
    bank = open_bank()
    eve, day = (
        plan(LearnerRecord(), days, 45, syllabus=syllabus_of(bank, "en")) for days in (1, 0)
    )
    assert "minutes today" in outline(eve, bank, "en", START).remedy
    assert day.today and day.shortfall is None


def test_what_was_missed_and_then_got_right_counts_for_less_than_what_was_never_missed():
    for n in range(4):
        answer(question(f"a{n}"), RIGHT, now=at(days=-1))
        answer(question(f"b{n}"), WRONG, now=at(days=-1))
        answer(question(f"c{n}"), WRONG, now=at(days=-1))
        answer(question(f"a{n}"), RIGHT)
        answer(question(f"b{n}"), RIGHT)
        answer(question(f"c{n}"), WRONG)
    known, learnt, missed = (each.share for each in assess(SYLLABUS, record(), START).topics)
    assert known > learnt > missed


def test_about_a_quarter_to_a_third_of_the_bank_is_core():
    for kind in ("question", "spoken"):
        units = syllabus_of(open_bank(), "en").of(kind)
        assert 1 / 4 <= sum(unit.core for unit in units) / len(units) <= 1 / 3
