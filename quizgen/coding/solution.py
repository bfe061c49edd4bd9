"""Loading and calling a learner's code, with every way it can stop turned into a finding."""

import io
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from types import ModuleType
from typing import Any, NoReturn

from quizgen.coding.printing import CapturedOutput
from quizgen.coding.verdict import SOURCE_NAME, Failed, Finding

MODULE_NAME = "quizgen_solution"
_ERROR_WIDTH = 300

_brief = reprlib.Repr()
_brief.maxlist = 12
_brief.maxother = _brief.maxstring = 80


def shown(value: object) -> str:
    """A value as Python, cut short if it is long."""
    return _brief.repr(value)


def call_text(name: str, arguments: Mapping[str, object]) -> str:
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"


def plain(value: Any) -> Any:
    """Arrays, tuples, sets and generators as lists, and numpy's numbers as Python's."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [plain(item) for item in value]
    return value


class _Stopped(BaseException):
    """Passes through a learner's `except Exception`. Its argument names the problem."""


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise _Stopped("input")

    readline = read


def _stop_flood() -> NoReturn:
    raise _Stopped("flood")


class Solution:
    """A learner's function or class. `announce` hears of each call before it is made."""

    entry: Callable[..., Any]

    def __init__(self, name: str, announce: Callable[[str], None]) -> None:
        self.name = name
        self.arrays = False
        self.output = CapturedOutput(_stop_flood)
        self.bugs_sought: set[str] = set()  # `quizgen check` sees that each has its wording
        self._announce = announce

    def load(self, source: str, file_name: str) -> None:
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = file_name
        with self.running(""):
            exec(compile(source, SOURCE_NAME, "exec"), vars(module))
        if not callable(getattr(module, self.name, None)):
            raise Failed(Finding("missing", {"name": self.name}))
        self.entry = getattr(module, self.name)

    def given(self, value: Any) -> Any:
        """A copy of an argument, in the form that this round of calls uses."""
        if self.arrays and isinstance(value, list):
            import numpy as np

            return np.array(value)
        return deepcopy(value)

    def result(self, arguments: Mapping[str, object], *, may_be_none: bool = False) -> Any:
        """What the function returns, as plain lists and numbers."""
        call = call_text(self.name, arguments)
        with self.running(call):
            value = plain(self.entry(*map(self.given, arguments.values())))
        if value is None and not may_be_none:
            raise Failed(Finding("no_return", call=call))
        return value

    @contextmanager
    def running(self, call: str) -> Iterator[None]:
        """Run learner's code inside this block; whatever it raises comes out as `Failed`."""
        self._announce(call)
        self.output.begin(call)
        screen = io.TextIOWrapper(self.output, "utf-8", "replace", write_through=True)
        keyboard, sys.stdin = sys.stdin, _NoInput()
        try:
            with redirect_stdout(screen), redirect_stderr(screen):
                yield
        except Failed:
            raise
        except BaseException as error:
            raise Failed(_finding(error, call)) from None
        finally:
            sys.stdin = keyboard


def _finding(error: BaseException, call: str) -> Finding:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == SOURCE_NAME]
    line = lines[-1] if lines else None
    match error:
        case SyntaxError() if line is None:
            bug = "full-width" if "U+" in error.msg else None
            return Finding("syntax", {"error": error.msg}, bug=bug, line=error.lineno)
        case _Stopped():
            return Finding(error.args[0], call=call, line=line)
        case NotImplementedError():
            return Finding("unfinished", line=line)
        case SystemExit():
            return Finding("exit", call=call, line=line)
        case MemoryError():
            return Finding("memory", call=call, line=line)
    message = traceback.format_exception_only(error)[-1].strip()[:_ERROR_WIDTH]
    return Finding("raised", {"error": message}, call, line=line)
