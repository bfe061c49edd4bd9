"""A class's marks as spreadsheets: ours, the import files of Canvas and Moodle, and the review."""

from collections.abc import Iterator, Sequence

from quizgen.classroom.directory import school_id
from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.reporting.changes import Changes
from quizgen.classroom.spreadsheet import Cell
from quizgen.decimals import trimmed
from quizgen.wording import words

Rows = Iterator[Sequence[Cell]]


def grade_status(paper: Paper) -> str:
    """A key of `grade_statuses` in the wording."""
    if paper.grade is not None:
        return "final"
    if paper.attempt:
        return "provisional"
    return "absent" if paper.is_absent else "unmarked"


def gradebook(marks: ClassMarks, pages: Sequence[str]) -> Rows:
    """Everyone, with the points for each part. What has no mark yet is empty, never 0."""
    t = words("classroom", marks.quiz.lang)
    labels = [part.label for part in marks.parts]
    late_heading = [t["late_column"]] * any(paper.late for paper in marks.papers)
    yield [*t["gradebook_columns"], *labels, *late_heading, t["feedback_column"]]
    for paper, page in zip(marks.papers, pages, strict=True):
        student, result = paper.student, paper.attempt
        scores: list[Cell] = [None] * 4
        points = {}
        if result:
            score, most = paper.score, result.max
            scores = [result.version.id, score, most, round(100 * score / (most or 1), 2)]
            points = {m.part.label: m.points for m in result.parts if m.mark.status != "pending"}
        who = [student.id, student.name, student.email]
        yield [
            *who,
            *scores,
            t["grade_statuses"][grade_status(paper)],
            *map(points.get, labels),
            *[100 * paper.late or None] * len(late_heading),
            page,
        ]


def canvas(marks: ClassMarks, tag: str) -> Rows:
    """Only the final grades, since Canvas takes an empty cell to erase a mark.

    It matches on ID first, so that column holds its own number or nothing.
    """
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", item_name(marks, tag)]
    yield ["Points Possible", None, None, None, None, marks.max]
    for paper in marks.papers:
        if paper.grade is not None:
            student = paper.student
            ids = [student.canvas_id, school_id(student), student.login or student.email]
            yield [student.name or student.id, *ids, None, paper.grade]


def moodle(marks: ClassMarks, tag: str) -> Rows:
    """Only the final grades. The teacher maps one of the last two columns when importing.

    A file can't set an item's maximum. Moodle makes that of a new item 100, and a quiz that was
    sat there already has an item, on a scale of its own.
    """
    t, own_scale = words("classroom", marks.quiz.lang)["moodle_columns"], moodle_maximum(marks)
    scales = {"quiz" if own_scale else "points": own_scale or marks.max, "percent": 100}
    item = item_name(marks, tag)
    grades = [t[x].format(item=item, max=trimmed(most, 4)) for x, most in scales.items()]
    yield ["ID number", "Email address", "Username", "Full name", *grades]
    for paper in marks.papers:
        if paper.grade is not None:
            student = paper.student
            who = [school_id(student), student.email, student.login, student.name]
            yield [*who, *(most * paper.grade / (marks.max or 1) for most in scales.values())]


def moodle_maximum(marks: ClassMarks) -> float | None:
    """The quiz's maximum grade in Moodle, if it was sat there and the downloads agree on it."""
    attempts = (paper.submission and paper.submission.site for paper in marks.papers)
    maxima = {each.out_of for each in attempts if each and each.site == "Moodle"}
    return maxima.pop() if len(maxima) == 1 else None


def item_name(marks: ClassMarks, tag: str) -> str:
    """Canvas overwrites the assignment of the same name, and many quizzes share a title."""
    return f"{marks.quiz.title} [{tag}]"


def changes(changed: Changes, lang: str) -> Rows:
    yield words("changes", lang)["columns"]
    for change in changed.all:
        yield [change.student, change.name, change.before, change.after, change.why]


def review(marks: ClassMarks) -> Rows:
    lang = marks.quiz.lang
    t = words("classroom", lang)
    yield t["review_columns"]
    for paper, finding in marks.review:
        place, student = finding.place, paper.student
        where = [place.file, place.row, place.column, finding.label]
        holds = t["holds"] if finding.holds_grade else t["only_noted"]
        yield [student.id, student.name, *where, finding.worded(lang), holds]
