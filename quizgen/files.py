"""Reading the files that users bring, and writing ours so that a failure leaves nothing behind."""

import os
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import count
from math import inf
from pathlib import Path

from quizgen.errors import QuizgenError

MEGABYTE = 1_000_000
_RECORDS = (".json", ".sqlite3")  # a quiz record, and the practice history
_PAGES_AND_PACKAGES = (".html", ".xml", ".zip", ".apkg")  # replaced without a backup
_USUAL_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused if it is over `limit` bytes."""
    with path.open("rb") as file:
        data = file.read(limit + 1) if os.fstat(file.fileno()).st_size <= limit else None
    if data is None or len(data) > limit:
        raise QuizgenError("files.too-large", path=path, megabytes=limit / MEGABYTE)
    return data


def read_text(path: Path, limit: int) -> str:
    """A text file as Notepad or a Western or Chinese spreadsheet saves it, lines ending in LF."""
    from charset_normalizer import from_bytes

    # The library takes answers such as √ and A┋B for noise, so its noise threshold is turned off
    # and valid UTF-8 is always preferred.
    data = read_bytes(path, limit)
    readings = from_bytes(
        data, cp_isolation=_USUAL_ENCODINGS, threshold=inf, preemptive_behaviour=False
    )
    found = next((each for each in readings if each.encoding == "utf_8"), readings.best())
    if found is None or "\0" in str(found):
        raise QuizgenError("files.not-text", path=path)
    return StringIO(str(found), newline=None).read()


def folder_of(path: Path) -> Path:
    """The folder itself, or the one that holds the file: a quiz may be named by either."""
    return path if path.is_dir() else path.parent


def numbered(path: Path) -> Iterator[Path]:
    """Names to try in turn: quiz, quiz-2, quiz-3…"""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    """The first of the `numbered` names that is free."""
    return next(name for name in numbered(path) if not os.path.lexists(name))


def require_writable(path: Path, *, force: bool) -> None:
    """Refuse a folder, the name of a record, and an existing file unless forced."""
    if path.is_dir():
        raise QuizgenError("files.is-a-folder", path=path)
    if path.suffix.lower() in _RECORDS:
        raise QuizgenError("files.named-like-a-record", path=path)
    if path.exists() and not force:
        raise QuizgenError("files.exists", path=path)


def write_file(path: Path, content: str | bytes, *, force: bool) -> Path | None:
    """Write a file. An existing one is replaced only when forced.

    If the existing file may be someone's work, it is backed up, and the backup's path is returned.
    """
    require_writable(path, force=force)
    data, backup = content.encode() if isinstance(content, str) else content, None
    if path.is_file() and path.suffix.lower() not in _PAGES_AND_PACKAGES:
        backup = keep_copy(path, path.with_stem(f"{path.stem}-earlier"), unless=data)
    write_whole(path, data)
    return backup


def keep_copy(path: Path, name: Path, *, unless: bytes) -> Path | None:
    """Back up a file as `name`, numbered if that is taken, and return the backup's path.

    A file that holds the bytes `unless` needs no backup. An identical backup is reused.
    """
    if (data := path.read_bytes()) == unless:
        return None
    for copy in numbered(name):
        if not os.path.lexists(copy):
            write_whole(copy, data)
            break
        if copy.is_file() and not copy.is_symlink() and copy.read_bytes() == data:
            break
    return copy


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write all of a file or none of it. Only its owner can read a private one."""
    created = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".quizgen-{os.urandom(4).hex()}")
    try:
        if private:
            draft.touch(0o600, exist_ok=False)
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        for folder in created:
            with suppress(OSError):  # only if it is empty
                folder.rmdir()
