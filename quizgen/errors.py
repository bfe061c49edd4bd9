"""The one family of errors that users are meant to see, as a message and never a traceback."""

from collections.abc import Collection, Iterable


class QuizgenError(Exception):
    """The work can't be done; the message names the cause and, where it can, the fix."""


class ImpossibleValue(QuizgenError, ValueError):
    """Values that describe no possible situation, such as more candidates than features."""


class AuthorError(QuizgenError):
    """A fault in a bank's own files; the message opens with the file and, if known, the line."""


def require(condition: object, message: str) -> None:
    """Raise `ImpossibleValue` with a message that names the values, unless the condition holds."""
    if not condition:
        raise ImpossibleValue(message)


def require_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(what, name, known)


def unknown(what: str, name: str, known: Iterable[str]) -> QuizgenError:
    """The error for a misspelt name: it suggests the nearest known one, or lists a short set."""
    from difflib import get_close_matches

    names = list(known)
    lowered = name.lower()
    nearest = get_close_matches(lowered, names, n=1) or [n for n in names if lowered in n][:1]
    if nearest:
        return QuizgenError(f"Unknown {what} '{name}'. Did you mean '{nearest[0]}'?")
    choices = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
    return QuizgenError(f"Unknown {what} '{name}'.{choices}")
