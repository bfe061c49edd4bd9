from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from quizgen.cli import options, worded
from quizgen.cli.language import language_was_typed
from quizgen.cli.output import progress_bar
from quizgen.errors import Message, QuizgenError
from quizgen.files import folder_of
from quizgen.formats import FORMATS
from quizgen.wording import words

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FILTERS = ("--topic", "--level", "--misconception")
_CONTRADICTIONS = {
    "--spec": ("-n", "--minutes", "--question", "--weak", "--interview", "--labs", *_FILTERS),
    "--question": ("--minutes", "--weak", *_FILTERS),
    "--interview": ("--weak", "--labs"),
    "--minutes": ("-n",),
    "--unlike": ("--question", "--weak", "--minutes"),
}
_WHY = {
    "--spec": Message("generate.spec-decides"),
    "--question": Message("generate.question-decides"),
    "--interview": Message("generate.interview-decides"),
    "--minutes": Message("generate.minutes-decide"),
    "--unlike": Message("generate.unlike-decides"),
}
_SECTIONS = {"questions": "-n", "class": "--versions", "papers": "--title", "others": "--bank"}


@click.command("generate", cls=worded.Command, sections=_SECTIONS)
@options.count
@click.option("--minutes", type=click.IntRange(1), metavar="M")
@options.topics
@options.levels
@options.misconceptions
@options.questions
@options.labs
@click.option("--weak", is_flag=True)
@click.option("--interview", is_flag=True)
@click.option("--spec", type=_FILE)
@click.option(
    "--unlike", multiple=True, type=click.Path(exists=True, path_type=Path), metavar="DIR"
)
@click.option("--versions", type=click.IntRange(1), metavar="N")
@click.option("--roster", type=_FILE)
@click.option("--student-column", metavar="HEADING")
@click.option("--title", metavar="TEXT")
@click.option(
    "--format",
    "formats",
    multiple=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False))
@click.option("--template", type=_FILE)
@click.option("--self-check", is_flag=True)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR")
@options.force
@options.banks
@options.lang
@options.seed
@click.pass_context
def command(context: click.Context, /, out: Path | None, force: bool, **chosen: Any) -> None:
    from quizgen.cli.generate_replacing import earlier_quiz, formats_in, replace_quiz
    from quizgen.cli.generate_report import choice_lines, dropped_formats, report
    from quizgen.cli.generate_request import Request
    from quizgen.output_folder import open_folder
    from quizgen.quiz import record
    from quizgen.quiz.build import build
    from quizgen.render.folder import write_quiz

    typed = _typed_options(context)
    _require_consistent(typed)
    _require_right_files(out, chosen["unlike"], chosen["roster"])
    request = Request(models=[*map(record.load, chosen["unlike"])], **chosen)
    with open_folder(out or Path("quiz"), "quiz", fresh=out is None) as folder:
        earlier = earlier_quiz(folder, force=force)
        had = formats_in(folder.path, earlier)
        plan, papers, outputs = request.resolve(earlier, had, lang_typed=language_was_typed())
        t = words("commands", plan.lang)
        with progress_bar(t["drawing"], len(papers)) as advance:
            quiz = build(plan, papers, advance)
        with progress_bar(t["writing"], outputs.steps(quiz)) as advance:
            written = write_quiz(quiz, folder.stage, outputs, advance)
        folder.staged = written.digests
        for_class = bool(request.roster or request.spec or request.unlike) or len(papers) > 1
        replacement = replace_quiz(folder, quiz, earlier, for_class=for_class)
    remarks = [*choice_lines(quiz, request), *dropped_formats(had, outputs, quiz.lang)]
    report(quiz, folder, outputs, written.for_all_versions, earlier, replacement, remarks)


def _typed_options(context: click.Context) -> set[str]:
    return {
        option.opts[0]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    }


def _require_right_files(out: Path | None, unlike: Sequence[Path], roster: Path | None) -> None:
    if out and out.exists() and any(out.samefile(folder_of(p)) for p in unlike):
        raise QuizgenError("generate.replaces-its-model", path=out)
    if roster and roster.suffix.lower() == ".toml":
        raise QuizgenError("generate.spec-as-roster", path=roster)


def _require_consistent(typed: set[str]) -> None:
    for option, others in _CONTRADICTIONS.items():
        for other in others:
            if {option, other} <= typed:
                raise QuizgenError(
                    "generate.contradiction", option=option, other=other, why=_WHY[option]
                )
    if "--student-column" in typed and "--roster" not in typed:
        raise QuizgenError("generate.column-without-roster")
