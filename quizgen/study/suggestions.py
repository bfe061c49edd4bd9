"""The commands that practice and progress suggest next."""

from collections.abc import Iterable
from pathlib import Path

from quizgen.render.commands import command_line


def same_setting(*arguments: str, banks: Iterable[Path], lang: str) -> str:
    """A command in this run's language and with its banks."""
    setting = [word for bank in banks for word in ("--bank", bank)]
    return command_line(*arguments, *setting, *(["--lang", lang] if lang != "en" else []))
