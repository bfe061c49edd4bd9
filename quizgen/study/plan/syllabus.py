"""What a plan needs to know of a bank: each thing to study, its topic and its minutes."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec import Struct

from quizgen.questions.bank import Bank
from quizgen.quiz.lessons import lessons_in
from quizgen.wording import Language

# A summary is a lesson's key points, which stand in for it when time is short.
# A recap is a few lines on a miss, which stand in for another try.
UnitKind = Literal["lesson", "summary", "question", "spoken", "coding", "recap"]

SUMMARY_MINUTES, RECAP_MINUTES = 1, 0.5
_WITHOUT_FOLLOW_UP = 0.5  # of an open question's minutes: a plan leaves follow-ups to the interview


class Unit(Struct, frozen=True, cache_hash=True):
    """One thing to study. The id of a lesson or a summary is its topic."""

    kind: UnitKind
    id: str
    topic: str  # empty for a coding task
    minutes: float
    level: int = 1
    core: bool = True
    fits: bool = False  # it fits a model, and so is slow to draw
    quick_check: tuple[str, ...] = ()
    missed: "Unit | None" = None  # what a recap is of


class Syllabus:
    def __init__(self, units: Iterable[Unit]) -> None:
        """`units` has each kind in teaching order."""
        self.units = list(units)
        self._by_key = {(unit.kind, unit.id): unit for unit in self.units}
        self.topics = list(dict.fromkeys(unit.topic for unit in self.units if unit.topic))

    def find(self, kind: UnitKind, name: str) -> Unit | None:
        return self._by_key.get((kind, name))

    def of(self, *kinds: UnitKind) -> list[Unit]:
        return [unit for unit in self.units if unit.kind in kinds]

    def quick_check(self, lesson: Unit) -> list[Unit]:
        return [unit for name in lesson.quick_check if (unit := self.find("question", name))]


@cache
def syllabus_of(bank: Bank, lang: Language) -> Syllabus:
    """All that has the language, but for labs. In a bank with no core question, all are core."""
    templates = [t for t in bank.templates() if lang in t.text.languages and not t.lab]
    spoken = [q for q in bank.interview_questions.values() if lang in q.languages]
    unmarked = not any(template.core for template in templates)
    units = [
        Unit("question", t.id, t.topic, t.minutes, t.level, t.core or unmarked, t.fits)
        for t in templates
    ]
    units += [
        Unit("spoken", q.id, q.topic, q.minutes * _WITHOUT_FOLLOW_UP, q.level, q.core or unmarked)
        for q in spoken
    ]
    for topic, lesson in lessons_in(bank, lang).items():
        check = tuple(lesson.quick_check)
        units.append(Unit("lesson", topic, topic, lesson.minutes, quick_check=check))
        units.append(Unit("summary", topic, topic, min(SUMMARY_MINUTES, lesson.minutes)))
    units.sort(key=lambda unit: (bank.catalogue.topic_order(unit.topic), unit.level))
    for task in bank.coding_tasks.values():
        about = task.definition
        units.append(Unit("coding", task.id, "", about.minutes, about.level, about.core))
    return Syllabus(units)


def title_of(unit: Unit, bank: Bank, lang: Language) -> str:
    match unit.kind:
        case "recap":
            assert unit.missed
            return title_of(unit.missed, bank, lang)
        case "lesson" | "summary":
            return bank.lessons[unit.id].text.title(lang)
        case "question":
            return bank.template(unit.id).text.title(lang)
        case "spoken":
            return bank.interview_questions[unit.id].title(lang)
        case "coding":
            return bank.coding_tasks[unit.id].text(lang).title or unit.id
