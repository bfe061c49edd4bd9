"""What a day's session and a lesson show. Texts are markup, and titles are plain."""

from msgspec import Struct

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
    | CodingTask
    | QuestionItem
    | SpokenItem
    | ClearedMisconceptions
    | PracticeSummary
    | DayEnd
)
