"""Ids and names, as people type them and as spreadsheets change them."""

import re
from collections.abc import Sequence

from quizgen.grading.typed import plain_forms
from quizgen.quiz.record import Student

_ID_AS_DECIMAL = re.compile(r"([0-9]+)[.,]0+")
_ROUNDED_ID = re.compile(r"[0-9][.,][0-9]+[eE]\+[0-9]+")


def described(
    typed_id: str, name: str = "", email: str = "", login: str = "", canvas_id: str = ""
) -> Student:
    """A student under the best identifier given. What was given as an id may be a name or email."""
    typed_id = without_decimals(" ".join(plain_forms(typed_id).split()))
    email = email or next((text for text in (typed_id, login) if "@" in text), "")
    if "@" not in typed_id and (" " in typed_id or not typed_id.isascii()):
        name = name or typed_id
    return Student(typed_id or email or login or canvas_id or name, name, email, login, canvas_id)


def full_name(pieces: Sequence[str]) -> str:
    """A name from its given and family parts. A Chinese one is written family name first."""
    joined = " ".join(" ".join(pieces).split())
    is_chinese = len(pieces) == 2 and all("一" <= char <= "鿿" for char in "".join(pieces))
    return "".join(reversed(pieces)) if is_chinese else joined


def is_rounded(student_id: str) -> bool:
    """Whether a spreadsheet has turned a long id into something like 2.02301E+11."""
    return bool(_ROUNDED_ID.fullmatch(student_id))


def folded(text: str) -> str:
    """Text without the differences of case, width and spacing that nobody means."""
    return " ".join(plain_forms(text).casefold().split())


def without_decimals(text: str) -> str:
    """An id that a spreadsheet shows as 20230001.00, as it was typed."""
    found = _ID_AS_DECIMAL.fullmatch(text)
    return found[1] if found else text
