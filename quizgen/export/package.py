"""What every writer hands back: the file, and all that the instructor must be told about it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from msgspec import Struct

from quizgen.export.answers import FLOAT_DIGITS
from quizgen.export.pools import Pool
from quizgen.templating import template

T = TypeVar("T")


class Notes:
    """Where the target differs from the paper: the questions under each note of the wording."""

    def __init__(self) -> None:
        self.labels: dict[str, list[str]] = {}

    def add(self, note: str, pool: Pool) -> None:
        labels = self.labels.setdefault(note, [])
        if pool.label not in labels:
            labels.append(pool.label)

    def check(self, pool: Pool) -> None:
        """Note what no system that draws from pools and compares floats can do."""
        if any(item.points != pool.points for item in pool.items):
            self.add("uneven_points", pool)
        keys = (task.part.key for task in pool.tasks() if task.part.number)
        if any(len(key.replace(".", "").lstrip("-0")) > FLOAT_DIGITS for key in keys):
            self.add("long_number", pool)
        for task in pool.tasks():
            if task.was_formula:
                self.add("formula" if task.part.number else "formula_essay", pool)
        if any(task.part.follows for task in pool.tasks()):
            self.add("no_follow_through", pool)


class Package(Struct, frozen=True):
    data: bytes
    pools: list[Pool]
    notes: Notes


class Progress(Struct, frozen=True):
    """A bar of `steps`, which a writer fills as it goes through its pools or its cards."""

    steps: int = 0
    advance: Callable[[], None] = lambda: None

    def through(self, things: Sequence[T]) -> Iterator[T]:
        shown = 0
        for done, thing in enumerate(things, 1):
            yield thing
            while shown < self.steps * done // len(things):
                self.advance()
                shown += 1


UNSHOWN = Progress()


def rendered(name: str, **values: Any) -> bytes:
    """A long template in UTF-8. As one string it would take several times the memory."""
    buffer = BytesIO()
    template(name).stream(values).dump(buffer, "utf-8")
    return buffer.getvalue()


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """An archive without dates, so that one quiz always gives the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
