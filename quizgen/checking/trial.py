"""One question's trial over many seeds, in each of its languages."""

from collections.abc import Iterator
from time import process_time

from msgspec import Struct

from quizgen.checking import gaming, soundness
from quizgen.errors import QuizgenError
from quizgen.questions.bank import open_bank
from quizgen.questions.draws import Rng
from quizgen.questions.source import authored
from quizgen.questions.template import Template
from quizgen.quiz.record import Question
from quizgen.quiz.variants import Variant, draw

_REPLAYS = 5
# A fair question can look guessable in 200 draws by luck; in this many it can't.
_CONFIRMING_DRAWS = 1000


class Fault(Struct, frozen=True):
    problem: str
    seed: int | None = None  # `quizgen solve ID --seed SEED` shows it
    lang: str | None = None


class Trial(Struct):
    id: str
    witnessed: bool = False
    distinct: int = 0
    seconds: float = 0.0
    faults: list[Fault] = []


def try_question(template_id: str, *, seeds: int, banks: list[str]) -> Trial:
    trial, start = Trial(template_id), process_time()
    try:
        template = open_bank(banks).template(template_id)
        trial.witnessed = template.second_route is not None
        trial.faults = list(_faults(template, seeds, trial))
    except QuizgenError as error:
        trial.faults = [Fault(str(error))]
    trial.seconds = process_time() - start
    return trial


def _faults(template: Template, seeds: int, trial: Trial) -> Iterator[Fault]:
    languages = template.text.languages
    drawn: dict[str, list[Question]] = {lang: [] for lang in languages}
    for seed in range(1, seeds + 1):
        lang = languages[0]
        try:
            with authored(template.path):
                variant, first = draw(template, Rng(seed, template.id), lang)
                for lang in languages:
                    question = first if lang == languages[0] else variant.worded(lang)
                    drawn[lang].append(question)
                    if problem := next(_variant_faults(variant, question, seed, lang), None):
                        raise QuizgenError(problem)
        except QuizgenError as error:
            yield Fault(str(error), seed, lang)
            return
    questions = drawn[languages[0]]
    trial.distinct = gaming.distinct_variants(questions)
    if seeds < gaming.DRAWS:
        return
    if (distinct := gaming.distinct_variants(questions[: gaming.DRAWS])) < gaming.MIN_DISTINCT:
        yield Fault(
            f"only {distinct} distinct variants in {gaming.DRAWS} draws; it needs "
            f"{gaming.MIN_DISTINCT}"
        )
    seen = {name for question in questions for part in question.parts for name in part.mistakes}
    for name in template.diagnoses:
        if name not in seen:
            yield Fault(f"diagnoses= lists {name}, but no variant has that mistake")
    for lang, sample in drawn.items():
        if any(gaming.guessing_faults(sample)):
            more = range(seeds + 1, _CONFIRMING_DRAWS + 1)
            sample += [draw(template, Rng(seed, template.id), lang)[1] for seed in more]
            if faults := [Fault(problem, lang=lang) for problem in gaming.guessing_faults(sample)]:
                yield from faults
                return


def _variant_faults(variant: Variant, question: Question, seed: int, lang: str) -> Iterator[str]:
    yield from soundness.rendering_faults(question, lang)
    yield from soundness.marking_faults(question, lang)
    # The key is the same in every language but the listings may not be, so languages take turns.
    languages = variant.template.text.languages
    if lang == languages[seed % len(languages)]:
        yield from soundness.witness_faults(variant, question)
        if seed <= _REPLAYS:
            yield from soundness.replay_faults(variant, question)
            yield from soundness.repeat_faults(variant.template, seed)
