"""The things that an instructor should look at, each with its place and its cause."""

from typing import Literal

from msgspec import Struct

from quizgen.templating import words

# Each is a key of `causes` in wording/classroom.toml. The gravest come first.
Cause = Literal[
    "unreadable",
    "not-a-sheet",
    "shifted",
    "split-answer",
    "stray-quote",
    "no-version",
    "unknown-version",
    "fits-other",
    "fits-earlier",
    "not-own-version",
    "foreign-version",
    "two-students",
    "no-student",
    "rounded-id",
    "several-fit",
    "unknown-student",
    "shared-id",
    "shared-name",
    "which-is-later",
    "duplicate",
    "version-ignored",
    "id-ignored",
    "short-row",
    "bad-points",
    "unclear",
    "notice",
    "no-answers",
    "missing",
    "pending",
]

# These report a decision that is safe to act on. All others keep a grade out of the import files.
_FOR_INFORMATION: frozenset[Cause] = frozenset(
    {"duplicate", "version-ignored", "id-ignored", "short-row", "notice"}
)


class Place(Struct, frozen=True):
    file: str = ""
    row: int | None = None
    column: str = ""  # its letters

    def worded(self, lang: str) -> str:
        form = "cell" if self.column else "row" if self.row else "file"
        phrase: str = words("classroom", lang)["places"][form]
        return phrase.format(file=self.file, row=self.row, column=self.column)


class Finding(Struct, frozen=True):
    cause: Cause
    place: Place
    details: dict[str, str] = {}  # the fields of the cause's sentence
    label: str = ""

    @property
    def holds_grade(self) -> bool:
        return self.cause not in _FOR_INFORMATION

    def worded(self, lang: str) -> str:
        sentence: str = words("classroom", lang)["causes"][self.cause]
        return sentence.format(label=self.label, **self.details)
