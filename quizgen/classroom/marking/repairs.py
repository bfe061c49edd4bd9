"""Marking again under corrected keys and accepted second answers."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from quizgen.classroom.marking.key_changes import (
    Named,
    Typed,
    question_number,
    statement_name,
    statements,
    with_key,
)
from quizgen.errors import QuizgenError
from quizgen.grading.follow_through import followed_through
from quizgen.grading.kinds import kind_of
from quizgen.grading.marking import Mark, mark, mark_in
from quizgen.grading.result import MarkedPart, earlier_marks
from quizgen.quiz.record import Part, Question

# Why a mark is not simply the record's key applied to the answer.
Repair = Literal["corrected", "accepted", "scored", "given"]


class _Marking(Struct, frozen=True):
    """How one variant of a part is now marked."""

    part: Part  # with the corrected key, and without the mistakes that are accepted
    others: list[Part]  # a copy for each accepted answer, which is its key
    either_way: set[str]  # the options of a multi-select that may be ticked or not


class Repairs:
    """Both mappings are by the question's number."""

    def __init__(
        self, keys: Mapping[str, Typed], accepted: Mapping[str, Sequence[Named | Typed]]
    ) -> None:
        self._keys, self._accepted = keys, accepted

    def applied(self, parts: list[MarkedPart]) -> tuple[list[MarkedPart], dict[str, Repair]]:
        """The parts as now marked, and what was done to each label."""
        done: dict[str, Repair] = {}
        if not (self._keys or self._accepted):
            return parts, done
        repaired: list[MarkedPart] = []
        keyed: dict[str, Part] = {}  # by label, with the accepted answer that this student gave
        for marked in parts:
            label = marked.part.label
            number = question_number(label)
            if number in self._keys or number in self._accepted:
                marking = self._marking(marked.question, marked.part, number)
                if number in self._keys:
                    done[label] = "corrected"
                    marked = structs.replace(marked, mark=_mark_as(marked, marking.part))
                found, other = _best(marked, marking)
                if other:
                    keyed[label] = other
                elif keyed:
                    found = _followed(structs.replace(marked, mark=found), repaired, keyed)
                if other or found.credit > marked.mark.credit:
                    done[label] = "accepted"
                marked = structs.replace(marked, part=marking.part, mark=found)
            repaired.append(marked)
        return repaired, done

    def _marking(self, question: Question, part: Part, number: str) -> _Marking:
        rules = self._accepted.get(number, ())
        typed = [rule for rule in rules if isinstance(rule, Typed)]
        for rule in (*typed, *filter(None, [self._keys.get(number)])):
            if rule.part.label == part.label and rule.part.formula and part.number:
                raise QuizgenError("adjustments.asked-as-value", label=part.label)
        answers = [answer for rule in typed if (answer := rule.answer_in(question, part))]
        if correction := self._keys.get(number):
            part = with_key(part, correction.answer_in(question, part))
        named = [rule for rule in rules if isinstance(rule, Named) and part.label in rule.labels]
        names = {rule.misconception for rule in named}
        texts = {rule.statement for rule in named if rule.statement}
        picks = [x for x, text in statements(part).items() if statement_name(text) in texts]
        wrong = part.number.wrong_values() if part.number else part.mistakes.items()
        mistaken = [answer for name, answer in wrong if name in names]
        either_way: set[str] = set()
        if kind_of(part).control == "pick-many":
            either_way = set(picks).union(*(set(answer) ^ set(part.key) for answer in mistaken))
        else:
            answers += [*picks, *mistaken]
        others = [with_key(part, answer) for answer in answers]
        for name, answer in part.mistakes.items():
            is_free = bool(either_way) and set(answer) ^ set(part.key) <= either_way
            if is_free or any(mark(other, answer).is_key for other in others):
                names.add(name)
        mistakes = {name: x for name, x in part.mistakes.items() if name not in names}
        letters = zip(part.letters, part.reasons, strict=False)
        reasons = ["" if letter in either_way else reason for letter, reason in letters]
        part = structs.replace(part, mistakes=mistakes, reasons=reasons)
        return _Marking(part, others, either_way)


def _mark_as(marked: MarkedPart, part: Part) -> Mark:
    if marked.mark.note == "given-twice":
        return marked.mark
    return mark_in(marked.question, part, marked.typed)


def _best(marked: MarkedPart, marking: _Marking) -> tuple[Mark, Part | None]:
    """The best mark under any of the keys, and the accepted key if that is the one."""
    own, part, others = marked.mark, marking.part, marking.others
    held = tuple(name for name in own.misconceptions if name in part.mistakes)
    if marking.either_way and own.read:
        picks, key, free = set(own.read), set(part.key), marking.either_way
        if wanted := key - free | picks & free:
            others = [*others, with_key(part, "".join(sorted(wanted)))]
        held = mark(part, "".join(sorted(picks - free | key & free))).misconceptions
    best, chosen = own, None
    for other in others:
        if (found := _mark_as(marked, other)).credit > best.credit:
            best, chosen = found, other
    return structs.replace(best, misconceptions=held if best.credit < 1 else ()), chosen


def _followed(marked: MarkedPart, before: Sequence[MarkedPart], keyed: Mapping[str, Part]) -> Mark:
    """Follow-through refuses to carry some slips, such as 0, but an accepted answer is no slip."""
    question = marked.question
    parts = [keyed.get(part.label, part) for part in question.parts]
    as_accepted = structs.replace(question, parts=parts)
    return followed_through(as_accepted, marked.part, marked.mark, earlier_marks(before, question))
