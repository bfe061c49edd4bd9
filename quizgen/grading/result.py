"""One student's marked paper."""

from collections.abc import Collection, Iterable, Mapping
from math import fsum
from string import ascii_lowercase
from typing import Any

from msgspec import Struct

from quizgen.errors import QuizgenError, unknown
from quizgen.grading.answer_sheet import AnswerSheet
from quizgen.grading.labels import find_answers
from quizgen.grading.marking import Mark, mark_in
from quizgen.quiz.record import Part, Question, Quiz, Version

_SCORE_PLACES = 6  # enough to hide a float's error, so that thirds add up to a whole


class MarkedPart(Struct, frozen=True, gc=False):
    question: Question
    part: Part
    typed: str
    mark: Mark

    @property
    def points(self) -> float:
        """The points earned."""
        return self.mark.credit * self.part.points


class Score(Struct, frozen=True):
    score: float
    max: float


class Result(Struct, frozen=True):
    student: str | None
    version: Version
    parts: list[MarkedPart]
    notices: list[str] = []  # sentences about the sheet's lines, in the quiz's language
    unread: list[str] = []  # those of the notices whose line could change the score

    @property
    def score(self) -> float:
        return _total(marked.points for marked in self.parts)

    @property
    def max(self) -> float:
        return _total(marked.part.points for marked in self.parts)

    @property
    def is_untouched(self) -> bool:
        """Whether nothing at all was written."""
        return not (self.notices or any(marked.typed for marked in self.parts))

    @property
    def questions(self) -> dict[int, list[MarkedPart]]:
        """The parts by their question's number on the paper."""
        numbers = {id(question): n for n, question in enumerate(self.version.questions, 1)}
        groups: dict[int, list[MarkedPart]] = {}
        for marked in self.parts:
            # A course site may draw the parts of one question from several variants.
            number = numbers.get(id(marked.question)) or int(
                marked.part.label.rstrip(ascii_lowercase)
            )
            groups.setdefault(number, []).append(marked)
        return groups

    @property
    def topics(self) -> dict[str, Score]:
        """The score by topic id, in the order of the paper."""
        groups: dict[str, list[MarkedPart]] = {}
        for marked in self.parts:
            groups.setdefault(marked.question.topic, []).append(marked)
        return {
            topic: Score(_total(m.points for m in group), _total(m.part.points for m in group))
            for topic, group in groups.items()
        }


def grade_answers(
    version: Version, answers: Mapping[str, str], student: str | None = None
) -> Result:
    """Mark what was typed for each label. A label that is left out is blank."""
    parts = _mark_parts(version, answers)
    labels = [marked.part.label for marked in parts]
    if strays := answers.keys() - labels:
        raise unknown("label", min(strays), labels)
    return Result(student, version, parts)


def grade_sheet(quiz: Quiz, sheet: AnswerSheet, version_id: str | None = None) -> Result:
    """Mark a sheet against the version that it names, the one asked for, or the only one."""
    if not sheet.lines:
        raise QuizgenError("sheet.empty", source=sheet.source)
    version = _version_of(quiz, sheet, version_id)
    answers = find_answers(sheet, version)
    notices = [notice.worded(quiz.lang) for notice in answers.notices]
    if not answers.typed:
        example = version.questions[0].parts[0].label
        problem = QuizgenError("sheet.no-labels", source=sheet.source, label=example)
        if answers.notices:
            raise QuizgenError("sheet.with-notice", problem=problem, notice=answers.notices[0])
        raise problem
    parts = _mark_parts(version, answers.typed, answers.contradicted)
    student = sheet.student or (version.student.id if version.student else None)
    unread = [notice.worded(quiz.lang) for notice in answers.notices if notice.may_count]
    return Result(student, version, parts, notices, unread)


def mark_after(
    before: Iterable[MarkedPart], question: Question, part: Part, typed: str
) -> MarkedPart:
    """Mark an answer, with follow-through from the parts that were marked before it."""
    earlier = earlier_marks(before, question) if part.follows else None
    return MarkedPart(question, part, typed, mark_in(question, part, typed, earlier))


def earlier_marks(before: Iterable[MarkedPart], question: Question) -> dict[str, Mark]:
    """By suffix, and of this very variant: a slip can't be carried from other numbers."""
    return {marked.part.suffix: marked.mark for marked in before if marked.question is question}


def as_json(results: Iterable[Result]) -> dict[str, Any]:
    """What `grade --json` prints, ready for `json.dumps`."""
    return {
        "sheets": [
            {
                "student": result.student,
                "version": result.version.id,
                "score": result.score,
                "max": result.max,
                "parts": [_part_as_json(marked) for marked in result.parts],
                "notices": result.notices,
            }
            for result in results
        ]
    }


def _part_as_json(marked: MarkedPart) -> dict[str, Any]:
    return {
        "label": marked.part.label,
        "status": marked.mark.status,
        "read": marked.mark.read,
        "misconception": next(iter(marked.mark.misconceptions), None),
        "points": round(marked.points, _SCORE_PLACES),
        "note": marked.mark.note,
    }


def _total(points: Iterable[float]) -> float:
    return round(fsum(points), _SCORE_PLACES)


def _mark_parts(
    version: Version, answers: Mapping[str, str], contradicted: Collection[str] = ()
) -> list[MarkedPart]:
    parts: list[MarkedPart] = []
    for question, part in version.parts():
        typed = answers.get(part.label, "")
        if part.label in contradicted:
            parts.append(MarkedPart(question, part, typed, Mark("unclear", note="given-twice")))
        else:
            parts.append(mark_after(parts, question, part, typed))
    return parts


def _version_of(quiz: Quiz, sheet: AnswerSheet, version_id: str | None) -> Version:
    if sheet.code:
        named = (sheet.code.lower(), str(sheet.version).lower())
        if not any((v.code.lower(), v.id.lower()) == named for v in quiz.versions):
            raise QuizgenError(
                "sheet.other-quiz", source=sheet.source, code=sheet.code, version=sheet.version
            )
    if sheet.version and version_id and sheet.version.lower() != version_id.lower():
        raise QuizgenError(
            "sheet.other-version", source=sheet.source, version=sheet.version, asked=version_id
        )
    if chosen := sheet.version or version_id:
        return quiz.version(chosen)
    if len(quiz.versions) > 1:
        first, last = quiz.versions[0].id, quiz.versions[-1].id
        raise QuizgenError(
            "sheet.no-version",
            source=sheet.source,
            count=len(quiz.versions),
            first=first,
            last=last,
        )
    return quiz.versions[0]
