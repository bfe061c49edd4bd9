"""A session of mixed steps: lessons, questions, spoken questions, coding tasks and recaps."""

from abc import abstractmethod
from datetime import datetime
from math import ceil

from msgspec.structs import replace

from quizgen.questions.bank import Bank
from quizgen.quiz.lessons import lessons_in, worded_lesson
from quizgen.quiz.plan import Entry
from quizgen.render.commands import same_setting
from quizgen.study.commands import Command, command_in, says_back
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.events import Continue, DontKnow, Event, Quit, TurnBack
from quizgen.study.history import History
from quizgen.study.plan.journal import Why
from quizgen.study.plan.recap import recap_of
from quizgen.study.plan.screens import (
    CodingTask,
    LessonPage,
    PlanItem,
    Recap,
    SpokenPrompt,
    StepHeading,
    TopicKnown,
)
from quizgen.study.plan.syllabus import Unit, UnitKind, title_of
from quizgen.study.practice import PracticeSummary, Questioner
from quizgen.study.preview import Reading
from quizgen.study.screens import (
    AwaitsAnswer,
    AwaitsContinue,
    AwaitsNext,
    AwaitsRating,
    AwaitsReply,
    Finished,
    Notice,
    TaskUnfinished,
)
from quizgen.study.session import Session, Step
from quizgen.study.spoken import SpokenAttempt
from quizgen.wording import LANGUAGES, Language


class StepSession(Session[PlanItem]):
    """Takes the learner through a step. A subclass says which comes next."""

    def __init__(
        self, bank: Bank, history: History, drawer: QuestionDrawer, *opening: PlanItem
    ) -> None:
        super().__init__(*opening)
        self._bank, self._history, self._lang = bank, history, drawer.lang
        self._questioner = Questioner(history, drawer)
        self._unit: Unit
        self._kind: UnitKind | None = None  # of the present step
        self._heading: StepHeading
        self._spoken: SpokenAttempt
        self._pages: list[LessonPage] = []  # of the present lesson
        self._page_number = 0  # of the one on the screen
        self._uses_bookmarks = True

    def event_for(self, line: str) -> Event:
        return TurnBack() if self._can_turn_back and says_back(line) else super().event_for(line)

    def work_ahead(self) -> None:
        self._questioner.work_ahead()

    def close(self) -> None:
        self._questioner.close()

    @property
    def lesson_heading(self) -> StepHeading:
        """The present lesson's, which only the screen of its first page holds."""
        return replace(self._heading, title=self._title(self._unit))

    @property
    def _can_turn_back(self) -> bool:
        return self.screen.awaits == AwaitsNext("page") and self._page_number > 1

    def _accepts(self, event: Event) -> bool:
        return self._can_turn_back if isinstance(event, TurnBack) else super()._accepts(event)

    def preview(self, text: str) -> Reading:
        return self._questioner.attempt.preview(text)

    def _switch_language(self, lang: Language) -> None:
        self._lang = lang
        self._questioner.switch_language(lang)
        if self._kind == "spoken":
            self._spoken.switch_language(lang)
        elif self._kind in ("lesson", "summary"):
            self._pages = [*map(self._reworded_page, self._pages)]

    def reworded(self, shown: object) -> object:
        match shown:
            case StepHeading("question"):
                return replace(shown, title=self._questioner.attempt.question.title)
            case StepHeading("spoken"):
                return replace(shown, title=self._spoken.script.title)
            case StepHeading():
                return replace(shown, title=self._title(self._unit))
            case LessonPage():
                return self._reworded_page(shown)
            case Recap():
                return self._recap(self._unit)
            case SpokenPrompt():
                return SpokenPrompt(self._spoken.script.question)
            case TopicKnown(name):
                catalogue = self._bank.catalogue
                ids = {
                    catalogue.topic_name(t, lang): t for t in catalogue.topics for lang in LANGUAGES
                }
                return TopicKnown(catalogue.topic_name(ids.get(name, name), self._lang))
            case _ if self._kind == "spoken" and not isinstance(shown, PracticeSummary):
                return self._spoken.reworded(shown)
            case _:
                return self._questioner.reworded(shown)

    def _reworded_page(self, page: LessonPage) -> LessonPage:
        if self._unit.id not in lessons_in(self._bank, self._lang):
            return page
        pages = self._pages_of(self._unit)
        return pages[page.number - 1] if len(pages) == page.count else page

    @abstractmethod
    def _advance(self, now: datetime) -> Step[PlanItem]:
        """Begin the next step, or finish."""

    @abstractmethod
    def _finish(self, now: datetime) -> Step[PlanItem]: ...

    def _note_end(self, now: datetime, *, skipped: bool = False) -> None:
        """The present step has just ended."""

    def _command_in(self, line: str) -> Command | None:
        match self.screen.awaits:
            case AwaitsAnswer():
                return self._questioner.attempt.command_in(line)
            case AwaitsReply() | AwaitsRating():
                return self._spoken.command_in(line)
            case _:
                return command_in(line)

    def _respond(self, event: Event, now: datetime) -> Step[PlanItem] | Notice:
        awaits = self.screen.awaits
        if isinstance(event, Quit):
            return self._finish(now)
        if isinstance(awaits, AwaitsContinue):
            return self._advance(now)
        if isinstance(awaits, AwaitsNext):
            return self._go_on(event, now)
        asker = self._questioner if isinstance(awaits, AwaitsAnswer) else self._spoken
        outcome = asker.respond(event, now)
        if not isinstance(outcome, Step):
            return outcome
        if outcome.awaits == AwaitsContinue():
            self._note_end(now)
        return Step([*outcome.items], outcome.awaits)

    def _go_on(self, event: Event, now: datetime) -> Step[PlanItem] | Notice:
        unit, skipped = self._unit, isinstance(event, DontKnow)
        if unit.kind == "coding":
            is_done = unit.id in self._history.journal.read().tasks
            if isinstance(event, Continue) and not is_done:
                return TaskUnfinished()
            skipped = not is_done
        elif isinstance(event, TurnBack):
            return self._turn_to(self._page_number - 1, now)
        elif self._page_number < len(self._pages) and not skipped:
            return self._turn_to(self._page_number + 1, now)
        self._note_end(now, skipped=skipped)
        return self._advance(now)

    def _begin(
        self, unit: Unit, heading: StepHeading, now: datetime, *before: PlanItem
    ) -> Step[PlanItem]:
        self._unit, self._kind, self._heading = unit, unit.kind, heading
        step = self._first_screen(unit, now)
        return Step([*before, heading, *step.items], step.awaits)

    def _title(self, unit: Unit) -> str:
        return title_of(unit, self._bank, self._lang)

    def _entry(self, unit: Unit) -> Entry:
        return Entry(unit.id)

    def _first_screen(self, unit: Unit, now: datetime) -> Step[PlanItem]:
        bank, lang = self._bank, self._lang
        match unit.kind:
            case "question":
                asked = self._questioner.ask(self._entry(unit))
                return Step([*asked.items], asked.awaits)
            case "spoken":
                question = bank.interview_questions[unit.id]
                spoken = SpokenAttempt(question, bank, self._history, lang, asks_follow_up=False)
                self._spoken = spoken
                return Step([SpokenPrompt(spoken.script.question)], AwaitsReply())
            case "coding":
                command = same_setting("code", "start", unit.id, banks=bank.choice, lang=lang)
                return Step([CodingTask(unit.id, ceil(unit.minutes), command)], AwaitsNext("task"))
            case "recap":
                self._pages, self._page_number = [], 0
                return Step([self._recap(unit)], AwaitsNext("recap"))
            case "summary" | "lesson":
                self._pages = self._pages_of(unit)
        marked = self._history.bookmarks().get(unit.id, 1) if self._uses_bookmarks else 1
        return self._turn_to(marked if 1 < marked < len(self._pages) else 1, now)

    def _recap(self, unit: Unit) -> Recap:
        assert unit.missed
        return recap_of(unit.missed, self._bank, self._history, self._lang)

    def _pages_of(self, unit: Unit) -> list[LessonPage]:
        lesson = worded_lesson(self._bank, unit.id, self._lang)
        if unit.kind == "summary":
            return [LessonPage(lesson.summary, None, 1, 1)]
        return [
            LessonPage(lesson.opening if n == 1 else "", section, n, len(lesson.sections))
            for n, section in enumerate(lesson.sections, 1)
        ] or [LessonPage(lesson.opening, None, 1, 1)]

    def _turn_to(self, number: int, now: datetime) -> Step[PlanItem]:
        self._page_number, topic, count = number, self._unit.id, len(self._pages)
        if self._unit.kind == "lesson":
            if number == count:
                self._history.journal.mark_read(topic, now=now)
            if self._uses_bookmarks or number == count:
                self._history.set_bookmark(topic, number if 1 < number < count else None)
        return Step([self._pages[number - 1]], AwaitsNext("page"))


class LessonSession(StepSession):
    """One topic's lesson, and then its quick check."""

    def __init__(
        self,
        bank: Bank,
        history: History,
        drawer: QuestionDrawer,
        topic: str,
        *,
        checks: bool = True,
        uses_bookmarks: bool = True,
    ) -> None:
        super().__init__(bank, history, drawer)
        self._uses_bookmarks = uses_bookmarks
        minutes = worded_lesson(bank, topic, drawer.lang).minutes
        asked = map(bank.template, bank.lessons[topic].quick_check if checks else ())
        self._units = [
            Unit("lesson", topic, topic, minutes),
            *(
                Unit("question", t.id, t.topic, t.minutes)
                for t in asked
                if drawer.lang in t.text.languages
            ),
        ]
        self._begun = 0

    def _advance(self, now: datetime) -> Step[PlanItem]:
        if self._begun == len(self._units):
            return self._finish(now)
        unit, *later = self._units[self._begun :]
        self._begun += 1
        why: Why = "new" if unit.kind == "lesson" else "check"
        step = self._begin(
            unit, StepHeading(unit.kind, why, self._title(unit), self._begun, None), now
        )
        self._questioner.expect(Entry(later[0].id) if later else None)
        return step

    def _finish(self, now: datetime) -> Step[PlanItem]:
        summary = self._questioner.summary()
        return Step([summary] if summary.answers else [], Finished())
