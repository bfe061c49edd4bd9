"""What `generate` says when it is done: where things are, what changed, and the next step."""

from collections.abc import Iterator
from pathlib import Path

import click

from quizgen.quiz.build import repeated_versions
from quizgen.quiz.record import Quiz
from quizgen.render.commands import command_line, shell_words
from quizgen.render.folder import (
    ANSWER_SHEET,
    KEY,
    MARKING_TABLE,
    PRACTICE,
    PRINT_FILE,
    STUDENT,
    ClassSheet,
    Kept,
    Outputs,
)
from quizgen.render.kept import unchanged_versions
from quizgen.templating import words


def report(
    quiz: Quiz,
    folder: Path,
    outputs: Outputs,
    sheet: ClassSheet | None,
    earlier: Quiz | None,
    kept: Kept,
) -> None:
    t, first, suffix = words("commands", quiz.lang), quiz.versions[0], outputs.formats[0]
    paths = {
        "quiz": folder / STUDENT / f"{first.id}.{suffix}",
        "sheet": folder / ANSWER_SHEET.format(first.id),
        "key": folder / KEY / f"{first.id}.{suffix}",
    }
    if outputs.self_check:
        paths["practice"] = folder / PRACTICE / f"{first.id}.html"
    if "pdf" in outputs.formats:
        paths |= {"print": folder / PRINT_FILE, "marking": folder / MARKING_TABLE}
    if sheet and sheet.content:
        paths["class_sheet"] = folder / sheet.name

    counts = {"questions": len(first.questions), "versions": len(quiz.versions)}
    click.echo(t["wrote"].format(folder=folder, **counts))
    for name, path in paths.items():
        click.echo(f"  {t[name].format(path=path)}")
    if "class_sheet" in paths:
        click.echo(t["hand_out"].format(path=folder / STUDENT))
    if first.student:
        click.echo(t["add_student"].format(folder=folder))
    for warning in _warnings(quiz, folder, sheet, earlier):
        click.echo(warning, err=True)
    if kept.record:
        click.echo(t["earlier_record"].format(path=folder / kept.record), err=True)
    to_fill = "class_sheet" if "class_sheet" in paths and len(quiz.versions) > 1 else "sheet"
    click.echo(f"{t[f'next_{to_fill}']}\n  {command_line('grade', folder, paths[to_fill])}")


def _warnings(
    quiz: Quiz, folder: Path, sheet: ClassSheet | None, earlier: Quiz | None
) -> Iterator[str]:
    t = words("commands", quiz.lang)
    if repeats := repeated_versions(quiz):
        yield t["repeats"].format(count=repeats)
    for name in sheet.kept if sheet else ():
        yield t["sheet_kept"].format(path=folder / name)
    if earlier is None:
        return
    ids = {version.id for version in quiz.versions}
    gone = sum(version.id not in ids for version in earlier.versions)
    unchanged = len(unchanged_versions(earlier, quiz))
    changed = len(earlier.versions) - gone - unchanged
    if changed:
        yield t["changed"].format(count=changed)
    if gone:
        yield t["removed"].format(count=gone)
    if quiz.seed != earlier.seed:
        yield t["earlier_seed"].format(seed=shell_words(earlier.seed))
    elif unchanged and not changed:
        yield t["unchanged"].format(count=unchanged)
