"""How ready the learner is likely to be on the day, what that rests on, and what to do next.

Readiness is the share of the marks for the core questions that they would earn, with new numbers
and no hints. It rests on machine marks alone.
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import Literal

from msgspec import Struct

from quizgen.study.plan.budget import Basis
from quizgen.study.plan.forecast import DaysAhead, days_ahead
from quizgen.study.plan.goal import local_day
from quizgen.study.plan.journal import LearnerRecord
from quizgen.study.plan.knowledge import expected_scores
from quizgen.study.plan.planner import StudyPlan, make_plan
from quizgen.study.plan.syllabus import Syllabus, Unit

LEAST_TRIED = 8  # core questions, under which no figure is given
_NIGHT = 8 * 3600  # seconds: a shorter gap says little about another day
_Z, _MODEL_ERROR = 1.28, 0.05  # an 80% range, widened for what the model leaves out
_WEAK = 0.6


class TopicReadiness(Struct, frozen=True):
    id: str
    share: float | None  # None until one of its core questions has been tried
    tried: int
    questions: int


class SelfRating(Struct, frozen=True):
    """Of the core spoken questions. It has no part in readiness."""

    tried: int
    questions: int
    share: float | None  # of the rubrics' points, at the latest tries


class Advice(Struct, frozen=True):
    action: Literal["plan", "more-time", "rest", "learn", "topic", "practise"]
    topic: str | None = None
    minutes: int | None = None
    basis: Basis | None = None  # of the minutes, if more are advised


class Readiness(Struct, frozen=True):
    day: date | None  # the goal's; with none, the figures are for today
    share: float | None  # with no more study. None if there is too little to go on
    low: float | None
    high: float | None
    with_plan: float | None  # once the plan has met and corrected what it has time for
    tried: int  # of the core questions
    questions: int
    repeats: int  # recent tries at them that came a day or more after the one before
    topics: list[TopicReadiness]
    self_rated: SelfRating
    next: Advice
    days_ahead: list[DaysAhead]


def assess(syllabus: Syllabus, record: LearnerRecord, now: datetime) -> Readiness:
    goal = record.goal_on(local_day(now))
    plan = make_plan(syllabus, record, goal, now) if goal else None
    when = max(now, datetime.combine(goal.day, time(12)).astimezone()) if goal else now
    core = [unit for unit in syllabus.of("question") if unit.core]
    tried = [unit for unit in core if record.latest_at(unit)]
    shares = expected_scores(core, record, when) if tried else {}
    repeats = _repeats(core, record)
    share = low = high = with_plan = None
    if tried and len(tried) >= min(LEAST_TRIED, len(core)):
        share = fmean(shares.values())
        margin = _Z * sqrt(share * (1 - share) / (len(tried) + repeats / 2)) + _MODEL_ERROR
        low, high = max(0, share - margin), min(1, share + margin)
        eve = max(now, when - timedelta(days=1))
        if plan and (ahead := [(unit, eve) for unit in plan.core_ahead if unit in shares]):
            with_plan = fmean(expected_scores(core, record, when, ahead).values())
    topics = []
    for topic in dict.fromkeys(unit.topic for unit in core):
        own = [unit for unit in core if unit.topic == topic]
        count = sum(unit in tried for unit in own)
        mean = fmean(shares[unit] for unit in own) if count else None
        topics.append(TopicReadiness(topic, mean, count, len(own)))
    return Readiness(
        goal.day if goal else None,
        share,
        low,
        high,
        with_plan,
        len(tried),
        len(core),
        repeats,
        topics,
        _self_rating(syllabus, record),
        _advice(plan) if plan else _advice_without_goal(syllabus, record, topics),
        days_ahead(plan) if plan else [],
    )


def _repeats(core: Sequence[Unit], record: LearnerRecord) -> int:
    times = ([each.at for each in record.outcomes if each.name == unit.id] for unit in core)
    return sum(later - earlier >= _NIGHT for own in times for earlier, later in pairwise(own))


def _self_rating(syllabus: Syllabus, record: LearnerRecord) -> SelfRating:
    core = [unit for unit in syllabus.of("spoken") if unit.core]
    scores = [latest.score for unit in core if (latest := record.latest_at(unit))]
    return SelfRating(len(scores), len(core), fmean(scores) if scores else None)


def _advice(plan: StudyPlan) -> Advice:
    if plan.today:
        return Advice("plan", minutes=plan.whole_minutes)
    if plan.shortfall and plan.shortfall.has_remedy:
        return Advice(
            "more-time", minutes=plan.shortfall.minutes_needed, basis=plan.shortfall.basis
        )
    return Advice("rest")


def _advice_without_goal(
    syllabus: Syllabus, record: LearnerRecord, topics: Sequence[TopicReadiness]
) -> Advice:
    weak = {each.id: each.share for each in topics if each.share is not None and each.share < _WEAK}
    if not weak:
        return Advice("practise")
    topic = min(weak, key=lambda name: weak[name])
    is_unread = syllabus.find("lesson", topic) and topic not in record.lessons
    return Advice("learn" if is_unread else "topic", topic)
