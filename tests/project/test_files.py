"""Replacing what an earlier run wrote is all or nothing."""

from itertools import count
from pathlib import Path

import pytest

from quizgen.files import staged

BEFORE = {"key/v01.html": "old", "marks.csv": "old", "notes.txt": "mine", "stale.txt": "old"}
WRITTEN = {"key/v02.html": "new", "marks.csv": "new", "report.html": "new"}
MOVES = 6  # three entries go and three come


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.fixture
def folder(tmp_path):
    fill(tmp_path / "quiz", BEFORE)
    return tmp_path / "quiz"


def rewrite(folder):
    with staged(folder, replacing=["stale.txt"]) as stage:
        fill(stage, WRITTEN)


def fail_moves(monkeypatch, numbers, error):
    move, made = Path.replace, count()

    def replace(source, target):
        if next(made) in numbers:
            raise error
        return move(source, target)

    monkeypatch.setattr(Path, "replace", replace)


def test_only_the_entries_written_or_named_are_replaced(folder):
    rewrite(folder)
    assert contents(folder) == WRITTEN | {"notes.txt": "mine"}


@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize("failing", range(MOVES))
def test_a_failure_at_any_move_leaves_the_folder_as_it_was(folder, monkeypatch, failing, error):
    fail_moves(monkeypatch, [failing], error)
    with pytest.raises(error):
        rewrite(folder)
    assert contents(folder) == BEFORE
    assert not list(folder.glob(".quizgen-*"))


def test_what_cannot_be_put_back_is_not_deleted(folder, monkeypatch):
    fail_moves(monkeypatch, range(3, 2 * MOVES), PermissionError)
    with pytest.raises(PermissionError):
        rewrite(folder)
    assert sorted(contents(folder).values()) == sorted(BEFORE.values())
