"""Export a quiz to one target, and say what was written and what was converted."""

from importlib import import_module
from pathlib import Path

from quizgen.decimals import trimmed
from quizgen.export import Target
from quizgen.export.moodle import top_category
from quizgen.export.package import UNSHOWN, Package, Progress
from quizgen.files import require_writable, write_file
from quizgen.quiz.record import Quiz
from quizgen.wording import words


def export(
    quiz: Quiz, target: Target, path: Path, *, force: bool, progress: Progress = UNSHOWN
) -> list[str]:
    """Write the file, and return the lines of the report."""
    require_writable(path, force=force)
    package: Package = import_module(f"quizgen.export.{target}").write(quiz, progress)
    backup = write_file(path, package.data, force=force)

    t = words("export", quiz.lang)
    variants = sum(len(pool.items) for pool in package.pools)
    lines = [t["wrote"].format(path=path, pools=len(package.pools), variants=variants)]
    if backup:
        lines.append(words("commands", quiz.lang)["file_kept"].format(path=backup))
    for note, labels in package.notes.labels.items():
        lines.append(t["note"].format(labels=t["comma"].join(labels), note=t["notes"][note]))
    if len(quiz.versions) == 1 and target != "anki":
        lines.append(t["one_version"])
    if quiz.instructions and target == "moodle":
        lines.append(t["moodle_instructions"])
    total = trimmed(sum(pool.points for pool in package.pools), 2)
    return [*lines, t["next"][target].format(category=top_category(quiz), total=total)]
