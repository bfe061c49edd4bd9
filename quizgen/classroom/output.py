"""The folder of a class's results. Writing it again replaces what we wrote, and nothing else."""

from collections.abc import Callable, Collection, Iterator
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from quizgen.classroom import gradebooks, pages
from quizgen.classroom.analysis import Analysis
from quizgen.classroom.marks import ClassMarks
from quizgen.classroom.papers import Paper
from quizgen.classroom.spreadsheet import csv_bytes
from quizgen.errors import QuizgenError
from quizgen.files import staged
from quizgen.render.folder import require_out_folder

DEFAULT_NAME = "results"
REPORT, GRADEBOOK, CANVAS, MOODLE = "report.html", "gradebook.csv", "canvas.csv", "moodle.csv"
REVIEW, FEEDBACK = "review.csv", "feedback"
_FILES = (REPORT, GRADEBOOK, CANVAS, MOODLE, REVIEW)
_MANIFEST = ".quizgen-results.json"


class _Manifest(Struct):
    """What the last run wrote."""

    digests: dict[str, str] = {}  # of the files that an instructor might edit
    pages: list[str] = []


def require_ours(folder: Path, inputs: Collection[Path], *, force: bool) -> None:
    """Refuse to write where something would be lost. Force gives up only edits to our own files."""
    require_out_folder(folder)
    targets = [(folder / name).resolve() for name in (*_FILES, FEEDBACK)]
    for path in inputs:
        if any(path.resolve().is_relative_to(target) for target in targets):
            raise QuizgenError(f"The results would replace {path}. Choose another --out.")
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise QuizgenError(
                f"The results would go among the answer sheets in {path}. Choose another --out, "
                "or give the folder that holds only the sheets."
            )
    manifest = _read_manifest(folder)
    ours = {*manifest.digests, *manifest.pages}
    for path in _in_the_way(folder):
        name = path.relative_to(folder).as_posix()
        if name not in ours or not path.is_file():
            raise QuizgenError(f"{path} is in the way. Move it, or choose another --out.")
        edited = name in _FILES and manifest.digests.get(name) != _digest(path.read_bytes())
        if edited and not force:
            raise QuizgenError(
                f"{path} was changed after it was written. Rename it to keep it, or add --force. "
                "Marks are changed with --adjust."
            )


def write_results(
    marks: ClassMarks, found: Analysis, folder: Path, advance: Callable[[], None]
) -> None:
    """Write everything or nothing, calling `advance` after each student."""
    links = [_page_name(marks, paper) if paper.attempt else "" for paper in marks.papers]
    files = {
        REPORT: pages.report_page(marks, found, links),
        GRADEBOOK: csv_bytes(gradebooks.gradebook(marks, links)),
        CANVAS: csv_bytes(gradebooks.canvas(marks)),
        MOODLE: csv_bytes(gradebooks.moodle(marks)),
        REVIEW: csv_bytes(gradebooks.review(marks)),
    }
    manifest = _Manifest({name: _digest(data) for name, data in files.items()}, links)
    with staged(folder) as stage:
        for name, data in {**files, _MANIFEST: msgspec.json.encode(manifest)}.items():
            (stage / name).write_bytes(data)
        (stage / FEEDBACK).mkdir()
        for paper, link in zip(marks.papers, links, strict=True):
            if result := paper.attempt:
                (stage / link).write_bytes(pages.feedback_page(marks, paper, result))
            advance()


def _page_name(marks: ClassMarks, paper: Paper) -> str:
    """The same in every run, safe whatever a student typed, and no clue to anyone else's."""
    whose = [marks.quiz.seed, paper.student.id, None if paper.known else paper.place]
    return f"{FEEDBACK}/{_digest(msgspec.json.encode(whose))[:16]}.html"


def _in_the_way(folder: Path) -> Iterator[Path]:
    yield from (folder / name for name in _FILES if (folder / name).exists())
    if (folder / FEEDBACK).is_dir():
        yield from (path for path in (folder / FEEDBACK).iterdir() if path.name != ".DS_Store")
    elif (folder / FEEDBACK).exists():
        yield folder / FEEDBACK


def _read_manifest(folder: Path) -> _Manifest:
    try:
        return msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=_Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return _Manifest()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
