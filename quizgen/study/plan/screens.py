"""What a day's session and a lesson show. Texts are markup, and titles are plain."""

from typing import Literal

from msgspec import Struct

from quizgen.questions.catalogue import Explanation
from quizgen.quiz.lessons import LessonSection
from quizgen.study.plan.journal import Why
from quizgen.study.plan.planner import StudyPlan
from quizgen.study.plan.syllabus import UnitKind
from quizgen.study.practice import ClearedMisconceptions, PracticeSummary
from quizgen.study.screens import QuestionItem, SpokenItem


class Overview(Struct, frozen=True):
    """The first screen of a day's session. `plan.outline` words it."""

    plan: StudyPlan


class ExtraOffer(Struct, frozen=True):
    """Today's plan was done before this session began."""


class PlacementIntro(Struct, frozen=True):
    """`SkipPlacement` is accepted at any question whose heading says "placement"."""


class TopicKnown(Struct, frozen=True):
    name: str


class StepHeading(Struct, frozen=True):
    kind: UnitKind
    why: Why
    title: str
    number: int  # in this session
    minutes_left: int | None  # of today's plan, with this step


class LessonPage(Struct, frozen=True):
    opening: str  # on the first page only. A summary has this and no section
    section: LessonSection | None
    number: int
    count: int


class SpokenPrompt(Struct, frozen=True):
    question: str


class Recap(Struct, frozen=True):
    """A miss, to read and not to answer. It has a question and points, or else a method."""

    question: str = ""  # a spoken one
    points: list[str] = []  # inline markup. It has them all, as one may lean on the one before
    missed: list[int] = []  # of the points, counted from 1
    misconception: Explanation | None = None  # the first that the answer showed
    method: str = ""
    # An example has numbers that were not the learner's, and key points are the whole topic's.
    label: Literal["method", "example", "key_points", "points"] = "method"


class RecapIntro(Struct, frozen=True):
    """It comes before a session's first recap."""


class CodingTask(Struct, frozen=True):
    id: str
    minutes: int
    command: str  # starts it


class DayEnd(Struct, frozen=True):
    """The plan as the session leaves it: today is done if it has no step left."""

    plan: StudyPlan


PlanItem = (
    Overview
    | ExtraOffer
    | PlacementIntro
    | TopicKnown
    | StepHeading
    | LessonPage
    | SpokenPrompt
    | RecapIntro
    | Recap
    | CodingTask
    | QuestionItem
    | SpokenItem
    | ClearedMisconceptions
    | PracticeSummary
    | DayEnd
)
