"""Choosing among the submissions that bear one student's id."""

from collections.abc import Sequence

from quizgen.classroom.names import folded
from quizgen.classroom.papers import Paper
from quizgen.classroom.review import Cause, Finding
from quizgen.classroom.times import latest
from quizgen.decimals import trimmed


def counted(own: Sequence[Paper], lang: str, *, has_roster: bool) -> Paper:
    """The latest that holds answers, with a finding for each of the others."""
    papers = [paper for paper in own if not paper.has("no-answers")] or [own[-1]]
    position = _latest(papers) if len(papers) > 1 else 0
    last = papers.pop(-1 if position is None else position)
    for paper in papers:
        cause: Cause = "duplicate"
        if len({folded(each.student.name) for each in (paper, last)} - {""}) > 1:
            cause = "shared-id"
        elif not has_roster and last.student.id == last.student.name:
            cause = "shared-name"
        elif position is None and _score(paper) != _score(last):
            cause = "which-is-later"
        details = {"counted": last.place.worded(lang), "score": _score(paper)}
        last.findings.append(Finding(cause, paper.place, details))
    return last


def _latest(papers: Sequence[Paper]) -> int | None:
    """By their times, or else by the order of rows. The names of files don't tell."""
    if all(paper.time for paper in papers):
        return latest([paper.time for paper in papers])
    return len(papers) - 1 if all(paper.place.row for paper in papers) else None


def _score(paper: Paper) -> str:
    return trimmed(paper.result.score, 2) if paper.result else "?"
