"""Whether the wording of statements tells true from false, to a model that knows no subject."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from quizgen import markup
from quizgen.checking.trials import Fault
from quizgen.errors import Message
from quizgen.questions.draws import Rng
from quizgen.questions.template import Template
from quizgen.quiz.variants import draw
from quizgen.wording import LANGUAGES

MAX_ACCURACY = 0.58
MIN_STATEMENTS = 150  # with fewer, a model that only guesses would often pass that accuracy


class Statement(NamedTuple):
    text: str
    is_true: bool


def languages_to_try(templates: Sequence[Template]) -> list[str]:
    """Those in which the questions have enough statements, in more than one pool."""
    languages: list[str] = []
    for lang in LANGUAGES:
        pooled = _with_pools(templates, lang)
        count = sum(len(pool.true) + len(pool.false) for t in pooled for pool in t.pools)
        if len(pooled) > 1 and count >= MIN_STATEMENTS:
            languages.append(lang)
    return languages


def word_cue_faults(templates: Iterable[Template], lang: str) -> Iterator[Fault]:
    by_pool = _right_guesses(_statements_by_pool(templates, lang), lang)
    accuracy = fmean(is_right for pool in by_pool.values() for is_right in pool)
    if accuracy > MAX_ACCURACY:
        worst = sorted(by_pool, key=lambda name: -fmean(by_pool[name]))[:3]
        share, most = f"{accuracy:.0%}", f"{MAX_ACCURACY:.0%}"
        yield Fault(Message("check.words-tell", share=share, most=most, ids=", ".join(worst)))


def _with_pools(templates: Iterable[Template], lang: str) -> list[Template]:
    return [each for each in templates if each.pools and lang in each.text.languages]


def _statements_by_pool(templates: Iterable[Template], lang: str) -> dict[str, list[Statement]]:
    """By the id of their question."""
    found = {}
    for template in _with_pools(templates, lang):
        text = draw(template, Rng(template.id), lang)[0].text(lang)
        found[template.id] = [
            Statement(markup.plain_text(text.option(name)[0]), name in pool.true)
            for pool in template.pools
            for name in (*pool.true, *pool.false)
        ]
    return found


def _right_guesses(pools: Mapping[str, list[Statement]], lang: str) -> dict[str, list[bool]]:
    """For each pool, which statements a word model trained on the other pools gets right."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    right = {}
    for held_out, asked in pools.items():
        taught = [each for name, pool in pools.items() if name != held_out for each in pool]
        unit = "char" if lang == "zh" else "word"  # Chinese has no spaces between its words
        model = make_pipeline(
            CountVectorizer(analyzer=unit, ngram_range=(1, 2), binary=True),
            LogisticRegression(class_weight="balanced"),
        ).fit([each.text for each in taught], [each.is_true for each in taught])
        guessed = model.predict([each.text for each in asked])
        right[held_out] = [bool(g == each.is_true) for g, each in zip(guessed, asked, strict=True)]
    return right
