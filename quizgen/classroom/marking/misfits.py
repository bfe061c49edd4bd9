"""Holding the grades of a file that, taken as a whole, does not answer this quiz."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from quizgen.classroom.marking import class_fit
from quizgen.classroom.marking.marker import Marker
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.marking.table_kind import of_other_kind
from quizgen.classroom.review import OF_OTHER_KIND, Cause, Finding, Place
from quizgen.grading.result import Result


def hold_misfits(papers: Sequence[Paper], marker: Marker) -> None:
    """Each table is judged alone, and all the sheets together."""
    groups = defaultdict(list)
    for paper in papers:
        if paper.submission and not (paper.is_absent or paper.is_from_site):
            groups["" if paper.submission.sheet else paper.submission.source].append(paper)
    for whole in groups.values():
        for cause, doubted in of_other_kind(whole):
            _hold(doubted, cause)
        group = [p for p in whole if not p.has(*OF_OTHER_KIND)]
        unstamped = [p for p in group if p.submission and not p.submission.names_its_paper]
        results = _as_answered(unstamped)
        is_class = len(results) >= class_fit.LEAST_STUDENTS
        if is_class and (file := marker.earlier_papers.better_fit_of_class(results)):
            _hold(unstamped, "class-fits-earlier", file=file)
        elif class_fit.misfits(marker.quiz, _as_answered(group)):
            _hold(group, "class-misfit")
        elif 2 * sum(paper.is_of_another_quiz for paper in group) > len(group):
            _hold(unstamped, "class-misfit")


def _as_answered(papers: Sequence[Paper]) -> list[Result]:
    """Without the parts whose marks say nothing of the answers."""
    results = []
    for paper in papers:
        if own := paper.result:
            unmarked = {x for x, repair in paper.repairs.items() if repair in ("given", "scored")}
            if parts := [marked for marked in own.parts if marked.part.label not in unmarked]:
                results.append(structs.replace(own, parts=parts))
    return results


def _hold(papers: Sequence[Paper], cause: Cause, **details: str) -> None:
    for paper in papers:
        if (submission := paper.submission) and paper.result:
            name = Path(submission.source).name
            # Any likeness to another paper is then beside the point.
            others = [f for f in paper.findings if f.cause not in ("fits-other", "fits-earlier")]
            paper.findings = others
            paper.hold(Finding(cause, Place(name), {**details, "name": name}))
