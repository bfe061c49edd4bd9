"""The first screen, with its one next step, and the goal that it follows from."""

from datetime import timedelta

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizgen.app.pages import go_to, language, on_study_thread, page, study
from quizgen.app.starting import is_under_way
from quizgen.errors import QuizgenError
from quizgen.study.plan.forecast import days_ahead
from quizgen.study.plan.goal import FARTHEST_DAYS, USUAL_MINUTES, local_day, read_date
from quizgen.study.plan.outline import date_text, days_text, outline, steps_text
from quizgen.study.plan.planner import StudyPlan, make_plan
from quizgen.study.plan.syllabus import syllabus_of, title_of
from quizgen.study.scheduling import utc_now
from quizgen.wording import words

pages = Blueprint("today", __name__)

_DAYS_OFFERED, _USUAL_DAYS = (3, 7, 14, 30), 14
_MINUTES_OFFERED = (15, 30, 45, 60, 90, 120)
_DAYS_SHOWN = 7


@pages.get("/")
@on_study_thread
def home() -> ResponseReturnValue:
    bank, history, lang, now = study().bank, study().history, language(), utc_now()
    record, today = history.journal.read(), local_day(now)
    goal = record.goal_on(today)
    if not (goal or record.latest):
        return _goal_page()
    plan = _plan()
    active = {total.day for total in history.daily_totals()} | {
        s.day for s in record.steps if not s.skipped
    }
    days = [today - timedelta(back) for back in reversed(range(_DAYS_SHOWN))]
    return page(
        "today",
        plan_words=words("plan", lang),
        date=date_text(today, lang),
        plan=plan,
        said=plan and outline(plan, bank, lang, now),
        days_ahead=plan and days_text(days_ahead(plan), bank, lang),
        ahead_words=words("plan", lang)["ahead"],
        days_to_go=goal and (goal.day - today).days,
        goal_date=record.goal and date_text(record.goal.day, lang),
        steps_text=steps_text,
        title_of=lambda unit: title_of(unit, bank, lang),
        week=[(day, day in active) for day in days],
        under_way=[
            name for name in ("plan", "interview", "lesson", "practice") if is_under_way(name)
        ],
    )


@pages.get("/goal")
@on_study_thread
def goal_form() -> ResponseReturnValue:
    return _goal_page()


@pages.post("/goal")
@on_study_thread
def set_goal() -> ResponseReturnValue:
    journal, now = study().history.journal, utc_now()
    old, minutes = journal.goal(), request.form.get("minutes", type=int)
    try:
        goal = journal.set_goal(read_date(request.form["day"], local_day(now)), minutes, now=now)
    except QuizgenError as error:
        if not error.cause.startswith("plan."):
            raise
        return _goal_page(error.worded(language())), 422
    if goal != old:
        study().sittings.discard("plan")
    return go_to("/")  # which shows the days ahead, and what is left out


@pages.post("/goal/clear")
@on_study_thread
def clear_goal() -> ResponseReturnValue:
    study().history.journal.clear_goal()
    study().sittings.discard("plan")
    return go_to("/")


def _plan() -> StudyPlan | None:
    record, now = study().history.journal.read(), utc_now()
    goal = record.goal_on(local_day(now))
    return make_plan(syllabus_of(study().bank, language()), record, goal, now) if goal else None


def _goal_page(problem: str = "") -> str:
    today = local_day(utc_now())
    plan = _plan()
    goal, shortfall = (plan.goal, plan.shortfall) if plan else (None, None)
    minutes = goal.minutes if goal else USUAL_MINUTES
    advised = shortfall.minutes_needed if shortfall and shortfall.has_remedy else minutes
    return page(
        "goal",
        goal=goal,
        problem=problem,
        today=today,
        latest=today + timedelta(FARTHEST_DAYS),
        day=goal.day if goal else today + timedelta(_USUAL_DAYS),
        days_offered={days: today + timedelta(days) for days in _DAYS_OFFERED},
        minutes=minutes,
        minutes_offered=sorted({*_MINUTES_OFFERED, minutes, advised}),
    )
