"""The grades of the last run that this one changes, and why, so that none changes unnoticed."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping
from io import StringIO
from pathlib import Path
from typing import Literal

from msgspec import Struct

from quizgen.classroom.ledger import Basis
from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.names import folded
from quizgen.classroom.reading.table import MAX_TABLE_BYTES
from quizgen.decimals import trimmed
from quizgen.files import read_text
from quizgen.grading.kinds import is_open
from quizgen.wording import LANGUAGES, words

_SCORE, _MAX, _STATUS = 4, 5, 7  # columns of the gradebook
_PLACES = 4  # as it writes numbers

Kind = Literal["rescored", "gone", "unsettled", "settled"]


class Change(Struct, frozen=True):
    kind: Kind
    student: str
    name: str
    before: str  # such as "9", or "9 of 10" if the maximum changed too; empty for no final grade
    after: str
    why: str


class Changes(Struct, frozen=True):
    all: list[Change] = []

    def students(self, *kinds: Kind, lang: str = "en") -> list[str]:
        rescored = words("changes", lang)["rescored"]
        return [
            rescored.format(student=c.student, before=c.before, after=c.after)
            if c.kind == "rescored"
            else c.student
            for c in self.all
            if c.kind in kinds
        ]


def bases(marks: ClassMarks) -> dict[str, Basis]:
    """What each student's marks rest on, for the next run to compare."""
    return {folded(p.student.id): _basis(p) for p in marks.papers if p.attempt}


def _basis(paper: Paper) -> Basis:
    version = paper.result.version.id if paper.result else ""
    return Basis(paper.digest, version, paper.adjusted, paper.late)


def changes_from(gradebook: Path, marks: ClassMarks, earlier: Mapping[str, Basis]) -> Changes:
    if not gradebook.is_file():
        return Changes()
    final = {words("classroom", lang)["grade_statuses"]["final"] for lang in LANGUAGES}
    now = {folded(paper.student.id): paper for paper in marks.papers if not paper.is_absent}
    lang, t = marks.quiz.lang, words("changes", marks.quiz.lang)
    header, *rows = [*csv.reader(StringIO(read_text(gradebook, MAX_TABLE_BYTES)))] or [[]]
    changes = []
    for row in rows:
        if len(row) <= _STATUS or not row[_SCORE]:
            continue
        student, name = (cell.removeprefix("'") for cell in row[:2])
        paper, before = now.get(folded(student)), row[_SCORE] if row[_STATUS] in final else ""
        if paper and paper.grade is not None and paper.result:
            after, most = trimmed(paper.grade, _PLACES), trimmed(paper.result.max, _PLACES)
            if before and most != row[_MAX]:
                before = t["out_of"].format(score=before, max=row[_MAX])
                after = t["out_of"].format(score=after, max=most)
            if before != after:
                cells = zip(header[_STATUS + 1 :], row[_STATUS + 1 :], strict=False)
                points = {label: cell for label, cell in cells if label[:1].isdigit()}
                reasons = _reasons(paper, points, earlier.get(folded(student)), marks)
                why = t["between"].join(reasons) or t["unknown" if before else "settled"]
                kind: Kind = "rescored" if before else "settled"
                changes.append(Change(kind, student, name, before, after, why))
        elif before and paper:
            doubt = next((f.worded(lang) for f in paper.findings if f.holds_grade), "")
            changes.append(Change("unsettled", student, name, before, "", doubt))
        elif before:
            changes.append(Change("gone", student, name, before, "", t["gone"]))
    return Changes(changes)


def _reasons(
    paper: Paper, points: Mapping[str, str], old: Basis | None, marks: ClassMarks
) -> Iterator[str]:
    t, new = words("changes", marks.quiz.lang), _basis(paper)
    labels = defaultdict(list, dropped=[x for x in marks.dropped if points.get(x)])
    for marked in paper.result.parts if paper.result else ():
        label = marked.part.label
        if label not in points:
            labels["restored"].append(label)
        elif points[label] != trimmed(marked.points, _PLACES):
            labels[_reason(label, old, new, is_essay=is_open(marked.part))].append(label)
    for reason, own in labels.items():
        if own:
            yield t["parts"][reason].format(labels=t["comma"].join(own))
    if new.late != (old.late if old else 0):
        yield t["late" if new.late else "not_late"].format(percent=trimmed(100 * new.late, 2))


def _reason(label: str, old: Basis | None, new: Basis, *, is_essay: bool) -> str:
    """A key of `parts` in the wording. A ledger from the first release has no bases."""
    was, now = old.repairs.get(label, "") if old else "", new.repairs.get(label, "")
    if now in ("overridden", "given", "scored"):
        return now
    if old and old.version != new.version:
        return "version"
    if old and old.digest != new.digest:
        return "answer"
    if was and was != now and now != "accepted":
        return "withdrawn"
    return now or ("scored" if is_essay else "key" if old else "marked_again")
