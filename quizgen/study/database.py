"""The history's SQLite file: where it is, whether it is ours, and what its failures mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from quizgen.assets import asset
from quizgen.errors import Message, QuizgenError
from quizgen.system_errors import system_reason

FILE_NAME = "history.sqlite3"
SCHEMA_VERSION = 3
APPLICATION_ID = int.from_bytes(b"Quiz")
LOCK_WAIT_SECONDS = 15


def history_path(subject: str = "") -> Path:
    """Each subject has its own file, because two banks may use the same ids."""
    name = f"history-{subject}.sqlite3" if subject else FILE_NAME
    if home := os.environ.get("QUIZGEN_HOME"):
        return Path(home).expanduser() / name
    from platformdirs import user_data_path

    return user_data_path("quizgen", appauthor=False) / name


@contextmanager
def connect(subject: str = "", *, writing: bool) -> Iterator[sqlite3.Connection]:
    """The checked history. A reader finds an empty one, and creates nothing, if there is none."""
    path = history_path(subject)
    if path.is_dir():
        raise QuizgenError("history.is-folder", path=path)
    if writing:
        _make_folder(path.parent)
    on_disk = writing or (path.exists() and path.stat().st_size > 0)
    try:
        with closing(
            sqlite3.connect(
                path if on_disk else ":memory:", timeout=LOCK_WAIT_SECONDS, isolation_level=None
            )
        ) as db:
            with transaction(db, writing=writing):
                version = _checked_version(db, path, on_disk=on_disk)
                if writing:  # in one transaction, so a kill leaves the old history or the new
                    upgrade(db, version)
            if writing:
                _require_writable(db)
            if writing or version == SCHEMA_VERSION:
                yield db
            else:  # a reader changes nothing, and may have no right to
                with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                    db.backup(copy)
                    upgrade(copy, version)
                    yield copy
    except (sqlite3.DatabaseError, msgspec.ValidationError) as error:
        raise _explained(error, path) from None


@contextmanager
def transaction(db: sqlite3.Connection, *, writing: bool) -> Iterator[None]:
    """All or nothing. A writer locks before it reads, so that two terminals take turns."""
    with db:
        db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield


def _explained(error: Exception, path: Path) -> QuizgenError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # the primary result code
        case sqlite3.SQLITE_BUSY:
            return QuizgenError("history.locked", path=path, detail=error)
        case sqlite3.SQLITE_FULL:
            return QuizgenError("history.disk-full", path=path, detail=error)
        case sqlite3.SQLITE_IOERR:
            return QuizgenError("history.disk-failing", path=path, detail=error)
        case sqlite3.SQLITE_READONLY:
            return QuizgenError("history.read-only", path=path, detail=error)
        case sqlite3.SQLITE_CANTOPEN:
            return QuizgenError("history.unreachable", path=path, detail=error)
        case _:
            return QuizgenError("history.damaged", path=path, detail=error)


def _require_writable(db: sqlite3.Connection) -> None:
    """Fail now, rather than after the learner has worked out an answer."""
    with transaction(db, writing=True):
        db.execute("PRAGMA user_version = 0")
        db.rollback()


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise QuizgenError(
            "history.no-folder", folder=folder, reason=system_reason(error)
        ) from None


def upgrade(db: sqlite3.Connection, version: int) -> None:
    for step in range(version + 1, SCHEMA_VERSION + 1):
        for statement in asset(f"study/history-{step}.sql").split(";"):
            db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {step}")


def _checked_version(db: sqlite3.Connection, path: Path, *, on_disk: bool) -> int:
    """The schema's version, 0 for a new file. One that we could harm by writing is refused."""
    [[owner]] = db.execute("PRAGMA application_id")
    [[version]] = db.execute("PRAGMA user_version")
    if not owner and not (on_disk and path.stat().st_size):
        return 0
    if owner != APPLICATION_ID:
        raise QuizgenError("history.not-ours", path=path)
    if version > SCHEMA_VERSION:
        raise QuizgenError("history.too-new", path=path, found=version, known=SCHEMA_VERSION)
    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise QuizgenError("history.damaged", path=path, detail=Message("history.integrity"))
    return int(version)
