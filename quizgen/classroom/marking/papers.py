"""A student's place in the gradebook, and when its grade is final."""

from msgspec import Struct, structs

from quizgen.classroom.marking.repairs import Repair
from quizgen.classroom.reading.times import latest
from quizgen.classroom.review import MISMATCHES, OF_ANOTHER_QUIZ, Cause, Finding, Place
from quizgen.classroom.submission import Submission
from quizgen.decimals import trimmed
from quizgen.grading.result import Result
from quizgen.quiz.record import Student


class Paper(Struct, eq=False):
    student: Student
    submission: Submission | None = None  # None if nothing was handed in
    known: bool = True  # False unless it is this student's, who is on the roster if there is one
    result: Result | None = None  # None if nothing could be marked
    findings: list[Finding] = []
    overridden: frozenset[str] = frozenset()  # labels
    drawn: dict[str, str] = {}  # by label, the version from which a course site drew the part
    repairs: dict[str, Repair] = {}  # by label
    corrected: frozenset[str] = frozenset()  # the numbers of the questions with a new key
    late: float = 0.0  # the share of the score that is taken off
    comments: dict[str, str] = {}  # by label, or WHOLE_PAPER

    def has(self, *causes: Cause) -> bool:
        return any(finding.cause in causes for finding in self.findings)

    def hold(self, doubt: Finding) -> None:
        """Hold the grade in this run and, through the stored submission, in later ones."""
        if submission := self.submission:
            self.submission = structs.replace(submission, doubts=[*submission.doubts, doubt])
            self.findings.append(doubt)

    @property
    def place(self) -> Place:
        return self.submission.place if self.submission else Place()

    @property
    def time(self) -> str:
        return self.submission.time if self.submission else ""

    @property
    def is_from_site(self) -> bool:
        return bool(self.submission and self.submission.site)

    @property
    def digest(self) -> str:
        return self.submission.digest if self.submission else ""

    @property
    def is_absent(self) -> bool:
        return self.has("missing", "no-answers")

    @property
    def is_of_another_quiz(self) -> bool:
        return any(f.cause in OF_ANOTHER_QUIZ and f.holds_grade for f in self.findings)

    @property
    def attempt(self) -> Result | None:
        """The result, unless nothing was answered."""
        return None if self.has("no-answers") else self.result

    @property
    def is_matched(self) -> bool:
        """Whether the answers were marked against their own paper, and are nobody else's.

        A feedback page for any other could show one student another's answers or keys.
        """
        in_doubt = any(f.cause in MISMATCHES and f.holds_grade for f in self.findings)
        return self.attempt is not None and not in_doubt

    @property
    def score(self) -> float:
        """After lateness; 0 if nothing could be marked."""
        return round(self.result.score * (1 - self.late), 6) if self.result else 0.0

    @property
    def quoted_score(self) -> str:
        """Before lateness, as a finding quotes it."""
        return trimmed(self.result.score, 2) if self.result else "?"

    @property
    def adjusted(self) -> dict[str, str]:
        """By label, what changed a mark: a `Repair`, or "overridden"."""
        return {**self.repairs, **dict.fromkeys(sorted(self.overridden), "overridden")}

    @property
    def grade(self) -> float | None:
        """The score, once the student, the paper and all that they handed in are accounted for."""
        attempt = self.attempt
        if attempt and self.known and not any(finding.holds_grade for finding in self.findings):
            return self.score
        return None


def is_earlier(paper: Paper, other: Paper) -> bool:
    return latest([paper.time, other.time]) == 1
