"""The table into which an instructor enters a class's answers."""

from quizgen.classroom.spreadsheet import csv_bytes
from quizgen.quiz.record import Part, Question, Quiz, Student
from quizgen.templating import words


def parts_by_label(quiz: Quiz) -> dict[str, tuple[Question, Part]]:
    """Each label that any version has, in the order of the paper, as the first to have it asks."""
    found: dict[str, tuple[Question, Part]] = {}
    for variants in zip(*(version.questions for version in quiz.versions), strict=False):
        for question in variants:
            for part in question.parts:
                found.setdefault(part.label, (question, part))
    return found


def empty_class_sheet(quiz: Quiz) -> bytes:
    """A row for each version, with its student if there is a roster, and no answers."""
    named = any(version.student and version.student.name for version in quiz.versions)
    header = ["student", "name", "version"] if named else ["student", "version"]
    for label, (_, part) in parts_by_label(quiz).items():
        header.append(label)
        if part.kind == "open":
            header.append(words("classroom", quiz.lang)["points_column"].format(label=label))
    rows = [header]
    for version in quiz.versions:
        student = version.student or Student("")
        row = [student.id, student.name, version.id] if named else [student.id, version.id]
        rows.append(row + [""] * (len(header) - len(row)))
    return csv_bytes(rows)
