"""A command that writes only a web page gives it a name that a browser opens."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("command", ["demo", "learn", "list", "progress", "trends ."])
def test_a_page_is_not_written_under_a_documents_name(run, command):
    refused = run(*command.split(), "--out", "mine.PDF", ok=False)
    assert "Name it mine.html" in refused.stderr
    assert not list(Path().glob("mine.*"))


def test_a_name_with_no_ending_gets_one(run):
    assert "进度.html" in run("progress", "--out", "进度").output
    assert Path("进度.html").read_text(encoding="utf-8").startswith("<!doctype html>")
