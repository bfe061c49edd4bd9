"""A whole class's marks: one paper a student, and the review list."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from msgspec import Struct, structs

from quizgen.classroom.class_sheet import parts_by_label
from quizgen.classroom.ledger import Decision
from quizgen.classroom.marking.adjustments import Adjustments
from quizgen.classroom.marking.attribution import unnamed
from quizgen.classroom.marking.decisions import Decisions
from quizgen.classroom.marking.duplicates import counted_paper
from quizgen.classroom.marking.marker import Marker
from quizgen.classroom.marking.misfits import hold_misfits
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.marking.possible_senders import hold_possible_senders
from quizgen.classroom.marking.revisions import carry_over
from quizgen.classroom.names import folded
from quizgen.classroom.reading.responses import Responses
from quizgen.classroom.review import Cause, Finding, Place
from quizgen.classroom.submission import AttemptRule, Submission
from quizgen.errors import QuizgenError
from quizgen.quiz.record import Part, Quiz

_GRAVITY = {cause: rank for rank, cause in enumerate(get_args(Cause))}


class ClassMarks(Struct, frozen=True):
    quiz: Quiz
    papers: list[Paper]  # in the roster's order, then in the order handed in
    parts: list[Part]  # an example of each part that counts
    dropped: list[str]  # labels
    unused_columns: list[str]
    passed_over: list[str]  # the titles and totals among the rows
    given: list[Submission]  # in this run
    carried_over: list[Submission]  # from earlier runs
    ignored: list[Paper]
    decisions: list[Decision]
    adjustments: Adjustments

    @property
    def max(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def review(self) -> list[tuple[Paper, Finding]]:
        """Those that hold a grade, and then the notes, each with the gravest first."""
        entries = [(paper, finding) for paper in self.papers for finding in paper.findings]
        return sorted(entries, key=lambda x: (not x[1].holds_grade, _GRAVITY[x[1].cause]))


def mark_class(
    quiz: Quiz,
    handed_in: Responses,
    adjustments: Adjustments,
    earlier: Sequence[Submission] = (),
    replaced: Callable[[], Mapping[str, Quiz]] = dict,
    decided: Sequence[Decision] = (),
    attempts: AttemptRule | None = None,
    advance: Callable[[], None] = lambda: None,
) -> ClassMarks:
    """Mark what was handed in, with what still stands of earlier runs. No bad row stops it."""
    marker = Marker(quiz, adjustments, replaced)

    def marked(submission: Submission) -> Paper:
        advance()
        return marker.paper(submission)

    given = list(map(marked, handed_in.submissions))
    if given and all(p.is_absent for p in given) and not (earlier and adjustments.sources):
        name = Path(handed_in.submissions[0].source).name
        raise (
            QuizgenError("classroom.emptied", name=name)
            if earlier
            else QuizgenError("classroom.no-answers", name=name)
        )
    _require_own_downloads(given)
    hold_misfits(given, marker)
    before = list(map(marked, earlier))
    decisions = Decisions(adjustments, decided)
    decisions.confirm([*before, *given])
    carried = carry_over(before, given) if before else []
    everything = sorted([*carried, *given], key=lambda p: p.submission.run if p.submission else 0)
    standing = {paper: decisions.unless_ignored(paper) for paper in everything}
    wanted = list(filter(None, standing.values()))
    if not wanted:
        raise QuizgenError("classroom.all-ignored")

    has_roster = bool(marker.directory.roster)
    papers = [
        counted_paper(own, quiz.lang, has_roster=has_roster, rule=attempts)
        for own in _by_student(wanted, marker, adjustments)
    ]
    hold_possible_senders(papers, marker)
    adjustments.require_applied(papers)
    decisions.require_applied([*papers, *everything])
    decisions.settle(papers)

    parts = parts_by_label(quiz)
    return ClassMarks(
        quiz,
        papers,
        [part for label, (_, part) in parts.items() if label not in adjustments.dropped],
        [label for label in parts if label in adjustments.dropped],
        list(dict.fromkeys(handed_in.unused_columns)),
        list(dict.fromkeys(handed_in.passed_over)),
        given=_submissions(given),
        carried_over=_submissions(carried),
        ignored=[paper for paper in everything if standing[paper] is not paper],
        decisions=decisions.all,
        adjustments=adjustments,
    )


def _submissions(papers: Sequence[Paper]) -> list[Submission]:
    return [paper.submission for paper in papers if paper.submission]


def _require_own_downloads(papers: Sequence[Paper]) -> None:
    """The codes leave no doubt, so another quiz's download is refused before it is remembered."""
    rows = [(p.submission.source, p) for p in papers if p.submission and not p.is_absent]
    foreign = {source for source, paper in rows if paper.has("other-download")}
    if wrong := foreign - {source for source, paper in rows if not paper.has("other-download")}:
        raise QuizgenError("classroom.other-download", name=Path(min(wrong)).name)


def _by_student(
    papers: Sequence[Paper], marker: Marker, adjustments: Adjustments
) -> Iterator[list[Paper]]:
    """Each student's papers, and then each paper that is nobody's for certain."""
    roster = {folded(student.id): student for student in marker.directory.roster}
    groups: dict[str, list[Paper]] = defaultdict(list, {key: [] for key in roster})
    strangers = []
    for paper in papers:
        if paper.known:
            groups[folded(paper.student.id)].append(paper)
        elif not (paper.is_absent and paper.submission and not paper.submission.claimed.id):
            strangers.append(paper)  # but not a row of the class sheet that nobody used
    for key, own in groups.items():
        contested = [paper for paper in own if paper.has("not-own-version")]
        others = [paper for paper in own if paper not in contested]
        if contested and any(not paper.is_absent for paper in others):
            # A classmate may have typed this id, so no adjustment can speak for both papers.
            strangers += [_disowned(paper, marker.quiz.lang) for paper in contested]
            yield others
        elif own:
            yield [_settled(paper, marker, adjustments) for paper in own]
        else:
            yield [Paper(roster[key], findings=[Finding("missing", Place())])]
    for paper in strangers:
        yield [_settled(paper, marker, adjustments)]


def _settled(paper: Paper, marker: Marker, adjustments: Adjustments) -> Paper:
    version = adjustments.versions.get(folded(paper.student.id))
    return marker.paper(paper.submission, version) if version and paper.submission else paper


def _disowned(paper: Paper, lang: str) -> Paper:
    findings = [
        structs.replace(f, cause="contested-version") if f.cause == "not-own-version" else f
        for f in paper.findings
    ]
    student = unnamed(paper.submission, lang) if paper.submission else paper.student
    marked = paper.result and structs.replace(paper.result, student=student.id)
    return Paper(student, paper.submission, known=False, result=marked, findings=findings)
