"""A plan in sentences, for any shell to lay out."""

from collections import Counter
from datetime import date, datetime

from msgspec import Struct

from quizgen.questions.bank import Bank
from quizgen.study.plan.goal import local_day
from quizgen.study.plan.planner import StudyPlan
from quizgen.study.plan.syllabus import Unit, title_of
from quizgen.wording import Language, words

_NAMED = 3  # of each kind that is left out


class Outline(Struct, frozen=True):
    """Plain text. The last three are empty if the time covers the core."""

    goal: str
    today: str
    shortfall: str
    left_out: list[str]
    remedy: str


def date_text(day: date, lang: str) -> str:
    t = words("plan", lang)["dates"]
    weekday, month = t["weekday_names"][day.weekday()], t["months"][day.month - 1]
    return t["shown"].format(weekday=weekday, month=month, day=day.day, year=day.year)


def outline(plan: StudyPlan, bank: Bank, lang: Language, now: datetime) -> Outline:
    t = words("plan", lang)
    days = (plan.goal.day - local_day(now)).days
    when = t["goal_today"] if days < 1 else t["goal_tomorrow"] if days == 1 else t["goal"]
    goal = when.format(date=date_text(plan.goal.day, lang), days=days, minutes=plan.goal.minutes)
    if not plan.shortfall:
        return Outline(goal, today_text(plan, lang), "", [], "")
    left_out = []
    for kind in ("question", "spoken", "lesson", "coding"):
        if units := [unit for unit in plan.shortfall.left_out if unit.kind == kind]:
            listed = _titles(units, bank, lang)
            left_out.append(t["left_out"][kind].format(count=len(units), titles=listed))
    if plan.shortfall.cuts_second_looks:
        left_out.append(t["left_out"]["second_looks"])
    remedy = t["no_remedy"]
    if plan.shortfall.has_remedy:
        sentence = t["remedy_today"] if plan.days_left == 1 else t["remedy"]
        remedy = sentence.format(minutes=plan.shortfall.minutes_needed)
    return Outline(goal, today_text(plan, lang), t["shortfall"], left_out, remedy)


def today_text(plan: StudyPlan, lang: str) -> str:
    t = words("plan", lang)
    if not plan.today:
        return t["done"]
    sentence = t["rest_of_today"] if plan.spent else t["today"]
    return sentence.format(minutes=plan.whole_minutes, steps=steps_text(plan, lang))


def steps_text(plan: StudyPlan, lang: str) -> str:
    """How many steps of each kind are left today."""
    t = words("plan", lang)
    counts = Counter(
        "placement"
        if step.why == "placement"
        else "review"
        if step.why in ("missed", "due", "ahead")
        else step.unit.kind
        for step in plan.today
    )
    return t["comma"].join(
        forms[counts[name] > 1].format(count=counts[name])
        for name, forms in t["counts"].items()
        if counts[name]
    )


def _titles(units: list[Unit], bank: Bank, lang: Language) -> str:
    t = words("plan", lang)
    titles = t["between_titles"].join(title_of(unit, bank, lang) for unit in units[:_NAMED])
    more = len(units) - _NAMED
    return t["and_more"].format(titles=titles, count=more) if more > 0 else titles
