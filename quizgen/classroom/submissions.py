"""What each student handed in, from tables and from answer sheets, before anything is marked."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from quizgen.classroom.class_sheet import parts_by_label
from quizgen.classroom.columns import Columns, Layout
from quizgen.classroom.names import described
from quizgen.classroom.review import Finding, Place
from quizgen.classroom.table import Row, Table, column_letters, is_table, read_table
from quizgen.errors import QuizgenError
from quizgen.grading.answer_sheet import AnswerSheet, read_sheet
from quizgen.grading.typed import is_blank, quoted
from quizgen.quiz.record import Part, Quiz, Student

MAX_FILES = 50_000

_SHEET_SUFFIXES = (".txt", ".md", "")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
# How the two halves of an answer look, once an unquoted comma has split it.
_HALVES = {
    "number": re.compile(r"-?[0-9]+,[0-9]+ ?%?"),
    "multi": re.compile(r"[A-Za-z],[A-Za-z]"),
    "order": re.compile(r"[A-Za-z],[A-Za-z]"),
}


class Submission(Struct, frozen=True):
    place: Place
    claimed: Student  # as typed; the id is empty if nothing was
    version: str = ""  # as typed
    sheet: AnswerSheet | None = None  # or else the fields below
    answers: dict[str, str] = {}
    points: dict[str, str] = {}
    layout: Layout | None = None
    on_paper: frozenset[str] = frozenset()  # open parts whose answers the table doesn't hold
    is_short: bool = False  # the row ends before its last answer's column
    time: str = ""  # when it was handed in, as a form wrote it
    fault: Finding | None = None  # why it can't be marked at all

    def place_of(self, label: str, *, points: bool = False) -> Place:
        columns = (self.layout.points if points else self.layout.answers) if self.layout else {}
        letters = column_letters(columns[label]) if label in columns else ""
        return Place(self.place.file, self.place.row, letters)


def read_submissions(quiz: Quiz, paths: Sequence[Path], columns: Columns) -> list[Submission]:
    """Every row of each table, and every sheet, in the order given."""
    submissions: list[Submission] = []
    for path in paths:
        if path.is_dir():
            found = [_from_sheet(file, file.relative_to(path)) for file in _files(quiz, path)]
        elif is_table(path, columns.is_header):
            table = read_table(path, columns.known_headings, columns.is_header)
            found = list(_from_table(quiz, table, columns.layout(table), path.name))
        else:
            found = [_from_sheet(path, path)]
        if not found:
            raise QuizgenError(f"{path} holds nobody's answers. Was it saved?")
        submissions += found
    return submissions


def _files(quiz: Quiz, folder: Path) -> list[Path]:
    """The files in a folder and under it, without the papers that may lie beside the sheets."""
    papers = {f"{v.id}{suffix}" for v in quiz.versions for suffix in (".html", ".md", ".pdf")}
    files = []
    for count, path in enumerate(folder.rglob("*")):
        if count == MAX_FILES:
            raise QuizgenError(f"{folder} holds more than the limit of {MAX_FILES:,} files.")
        names = path.relative_to(folder).parts
        hidden = any(name.startswith(".") or name.lower() in _SYSTEM_FILES for name in names)
        if not hidden and path.name not in papers and path.is_file():
            files.append(path)
    return sorted(files)


def _from_sheet(path: Path, shown: Path) -> Submission:
    place, nobody = Place(shown.as_posix()), Student("")
    if path.suffix.lower() not in _SHEET_SUFFIXES:
        return Submission(place, nobody, fault=Finding("not-a-sheet", place))
    try:
        sheet = read_sheet(path)
    except (QuizgenError, OSError) as error:
        return Submission(place, nobody, fault=Finding("unreadable", place, {"why": str(error)}))
    return Submission(place, described(sheet.student or ""), sheet.version or "", sheet)


def _from_table(quiz: Quiz, table: Table, layout: Layout, file: str) -> Iterator[Submission]:
    version_names_student = layout.version is not None and quiz.versions[0].student
    if not layout.identity.columns and not version_names_student:
        raise QuizgenError(
            f"{table.source} has no column that names the student. Name it with --student-column."
        )
    parts = {label: part for label, (_, part) in parts_by_label(quiz).items()}
    on_paper = frozenset(
        label
        for label, part in parts.items()
        if part.kind == "open"
        and all(is_blank(row.cell(layout.answers.get(label))) for row in table.rows)
    )
    header = table.header.cells if table.header else []
    commonest = Counter(len(row.cells) for row in table.rows).most_common(1)
    usual_width = max([len(header), *(width for width, _ in commonest)])
    named_width = max(column for column, heading in enumerate(header, 1) if heading)
    for row in table.rows:
        place = Place(file, row.number)
        # Past the last heading there may be a remark. Past the header's last comma there may not.
        too_long = len(row.cells) > usual_width or any(row.cells[len(header) :])
        fault = None
        if row.stray_quote:
            fault = Finding("stray-quote", place)
        elif len(row.cells) > len(header) or any(row.cells[named_width:]):
            fault = _split_answer(row, layout, parts, place)
            if too_long and not fault:
                counts = {"cells": str(len(row.cells)), "headings": str(len(header))}
                fault = Finding("shifted", place, counts)
        yield Submission(
            place,
            layout.identity.student(row),
            row.cell(layout.version),
            answers={label: row.cell(column) for label, column in layout.answers.items()},
            points={label: row.cell(column) for label, column in layout.points.items()},
            layout=layout,
            on_paper=on_paper,
            is_short=len(row.cells) <= max(layout.answers.values(), default=0),
            time=row.cell(layout.time),
            fault=fault,
        )


def _split_answer(
    row: Row, layout: Layout, parts: Mapping[str, Part], place: Place
) -> Finding | None:
    """The first answer that looks cut in two, in a row that is longer than it should be."""
    suspects = []
    for label, column in layout.answers.items():
        part, whole = parts[label], f"{row.cell(column)},{row.cell(column + 1)}"
        halves = _HALVES.get(part.kind)
        if halves and halves.fullmatch(whole) and (part.number is None or part.number.places):
            suspects.append((column, label, whole))
    if not suspects:
        return None
    column, label, whole = min(suspects)
    cell = Place(place.file, place.row, column_letters(column))
    return Finding("split-answer", cell, {"typed": quoted(whole)}, label)
