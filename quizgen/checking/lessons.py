"""Whether a lesson renders, its code prints what it says, and it teaches all of its topic."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import cast

from quizgen import markup
from quizgen.checking.soundness import text_faults
from quizgen.checking.trials import Fault
from quizgen.errors import Message
from quizgen.questions.bank import Bank
from quizgen.questions.lessons import Lesson
from quizgen.questions.source import authored
from quizgen.questions.witness import printed
from quizgen.quiz.lessons import WordedLesson, worded_lesson
from quizgen.wording import Language

_PYTHON, _OUTPUT = "language-python", "language-output"


def lesson_faults(bank: Bank, topic: str) -> Iterator[Fault]:
    lesson = bank.lessons[topic]
    yield from map(Fault, _coverage_faults(bank, lesson))
    for lang in lesson.text.languages:
        worded = worded_lesson(bank, topic, cast(Language, lang))
        yield from (Fault(problem, lang=lang) for problem in _text_faults(lesson, worded, lang))


def _coverage_faults(bank: Bank, lesson: Lesson) -> Iterator[Message]:
    """What the lesson's own bank has on its topic must be taught, here or in another lesson."""
    known = {*bank.ids(), *bank.catalogue.misconceptions, *bank.interview_questions}
    listed = [name for names in lesson.teaches.values() for name in names]
    for name in listed:
        if name not in known:
            yield Message("check.teaches-unknown", name=name)
    for name in lesson.quick_check:
        bank.template(name)
    home = next(folder for folder in bank.folders if lesson.path.is_relative_to(folder))
    own = [t for t in bank.templates() if t.topic == lesson.topic and t.path.is_relative_to(home)]
    for name in dict.fromkeys(name for t in own for name in (t.id, *t.diagnoses)):
        if not any(each.section_teaching(name) for each in bank.lessons.values()):
            yield Message("check.not-taught", name=name)


def _text_faults(lesson: Lesson, worded: WordedLesson, lang: str) -> Iterator[Message]:
    for section in lesson.teaches.keys() - {section.id for section in worded.sections}:
        yield Message("check.no-such-section", name=section)
    texts = [worded.opening, *(s.text for s in worded.sections), worded.summary, worded.terms]
    yield from text_faults("\n".join(texts), lang)
    # A listing inside a worked example is its question's, and is checked there.
    listings = [pre[0] for pre in markup.parse("".join(texts)).findall("pre")]
    for listing, after in zip_longest(listings, listings[1:]):
        if listing.get("class") == _PYTHON:
            with authored(lesson.text.path):
                output = printed(listing.text or "")
            is_shown = after is not None and after.get("class") == _OUTPUT
            if is_shown and output != (after.text or "").strip():
                yield Message("check.output-differs", output=output)
