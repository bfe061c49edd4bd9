"""A practice session's screens as text."""

from rich.text import Text

from quizgen.decimals import trimmed
from quizgen.render import terminal
from quizgen.render.terminal import belief_view
from quizgen.study.practice import (
    ClearedMisconceptions,
    PracticeItem,
    PracticeSummary,
    QuestionHeading,
)
from quizgen.terminal.display import Display
from quizgen.terminal.shell import Shell
from quizgen.wording import Language, words


class PracticeShell(Shell[PracticeItem]):
    def __init__(self, lang: Language, progress_command: str) -> None:
        super().__init__(lang)
        self._progress_command = progress_command

    def show_item(self, item: PracticeItem) -> None:
        t = words("study", self.lang)["practice"]
        match item:
            case QuestionHeading(number, count, title, reason):
                if number == 1:
                    self.show_commands()
                about = [f"{number}/{count}", title, t["reasons"].get(reason)]
                self.show_heading(" · ".join(filter(None, about)))
            case ClearedMisconceptions() | PracticeSummary():
                show_results(self, item, self._progress_command)
            case _:
                self.show_question_item(item)


def show_results(
    display: Display, item: ClearedMisconceptions | PracticeSummary, progress_command: str
) -> None:
    """What the answers so far come to, in practice or in a plan."""
    t, show = words("study", display.lang)["practice"], display.console.print
    if isinstance(item, ClearedMisconceptions):
        _list_beliefs(display, Text(t["cleared"], "bold green"), item.beliefs)
        return
    if not item.answers:
        display.say(Text(t["nothing"]))
        return
    display.show_heading(t["score"].format(score=trimmed(item.score, 2), answers=item.answers))
    if item.not_known:
        show(Text(t["not_known"].format(count=item.not_known)))
    if item.not_reached:
        show(Text(t["not_reached"].format(count=item.not_reached)))
    if item.open_beliefs:
        _list_beliefs(display, Text(t["still_open"], "yellow"), item.open_beliefs)
    display.say(Text(t["saved"]))
    show(f"  {progress_command}", soft_wrap=True)


def _list_beliefs(display: Display, heading: Text, beliefs: list[str]) -> None:
    display.say(heading)
    display.console.print(terminal.hanging(*(("•", belief_view(each)) for each in beliefs)))
