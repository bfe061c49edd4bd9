"""What commands print besides their results: progress, and JSON."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click


@contextmanager
def progress_bar(label: str, steps: int, *, shown_from: int = 20) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step. The bar shows on a terminal, for a long run."""
    if steps < shown_from or not sys.stderr.isatty():
        yield lambda: None
        return
    with click.progressbar(length=steps, label=label, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


def print_json(value: Any) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)).decode())
