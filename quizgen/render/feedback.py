"""A marked sheet for the terminal: each verdict and why, then the score and what to drill."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from quizgen.decimals import trimmed, units
from quizgen.grading.kinds import is_open
from quizgen.grading.marking import Mark
from quizgen.grading.result import MarkedPart, Result
from quizgen.grading.typed import quoted
from quizgen.quiz.record import OWN_TOPIC, Part, Question, Quiz
from quizgen.render import commands, terminal
from quizgen.render.diagnosis import diagnosis
from quizgen.render.labels import answer_text, part_letter, verdict_text
from quizgen.wording import words

WEAK_BELOW = 0.8  # the share of a topic's points under which it is worth drilling
_BAR_WIDTH = 10
_COLOURS = {
    "right": "green",
    "partial": "yellow",
    "wrong": "red",
    "blank": "dim",
    "unclear": "yellow",
    "pending": "blue",
}


def verdict_view(mark: Mark, part: Part, lang: str) -> Text:
    verdict, detail = verdict_text(mark, part, lang)
    return Text.assemble((verdict, f"bold {_COLOURS[mark.status]}"), detail)


def solution_view(question: Question, lang: str) -> RenderableType:
    heading = Text(words("pages", lang)["solution"], "bold")
    return Group(heading, terminal.blocks(question.solution))


def worked_view(question: Question, lang: str) -> Iterator[RenderableType]:
    """A question with its keys and working."""
    yield Rule(Text(question.title, "bold"), align="left", style="dim")
    yield terminal.blocks(question.stem)
    for part in question.parts:
        key = words("feedback", lang)["key_is"].format(key=answer_text(part, part.key, lang))
        yield Text()
        yield terminal.part_view(part, lang)
        yield Text(f"{part_letter(part)} {key}".strip(), "bold green")
    yield Text()
    yield solution_view(question, lang)


def sheet_view(quiz: Quiz, result: Result, *, all_solutions: bool) -> Iterator[RenderableType]:
    t = words("feedback", quiz.lang)
    yield terminal.plain(_heading(quiz, result), "bold")
    for number, parts in result.questions.items():
        yield Text()
        yield from _question_view(quiz, number, parts, all_solutions)
    yield Text()
    score = t["score"].format(score=trimmed(result.score, 2), max=trimmed(result.max, 2))
    yield Rule(Text(score, "bold"), align="left")
    yield _topics_view(quiz, result)
    for notice in result.notices:
        yield terminal.plain(f"! {notice}", "yellow")


def untouched_note(quiz: Quiz, result: Result) -> str:
    t = words("feedback", quiz.lang)
    score = t["score"].format(score=0, max=trimmed(result.max, 2))
    return "\n".join([_heading(quiz, result), score, t["untouched"]])


def _heading(quiz: Quiz, result: Result) -> str:
    version = words("pages", quiz.lang)["version"].format(version=result.version.id)
    return " · ".join(filter(None, [quiz.title, version, result.student]))


def drill_command(quiz: Quiz, result: Result, *, keeps_history: bool = False) -> str | None:
    """The command for practice or a new quiz on the weak topics, if there are any."""
    marked = Result(None, result.version, [m for m in result.parts if not is_open(m.part)])
    weak = [topic for topic, got in marked.topics.items() if got.score < WEAK_BELOW * got.max]
    weak = [topic for topic in weak if topic != OWN_TOPIC]
    command = "practice" if keeps_history else "generate"
    return commands.follow_up(quiz, "--topic", weak, command) if weak else None


def _question_view(
    quiz: Quiz, number: int, parts: list[MarkedPart], all_solutions: bool
) -> Iterator[RenderableType]:
    question, lang = parts[0].question, quiz.lang
    missed = any(marked.mark.status != "right" for marked in parts)
    yield Rule(
        Text(f"{number}. {quiz.title_for_students(question)}", "bold"), align="left", style="dim"
    )
    if missed and question.stem:
        yield Padding(terminal.blocks(question.stem), (0, 0, 1, 0))
    for marked in parts:
        if marked.mark.status != "right":
            yield terminal.part_view(marked.part, lang)
        verdict = verdict_view(marked.mark, marked.part, lang)
        if marked.mark.status == "unclear" and marked.typed:
            typed = words("feedback", lang)["typed"].format(typed=quoted(marked.typed))
            verdict.append(terminal.plain(typed, "dim"))
        explained = [terminal.inline(told) for told in diagnosis(marked.part, marked.mark, lang)]
        beliefs = [
            terminal.misconception_view(quiz.misconceptions[name], lang)
            for name in marked.mark.misconceptions
        ]
        label = Text(f"{marked.part.label}:", "bold")
        yield terminal.hanging((label, Group(verdict, *explained, *beliefs)))
    if missed or all_solutions:
        yield Padding(solution_view(question, lang), (1, 0, 0, 0))


def _topics_view(quiz: Quiz, result: Result) -> Table:
    table = Table.grid(padding=(0, 2))
    for topic, got in result.topics.items():
        share = got.score / got.max if got.max else 1
        score = f"{trimmed(got.score, 2)}/{trimmed(got.max, 2)}"
        table.add_row(Text(quiz.topics[topic]), bar(share), score)
    return table


def bar(share: float) -> Text:
    filled = units(share * _BAR_WIDTH, 0)
    style = "green" if share >= WEAK_BELOW else "yellow"
    return Text.assemble(("█" * filled, style), ("░" * (_BAR_WIDTH - filled), "dim"))
