from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli import options, worded
from quizgen.cli.language import interface_language
from quizgen.cli.output import print_json
from quizgen.errors import Message, QuizgenError
from quizgen.wording import words

if TYPE_CHECKING:
    from quizgen.classroom.submission import AttemptRule
    from quizgen.grading.answer_sheet import AnswerSheet
    from quizgen.grading.result import Result
    from quizgen.quiz.record import Quiz

DEFAULT_RESULTS = "results"
# Papers, exports, and the formats of Moodle's downloads that are not tables.
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".wps")
_NOT_ANSWERS = (".html", ".htm", ".xml", ".zip", ".json", *_DOCUMENTS)
_EXISTING = click.Path(exists=True, path_type=Path)


def _by_label(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(label and heading for label, _, heading in split):
        raise click.BadParameter(Message("usage.answer-column").worded(interface_language()))
    return {label.strip().lower(): heading for label, _, heading in split}


def _unless_regrading(
    context: click.Context, parameter: click.Parameter, sheets: tuple[Path, ...]
) -> tuple[Path, ...]:
    """Sheets are required, unless the remembered ones are to be marked again."""
    if not (sheets or context.resilient_parsing or {"adjust", "attempts"} & context.params.keys()):
        from quizgen.quiz.folder import CLASS_SHEET
        from quizgen.render.commands import command_line

        typed: Path = context.params["folder"]
        sheet = typed if typed.suffix == CLASS_SHEET.suffix else typed / CLASS_SHEET
        if sheet.is_file() and sheet.name.startswith(CLASS_SHEET.stem):
            command = command_line("grade", sheet.parent, sheet)
            raise QuizgenError("classroom.quiz-first", command=command)
        raise click.MissingParameter(param=parameter)
    return sheets


@click.command("grade", cls=worded.Command)
@options.quiz_folder
@click.argument("sheets", metavar="SHEET…", nargs=-1, type=_EXISTING, callback=_unless_regrading)
@click.option("--version", "version_id", metavar="ID")
@click.option("--solutions", is_flag=True)
@click.option("--record", "to_history", is_flag=True)
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--adjust", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--student-column", metavar="HEADING")
@click.option("--version-column", metavar="HEADING")
@click.option(
    "--answer-column", "answer_columns", metavar="LABEL=HEADING", multiple=True, callback=_by_label
)
@click.option("--points", is_flag=True)
@click.option("--attempts", type=click.Choice(["last", "best", "first"]))
@click.option("--fresh", is_flag=True)
@click.option("--force", is_flag=True)
@options.as_json
def command(
    folder: Path,
    sheets: tuple[Path, ...],
    version_id: str | None,
    solutions: bool,
    to_history: bool,
    out: Path | None,
    adjust: Path | None,
    student_column: str | None,
    version_column: str | None,
    answer_columns: dict[str, str],
    points: bool,
    attempts: "AttemptRule | None",
    fresh: bool,
    force: bool,
    as_json: bool,
) -> None:
    from quizgen.classroom.reading.columns import ChosenColumns, Columns
    from quizgen.classroom.reading.table import is_table
    from quizgen.quiz import record

    _require_quiz_first(folder, sheets)
    if folder.is_file() and folder.name == record.RECORD_NAME:
        folder = folder.parent  # which may hold the records that this one replaced
    quiz = record.load(folder)
    named = ChosenColumns(student_column, version_column, answer_columns, points)
    is_header = Columns(quiz, named, dropped=()).is_header
    _require_answers(sheets)
    is_class = bool(out or adjust or fresh or points or not sheets) or any(
        p.is_dir() or is_table(p, is_header) for p in sheets
    )
    if is_class and to_history:
        raise QuizgenError("classroom.record-class")
    if not is_class:
        marked = _grade_sheets(quiz, folder, sheets, version_id, solutions, to_history, as_json)
        is_blank = all(part.mark.status == "blank" for each in marked for part in each.parts)
        if is_blank or not (folder / DEFAULT_RESULTS).is_dir():
            return

    from quizgen.cli.grade_class import ClassRequest

    request = ClassRequest(quiz, folder, sheets, named, version_id, adjust, fresh, attempts)
    results = out or request.home / DEFAULT_RESULTS
    if is_class and as_json and out is None:
        request.print_only()
    elif is_class:
        request.write(results, force=force, as_json_too=as_json)
    elif not (as_json or to_history or solutions) and request.is_of_late_students(results):
        click.echo(f"\n{words('classroom', quiz.lang)['adding']}")
        request.write(results, force=force, as_json_too=False)
    else:
        _say_left_out(quiz, folder, sheets, results)


def _require_quiz_first(folder: Path, sheets: Sequence[Path]) -> None:
    from quizgen.quiz.record import RECORD_NAME
    from quizgen.render.commands import command_line

    paths = [folder, *sheets]
    quiz = next((p for p in paths if p.suffix == ".json" or (p / RECORD_NAME).is_file()), folder)
    if quiz != folder:
        command = command_line("grade", quiz, *(path for path in paths if path != quiz))
        raise QuizgenError("classroom.quiz-first", command=command)


def _require_answers(paths: Sequence[Path]) -> None:
    """Among a class's sheets, a stray file only goes on the review list."""
    files = [path for path in paths if not path.is_dir()]
    if toml := next((path for path in files if path.suffix.lower() == ".toml"), None):
        raise QuizgenError("classroom.adjust-missing", path=toml)
    if files and all(path in files and path.suffix.lower() in _NOT_ANSWERS for path in paths):
        raise QuizgenError("classroom.not-answers", path=files[0])


def _say_left_out(quiz: "Quiz", folder: Path, sheets: Sequence[Path], results: Path) -> None:
    from quizgen.render.commands import command_line

    command = command_line("grade", folder, *sheets, "--out", results)
    click.echo(f"\n{words('classroom', quiz.lang)['not_added']}\n  {command}", err=True)


def _grade_sheets(
    quiz: "Quiz",
    folder: Path,
    sheets: Sequence[Path],
    version_id: str | None,
    solutions: bool,
    to_history: bool,
    as_json: bool,
) -> list["Result"]:
    from quizgen.grading import result

    read = (_read_sheet(path, quiz, folder) for path in sheets)
    results = [result.grade_sheet(quiz, sheet, version_id) for sheet in read]
    if to_history and len({marked.student for marked in results} - {None}) > 1:
        raise QuizgenError("classroom.record-others")
    if as_json:
        print_json(result.as_json(results))
    else:
        _show(quiz, results, solutions, to_history)
    if to_history:
        from quizgen.study.sheets import record_sheets

        click.echo("\n".join(record_sheets(quiz, results)), err=as_json)
    return results


def _read_sheet(path: Path, quiz: "Quiz", folder: Path) -> "AnswerSheet":
    """A sheet for a paper that was since only reworded gets that paper's new code."""
    from msgspec.structs import replace

    from quizgen.grading.answer_sheet import read_sheet
    from quizgen.quiz.folder import ANSWER_SHEET, KEY, current_code

    if path.resolve().parent == (folder / KEY).resolve() and path.stem in {
        v.id for v in quiz.versions
    }:
        raise QuizgenError("sheet.a-key", source=path, path=folder / ANSWER_SHEET.format(path.stem))
    sheet = read_sheet(path)
    if sheet.code and sheet.version:
        return replace(sheet, code=current_code(quiz, folder, sheet.version, sheet.code))
    return sheet


def _show(quiz: "Quiz", results: Sequence["Result"], solutions: bool, to_history: bool) -> None:
    from quizgen.render import feedback, terminal

    console = terminal.console()
    for marked in results:
        if marked.is_untouched and not solutions:  # more likely the wrong file, so no key is shown
            click.echo(feedback.untouched_note(quiz, marked))
            continue
        for view in feedback.sheet_view(quiz, marked, all_solutions=solutions):
            console.print(view)
        if drill := feedback.drill_command(quiz, marked, keeps_history=to_history):
            click.echo(f"\n{words('feedback', quiz.lang)['drill']}\n  {drill}")
