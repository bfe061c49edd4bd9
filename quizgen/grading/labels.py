"""Which line of an answer sheet answers which part, decided by the version's real labels."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from quizgen.grading.answer_sheet import AnswerSheet, Line
from quizgen.grading.typed import is_blank, plain_forms
from quizgen.quiz.record import Part, Version

_NUMBER = re.compile(
    r"(?:[-*•] +)?(?P<word>question *|q\.? *|第 *|问?题目? *|#)?[(\[]?0*(?P<number>[1-9][0-9]{0,3})"
    r"(?![0-9])(?P<counter> *题)?",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[)\]] *[:.]|\.[):]| *[:=、)\]]|[.,]| \.(?![0-9])| +-(?= )| |$")
_PART_LETTER = re.compile(
    r"(?:[)\]]? *[.:、]? *\((?P<bracketed>[a-z])(?=\))"  # 2 (a)
    r"|(?P<attached>[a-z])(?![a-z])"  # 2a
    r"|[.-]? *(?P<detached>[a-z])(?= *[:.)]))",  # 2.a:
    re.IGNORECASE,
)
_DECIMALS = re.compile(r"[.,][0-9]+(?![0-9]|\.[0-9])")
_OPERATOR = re.compile(r" +(?:[*/^+×÷%]|- )")
_ATTACHED_ANSWER = re.compile(r"[A-Za-z(对错正√×]")


class Notice(Struct, frozen=True):
    """A line that its writer should look at again."""

    cause: str  # a key of `notices` in wording/grading.toml
    line: Line
    label: str = ""


class Answers(Struct, frozen=True):
    """What a sheet says, label by label."""

    typed: dict[str, str]  # for each label found, even with nothing after it
    contradicted: set[str]  # the labels that have two different answers
    notices: list[Notice]


class _Start(Struct, frozen=True):
    """How a line reads if it starts with a label."""

    label: str
    answer: str
    separator: str
    may_be_number: bool = False  # "2.5" or "1 - 0.3": all of it may be the answer to a label above
    ambiguous: bool = False


class _Entry(Struct):
    """One appearance of a label, and the lines of its answer so far."""

    part: Part
    line: Line
    separator: str
    pieces: list[str]


def find_answers(sheet: AnswerSheet, version: Version) -> Answers:
    """Every line but a comment ends up in an answer or in a notice."""
    parts = {part.label: part for _, part in version.parts()}
    starts = [_read_start(line.text, parts) for line in sheet.lines]
    reader = _Reader(parts, [start for start in starts if start and not start.may_be_number])
    for line, start in zip(sheet.lines, starts, strict=True):
        reader.take(line, start)
    return _merge(reader.entries, reader.notices)


def _read_start(text: str, parts: Mapping[str, Part]) -> _Start | None:
    plain = plain_forms(text)
    head = _NUMBER.match(plain)
    if not head:
        return None
    number, end = head["number"], head.end()
    part, letter = parts.get(number), _PART_LETTER.match(plain, end)
    if letter and (part is None or _is_part_letter(letter, part)):
        return _start_with_letter(text, number, letter, part)

    worded = bool(head["word"] or head["counter"])
    if found := _SEPARATOR.match(plain, end):
        separator, answer = found[0].strip(), text[found.end() :].strip()
    elif head["counter"] or (part and not part.number and _ATTACHED_ANSWER.match(plain, end)):
        separator, answer = "", text[end:]
    else:
        return None
    may_be_number = not worded and bool(
        end == len(plain) or _DECIMALS.match(plain, end) or _OPERATOR.match(plain, end)
    )
    may_be_minus = separator == "-" and part is not None and part.kind == "number"
    return _Start(number, answer, separator, may_be_number, ambiguous=may_be_minus)


def _is_part_letter(letter: re.Match[str], only_part: Part) -> bool:
    """Whether the letter after the number of a one-part question is no part of its answer."""
    name, rest = letter[str(letter.lastgroup)], letter.string[letter.end() :].lstrip(") ")
    after_separator = bool(letter[0].strip(" (") != name)
    if after_separator:
        return name == "a" and bool(rest) and not letter["detached"]
    if rest.startswith(":") and (name.islower() or not letter["detached"]):
        return True
    if letter["detached"]:
        return False
    if only_part.options:
        return name == "a" or (name == "A" and bool(rest.strip(".")) and rest[0] not in ",、")
    return only_part.kind != "truefalse" or name.lower() in "abcd"


def _start_with_letter(
    text: str, number: str, letter: re.Match[str], only_part: Part | None
) -> _Start:
    name = letter[str(letter.lastgroup)].lower()
    found = _SEPARATOR.match(letter.string, letter.end())
    separator = found[0].strip() if found else ""
    answer = text[found.end() if found else letter.end() :].strip()
    # "2a - 5" leaves open whether the dash is a minus sign.
    ambiguous = separator == "-" and answer[:1].isdigit()
    if only_part is None or name != "a":
        return _Start(number + name, answer, separator, ambiguous=ambiguous)
    may_be_option = bool(only_part.options) and not separator.endswith(":")
    return _Start(number, answer, separator, ambiguous=ambiguous or may_be_option)


class _Reader:
    """Takes the lines in order, since a line's meaning can depend on the label above it."""

    def __init__(self, parts: Mapping[str, Part], sure_starts: list[_Start]) -> None:
        self.entries: list[_Entry] = []
        self.notices: list[Notice] = []
        self._parts = parts
        self._uses = Counter(start.label for start in sure_starts)
        self._separators = {start.separator for start in sure_starts if start.label in parts}
        self._seen: set[str] = set()
        self._above: _Entry | None = None

    def take(self, line: Line, start: _Start | None) -> None:
        above = self._above
        if above and above.part.kind == "open" and not self._ends_open_answer(above, start):
            above.pieces.append(line.text)
            if start and start.label in self._parts and start.separator == above.separator:
                self.notices.append(Notice("inside-open-answer", line, above.part.label))
        elif start is None:
            if not plain_forms(line.text).startswith("#"):
                self._take_unlabelled(line)
        elif start.may_be_number:
            self._take_number_or_label(line, start)
        else:
            self._take_labelled(line, start)

    def _ends_open_answer(self, entry: _Entry, start: _Start | None) -> bool:
        """Tell the next label from an item of a numbered list within the answer."""
        if start is None or start.label in self._seen:
            return False
        if start.separator == entry.separator:
            return start.label in self._parts or start.separator == ":"
        is_only_use = self._uses[start.label] == 1 and not start.may_be_number
        return start.label in self._parts and is_only_use and bool(start.separator)

    def _take_unlabelled(self, line: Line) -> None:
        if self._above and not self._above.pieces:
            self._above.pieces.append(line.text)
        else:
            self._set_aside("no-label", line)

    def _take_number_or_label(self, line: Line, start: _Start) -> None:
        part = self._parts.get(start.label)
        is_free = start.label not in self._uses and start.label not in self._seen
        if not (part and part.number and is_free and start.answer):
            self._take_unlabelled(line)
        elif (self._above and not self._above.pieces) or start.separator not in self._separators:
            self._set_aside("ambiguous", line, start.label)
        else:
            self._take_labelled(line, start)

    def _take_labelled(self, line: Line, start: _Start) -> None:
        part = self._parts.get(start.label)
        if part is None:
            has_parts = f"{start.label}a" in self._parts
            self._set_aside("needs-part" if has_parts else "no-such-label", line, start.label)
        elif start.ambiguous:
            self._set_aside("ambiguous", line, start.label)
        else:
            self._above = _Entry(
                part, line, start.separator, [start.answer] if start.answer else []
            )
            self.entries.append(self._above)
            self._seen.add(start.label)

    def _set_aside(self, cause: str, line: Line, label: str = "") -> None:
        self.notices.append(Notice(cause, line, label))
        self._above = None


def _merge(entries: list[_Entry], notices: list[Notice]) -> Answers:
    typed: dict[str, str] = {}
    contradicted = set()
    for entry in entries:
        label, answer = entry.part.label, "\n".join(entry.pieces)
        earlier = typed.get(label, "")
        if is_blank(earlier):
            typed[label] = answer
        elif not is_blank(answer) and answer.lower() != earlier.lower():
            typed[label] = f"{earlier}\n{answer}"
            contradicted.add(label)
            notices.append(Notice("given-twice", entry.line, label))
    return Answers(typed, contradicted, sorted(notices, key=lambda notice: notice.line.number))
