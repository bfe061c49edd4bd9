"""What commands print besides their results: progress, files that were kept, and JSON."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.wording import words

if TYPE_CHECKING:
    from quizgen.output_folder import OutputFolder

_NAMED_FILES = 10
_ERASE_LAST_LINE = "\x1b[A\x1b[2K"


@contextmanager
def progress_bar(label: str, steps: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step.

    Even one step may be slow, so a terminal always gets the bar. It is erased at the end.
    """
    if not sys.stderr.isatty():
        yield lambda: None
        return
    try:
        with click.progressbar(length=steps, label=label, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
    finally:
        click.echo(_ERASE_LAST_LINE, err=True, nl=False)


def report_kept(path: Path | None, lang: str) -> None:
    if path:
        click.echo(words("commands", lang)["file_kept"].format(path=path), err=True)


def report_set_aside(folder: "OutputFolder", lang: str) -> None:
    if paths := folder.set_aside:
        heading = words("commands", lang)["set_aside"]
        lines = [heading.format(count=len(paths), path=folder.aside_folder), *paths[:_NAMED_FILES]]
        click.echo("\n  ".join(map(str, lines + ["…"] * (len(paths) > _NAMED_FILES))), err=True)


def print_json(value: Any) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)).decode())
