"""`quizgen code`: the coding round."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.output import report_kept
from quizgen.errors import QuizgenError
from quizgen.files import MEGABYTE, read_text, write_file
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from quizgen.questions.coding import Task
    from quizgen.study.learner_state import TaskState

FILE_LIMIT = MEGABYTE


@click.group("code", cls=worded.Group)
def command() -> None:
    pass


@command.command("list")
@options.banks
@options.lang
def list_tasks(banks: BankChoice, lang: Language) -> None:
    from quizgen.render.commands import same_setting
    from quizgen.study.coding import next_task, task_status

    wording = words("coding", lang)
    tasks, states = _tasks(banks), _states(banks, lang)
    width = max(map(len, tasks))
    for task in tasks.values():
        definition, status = task.definition, task_status(states.get(task.id))
        row = wording["row"].format(
            id=task.id.ljust(width),
            level=definition.level,
            minutes=definition.minutes,
            title=task.text(lang).title,
        )
        marks = [wording["core"]] if definition.core else []
        if status != "new":
            colour = "green" if status == "solved" else "yellow"
            marks.append(click.style(wording["status"][status], fg=colour))
        click.echo("  ".join([row, *marks]))
    click.echo()
    if any(task.definition.core for task in tasks.values()):
        click.echo(wording["legend"])
    if first := next_task(tasks.values(), states):
        begin = same_setting("code", "start", first.id, banks=banks, lang=lang)
        click.echo(wording["how_to_start"].format(command=begin))


@command.command()
@click.argument("name", metavar="TASK")
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path))
@options.force
@options.banks
@options.lang
def start(name: str, out: Path | None, force: bool, banks: BankChoice, lang: Language) -> None:
    from quizgen.coding.starter import starter, task_named
    from quizgen.render.commands import same_setting

    task = task_named(name, _tasks(banks))
    path = out or Path(task.file_name)
    checking = same_setting("code", "check", path, banks=banks, lang=lang)
    if not (out or force) and path.is_file():
        raise QuizgenError("coding.already-started", file=path, command=checking)
    report_kept(write_file(path, starter(task, lang, banks), force=force), lang)
    click.echo(words("coding", lang)["started"].format(file=path, name=task.definition.entry))
    click.echo(f"  {checking}")


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--time-limit", metavar="SECONDS", type=click.IntRange(1, 3600), default=10, show_default=True
)
@options.seed
@options.banks
@options.lang
def check(file: Path, time_limit: int, seed: str | None, banks: BankChoice, lang: Language) -> None:
    from quizgen.coding.feedback import feedback
    from quizgen.coding.runner import job_for, run_check
    from quizgen.coding.starter import banks_of, task_of
    from quizgen.render.commands import same_setting
    from quizgen.study.coding import remember_check
    from quizgen.study.scheduling import utc_now

    file = _file_meant(file, banks)
    wording, source = words("coding", lang), read_text(file, FILE_LIMIT)
    banks = banks if banks.folders else banks_of(source, str(file))
    task = task_of(source, str(file), _tasks(banks))
    job = job_for(task, source, str(file.resolve()), seed, time_limit)
    if sys.stderr.isatty():  # an endless loop is silent until the time limit
        click.secho(wording["checking"], dim=True, err=True)
    verdict = run_check(job)
    click.echo(feedback(task, job, verdict, lang))
    passed = verdict.finding is None
    if error := remember_check(_subject(banks), task, passed=passed, now=utc_now()):
        click.echo(wording["not_recorded"].format(why=error.worded(lang)), err=True)
    elif passed and task.solution():
        compare = same_setting("code", "solution", task.id, banks=banks, lang=lang)
        click.echo(wording["compare"].format(command=compare))
    elif not passed and task.text(lang).hints:
        ask = same_setting("code", "hint", task.id, banks=banks, lang=lang)
        click.echo(wording["for_a_hint"].format(command=ask))


@command.command()
@click.argument("name", metavar="TASK")
@options.banks
@options.lang
def hint(name: str, banks: BankChoice, lang: Language) -> None:
    from quizgen.coding.starter import task_named
    from quizgen.render.commands import same_setting
    from quizgen.study.coding import next_hint
    from quizgen.study.history import open_history
    from quizgen.terminal.coding import show_hints

    wording, task = words("coding", lang), task_named(name, _tasks(banks))
    with open_history(_subject(banks)) as history:
        hints = next_hint(task, history, lang)
    show_hints(hints, lang)
    if len(hints.steps) < hints.count:
        click.echo(wording["more_hints"])
    elif task.solution():
        see = same_setting("code", "solution", task.id, banks=banks, lang=lang)
        click.echo(wording["no_more_hints"].format(command=see))


@command.command()
@click.argument("name", metavar="TASK")
@click.option("--give-up", is_flag=True)
@options.banks
@options.lang
def solution(name: str, give_up: bool, banks: BankChoice, lang: Language) -> None:
    from quizgen.coding.starter import task_named
    from quizgen.study.coding import solution_is_locked, worked_solution
    from quizgen.study.history import open_history
    from quizgen.study.scheduling import utc_now
    from quizgen.terminal.coding import agrees_to_give_up, show_solution

    task = task_named(name, _tasks(banks))
    with open_history(_subject(banks), writing=False) as history:
        locked = solution_is_locked(task, history)
    if locked and not give_up and _can_ask():
        if not agrees_to_give_up(task.text(lang).title, lang):
            return
        give_up = True
    with open_history(_subject(banks), writing=locked and give_up) as history:
        worked = worked_solution(task, history, lang, give_up=give_up, now=utc_now())
    show_solution(worked, lang)


def _file_meant(typed: Path, banks: BankChoice) -> Path:
    """The other commands take a task's id, so here it stands for the task's usual file."""
    from quizgen.questions.bank import open_bank

    if os.path.lexists(typed):
        return typed
    task = open_bank(banks).coding_tasks.get(str(typed))
    return Path(task.file_name) if task else typed


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _subject(banks: BankChoice) -> str:
    from quizgen.questions.bank import open_bank

    return open_bank(banks).subject


def _states(banks: BankChoice, lang: Language) -> dict[str, "TaskState"]:
    """The tasks can be listed without their marks, so a faulty history is only a warning."""
    from quizgen.study.history import open_history

    try:
        with open_history(_subject(banks), writing=False) as history:
            return history.learner_state().coding
    except QuizgenError as error:
        click.echo(words("coding", lang)["no_marks"].format(why=error.worded(lang)), err=True)
        return {}


def _tasks(banks: BankChoice) -> dict[str, "Task"]:
    from quizgen.questions.bank import open_bank

    if tasks := open_bank(banks).coding_tasks:
        return tasks
    raise QuizgenError("coding.no-tasks")
