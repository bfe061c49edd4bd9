"""What a quiz is to hold, before any number is drawn."""

from collections import Counter
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from quizgen.bank_choice import BUILT_IN, BankChoice
from quizgen.errors import QuizgenError
from quizgen.files import MEGABYTE
from quizgen.quiz.record import Layout, Question, Student
from quizgen.wording import Language

if TYPE_CHECKING:
    from quizgen.quiz.selection import Filters

MAX_QUESTIONS = 500
MAX_VERSIONS = 5_000
MAX_TITLE = 300  # characters
MAX_VARIANTS = 100_000  # questions × versions
MAX_COPIED_BYTES = 500 * MEGABYTE  # of images and data files × versions

PaperSize = Literal["a4", "letter"]


class Entry(Struct, frozen=True):
    """One place in the paper, filled from the bank."""

    template: str
    pins: dict[str, Any] = {}  # as JSON
    target: str | None = None  # a misconception that the variant should be able to diagnose
    points: float | None = None  # shared equally by its parts; by default each part has one
    section: str = ""
    attached: str = ""  # block markup to follow the stem: the instructor's images and data files
    parts: list[str] = []  # the letters of those to keep; by default all
    part_points: list[float] = []  # one for each part that is kept
    title: str = ""  # in place of the bank's
    filters: "Filters | None" = None  # those that a spec drew it by


class Paper(Struct, frozen=True):
    """One version to make. Its numbers follow from the seed and its id alone."""

    id: str
    student: Student | None = None
    students: list[Student] = []  # those who share it, if it is no one student's

    @property
    def names(self) -> list[str]:
        return [self.id.lower(), *([self.student.id.lower()] if self.student else [])]


class Redraw(Struct, frozen=True):
    """A variant to draw once more."""

    number: int  # of the question
    paper: str = ""  # a version's or a student's id; by default every paper


class Plan(Struct, frozen=True):
    entries: list[Entry | Question]  # a ready question, such as an open one, is on every paper
    seed: str
    lang: Language
    title: str = ""
    instructions: str = ""
    layout: Layout = Layout()
    banks: BankChoice = BUILT_IN
    follow_through: bool = True  # whether an answer that is right given an earlier slip earns marks
    files: dict[str, bytes] = {}  # as in the record
    redraws: list[Redraw] = []

    def redraws_of(self, paper: Paper) -> Counter[int]:
        """How often each question of this paper is drawn again, by its number."""
        return Counter(r.number for r in self.redraws if r.paper.lower() in ("", *paper.names))


def require_size(questions: int = 1, versions: int = 1) -> None:
    if not 1 <= questions <= MAX_QUESTIONS:
        raise QuizgenError("spec.question-count", limit=MAX_QUESTIONS, count=questions)
    if not 1 <= versions <= MAX_VERSIONS:
        raise QuizgenError("spec.version-count", limit=MAX_VERSIONS, count=versions)
    if questions * versions > MAX_VARIANTS:
        raise QuizgenError("spec.variant-count", limit=MAX_VARIANTS, count=questions * versions)


def require_room_for_copies(each: int, versions: int) -> None:
    """A page or a document must stand alone, so each holds a copy of `each` bytes of files."""
    if each * versions > MAX_COPIED_BYTES:
        raise QuizgenError(
            "attached.too-many-copies",
            count=versions,
            each=each / MEGABYTE,
            megabytes=MAX_COPIED_BYTES / MEGABYTE,
        )
