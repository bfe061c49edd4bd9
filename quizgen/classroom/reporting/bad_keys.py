"""Keys that may be wrong: most of a class, and above all its best students, answer otherwise."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import ceil, fsum, sqrt
from statistics import fmean

from msgspec import Struct

from quizgen.classroom.marking.adjustment_entries import Entries
from quizgen.classroom.marking.key_changes import asks, statements
from quizgen.classroom.reporting.choices import is_readable, marked_by_key
from quizgen.errors import QuizgenError
from quizgen.grading.kinds import kind_of
from quizgen.grading.marking import answer_markup
from quizgen.grading.result import MarkedPart
from quizgen.markup import plain_text
from quizgen.quiz.record import Part, Quiz

LEAST_STUDENTS = 8
_GUESS = 1 / 3  # the least share that guessing is taken to give a tempting answer
_LEAST_OF_CLASS = 0.15
_BEST = 1 / 3  # of those who met the question
_BEST_AGREEING = 2 / 3
_NEARLY_ALL = 0.85  # past this, the best can hardly stand out from the rest
_STANDARD_ERRORS = 2.0  # by which the best must beat guessing


class Sitting(Struct, frozen=True, gc=False):
    """One student's answers to one question."""

    version: str
    rest: float  # their score on the other questions
    parts: Sequence[MarkedPart]


class BadKey(Struct, frozen=True):
    number: int
    label: str  # the question's number, if the answer moves between its parts
    form: str  # a key of `bad_key_answers` in the wording
    statement: str  # inline markup, as are the next; either may be empty
    answer: str
    agreeing: int
    answered: int
    best_agreeing: int
    best: int
    line: str  # for the adjustments
    may_be_key: bool  # whether the line also works under `key`


class _WrongAnswer(Struct):
    """One wrong answer, and the students who gave it."""

    example: MarkedPart
    version: str
    answer: str
    name: str  # the misconception or the statement, if it is one that versions share
    agreeing: set[int] = set()
    labels: set[str] = set()

    @property
    def is_misconception(self) -> bool:
        return self.name in self.example.part.mistakes


def bad_keys(quiz: Quiz, number: int, sittings: Sequence[Sitting]) -> list[BadKey]:
    wrong_answers: dict[tuple[Hashable, Hashable], _WrongAnswer] = {}
    offered_to: dict[Hashable, set[int]] = defaultdict(set)
    for student, sitting in enumerate(sittings):
        for marked in filter(is_readable, sitting.parts):
            for way, answer, name in _ways_to_disagree(marked):
                offered_to[way].add(student)
                if answer:
                    which = way, "" if name else _unlettered(marked)
                    wrong = wrong_answers.setdefault(
                        which, _WrongAnswer(marked, sitting.version, answer, name)
                    )
                    wrong.agreeing.add(student)
                    wrong.labels.add(marked.part.label)
    found: list[tuple[_WrongAnswer, set[int], list[int]]] = []
    # Among many small groups, one for each variant, some would agree by chance.
    least = max(LEAST_STUDENTS, _LEAST_OF_CLASS * len(sittings))
    # A name reaches every version, so it goes before the same answer to one variant.
    for (way, _), wrong in sorted(wrong_answers.items(), key=lambda entry: _rank(entry[1])):
        answered = offered_to[way]
        if len(answered) < least or 2 * len(wrong.agreeing) <= len(answered):
            continue
        if wrong.is_misconception and not _holds_in_every_wording(wrong, sittings):
            continue
        ranked = sorted(answered, key=lambda student: -sittings[student].rest)
        best = ranked[: ceil(_BEST * len(ranked))]
        if _is_telling(wrong, answered, best) and not any(_covers(c, wrong) for c, *_ in found):
            found.append((wrong, answered, best))
    line = _accept_lines(quiz, number, [wrong for wrong, *_ in found]) if found else ""
    return [_described(number, *each, line, quiz.lang) for each in found]


def sittings_of(
    versions: Sequence[str],
    totals: Sequence[float],
    each: Sequence[Sequence[MarkedPart]],
    set_by_hand: Sequence[Mapping[str, str]],
) -> list[Sitting]:
    """Each argument has an entry for each student."""
    return [
        Sitting(
            version,
            round(total - fsum(marked.points for marked in own), 6),
            marked_by_key(own, how),
        )
        for version, total, own, how in zip(versions, totals, each, set_by_hand, strict=True)
    ]


def _ways_to_disagree(marked: MarkedPart) -> Iterator[tuple[Hashable, str, str]]:
    """Each way to disagree with the key, the answer if this student did, and its name if any."""
    part, found = marked.part, marked.mark
    read = "" if found.status == "right" else found.read or ""
    control = kind_of(part).control
    for answer, text in statements(part).items():
        is_true = bool(part.options) and answer in part.key
        if control == "pick-many":
            disagrees = bool(read) and (answer in read) != is_true
            yield (text, is_true), answer * disagrees, plain_text(text) if disagrees else ""
        elif not is_true:
            verdict, gave = "" if part.options else answer, read == answer
            yield (text, verdict), answer * gave, plain_text(text) if gave else ""
    for name in part.mistakes:
        yield name, read * (name in found.misconceptions), name
    if control != "pick-many":
        yield asks(marked.question, part), read, ""


def _unlettered(marked: MarkedPart) -> Hashable:
    part, read = marked.part, marked.mark.read or ""
    if part.options:
        return tuple(part.options[part.letters.index(letter)] for letter in read)
    return kind_of(part).as_key(part, read)


def _rank(wrong: _WrongAnswer) -> tuple[int, bool, bool]:
    return -len(wrong.agreeing), not wrong.name, wrong.is_misconception


def _is_telling(wrong: _WrongAnswer, answered: set[int], best: list[int]) -> bool:
    part = wrong.example.part
    share = len(wrong.agreeing) / len(answered)
    of_best = len(wrong.agreeing.intersection(best)) / len(best)
    # A ticked box is a guess between two. A tempting option draws more than its share of guesses.
    guess = 1 / 2 if kind_of(part).control == "pick-many" else kind_of(part).chance_of_guess(part)
    guess = max(guess, _GUESS)
    beats_guessing = of_best - guess >= _STANDARD_ERRORS * sqrt(guess * (1 - guess) / len(best))
    stands_out = of_best > share or min(share, of_best) >= _NEARLY_ALL
    # No second route has checked a key that was typed in, so less is needed to doubt it.
    stands_out |= wrong.example.question.is_fixed and share >= _BEST_AGREEING
    return of_best >= _BEST_AGREEING and beats_guessing and stands_out


def _holds_in_every_wording(wrong: _WrongAnswer, sittings: Sequence[Sitting]) -> bool:
    """Whether students hold it however it is worded. If not, only one statement is at fault."""
    showed = defaultdict(list)
    for marked in (m for sitting in sittings for m in filter(is_readable, sitting.parts)):
        if wrong.name in marked.part.mistakes:
            texts = statements(marked.part)
            wording = frozenset(texts.get(x) for x in _departures(marked.part, wrong.name))
            showed[wording].append(wrong.name in marked.mark.misconceptions)
    return all(len(own) < LEAST_STUDENTS or fmean(own) > _GUESS for own in showed.values())


def _departures(part: Part, misconception: str) -> set[str]:
    """The answer that it leads to, or the boxes on which it differs from the key."""
    answer = part.mistakes[misconception]
    return set(answer) ^ set(part.key) if kind_of(part).control == "pick-many" else {answer}


def _covers(wrong: _WrongAnswer, other: _WrongAnswer) -> bool:
    """Whether the other is the same disagreement under another description."""
    if not other.name or other.is_misconception:
        return bool(wrong.labels & other.labels) and other.agreeing <= wrong.agreeing
    part = other.example.part
    return wrong.name in part.mistakes and other.answer in _departures(part, wrong.name)


def _accept_lines(quiz: Quiz, number: int, wrong_answers: Sequence[_WrongAnswer]) -> str:
    """The adjustments that accept these answers: one a label, as TOML refuses a key given twice."""
    entries = Entries(quiz)
    plain: dict[str, list[str]] = defaultdict(list)
    by_version: dict[str, list[str]] = defaultdict(list)
    for wrong in wrong_answers:
        part = wrong.example.part
        for label, text in _spellings(number, wrong):
            try:
                entries.accepted(label, text, key_stands=False)
            except QuizgenError:
                continue
            plain[label].append(text)
            break
        else:
            target = f'"{part.label}".{wrong.version}'
            by_version[target].append(wrong.example.mark.read or "")
    # A label can't have both forms, but its question's number can stand in for it.
    taken = {target.split('"')[1] for target in by_version}
    targets: dict[str, list[str]] = defaultdict(list, by_version)
    for label, texts in plain.items():
        spare = str(number) if label != str(number) else f"{label} "
        targets[f'"{spare if label in taken else label}"'] += texts
    return "\n".join(
        f"accept.{target} = {json.dumps(texts if texts[1:] else texts[0], ensure_ascii=False)}"
        for target, texts in targets.items()
    )


def _spellings(number: int, wrong: _WrongAnswer) -> list[tuple[str, str]]:
    """The labels and texts by which an `accept` entry could name it, the plainest first."""
    marked = wrong.example
    part, label = marked.part, _label(number, wrong)
    if wrong.name:
        ids = dict(zip(statements(part), part.names, strict=False))
        # Mathematics is plainer by its id than as TeX.
        names = [ids.get(wrong.answer) if "\\" in wrong.name else None, wrong.name]
        return [(label, name) for name in names if name]
    return [(part.label, kind_of(part).as_key(part, wrong.answer))]


def _label(number: int, wrong: _WrongAnswer) -> str:
    return wrong.example.part.label if len(wrong.labels) == 1 else str(number)


def _described(
    number: int, wrong: _WrongAnswer, answered: set[int], best: list[int], line: str, lang: str
) -> BadKey:
    part = wrong.example.part
    statement, answer = statements(part).get(wrong.answer, ""), ""
    if wrong.is_misconception:
        form, statement = "follows", wrong.name
    elif kind_of(part).control == "pick-many":
        form = "left_out" if wrong.answer in part.key else "picked"
    elif statement and part.options:
        form = "picked"
    else:
        form, answer = "judged" if statement else "gave", answer_markup(part, wrong.answer, lang)
        if part.options:
            answer = " → ".join(part.options[part.letters.index(x)] for x in wrong.answer)
    counts = len(wrong.agreeing), len(answered), len(wrong.agreeing.intersection(best)), len(best)
    may_be_key = wrong.example.question.is_fixed and kind_of(part).control != "pick-many"
    return BadKey(number, _label(number, wrong), form, statement, answer, *counts, line, may_be_key)
