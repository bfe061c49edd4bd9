"""Several options to tick. Wrong ticks cancel right ones."""

from typing import Any

from quizgen.grading.kinds.base import SOMETIMES_GUESSED, AnswerKind, Mark
from quizgen.grading.letters import TWO_LETTERS, read_picks
from quizgen.quiz.record import Part
from quizgen.wording import words


class MultiKind(AnswerKind):
    control = "pick-many"
    tallied_by = "option"

    def mark(self, part: Part, text: str) -> Mark:
        return _mark_picks(part, read_picks(text, part))

    def how_to_answer(self, part: Part, lang: str) -> str:
        return str(words("pages", lang)["how"]["multi"])

    def chance_of_guess(self, part: Part) -> float:
        return SOMETIMES_GUESSED

    def wrong_answer_count(self, part: Part) -> int:
        return 6

    def shown(self, answer: str, lang: str) -> str:
        return str(words("grading", lang)["comma"]).join(answer)

    def may_hold_comma(self, part: Part, text: str) -> bool:
        return bool(TWO_LETTERS.fullmatch(text))

    def agrees(self, part: Part, witnessed: Any) -> bool:
        return set(part.value) == set(witnessed)


MULTI = MultiKind()


def _mark_picks(part: Part, read: str) -> Mark:
    picks, key = set(read), set(part.key)
    if picks == key:
        return Mark("right", 1.0, read)
    right, wrong = len(key), max(1, len(part.options) - len(key))
    credit = (len(picks & key) * wrong - len(picks - key) * right) / (right * wrong)
    held = _diagnose_picks(part, picks)
    return Mark("partial", credit, read, held) if credit > 0 else Mark("wrong", 0.0, read, held)


def _diagnose_picks(part: Part, picks: set[str]) -> tuple[str, ...]:
    """The mistake typed exactly, or else those that each explain some of the answer's errors."""
    key = set(part.key)
    errors = picks ^ key
    explained = {name: set(typed) ^ key for name, typed in part.mistakes.items()}
    for name, departures in explained.items():
        if departures == errors:
            return (name,)
    if len(picks) == len(part.options):  # ticking everything shows no belief
        return ()
    held = [name for name, departures in explained.items() if departures and departures < errors]
    return tuple(sorted(held, key=lambda name: -len(explained[name])))
