"""Today's session for a learner who has a goal."""

from datetime import datetime
from math import prod

from msgspec import Struct

from quizgen.grading.kinds import kind_of
from quizgen.grading.typed import plain_forms
from quizgen.questions.bank import Bank
from quizgen.quiz.plan import Entry
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.events import Continue, Event, Quit, SkipPlacement
from quizgen.study.history import History, new_key
from quizgen.study.plan.goal import Goal, local_day
from quizgen.study.plan.journal import TakenStep
from quizgen.study.plan.planner import PlannedStep, StudyPlan, make_plan, minutes_counted
from quizgen.study.plan.screens import (
    DayEnd,
    ExtraOffer,
    Overview,
    PlacementIntro,
    PlanItem,
    RecapIntro,
    StepHeading,
    TopicKnown,
)
from quizgen.study.plan.steps import StepSession
from quizgen.study.plan.syllabus import Unit, syllabus_of
from quizgen.study.queues import Queue, targeted
from quizgen.study.screens import AwaitsAnswer, AwaitsContinue, AwaitsNext, Finished, Notice
from quizgen.study.session import Step
from quizgen.wording import LANGUAGES, Language, words

EXTRA_QUESTIONS = 10


class _Begun(Struct, frozen=True):
    planned: PlannedStep
    at: datetime
    key: str


class PlanSession(StepSession):
    """Takes what is left of today's plan. If nothing is, it offers questions from `extra`."""

    def __init__(
        self,
        bank: Bank,
        history: History,
        drawer: QuestionDrawer,
        goal: Goal,
        extra: Queue,
        now: datetime,
    ) -> None:
        self._syllabus, self._goal, self._extra = syllabus_of(bank, drawer.lang), goal, extra
        self._plan = make_plan(self._syllabus, history.journal.read(), goal, now)
        super().__init__(bank, history, drawer, Overview(self._plan))
        self._opened, self._is_extra = now, not self._plan.today
        self._present: _Begun | None = None
        self._count = 0
        self._expect(self._plan.today)

    def event_for(self, line: str) -> Event:
        typed = plain_forms(line).lower().strip(" .!")
        skips = any(typed in words("plan", lang)["skip_placement"] for lang in LANGUAGES)
        return SkipPlacement() if skips and self._is_placing else super().event_for(line)

    @property
    def plan(self) -> StudyPlan:
        """As it stood when the present step began."""
        return self._plan

    @property
    def _is_placing(self) -> bool:
        asking = isinstance(self.screen.awaits, AwaitsAnswer)
        return asking and self._present is not None and self._present.planned.why == "placement"

    def _switch_language(self, lang: Language) -> None:
        super()._switch_language(lang)
        self._syllabus = syllabus_of(self._bank, lang)

    def _accepts(self, event: Event) -> bool:
        return self._is_placing if isinstance(event, SkipPlacement) else super()._accepts(event)

    def _respond(self, event: Event, now: datetime) -> Step[PlanItem] | Notice:
        awaits = self.screen.awaits
        if awaits == AwaitsNext("extra"):
            return self._next_extra(now) if isinstance(event, Continue) else self._finish(now)
        if isinstance(event, SkipPlacement):
            self._questioner.withdraw()
            self._note_end(now, skipped=True)
            return self._advance(now)
        # Reading the working takes time too, and so does a question that is left half done.
        half_done = isinstance(awaits, AwaitsAnswer) and self._questioner.attempt.responses
        if awaits == AwaitsContinue() or (isinstance(event, Quit) and half_done):
            self._note_end(now)
        return super()._respond(event, now)

    def _note_end(self, now: datetime, *, skipped: bool = False) -> None:
        if not self._present:
            return
        planned, unit, luck = self._present.planned, self._present.planned.unit, None
        if planned.why == "placement" and not skipped and self._questioner.attempt.is_flawless:
            parts = self._questioner.attempt.question.parts
            luck = prod(1 / (1 + kind_of(part).wrong_answer_count(part)) for part in parts)
        minutes = 0 if skipped else minutes_counted(now - self._present.at, unit.minutes)
        day = local_day(self._present.at)
        step = TakenStep(day, unit.kind, unit.id, planned.why, unit.minutes, minutes, skipped, luck)
        self._history.journal.note_step(self._present.key, step)

    def _replan(self, now: datetime) -> StudyPlan:
        record = self._history.journal.read()
        self._plan = make_plan(self._syllabus, record, record.goal or self._goal, now)
        return self._plan

    def _advance(self, now: datetime) -> Step[PlanItem]:
        if self._is_extra:
            return (
                self._next_extra(now) if self._count else Step([ExtraOffer()], AwaitsNext("extra"))
            )
        known, plan = self._plan.known_topics, self._replan(now)
        name = self._bank.catalogue.topic_name
        before: list[PlanItem] = [
            TopicKnown(name(topic, self._lang)) for topic in plan.known_topics if topic not in known
        ]
        # Midnight must not start a second day's work.
        if not plan.today or (self._count and local_day(now) != local_day(self._opened)):
            return Step([*before, *self._finish(now).items], Finished())
        planned, *later = plan.today
        if not self._count:
            self._opened = now
            before += [PlacementIntro()] if planned.why == "placement" else []
        if planned.unit.kind == "recap" and self._kind != "recap":
            before.append(RecapIntro())
        self._count += 1
        self._present, unit = _Begun(planned, now, new_key()), planned.unit
        left = plan.whole_minutes
        heading = StepHeading(unit.kind, planned.why, self._title(unit), self._count, left)
        step = self._begin(unit, heading, now, *before)
        self._expect(later)
        return step

    def _expect(self, steps: list[PlannedStep]) -> None:
        unit = next((step.unit for step in steps if step.unit.kind == "question"), None)
        self._questioner.expect(self._entry(unit) if unit else None)

    def _entry(self, unit: Unit) -> Entry:
        """A variant that can show an open misconception, so that the plan's questions clear it."""
        shown = self._history.learner_state().open_misconceptions
        return targeted(self._bank.template(unit.id), [each.id for each in shown])

    def _next_extra(self, now: datetime) -> Step[PlanItem]:
        if self._count == EXTRA_QUESTIONS:
            return self._finish(now)
        self._count += 1
        step = self._questioner.ask(self._extra.next(self._history.learner_state(), now).entry)
        title = self._questioner.attempt.question.title
        return Step(
            [StepHeading("question", "ahead", title, self._count, None), *step.items], step.awaits
        )

    def _finish(self, now: datetime) -> Step[PlanItem]:
        summary = self._questioner.summary()
        ending: list[PlanItem] = [] if self._is_extra else [DayEnd(self._replan(now))]
        return Step([*ending, *([summary] if summary.answers else [])], Finished())
