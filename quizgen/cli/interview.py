from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.output import report_kept
from quizgen.errors import Message, QuizgenError
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from quizgen.questions.bank import Bank
    from quizgen.questions.interview import OpenQuestion

MAX_MINUTES = 600


@click.command("interview", cls=worded.TopicsCommand)
@click.option(
    "--minutes", type=click.IntRange(1, MAX_MINUTES), metavar="M", default=30, show_default=True
)
@click.option("--level", type=click.IntRange(1, 3), default=1, show_default=True, metavar="1|2|3")
@options.topics
@click.option("--question", "questions", multiple=True, metavar="ID")
@click.option("--list", "listing", is_flag=True)
@options.banks
@options.lang
@options.seed
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE")
@options.force
def command(
    minutes: int,
    level: int,
    topics: tuple[str, ...],
    questions: tuple[str, ...],
    listing: bool,
    banks: BankChoice,
    lang: Language,
    seed: str | None,
    out: Path | None,
    force: bool,
) -> None:
    from quizgen.interview.debrief import Debrief
    from quizgen.interview.rounds import Interview
    from quizgen.interview.session import InterviewSession
    from quizgen.questions.bank import open_bank
    from quizgen.quiz.build import fresh_seed
    from quizgen.quiz.open_questions import matching, named, with_probes
    from quizgen.quiz.selection import Filters
    from quizgen.study.history import open_history
    from quizgen.study.scheduling import utc_now
    from quizgen.terminal.interview import InterviewShell

    if questions and topics:
        why = Message("generate.question-decides")
        raise QuizgenError("generate.contradiction", option="--question", other="--topic", why=why)
    bank = open_bank(banks)
    pool = named(bank, questions, lang) if questions else matching(bank, Filters(topics), lang)
    if listing:
        _print_list(pool, bank, lang)
        return
    pool = with_probes(bank, pool, lang)
    debrief = Debrief(out, force=force)
    with open_history(bank.subject) as history:
        # A seed that is given must repeat its interview, whatever has been missed since.
        earlier = history.learner_state().open_skills if seed is None else {}
        seed = fresh_seed() if seed is None else seed
        interview = Interview(
            bank, pool, level=level, seed=seed, lang=lang, earlier=earlier, in_order=bool(questions)
        )
        InterviewShell(lang).run(InterviewSession(interview, history, debrief, minutes), utc_now)
    report_kept(debrief.backup, lang)


def _print_list(questions: list["OpenQuestion"], bank: "Bank", lang: Language) -> None:
    from quizgen.render.commands import same_setting
    from quizgen.study.history import open_history
    from quizgen.study.open_queue import status_of
    from quizgen.study.scheduling import utc_now

    t, w, now = words("list", lang), words("interview", lang)["list"], utc_now()
    with open_history(bank.subject, writing=False) as history:
        skills = history.learner_state().open_skills
    width = max(len(question.id) for question in questions)
    for topic, members in groupby(questions, key=lambda question: question.topic):
        name = bank.catalogue.topic_name(topic, lang)
        click.secho(t["topic"].format(name=name, id=topic), bold=True)
        for question in members:
            cells = [
                click.style(question.id.ljust(width), fg="cyan"),
                t["level"].format(level=question.level),
                question.title(lang),
                *([w["core"]] if question.core else []),
            ]
            if (status := status_of(skills.get(question.id), now)) != "new":
                cells.append(click.style(w[status], fg="green" if status == "known" else "yellow"))
            click.echo(f"  {'  '.join(cells)}")
        click.echo()
    if any(question.core for question in questions):
        click.echo(w["legend"])
    ask = same_setting("interview", "--question", questions[0].id, banks=bank.choice, lang=lang)
    click.echo(w["how_to_ask"].format(command=ask))
