"""The screens of a day's session, and of a lesson, as text."""

from datetime import datetime

from rich.text import Text

from quizgen.questions.bank import Bank
from quizgen.render import terminal
from quizgen.render.commands import same_setting
from quizgen.study.plan.forecast import days_ahead
from quizgen.study.plan.outline import days_text, outline, today_text
from quizgen.study.plan.planner import StudyPlan
from quizgen.study.plan.screens import (
    CodingTask,
    DayEnd,
    ExtraOffer,
    LessonPage,
    Overview,
    PlacementIntro,
    PlanItem,
    Recap,
    RecapIntro,
    SpokenPrompt,
    StepHeading,
    TopicKnown,
)
from quizgen.study.plan.session import EXTRA_QUESTIONS
from quizgen.study.practice import ClearedMisconceptions, PracticeSummary
from quizgen.study.screens import AwaitsNext, FollowUp, ModelAnswer, RedFlags, Rubric
from quizgen.terminal.days_ahead import days_view
from quizgen.terminal.lessons import section_view
from quizgen.terminal.practice import show_results
from quizgen.terminal.shell import Shell
from quizgen.wording import Language, words


class PlanShell(Shell[PlanItem]):
    def __init__(
        self, bank: Bank, lang: Language, now: datetime, *, is_new_goal: bool = False
    ) -> None:
        super().__init__(lang)
        self._bank, self._now, self._is_new_goal = bank, now, is_new_goal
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
            case RecapIntro():
                self.say(Text(t["recap"]["intro"], "cyan"))
            case Recap():
                self._show_recap(item)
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

    def _show_recap(self, recap: Recap) -> None:
        t, show = words("plan", self.lang)["recap"], self.console.print
        if recap.question:
            show(terminal.blocks(recap.question))
            rows = (
                (Text("✗", "red") if n in recap.missed else Text("✓", "green"), point)
                for n, point in enumerate(map(terminal.inline, recap.points), 1)
            )
            self.show_section(t[recap.label], terminal.hanging(*rows))
        if shown := recap.misconception:
            labels = words("pages", self.lang)
            belief = Text(labels["likely_belief"], "yellow"), terminal.belief_view(shown.belief)
            truth = Text(labels["truth"], "yellow"), terminal.inline(shown.truth)
            show(terminal.hanging(belief, truth))
        if recap.method:
            self.show_section(t[recap.label], terminal.blocks(recap.method))

    def _command(self, name: str) -> str:
        return same_setting(name, banks=self._bank.choice, lang=self.lang)

    def _show_overview(self, plan: StudyPlan) -> None:
        said, show = outline(plan, self._bank, self.lang, self._now), self.console.print
        show(Text(said.goal, "bold"))
        if self._is_new_goal:
            show(Text(words("plan", self.lang)["core"]))
        if said.shortfall:
            show(Text(said.shortfall, "yellow"))
            show(terminal.hanging(*(("•", terminal.plain(line)) for line in said.left_out)))
            show(Text(said.remedy, "yellow"))
            if said.basis:
                show(Text(said.basis, "dim"))
            show()
        if self._is_new_goal and (days := days_text(days_ahead(plan), self._bank, self.lang)):
            show(days_view(days, self.lang))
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
