"""How many students gave each answer. Options are shuffled, so they are counted by their text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from quizgen.grading.kinds import kind_of
from quizgen.grading.result import MarkedPart
from quizgen.quiz.record import Part

_MOST_TEXTS = 24  # past this, options are listed only if they recur, as a pool's do


class Tally(Struct, frozen=True):
    """An option, or a kind of answer, and how many students gave it."""

    text: str  # inline markup; empty for answers that differ by version
    misconception: str
    chosen: int
    offered: int  # the students who could have given it
    right_for: int  # those of them for whom it was right


class Statement(Struct, frozen=True):
    """A prompt drawn from a pool, whichever part of the question held it."""

    part: Part  # one student's
    right: int
    answered: int


def is_readable(marked: MarkedPart) -> bool:
    return bool(marked.mark.read) and marked.mark.status != "unclear"


def marked_by_key(own: Iterable[MarkedPart], set_by_hand: Mapping[str, str]) -> list[MarkedPart]:
    """Without the parts whose points the instructor set. An accepted answer counts as a key."""
    return [m for m in own if set_by_hand.get(m.part.label, "accepted") == "accepted"]


def once_each(own: Sequence[MarkedPart]) -> Sequence[MarkedPart]:
    """One student's answers. A course site that draws parts apart may ask a claim twice."""
    first: dict[object, MarkedPart] = {}
    for marked in own:
        part = marked.part
        is_claim = part.prompt and kind_of(part).tallied_by == "statement"
        first.setdefault((marked.question.stem, part.prompt) if is_claim else part.label, marked)
    return list(first.values())


def is_pool(parts: Sequence[MarkedPart]) -> bool:
    """Whether a question's parts are statements or cases to judge, which differ by version."""
    if len({marked.question.stem for marked in parts}) > 1:
        return False
    if any(kind_of(m.part).control != "pick-one" for m in parts):
        return False
    keys = {(m.part.prompt, kind_of(m.part).key_text(m.part)) for m in parts}
    placed = {(marked.part.label, marked.part.prompt) for marked in parts}
    has_one_key = len(keys) == len(dict(keys))
    is_claims = all(kind_of(marked.part).tallied_by == "statement" for marked in parts)
    return has_one_key and (is_claims or len(placed) > len(dict(placed)))


def by_statement(answers: Iterable[MarkedPart]) -> list[Statement]:
    """The most often misjudged first."""
    groups = defaultdict(list)
    for marked in filter(is_readable, answers):
        groups[marked.part.prompt].append(marked)
    statements = [
        Statement(own[0].part, sum(m.mark.status == "right" for m in own), len(own))
        for own in groups.values()
    ]
    return sorted(statements, key=lambda s: (s.right / s.answered, -s.answered, s.part.prompt))


def tally(answers: Iterable[MarkedPart]) -> list[Tally]:
    """One part's answers: by option where its text means the same to all, or by what they show."""
    readable = list(filter(is_readable, answers))
    tallies = _by_option(readable)
    is_asked_alike = len({(m.question.stem, m.part.prompt) for m in readable}) == 1
    if len(tallies) <= _MOST_TEXTS:
        is_telling = is_asked_alike or all(t.right_for in (0, t.offered) for t in tallies)
    else:
        is_telling = is_asked_alike and sum(t.offered for t in tallies) >= 2 * len(tallies)
    if not tallies or not is_telling:
        tallies = _by_outcome(readable)
    return sorted(tallies, key=lambda t: (not t.right_for, -t.chosen / t.offered, t.text))


def _by_option(answers: Sequence[MarkedPart]) -> list[Tally]:
    if any(kind_of(marked.part).tallied_by != "option" for marked in answers):
        return []
    offers: dict[str, list[tuple[bool, bool, str]]] = defaultdict(list)
    for marked in answers:
        part, shows = marked.part, _option_shows(marked.part)
        for letter, text in zip(part.letters, part.options, strict=True):
            is_chosen = letter in (marked.mark.read or "")
            is_right = letter in part.key or (is_chosen and marked.mark.is_key)  # or accepted
            offers[text].append((is_chosen, is_right, shows.get(letter, "")))
    tallies = []
    for text, own in offers.items():
        chosen, right, names = zip(*own, strict=True)
        name = names[0] if len(set(names)) == 1 else ""
        tallies.append(Tally(text, name, sum(chosen), len(own), sum(right)))
    return tallies


def _option_shows(part: Part) -> dict[str, str]:
    """The misconception behind each wrong option."""
    mistakes = part.mistakes.items()
    return {letter: name for name, typed in mistakes for letter in typed if letter not in part.key}


def _by_outcome(answers: Sequence[MarkedPart]) -> list[Tally]:
    """Wholly right, showing a misconception, or neither."""
    if not answers:
        return []
    missed = [marked.mark for marked in answers if marked.mark.status != "right"]
    offered = Counter(name for marked in answers for name in marked.part.mistakes)
    shown = Counter(name for mark in missed for name in mark.misconceptions)
    size = len(answers)
    return [
        Tally("", "", size - len(missed), size, size),
        *(Tally("", name, shown[name], count, 0) for name, count in offered.items()),
        Tally("", "", sum(not mark.misconceptions for mark in missed), size, 0),
    ]
