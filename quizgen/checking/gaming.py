"""Whether a question can be passed without knowing the subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from quizgen import markup
from quizgen.quiz.record import Part, Question

DRAWS = 200
MIN_DISTINCT = 40
MAX_SAME_NUMBER = 0.25
MAX_EDGE_OVER_CHANCE = 0.10


def distinct_variants(questions: Sequence[Question]) -> int:
    return len({msgspec.json.encode(question.given) for question in questions})


def guessing_faults(questions: Sequence[Question]) -> Iterator[str]:
    by_label = defaultdict(list)
    for question in questions:
        for part in question.parts:
            by_label[part.label].append(part)
    for label, parts in by_label.items():
        keys = Counter(part.key for part in parts if part.kind == "number")
        for key, count in keys.most_common(1):
            if count > MAX_SAME_NUMBER * len(parts):
                yield f"{key} is the key of part {label} {count / len(parts):.0%} of the time"
        edges: dict[str, float] = defaultdict(float)
        for part in parts:
            for habit, edge in _edges(part):
                edges[habit] += edge / len(parts)
        for habit, edge in edges.items():
            if edge > MAX_EDGE_OVER_CHANCE:
                yield f"picking {habit} in part {label} beats chance by {edge * 100:.0f} points"


def _edges(part: Part) -> Iterator[tuple[str, float]]:
    """For each blind habit, whether it picks a right answer here, less the chance of that."""
    if part.kind == "truefalse":
        yield from ((answer, (answer == part.key) - 0.5) for answer in ("true", "false"))
    elif part.options:
        right = part.key[0] if part.kind == "order" else part.key
        chance = len(right) / len(part.options)
        yield from ((letter, (letter in right) - chance) for letter in part.letters)
        if part.kind != "order":
            sizes = [len(markup.plain_text(option)) for option in part.options]
            longest = [a for a, size in zip(part.letters, sizes, strict=True) if size == max(sizes)]
            yield "the longest option", sum(a in right for a in longest) / len(longest) - chance
