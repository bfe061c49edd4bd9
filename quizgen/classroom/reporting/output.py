"""The folder of a class's results. Writing it again replaces what we wrote, and nothing else."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from unicodedata import normalize

import msgspec
from msgspec import Struct

from quizgen.classroom.ledger import LEDGER, Ledger, encode
from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.reporting import feedback, gradebooks, pages
from quizgen.classroom.reporting.analysis import Analysis
from quizgen.classroom.reporting.changes import Changes
from quizgen.classroom.reporting.trends import EVIDENCE, evidence_of
from quizgen.classroom.spreadsheet import csv_bytes
from quizgen.errors import QuizgenError
from quizgen.files import keep_copy
from quizgen.output_folder import UNKNOWN, Manifest, OutputFolder, digest, open_folder, stage_files
from quizgen.parallel import spread
from quizgen.quiz.folder import require_private

REPORT, GRADEBOOK, CANVAS, MOODLE = "report.html", "gradebook.csv", "canvas.csv", "moodle.csv"
REVIEW, FEEDBACK = "review.csv", "feedback"
CHANGES, PRINT = "changes.csv", "print-all-feedback.html"
_FILES = (REPORT, GRADEBOOK, CANVAS, MOODLE, REVIEW, CHANGES, PRINT)
_NAME_CHARS = 50  # at four bytes each, well within a file system's limit
_FIRST_MANIFEST = ".quizgen-results.json"


class _FirstManifest(Struct):
    """What release 0.1 noted of its results."""

    digests: Manifest
    pages: list[str]


@contextmanager
def open_results(
    path: Path, quiz_folder: Path, inputs: Collection[Path], *, force: bool
) -> Iterator[OutputFolder]:
    """Lock the results' folder. With force, a spreadsheet that was edited will be set aside."""
    require_private([path, path / FEEDBACK], quiz_folder)
    _require_apart(path, inputs)
    with open_folder(path, "results") as folder:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            data = (path / _FIRST_MANIFEST).read_bytes()
            first = msgspec.json.decode(data, type=_FirstManifest)
            linked = msgspec.convert(dict.fromkeys(filter(None, first.pages), UNKNOWN), Manifest)
            folder.written |= {**linked, **first.digests, _FIRST_MANIFEST: digest(data)}
        for name in filter(folder.is_changed, _FILES):
            if name not in folder.written:
                raise QuizgenError("classroom.in-the-way", path=path / name)
            if not force:
                raise QuizgenError("classroom.edited", path=path / name)
        yield folder


def _require_apart(folder: Path, inputs: Collection[Path]) -> None:
    targets = [(folder / name).resolve() for name in (*_FILES, FEEDBACK)]
    for path in inputs:
        if any(path.resolve().is_relative_to(target) for target in targets):
            raise QuizgenError("classroom.replaces-input", path=path)
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise QuizgenError("classroom.among-sheets", path=path)


def require_unchanged(changes: Changes, folder: Path) -> None:
    """Results without a ledger can't be added to, so all that made them must be given again."""
    if students := changes.students("gone", "unsettled", "rescored"):
        raise QuizgenError(
            "classroom.cannot-add", folder=folder, count=len(students), students=students[:5]
        )


def keep_gradebook(folder: Path) -> Path | None:
    """Copy the gradebook, which this run does not continue, to a name of its own."""
    if not (folder / GRADEBOOK).is_file():
        return None
    return keep_copy(folder / GRADEBOOK, folder / f"earlier-{GRADEBOOK}", unless=b"")


def stage_results(
    marks: ClassMarks,
    found: Analysis,
    changes: Changes,
    ledgers: list[Ledger],
    folder: OutputFolder,
    advance: Callable[[], None],
) -> None:
    """Write them for the swap, calling `advance` after each student. Our ledger is the last."""
    links = [_page_name(marks, paper) if paper.is_matched else "" for paper in marks.papers]
    tag = ledgers[-1].tag
    files = {
        REPORT: pages.report_page(marks, found, changes, links),
        GRADEBOOK: csv_bytes(gradebooks.gradebook(marks, links)),
        CANVAS: csv_bytes(gradebooks.canvas(marks, tag)),
        MOODLE: csv_bytes(gradebooks.moodle(marks, tag)),
        REVIEW: csv_bytes(gradebooks.review(marks)),
        LEDGER: encode(ledgers, folder.path),
        EVIDENCE: msgspec.json.encode(evidence_of(marks, tag)),
    }
    if changes.all:
        files[CHANGES] = csv_bytes(gradebooks.changes(changes, marks.quiz.lang))
    folder.staged |= stage_files(folder.stage, files)
    (folder.stage / FEEDBACK).mkdir()
    before, after = feedback.print_shell(marks.quiz)
    write_feedback = partial(_write_feedback, marks, folder.stage)
    linked = list(zip(marks.papers, links, strict=True))
    with (
        (folder.stage / PRINT).open("wb") as everyone,
        closing(spread(write_feedback, linked)) as sheets,
    ):
        everyone.write(before)
        for staged, sheet in sheets:
            folder.staged |= staged
            everyone.write(sheet)
            advance()
        everyone.write(after)


def _write_feedback(
    marks: ClassMarks, stage: Path, linked: tuple[Paper, str]
) -> tuple[Manifest, bytes]:
    """Stage a student's page, if they have one, and return it as a sheet of the file to print."""
    paper, link = linked
    if not (link and paper.attempt):
        return {}, b""
    content = feedback.feedback_content(marks, paper, paper.attempt)
    page = feedback.feedback_page(marks.quiz, content)
    return stage_files(stage, {link: page}), feedback.print_sheet(content)


def _page_name(marks: ClassMarks, paper: Paper) -> str:
    """The id and the name in letters that are safe, then a digest that no classmate can guess."""
    student = paper.student
    who = " ".join(dict.fromkeys([student.id, student.name]))
    readable = "-".join(re.findall(r"[^\W_]+", normalize("NFKC", who)))[:_NAME_CHARS]
    whose = [marks.quiz.seed, paper.student.id, None if paper.known else paper.place]
    secret = digest(msgspec.json.encode(whose))[:12]
    return f"{FEEDBACK}/{'-'.join(filter(None, [readable.rstrip('-'), secret]))}.html"
