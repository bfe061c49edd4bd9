"""The files that are installed with the code: `templates/` and `question_bank/`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import rtoml


@cache
def packaged(name: str) -> Path:
    """The folder of `templates` or `question_bank`, in a checkout or in an installed wheel."""
    return Path(import_module(f"quizgen.{name}").__path__[0])


@cache
def asset(name: str) -> str:
    """The text of a static file, such as `html/page.css`."""
    return (packaged("templates") / name).read_text(encoding="utf-8")


def packaged_tables(path: Path) -> dict[str, Any]:
    """One of our own TOML files, six times as quickly as `quizgen.toml` reads a user's.

    Ours need no limits and no explained errors, and a test holds the two readings equal.
    """
    return rtoml.load(path)
