"""The docs stay true: their commands run, their sessions replay and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from quizgen.cli.main import cli

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    steps = (step.strip() for line in "".join(blocks).splitlines() for step in line.split("&&"))
    typed = (step.removeprefix(".venv/bin/") for step in steps)
    return [shlex.split(step, comments=True)[1:] for step in typed if step.startswith("quizgen ")]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_the_commands_shown_work(run, page, request):
    shutil.copytree(ROOT / "examples", "examples")
    for arguments in commands(page):
        if "pdf" in arguments:
            request.getfixturevalue("chinese_font")
        assert run(*arguments, input="").output


def test_the_solvers_session_replays():
    outcome = doctest.testfile(str(ROOT / "docs/solver.md"), False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("name", cli.list_commands(None))
def test_each_help_has_an_example(run, name):
    assert re.search(rf"Examples?:\n(.*\n)*? +quizgen {name}", run(name, "--help").stdout)
