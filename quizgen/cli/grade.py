from pathlib import Path

import click

from quizgen.cli import options
from quizgen.cli.output import print_json
from quizgen.templating import words


@click.command("grade")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.argument(
    "sheets",
    metavar="SHEET…",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--version", "version_id", metavar="ID", help="The version, if a sheet doesn't say.")
@click.option("--solutions", is_flag=True, help="Show the working for right answers too.")
@options.as_json
def command(
    folder: Path, sheets: tuple[Path, ...], version_id: str | None, solutions: bool, as_json: bool
) -> None:
    """Mark answer sheets, and explain what went wrong.

    \b
    Example:
      quizgen grade quiz quiz/student/v01-answers.txt
    """
    from quizgen.grading import result
    from quizgen.grading.answer_sheet import read_sheet
    from quizgen.quiz import record

    quiz = record.load(folder)
    results = [result.grade_sheet(quiz, read_sheet(path), version_id) for path in sheets]
    if as_json:
        print_json(result.as_json(results))
        return

    from quizgen.render import feedback, terminal

    console = terminal.console()
    for marked in results:
        for view in feedback.sheet_view(quiz, marked, all_solutions=solutions):
            console.print(view)
        if drill := feedback.drill_command(quiz, marked):
            click.echo(f"\n{words('feedback', quiz.lang)['drill']}\n  {drill}")
