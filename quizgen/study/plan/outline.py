"""A plan in sentences, for any shell to lay out."""

from collections import Counter
from datetime import date, datetime

from msgspec import Struct

from quizgen.decimals import fixed
from quizgen.questions.bank import Bank
from quizgen.study.plan.budget import Basis, Shortfall
from quizgen.study.plan.forecast import DaysAhead
from quizgen.study.plan.goal import local_day
from quizgen.study.plan.planner import PlannedStep, StudyPlan
from quizgen.study.plan.syllabus import Unit, title_of
from quizgen.wording import Language, words

_NAMED = 3  # of each kind that is left out


class Outline(Struct, frozen=True):
    """Plain text. The last four are empty if the time covers the core."""

    goal: str
    today: str
    shortfall: str
    left_out: list[str]
    remedy: str
    basis: str  # of the remedy's minutes


def date_text(day: date, lang: str, *, is_short: bool = False) -> str:
    t = words("plan", lang)["dates"]
    weekday, month = t["weekday_names"][day.weekday()], t["months"][day.month - 1]
    if is_short:
        return t["short"].format(weekday=weekday, month=month, day=day.day)
    return t["shown"].format(weekday=weekday, month=month, day=day.day, year=day.year)


def outline(plan: StudyPlan, bank: Bank, lang: Language, now: datetime) -> Outline:
    t = words("plan", lang)
    days = (plan.goal.day - local_day(now)).days
    when = t["goal_today"] if days < 1 else t["goal_tomorrow"] if days == 1 else t["goal"]
    goal = when.format(date=date_text(plan.goal.day, lang), days=days, minutes=plan.goal.minutes)
    if not (plan.shortfall and (left_out := _left_out(plan, plan.shortfall, bank, lang))):
        return Outline(goal, today_text(plan, lang), "", [], "", "")
    remedy, basis = t["no_remedy"], ""
    if plan.shortfall.has_remedy:
        sentence = t["remedy_today"] if plan.days_left == 1 else t["remedy"]
        remedy = sentence.format(minutes=plan.shortfall.minutes_needed)
        basis = basis_text(plan.shortfall.basis, lang)
    return Outline(goal, today_text(plan, lang), t["shortfall"], left_out, remedy, basis)


def basis_text(basis: Basis, lang: str) -> str:
    t = words("plan", lang)
    if basis.miss_share is None:
        return t["basis_assumed"].format(days=basis.days)
    missed, pace = fixed(100 * basis.miss_share, 0), fixed(basis.pace, 1)
    return t["basis"].format(days=basis.days, missed=missed, pace=pace)


def days_text(days: list[DaysAhead], bank: Bank, lang: str) -> list[tuple[str, str]]:
    """For each line, when and for how long, and what is studied."""
    t, lines = words("plan", lang)["ahead"], []
    for each in days:
        first, last = (date_text(day, lang, is_short=True) for day in (each.first, each.last))
        when = t["one_day"] if each.first == each.last else t["run"]
        studied = [bank.catalogue.topic_name(topic, lang) for topic in each.topics]
        studied += [t["coding"]] if each.coding else []
        if each.reviews:
            studied.append(t["reviews"] if studied else t["only_reviews"])
        said = words("plan", lang)["between_titles"].join(studied)
        lines.append((when.format(first=first, last=last, minutes=each.minutes), said))
    return lines


def today_text(plan: StudyPlan, lang: str) -> str:
    t = words("plan", lang)
    if not plan.today:
        return t["done"]
    sentence = t["rest_of_today"] if plan.spent else t["today"]
    return sentence.format(minutes=plan.whole_minutes, steps=steps_text(plan, lang))


def steps_text(plan: StudyPlan, lang: str) -> str:
    """How many steps of each kind are left today."""
    t = words("plan", lang)
    counts = Counter(map(_counted_as, plan.today))
    return t["comma"].join(
        forms[counts[name] > 1].format(count=counts[name])
        for name, forms in t["counts"].items()
        if counts[name]
    )


def _left_out(plan: StudyPlan, shortfall: Shortfall, bank: Bank, lang: Language) -> list[str]:
    t, dropped, lines = words("plan", lang), _not_reached(plan, shortfall), []
    for kind in ("question", "spoken", "lesson", "coding"):
        if units := [unit for unit in dropped if unit.kind == kind]:
            listed = _titles(units, bank, lang)
            lines.append(t["left_out"][kind].format(count=len(units), titles=listed))
    if shortfall.cuts_second_looks:
        lines.append(t["left_out"]["second_looks"])
    return lines


def _not_reached(plan: StudyPlan, shortfall: Shortfall) -> list[Unit]:
    """Today can take in what the budget left out, and a last day can lack room for what it kept."""
    units = dict.fromkeys(shortfall.left_out)
    if plan.days_left == 1:
        units |= dict.fromkeys(step.unit for step in plan.later if step.unit in plan.core_ahead)
    today = {step.unit for step in plan.today}
    return [unit for unit in units if unit not in today]


def _counted_as(step: PlannedStep) -> str:
    if step.why == "placement":
        return "placement"
    is_review = step.why in ("missed", "due", "ahead") and step.unit.kind != "recap"
    return "review" if is_review else step.unit.kind


def _titles(units: list[Unit], bank: Bank, lang: Language) -> str:
    t = words("plan", lang)
    titles = t["between_titles"].join(title_of(unit, bank, lang) for unit in units[:_NAMED])
    more = len(units) - _NAMED
    return t["and_more"].format(titles=titles, count=more) if more > 0 else titles
