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
LONG_RUN = 20  # steps


@contextmanager
def progress_bar(
    label: str, steps: int, *, shown_from: int = LONG_RUN
) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step. The bar shows on a terminal, for a long run."""
    if steps < shown_from or not sys.stderr.isatty():
        yield lambda: None
        return
    with click.progressbar(length=steps, label=label, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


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
