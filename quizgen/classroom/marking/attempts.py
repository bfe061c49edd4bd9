"""Which of a student's attempts on a course site counts, which a download does not say."""

from collections.abc import Sequence

from quizgen.classroom.marking.papers import Paper, is_earlier
from quizgen.classroom.review import Cause, Finding
from quizgen.classroom.submission import AttemptRule


def counted_attempt(own: Sequence[Paper], rule: AttemptRule | None, lang: str) -> Paper:
    """With no rule it is the last, which is final only if no other attempt scores more."""
    sittings = {_sitting(paper) for paper in own if not paper.has("unfinished")}
    finished = [paper for paper in own if not paper.has("unfinished", "no-answers")]
    unfinished = [p for p in own if p.has("unfinished") and _sitting(p) not in sittings]
    if not finished:
        return (unfinished or own)[-1]
    chosen = _chosen(finished, rule)
    findings = [Finding("also-unfinished", p.place, against=p.digest) for p in unfinished]
    for paper in finished:
        if paper is not chosen:
            cause = _cause(paper, chosen, rule)
            if cause == "other-attempt" and _is_copy(paper, chosen):
                continue
            details = {"counted": chosen.place.worded(lang), "score": paper.quoted_score}
            holds = cause != "other-attempt"
            findings.append(Finding(cause, paper.place, details, "", holds, paper.digest))
            if cause == "unsettled-attempt":
                findings += [f for f in paper.findings if f.holds_grade]
    for paper in own:
        # The site may have kept an empty one, which is seldom what anybody meant.
        if paper.is_absent and rule in ("first", "last") and not _loses_to(paper, chosen, rule):
            findings.append(Finding("empty-attempt", paper.place, against=paper.digest))
    chosen.findings += findings
    return chosen


def _chosen(papers: Sequence[Paper], rule: AttemptRule | None) -> Paper:
    if rule == "best":
        best = max(map(_score, papers))
        papers = [paper for paper in papers if _score(paper) == best]
    chosen = papers[0]
    for paper in papers[1:]:
        if not _loses_to(paper, chosen, rule):
            chosen = paper
    return chosen


def _cause(paper: Paper, chosen: Paper, rule: AttemptRule | None) -> Cause:
    if _account(paper) != _account(chosen) or not _account(paper):
        return "shared-name"
    is_in_order = _loses_to(paper, chosen, rule)
    if rule in ("first", "last") and is_in_order:
        return "other-attempt"
    if paper.grade is None:
        return "unsettled-attempt"
    if rule == "best" or _score(paper) == _score(chosen):
        return "other-attempt"
    if not is_in_order:
        return "which-is-later"
    return "better-attempt" if _score(paper) > _score(chosen) else "other-attempt"


def _is_copy(paper: Paper, other: Paper) -> bool:
    """The same attempt in another file, whose times and numbers a spreadsheet has rewritten."""
    if not (paper.submission and other.submission and paper.result and other.result):
        return False
    own, others = ([(m.part, m.points) for m in x.parts] for x in (paper.result, other.result))
    return paper.submission.source != other.submission.source and own == others


def _loses_to(paper: Paper, other: Paper, rule: AttemptRule | None) -> bool:
    """Whether their times show that the other counts: it is the later, or the first by rule."""
    return is_earlier(other, paper) if rule == "first" else is_earlier(paper, other)


def _score(paper: Paper) -> float:
    return paper.result.score if paper.result else -1


def _account(paper: Paper) -> str:
    """What the site knows the student by. A name alone may be two students'."""
    who = paper.submission.claimed if paper.submission else paper.student
    return who.canvas_id or who.email or who.login or ("" if who.id == who.name else who.id)


def _sitting(paper: Paper) -> tuple[str, ...]:
    """What identifies an attempt, even in a download from before it was finished."""
    site = paper.submission and paper.submission.site
    return (site.started, *(each.code for each in site.drawn)) if site else ()
