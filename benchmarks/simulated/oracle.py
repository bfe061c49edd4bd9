"""The best estimate of readiness that a course's marks allow.

It knows the simulator's own model, and the numbers of each kind of learner. Like `progress`, it
sees what was studied and when, and the machine's marks.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum, prod
from statistics import NormalDist, fmean

from quizgen.study.plan.syllabus import Unit

from .course import Logged
from .memory import (
    LESSON,
    NEIGHBOUR,
    PART,
    RETRIEVAL,
    SUMMARY,
    TOPIC_SPREAD,
    WORKING,
    Kind,
    Trace,
)

_BENTS = [NormalDist(0, TOPIC_SPREAD).inv_cdf((n + 0.5) / 15) for n in range(15)]

Case = tuple[float, float]  # the chance of something and of the marks; the estimate if it is so


def best_estimate(core: list[Unit], log: list[Logged], day: float, kinds: Sequence[Kind]) -> float:
    """The mean score to expect on the core, of a learner who is of one of the kinds."""
    _, recalled = _either([_as_kind(kind, core, log, day) for kind in kinds])
    return PART[False] + (PART[True] - PART[False]) * recalled / len(core)


def _as_kind(kind: Kind, core: list[Unit], log: list[Logged], day: float) -> Case:
    topics = []
    for topic in dict.fromkeys(unit.topic for unit in core):
        steps = [step for step in log if step.unit.topic == topic]
        units = {*(u for u in core if u.topic == topic), *(s.unit for s in steps if s.marks)}
        if_new = {unit: _if_new(unit, kind, steps, day) for unit in units}
        if_known = {u: prod(_chance(s.marks, True) for s in steps if s.unit == u) for u in units}
        bents = []
        for bent in _BENTS:
            cases = {}
            for unit, (chance, recall) in if_new.items():
                known = kind.chance_known(unit, bent)
                cases[unit] = _either([(known * if_known[unit], 1), ((1 - known) * chance, recall)])
            bents.append(_all([(chance, x * u.core) for u, (chance, x) in cases.items()]))
        topics.append(_either(bents))
    return _all(topics)


def _if_new(unit: Unit, kind: Kind, steps: list[Logged], day: float) -> Case:
    """Follows each way in which its tries may have been recalled or not."""
    paths = [(1.0, Trace(kind.lifetime))]
    for step in steps:
        if step.unit == unit:
            before, paths = paths, []
            for chance, trace in before:
                recall = trace.recall(step.day)
                for knows, share, gain in (True, recall, RETRIEVAL), (False, 1 - recall, WORKING):
                    after = replace(trace)
                    after.study(gain * kind.aptitude, step.day, is_rehearsal=True)
                    paths.append((chance * share * _chance(step.marks, knows), after))
        gain = {"lesson": LESSON, "summary": SUMMARY}.get(step.unit.kind, NEIGHBOUR)
        for _, trace in paths:
            trace.study(gain * kind.aptitude, step.day, is_rehearsal=False)
    return _either([(chance, trace.recall(day)) for chance, trace in paths])


def _chance(marks: list[bool], knows: bool) -> float:
    return prod(PART[knows] if is_right else 1 - PART[knows] for is_right in marks)


def _either(cases: list[Case]) -> Case:
    chances, estimates = zip(*cases, strict=True)
    return fsum(chances), fmean(estimates, chances)


def _all(cases: list[Case]) -> Case:
    chances, estimates = zip(*cases, strict=True)
    return prod(chances), fsum(estimates)
