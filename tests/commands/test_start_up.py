"""A command imports only what it needs, and a larger bank adds no imports to a default quiz."""

import subprocess
import sys

import pytest

from authoring import TEXT, write_question
from quizgen.bank_choice import BankChoice
from quizgen.questions.bank import Bank

RUN = """
import sys
from quizgen.cli.main import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
NEVER = {"numpy", "sklearn", "rich", "flask", "PIL", "sqlite3", "multiprocessing"}
PAGES = {"jinja2", "markdown", "pygments"}
FORMULA = ("row-left-out", "ensemble-variance", "combine-predictions", "oob-error-table")
BODY = "return Solved(Count(n + 1))"


def imported(folder, *arguments):
    command = [sys.executable, "-c", RUN, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    return set(done.stderr.split())


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [
        ("--help", {*PAGES, "tomllib", "msgspec", "quizgen.questions"}),
        ("list", {*PAGES, "tomllib", "quizgen.grading", "quizgen.questions.interview"}),
        ("generate --seed 2", {"tomllib", "typst", "docx", "quizgen.study", "quizgen.classroom"}),
        (
            f"generate --question {' --question '.join(FORMULA)} --seed 1 --format html",
            {"tomllib", "pygments", "quizgen.figures", "quizgen.question_bank.bootstrap"},
        ),
    ],
    ids=["help", "list", "default quiz", "named questions"],
)
def test_costly_modules_stay_out(tmp_path, command, unneeded):
    modules = imported(tmp_path, *command.split())
    assert "quizgen.cli.main" in modules
    assert not modules & (NEVER | unneeded)


def test_a_quiz_imports_only_the_questions_that_it_looks_at(tmp_path):
    for number in range(40):
        write_question(tmp_path / "bank" / f"t{number % 4}", BODY, name=f"own_{number}")
    modules = imported(tmp_path, "generate", "-n", "1", "--only-bank", "bank")
    assert sum(".own_" in name for name in modules) == 1


HELPER = """
from functools import partial
from quizgen import questions
SETTINGS = {"topic": "named"}
question = partial(questions.question, **SETTINGS)
"""
OURS = "from quizgen.questions import question\n"
DEF = "def own():\n    pass\n"
SOURCES = {
    "plain": (f"{OURS}@question(level=1)\n{DEF}", "in-folder"),
    "named": (f"{OURS}@question(\n    level=1,\n    topic='named',\n)\n{DEF}", "named"),
    "unpacked": (f"{OURS}from ._h import SETTINGS\n@question(level=1, **SETTINGS)\n{DEF}", "named"),
    "a helper's": (f"from ._h import question\n@question(level=1)\n{DEF}", "named"),
    "called": (f"{OURS}own = question(level=1, topic='named')(lambda: None)\n", "named"),
    "after an example": (
        f"{OURS}'''\n@question(level=1)\n{DEF}'''\n@question(level=1, topic='named')\n{DEF}",
        "named",
    ),
}


@pytest.mark.parametrize(("source", "topic"), SOURCES.values(), ids=SOURCES)
def test_a_question_is_grouped_under_the_topic_that_running_it_gives(tmp_path, source, topic):
    folder = tmp_path / "in_folder"
    folder.mkdir()
    for name, text in {"_h.py": HELPER, "own.py": source, "own.md": TEXT}.items():
        (folder / name).write_text(text, encoding="utf-8")
    bank = Bank(BankChoice((tmp_path,), built_in=False))
    assert bank.ids_by_topic() == {topic: ["own"]}
    assert bank.template("own").topic == topic


def test_a_question_without_its_text_is_refused_even_if_it_is_not_chosen(run, tmp_path):
    (write_question(tmp_path / "bank", BODY) / "own.md").unlink()
    assert "own.md" in run("generate", "--topic", "oob", "--bank", "bank", ok=False).stderr
