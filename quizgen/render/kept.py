"""What outlives a quiz that is replaced: people's own files, their answers, and the old keys."""

import re
from collections.abc import Iterator
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.files import unused
from quizgen.grading.answer_sheet import blank_sheet
from quizgen.quiz.record import Quiz, Version
from quizgen.render.folder import (
    ANSWER_SHEET,
    KEY,
    MARKING_TABLE,
    PRACTICE,
    STUDENT,
    Kept,
    earlier_quiz,
)

_EARLIER = "earlier-quiz"
_OF_A_VERSION = re.compile(r"[a-z]+/([\w-]+?)(?:-answers\.txt|\.html|\.md|\.pdf)")


def kept_files(folder: Path, earlier: Quiz | None, quiz: Quiz) -> Kept:
    paths = list(_added(folder, earlier, quiz))
    if earlier:
        paths += _filled_sheets(folder, earlier, quiz)
    return Kept(paths, _earlier_record(folder, earlier, quiz))


def replaced_quizzes(folder: Path) -> dict[str, Quiz]:
    """The records that were kept in a folder, by their files' names."""
    paths = sorted(folder.glob(f"{_EARLIER}*.json"))
    return {path.name: quiz for path in paths if (quiz := earlier_quiz(path))}


def _earlier_record(folder: Path, earlier: Quiz | None, quiz: Quiz) -> str | None:
    """A name for the old record, if a class may hold papers that only it can mark."""
    if earlier is None or (len(earlier.versions) == 1 and not earlier.versions[0].student):
        return None
    all_stay = len(unchanged_versions(earlier, quiz)) == len(earlier.versions)
    return None if all_stay else unused(folder / f"{_EARLIER}.json").name


def unchanged_versions(earlier: Quiz, quiz: Quiz) -> list[Version]:
    codes = {version.id: version.code for version in quiz.versions}
    return [version for version in earlier.versions if codes.get(version.id) == version.code]


def _added(folder: Path, earlier: Quiz | None, quiz: Quiz) -> Iterator[Path]:
    """What someone else put in our subfolders."""
    old_ids = {version.id for version in (earlier or quiz).versions}
    new_ids = {version.id for version in quiz.versions}
    for path in (p for name in (STUDENT, KEY, PRACTICE) for p in (folder / name).rglob("*")):
        name = path.relative_to(folder).as_posix()
        found = _OF_A_VERSION.fullmatch(name)
        is_ours = name == MARKING_TABLE or (found and found[1] in old_ids)
        if is_ours or (path.is_dir() and not path.is_symlink()):
            continue
        if found and found[1] in new_ids:
            raise QuizgenError(f"{path} is in the way. Move it, or choose another --out.")
        yield path


def _filled_sheets(folder: Path, earlier: Quiz, quiz: Quiz) -> Iterator[Path]:
    """Adding a student to the roster must not wipe the answers of the others."""
    for version in unchanged_versions(earlier, quiz):
        path = folder / ANSWER_SHEET.format(version.id)
        if version.student and path.is_file():
            blank = blank_sheet(earlier, version).encode()
            if path.read_bytes() != blank:
                yield path
