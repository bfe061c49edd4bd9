"""A trial is the check of one thing in a bank or a spec. It lists the faults found."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from quizgen.errors import Message

Content = Literal[
    "question", "interview-question", "coding-task", "lesson", "word-cues", "spec-question"
]


class Fault(Struct, frozen=True):
    problem: Message
    seed: int | None = None  # `quizgen solve ID --seed SEED` shows it
    lang: str | None = None


class Trial(Struct):
    id: str
    witnessed: bool = False  # whether the question has a witness
    distinct: int = 0  # its variants among those drawn
    seconds: float = 0.0
    faults: list[Fault] = []
    content: Content = "question"

    def as_data(self, lang: str) -> dict[str, object]:
        """For JSON, with the faults worded."""
        faults = [asdict(fault) | {"problem": fault.problem.worded(lang)} for fault in self.faults]
        return asdict(self) | {"faults": faults}
