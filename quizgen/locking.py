"""A lock between processes, which the system releases if its holder is killed.

Every `generate` takes one, and importing a locking library would add a twentieth to a short run.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

_RETRY_SECONDS = 0.05


class Busy(Exception):
    """Another holds the lock."""


@contextmanager
def locked(path: Path, wait: float = 0) -> Iterator[None]:
    """Hold the lock, waiting that many seconds for it. Its file is removed afterwards."""
    deadline = time.monotonic() + wait
    while not (file := _take(path)):
        if time.monotonic() >= deadline:
            raise Busy
        time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        with file, suppress(OSError):
            if sys.platform == "win32":
                file.close()  # an open file can't be removed there
            path.unlink()


def _take(path: Path) -> FileIO | None:
    file = FileIO(path, "a")
    # The last holder may have removed the file since it was opened, and then it guards nothing.
    with suppress(FileNotFoundError):
        if _try_lock(file) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return file
    file.close()
    return None


def _try_lock(file: FileIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error means a disk without locks, which must still be usable.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
