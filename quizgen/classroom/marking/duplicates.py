"""Choosing among the submissions that bear one student's id."""

from collections.abc import Sequence

from msgspec import structs

from quizgen.classroom.directory import name_key
from quizgen.classroom.marking.attempts import counted_attempt
from quizgen.classroom.marking.papers import Paper, is_earlier
from quizgen.classroom.reading.times import latest
from quizgen.classroom.review import OF_OTHER_KIND, Cause, Finding
from quizgen.classroom.submission import AttemptRule


def counted_paper(
    own: Sequence[Paper], lang: str, *, has_roster: bool, rule: AttemptRule | None = None
) -> Paper:
    """The latest that answers this quiz, with a finding for each of the others."""
    answered = [paper for paper in own if not paper.is_absent] or [own[-1]]
    papers = [paper for paper in answered if not paper.is_of_another_quiz] or answered
    attempts = [p for p in own if p.is_from_site and (p in papers or _is_empty_attempt(p))]
    if len(attempts) > 1:
        kept = counted_attempt(attempts, rule, lang)
        answered = [paper for paper in answered if paper is kept or paper not in attempts]
        papers = [paper for paper in papers if paper in answered] or [kept]
    position = latest([paper.time for paper in papers]) if len(papers) > 1 else 0
    last = papers[-1 if position is None else position]
    for paper in answered:
        if paper is last:
            continue
        if paper not in papers:
            holds = paper.has(*OF_OTHER_KIND)  # read rightly, it may be a correction
            last.findings += [structs.replace(f, holds_grade=holds) for f in paper.findings[-1:]]
            continue
        cause = _cause(paper, last, is_ordered=position is not None, has_roster=has_roster)
        details = {"counted": last.place.worded(lang), "score": paper.quoted_score}
        holds = cause != "duplicate"
        last.findings.append(
            Finding(cause, paper.place, details, holds_grade=holds, against=paper.digest)
        )
        if paper.result is None and holds:
            last.findings += paper.findings[-1:]  # why it has no score
    return last


def _is_empty_attempt(paper: Paper) -> bool:
    """Begun and left empty. Moodle also has a row for a student who never began."""
    return paper.is_absent and bool(paper.submission and paper.submission.typed)


def _cause(paper: Paper, last: Paper, *, is_ordered: bool, has_roster: bool) -> Cause:
    if len({name_key(each.student.name) for each in (paper, last)} - {""}) > 1:
        return "shared-id"
    if _answers(paper) is not None and _answers(paper) == _answers(last):
        return "duplicate"
    if not has_roster and last.student.id == last.student.name:
        return "shared-name"
    if not (is_ordered or is_earlier(paper, last)):
        is_same = (
            paper.result
            and last.result
            and not paper.findings
            and paper.quoted_score == last.quoted_score
        )
        return "duplicate" if is_same else "which-is-later"
    # A student may send just the answers that they want to change.
    if paper.result and last.result and 2 * _answered_count(last) <= _answered_count(paper):
        return "fewer-answers"
    return "duplicate"


def _answers(paper: Paper) -> tuple[object, ...] | None:
    """All that its grade depends on; None if some of it could not be read."""
    if paper.result is None or paper.has("unread-line"):
        return None
    return paper.result.version.id, [(m.typed, m.points) for m in paper.result.parts]


def _answered_count(paper: Paper) -> int:
    return sum(bool(m.typed.strip()) for m in paper.result.parts) if paper.result else 0
