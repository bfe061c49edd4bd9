"""What a learner can do in a session."""

from msgspec import Struct


class Continue(Struct, frozen=True):
    """Start the session, or go on to its next question or round."""


class TurnBack(Struct, frozen=True):
    """Show a lesson's previous section."""


class Submit(Struct, frozen=True):
    """An answer or a rating as it was typed. A reply that was spoken has no text."""

    text: str


class SaveDraft(Struct, frozen=True):
    """An open question's reply so far. It goes into the debrief if the candidate leaves."""

    text: str


class Rate(Struct, frozen=True):
    """The rubric's points that a reply covered, counted from 1. A follow-up has one point."""

    points: frozenset[int]


class AskHint(Struct, frozen=True):
    pass


class AskExplanation(Struct, frozen=True):
    """Show the section of the lesson that teaches this. It counts as a hint."""


class AskHelp(Struct, frozen=True):
    pass


class DontKnow(Struct, frozen=True):
    """Take a miss, and see the answer. At a lesson or a coding task, skip it."""


class SkipPlacement(Struct, frozen=True):
    """Start the plan without its placement questions."""


class Quit(Struct, frozen=True):
    """End the session. What was answered counts, and what was not reached does not."""


Event = (
    Continue
    | TurnBack
    | Submit
    | SaveDraft
    | Rate
    | AskHint
    | AskExplanation
    | AskHelp
    | DontKnow
    | SkipPlacement
    | Quit
)
