"""An output folder with a manifest of what quizgen wrote, so that rewriting it loses nothing.

A run stages its files, moves the earlier ones out, commits, and moves its own in. Only then is an
earlier file checked: it is deleted if its digest is the one in the manifest, and otherwise set
aside. A run that is cut short is undone if it had not committed, and completed if it had.
"""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from io import FileIO
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from quizgen.errors import Message, QuizgenError
from quizgen.files import unused

UNKNOWN = ""  # in place of a digest: the file is out of date, but someone may have changed it
_HIDDEN, _SET_ASIDE = ".quizgen", "set-aside"
_RECOVERY_WAIT_SECONDS = 30

# The pattern rules out paths outside the folder, even in a manifest that was edited.
_Name = Annotated[str, Meta(pattern=r"^\.?[\w-][\w.-]*(/\.?[\w-][\w.-]*)*$")]
Manifest = dict[_Name, str]


class _Swap(Struct):
    owner: _Name
    before: Manifest
    after: Manifest


class OutputFolder:
    """Write files in `stage`, then call `swap`. Names are relative, with forward slashes."""

    def __init__(self, path: Path, owner: str) -> None:
        self.path, self._owner = path, owner
        self.stage = path / _HIDDEN / f"run-{os.urandom(4).hex()}" / "new"
        self.written: Manifest = {}  # by the owner's last run
        self.staged: Manifest = {}  # digests that are known already, which spare a second reading
        self.set_aside: list[Path] = []
        self.aside_folder = unused(path / _SET_ASIDE)
        self.swapped = False

    def is_changed(self, name: str) -> bool:
        """Whether a file of this name exists and differs from what the last run wrote."""
        path = self.path / name
        return os.path.lexists(path) and _digest_of(path) != self.written.get(name, UNKNOWN)

    def swap(self, keep: Collection[str] = ()) -> None:
        """Replace the last run's files with those staged. Names in `keep` are left as they are."""
        run = self.stage.parent
        after = {
            name: self.staged.get(name) or _file_digest(f"{self.stage}/{name}")
            for name in _names_in(self.stage, with_subfolders=False)
        }
        subfolders = {name.rpartition("/")[0] for name in after}
        in_the_way = [name for name in subfolders if not (self.path / name).is_dir()]
        names = sorted({*self.written, *after, *in_the_way}.difference(keep))
        swap = _Swap(self._owner, {name: self.written.get(name, UNKNOWN) for name in names}, after)
        (run / "swap.json").write_bytes(msgspec.json.encode(swap))
        (run / "old").mkdir()
        for name in names:
            if os.path.lexists(f"{self.path}/{name}"):
                _move(self.path / name, run / "old" / name)
        self.stage.rename(run / "committed")
        self._finish_runs()

    def _finish_runs(self) -> None:
        for run in list((self.path / _HIDDEN).glob("run-*")):
            if (run / "old").exists():
                self._finish(run, _read_swap(run))
                shutil.rmtree(run / "old")
            shutil.rmtree(run)

    def _finish(self, run: Path, swap: _Swap) -> None:
        """Complete or undo a swap. It may itself be cut short and repeated."""
        committed = (run / "committed").exists()
        if committed:
            _move_new_subfolders(run / "committed", self.path)
        left = {*_names_in(run / "committed"), *_names_in(run / "old")}
        for name, written in swap.before.items():
            if name not in left:
                continue
            path, new, old = self.path / name, run / "committed" / name, run / "old" / name
            while name in swap.after and new.exists() and not _move_if_free(new, path):
                self._put_aside(path, name)  # saved since the swap began
            if not os.path.lexists(old) or (not committed and _move_if_free(old, path)):
                continue
            if _digest_of(old) not in (written, swap.after.get(name, UNKNOWN)):
                self._put_aside(old, name)
        if committed:
            self.swapped |= run == self.stage.parent
            (run / "manifest").write_bytes(msgspec.json.encode(swap.after, order="sorted"))
            (run / "manifest").replace(self._manifest(swap.owner))
            for subfolder in {name.rpartition("/")[0] for name in swap.before} - {""}:
                with suppress(OSError):  # only if it is empty
                    (self.path / subfolder).rmdir()

    def _put_aside(self, path: Path, name: str) -> None:
        target = unused(self.aside_folder / name)
        _move(path, target)
        self.set_aside.append(target)

    def _manifest(self, owner: str) -> Path:
        return self.path / _HIDDEN / f"{owner}-files.json"


@contextmanager
def open_folder(
    path: Path, owner: str, *, fresh: bool = False, wait: float = 0
) -> Iterator[OutputFolder]:
    """Lock a folder, making it if need be. Each `owner` replaces only its own files.

    With `fresh`, the folder is a new one: the first of path, path-2, … that is free.
    """
    from filelock import FileLock, Timeout

    if fresh:
        path = _new_folder(path)
    elif path.exists() and not path.is_dir():
        raise QuizgenError("files.is-a-file", path=path)
    folder, hidden = OutputFolder(path, owner), path / _HIDDEN
    created = [part for part in (path, *path.parents) if not part.exists()] + [path] * fresh
    try:
        hidden.mkdir(parents=True, exist_ok=True)
        with FileLock(hidden / "lock", timeout=wait):
            try:
                folder._finish_runs()
                with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
                    data = folder._manifest(owner).read_bytes()
                    folder.written = msgspec.json.decode(data, type=Manifest)
                folder.stage.mkdir(parents=True)
                yield folder
            finally:
                folder._finish_runs()
                with suppress(OSError):  # Windows removes it on release
                    (hidden / "lock").unlink()
    except Timeout:
        raise QuizgenError("files.locked", path=path) from None
    except BaseException as error:  # the command's usual report will not be printed
        if folder.swapped:
            _add_note(error, Message("files.written-anyway", path=path))
        if folder.set_aside:
            _add_note(error, Message("files.set-aside", folder=folder.aside_folder))
        raise
    finally:
        for part in (hidden, *created):
            with suppress(OSError):  # only if it is empty
                part.rmdir()


def recover(path: Path) -> OutputFolder | None:
    """Before reading a folder, complete or undo any swap that was begun in it."""
    if not any((path / _HIDDEN).glob("run-*/old")):
        return None
    with open_folder(path, "reader", wait=_RECOVERY_WAIT_SECONDS) as folder:
        return folder


def stage_files(stage: Path, files: Mapping[str, bytes]) -> Manifest:
    """Write files by name, in any process, and return what `OutputFolder.staged` takes."""
    for name, data in files.items():
        (stage / name).write_bytes(data)
    return {name: digest(data) for name, data in files.items()}


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _add_note(error: BaseException, note: Message) -> None:
    """Like `error.add_note`, which takes only text that is already worded."""
    vars(error).setdefault("__notes__", []).append(note)


def _file_digest(path: str | Path) -> str:
    with FileIO(path) as file:
        return file_digest(file, sha256).hexdigest()  # in pieces: a file to print can be huge


def _names_in(folder: Path, *, with_subfolders: bool = True) -> Iterator[str]:
    """Of all that is in it and under it. They are text, since thousands of paths are slow."""
    for top, subfolders, files in os.walk(folder):
        prefix = Path(top).relative_to(folder).as_posix() + "/"
        yield from (
            prefix.removeprefix("./") + name for name in files + subfolders * with_subfolders
        )


def _move_new_subfolders(source: Path, target: Path) -> None:
    """One rename for each, where a file at a time would take a tenth of a first run."""
    for subfolder in source.iterdir():
        if subfolder.is_dir() and not os.path.lexists(target / subfolder.name):
            with suppress(OSError):  # someone has just made it, and saved a file there
                subfolder.rename(target / subfolder.name)


def _digest_of(path: Path) -> str | None:
    return _file_digest(path) if path.is_file() and not path.is_symlink() else None


def _read_swap(run: Path) -> _Swap:
    try:
        return msgspec.json.decode((run / "swap.json").read_bytes(), type=_Swap)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        raise QuizgenError("files.interrupted-run", run=run) from None


def _new_folder(path: Path) -> Path:
    while True:
        with suppress(FileExistsError):  # another run was quicker
            (found := unused(path)).mkdir()
            return found


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def _move_if_free(source: Path, target: Path) -> bool:
    """Unlike a rename, a hard link never replaces a file, even one saved a moment ago."""
    try:
        os.link(source, target)
    except OSError:  # the name is taken, its folder is missing, or the disk has no hard links
        if not os.path.lexists(target):
            _move(source, target)
            return True
        if (_digest_of(source) or UNKNOWN) != _digest_of(target):
            return False
    source.unlink()
    return True
