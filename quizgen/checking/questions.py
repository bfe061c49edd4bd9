"""One question's trial over many seeds, in each of its languages."""

from collections.abc import Callable, Iterator
from itertools import product
from time import process_time
from typing import Any

from quizgen.bank_choice import BankChoice
from quizgen.checking import gaming, readability, soundness
from quizgen.checking.trials import Fault, Trial
from quizgen.errors import Message, QuizgenError
from quizgen.questions.bank import open_bank
from quizgen.questions.draws import Rng
from quizgen.questions.source import authored
from quizgen.questions.template import Template
from quizgen.quiz.record import Question
from quizgen.quiz.variants import Variant, draw

_REPLAYS = 5
# A fair question can look guessable in 200 draws by luck; in this many it can't.
_CONFIRMING_DRAWS = 1000


def try_question(
    template_id: str, *, seeds: int, banks: BankChoice, advance: Callable[[], None] = lambda: None
) -> Trial:
    """`advance` is called after each seed."""
    trial, start = Trial(template_id), process_time()
    try:
        bank = open_bank(banks)
        template = bank.template(template_id)
        for name, lang in product(template.diagnoses, template.text.languages):
            bank.catalogue.explain(name, lang)  # raises if it can't be worded
        trial.witnessed = template.second_route is not None
        drawn = _draw_sound_variants(template, seeds, advance)
        if isinstance(drawn, Fault):
            trial.faults = [drawn]
        else:
            questions = drawn[template.text.languages[0]]
            trial.distinct = gaming.distinct_variants(questions)
            if seeds >= gaming.DRAWS:
                trial.faults = [*_variety_faults(template, questions), *_guessable(template, drawn)]
    except QuizgenError as error:
        trial.faults = [Fault(error)]
    trial.seconds = process_time() - start
    return trial


def _draw_sound_variants(
    template: Template, seeds: int, advance: Callable[[], None]
) -> dict[str, list[Question]] | Fault:
    """Each seed's variant by language, or the first fault in one."""
    languages = template.text.languages
    drawn: dict[str, list[Question]] = {lang: [] for lang in languages}
    checker = _VariantChecker()
    for seed in range(1, seeds + 1):
        lang = languages[0]
        try:
            with authored(template.path):
                variant, first = draw(template, Rng(seed, template.id), lang)
                for lang in languages:
                    question = first if lang == languages[0] else variant.worded(lang)
                    if problem := next(checker.faults(variant, question, seed, lang), None):
                        return Fault(problem, seed, lang)
                    drawn[lang].append(question)
        except QuizgenError as error:
            return Fault(error, seed, lang)
        advance()
    return drawn


def _variety_faults(template: Template, questions: list[Question]) -> Iterator[Fault]:
    distinct = gaming.distinct_variants(questions[: gaming.DRAWS])
    if template.draws and distinct < gaming.MIN_DISTINCT and gaming.needs_variety(questions):
        yield Fault(
            Message(
                "check.few-variants",
                distinct=distinct,
                draws=gaming.DRAWS,
                needed=gaming.MIN_DISTINCT,
            )
        )
    seen = {name for question in questions for part in question.parts for name in part.mistakes}
    for name in template.diagnoses:
        if name not in seen:
            yield Fault(Message("check.unused-diagnosis", name=name))


def _guessable(template: Template, drawn: dict[str, list[Question]]) -> list[Fault]:
    """The ways of guessing that beat chance. More draws must confirm what the first show."""
    if not template.draws:  # a fixed question has one key, which some habit is bound to find
        return []
    for lang, sample in drawn.items():
        if any(gaming.guessing_faults(sample)):
            seeds = range(len(sample) + 1, _CONFIRMING_DRAWS + 1)
            more = [draw(template, Rng(seed, template.id), lang)[1] for seed in seeds]
            if problems := list(gaming.guessing_faults(sample + more)):
                return [Fault(problem, lang=lang) for problem in problems]
    return []


class _VariantChecker:
    """Checks one question's variants. One that is drawn again, to the letter, is checked once."""

    def __init__(self) -> None:
        self._checked: set[tuple[str, str]] = set()
        self._witnessed: set[tuple[str, str]] = set()
        self._witness_values: dict[str, list[Any]] = {}

    def faults(
        self, variant: Variant, question: Question, seed: int, lang: str
    ) -> Iterator[Message]:
        whole = lang, repr(question)
        if whole not in self._checked:
            self._checked.add(whole)
            yield from soundness.rendering_faults(question, lang)
            yield from soundness.marking_faults(question, lang)
            yield from readability.reading_faults(question)
        # The key is the same in every language but the listings may not be, so they take turns.
        languages = variant.template.text.languages
        if lang == languages[seed % len(languages)]:
            if whole not in self._witnessed:
                self._witnessed.add(whole)
                yield from soundness.witness_faults(variant, question, self._witness_values)
            if seed <= _REPLAYS:
                yield from soundness.replay_faults(variant, question)
                yield from soundness.repeat_faults(variant.template, seed)
