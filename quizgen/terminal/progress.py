"""Progress in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from quizgen.questions.bank import Bank
from quizgen.render import terminal
from quizgen.render.feedback import bar
from quizgen.render.terminal import belief_view
from quizgen.study.learner_state import AVOIDED_TO_CLEAR
from quizgen.study.plan.verdict import ReadinessText, readiness_text
from quizgen.study.progress import Progress, ProgressWords, other_work, percent, practice_command
from quizgen.terminal.days_ahead import days_view
from quizgen.wording import words

_LISTED = 6  # of a longer list; the page and the JSON hold all of it


def progress_view(progress: Progress, bank: Bank, lang: str) -> Iterator[RenderableType]:
    t = words("study", lang)["progress"]
    yield Text(t["totals"].format(p=progress, right=percent(progress.accuracy)), "bold")
    yield Text(t["answers_are"], "dim")
    yield from map(Text, other_work(progress, t))
    sections = {
        "topics": _topics(progress, t),
        "misconceptions": _misconceptions(progress, bank, lang),
        "due": _due(progress, t),
        "trend": _trend(progress, t),
    }
    for name, views in sections.items():
        yield Text()
        yield Rule(Text(t[name], "bold"), align="left", style="dim")
        yield from views
    yield from _readiness(readiness_text(progress.readiness, bank, lang), lang)


def _readiness(said: ReadinessText, lang: str) -> Iterator[RenderableType]:
    """It comes last, where a terminal leaves the eye."""
    t = words("plan", lang)["readiness"]
    yield Text()
    yield Rule(Text(said.title, "bold"), align="left", style="dim")
    yield Text(said.verdict, "bold")
    if said.outlook:
        yield Text(said.outlook)
    if said.topics:
        table = _table(words("study", lang)["progress"]["topic"], t["share"], t["tried"])
        for name, share, tried in said.topics:
            table.add_row(terminal.plain(name), "–" if share is None else _share(share), tried)
        yield table
    yield from (Text(sentence, "dim") for sentence in said.grounds)
    if said.days_ahead:
        yield Text()
        yield days_view(said.days_ahead, lang)
    yield Text()
    yield terminal.plain(said.advice, "bold")
    if said.basis:
        yield Text(said.basis, "dim")
    if said.command:
        yield Segments([Segment(f"  {said.command}")], new_lines=True)


def _topics(progress: Progress, t: ProgressWords) -> Iterator[RenderableType]:
    table = _table(t["topic"], t["mastery"], t["tried"], t["answers"], t["right"])
    for topic in progress.topics:
        tried, answers = f"{topic.tried}/{topic.questions}", f"{topic.answers:,}"
        mastery = _share(topic.mastery) if topic.questions else "–"
        table.add_row(terminal.plain(topic.name), mastery, tried, answers, percent(topic.accuracy))
    yield table
    yield Text(t["mastery_is"], "dim")
    if progress.outside_bank:
        yield Text(t["outside"].format(count=progress.outside_bank), "dim")


def _misconceptions(progress: Progress, bank: Bank, lang: str) -> Iterator[RenderableType]:
    t = words("study", lang)["progress"]
    for shown in progress.misconceptions[:_LISTED]:
        belief = belief_view(bank.catalogue.explain(shown.id, lang).belief)
        counts = t["counts"].format(
            times=shown.times, avoided=shown.avoided, needed=AVOIDED_TO_CLEAR
        )
        yield terminal.hanging(("•", belief), ("", Text(counts, "dim")))
        # A segment is not wrapped, so the command can be pasted.
        command = Segment(f"  {practice_command(shown, bank, lang)}", Style(dim=True))
        yield Segments([command], new_lines=True)
    yield from _rest(progress.misconceptions, t)
    if not progress.misconceptions:
        yield Text(t["none_open"])
    if progress.cleared:
        yield Text(t["cleared"].format(count=len(progress.cleared)), "green")


def _due(progress: Progress, t: ProgressWords) -> Iterator[RenderableType]:
    for review in progress.due[:_LISTED]:
        yield terminal.hanging(("•", terminal.plain(review.title)))
    yield from _rest(progress.due, t)
    if not progress.due:
        yield Text(t["none_due"])
    if progress.next_due and not progress.due:
        yield Text(t["next_due"].format(when=progress.next_due.astimezone()), "dim")


def _trend(progress: Progress, t: ProgressWords) -> Iterator[RenderableType]:
    table = _table(t["day"], t["right"], t["answers"])
    for day in progress.trend:
        table.add_row(day.date.isoformat(), _share(day.accuracy or 0), f"{day.answers:,}")
    yield table
    if progress.days > len(progress.trend):
        yield Text(t["latest_days"].format(shown=len(progress.trend), days=progress.days), "dim")


def _rest(items: Sequence[object], t: ProgressWords) -> Iterator[Text]:
    if len(items) > _LISTED:
        yield Text(t["more"].format(count=len(items) - _LISTED), "dim")


def _table(names: str, bars: str, *numbers: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(names, overflow="fold")
    table.add_column(bars, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _share(share: float) -> Text:
    return Text.assemble(bar(share), f" {percent(share):>4}")
