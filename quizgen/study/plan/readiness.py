"""How ready the learner is likely to be on the day, what that rests on, and what to do next.

Readiness is the share of the marks for the core questions that they would earn, with new numbers
and no hints. It rests on machine marks alone, through three rates of their own: at first sight, a
day or more after a right answer, and a day or more after a miss.
"""

from collections.abc import Sequence
from datetime import date, datetime, time
from math import fsum, sqrt
from statistics import fmean
from typing import Literal

from msgspec import Struct

from quizgen.study.plan.goal import local_day
from quizgen.study.plan.journal import LearnerRecord, is_miss
from quizgen.study.plan.planner import StudyPlan, make_plan
from quizgen.study.plan.syllabus import Syllabus, Unit

LEAST_TRIED = 8  # core questions, under which no figure is given
_NIGHT = 8 * 3600  # seconds: a shorter gap says little about another day
# What an answer counts for with a hint, and on the day of its topic's lesson.
_HINTED, _JUST_TAUGHT = 0.5, 0.75
# What is assumed until the learner's answers say otherwise, and how many answers that is worth.
_USUAL_FIRST, _USUAL_KEPT, _USUAL_LEARNED, _WEIGHT = 0.5, 0.7, 0.3, 5
_REPEAT_WEIGHT = 10  # repeats are few, and are of the questions that the learner finds hardest
_Z, _MODEL_ERROR = 1.28, 0.05  # an 80% range, widened for what the three rates leave out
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


class Readiness(Struct, frozen=True):
    day: date | None  # the goal's; with none, the figures are for today
    share: float | None  # with no more study. None if there is too little to go on
    low: float | None
    high: float | None
    with_plan: float | None  # once the plan has met and corrected what it has time for
    tried: int  # of the core questions
    questions: int
    repeats: int  # recent attempts that came a day or more after the one before
    topics: list[TopicReadiness]
    self_rated: SelfRating
    next: Advice


def assess(syllabus: Syllabus, record: LearnerRecord, now: datetime) -> Readiness:
    goal = record.goal_on(local_day(now))
    plan = make_plan(syllabus, record, goal, now) if goal else None
    when = max(now, datetime.combine(goal.day, time(12)).astimezone()) if goal else now
    rates = _Rates(syllabus, record)
    core = [unit for unit in syllabus.of("question") if unit.core]
    shares = {unit: rates.expected(unit, when) for unit in core}
    tried = [unit for unit in core if record.latest_at(unit)]
    share = low = high = with_plan = None
    if tried and len(tried) >= min(LEAST_TRIED, len(core)):
        share = fmean(shares.values())
        margin = _Z * sqrt(share * (1 - share) / (len(tried) + rates.repeats / 2)) + _MODEL_ERROR
        low, high = max(0, share - margin), min(1, share + margin)
        if plan and (ahead := set(plan.core_ahead)):
            with_plan = fmean(rates.after_study(s) if u in ahead else s for u, s in shares.items())
    topics = []
    for topic in dict.fromkeys(unit.topic for unit in core):
        own = [shares[unit] for unit in core if unit.topic == topic]
        count = sum(unit.topic == topic for unit in tried)
        topics.append(TopicReadiness(topic, fmean(own) if count else None, count, len(own)))
    return Readiness(
        goal.day if goal else None,
        share,
        low,
        high,
        with_plan,
        len(tried),
        len(core),
        rates.repeats,
        topics,
        _self_rating(syllabus, record),
        _advice(plan) if plan else _advice_without_goal(syllabus, record, topics),
    )


class _Rates:
    def __init__(self, syllabus: Syllabus, record: LearnerRecord) -> None:
        self._record = record
        firsts: dict[str, list[float]] = {}
        repeats: dict[bool, list[float]] = {True: [], False: []}  # by whether it followed a miss
        for each in record.outcomes:
            if not (unit := syllabus.find("question", each.name)):
                continue
            score = each.score * (_HINTED if each.hinted else 1)
            if 0 <= each.at - record.lessons.get(unit.topic, 0) < _NIGHT:
                score *= _JUST_TAUGHT
            if each.earlier_at is None or each.earlier_score is None:
                firsts.setdefault(unit.topic, []).append(score)
            elif each.at - each.earlier_at >= _NIGHT:
                repeats[is_miss(unit, each.earlier_score)].append(score)
        self.repeats = sum(map(len, repeats.values()))
        self._first = first = _rate([s for own in firsts.values() for s in own], _USUAL_FIRST)
        self._first_in = {topic: _rate(own, first) for topic, own in firsts.items()}
        learned = first * (1 - _USUAL_LEARNED) + _USUAL_LEARNED / 2
        self._after_miss = _rate(repeats[True], learned, _REPEAT_WEIGHT)
        self._after_right = _rate(repeats[False], first + _USUAL_KEPT * (1 - first), _REPEAT_WEIGHT)

    def expected(self, unit: Unit, when: datetime) -> float:
        """What the latest attempt gained fades towards what the learner had without it."""
        first = self._first_in.get(unit.topic, self._first)
        if not (latest := self._record.latest_at(unit)):
            return first
        if is_miss(unit, latest.score) or latest.hinted:
            fresh = self._after_miss
        elif latest.misses:  # what was just learnt is less safe than what was known all along
            fresh = (self._after_miss + self._after_right) / 2
        else:
            fresh = self._after_right
        faded = min(first, fresh) / (2 if latest.misses or latest.hinted else 1)
        return faded + (fresh - faded) * latest.card.recall(when)

    def after_study(self, share: float) -> float:
        return max(share, share * self._after_right + (1 - share) * self._after_miss)


def _rate(scores: Sequence[float], usual: float, weight: int = _WEIGHT) -> float:
    return (fsum(scores) + usual * weight) / (len(scores) + weight)


def _self_rating(syllabus: Syllabus, record: LearnerRecord) -> SelfRating:
    core = [unit for unit in syllabus.of("spoken") if unit.core]
    scores = [latest.score for unit in core if (latest := record.latest_at(unit))]
    return SelfRating(len(scores), len(core), fmean(scores) if scores else None)


def _advice(plan: StudyPlan) -> Advice:
    if plan.today:
        return Advice("plan", minutes=plan.whole_minutes)
    if plan.shortfall and plan.shortfall.has_remedy:
        return Advice("more-time", minutes=plan.shortfall.minutes_needed)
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
