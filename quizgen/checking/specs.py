"""Checking an exam spec: that its papers can be made, and what each of its questions needs."""

from collections.abc import Callable, Iterator
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from quizgen import markup
from quizgen.checking import readability, soundness
from quizgen.checking.gaming import distinct_variants
from quizgen.checking.trials import Fault, Trial
from quizgen.errors import Message
from quizgen.grading.kinds import is_open
from quizgen.questions.bank import Bank
from quizgen.quiz.build import build, numbered_papers
from quizgen.quiz.own_text import unconverted_math
from quizgen.quiz.plan import Entry
from quizgen.quiz.record import Question
from quizgen.quiz.spec import Spec
from quizgen.quiz.spec_plan import plan_of
from quizgen.wording import Language

_SEED = "check"


class SpecTrial(NamedTuple):
    trial: Trial  # its id is the question's number
    question: Question  # the instructor's own is as it was written, before any shuffling


def try_spec(
    spec: Spec, bank: Bank, lang: Language, papers: int, advance: Callable[[], None]
) -> list[SpecTrial]:
    """Draw some papers, calling `advance` after each. Variety is left to the bank's own check."""
    seed = _SEED if spec.settings.seed is None else str(spec.settings.seed)
    plan = plan_of(spec, bank, seed, lang)
    # Which papers there will be is known only once the roster is.
    redraws = [redraw for redraw in plan.redraws if not redraw.paper]
    plan = replace(plan, banks=bank.choice, redraws=redraws)
    quiz = build(plan, numbered_papers(papers), advance)
    settles_math = spec.settings.math is not None or any(
        getattr(item.entry, "math", None) is not None for item in spec.items
    )
    trials, numbers = [], dict[str, int]()
    for number, entry in enumerate(plan.entries, 1):
        start, variants = process_time(), [v.questions[number - 1] for v in quiz.versions]
        problems = [problem for each in variants for problem in _faults(each, lang, settles_math)]
        if variants[0].is_fixed and numbers.setdefault(variants[0].template, number) != number:
            problems.append(Message("own.asked-twice", number=numbers[variants[0].template]))
        faults = [Fault(problem) for problem in {str(each): each for each in problems}.values()]
        distinct, seconds = distinct_variants(variants), process_time() - start
        trial = Trial(str(number), False, distinct, seconds, faults, "spec-question")
        trials.append(SpecTrial(trial, variants[0] if isinstance(entry, Entry) else entry))
    return trials


def _faults(question: Question, lang: Language, settles_math: bool) -> Iterator[Message]:
    if question.is_own:
        part = question.parts[0]
        texts = [question.stem, part.prompt, *part.options, question.solution]
        typed = None if settles_math else unconverted_math("\n".join(map(markup.plain_text, texts)))
        if typed:
            yield Message("own.unconverted-math", text=typed)
    else:
        yield from soundness.rendering_faults(question, lang)
    if not any(map(is_open, question.parts)):
        yield from soundness.marking_faults(question, lang)
        yield from readability.reading_faults(question)
