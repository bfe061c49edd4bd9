"""What `generate` may replace, and what it keeps: the old record, and people's answers."""

import re
from pathlib import Path

from msgspec import Struct

from quizgen.errors import QuizgenError
from quizgen.files import keep_copy, numbered
from quizgen.formats import FORMATS
from quizgen.grading.answer_sheet import blank_sheet
from quizgen.output_folder import UNKNOWN, Manifest, OutputFolder, digest
from quizgen.quiz import folder as layout
from quizgen.quiz import record
from quizgen.quiz.record import RECORD_NAME, Quiz, Version


class Replacement(Struct, frozen=True):
    class_sheet: str | None  # the name that the new one got
    filled_class_sheets: list[str]
    earlier_record: Path | None


def formats_in(folder: Path, earlier: Quiz | None) -> list[str]:
    """The formats that the quiz to be replaced was written in."""
    if earlier is None:
        return []
    first = earlier.versions[0].id
    return [n for n in FORMATS if (folder / layout.page_name(layout.STUDENT, first, n)).exists()]


def earlier_quiz(folder: OutputFolder, *, force: bool) -> Quiz | None:
    """The quiz to be replaced, if any. A folder that isn't ours to write is refused."""
    path, names = folder.path, (layout.STUDENT, layout.KEY, layout.PRACTICE, layout.PRINT_FILE)
    layout.require_private([path, path / layout.KEY, path / layout.PRACTICE], path)
    try:
        earlier = record.load(path) if (path / RECORD_NAME).exists() else None
    except QuizgenError as error:
        raise QuizgenError("generate.unreadable-record", problem=error) from None
    if earlier or folder.written:
        if not force:
            raise QuizgenError("generate.holds-a-quiz", path=path)
    elif taken := [name for name in names if (path / name).exists()]:
        raise QuizgenError("generate.in-the-way", path=path / taken[0])
    return earlier


def replace_quiz(
    folder: OutputFolder, quiz: Quiz, earlier: Quiz | None, *, for_class: bool
) -> Replacement:
    """Add the class sheet to the staged quiz, and swap it in."""
    if earlier and folder.is_changed(RECORD_NAME):
        folder.written = _presumed_manifest(folder.path, earlier) | folder.written
    filled = [name for name in _class_sheets(folder.path) if folder.is_changed(name)]
    class_sheet = None
    if for_class:
        class_sheet = next(p.name for p in numbered(layout.CLASS_SHEET) if p.name not in filled)
        (folder.stage / class_sheet).write_bytes(_empty_class_sheet(quiz))
    same = same_papers(earlier, quiz) if earlier else []
    sheets = (layout.ANSWER_SHEET.format(version.id) for version, _ in same)
    earlier_record = _keep_record(folder)
    folder.swap(keep=[*filled, *filter(folder.is_changed, sheets)])
    return Replacement(class_sheet, filled, earlier_record)


def same_papers(earlier: Quiz, quiz: Quiz) -> list[tuple[Version, Version]]:
    """Each earlier version that is unchanged or only reworded, and the one that replaces it."""
    new = {version.id: version for version in quiz.versions}
    pairs = ((old, new[old.id]) for old in earlier.versions if old.id in new)
    return [(old, now) for old, now in pairs if old.code == now.code or old.asks_the_same(now)]


def _keep_record(folder: OutputFolder) -> Path | None:
    """Copy the record that is about to go. The swap deletes only the bytes that were copied."""
    folder.written[RECORD_NAME] = UNKNOWN
    path = folder.path / RECORD_NAME
    if not path.is_file():
        return None
    new = (folder.stage / RECORD_NAME).read_bytes()
    if copy := keep_copy(path, folder.path / layout.EARLIER_RECORD, unless=new):
        folder.written[RECORD_NAME] = digest(copy.read_bytes())
    return copy


def _presumed_manifest(path: Path, earlier: Quiz) -> Manifest:
    """For a folder of release 0.1, which has none. Only empty sheets can be told to be unedited."""
    printed = (path / layout.MARKING_TABLE).exists()
    names = [layout.MARKING_TABLE, layout.PRINT_FILE] if printed else []
    names += [page for version in earlier.versions for page in layout.possible_pages(version.id)]
    manifest = dict.fromkeys(names, UNKNOWN)
    for version in earlier.versions:
        blank = blank_sheet(earlier, version).encode()
        manifest[layout.ANSWER_SHEET.format(version.id)] = digest(blank)
    for name in _class_sheets(path):
        data, empty = (path / name).read_bytes(), _empty_class_sheet(earlier).splitlines()
        rows = data.splitlines()  # which may lack the columns that were added since
        if len(rows) == len(empty) and all(map(bytes.startswith, empty, rows)):
            manifest[name] = digest(data)
    return manifest


def _class_sheets(path: Path) -> list[str]:
    ours = re.compile(rf"{layout.CLASS_SHEET.stem}(-[0-9]+)?\.csv")
    return sorted(sheet.name for sheet in path.glob("*.csv") if ours.fullmatch(sheet.name))


def _empty_class_sheet(quiz: Quiz) -> bytes:
    from quizgen.classroom.class_sheet import empty_class_sheet

    return empty_class_sheet(quiz)
