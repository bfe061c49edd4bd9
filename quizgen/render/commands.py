"""Commands that we suggest, written so that they can be pasted into the user's shell."""

import os
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from quizgen.bank_choice import BUILT_IN, BankChoice
from quizgen.quiz.record import Quiz
from quizgen.wording import default_language


def command_line(*arguments: object) -> str:
    return shell_words(*_program(), *map(str, arguments))


def pip() -> str:
    """The pip of this Python. Outside an activated venv, plain `pip` would install elsewhere."""
    on_path = str(Path(sys.executable).parent) in os.get_exec_path()[:1]
    return "pip" if on_path else shell_words(sys.executable, "-m", "pip")


def shell_words(*words: str) -> str:
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)


def repeated(option: str, values: Iterable[object]) -> list[object]:
    """The option before each value: `--topic a --topic b`."""
    return [word for value in values for word in (option, value)]


def same_setting(*arguments: object, lang: str, banks: BankChoice = BUILT_IN) -> str:
    """A command in a run's language and with its banks."""
    goes_without_saying = lang == "en" == default_language()
    language = [] if goes_without_saying else ["--lang", lang]
    return command_line(*arguments, *banks.arguments(), *language)


def follow_up(quiz: Quiz, option: str, values: Iterable[str], command: str = "generate") -> str:
    """The command with one filter repeated."""
    return same_setting(command, *repeated(option, values), banks=quiz.bank_choice, lang=quiz.lang)


def _program() -> list[str]:
    """How this run was started: from a venv that is not activated, `quizgen` would not be found."""
    started = Path(sys.argv[0])
    if started.name == "__main__.py" and started.parent.name == "quizgen":
        return [sys.orig_argv[0], "-m", "quizgen"]
    if started.stem == "quizgen" and str(started.parent) not in os.get_exec_path():
        return [sys.argv[0]]
    return ["quizgen"]
