"""Marking one submission: which version it answers, its marks, and what stays open."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from quizgen.classroom.directory import Directory, is_another_version
from quizgen.classroom.marking.adjustments import Adjustments
from quizgen.classroom.marking.attribution import attributed
from quizgen.classroom.marking.earlier_papers import EarlierPapers
from quizgen.classroom.marking.mix_ups import KeyIndex
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.marking.points import (
    as_given,
    open_part,
    read_points,
    scored_part,
    unrounded,
    with_points,
)
from quizgen.classroom.marking.repairs import Repairs
from quizgen.classroom.names import folded
from quizgen.classroom.reading.table import is_error
from quizgen.classroom.review import OF_ANOTHER_QUIZ, Cause, Finding, Place
from quizgen.classroom.submission import SiteAttempt, Submission
from quizgen.errors import Message, QuizgenError
from quizgen.grading.kinds import is_open
from quizgen.grading.marking import explain
from quizgen.grading.result import MarkedPart, Result, grade_answers, grade_sheet
from quizgen.grading.typed import is_blank, quoted
from quizgen.quiz.record import Quiz, Student, Version
from quizgen.wording import words

if TYPE_CHECKING:  # only a course site's download pays for loading the export's modules
    from quizgen.classroom.marking.draws import Draw, Draws


class Marker:
    def __init__(
        self, quiz: Quiz, adjustments: Adjustments, replaced: Callable[[], Mapping[str, Quiz]]
    ) -> None:
        self.quiz, self.directory = quiz, Directory(quiz)
        self.keys, self.earlier_papers = KeyIndex(quiz), EarlierPapers(quiz, replaced)
        self._adjustments, self._replaced = adjustments, replaced
        self._repairs = Repairs(adjustments.keys, adjustments.accepted)
        self._only = quiz.versions[0] if len(quiz.versions) == 1 else None

    def paper(self, submission: Submission, settled: Version | None = None) -> Paper:
        """`settled` is the version that the instructor says it answers, whatever it states."""
        paper = attributed(submission, self.directory, self.quiz.lang)
        if submission.fault:
            paper.findings = [self._foreign_draw(submission) or submission.fault]
            return paper
        if submission.site:
            return self._from_site(paper, submission, submission.site)
        version = settled or self._version(submission, paper)
        if version is None and submission.has_only_points and is_blank(submission.version):
            version = self._any_version
        try:
            result = self.result_on(submission, version or self.quiz.versions[0])
        except QuizgenError as error:
            paper.findings.append(
                Finding("unreadable", submission.place, {"why": error.worded(self.quiz.lang)})
            )
            return paper
        overrides = self._overrides(paper)
        is_empty = _is_empty(submission, result)
        if is_empty and not (overrides and version):
            paper.findings = [Finding("no-answers", submission.place)]
        elif not settled and not is_empty and (foreign := self.earlier_papers.foreign(submission)):
            paper.findings = [foreign]
        elif version is None:
            paper.findings.append(self._without_version(submission, result))
        else:
            if not settled:
                paper.findings += self._better_fits(submission, paper, result)
            self._finish(paper, submission, result, overrides)
        return paper

    def result_on(self, submission: Submission, version: Version) -> Result:
        """The marks that it would get on this version, before any adjustment."""
        if submission.site:
            return self._draws.draw(submission, submission.site).result
        if sheet := submission.sheet:
            # Searching every version for each sheet would take time in the square of the class.
            own = structs.replace(self.quiz, versions=[version])
            return grade_sheet(own, structs.replace(sheet, code=None, version=version.id))
        labels = (part.label for _, part in version.parts())
        return grade_answers(version, {x: submission.answers.get(x, "") for x in labels})

    @cached_property
    def _any_version(self) -> Version | None:
        """A version with no id, for a row of points, if all versions have the same points."""
        shapes = {tuple((p.label, p.points) for _, p in v.parts()) for v in self.quiz.versions}
        return Version("", "", self.quiz.versions[0].questions) if len(shapes) == 1 else None

    @cached_property
    def _draws(self) -> "Draws":
        from quizgen.classroom.marking.draws import Draws

        return Draws(self.quiz, self._adjustments.dropped, self._replaced)

    def _foreign_draw(self, submission: Submission) -> Finding | None:
        """Even an attempt that can't be marked shows by its codes which quiz it is of."""
        if not (submission.site and any(each.code for each in submission.site.drawn)):
            return None
        findings = self._draws.draw(submission, submission.site).findings
        return next((f for f in findings if f.cause in OF_ANOTHER_QUIZ), None)

    def _from_site(self, paper: Paper, submission: Submission, attempt: SiteAttempt) -> Paper:
        draw, overrides = self._draws.draw(submission, attempt), self._overrides(paper)
        if draw.findings:
            paper.findings += draw.findings
        elif _is_empty(submission, draw.result) and not (overrides and draw.answers):
            paper.findings = [Finding("no-answers", submission.place)]
        else:
            self._finish(paper, draw.as_row(submission), draw.result, overrides)
            paper.drawn = {each.marked.part.label: each.variant.version for each in draw.answers}
            if finding := self._site_difference(draw, attempt, submission.place):
                paper.findings.append(finding)
        return paper

    def _site_difference(self, draw: "Draw", attempt: SiteAttempt, place: Place) -> Finding | None:
        """How the site's score differs from ours. It may have made the same repairs as we did."""
        from quizgen.classroom.marking.site_marks import difference

        finding = difference(draw, attempt, place, self.quiz.lang)
        if finding and finding.holds_grade:
            repaired, _ = self._repairs.applied(draw.result.parts)
            given = [
                as_given(m) if m.part.label in self._adjustments.given else m for m in repaired
            ]
            for parts in (repaired, given):
                other = difference(draw.marked_as(parts), attempt, place, self.quiz.lang)
                if not (other and other.holds_grade):
                    return other
        return finding

    def _overrides(self, paper: Paper) -> Mapping[str, float]:
        return self._adjustments.marks.get(folded(paper.student.id), {}) if paper.known else {}

    def _version(self, submission: Submission, paper: Paper) -> Version | None:
        own = self.directory.roster.get(paper.student) if paper.known else None
        if is_blank(submission.version):
            return own or self.directory.version(submission.default_version) or self._only
        stated = self.directory.version(submission.version)
        expected = own or self._only
        if expected and stated is not expected:
            cause: Cause = "not-own-version" if stated else "version-ignored"
            if not stated and is_another_version(submission.version, expected):
                cause = "foreign-version"
            details = {"typed": quoted(submission.version), "own": expected.id}
            if stated and stated.student:
                details |= {"owner": stated.student.id, "student": paper.student.id}
            elif stated:
                owner = words("classroom", self.quiz.lang)["other_students"]
                details |= {"owner": owner, "student": paper.student.id}
            holds = cause != "version-ignored"
            paper.findings.append(Finding(cause, submission.place, details, holds_grade=holds))
        return stated or expected

    def _without_version(self, submission: Submission, trial: Result) -> Finding:
        closest, right = self.keys.closest(trial)
        details = {"typed": quoted(submission.version), "other": closest.id, "right": str(right)}
        cause: Cause = "no-version" if is_blank(submission.version) else "unknown-version"
        filled = [marked for marked in trial.parts if not is_blank(marked.typed)]
        if filled[1:] and all(read_points(m.typed, m.part.points) is not None for m in filled):
            details["or_points"] = ""
        return Finding(cause, submission.place, details)

    def _better_fits(self, submission: Submission, paper: Paper, result: Result) -> list[Finding]:
        findings = []
        if not paper.has("not-own-version") and (fit := self.keys.better_fit(result)):
            details = {"own": result.version.id, "other": fit.version.id}
            details |= {"right": str(fit.right), "right_on_own": str(fit.right_on_own)}
            if fit.version.student:
                details["perhaps"] = fit.version.student.id
            findings.append(Finding("fits-other", submission.place, details))
        if not submission.names_its_paper and (file := self.earlier_papers.better_fit(result)):
            findings.append(Finding("fits-earlier", submission.place, {"file": file}))
        return findings

    def _finish(
        self, paper: Paper, submission: Submission, result: Result, overrides: Mapping[str, float]
    ) -> None:
        """Apply the points given and the adjustments, and list what stays open."""
        parts, findings, place = [], paper.findings, submission.place
        repaired, repairs = self._repairs.applied(result.parts)
        for marked in repaired:
            label = marked.part.label
            # Had a cell been missing before it, the last answer would not be in its column.
            if label == submission.last_label and marked.mark.status != "right":
                findings.append(Finding("short-row", place))
            if label in self._adjustments.dropped:
                repairs.pop(label, None)
                continue
            if label in overrides:
                marked = self._overridden(marked, overrides[label], paper.student)
            elif label in self._adjustments.given:
                marked, repairs[label] = as_given(marked), "given"
            elif submission.gives_points(label):
                marked, finding = scored_part(marked, submission)
                findings += [finding] if finding else []
                repairs[label] = "scored"
            elif is_open(marked.part):
                marked, finding = open_part(marked, submission)
                findings += [finding] if finding else []
            elif not submission.sheet and label not in submission.answers:
                findings.append(Finding("no-column", place, label=label))
            elif why := _why_unclear(marked, self.quiz.lang):
                details = {"typed": quoted(marked.typed), "why": why}
                holds = not self._adjustments.unclear_is_zero
                findings.append(
                    Finding("unclear", submission.place_of(label), details, label, holds)
                )
            parts.append(marked)
        for why in result.notices:
            holds = why in result.unread
            cause: Cause = "unread-line" if holds else "notice"
            findings.append(Finding(cause, place, {"why": why}, holds_grade=holds))
        settled = self._adjustments.unmarked.union(overrides)
        findings += [doubt for doubt in submission.doubts if doubt.label not in settled]
        paper.result = structs.replace(result, student=paper.student.id, parts=parts)
        paper.overridden = frozenset(overrides)
        paper.repairs = {label: x for label, x in repairs.items() if label not in overrides}
        paper.corrected = frozenset(self._adjustments.keys)
        if paper.known:
            student = folded(paper.student.id)
            paper.late = self._adjustments.late.get(student, 0.0)
            paper.comments = self._adjustments.comments.get(student, {})

    def _overridden(self, marked: MarkedPart, points: float, student: Student) -> MarkedPart:
        part = marked.part
        points = unrounded(points, part.points)
        if not 0 <= points <= part.points:
            raise self._adjustments.error(
                Message(
                    "classroom.points-range",
                    student=student.id,
                    points=points,
                    label=part.label,
                    most=part.points,
                )
            )
        return with_points(marked, points)


def _is_empty(submission: Submission, result: Result) -> bool:
    no_points = all(map(is_blank, [*submission.points.values(), *submission.scores.values()]))
    return no_points and not result.unread and all(m.mark.status == "blank" for m in result.parts)


def _why_unclear(marked: MarkedPart, lang: str) -> str:
    """Why a 0 may not be the student's doing; empty if there is no reason to think so."""
    if marked.mark.status == "unclear":
        if is_error(marked.typed):
            return str(words("classroom", lang)["error_cell"])
        return explain(marked.mark, marked.part, lang)
    # A spreadsheet that shows 0.349 as 35% also saves it so.
    if marked.mark.note == "too-few-digits" and marked.typed.endswith("%"):
        return str(words("classroom", lang)["rounded_percent"])
    return ""
