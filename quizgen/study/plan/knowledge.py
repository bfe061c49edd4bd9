"""The share of its marks that a learner would earn on each question: Bayesian knowledge tracing.

A question was known all along, or has been learnt and is fading, or is not known. A mark is only
evidence of which, because people guess and slip. Learners differ in how much they knew, how well
they guess, and how fast they learn and forget, so each mix of those is weighed by their marks.
So is the chance that study changes nothing, or a lucky retry would always be taken for learning.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from math import exp, fsum, log
from typing import NamedTuple

from quizgen.study.plan.journal import LearnerRecord, Outcome
from quizgen.study.plan.syllabus import Unit

_DAY = 24 * 3600  # seconds
_SLIP = 0.05  # the chance of missing a part that is known
_HINTED = 0.5  # of its marks, what an answer counts for with a hint
_MOST_PARTS = 3  # parts go right or wrong together, so more of them say no more
_MOST_TRIES = 10  # the latest, at one question
_LEVELS = range(-3, 3)  # the log-odds of having known a question all along
_TOPIC_SHIFTS = (-1, 0, 1)  # from the learner's level


class _Traits(NamedTuple):
    guess: float  # the chance of a part that is not known
    learning: float  # the chance of learning a question from its working, or from a lesson
    half_life: float  # days, of what has just been learnt


# One who can seldom even guess is taken to get less from a working, until repeats say otherwise.
_TRAITS = [
    _Traits(guess, learning, half_life)
    for guess, learnings in {0.05: (0.05, 0.2, 0.45), 0.3: (0.3, 0.45, 0.6)}.items()
    for learning in learnings
    for half_life in (1, 2, 4)
]


class _Steady(NamedTuple):
    """One whose chances are the same at every try of every question."""

    guess: float
    recall: float  # the chance of knowing how, this time


_STEADY = [_Steady(g, r) for g in (0.05, 0.3, 0.5, 0.7) for r in (0, 0.2, 0.4, 0.6, 0.8)]
_STEADY_LOG_ODDS = -1  # of each, against each learner who does learn, before any mark


class _Study(NamedTuple):
    """A try at a question, or a reading, which has no parts."""

    at: float
    right: float = 0
    wrong: float = 0


class _Case(NamedTuple):
    """Something that may be so: how well it explains the marks, and the scores to expect."""

    log_likelihood: float
    scores: list[float]


def expected_scores(
    questions: Sequence[Unit],
    record: LearnerRecord,
    when: datetime,
    planned: Iterable[tuple[Unit, datetime]] = (),
) -> dict[Unit, float]:
    """`planned` is study that is yet to be done."""
    studies = {unit: _studies(unit, record) for unit in sorted(questions, key=lambda u: u.topic)}
    for unit, moment in planned:
        studies[unit].append(_Study(moment.timestamp()))
    topics = [list(own) for _, own in groupby(studies, key=lambda unit: unit.topic)]
    learners: list[_Case] = []
    for traits in _TRAITS:
        by_topic = [
            _at_each_level([_if_new(studies[unit], traits, when.timestamp()) for unit in own])
            for own in topics
        ]
        learners += map(_together, zip(*by_topic, strict=True))
    every = [study for own in studies.values() for study in own]
    learners += (_if_steady(every, steady, len(studies)) for steady in _STEADY)
    return dict(zip(studies, _either(learners).scores, strict=True))


def _studies(unit: Unit, record: LearnerRecord) -> list[_Study]:
    tries = [each for each in record.outcomes if each.name == unit.id][-_MOST_TRIES:]
    if not tries and (latest := record.latest_at(unit)):  # too long ago to be among the outcomes
        tries = [Outcome(unit.id, latest.card.reviewed, 1, latest.score, latest.hinted, False)]
    studies = [_Study(record.lessons[unit.topic])] if unit.topic in record.lessons else []
    for each in tries:
        parts = min(each.answered, _MOST_PARTS)
        right = parts * each.credit / each.answered * (_HINTED if each.hinted else 1)
        studies.append(_Study(each.at, right, parts - right))
    return sorted(studies)


def _if_new(studies: list[_Study], traits: _Traits, when: float) -> tuple[float, float]:
    """If it was not known all along: how many times as likely the marks are, and the score."""
    guess, half_life = traits.guess, traits.half_life * _DAY
    ratio, learnt, last = 1.0, 0.0, when
    for at, right, wrong in studies:
        gap = max(0, at - last)
        learnt /= 1 + gap / half_life
        likelihood = _likelihood(right, wrong, guess, learnt)
        ratio, learnt = ratio * likelihood, learnt / likelihood
        half_life += gap * learnt  # what is recalled after a gap lasts that much longer
        learnt, last = learnt + (1 - learnt) * traits.learning, at
    learnt /= 1 + max(0, when - last) / half_life
    return ratio, _score(guess, learnt)


def _if_steady(studies: list[_Study], steady: _Steady, questions: int) -> _Case:
    total = fsum(log(_likelihood(right, wrong, *steady)) for _, right, wrong in studies)
    return _Case(total + _STEADY_LOG_ODDS, [_score(*steady)] * questions)


def _score(guess: float, recall: float) -> float:
    return guess + (1 - _SLIP - guess) * recall


def _likelihood(right: float, wrong: float, guess: float, recall: float) -> float:
    """Of one try's marks, as a multiple of their likelihood if the question is surely known."""
    if_unknown: float = (guess / (1 - _SLIP)) ** right * ((1 - guess) / _SLIP) ** wrong
    return recall + (1 - recall) * if_unknown


def _at_each_level(questions: list[tuple[float, float]]) -> list[_Case]:
    """One topic, for a learner of each of the levels."""
    cases = {}
    for log_odds in {level + shift for level in _LEVELS for shift in _TOPIC_SHIFTS}:
        known, total, scores = 1 / (1 + exp(-log_odds)), 0.0, []
        for ratio, score in questions:
            new = (1 - known) * ratio
            total += log(known + new)
            scores.append((known * (1 - _SLIP) + new * score) / (known + new))
        cases[log_odds] = _Case(total, scores)
    return [_either([cases[level + shift] for shift in _TOPIC_SHIFTS]) for level in _LEVELS]


def _together(cases: Sequence[_Case]) -> _Case:
    scores = [score for case in cases for score in case.scores]
    return _Case(fsum(case.log_likelihood for case in cases), scores)


def _either(cases: Sequence[_Case]) -> _Case:
    """Bayes' rule, for cases that were equally likely before any mark."""
    best = max(case.log_likelihood for case in cases)
    weights = [exp(case.log_likelihood - best) for case in cases]
    total = fsum(weights)
    columns = zip(*(case.scores for case in cases), strict=True)
    scores = [fsum(w * s for w, s in zip(weights, each, strict=True)) / total for each in columns]
    return _Case(best + log(total / len(cases)), scores)
