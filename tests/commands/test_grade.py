import json
from pathlib import Path

import pytest

PINNED = ["--question", "row-left-out:n=10,draws=10"]
PINNED += ["--question", "ensemble-variance:variance=4,rho=0.25,models=10"]
SHEET = Path("quiz/student/v01-answers.txt")


@pytest.fixture(autouse=True)
def quiz(run):
    run("generate", *PINNED)


def fill(text, encoding="utf-8"):
    header = SHEET.read_text(encoding="utf-8").splitlines()[0]
    SHEET.write_text(f"{header}\n{text}", encoding=encoding)


def test_the_report_explains_a_mistake_and_offers_a_drill(run):
    fill("1: 0.651\n2a: 1.3\n2b: 1")
    shown = " ".join(run("grade", "quiz", SHEET).stdout.split())
    assert "1: ✗ Wrong. Read as 0.651. The answer is 0.349." in shown
    assert "Why it tempts:" in shown
    assert "(1 − 1/10)¹⁰ ≈ 0.349" in shown
    assert "Score: 2 of 3" in shown
    assert shown.endswith("generate --topic sampling-probability")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_json(run, encoding):
    fill("\n2b）０．５\nQ1：65.1%\n\n2a. 13/10", encoding)
    (sheet,) = json.loads(run("grade", "quiz", SHEET, "--json").stdout)["sheets"]
    assert (sheet["version"], sheet["score"], sheet["max"]) == ("v01", 1, 3)
    assert [(p["label"], p["status"], p["misconception"]) for p in sheet["parts"]] == [
        ("1", "wrong", "in-out-swapped"),
        ("2a", "right", None),
        ("2b", "wrong", None),
    ]


def test_a_sheet_from_another_quiz_is_named(run):
    run("generate", "--question", "oob-voters", "--out", "other")
    assert "another quiz" in run("grade", "other", SHEET, ok=False).stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"format":2', '"format":3'), "newer quizgen"),
        (lambda text: text.replace('"exact":"1"', '"exact":"1/0"'), "damaged"),
        (lambda text: text.replace('"kind":"number"', '"kind":"choice"'), "damaged"),
        (lambda text: text.replace('"stem":"<p>', '"stem":"', 1), "damaged"),
    ],
)
def test_a_damaged_or_newer_record_gets_a_clear_error(run, damage, message):
    fill("1: 0.2")
    path = Path("quiz/quiz.json")
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert message in run("grade", "quiz", SHEET, ok=False).stderr


def test_a_blank_sheet_gives_no_answer_away_unless_asked(run):
    shown = run("grade", "quiz", SHEET).stdout
    assert "Score: 0 of 3" in shown and "still blank" in shown and "0.349" not in shown
    assert "0.349" in run("grade", "quiz", SHEET, "--solutions").stdout


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ("quiz/student/v01.html", "Save my answers"),
        ("quiz/key/v01.md", f"such as {SHEET}"),
        ("answers.RTF", "save as plain text"),
    ],
)
def test_the_wrong_file_is_named_for_what_it_is(run, wrong, advice):
    Path("answers.RTF").write_text("{\\rtf1\n1: 0.349\\par}", encoding="utf-8")
    assert advice in run("grade", "quiz", wrong, ok=False).stderr
