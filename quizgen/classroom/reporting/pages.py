"""The instructor's pages: the class report, and the trends over several quizzes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.reporting import analysis
from quizgen.classroom.reporting.bad_keys import BadKey
from quizgen.classroom.reporting.changes import Changes
from quizgen.classroom.reporting.gradebooks import grade_status
from quizgen.classroom.reporting.trends import LEAST_COMPARED, Evidence, Trend
from quizgen.decimals import fixed, trimmed
from quizgen.quiz.record import Quiz
from quizgen.render.pages import page
from quizgen.wording import words

REVIEW_SHOWN = 200  # review.csv has them all
STYLE = "classroom/classroom.css"


def report_page(
    marks: ClassMarks, found: analysis.Analysis, changes: Changes, pages: Sequence[str]
) -> bytes:
    quiz, wording, review = marks.quiz, words("report", marks.quiz.lang), marks.review
    return page(
        "classroom/report.html",
        title=wording["report"]["title"].format(title=quiz.title),
        lang=quiz.lang,
        styles=[STYLE],
        w=wording["report"],
        grade_statuses=words("classroom", quiz.lang)["grade_statuses"],
        quiz=quiz,
        marks=marks,
        found=found,
        changes=changes.all,
        change_columns=words("changes", quiz.lang)["columns"],
        bad_key_text=partial(bad_key_text, quiz),
        files=quiz.files,
        students=[(p, grade_status(p), link) for p, link in zip(marks.papers, pages, strict=True)],
        counts=Counter(map(grade_status, marks.papers)),
        review=[entry for entry in review if entry[1].holds_grade],
        notes=[entry for entry in review if not entry[1].holds_grade],
        review_shown=REVIEW_SHOWN,
        few_students=analysis.FEW_STUDENTS,
        least_per_version=analysis.LEAST_PER_VERSION,
        followed_up=analysis.FOLLOWED_UP,
        number=short_number,
        percent=_percent,
        fixed=fixed,
    )


def bad_key_text(quiz: Quiz, alert: BadKey) -> str:
    """As inline markup."""
    w = words("report", quiz.lang)["report"]
    said = quiz.misconceptions[alert.statement].belief if alert.form == "follows" else None
    did = w["bad_key_answers"][alert.form].format(text=said or alert.statement, answer=alert.answer)
    return w["bad_key"].format(
        label=alert.label,
        did=did,
        agreeing=alert.agreeing,
        answered=alert.answered,
        best_agreeing=alert.best_agreeing,
        best=alert.best,
    )


def trends_page(quizzes: Sequence[Evidence], names: Sequence[str], trends: list[Trend]) -> bytes:
    lang = quizzes[-1].lang
    wording = words("report", lang)
    return page(
        "classroom/trends.html",
        title=wording["trends"]["title"],
        lang=lang,
        styles=[STYLE],
        w=wording["trends"],
        comma=wording["report"]["comma"],
        quizzes=quizzes,
        names=names,
        trends=trends,
        least=LEAST_COMPARED,
    )


@lru_cache(maxsize=1024)
def short_number(value: float) -> str:
    return trimmed(value, 2)


@lru_cache(maxsize=1024)
def _percent(share: float | None) -> str:
    """0% and 100% mean nobody and everybody, so nothing else is rounded to them."""
    if share is None:
        return "–"
    exact = round(100 * share, 6)
    return "<1%" if 0 < exact < 0.5 else ">99%" if 99.5 <= exact < 100 else f"{fixed(exact, 0)}%"
