"""A whole class's marks: one paper a student, and the review list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct

from quizgen.classroom.adjustments import Adjustments
from quizgen.classroom.class_sheet import parts_by_label
from quizgen.classroom.columns import Columns, Named
from quizgen.classroom.duplicates import counted
from quizgen.classroom.mix_ups import Printings
from quizgen.classroom.names import folded
from quizgen.classroom.papers import Marker, Paper
from quizgen.classroom.review import Cause, Finding, Place
from quizgen.classroom.submissions import read_submissions
from quizgen.errors import QuizgenError
from quizgen.grading import result
from quizgen.quiz.record import Part, Quiz

_GRAVITY = {cause: rank for rank, cause in enumerate(get_args(Cause))}


class ClassMarks(Struct, frozen=True):
    quiz: Quiz
    papers: list[Paper]  # in the roster's order, then in the order handed in
    parts: list[Part]  # an example of each part that counts
    dropped: list[str]  # labels
    unused_columns: list[str]

    @property
    def max(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def review(self) -> list[tuple[Paper, Finding]]:
        """The gravest first."""
        entries = [(paper, finding) for paper in self.papers for finding in paper.findings]
        return sorted(entries, key=lambda entry: _GRAVITY[entry[1].cause])


def mark_class(
    quiz: Quiz,
    paths: Sequence[Path],
    adjustments: Adjustments,
    named: Named,
    default_version: str | None = None,
    replaced: Mapping[str, Quiz] | None = None,
) -> ClassMarks:
    """Mark tables, sheets and folders of sheets. A bad row or sheet stops nothing."""
    marker = Marker(quiz, adjustments, default_version, Printings(replaced or {}))
    submissions = read_submissions(quiz, paths, Columns(quiz, named, adjustments.dropped))
    roster = {folded(student.id): student for student in marker.directory.roster}
    handed_in: dict[str | Place, list[Paper]] = defaultdict(list, {key: [] for key in roster})
    for submission in submissions:
        paper = marker.paper(submission)
        if paper.has("no-student") and paper.has("no-answers"):
            continue  # a row of the class sheet that nobody used
        handed_in[folded(paper.student.id) if paper.known else paper.place].append(paper)
    for key, student in roster.items():
        if not handed_in[key]:
            handed_in[key].append(Paper(student, findings=[Finding("missing", Place())]))
    papers = [counted(own, quiz.lang, has_roster=bool(roster)) for own in handed_in.values()]
    if all(paper.has("no-answers", "missing") for paper in papers):
        raise QuizgenError(f"{paths[0]} holds nobody's answers. Was it saved?")
    _require_applied(adjustments, papers)

    parts = parts_by_label(quiz)
    unused = (heading for s in submissions if s.layout for heading in s.layout.unused)
    return ClassMarks(
        quiz,
        papers,
        [part for label, (_, part) in parts.items() if label not in adjustments.dropped],
        [label for label in parts if label in adjustments.dropped],
        list(dict.fromkeys(unused)),
    )


def as_json(marks: ClassMarks) -> dict[str, Any]:
    """The sheets as for one student, each with whether it is final, and the review list."""
    marked = [(paper, paper.result) for paper in marks.papers if paper.result]
    printed = result.as_json(own for _, own in marked)
    for sheet, (paper, _) in zip(printed["sheets"], marked, strict=True):
        sheet["final"] = paper.grade is not None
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


def _require_applied(adjustments: Adjustments, papers: Sequence[Paper]) -> None:
    adjustments.require_students([folded(paper.student.id) for paper in papers])
    for paper in papers:
        if paper.result is None and folded(paper.student.id) in adjustments.marks:
            raise adjustments.error(
                f"The student '{paper.student.id}' has no marks to override. "
                f"{paper.findings[-1].worded('en')}"
            )
