"""Filling a quiz's folder: the record, the papers to hand out, and the keys."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path

from msgspec import Struct

from quizgen.files import write_whole
from quizgen.formats import FORMATS
from quizgen.grading.answer_sheet import blank_sheet
from quizgen.markup import is_picture
from quizgen.output_folder import Manifest, stage_files
from quizgen.parallel import spread_batches
from quizgen.quiz import record
from quizgen.quiz.folder import (
    ANSWER_SHEET,
    FILES,
    KEY,
    PRACTICE,
    PRACTICE_PAGE,
    STUDENT,
    page_name,
)
from quizgen.quiz.plan import PaperSize
from quizgen.quiz.record import RECORD_NAME, Quiz, Version
from quizgen.render.view import KeyView, PaperView, QuizView, paper_and_key
from quizgen.render.writer import FormatWriter

_SIDES = (STUDENT, KEY)


class Outputs(Struct, frozen=True):
    """Which files to make of each version."""

    formats: Sequence[str]
    paper: PaperSize = "a4"
    self_check: bool = False
    template: Path | None = None

    def writers(self) -> dict[str, type[FormatWriter]]:
        return {
            name: import_module(f"quizgen.render.{FORMATS[name].module}").Writer
            for name in self.formats
        }

    def steps(self, quiz: Quiz) -> int:
        passes = 1 + sum(writer.threads > 0 for writer in self.writers().values())
        return passes * len(quiz.versions)


class Written(Struct, frozen=True):
    digests: Manifest  # of each version's files
    for_all_versions: dict[str, str]  # the other files, as `FormatWriter.finish` names them


def write_quiz(quiz: Quiz, stage: Path, outputs: Outputs, advance: Callable[[], None]) -> Written:
    """Fill an empty folder, calling `advance` as often as `outputs.steps` says."""
    whole = QuizView(quiz)
    writers = {name: writer(whole, outputs.paper) for name, writer in outputs.writers().items()}
    if outputs.template:
        for writer in writers.values():
            writer.use_template(outputs.template)
    for name in (STUDENT, KEY, *[PRACTICE] * outputs.self_check):
        (stage / name).mkdir()
    for name, data in quiz.files.items():
        if "md" in writers or not is_picture(name):  # other formats hold their images
            write_whole(stage / STUDENT / FILES / name, data)

    in_workers = {name: writer for name, writer in writers.items() if not writer.threads}
    job = partial(_write_versions, quiz, in_workers, outputs.self_check, stage)
    digests = _follow(spread_batches(job, quiz.versions), advance)
    # Before the slow formats, or the record's bytes would add to their peak of memory.
    (stage / RECORD_NAME).write_bytes(record.encode(quiz))

    for_all_versions: dict[str, str] = {}
    for name, writer in writers.items():
        if writer.threads:
            write = partial(_write_pages, quiz, name, writer, stage)
            with closing(writer):
                digests |= _follow(_in_threads(write, quiz.versions, writer.threads), advance)
        papers = [stage / page_name(STUDENT, version.id, name) for version in quiz.versions]
        for_all_versions |= writer.finish(stage, papers)
    return Written(digests, for_all_versions)


def _write_versions(
    quiz: Quiz,
    writers: Mapping[str, FormatWriter],
    self_check: bool,
    stage: Path,
    versions: Sequence[Version],
) -> list[Manifest]:
    files = {v.id: {ANSWER_SHEET.format(v.id): blank_sheet(quiz, v).encode()} for v in versions}
    views = {version.id: paper_and_key(quiz, version) for version in versions if writers}
    for (name, writer), side in product(writers.items(), _SIDES):
        for version_id, view in views.items():
            files[version_id][page_name(side, version_id, name)] = _page(writer, side, *view)
    if self_check:
        from quizgen.render.self_check import practice_page

        for version in versions:
            files[version.id][PRACTICE_PAGE.format(version.id)] = practice_page(quiz, version)
    return [stage_files(stage, own) for own in files.values()]


def _write_pages(
    quiz: Quiz, name: str, writer: FormatWriter, stage: Path, version: Version
) -> Manifest:
    view = paper_and_key(quiz, version)
    pages = {page_name(side, version.id, name): _page(writer, side, *view) for side in _SIDES}
    return stage_files(stage, pages)


def _page(writer: FormatWriter, side: str, paper: PaperView, key: KeyView) -> bytes:
    return writer.key(key) if side == KEY else writer.paper(paper)


def _follow(jobs: Generator[Manifest, None, None], advance: Callable[[], None]) -> Manifest:
    digests: Manifest = {}
    # Closed first if the run fails, so that no worker writes to a stage that is being removed.
    with closing(jobs):
        for written in jobs:
            digests |= written
            advance()
    return digests


def _in_threads(
    job: Callable[[Version], Manifest], versions: Sequence[Version], threads: int
) -> Generator[Manifest, None, None]:
    from concurrent.futures import ThreadPoolExecutor

    if threads == 1:
        yield from map(job, versions)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(job, versions)
    finally:
        pool.shutdown(cancel_futures=True)
