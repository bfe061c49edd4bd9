"""An author's files, and errors that point into them by file and line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from quizgen.assets import packaged, packaged_tables
from quizgen.errors import AuthorError, Message, QuizgenError
from quizgen.files import MEGABYTE, read_bytes


def read_source(path: Path) -> str:
    """A bank's file. Like the Python beside it, it is UTF-8."""
    try:
        return read_bytes(path, MEGABYTE).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise AuthorError("bank.not-utf-8", path=path) from None


def read_tables(path: Path) -> dict[str, Any]:
    """A bank's TOML file."""
    if path.is_relative_to(packaged("question_bank")):
        with suppress(ValueError):  # a slip in editing it is explained below
            return packaged_tables(path)
    from quizgen.toml import parse_toml

    text = read_source(path)
    try:
        return parse_toml(text)
    except QuizgenError as error:
        raise AuthorError("common.in-place", place=path, problem=error) from None


def reworded(original: dict[str, Any], texts: dict[str, Any]) -> dict[str, Any]:
    """An entry with some of its texts replaced. Both map a language to a table of texts."""
    return original | {
        lang: (original.get(lang) or {}) | table if isinstance(table, dict) else table
        for lang, table in texts.items()
    }


def at_line(path: Path | str, line: int | None) -> Message:
    return Message("bank.line", path=path, line=line)


def fault_in(path: Path, problem: Message, near: str) -> AuthorError:
    """An error at the first line that holds `near`."""
    above, found, _ = read_source(path).partition(near or "\n")
    place = at_line(path, len(f"{above}.".splitlines())) if found else path
    return AuthorError("common.in-place", place=place, problem=problem)


@contextmanager
def authored(path: Path) -> Iterator[None]:
    """Report a crash in an author's code or text by the file and line where it happened."""
    try:
        yield
    except QuizgenError:
        raise
    except Exception as error:
        raise describe_crash(error, path) from error


def describe_crash(error: BaseException, path: Path) -> AuthorError:
    """Python's error, at the last line that ran beside `path` or in a question's text."""
    from traceback import extract_tb

    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if getattr(error, "lineno", None) and getattr(error, "filename", None):
        places.append((error.filename, error.lineno))  # type: ignore[attr-defined]
    own = [
        at_line(file, line)
        for file, line in places
        if Path(file).parent == path.parent or file.endswith(".md")
    ]
    detail = getattr(error, "msg", None) or getattr(error, "message", None) or error
    place = own[-1] if own else path
    ours = [each for each in error.args if isinstance(each, Message)]  # as in TypeError(Message(…))
    detail = ours[0] if ours else str(detail)
    return AuthorError("bank.crash", place=place, error=type(error).__name__, detail=detail)
