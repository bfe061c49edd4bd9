"""The folder that `generate` writes: the record, the papers to hand out, and the keys."""

from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files import staged
from quizgen.grading.answer_sheet import blank_sheet
from quizgen.quiz import record
from quizgen.quiz.record import RECORD_NAME, Quiz, Version

STUDENT, KEY, PRACTICE = "student", "key", "practice"
_OURS = (RECORD_NAME, STUDENT, KEY, PRACTICE)

Writer = Callable[[Quiz, Version], bytes]


def unused_folder() -> Path:
    """The first of quiz, quiz-2, quiz-3… that does not exist."""
    names = (Path("quiz" if number == 1 else f"quiz-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def require_free(folder: Path, *, force: bool) -> None:
    """Refuse to write where something would be lost."""
    if folder.exists() and not folder.is_dir():
        raise QuizgenError(f"{folder} is a file. Give --out a folder.")
    if (folder / RECORD_NAME).exists():
        if not force:
            raise QuizgenError(
                f"{folder} already holds a quiz. Choose another --out, or add --force to replace "
                "it and any answers typed into its sheets."
            )
    elif taken := [name for name in _OURS if (folder / name).exists()]:
        raise QuizgenError(f"{folder / taken[0]} is in the way. Choose another --out.")


def write_folder(
    quiz: Quiz, folder: Path, formats: Collection[str], advance: Callable[[], None] = lambda: None
) -> None:
    """Write everything or nothing, calling `advance` after each version."""
    writers = _writers(formats)
    with staged(folder, replacing=_OURS) as stage:
        for name in {pattern.partition("/")[0] for pattern in writers}:
            (stage / name).mkdir()
        for version in quiz.versions:
            for pattern, writer in writers.items():
                (stage / pattern.format(version.id)).write_bytes(writer(quiz, version))
            advance()
        (stage / RECORD_NAME).write_bytes(record.encode(quiz))


def _writers(formats: Collection[str]) -> dict[str, Writer]:
    """What to write for each version, by the pattern of its path."""
    writers: dict[str, Writer] = {
        f"{STUDENT}/{{}}-answers.txt": lambda quiz, version: blank_sheet(quiz, version).encode()
    }
    if "html" in formats:
        from quizgen.render import pages

        writers[f"{STUDENT}/{{}}.html"] = pages.student_page
        writers[f"{KEY}/{{}}.html"] = pages.key_page
    if "md" in formats:
        from quizgen.render import markdown

        writers[f"{STUDENT}/{{}}.md"] = markdown.student_page
        writers[f"{KEY}/{{}}.md"] = markdown.key_page
    return writers
