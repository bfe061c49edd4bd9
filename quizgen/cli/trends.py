from collections import Counter
from pathlib import Path

import click

from quizgen.cli import options, worded
from quizgen.cli.output import report_kept
from quizgen.errors import QuizgenError
from quizgen.wording import words

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("trends", cls=worded.Command)
@click.argument("folders", metavar="DIR…", nargs=-1, required=True, type=_FOLDER)
@options.page_out("trends.html")
@options.force
def command(folders: tuple[Path, ...], out: Path, force: bool) -> None:
    from quizgen.classroom.reporting.pages import trends_page
    from quizgen.classroom.reporting.trends import read_evidence, trends
    from quizgen.cli.grade import DEFAULT_RESULTS
    from quizgen.files import write_file
    from quizgen.quiz.folder import require_private

    quizzes = [read_evidence(folder, DEFAULT_RESULTS) for folder in folders]
    if len({quiz.tag for quiz in quizzes}) < max(2, len(quizzes)):
        raise QuizgenError("classroom.two-quizzes")
    for folder in folders:
        require_private([out], folder)
    lang = quizzes[-1].lang
    found, t = trends(quizzes), words("report", lang)["trends"]
    names = [folder.as_posix() for folder in folders]
    report_kept(write_file(out, trends_page(quizzes, names, found), force=force), lang)
    click.echo(t["by_verdict"] if found else t["nothing"])
    for verdict, count in Counter(trend.verdict for trend in found).items():
        click.echo("  " + t["count"].format(verdict=t["verdicts"][verdict], count=count))
    click.echo(t["written"].format(path=out))
