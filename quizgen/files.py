"""Reading the files that users bring, and writing ours so that a failure leaves nothing behind."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from quizgen.errors import QuizgenError

MEGABYTE = 1_000_000
_USUAL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused if it is over `limit` bytes."""
    with path.open("rb") as file:
        data = file.read(limit + 1) if os.fstat(file.fileno()).st_size <= limit else None
    if data is None or len(data) > limit:
        raise QuizgenError(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, limit: int) -> str:
    """A text file as Notepad or a Western or Chinese spreadsheet saves it."""
    import chardet

    data = read_bytes(path, limit)
    found = chardet.detect(data, include_encodings=_USUAL_ENCODINGS, max_bytes=limit)["encoding"]
    try:
        return data.decode(found or "utf-8")
    except UnicodeDecodeError:
        raise QuizgenError(f"{path} is not a text file. Save it as UTF-8 text.") from None


def numbered(path: Path) -> Iterator[Path]:
    """Names to try in turn: quiz, quiz-2, quiz-3…"""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    return next(name for name in numbered(path) if not name.exists())


def require_writable(path: Path, *, force: bool) -> None:
    """Refuse a folder, and an existing file unless forced."""
    if path.is_dir():
        raise QuizgenError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not force:
        raise QuizgenError(f"{path} already exists. Choose another name, or add --force.")


def write_file(path: Path, content: str | bytes, *, force: bool) -> None:
    """Write a whole file or nothing, and replace an existing one only when forced."""
    require_writable(path, force=force)
    with staged(path.parent) as stage:
        (stage / path.name).write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def staged(folder: Path, replacing: Iterable[str] = ()) -> Iterator[Path]:
    """Yield an empty folder whose entries, once all are written, replace those of `folder`.

    Entries named in `replacing` go even if nothing takes their place.
    """
    created = [part for part in (folder, *folder.parents) if not part.exists()]
    work = folder / f".quizgen-{os.urandom(4).hex()}"
    new, old = work / "new", work / "old"
    try:
        new.mkdir(parents=True)
        old.mkdir()
        yield new
        written = [entry.name for entry in new.iterdir()]
        for name in {*written, *replacing}:
            if (folder / name).is_dir() or (name not in written and (folder / name).exists()):
                (folder / name).rename(old / name)
        for name in written:
            (new / name).replace(folder / name)
    except BaseException:
        shutil.rmtree(work, ignore_errors=True)
        for part in created:
            with suppress(OSError):
                part.rmdir()
        raise
    shutil.rmtree(work)
