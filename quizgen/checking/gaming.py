"""Whether a question can be passed without knowing the subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

import msgspec

from quizgen import markup
from quizgen.errors import Message
from quizgen.grading.kinds import kind_of
from quizgen.quiz.record import Part, Question

DRAWS = 200
MIN_DISTINCT = 40
MAX_SAME_NUMBER = 0.25
MAX_EDGE_OVER_CHANCE = 0.10
_BY_LENGTH = {"longest": max, "shortest": min}  # the habits that are not a fixed choice


def distinct_variants(questions: Sequence[Question]) -> int:
    return len({msgspec.json.encode(question.given) for question in questions})


def needs_variety(questions: Sequence[Question]) -> bool:
    """Only a derivation, which has no number to work out, may be the same for everyone."""
    return not all(
        any(part.formula for part in q.parts) and not any(part.number for part in q.parts)
        for q in questions
    )


def guessing_faults(questions: Sequence[Question]) -> Iterator[Message]:
    by_label = defaultdict(list)
    for question in questions:
        for part in question.parts:
            by_label[part.label].append(part)
    for label, parts in by_label.items():
        keys = Counter(part.key for part in parts if part.number)
        for key, count in keys.most_common(1):
            if count > MAX_SAME_NUMBER * len(parts):
                share = f"{count / len(parts):.0%}"
                yield Message("check.same-key", key=key, label=label, share=share)
        edges: dict[str, float] = defaultdict(float)
        for part in parts:
            for habit, edge in _edges(part):
                edges[habit] += edge / len(parts)
        for habit, edge in edges.items():
            if edge > MAX_EDGE_OVER_CHANCE:
                yield _guessable(habit, label, points=round(edge * 100))


def _guessable(habit: str, label: str, points: int) -> Message:
    if habit == "longest":
        return Message("check.longest-pays", label=label, points=points)
    if habit == "shortest":
        return Message("check.shortest-pays", label=label, points=points)
    return Message("check.choice-pays", choice=habit, label=label, points=points)


def _edges(part: Part) -> Iterator[tuple[str, float]]:
    """For each way of guessing: 1 if it picks a right answer here, else 0, minus its chance."""
    kind = kind_of(part)
    match kind.control:
        case "pick-one":
            right = {part.key}
        case "pick-many":
            right = set(part.key)
        case "sequence":  # the habit picks what comes first
            right = {part.key[0]}
        case "line" | "essay":
            return
        case _:
            assert_never(kind.control)
    choices = kind.choices(part)
    chance = len(right) / len(choices)
    yield from ((choice, (choice in right) - chance) for choice in choices)
    if part.options and kind.control != "sequence":
        sizes = [len(markup.plain_text(option)) for option in part.options]
        for habit, extreme in _BY_LENGTH.items():
            picked = [a for a, size in zip(choices, sizes, strict=True) if size == extreme(sizes)]
            yield habit, sum(a in right for a in picked) / len(picked) - chance
