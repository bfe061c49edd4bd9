"""The screens of a day's session, and of a lesson, as text."""

from datetime import datetime

from rich.text import Text

from quizgen.questions.bank import Bank
from quizgen.render import terminal
from quizgen.render.commands import same_setting
from quizgen.study.plan.outline import outline, today_text
from quizgen.study.plan.planner import StudyPlan
from quizgen.study.plan.screens import (
    CodingTask,
    DayEnd,
    ExtraOffer,
    LessonPage,
    Overview,
    PlacementIntro,
    PlanItem,
    SpokenPrompt,
    StepHeading,
    TopicKnown,
)
from quizgen.study.plan.session import EXTRA_QUESTIONS
from quizgen.study.practice import ClearedMisconceptions, PracticeSummary
from quizgen.study.screens import AwaitsNext, FollowUp, ModelAnswer, RedFlags, Rubric
from quizgen.terminal.lessons import section_view
from quizgen.terminal.practice import show_results
from quizgen.terminal.shell import Shell
from quizgen.wording import Language, words


class PlanShell(Shell[PlanItem]):
    def __init__(self, bank: Bank, lang: Language, now: datetime) -> None:
        super().__init__(lang)
        self._bank, self._now = bank, now
        self._has_shown_commands = False
        self._page: LessonPage | None = None  # the latest that was shown of the present step

    def show_item(self, item: PlanItem) -> None:
        t, show = words("plan", self.lang), self.console.print
        match item:
            case Overview(plan):
                self._show_overview(plan)
            case ExtraOffer():
                show(Text(t["extra"].format(count=EXTRA_QUESTIONS)))
            case PlacementIntro():
                self.say(Text(t["placement"], "cyan"))
            case TopicKnown(name):
                self.say(terminal.plain(t["topic_known"].format(name=name), "bold green"))
            case StepHeading():
                self._page = None
                self._show_step_heading(item)
            case LessonPage():
                self._show_page(item)
            case SpokenPrompt(question):
                show(terminal.blocks(question))
            case CodingTask(_, minutes, command):
                show(Text(t["task"].format(minutes=minutes)))
                show(f"  {command}", soft_wrap=True)
            case DayEnd(plan):
                self.say(Text(today_text(plan, self.lang), "bold"))
                again = t["come_back"] if plan.days_left > 1 else t["run_again"]
                show(Text(t["go_on"] if plan.today else again))
                show(f"  {self._command('practice')}", soft_wrap=True)
            case ModelAnswer() | Rubric() | RedFlags() | FollowUp():
                self.show_spoken_item(item)
            case ClearedMisconceptions() | PracticeSummary():
                show_results(self, item, self._command("progress"))
            case _:
                self.show_question_item(item)

    def pause_text(self, pause: AwaitsNext) -> str:
        if not self._page or self._page.count == 1:
            return super().pause_text(pause)
        t, number = words("lessons", self.lang), self._page.number
        how = t["on_or_back"] if number > 1 else super().pause_text(pause)
        return t["place"].format(number=number, count=self._page.count, how=how)

    def _show_page(self, page: LessonPage) -> None:
        if not self._page and page.number > 1:
            self.console.print(Text(words("lessons", self.lang)["resumed"], "cyan"))
        self._page = page
        if page.opening:
            self.console.print(terminal.blocks(page.opening))
        if page.section:
            self.console.print(section_view(page.section))

    def _command(self, name: str) -> str:
        return same_setting(name, banks=self._bank.choice, lang=self.lang)

    def _show_overview(self, plan: StudyPlan) -> None:
        said, show = outline(plan, self._bank, self.lang, self._now), self.console.print
        show(Text(said.goal, "bold"))
        if said.shortfall:
            show(Text(said.shortfall, "yellow"))
            show(terminal.hanging(*(("•", terminal.plain(line)) for line in said.left_out)))
            show(Text(said.remedy, "yellow"))
            show()
        show(Text(said.today))

    def _show_step_heading(self, heading: StepHeading) -> None:
        t, is_asked = words("plan", self.lang), heading.kind in ("question", "spoken")
        if is_asked and not self._has_shown_commands:
            self._has_shown_commands = True
            self.console.print()
            self.show_commands()
        about = [
            heading.title,
            t["kinds"][heading.kind],
            t["whys"][heading.why] if is_asked else "",
        ]
        if heading.minutes_left:
            about.append(t["minutes_left"].format(minutes=heading.minutes_left))
        self.show_heading(" · ".join(filter(None, about)), is_major=not is_asked)
