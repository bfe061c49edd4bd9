from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import options
from quizgen.cli.output import progress_bar
from quizgen.templating import Language, words

if TYPE_CHECKING:
    from quizgen.quiz.record import Quiz

DEFAULT_QUESTIONS = 10


@click.command("generate")
@click.option("-n", "count", type=click.IntRange(1), help="How many questions.  [default: 10]")
@options.topics
@options.levels
@options.misconceptions
@options.questions
@options.labs
@options.banks
@options.lang
@options.seed
@click.option("--versions", type=click.IntRange(1), help="How many versions.  [default: 1]")
@click.option(
    "--format",
    "formats",
    multiple=True,
    type=click.Choice(["html", "md"], case_sensitive=False),
    default=["html", "md"],
    help="May be repeated.  [default: html and md]",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder to write.  [default: quiz, or quiz-2, quiz-3, …]",
)
@options.force
def command(
    count: int | None,
    topics: tuple[str, ...],
    levels: tuple[int, ...],
    misconceptions: tuple[str, ...],
    questions: tuple[str, ...],
    labs: bool,
    banks: tuple[Path, ...],
    lang: Language,
    seed: str | None,
    versions: int | None,
    formats: tuple[str, ...],
    out: Path | None,
    force: bool,
) -> None:
    """Write a quiz, its answer sheet and its key.

    \b
    Examples:
      quizgen generate
      quizgen generate -n 6 --topic oob --lang zh --versions 30
      quizgen generate --question row-left-out:n=12 --question oob-voters
    """
    from quizgen.questions.bank import open_bank
    from quizgen.questions.draws import Rng
    from quizgen.quiz import build, selection
    from quizgen.quiz.plan import Plan
    from quizgen.render.folder import require_free, unused_folder, write_folder

    folder = out or unused_folder()
    require_free(folder, force=force)
    seed = build.fresh_seed() if seed is None else seed
    bank = open_bank(banks)
    filters = selection.Filters(topics, levels, misconceptions, labs)
    if questions:
        entries = selection.named(bank, questions, filters, count)
    else:
        entries = selection.choose(bank, filters, count or DEFAULT_QUESTIONS, Rng(seed), lang)
    plan = Plan([*entries], seed, lang, banks=[str(bank.resolve()) for bank in banks])
    papers = build.numbered_papers(versions or 1)

    t = words("commands", lang)
    with progress_bar(t["drawing"], len(papers)) as advance:
        quiz = build.build(plan, papers, advance)
    with progress_bar(t["writing"], len(papers)) as advance:
        write_folder(quiz, folder, formats, advance)
    _report(quiz, folder, formats[0])


def _report(quiz: "Quiz", folder: Path, suffix: str) -> None:
    from quizgen.quiz.build import repeated_versions
    from quizgen.render.commands import command_line
    from quizgen.render.folder import KEY, STUDENT

    t, first = words("commands", quiz.lang), quiz.versions[0]
    sheet = folder / STUDENT / f"{first.id}-answers.txt"
    paths = {
        "quiz": folder / STUDENT / f"{first.id}.{suffix}",
        "sheet": sheet,
        "key": folder / KEY / f"{first.id}.{suffix}",
    }
    counts = {"questions": len(first.questions), "versions": len(quiz.versions)}
    click.echo(t["wrote"].format(folder=folder, **counts))
    for name, path in paths.items():
        click.echo(f"  {t[name].format(path=path)}")
    if len(quiz.versions) > 1:
        click.echo(t["hand_out"].format(path=folder / STUDENT))
    if repeats := repeated_versions(quiz):
        click.echo(t["repeats"].format(count=repeats), err=True)
    click.echo(f"{t['next']}\n  {command_line('grade', folder, sheet)}")
