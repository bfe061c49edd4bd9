"""What a spec's paper comes to, so that its author can weigh it against the time."""

from collections.abc import Sequence

from quizgen.decimals import trimmed
from quizgen.quiz.record import Question
from quizgen.wording import Language, words


def minutes_of(questions: Sequence[Question]) -> int:
    return sum(question.minutes for question in questions)


def paper_length(questions: Sequence[Question], lang: Language) -> str:
    t, minutes = words("commands", lang), minutes_of(questions)
    points = trimmed(sum(question.points for question in questions), 2)
    if not minutes:
        return t["points"].format(points=points)
    if own := sum(question.is_own for question in questions):
        return t["length_without_own"].format(points=points, minutes=minutes, own=own)
    return t["length"].format(points=points, minutes=minutes)
