"""What every session shows, as text: questions, feedback, hints and how to answer."""

from typing import assert_never

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from quizgen.render import feedback, terminal
from quizgen.study.screens import (
    Awaiting,
    AwaitsAnswer,
    AwaitsRating,
    AwaitsReply,
    BlankAnswer,
    Explanation,
    FollowUp,
    Help,
    Hint,
    Item,
    ModelAnswer,
    Notice,
    Nudge,
    PartPrompt,
    QuestionItem,
    RedFlags,
    Rubric,
    RubricHint,
    Screen,
    Solution,
    SpokenItem,
    Stem,
    TaskUnfinished,
    UnclearAnswer,
    UnclearRating,
    Verdict,
)
from quizgen.terminal.lessons import section_view
from quizgen.wording import Language, words


class Display:
    def __init__(self, lang: Language) -> None:
        self.lang, self.console = lang, terminal.console()

    def say(self, view: RenderableType) -> None:
        """Print after a blank line."""
        self.console.print()
        self.console.print(view)

    def show_heading(self, title: str, *, is_major: bool = False) -> None:
        line = "━" if is_major else "─"
        self.say(Rule(terminal.plain(title, "bold"), align="left", characters=line))

    def show_section(self, heading: str, view: RenderableType) -> None:
        self.say(Group(Text(heading, "bold"), view))

    def show_commands(self) -> None:
        self.console.print(Text(words("study", self.lang)["prompt"]["commands"], "dim"))

    def show_question_item(self, item: QuestionItem) -> None:
        match item:
            case Stem(text):
                if text:
                    self.console.print(terminal.blocks(text))
            case PartPrompt():
                self.say(
                    terminal.prompt_view(item.letter, item.prompt, item.options, item.how_to_answer)
                )
            case Nudge():
                self._show_nudge(item)
            case Verdict(part, mark, diagnosis, misconceptions, is_second_try):
                self.console.print(feedback.verdict_view(mark, part, self.lang))
                if is_second_try and mark.status == "right":
                    self.console.print(Text(words("study", self.lang)["prompt"]["first_counts"]))
                for sentence in diagnosis:
                    self.console.print(terminal.inline(sentence))
                for misconception in misconceptions:
                    self.say(terminal.misconception_view(misconception, self.lang))
            case Solution(text):
                self.show_section(words("pages", self.lang)["solution"], terminal.blocks(text))
            case _:
                assert_never(item)

    def show_spoken_item(self, item: SpokenItem) -> None:
        w = words("interview", self.lang)
        match item:
            case ModelAnswer(which, text):
                self.show_section(w[which], terminal.blocks(text))
            case Rubric(points, missed_before):
                marks = dict.fromkeys(missed_before, (f" {w['missed_before']}", "yellow"))
                rows = (
                    (f"{n}.", Text.assemble(terminal.inline(point), marks.get(n, "")))
                    for n, point in enumerate(points, 1)
                )
                self.show_section(w["rubric"], terminal.hanging(*rows))
            case RedFlags(flags):
                rows = (("•", terminal.inline(flag)) for flag in flags)
                self.show_section(w["red_flags"], terminal.hanging(*rows))
            case FollowUp(question):
                self.show_heading(w["follow_up"])
                self.console.print(terminal.blocks(question))
            case _:
                assert_never(item)

    def _show_nudge(self, nudge: Nudge) -> None:
        t, show = words("study", self.lang)["prompt"], self.console.print
        between = words("feedback", self.lang)["between"]
        show(Text.assemble((f"✗ {t['not_yet']}", "bold red"), between, nudge.verdict))
        for sentence in nudge.diagnosis:
            show(terminal.inline(sentence))
        if nudge.hint:
            show(terminal.hanging((Text(t["hint"], "cyan"), terminal.blocks(nudge.hint))))
        show(Text(t["second_try"], "dim"))

    def show_prompt(self, screen: Screen[Item]) -> None:
        """What ends a screen: its notice, or how to reply."""
        if screen.notice:
            self._show_notice(screen.notice, self._instruction(screen.awaits))
        elif isinstance(screen.awaits, AwaitsReply | AwaitsRating):
            style = "dim" if isinstance(screen.awaits, AwaitsReply) else "cyan"
            self.say(Text(self._instruction(screen.awaits), style))

    def _instruction(self, awaits: Awaiting) -> str:
        """How to type what the session waits for."""
        match awaits:
            case AwaitsAnswer(part):
                return part.how_to_answer
            case AwaitsReply():
                return words("interview", self.lang)["how_to_reply"]
            case AwaitsRating(points, of_follow_up):
                w = words("interview", self.lang)
                return w["rate_follow_up"] if of_follow_up else w["tick"].format(count=points)
            case _:
                return ""

    def _show_notice(self, notice: Notice, instruction: str) -> None:
        t, show = words("study", self.lang)["prompt"], self.console.print
        match notice:
            case Hint(steps, count):
                label = (
                    t["hint_of"].format(step=len(steps), count=count) if count > 1 else t["hint"]
                )
                hint = terminal.blocks(steps[-1]) if steps else Text(t["no_hint"])
                show(terminal.hanging((Text(label, "cyan"), hint)))
            case Explanation(section):
                missing = Text(words("lessons", self.lang)["not_taught"], "cyan")
                show(
                    Group(section_view(section), Text(), Text(instruction, "dim"))
                    if section
                    else missing
                )
            case RubricHint(points):
                w = words("interview", self.lang)
                show(Text(w["hint"].format(count=points) if points else w["no_hint"], "cyan"))
            case Help():
                rows = [(t["an_answer"], instruction), *t["help"]]
                show(terminal.hanging(*((Text(f"{a} ", "cyan"), Text(b)) for a, b in rows)))
            case BlankAnswer():
                self.show_commands()
            case UnclearAnswer(why):
                show(Text(t["again"].format(why=why), "yellow"))
            case TaskUnfinished():
                show(Text(words("plan", self.lang)["task_unfinished"], "yellow"))
            case UnclearRating():
                unclear = words("interview", self.lang)["unclear_rating"]
                show(Text(unclear.format(how=instruction), "yellow"))
            case _:
                assert_never(notice)
