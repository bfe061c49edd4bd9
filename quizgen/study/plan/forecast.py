"""The days after today, as the plan now stands."""

from collections import defaultdict
from datetime import date, timedelta

from msgspec import Struct

from quizgen.study.plan.planner import StudyPlan

_MOST_LINES = 6


class DaysAhead(Struct, frozen=True):
    """One day, or a run of them. What the new things leave of each day goes to reviews."""

    first: date
    last: date
    minutes: int  # a day
    topics: list[str]  # of its lessons and new questions
    coding: bool
    reviews: bool


def days_ahead(plan: StudyPlan) -> list[DaysAhead]:
    """To the eve. The days with nothing new of the core share a line, and so do distant ones."""
    count, minutes = plan.days_left - 1, plan.goal.minutes
    if not count:
        return []
    topics: dict[int, list[str]] = defaultdict(list)  # by line; a coding task has no topic
    room, used, day = minutes - plan.review_minutes, 0.0, 0
    for step in plan.later:
        if used and used + step.minutes > room and day < count - 1:
            day, used = day + 1, 0
        used += step.minutes
        topics[min(day, _MOST_LINES - 2)].append(step.unit.topic)
    starts = [*topics, day + 1] if topics else [0]
    tomorrow = plan.goal.day - timedelta(count)
    return [
        DaysAhead(
            tomorrow + timedelta(start),
            tomorrow + timedelta(end - 1),
            minutes,
            [topic for topic in dict.fromkeys(topics[start]) if topic],
            "" in topics[start],
            bool(plan.review_minutes) or end > day,
        )
        for start, end in zip(starts, [*starts[1:], count], strict=True)
        if start < end
    ]
