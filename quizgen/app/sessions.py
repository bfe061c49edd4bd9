"""A session's one page: a form becomes an event, and the session's screen becomes the page."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from quizgen.app.pages import go_to, language, on_study_thread, page, study
from quizgen.app.screen_view import screen_view
from quizgen.decimals import trimmed
from quizgen.grading.marking import answer_markup, explain
from quizgen.interview.debrief import weak_topics
from quizgen.interview.screens import Ending, InterviewSummary
from quizgen.interview.session import InterviewSession
from quizgen.render.html import to_html
from quizgen.study.events import (
    AskExplanation,
    AskHint,
    Continue,
    DontKnow,
    Event,
    Quit,
    Rate,
    SaveDraft,
    SkipPlacement,
    Submit,
    TurnBack,
)
from quizgen.study.plan.outline import today_text
from quizgen.study.scheduling import utc_now
from quizgen.study.screens import AwaitsAnswer, AwaitsReply
from quizgen.study.session import EventRefused, Session
from quizgen.study.sittings import Sitting
from quizgen.templating import template
from quizgen.wording import words

pages = Blueprint(
    "sessions", __name__, url_prefix="/study/<any(plan,practice,lesson,interview):name>"
)

_BUTTONS: dict[str, Event] = {
    "continue": Continue(),
    "back": TurnBack(),
    "hint": AskHint(),
    "explain": AskExplanation(),
    "skip": DontKnow(),
    "skip-placement": SkipPlacement(),
    "quit": Quit(),
}
_STARTS = {"plan": "/", "practice": "/practice", "lesson": "/lessons", "interview": "/interview"}


@pages.get("")
@on_study_thread
def show(name: str) -> ResponseReturnValue:
    sitting = _sitting(name)
    html = _page(name, sitting)
    if not sitting.is_finished:
        sitting.session.work_ahead()
    return html


@pages.post("")
@on_study_thread
def act(name: str) -> ResponseReturnValue:
    sitting, token, now = _sitting(name), request.form["token"], utc_now()
    session = sitting.session
    event = _event(session) if token == session.screen.token else Continue()
    try:
        if event == Quit() and isinstance(session.screen.awaits, AwaitsReply):
            sitting.send(SaveDraft(request.form.get("answer", "")), token=token, now=now)
        sitting.send(event, token=token, now=now)
    except EventRefused as refused:
        return _page(name, sitting, refused.worded(language())), 409
    study().sittings.save(name)
    return go_to(request.path)


@pages.post("/preview")
@on_study_thread
def preview(name: str) -> ResponseReturnValue:
    session, lang = _sitting(name).session, language()
    screen = session.screen
    if request.form["token"] != screen.token or not isinstance(screen.awaits, AwaitsAnswer):
        return ""
    text = request.form["answer"]
    if not isinstance(_typed(session, text), Submit):
        return ""
    html = template("app/reading.html").render(
        app_words=words("app", lang), reading=session.preview(text)
    )
    return to_html(html, lang)


def _sitting(name: str) -> Sitting:
    sitting = study().sittings.in_language(name, language(), utc_now())
    return sitting or abort(go_to(_STARTS[name]))


def _event(session: Session[Any]) -> Event:
    form, awaits = request.form, session.screen.awaits
    match form.get("do", "answer"):
        case "answer" if isinstance(awaits, AwaitsAnswer):
            return _typed(session, "".join(form.getlist("answer")))
        case "answer":
            return Submit(form.get("answer", ""))
        case "rate":
            return Rate(frozenset(form.getlist("point", type=int)))
        case "made":
            return Rate(frozenset([1]))
        case "missed":
            return Rate(frozenset())
        case button:
            return _BUTTONS.get(button) or abort(400)


def _typed(session: Session[Any], text: str) -> Event:
    """Typing "idk" or "?" does what it does in the terminal. Leaving takes a button."""
    event = session.event_for(text)
    return event if isinstance(event, DontKnow | AskHint | AskExplanation) else Submit(text)


def _page(name: str, sitting: Sitting, refusal: str = "") -> str:
    session, lang = sitting.session, language()
    summary = next((s for s in session.screen.latest if isinstance(s, InterviewSummary)), None)
    if summary and isinstance(session, InterviewSession):
        return _debrief_page(session, summary)
    return page(
        "session",
        view=screen_view(sitting, study().bank, study().history, utc_now()),
        study_words=words("study", lang),
        plan_words=words("plan", lang),
        interview_words=words("interview", lang),
        feedback_words=words("feedback", lang),
        name=name,
        start=_STARTS[name],
        refusal=refusal,
        answer_markup=answer_markup,
        explain=explain,
        today_text=today_text,
        trimmed=trimmed,
    )


def _debrief_page(session: InterviewSession, summary: InterviewSummary) -> str:
    values = session.debrief()
    values["drill"] = None  # a button stands for the command
    return page(
        "debrief",
        styles=["html/key.css", "interview/debrief.css"],
        file=summary.debrief,
        ending=next((s.why for s in session.screen.latest if isinstance(s, Ending)), None),
        weak=weak_topics(values["interview"]),
        **values,
    )
