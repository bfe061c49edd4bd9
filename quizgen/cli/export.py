from pathlib import Path

import click

from quizgen.cli import options, worded
from quizgen.cli.output import progress_bar
from quizgen.export import ENDINGS, TARGETS, Target
from quizgen.wording import words


@click.command("export", cls=worded.Command)
@options.quiz_folder
@click.option("--to", "target", required=True, type=click.Choice(TARGETS, case_sensitive=False))
@click.option("--out", metavar="FILE", type=click.Path(path_type=Path))
@options.force
def command(folder: Path, target: Target, out: Path | None, force: bool) -> None:
    from quizgen.export.package import Progress
    from quizgen.export.targets import export
    from quizgen.files import folder_of
    from quizgen.quiz import record
    from quizgen.quiz.folder import require_private
    from quizgen.render.commands import command_line

    home = folder_of(folder)
    out = out or Path(home.resolve().name + ENDINGS[target])
    require_private([out], home)
    quiz = record.load(folder)
    label = words("commands", quiz.lang)["writing"]
    variants = sum(len(version.questions) for version in quiz.versions)
    with progress_bar(label, variants) as advance:
        lines = export(quiz, target, out, force=force, progress=Progress(variants, advance))
    if target in ("moodle", "canvas"):
        lines.append(words("export", quiz.lang)["afterwards"][target])
        lines.append(f"  {command_line('grade', folder, 'responses.csv')}")
    click.echo("\n".join(lines))
