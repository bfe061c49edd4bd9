"""An exam spec: the TOML file in which an instructor says what a paper holds."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from quizgen.errors import AuthorError, Message, QuizgenError, in_place, require_known, unknown
from quizgen.files import MEGABYTE, read_text
from quizgen.formats import FORMATS
from quizgen.quiz.plan import MAX_QUESTIONS, MAX_TITLE, MAX_VERSIONS, PaperSize
from quizgen.quiz.record import LETTERS, Direction, Space
from quizgen.toml import parse_toml
from quizgen.validation import invalid_value
from quizgen.wording import LANGUAGES, Language

MAX_SPEC_BYTES = MEGABYTE
MAX_POINTS = 1_000
MAX_TEXT = 20_000
MAX_DECIMALS = 12

_OFFICE_FILES = (".xlsx", ".xls", ".ods", ".docx", ".doc", ".odt", ".pdf")
_ONLY_OPTIONS = ("roster", "out", "bank", "unlike")
# Teachers' words for our keys, which no likeness of spelling would lead to.
_OTHER_WORDS = {
    "points": ("marks", "mark", "score", "weight", "分值", "分数"),
    "time_allowed": ("minutes", "duration", "time", "time_limit", "时长"),
    "text": ("question", "prompt", "stem", "essay", "题干"),
    "options": ("choices", "answers", "选项"),
    "answer": ("key", "correct", "答案"),
    "solution": ("explanation", "解析"),
    "decimals": ("tolerance", "places", "precision"),
    "space": ("lines",),
    "lang": ("language",),
}

Level = Annotated[int, Meta(ge=1, le=3)]
Points = Annotated[float, Meta(gt=0, le=MAX_POINTS)]
_Label = Annotated[str, Meta(max_length=40)]
_Line = Annotated[str, Meta(max_length=MAX_TITLE)]
_Prose = Annotated[str, Meta(max_length=MAX_TEXT)]
# Plain text: the same in every language, or a table with one for each.
Title = _Line | dict[str, _Line]
Text = _Prose | dict[str, _Prose]
_Options = Annotated[list[Text | int | bool], Meta(min_length=2, max_length=len(LETTERS))]
_Symbols = list[str] | dict[str, tuple[int | float, int | float]]


class AnyEntry(Struct, frozen=True, kw_only=True):
    """What an entry of any kind may have."""

    image: str | list[str] = []
    alt: Text | list[Text] = []  # what each image shows, for someone who can't see it
    data: str | list[str] = []
    space: Space | None = None


class BankEntry(AnyEntry, frozen=True):
    """A question of the bank, named by its id."""

    id: str
    given: dict[str, Any] = {}
    points: Points | list[Points] | None = None  # a list has one for each part
    parts: Annotated[list[str], Meta(min_length=1)] | str | None = None
    title: Title = ""


class DrawnEntry(AnyEntry, frozen=True):
    """Questions that the seed picks from the bank, the same ones for every version."""

    topic: str | list[str] = []
    level: Level | list[Level] = []
    misconception: str | list[str] = []
    labs: bool = False
    count: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)] = 1
    points: Points | None = None


class InterviewEntry(AnyEntry, frozen=True):
    """One of the bank's open questions."""

    interview: str
    title: Title = ""
    points: Points | None = None


class OwnEntry(AnyEntry, frozen=True):
    """A question that the instructor wrote. Which keys it has decides its kind."""

    text: Text
    title: Title = ""
    name: Annotated[str, Meta(max_length=60)] = ""
    topic: str = ""
    points: Points | None = None
    math: bool | None = None
    solution: Text = ""
    answer: Text | int | bool | list[Text | int | bool] | None = None
    rubric: Annotated[list[Text], Meta(min_length=1)] | None = None
    options: _Options | None = None
    order: _Options | None = None
    feedback: dict[str, Text] | None = None  # by the letter of an option as it was written
    shuffle: bool | None = None
    direction: Direction | None = None
    decimals: Annotated[int, Meta(ge=0, le=MAX_DECIMALS)] | None = None
    unit: _Line | list[_Line] | None = None
    formula: _Line | None = None
    symbols: _Symbols | None = None


class FileEntry(AnyEntry, frozen=True):
    """A text file of questions, as teachers type them."""

    file: str
    topic: str = ""
    points: Points | None = None
    math: bool | None = None
    shuffle: bool = True  # wherever it is safe


SpecEntry = BankEntry | DrawnEntry | InterviewEntry | OwnEntry | FileEntry
_KIND_BY_KEY: dict[str, type[SpecEntry]] = {
    "id": BankEntry,
    "interview": InterviewEntry,
    "text": OwnEntry,
    "file": FileEntry,
}
_ENTRY_KEYS = [key for kind in get_args(SpecEntry) for key in kind.__struct_fields__]


class Settings(Struct, frozen=True):
    title: Title = ""
    instructions: Text = ""
    course: Title = ""
    date: Any = ""  # a title or a TOML date, which msgspec can't have in one union
    time_allowed: Title | Annotated[int, Meta(ge=1, le=100_000)] = ""  # a number is minutes
    fields: Annotated[list[_Label | dict[str, _Label]], Meta(max_length=12)] | None = None
    score_grid: bool = False
    hide_titles: bool = False
    answer_page: bool = False
    space: Space | None = None
    lang: Language | None = None
    seed: str | int | None = None
    versions: Annotated[int, Meta(ge=1, le=MAX_VERSIONS)] | None = None
    formats: list[str] = []
    paper: PaperSize | None = None
    template: _Line = ""
    follow_through: bool = True
    math: bool | None = None  # whether $…$ is math in the instructor's own questions
    redraw: list[int | str] | int | str = []

    def __post_init__(self) -> None:
        require_known("format", self.formats, FORMATS)


class _Section(Struct, frozen=True):
    title: Title
    question: Annotated[list[dict[str, Any]], Meta(min_length=1)]


class _Contents(Struct, frozen=True):
    question: list[dict[str, Any]] = []
    section: list[dict[str, Any]] = []


class Item(Struct, frozen=True):
    """An entry, with the section that it is in."""

    entry: SpecEntry
    section: Title
    place: Message  # where it is in the file, for errors


class Spec(Struct, frozen=True):
    source: str  # the file's path, for errors and to find the files that it names
    settings: Settings
    items: list[Item]


Table = TypeVar("Table", bound=Struct)


def read_spec(path: Path) -> Spec:
    if path.suffix.lower() in (".html", ".htm"):
        raise QuizgenError("spec.a-page", path=path)
    if path.suffix.lower() in _OFFICE_FILES:
        raise QuizgenError("spec.not-a-spec", path=path)
    text = read_text(path, MAX_SPEC_BYTES)
    if path.suffix.lower() != ".toml" and not re.search(r"\[\[|\b(?:question|section) *=", text):
        raise QuizgenError("spec.not-a-spec", path=path)
    return parse_spec(text, str(path))


def parse_spec(text: str, source: str) -> Spec:
    with errors_at(source):
        table = parse_toml(text)
        _keep_decimals_as_typed(table, parse_toml(text, decimal=str))
        _require_keys(table, [*Settings.__struct_fields__, *_Contents.__struct_fields__])
        if isinstance(table.get("formats"), str):
            table["formats"] = [table["formats"]]
        settings, contents = _convert(table, Settings), _convert(table, _Contents)
        if contents.question and contents.section:
            # TOML would not tell us in which order the two kinds were written.
            raise QuizgenError("spec.sections-and-questions")
        if not (contents.question or contents.section):
            raise QuizgenError("spec.no-questions")
    items = _items(contents.question, "", source)
    for number, table in enumerate(contents.section, 1):
        place = Message("spec.section", source=source, number=number)
        with errors_at(place):
            _require_keys(table, _Section.__struct_fields__)
            section = _convert(table, _Section)
        items += _items(section.question, section.title, place)
    return Spec(source, settings, items)


@contextmanager
def errors_at(place: str | Message) -> Iterator[None]:
    """Open the message of any error with the place in the spec that caused it."""
    try:
        yield
    except AuthorError:
        raise  # the fault is in a bank's file, which the message names
    except QuizgenError as error:
        raise in_place(place, error) from None


def _require_keys(table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key in _ONLY_OPTIONS:
            raise QuizgenError("spec.an-option", key=key)
        for ours, others in _OTHER_WORDS.items():
            if key not in known and key.lower() in others and ours in known:
                what = Message("nouns.key")
                raise QuizgenError("common.misspelt", what=what, name=key, nearest=ours)
    require_known("key", table, known)


def _keep_decimals_as_typed(table: Any, as_typed: Any) -> None:
    """An answer of 0.50 asks for two decimals, which a float would forget."""
    for key in table if isinstance(table, dict) else ():
        if key in ("answer", "options", "order"):
            table[key] = as_typed[key]
        elif key in ("section", "question") and isinstance(table[key], list):
            for inner in zip(table[key], as_typed[key], strict=True):
                _keep_decimals_as_typed(*inner)


def _items(tables: list[dict[str, Any]], section: Title, parent: str | Message) -> list[Item]:
    items = []
    for number, table in enumerate(tables, 1):
        place = Message("spec.question", parent=parent, number=number)
        with errors_at(place):
            items.append(Item(_entry(table), section, place))
    return items


def _entry(table: dict[str, Any]) -> SpecEntry:
    for key in table:
        if key in Settings.__struct_fields__ and key not in _ENTRY_KEYS:
            raise QuizgenError("spec.misplaced-setting", key=key)
    _require_keys(table, _ENTRY_KEYS)
    if not table:
        raise QuizgenError("spec.empty-entry")
    kind_key = next((key for key in _KIND_BY_KEY if key in table), None)
    kind = _KIND_BY_KEY[kind_key] if kind_key else DrawnEntry
    for key in table:
        if key in kind.__struct_fields__:
            continue
        if kind_key:
            raise QuizgenError("spec.conflicting-keys", key=key, kind_key=kind_key)
        if key in ("given", "parts"):
            raise QuizgenError("spec.needs-id", key=key)
        raise QuizgenError("spec.needs-text", key=key)
    return _convert(table, kind)


def _convert(table: dict[str, Any], kind: type[Table]) -> Table:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise _conversion_error(error) from None


def _conversion_error(error: msgspec.ValidationError) -> QuizgenError:
    problem, _, path = str(error).partition(" - at `$.")
    key = re.split(r"[`\[.]", path)[0]
    choices = {"lang": LANGUAGES, "paper": get_args(PaperSize)}
    if key in choices and (typed := re.fullmatch(r"Invalid enum value '(.*)'", problem)):
        return unknown(key, typed[1], choices[key])
    if key in ("question", "section") and problem.endswith("got `object`"):
        return QuizgenError("spec.single-brackets", key=key)
    return invalid_value(error)
