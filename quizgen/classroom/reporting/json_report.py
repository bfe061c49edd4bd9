"""What `grade --json` prints for a class."""

from typing import Any

from quizgen.classroom.marking.marks import ClassMarks
from quizgen.grading import result


def as_json(marks: ClassMarks) -> dict[str, Any]:
    """The sheets as for one student, each with whether it is final, and the review list."""
    marked = [(paper, paper.result) for paper in marks.papers if paper.result]
    printed = result.as_json(own for _, own in marked)
    for sheet, (paper, _) in zip(printed["sheets"], marked, strict=True):
        sheet["final"] = paper.grade is not None
        if paper.late:
            sheet |= {"score": paper.score, "late": paper.late}
        if paper.drawn:
            sheet["drawn"] = paper.drawn
    printed["review"] = [
        {
            "student": paper.student.id,
            "file": finding.place.file or None,
            "row": finding.place.row,
            "column": finding.place.column or None,
            "label": finding.label or None,
            "cause": finding.cause,
            "message": finding.worded(marks.quiz.lang),
        }
        for paper, finding in marks.review
    ]
    return printed
