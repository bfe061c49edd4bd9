"""The text file that a learner fills in: writing a blank one, and reading whose sheet it is."""

import re
from pathlib import Path

from msgspec import Struct

from quizgen.errors import Message, QuizgenError
from quizgen.files import MEGABYTE, read_text
from quizgen.grading.typed import plain_forms
from quizgen.patterns import lazy_pattern
from quizgen.quiz.record import Quiz, Version
from quizgen.wording import words

MAX_SHEET_BYTES = MEGABYTE
MAX_SHEET_LINES = 20_000

_HEADER = lazy_pattern(r"# *quiz +(?P<code>\S+) +version +(?P<version>[\w-]+)", re.IGNORECASE)
_FIELD = lazy_pattern(
    r"#? *(?:(?P<student>student(?: id)?|学号)|(?P<name>name|姓名)|(?P<version>version|版本)"
    r"|(?<=# )(?P<saved>saved(?=: [0-9]))) *:",
    re.IGNORECASE,
)
_FIELD_NAMES = {
    "code": Message("sheet.code"),
    "version": Message("sheet.version"),
    "student": Message("sheet.student"),
    "name": Message("sheet.name"),
    "saved": Message("sheet.saved"),
}


class Line(Struct, frozen=True, array_like=True):
    number: int  # from 1, as an editor counts
    text: str


class AnswerSheet(Struct, frozen=True):
    """A sheet as typed. Which line answers which part depends on the version: see `labels`."""

    source: str  # what messages call it
    lines: list[Line]  # all but the empty ones and those that gave the fields below
    code: str | None = None
    version: str | None = None
    student: str | None = None  # the id, or else the name
    name: str | None = None
    saved: str | None = None  # when a page saved it


def sheet_header(version: Version) -> str:
    """The first line, which ties a sheet to its paper."""
    return f"# quiz {version.code} version {version.id}"


def blank_sheet(quiz: Quiz, version: Version) -> str:
    """The sheet to hand out. It gives away nothing, not even the kind of each answer."""
    guide = words("grading", quiz.lang)["guide"]
    labels = "".join([f"{part.label}: \n" for _, part in version.parts()])
    return f"{sheet_header(version)}\n{guide}\n{labels}"


def read_sheet(path: Path) -> AnswerSheet:
    return parse_sheet(read_text(path, MAX_SHEET_BYTES), str(path))


def parse_sheet(text: str, source: str) -> AnswerSheet:
    """Take the quiz's code, the version and the student from a sheet, and keep its other lines."""
    typed_lines = text.splitlines()
    if len(typed_lines) > MAX_SHEET_LINES:
        raise QuizgenError("sheet.too-long", source=source, limit=MAX_SHEET_LINES)
    fields: dict[str, str] = {}
    lines = []
    for number, typed in enumerate(typed_lines, 1):
        line = typed.strip().strip("\ufeff\u200b")
        stated = _fields(line)
        if stated is None:
            if plain_forms(line).strip():
                lines.append(Line(number, line))
            continue
        for field, value in stated.items():
            if value and fields.setdefault(field, value).lower() != value.lower():
                raise QuizgenError(
                    "sheet.two-sheets",
                    source=source,
                    line=number,
                    field=_FIELD_NAMES[field],
                    value=value,
                    above=fields[field],
                )
    student = fields.get("student") or fields.get("name")
    code, version, name, saved = map(fields.get, ("code", "version", "name", "saved"))
    return AnswerSheet(source, lines, code, version, student, name, saved)


def _fields(line: str) -> dict[str, str] | None:
    plain = plain_forms(line)
    if header := _HEADER.match(plain):
        return header.groupdict()
    if field := _FIELD.match(plain):
        return {str(field.lastgroup): line[field.end() :].strip()}
    return None
