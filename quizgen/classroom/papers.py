"""One submission: whose it is, which version it answers, and its marks."""

from collections.abc import Sequence

from msgspec import Struct, structs

from quizgen.classroom.adjustments import Adjustments
from quizgen.classroom.directory import Directory, is_another_version, is_rounded_from, school_id
from quizgen.classroom.mix_ups import KeyIndex, Printings
from quizgen.classroom.names import described, folded, is_rounded
from quizgen.classroom.review import Cause, Finding, Place
from quizgen.classroom.submissions import Submission
from quizgen.classroom.table import is_error
from quizgen.decimals import trimmed
from quizgen.errors import QuizgenError
from quizgen.grading.marking import Mark, Status, explain
from quizgen.grading.numbers import read_number
from quizgen.grading.result import MarkedPart, Result, grade_answers, grade_sheet
from quizgen.grading.typed import Unclear, is_blank, quoted
from quizgen.quiz.record import Quiz, Student, Version
from quizgen.templating import words


class Paper(Struct):
    """A student's place in the gradebook."""

    student: Student
    place: Place = Place()
    known: bool = True  # False if the student is not on the roster, or not named at all
    result: Result | None = None  # None if nothing could be marked
    findings: list[Finding] = []
    overridden: frozenset[str] = frozenset()  # labels
    unclear_is_zero: bool = False
    time: str = ""  # when it was handed in, as a form wrote it

    def has(self, *causes: Cause) -> bool:
        return any(finding.cause in causes for finding in self.findings)

    @property
    def attempt(self) -> Result | None:
        """The result, unless nothing was answered."""
        return None if self.has("no-answers") else self.result

    @property
    def grade(self) -> float | None:
        """The score, once nothing about it is open."""
        held = any(
            finding.holds_grade and not (finding.cause == "unclear" and self.unclear_is_zero)
            for finding in self.findings
        )
        return None if held or self.result is None else self.result.score


class Marker:
    def __init__(
        self,
        quiz: Quiz,
        adjustments: Adjustments,
        default_version: str | None,
        printings: Printings,
    ) -> None:
        self._printings = printings
        self.directory = Directory(quiz)
        self._quiz, self._adjustments, self._keys = quiz, adjustments, KeyIndex(quiz)
        self._default = quiz.versions[0] if len(quiz.versions) == 1 else None
        if default_version:
            self._default = self.directory.version(default_version) or quiz.version(default_version)

    def paper(self, submission: Submission) -> Paper:
        paper = self._whose(submission)
        paper.time = submission.time
        if submission.fault:
            paper.findings = [submission.fault]
            return paper
        settled = self._adjustments.versions.get(folded(paper.student.id))
        version = settled or self._version(submission, paper)
        try:
            result = self._marked(submission, version or self._quiz.versions[0], bool(settled))
        except QuizgenError as error:
            paper.findings.append(Finding("unreadable", submission.place, {"why": str(error)}))
            return paper
        if version is None:
            paper.findings.append(self._without_version(submission, result))
            return paper
        if not settled and (fit := self._keys.better_fit(result)):
            details = {"own": version.id, "other": fit.version.id}
            details |= {"right": str(fit.right), "right_on_own": str(fit.right_on_own)}
            paper.findings.append(Finding("fits-other", submission.place, details))
        is_sure = settled or (submission.sheet and submission.sheet.code)
        if not is_sure and (file := self._printings.better_fit(result)):
            paper.findings.append(Finding("fits-earlier", submission.place, {"file": file}))
        self._finish(paper, submission, result)
        return paper

    def _whose(self, submission: Submission) -> Paper:
        claimed, place = submission.claimed, submission.place
        if not self.directory.roster:
            if not claimed.id and submission.sheet:
                claimed = described(place.file.rpartition(".")[0] or place.file)
            if claimed.id and not is_rounded(claimed.id):
                return Paper(claimed, place)
            return self._stranger(submission)
        version = self.directory.version(submission.version)
        owner = version.student if version else None
        if not claimed.id:
            return Paper(owner, place) if owner else self._stranger(submission)
        if owner and is_rounded_from(claimed, owner):
            return Paper(owner, place)

        clues = (claimed.id, claimed.email, claimed.login, claimed.name)
        fits = [self.directory.students(clue) for clue in clues if clue]
        sure = list(dict.fromkeys(found[0] for found in fits if len(found) == 1))
        if not sure:
            several = next(filter(None, fits), [])
            return self._stranger(
                submission, several, "several-fit" if several else "unknown-student"
            )
        if len(sure) > 1:
            return self._stranger(submission, sure, "two-students")
        paper = Paper(sure[0], place)
        if not fits[0] and school_id(claimed) and school_id(paper.student):
            paper.findings.append(Finding("id-ignored", place, {"typed": quoted(claimed.id)}))
        return paper

    def _stranger(
        self,
        submission: Submission,
        candidates: Sequence[Student] = (),
        cause: Cause = "no-student",
    ) -> Paper:
        """A paper that is marked but belongs to nobody for certain, and so replaces no other."""
        claimed, place = submission.claimed, submission.place
        if is_rounded(claimed.id):
            cause = "rounded-id"
        details = {"typed": quoted(claimed.id), "ids": ", ".join(s.id for s in candidates[:5])}
        student = claimed if claimed.id else Student(place.worded(self._quiz.lang))
        return Paper(student, place, known=False, findings=[Finding(cause, place, details)])

    def _version(self, submission: Submission, paper: Paper) -> Version | None:
        own = self.directory.roster.get(paper.student) if paper.known else None
        if is_blank(submission.version):
            return own or self._default
        stated = self.directory.version(submission.version)
        expected = own or (self._quiz.versions[0] if len(self._quiz.versions) == 1 else None)
        if expected and stated is not expected:
            cause: Cause = "not-own-version" if stated else "version-ignored"
            if not stated and is_another_version(submission.version, expected):
                cause = "foreign-version"
            details = {"typed": quoted(submission.version), "own": expected.id}
            paper.findings.append(Finding(cause, submission.place, details))
        return stated or expected

    def _marked(self, submission: Submission, version: Version, settled: bool) -> Result:
        if sheet := submission.sheet:
            code = None if settled else sheet.code
            stated = sheet.version if code else version.id
            # Searching every version for each sheet would take time in the square of the class.
            own = structs.replace(self._quiz, versions=[version])
            return grade_sheet(own, structs.replace(sheet, code=code, version=stated))
        labels = (part.label for _, part in version.parts())
        return grade_answers(version, {x: submission.answers.get(x, "") for x in labels})

    def _without_version(self, submission: Submission, trial: Result) -> Finding:
        if _is_empty(submission, trial):
            return Finding("no-answers", submission.place)
        closest, right = self._keys.closest(trial)
        details = {"typed": quoted(submission.version), "other": closest.id, "right": str(right)}
        cause: Cause = "no-version" if is_blank(submission.version) else "unknown-version"
        return Finding(cause, submission.place, details)

    def _finish(self, paper: Paper, submission: Submission, result: Result) -> None:
        """Apply the points given and the adjustments, and list what stays open."""
        overrides = self._adjustments.marks.get(folded(paper.student.id), {})
        parts, findings = [], []
        for marked in result.parts:
            label = marked.part.label
            if label in self._adjustments.dropped:
                continue
            if label in overrides:
                marked = self._overridden(marked, overrides[label], paper.student)
            elif marked.part.kind == "open":
                marked, finding = _open_part(marked, submission)
                findings += [finding] if finding else []
            elif why := _doubt(marked, self._quiz.lang):
                details = {"typed": quoted(marked.typed), "why": why}
                findings.append(Finding("unclear", submission.place_of(label), details, label))
            parts.append(marked)
        findings += [Finding("notice", submission.place, {"why": why}) for why in result.notices]
        if submission.is_short:
            findings.append(Finding("short-row", submission.place))
        if not overrides and _is_empty(submission, result):
            findings = [Finding("no-answers", submission.place)]
        paper.findings += findings
        paper.result = Result(paper.student.id, result.version, parts, result.notices)
        paper.overridden = frozenset(overrides)
        paper.unclear_is_zero = self._adjustments.unclear_is_zero

    def _overridden(self, marked: MarkedPart, points: float, student: Student) -> MarkedPart:
        part = marked.part
        if not 0 <= points <= part.points:
            raise self._adjustments.error(
                f"The student '{student.id}' is given {points:g} for {part.label}, which is worth "
                f"from 0 to {part.points:g}."
            )
        return _with_points(marked, points)


def _is_empty(submission: Submission, result: Result) -> bool:
    no_points = all(map(is_blank, submission.points.values()))
    return no_points and all(marked.mark.status == "blank" for marked in result.parts)


def _doubt(marked: MarkedPart, lang: str) -> str:
    """Why a 0 may not be the student's doing; empty if there is no reason to think so."""
    if marked.mark.status == "unclear":
        if is_error(marked.typed):
            return str(words("classroom", lang)["error_cell"])
        return explain(marked.mark, marked.part, lang)
    # A spreadsheet that shows 0.349 as 35% also saves it so.
    if marked.mark.note == "too-few-digits" and marked.typed.endswith("%"):
        return str(words("classroom", lang)["rounded_percent"])
    return ""


def _open_part(marked: MarkedPart, submission: Submission) -> tuple[MarkedPart, Finding | None]:
    part = marked.part
    typed = submission.points.get(part.label, "")
    place = submission.place_of(part.label, points=True)
    pending = structs.replace(marked, mark=Mark("pending"))
    if is_blank(typed):
        if marked.mark.status == "blank" and part.label not in submission.on_paper:
            return marked, None
        return pending, Finding("pending", place, label=part.label)
    points = _points(typed, part.points)
    if points is None:
        details = {"typed": quoted(typed), "most": trimmed(part.points, 2)}
        return pending, Finding("bad-points", place, details, part.label)
    return _with_points(marked, points), None


def _points(typed: str, most: float) -> float | None:
    """A plain number, or `7/10` of a part worth 10. Otherwise a slash or % reads two ways."""
    earned, slash, out_of = typed.partition("/")
    try:
        points = float(read_number(earned.strip()))
        whole = float(read_number(out_of.strip())) if slash else most
    except Unclear:
        return None
    return points if whole == most and 0 <= points <= most and "%" not in typed else None


def _with_points(marked: MarkedPart, points: float) -> MarkedPart:
    credit = points / marked.part.points if marked.part.points else 1.0
    status: Status = "right" if credit == 1 else "partial" if credit else "wrong"
    held = () if status == "right" else marked.mark.misconceptions
    return structs.replace(marked, mark=Mark(status, credit, marked.mark.read, held))
