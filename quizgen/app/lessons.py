"""The list of lessons, each lesson as one page to look things up in, and the demonstration."""

from functools import cache
from typing import Any

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from quizgen.app.pages import language, on_study_thread, page, study
from quizgen.quiz.lessons import lessons_in, worded_lesson
from quizgen.study.drawing import FITTING
from quizgen.study.scheduling import utc_now
from quizgen.wording import Language, words

pages = Blueprint("lessons", __name__)

_DEMO_SEED = "7"  # one run, so that a reload or another language shows the same trees


@pages.get("/lessons")
@on_study_thread
def contents() -> ResponseReturnValue:
    bank, lang = study().bank, language()
    lessons, read = lessons_in(bank, lang), study().history.journal.read().lessons
    sitting = study().sittings.find("lesson", utc_now())
    under_way = [sitting.request] if sitting and not sitting.is_finished else []
    under_way += [topic for topic in study().history.bookmarks() if topic in lessons]
    return page(
        "lessons",
        w=words("lessons", lang),
        lessons=lessons,
        read=read,
        under_way=under_way,
        next=next(iter(under_way + [topic for topic in lessons if topic not in read]), None),
        has_demo=bank.choice.built_in,
    )


@pages.get("/lessons/<topic>")
@on_study_thread
def lesson(topic: str) -> ResponseReturnValue:
    bank, lang = study().bank, language()
    if topic not in bank.lessons:
        abort(404)
    return page("lesson", w=words("lessons", lang), lesson=worded_lesson(bank, topic, lang))


@pages.get("/demo")
def demo() -> ResponseReturnValue:
    if not study().bank.choice.built_in:
        abort(404)
    return page("demo", **demo_in(language()))


@cache
def demo_in(lang: Language) -> dict[str, Any]:
    from quizgen.demo.page import SCRIPTS, STYLES, demo_values

    with FITTING:
        return {"styles": STYLES, "scripts": SCRIPTS, **demo_values(_DEMO_SEED, lang)}
