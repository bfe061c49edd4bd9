"""The ways in which a line may start with a label: `1.`, `(2a)`, `第3题`, `3（1）`, `4 -`."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from unicodedata import digit

from msgspec import Struct

from quizgen.grading.answer_sheet import Line
from quizgen.grading.kinds import is_line, is_open, kind_of
from quizgen.grading.typed import plain_forms
from quizgen.patterns import lazy_pattern
from quizgen.quiz.record import Part

_NUMBER = lazy_pattern(
    r"(?:[-*•] +)?(?P<word>question *|q\.? *|第 *|问?题目? *|#)?[(\[]?0*(?P<number>[1-9][0-9]{0,3})"
    r"(?![0-9])(?P<counter> *题)?",
    re.IGNORECASE,
)
_SEPARATOR = lazy_pattern(
    r" *(?:[-=]+>|→)|[)\]] *[:.]|\.[):]| *[:=、)\]]|- |[-.,]| \.(?![0-9])| +-(?= |$)| |$"
)
_PART_LETTER = lazy_pattern(
    r"(?:[)\]]? *(?:[.:、] *)?\((?P<bracketed>[a-z])(?=\))"  # 2 (a)
    r"|(?P<attached>[a-z])(?![a-z])(?: *题)?"  # 2a, 第2a题
    r"|[.-]? *(?P<detached>[a-z])(?= *[:.)]))",  # 2.a:
    re.IGNORECASE,
)
_LONE_PART_LETTER = lazy_pattern(r"\(?(?P<letter>[a-z])(?:[):]|\.(?![a-z]))")
# Chinese papers number the parts of a question: 3（1）, 3①, and then （2） or ② alone.
_NUMBERED_PART = lazy_pattern(
    r"(?:(?:第 *)?(?P<number>[1-9][0-9]{0,3}) *题?[.:、]? *)?"
    r"(?P<ordinal>\([1-9]\)|[①-⑨])(?: *[:、=]|\.(?![0-9]))?"
)
_DECIMALS = lazy_pattern(r"[.,][0-9]+(?![0-9]|\.[0-9])")
_SCIENTIFIC = lazy_pattern(r"[0-9]+[eE]-?[0-9]+")
_OPERATOR = lazy_pattern(r" +[*/^+×÷%]|(?: +- +|-)[0-9.(e]")
_ATTACHED_ANSWER = lazy_pattern(r"[A-Za-z(对错正√×]")


class Start(Struct, frozen=True):
    """How a line reads if it starts with a label."""

    label: str
    answer: str
    separator: str  # without its spaces, but for a dash: " -" is less like a minus than "-"
    may_be_number: bool = False  # "2.5" or "1 - 0.3": all of it may be the answer to a label above
    ambiguous: bool = False  # "1a": the letter may be the label's or the answer's


def read_starts(lines: list[Line], parts: Mapping[str, Part]) -> list[tuple[Line, Start | None]]:
    starts: list[tuple[Line, Start | None]] = []
    above: Start | None = None
    numbered = ""  # the question whose parts are being given by number
    for line in lines:
        if start := _read_numbered_part(line.text, numbered, above, parts):
            next_part: Start | None = start
            numbered = start.label[:-1]
        else:
            next_part = _read_next_part(line.text, above, parts) if above else None
            start = read_start(line.text, parts) or next_part
        if next_part and next_part.label == _bare_number(above) + "a" and starts[-1][1] is above:
            starts[-1] = Line(line.number, f"{starts[-1][0].text} {line.text}"), start  # "2. a)"
        else:
            starts.append((line, start))
        if start and not start.may_be_number:
            above = start
    return starts


def _bare_number(start: Start | None) -> str:
    """The question's number, if the line holds nothing else."""
    return start.label if start and start.label.isdigit() and not start.answer else ""


def _read_numbered_part(
    text: str, numbered: str, above: Start | None, parts: Mapping[str, Part]
) -> Start | None:
    """`3(2)`, `(1)` under a bare `3.`, or `(2)` after either. Elsewhere it labels a question."""
    found = _NUMBERED_PART.match(plain_forms(text))
    if not found:
        return None
    letter = ascii_lowercase[digit(found["ordinal"].strip("()")) - 1]
    number = found["number"] or (_bare_number(above) if letter == "a" else "")
    label = (number or numbered) + letter
    before = parts.get(numbered + chr(ord(letter) - 1))
    # An open answer may hold a numbered list of its own.
    is_next = above and before and above.label == before.label and not is_open(before)
    if label not in parts or not (number or is_next):
        return None
    may_be_point = found.string.startswith(".", found.end())
    return Start(label, text[found.end() :].strip(), ")", ambiguous=may_be_point)


def _read_next_part(text: str, above: Start, parts: Mapping[str, Part]) -> Start | None:
    """`a)` under a bare `2.`, or `b)` under 2a, unless the letter may be an option's."""
    lone = _LONE_PART_LETTER.match(plain_forms(text))
    if not lone:
        return None
    number, letter = above.label.rstrip(ascii_lowercase), lone["letter"]
    if letter == "a":
        follows = bool(_bare_number(above))
    else:
        follows = above.label == number + chr(ord(letter) - 1) and _is_finished(above, parts)
    if not follows or number + letter not in parts:
        return None
    start = read_start(number + text, parts)
    return start if start and (start.answer or not parts[start.label].options) else None


def _is_finished(start: Start, parts: Mapping[str, Part]) -> bool:
    """Whether a line such as `b) …` can't be more of this answer."""
    part, answer = parts.get(start.label), plain_forms(start.answer)
    if part is None or is_open(part):
        return False
    return not part.options or bool(answer and not _LONE_PART_LETTER.match(answer))


def read_start(text: str, parts: Mapping[str, Part]) -> Start | None:
    plain = plain_forms(text)
    head = _NUMBER.match(plain)
    if not head or _SCIENTIFIC.fullmatch(plain):
        return None
    number, end = head["number"], head.end()
    part, letter = parts.get(number), _PART_LETTER.match(plain, end)
    if letter and (part is None or _is_part_letter(letter, part)):
        return _start_with_letter(text, number, letter, part)

    worded = bool(head["word"] or head["counter"])
    if found := _SEPARATOR.match(plain, end):
        separator, answer = _separator(found), text[found.end() :].strip()
    elif head["counter"] or (part and not is_line(part) and _ATTACHED_ANSWER.match(plain, end)):
        separator, answer = "", text[end:]
    else:
        return None
    may_be_number = not worded and bool(
        end == len(plain) or _DECIMALS.match(plain, end) or _OPERATOR.match(plain, end)
    )
    return Start(number, answer, separator, may_be_number)


def _separator(found: re.Match[str]) -> str:
    mark = found[0].strip()
    return " -" if mark == "-" and found[0] != mark else mark


def _is_part_letter(letter: re.Match[str], only_part: Part) -> bool:
    """Whether the letter after the number of a one-part question may belong to the label."""
    name, rest = letter[str(letter.lastgroup)], letter.string[letter.end() :].lstrip(") ")
    if letter[0].endswith("题"):
        return True
    if letter[0].strip(" (") != name:  # the label has already ended, as in "1. (a)"
        return name == "a" and not (only_part.options or is_open(only_part))
    if letter["detached"]:  # "1 a: B", but not "1 A. Lower variance"
        return name.islower() and rest.startswith(":")
    if rest.startswith(":"):
        return True
    if only_part.options:  # "1A", "1b" and "1A, C" are answers; "1a" and "1A C" may not be
        return name == "a" or (name == "A" and bool(rest.strip(".")) and rest[0] not in ",、")
    is_truth = "true" in kind_of(only_part).choices(only_part)
    return not (is_truth and name.lower() in "tfynx")


def _start_with_letter(
    text: str, number: str, letter: re.Match[str], only_part: Part | None
) -> Start:
    name = letter[str(letter.lastgroup)]
    found = _SEPARATOR.match(letter.string, letter.end())
    separator = _separator(found) if found else ""
    answer = text[found.end() if found else letter.end() :].strip()
    if only_part and name in "aA":
        label, may_be_option = number, bool(only_part.options)
    else:  # "2B" and "2: (B)" may be answers that lack their part's letter
        label = number + name.lower()
        may_be_option = name.isupper() and not answer and not (letter["attached"] and separator)
    is_closed = ":" in separator or letter[0].endswith("题")
    return Start(label, answer, separator, ambiguous=may_be_option and not is_closed)
