"""A mock interview's screens as text."""

from rich.text import Text

from quizgen.interview.screens import (
    Ending,
    InterviewItem,
    InterviewSummary,
    NothingAnswered,
    ProbeHeading,
    RoundOpening,
    Welcome,
)
from quizgen.render import terminal
from quizgen.study.screens import FollowUp, ModelAnswer, RedFlags, Rubric
from quizgen.terminal.shell import Shell
from quizgen.wording import words


class InterviewShell(Shell[InterviewItem]):
    def show_item(self, item: InterviewItem) -> None:
        w = words("interview", self.lang)
        match item:
            case Welcome(minutes):
                self.console.print(Text(w["welcome"].format(minutes=minutes)))
            case RoundOpening(number, title, level, minutes, question):
                heading = w["round_heading"].format(
                    number=number, title=title, level=level, minutes=minutes
                )
                self.show_heading(heading, is_major=True)
                self.console.print(terminal.blocks(question))
            case ModelAnswer() | Rubric() | RedFlags() | FollowUp():
                self.show_spoken_item(item)
            case ProbeHeading(title):
                self.show_heading(w["probe"].format(title=title))
            case Ending(why):
                self.say(Text(w[why], "bold"))
            case NothingAnswered():
                self.say(Text(w["nothing"]))
            case InterviewSummary():
                self._show_summary(item)
            case _:
                self.show_question_item(item)

    def _show_summary(self, summary: InterviewSummary) -> None:
        w, show = words("interview", self.lang), self.console.print
        self.show_heading(w["title"], is_major=True)
        scores = {w["self_rated"]: summary.self_rated, w["machine_marked"]: summary.machine_marked}
        show(terminal.hanging(*((name, Text(f" {s}", "bold")) for name, s in scores.items())))
        for note in summary.notes:
            show(Text(note))
        show()
        show(terminal.plain(w["wrote"].format(path=summary.debrief)), soft_wrap=True)
        if summary.drill_command:
            show(f"{w['drill']}\n  {summary.drill_command}", soft_wrap=True)
