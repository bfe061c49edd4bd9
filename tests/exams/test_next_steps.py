"""What a lecturer is told by `generate`, on a first run, a second one, and after a slip."""

import csv
import json
import sys
from pathlib import Path

import pytest

from quizgen.quiz import record

BANK = '[[question]]\nid = "row-left-out"\npoints = 4\n'
OWN = '[[question]]\ntext = "Why bag?"\nrubric = ["Less variance", "An OOB error"]\n'


@pytest.fixture
def generate(run):
    def with_spec(spec, *options, out="exam", ok=True):
        Path("exam.toml").write_text(spec, encoding="utf-8")
        return run("generate", "--spec", "exam.toml", "--out", out, "--force", *options, ok=ok)

    return with_spec


def givens(folder="exam"):
    return [question.given for question in record.load(Path(folder)).versions[0].questions]


def seed():
    return record.load(Path("exam")).seed


def test_one_printed_paper_leads_to_the_class_sheet_whose_row_is_copied(run, generate):
    said = generate(BANK, "--format", "docx").stdout
    assert "answer sheet" not in said.lower()
    assert "Copy it for each student" in said
    key = record.load(Path("exam")).versions[0].questions[0].parts[0].key
    sheet = Path("exam/class-sheet.csv")
    header, (_, version, _, stamp) = csv.reader(sheet.read_text("utf-8-sig").splitlines())
    rows = [header, ["s01", version, key, stamp], ["s02", version, "0.999", stamp]]
    sheet.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    marked = json.loads(run(*said.split()[-3:], "--json").stdout)["sheets"]
    assert [(each["score"], each["final"]) for each in marked] == [(4, True), (0, True)]


def test_another_format_is_of_the_same_paper_and_a_plain_repeat_is_fresh(generate):
    generate(BANK)
    first = seed(), givens()
    assert "Warning" not in generate(BANK, "--format", "docx").stderr
    assert (seed(), givens()) == first
    assert "add --format docx" in generate(BANK, "--format", "md").stdout
    generate(BANK, "--format", "md")
    assert seed() != first[0]


def test_a_seed_that_is_kept_is_mentioned_even_if_every_paper_changed(generate):
    generate(BANK)
    longer = BANK + '[[question]]\nid = "oob-voters"\n'
    assert "The seed is the same" in generate(longer, "--format", "docx").stderr


def test_a_redraw_needs_no_seed_and_changes_only_its_question(generate):
    spec = BANK + '[[question]]\nid = "oob-voters"\n'
    generate(spec)
    before = givens()
    generate(f"redraw = [2]\n{spec}")
    assert [old == new for old, new in zip(before, givens(), strict=True)] == [True, False]


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        (BANK, "Points: 4. Minutes, by a model's estimate: 2.\n"),
        (BANK + OWN, "Points: 6. Minutes, by a model's estimate: 2, plus the time for your own"),
        (OWN, "Points: 2.\n"),
    ],
)
def test_a_spec_s_points_and_minutes_are_told(run, generate, spec, line):
    assert line in generate(spec).stdout
    assert line in run("check", "--spec", "exam.toml", "--seeds", 1).stdout


def test_a_make_up_neither_replaces_its_model_nor_takes_its_date_unsaid(generate):
    spec = f"date = 2027-03-01\n{BANK}"
    generate(spec)
    before = Path("exam/quiz.json").read_bytes()
    for model in ("exam", "exam/quiz.json"):
        assert "would replace" in generate(spec, "--unlike", model, out="./exam/", ok=False).stderr
    assert Path("exam/quiz.json").read_bytes() == before
    assert "1 March 2027" in generate(spec, "--unlike", "exam", out="again").stdout
    later = spec.replace("03-01", "03-08")
    assert "March" not in generate(later, "--unlike", "exam", out="again").stdout


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("generate exam.toml", "--spec exam.toml"),
        ("check exam.toml", "--spec exam.toml"),
        ("generate --roster exam.toml", "not a class list"),
        ("generate --spec class.xlsx", "goes after --roster"),
        ("generate --spec catalogue.html", "tick questions"),
    ],
)
def test_a_file_in_the_wrong_place_is_told_its_place(run, line, says):
    Path(line.split()[-1]).write_text(BANK, encoding="utf-8")
    assert says in run(*line.split(), ok=False).stderr


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        (f"{OWN}marks = 2", "Did you mean 'points'?"),
        (f"{OWN}choices = []", "Did you mean 'options'?"),
        ('[[question]]\nquestion = "Why?"', "Did you mean 'text'?"),
        (f"duration = 50\n{OWN}", "Did you mean 'time_allowed'?"),
        (f'roster = "a.csv"\n{OWN}', "as --roster"),
    ],
)
def test_a_teacher_s_word_for_a_key_leads_to_ours(generate, spec, says):
    assert says in generate(spec, ok=False).stderr


def test_one_format_needs_no_list(generate):
    generate(f'formats = "md"\n{BANK}')
    assert [path.name for path in Path("exam/key").iterdir()] == ["v01.md"]


@pytest.mark.parametrize("activated", [True, False])
def test_a_missing_extra_is_installed_by_this_python_s_pip(generate, monkeypatch, activated):
    monkeypatch.setitem(sys.modules, "docx", None)
    monkeypatch.setattr("sys.executable", str(Path("venv/python")))
    monkeypatch.setenv("PATH", "venv" if activated else "elsewhere")
    pip = "pip" if activated else f"{sys.executable} -m pip"
    assert f': {pip} install -e ".[word]"' in generate(BANK, "--format", "docx", ok=False).stderr


@pytest.mark.parametrize("page", ["instructor-guide", "own-questions", "exams"])
def test_a_page_s_first_spec_works_and_its_make_up_may_have_other_own_questions(generate, page):
    text = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text(encoding="utf-8")
    spec = text.split("```toml\n")[1].split("```")[0]
    generate(spec, "--versions", 1)
    rewritten = spec.replace("bagging", "a forest")
    said = generate(rewritten, "--versions", 1, "--unlike", "exam", out="again").stdout
    assert "bagging" not in said


@pytest.mark.parametrize("typed", ["exam", "exam/class-sheet.csv"])
def test_grade_with_half_of_its_arguments_shows_the_whole_command(run, generate, typed):
    generate(BANK)
    assert f"grade exam {Path('exam/class-sheet.csv')}" in run("grade", typed, ok=False).stderr
