"""Whether one variant renders, marks and agrees with its witness. Each check yields its faults."""

import re
from collections.abc import Iterator
from inspect import signature
from math import isclose
from typing import Any

from quizgen import markup
from quizgen.errors import ImpossibleValue, Message
from quizgen.formulas.comparing import values as values_at
from quizgen.grading.follow_through import key_follows
from quizgen.grading.kinds import kind_of
from quizgen.grading.marking import mark, shown_answer, shown_key
from quizgen.questions import givens
from quizgen.questions.draws import Rng
from quizgen.questions.template import Template
from quizgen.questions.unsupported import outside_code
from quizgen.questions.witness import About
from quizgen.quiz.formula_parts import call_at
from quizgen.quiz.record import Part, Question, Symbolic
from quizgen.quiz.variants import Variant
from quizgen.render.html import to_html

_WITNESSED_POINTS = 3
_LEFT_OVER = re.compile(
    r"\\[a-zA-Z]{2,}|\$[^$\s<][^$<]*[=^_]|&lt;&lt;|&gt;&gt;|%&gt;|\*\*|\| ?--"
    r"|\{\{ *[a-zA-Z][^{}]*\}\}|\{% "  # Jinja's usual delimiters
    r"|&lt;(?:/[a-z][a-z0-9]*|[bh]r ?/?)&gt;|&lt;!--"  # raw HTML
)


def rendering_faults(question: Question, lang: str) -> Iterator[Message]:
    texts = [question.stem, question.solution, question.hint]
    for part in question.parts:
        texts += [part.prompt, *part.options, *part.hints, *part.diagnoses.values()]
    return text_faults("\n".join(texts), lang)


def text_faults(whole: str, lang: str) -> Iterator[Message]:
    markup.parse(whole)
    to_html(whole, lang)
    if found := _LEFT_OVER.search(outside_code(whole)):
        yield Message("check.shown-as-typed", lang=lang, text=markup.plain_text(found[0]))


def marking_faults(question: Question, lang: str) -> Iterator[Message]:
    for part in question.parts:
        # The full stop takes the entry through the reader, as a learner's own spelling would.
        if mark(part, f"{shown_key(part, lang)}.").status != "right":
            yield Message("check.key-not-right", label=part.label, key=part.key)
        if not key_follows(question, part):
            yield Message("check.key-does-not-follow", label=part.label, key=part.key)
        for name, typed in part.mistakes.items():
            verdict = mark(part, shown_answer(part, typed, lang))
            if verdict.status not in ("wrong", "partial") or verdict.misconceptions[:1] != (name,):
                yield Message("check.mistake-not-diagnosed", name=name, typed=typed)


def witness_faults(
    variant: Variant, question: Question, known: dict[str, list[Any]]
) -> Iterator[Message]:
    """`known` keeps the witness's values, so that it never works the same givens twice."""
    witness = variant.template.second_route
    if witness is None:
        return
    offered = dict(variant.given)
    wanted = signature(witness).parameters
    if "listings" in wanted:
        page = markup.parse(question.stem + question.solution)
        offered["listings"] = [listing[0].text for listing in page.iter("pre")]
    asked = {name: offered[name] for name in wanted}
    case = repr((len(question.parts), asked))
    if case not in known:
        seen = witness(**asked)
        known[case] = [seen] if len(question.parts) == 1 else list(seen)
    values = known[case]
    if len(values) != len(question.parts):
        yield Message("check.witness-count", values=len(values), parts=len(question.parts))
        return
    for part, value in zip(question.parts, values, strict=True):
        if part.formula:
            yield from _formula_faults(part, part.formula, value)
        elif not _agrees(part, value):
            yield Message(
                "check.witness-differs", label=part.label, key=f"{part.value}", found=f"{value}"
            )


def _formula_faults(part: Part, formula: Symbolic, witness: Any) -> Iterator[Message]:
    """The witness is a function of the symbols. It returns None at a point too large for it."""
    points, compared = formula.scopes(), 0
    for point, key in zip(points, values_at(formula.tree(part.value), points), strict=True):
        seen = call_at(witness, point) if callable(witness) else witness
        if seen is None:
            continue
        compared += 1
        value, tolerance = seen if isinstance(seen, About) else (seen, 1e-12)
        if isinstance(key, str) or not isclose(key, value, rel_tol=1e-9, abs_tol=tolerance):
            found = ", ".join([f"{seen}", *(f"{name}={x}" for name, x in point.items())])
            yield Message("check.witness-differs", label=part.label, key=part.value, found=found)
            return
    if compared < min(len(points), _WITNESSED_POINTS):
        yield Message("check.witness-few-points", label=part.label, needed=_WITNESSED_POINTS)


def replay_faults(variant: Variant, question: Question) -> Iterator[Message]:
    """The recorded givens alone must lead to the same keys: `solve` and pins depend on it."""
    template = variant.template
    again = Variant(template, givens.from_json(template, question.given), 1, Rng())
    if [draft.part.value for draft in again.drafts] != [part.value for part in question.parts]:
        yield Message("check.replay-differs")


def repeat_faults(template: Template, seed: int) -> Iterator[Message]:
    """A seed must give the same givens again, or a quiz could not be repeated."""
    try:
        first, again = (givens.to_json(template.draw(Rng(seed), {})) for _ in range(2))
    except ImpossibleValue:  # a draw may refuse, and is then tried again
        return
    if changed := [name for name in first if first[name] != again[name]]:
        yield Message("check.unrepeatable", given=changed[0])


def _agrees(part: Part, value: Any) -> bool:
    if isinstance(value, About):
        return bool(abs(part.value - value.value) <= value.tolerance)
    return kind_of(part).agrees(part, value)
