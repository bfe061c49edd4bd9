"""The page that grades itself: the student's paper, with verdicts, hints and solutions."""

from html import escape

import msgspec

from quizgen.formulas import tokens
from quizgen.grading.kinds import kind_of
from quizgen.grading.lead_ins import BEFORE_FORMULA
from quizgen.grading.marking import Mark
from quizgen.quiz.record import ANSWER_SLOT, Part, Quiz, Version
from quizgen.render.diagnosis import diagnosis
from quizgen.render.html_paper import fillable_page
from quizgen.render.trees import rule_of
from quizgen.render.verdicts import verdict_table
from quizgen.render.view import paper_and_key
from quizgen.wording import words

_STYLES = ("html/key.css", "html/self_check.css")
_READING = ("html/values.js", "html/parser.js", "html/arithmetic.js")
_FORMULAS = ("html/formulas.js", "html/formula_math.js")
_MARKING = ("html/follow_through.js", "html/marking.js", "html/summary.js", "html/self_check.js")
_ANSWER = '<span class="answer"></span>'  # the script puts the learner's answer here


class _Help(msgspec.Struct):
    """What the page adds to a part."""

    is_formula: bool
    hints: list[str]
    diagnoses: dict[str, str]  # by the id that the script looks for


def practice_page(quiz: Quiz, version: Version) -> bytes:
    lang = quiz.lang
    parts = {
        part.label: {
            "topic": question.topic,
            "points": part.points,
            "table": verdict_table(part, lang),
            "follows": rule_of(question, part),
        }
        for question, part in version.parts()
    }
    diagnosed = {name for _, part in version.parts() for name in part.mistakes}
    own, feedback, grading = (words(area, lang) for area in ("self_check", "feedback", "grading"))
    script_words = {
        **feedback,
        **own["script"],
        "hint": words("pages", lang)["hint"],
        "likely_belief": words("pages", lang)["likely_belief"],
        "comma": grading["comma"],
        "true": grading["true"],
        "false": grading["false"],
        "notes": {**grading["notes"], **own["notes"]},
    }
    has_formulas = any(part.formula for _, part in version.parts())
    spellings = _spellings() if has_formulas else None
    tables = msgspec.to_builtins({"parts": parts, "spellings": spellings})
    paper, key = paper_and_key(quiz, version)
    return fillable_page(
        "html/self_check.html",
        paper,
        styles=_STYLES,
        scripts=(*_READING, *(_FORMULAS if has_formulas else ()), *_MARKING),
        key=key,
        hints=["" if all(p.hints for p in q.parts) else q.hint for q in version.questions],
        helps={
            part.label: _Help(part.formula is not None, part.hints, _diagnoses(part, lang))
            for _, part in version.parts()
        },
        read_as=escape(feedback["read_as"] + feedback["between"]).format(read=_ANSWER),
        topics={question.topic: quiz.topics[question.topic] for question in version.questions},
        instructions=quiz.instructions,
        own=own,
        between=feedback["between"],
        doubts={**words("paper", lang)["doubts"], "unclear": own["unclear"]},
        data={**tables, "words": script_words},
        misconceptions={k: v for k, v in quiz.misconceptions.items() if k in diagnosed},
    )


def _diagnoses(part: Part, lang: str) -> dict[str, str]:
    """What each known mistake did, and the sentence on a slip at each option."""
    found = {
        f"told-{part.label}-{name}": told.replace(ANSWER_SLOT, _ANSWER)
        for name, told in part.diagnoses.items()
        if told
    }
    picks_many = kind_of(part).control == "pick-many"
    for letter in part.letters:
        read = "".join(sorted(set(part.key) ^ {letter})) if picks_many else letter
        for sentence in diagnosis(part, Mark("wrong", read=read), lang):
            found[f"slip-{part.label}-{letter}"] = sentence
    return found


def _spellings() -> dict[str, object]:
    """The tables by which `grade` reads a formula."""
    return {
        "lead_in": BEFORE_FORMULA.pattern,
        "tex": [(written.pattern, plain) for written, plain in (*tokens.TEX, *tokens.HABITS)],
        "raised": tokens.RAISED,
        "lowered": tokens.LOWERED,
        "plain": tokens.SPELLINGS,
        "greek": tokens.GREEK,
    }
