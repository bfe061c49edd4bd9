"""Choosing and beginning a session: today's plan, practice, a lesson or an interview."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizgen.app.pages import go_to, language, on_study_thread, page, study, whole_number
from quizgen.interview.debrief import Debrief
from quizgen.interview.rounds import EASIEST, HARDEST, Interview
from quizgen.interview.screens import InterviewSummary
from quizgen.interview.session import InterviewSession
from quizgen.questions.draws import Rng
from quizgen.quiz import open_questions, selection
from quizgen.quiz.build import fresh_seed
from quizgen.quiz.selection import Filters
from quizgen.study.database import history_path
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.events import Continue
from quizgen.study.plan.goal import local_day
from quizgen.study.plan.session import PlanSession
from quizgen.study.plan.steps import LessonSession
from quizgen.study.practice import PracticeSession
from quizgen.study.queues import ReviewQueue
from quizgen.study.scheduling import utc_now
from quizgen.study.screens import AwaitsNext
from quizgen.study.session import Session

pages = Blueprint("starting", __name__)

_COUNTS_OFFERED = (5, 10, 20)
_MINUTES_OFFERED = (15, 30, 45, 60)


def is_under_way(name: str) -> bool:
    sitting = study().sittings.find(name, utc_now())
    return bool(sitting and not sitting.is_finished)


@pages.get("/practice")
@on_study_thread
def practice_form() -> ResponseReturnValue:
    bank, lang, now = study().bank, language(), utc_now()
    templates = selection.matching(bank, Filters(), lang)
    skills = study().history.learner_state().skills
    return page(
        "practice",
        topics={t.topic: bank.catalogue.topic_name(t.topic, lang) for t in templates},
        due=sum(t.id in skills and skills[t.id].card.is_due(now) for t in templates),
        counts=_COUNTS_OFFERED,
        is_under_way=is_under_way("practice"),
    )


@pages.get("/interview")
@on_study_thread
def interview_form() -> ResponseReturnValue:
    bank, lang = study().bank, language()
    topics = {q.topic for q in bank.interview_questions.values() if lang in q.languages}
    last = study().sittings.find("interview", utc_now())
    last_shown = last.session.screen.latest if last else ()
    in_order = sorted(topics, key=bank.catalogue.topic_order)
    return page(
        "interview",
        topics={topic: bank.catalogue.topic_name(topic, lang) for topic in in_order},
        minutes_offered=_MINUTES_OFFERED,
        is_under_way=is_under_way("interview"),
        has_debrief=any(isinstance(item, InterviewSummary) for item in last_shown),
    )


@pages.post("/start/plan")
@on_study_thread
def plan() -> ResponseReturnValue:
    bank, history, now = study().bank, study().history, utc_now()
    goal = history.journal.goal()
    if not goal or goal.day < local_day(now):
        return go_to("/goal")
    return _begin(
        "plan", goal, lambda: PlanSession(bank, history, _drawer(), goal, _queue(Filters()), now)
    )


@pages.post("/start/practice")
@on_study_thread
def practice() -> ResponseReturnValue:
    count = whole_number("count", 1, max(_COUNTS_OFFERED))
    filters = Filters(_ticked("topic"), misconceptions=_ticked("misconception"))
    return _begin(
        "practice",
        (count, filters),
        lambda: PracticeSession(study().history, _queue(filters), _drawer(), count),
    )


@pages.post("/start/lesson")
@on_study_thread
def lesson() -> ResponseReturnValue:
    bank, history = study().bank, study().history
    topic = bank.topic_id(request.form["topic"])
    return _begin("lesson", topic, lambda: LessonSession(bank, history, _drawer(), topic))


@pages.post("/start/interview")
@on_study_thread
def interview() -> ResponseReturnValue:
    bank, history, lang = study().bank, study().history, language()
    minutes = whole_number("minutes", 1, max(_MINUTES_OFFERED))
    level, filters = whole_number("level", EASIEST, HARDEST), Filters(_ticked("topic"))

    def make() -> InterviewSession:
        pool = open_questions.with_probes(bank, open_questions.matching(bank, filters, lang), lang)
        earlier = history.learner_state().open_skills
        rounds = Interview(bank, pool, level=level, seed=fresh_seed(), lang=lang, earlier=earlier)
        folder = history_path(bank.subject).with_name("interviews")
        debrief = Debrief(None, force=False, folder=folder)
        return InterviewSession(rounds, history, debrief, minutes)

    return _begin("interview", (minutes, level, filters), make)


def _begin(name: str, asked: object, make: Callable[[], Session[Any]]) -> ResponseReturnValue:
    """The page with the button has said what an opening screen would, so that is passed over."""
    now = utc_now()
    sitting = study().sittings.begin(name, asked, make, language(), now)
    while not sitting.has_begun or sitting.session.screen.awaits == AwaitsNext("extra"):
        sitting.send(Continue(), token=sitting.session.screen.token, now=now)
    study().sittings.save(name)
    return go_to(f"/study/{name}")


def _ticked(name: str) -> tuple[str, ...]:
    return tuple(request.form.getlist(name))


def _drawer() -> QuestionDrawer:
    return QuestionDrawer(study().bank, fresh_seed(), language())


def _queue(filters: Filters) -> ReviewQueue:
    bank = study().bank
    filters = filters.with_ids(bank)
    templates = selection.matching(bank, filters, language())
    return ReviewQueue(templates, filters.misconceptions, Rng(fresh_seed()))
