"""The built-in bank, held to `quizgen check` and to more than is asked of other banks."""

import contextlib
import re
from collections import Counter

import pytest

from quizgen import markup
from quizgen.checking.questions import try_question
from quizgen.checking.soundness import marking_faults, rendering_faults
from quizgen.errors import QuizgenError
from quizgen.questions import givens
from quizgen.questions.bank import open_bank
from quizgen.questions.draws import Rng
from quizgen.quiz.variants import draw
from quizgen.render import terminal
from quizgen.render.markdown import to_markdown
from quizgen.wording import LANGUAGES

BANK = open_bank()
each_question = pytest.mark.parametrize("template", BANK.templates(), ids=lambda t: t.id)


@each_question
def test_it_passes_a_short_check(template):
    """CI also runs `quizgen check` in full, which is too slow for every run of the tests."""
    seeds = 4 if template.fits else 30
    assert try_question(template.id, seeds=seeds, banks=BANK.choice).faults == []


@each_question
def test_it_teaches_in_both_languages_and_every_format(template):
    variant, _ = draw(template, Rng("teaching"), "en")
    console = terminal.console()
    for lang in LANGUAGES:
        question = variant.worded(lang)
        assert (lang == "zh") == bool(re.search("[一-鿿]", question.title))
        for text in (question.stem, question.solution):
            assert bool(to_markdown(text)) == bool(text)
            with console.capture() as shown:
                console.print(terminal.blocks(text))
            assert "\\frac" not in shown.get()
        for part in question.parts:
            options = [markup.plain_text(option) for option in part.options]
            assert not any(len(option) == 1 and option.isupper() for option in options)
    assert template.second_route or not any(part.number for part in question.parts)


@each_question
def test_odd_values_get_an_answer_or_a_message(template):
    usual = draw(template, Rng("odd"), "en")[1].given
    for name in usual:
        same = usual[name][:1] * len(usual[name]) if isinstance(usual[name], list) else "?"
        for value in (0, 1, -1, 10**9, [], [[]], same):
            with contextlib.suppress(QuizgenError):
                pins = givens.from_json(template, usual | {name: value})
                question = draw(template, Rng(), "en", pins=pins)[1]
                faults = [*rendering_faults(question, "en"), *marking_faults(question, "en")]
                if faults:
                    pytest.fail(f"{name}={value}: {faults}")


def test_the_bank_covers_the_syllabus():
    templates = BANK.templates()
    assert len(templates) >= 70
    assert {(t.topic, t.level) for t in templates} == {
        (topic, level) for topic in BANK.catalogue.topics for level in (1, 2, 3)
    }
    diagnosed = Counter(name for template in templates for name in template.diagnoses)
    assert diagnosed.keys() == BANK.catalogue.misconceptions.keys()


@pytest.mark.parametrize("name", BANK.catalogue.misconceptions)
def test_a_misconception_is_explained_in_both_languages(name):
    english, chinese = (BANK.catalogue.explain(name, lang) for lang in LANGUAGES)
    assert english.truth != chinese.truth
    for explanation in (english, chinese):
        for text in (explanation.belief, explanation.tempts, explanation.truth):
            assert terminal.inline(text).plain
