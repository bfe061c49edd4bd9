"""What a class answered on one part. Letters are shuffled by version, so they are never counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from quizgen.grading.marking import shown_answer
from quizgen.grading.result import MarkedPart
from quizgen.quiz.record import Part

_MOST_OPTIONS = 14  # past this, the options differ too much by version to be counted by text


class Answer(NamedTuple):
    text: str  # inline markup; empty for answers that differ by version
    right: bool
    misconception: str = ""


class Tally(Struct, frozen=True):
    answer: Answer
    chosen: int
    offered: int  # of those who gave a readable answer


def tally(answers: Sequence[MarkedPart], lang: str) -> list[Tally]:
    """By each option's text; or, where that differs by version, by what the answer shows."""
    readable = [m for m in answers if m.mark.read and m.mark.status != "unclear"]
    met = [(marked.part, list(_alternatives(marked, lang))) for marked in readable]
    if len({answer for _, own in met for answer, _ in own}) > _MOST_OPTIONS:
        met = [(part, _without_texts(part, own)) for part, own in met]
    offered = Counter(answer for _, own in met for answer, _ in own)
    chosen = Counter(answer for _, own in met for answer, taken in own if taken)
    tallies = [Tally(answer, chosen[answer], count) for answer, count in offered.items()]
    return sorted(tallies, key=lambda t: (not t.answer.right, -t.chosen / t.offered, t.answer))


def _alternatives(marked: MarkedPart, lang: str) -> Iterator[tuple[Answer, bool]]:
    """Each answer that this student could have given, and whether they did."""
    part, read = marked.part, marked.mark.read or ""
    if part.kind in ("choice", "multi"):
        shows = _option_shows(part)
        for letter, option in zip(part.letters, part.options, strict=True):
            yield Answer(option, letter in part.key, shows.get(letter, "")), letter in read
    elif part.kind == "truefalse":
        shows = {typed: name for name, typed in part.mistakes.items()}
        for value in ("true", "false"):
            text = shown_answer(part, value, lang)
            yield Answer(text, value == part.key, shows.get(value, "")), value == read
    else:
        right, held = marked.mark.status == "right", marked.mark.misconceptions[:1]
        yield Answer("", True), right
        yield from ((Answer("", False, name), name in held) for name in part.mistakes)
        yield Answer("", False), not right and not held


def _option_shows(part: Part) -> dict[str, str]:
    """The misconception behind each wrong option."""
    mistakes = part.mistakes.items()
    return {letter: name for name, typed in mistakes for letter in typed if letter not in part.key}


def _without_texts(part: Part, own: list[tuple[Answer, bool]]) -> list[tuple[Answer, bool]]:
    unnamed = [(Answer("", answer.right, answer.misconception), taken) for answer, taken in own]
    if part.kind == "multi":  # each box is a decision of its own
        return unnamed
    return [(answer, (answer, True) in unnamed) for answer in dict(unnamed)]
