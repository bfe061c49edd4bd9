"""One holder at a time, and a killed holder blocks nobody."""

import errno
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen import locking
from quizgen.locking import Busy, locked

fcntl = pytest.importorskip("fcntl")

HOLDER = """
import pathlib, sys
from quizgen.locking import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def test_a_lock_is_busy_until_its_holder_is_killed(tmp_path):
    path = tmp_path / "lock"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, path], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(Busy), locked(path, wait=0.1):
            pass
        holder.kill()
    with locked(path):
        assert path.exists()
    assert not path.exists()


def test_those_who_wait_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "_RETRY_SECONDS", 0.0001)
    inside = []

    def company(_):
        with locked(tmp_path / "lock", wait=30):
            inside.append(None)
            time.sleep(0.0005)
            count = len(inside)
            inside.pop()
        return count

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(company, range(200))) == {1}


def test_a_file_that_was_replaced_since_it_was_opened_is_no_lock(tmp_path, monkeypatch):
    path, flock = tmp_path / "lock", fcntl.flock

    def late(file, how):
        path.unlink()
        path.touch()
        flock(file, how)

    monkeypatch.setattr(fcntl, "flock", late)
    with pytest.raises(Busy), locked(path):
        pass


def test_a_disk_without_locks_can_be_used(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    with locked(tmp_path / "lock"):
        assert (tmp_path / "lock").exists()
