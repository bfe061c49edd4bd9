"""What a check finds, in no particular language."""

from dataclasses import dataclass, field, replace

# The file name that the learner's lines carry in a traceback.
SOURCE_NAME = "<solution>"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong. `problem` and `bug` are keys in the wording."""

    problem: str
    fields: dict[str, str] = field(default_factory=dict)
    call: str = ""  # the failing input, as Python
    bug: str | None = None
    line: int | None = None
    other_bugs: tuple[str, ...] = ()  # those that the code has besides `bug`

    @property
    def bugs(self) -> tuple[str, ...]:
        return (self.bug, *self.other_bugs) if self.bug else ()

    def caused_by(self, *bugs: str | None) -> "Finding":
        first, *others = [*dict.fromkeys(filter(None, bugs))] or [""]
        return replace(self, bug=first or None, other_bugs=tuple(others))


@dataclass(frozen=True)
class Printout:
    """The beginning of what the code printed in one call."""

    call: str  # empty while the file was loaded
    text: str


@dataclass(frozen=True)
class Verdict:
    finding: Finding | None  # none when the solution is right
    arrays: bool = False  # whether the solution was given numpy arrays, not lists
    printed: tuple[Printout, ...] = ()


class Failed(Exception):
    """Ends a check at its first finding."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.problem)
        self.finding = finding
