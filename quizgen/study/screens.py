"""What a session shows and waits for. Only a verdict and what follows it hold a key."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from quizgen.grading.kinds import Control
from quizgen.grading.marking import Mark
from quizgen.quiz.lessons import LessonSection
from quizgen.quiz.record import Misconception, Part

Item = TypeVar("Item")


class Stem(Struct, frozen=True):
    text: str  # block markup


class PartPrompt(Struct, frozen=True):
    """A part without its key, its mistakes or its reasons."""

    letter: str  # "(a)", or empty for a question's only part
    control: Control
    prompt: str  # block markup
    options: dict[str, str]  # inline markup, by letter
    how_to_answer: str
    choices: dict[str, str] = {}  # where there is a pick but no options: each answer, as shown


class Nudge(Struct, frozen=True):
    """A wrong first try, which is already in the history. The key waits for a second."""

    letter: str
    verdict: str  # plain text: how the answer was read, and any note on it
    diagnosis: list[str]  # inline markup
    hint: str  # block markup, where there is no diagnosis to give


class Verdict(Struct, frozen=True):
    """A part's last mark, with its key. Not knowing is a blank mark."""

    part: Part
    mark: Mark
    diagnosis: list[str]  # inline markup: what this answer did
    misconceptions: list[Misconception]  # those that either try showed, and no earlier part
    is_second_try: bool = False  # only the first is in the history


class Solution(Struct, frozen=True):
    text: str  # block markup


QuestionItem = Stem | PartPrompt | Nudge | Verdict | Solution


class ModelAnswer(Struct, frozen=True):
    which: Literal["short_answer", "full_answer", "follow_up_answer"]
    text: str


class Rubric(Struct, frozen=True):
    points: list[str]
    missed_before: list[int] = []  # those that the last attempt missed, counted from 1


class RedFlags(Struct, frozen=True):
    flags: list[str]


class FollowUp(Struct, frozen=True):
    question: str


SpokenItem = ModelAnswer | Rubric | RedFlags | FollowUp


class Hint(Struct, frozen=True):
    steps: list[str]  # block markup: the part's hints so far, the latest last
    count: int  # of all its hints


class Explanation(Struct, frozen=True):
    section: LessonSection | None  # None if no lesson teaches this


class RubricHint(Struct, frozen=True):
    points: int | None  # how many a strong reply makes; a follow-up has no hint


class Help(Struct, frozen=True):
    """The learner asked what can be done here."""


class BlankAnswer(Struct, frozen=True):
    pass


class UnclearAnswer(Struct, frozen=True):
    why: str


class UnclearRating(Struct, frozen=True):
    pass


class TaskUnfinished(Struct, frozen=True):
    """The history has the coding task as neither solved nor given up."""


Notice = (
    TaskUnfinished
    | Hint
    | Explanation
    | RubricHint
    | Help
    | BlankAnswer
    | UnclearAnswer
    | UnclearRating
)


class AwaitsContinue(Struct, frozen=True):
    pass


class AwaitsNext(Struct, frozen=True):
    """A pause for the learner, who sends `Continue` to go on, or `DontKnow` to skip."""

    at: Literal["page", "task", "extra", "recap"]


class AwaitsAnswer(Struct, frozen=True):
    part: PartPrompt


class AwaitsReply(Struct, frozen=True):
    """An answer to an open question, in the candidate's own words."""

    draft: str = ""


class AwaitsRating(Struct, frozen=True):
    points: int
    of_follow_up: bool


class Finished(Struct, frozen=True):
    pass


Awaiting = AwaitsContinue | AwaitsNext | AwaitsAnswer | AwaitsReply | AwaitsRating | Finished


class Screen(Struct, Generic[Item], frozen=True):
    """One question, round or summary so far. A page shows all of it, a terminal what is new."""

    token: str  # names this screen; an event must quote it
    awaits: Awaiting
    earlier: tuple[Item, ...] = ()
    latest: tuple[Item, ...] = ()  # what the last event added
    notice: Notice | None = None  # the response to an event that did not move the session on
