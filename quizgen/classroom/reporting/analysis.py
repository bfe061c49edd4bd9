"""What the report says about a class, as values."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median, stdev
from typing import Literal

from msgspec import Struct

from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.reporting import psychometrics
from quizgen.classroom.reporting.bad_keys import BadKey, bad_keys, sittings_of
from quizgen.classroom.reporting.beliefs import Belief, class_beliefs
from quizgen.classroom.reporting.choices import (
    Statement,
    Tally,
    by_statement,
    is_pool,
    marked_by_key,
    once_each,
    tally,
)
from quizgen.grading.result import MarkedPart, Result
from quizgen.quiz.record import Question
from quizgen.render.commands import follow_up

FEW_STUDENTS = 30  # below this, a correlation's standard error is about 0.2 or more
LEAST_PER_VERSION = 8
FOLLOWED_UP = 3  # misconceptions
_FALSE_ALARMS = 0.01  # the chance of naming any version, if all are equally hard
_LEAST_GAP = 0.05  # of the maximum score
_BANDS = 10

Verdict = Literal["harder", "easier", "alike", "too_few"]


class PartSummary(Struct, frozen=True):
    label: str
    facility: float | None
    statuses: Counter[str]  # every student once: by their mark's status, or by how it was set
    tallies: list[Tally]


class Item(Struct, frozen=True):
    """One question across the class."""

    number: int
    question: Question  # one student's variant
    facility: float | None
    discrimination: float | None
    pending: bool
    parts: list[PartSummary]
    statements: list[Statement]  # in place of the parts' tallies, for a pool


class VersionSummary(Struct, frozen=True):
    id: str
    students: int
    mean: float  # as a share of the maximum
    verdict: Verdict


class Scores(Struct, frozen=True):
    mean: float
    median: float
    deviation: float | None
    bands: list[int]  # the students in each tenth of the maximum; the last includes full marks


class Analysis(Struct, frozen=True):
    students: int  # those whose answers are known to be for the version marked
    left_out: int  # the other marked papers
    provisional: int  # of the students
    scores: Scores | None
    beliefs: list[Belief]
    follow_up: str  # the command; empty if no misconception showed
    items: list[Item]
    alpha: float | None
    topics: dict[str, float | None]  # id → the share of points earned, the weakest first
    versions: list[VersionSummary]  # empty unless two have enough students to compare
    bad_keys: list[BadKey]


def analyse(marks: ClassMarks) -> Analysis:
    quiz = marks.quiz
    matched = [
        (paper, paper.attempt) for paper in marks.papers if paper.attempt and paper.is_matched
    ]
    results = [result for _, result in matched]
    beliefs = class_beliefs((paper.student, result) for paper, result in matched)
    leading = [belief.id for belief in beliefs[:FOLLOWED_UP]]

    questions = _by_question(results)
    earned = {n: [sum(m.points for m in own) for own in each] for n, each in questions.items()}
    # A question that some still wait on would read as one that they failed.
    settled = {n: earned[n] for n, each in questions.items() if not _is_pending(each)}
    total = psychometrics.totals(list(settled.values()))
    most = sum(marked.part.points for number in settled for marked in questions[number][0])
    set_by_hand = [_set_by_hand(paper) for paper, _ in matched]
    versions, scores = [result.version.id for result in results], [r.score for r in results]
    alerts = [
        alert
        for number, each in questions.items()
        for alert in bad_keys(quiz, number, sittings_of(versions, scores, each, set_by_hand))
    ]
    items = [
        _item(number, each, total if number in settled else None, earned[number], set_by_hand)
        for number, each in questions.items()
    ]
    return Analysis(
        len(results),
        sum(paper.attempt is not None for paper in marks.papers) - len(results),
        sum(paper.grade is None for paper, _ in matched),
        _scores(results),
        beliefs,
        follow_up(quiz, "--misconception", leading) if leading else "",
        items,
        psychometrics.cronbach_alpha(list(settled.values())),
        _topics(questions, settled),
        _versions(results, [score / most for score in total]) if most else [],
        alerts,
    )


def _set_by_hand(paper: Paper) -> dict[str, str]:
    """The labels whose marks are not the key's alone, each with how it is counted instead."""
    return {label: how for label, how in paper.adjusted.items() if how != "corrected"}


def _by_question(results: Sequence[Result]) -> dict[int, list[list[MarkedPart]]]:
    """Each question's number → each student's parts of it."""
    questions: dict[int, list[list[MarkedPart]]] = defaultdict(list)
    for result in results:
        for number, parts in result.questions.items():
            questions[number].append(parts)
    return {number: each for number, each in questions.items() if len(each) == len(results)}


def _is_pending(each: Sequence[Sequence[MarkedPart]]) -> bool:
    return any(marked.mark.status == "pending" for own in each for marked in own)


def _facility(answers: Sequence[MarkedPart]) -> float | None:
    """None until all are marked: the blanks are marked first, and are no sample of the rest."""
    if not answers or _is_pending([answers]):
        return None
    most = fmean([answer.part.points for answer in answers])
    return psychometrics.facility([answer.points for answer in answers], most)


def _item(
    number: int,
    each: list[list[MarkedPart]],
    total: list[float] | None,
    earned: list[float],
    set_by_hand: Sequence[Mapping[str, str]],
) -> Item:
    answers = [marked for own in each for marked in own]
    by_label: dict[str, list[MarkedPart]] = defaultdict(list)
    judged: dict[str, list[MarkedPart]] = defaultdict(list)  # by the key, and not by the instructor
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    for own, labels in zip(each, set_by_hand, strict=True):
        for marked in own:
            by_label[marked.part.label].append(marked)
            statuses[marked.part.label][labels.get(marked.part.label, marked.mark.status)] += 1
        for marked in marked_by_key(own, labels):
            judged[marked.part.label].append(marked)
    pooled = is_pool(answers)
    parts = []
    for label, own in by_label.items():
        tallies = [] if pooled else tally(judged[label])
        parts.append(PartSummary(label, _facility(own), statuses[label], tallies))
    students = zip(each, set_by_hand, strict=True) if pooled else ()
    statements = by_statement(
        marked for own, labels in students for marked in marked_by_key(once_each(own), labels)
    )
    discrimination = None if total is None else psychometrics.discrimination(earned, total)
    question, facility = answers[0].question, _facility(answers)
    return Item(number, question, facility, discrimination, total is None, parts, statements)


def _scores(results: Sequence[Result]) -> Scores | None:
    if not results:
        return None
    scores = [result.score for result in results]
    bands = Counter(
        min(_BANDS - 1, int(round(_BANDS * score / (result.max or 1), 6)))
        for score, result in zip(scores, results, strict=True)
    )
    deviation = stdev(scores) if len(scores) > 1 else None
    return Scores(fmean(scores), median(scores), deviation, [bands[n] for n in range(_BANDS)])


def _topics(
    questions: Mapping[int, list[list[MarkedPart]]], settled: Collection[int]
) -> dict[str, float | None]:
    """Over the settled questions. A topic that has none comes last, with no share."""
    answers: dict[str, list[MarkedPart]] = defaultdict(list)
    for number, each in questions.items():
        counted = [marked for own in each for marked in own] if number in settled else []
        answers[each[0][0].question.topic] += counted
    shares = {topic: _facility(own) for topic, own in answers.items()}
    return dict(sorted(shares.items(), key=lambda entry: (entry[1] is None, entry[1] or 0)))


def _versions(results: Sequence[Result], shares: Sequence[float]) -> list[VersionSummary]:
    groups = defaultdict(list)
    for result, share in zip(results, shares, strict=True):
        if result.version.id:  # points may come without one
            groups[result.version.id].append(round(share, 9))
    compared = {name: own for name, own in groups.items() if len(own) >= LEAST_PER_VERSION}
    if len(compared) < 2:
        return []
    chances = psychometrics.rank_test(compared)
    summaries = []
    for name, own in sorted(groups.items()):
        verdict: Verdict = "too_few"
        if name in compared:
            verdict = "alike"
            if chances[name] < _FALSE_ALARMS / len(compared):
                # Against the typical other version, so that one hard paper makes no others easy.
                gap = fmean(own) - median(fmean(g) for g in compared.values() if g is not own)
                if abs(gap) >= _LEAST_GAP:
                    verdict = "harder" if gap < 0 else "easier"
        summaries.append(VersionSummary(name, len(own), fmean(own), verdict))
    return summaries
