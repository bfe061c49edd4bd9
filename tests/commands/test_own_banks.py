import json
import shutil
from pathlib import Path

from authoring import write_question

EXAMPLE = Path(__file__).parents[2] / "examples" / "sorting"


def test_new_writes_a_question_that_passes_check(run):
    run("new", "my-question", "--bank", "bank")
    assert "1 of 1 questions passed" in run("check", "--bank", "bank").stdout
    assert "taken" in run("new", "my-question", "--bank", "bank", ok=False).stderr
    assert "taken" in run("new", "row-left-out", "--bank", "bank", ok=False).stderr
    assert "small letters" in run("new", "../escape", "--bank", "bank", ok=False).stderr


def test_the_guide_shows_the_example_as_it_is():
    guide = (EXAMPLE.parents[1] / "docs" / "authoring.md").read_text(encoding="utf-8")
    for name in ("lomuto_partition.py", "lomuto_partition.md", "catalogue.toml"):
        assert (EXAMPLE / name).read_text(encoding="utf-8") in guide


def test_a_quiz_on_another_subject_is_graded_without_its_bank(run):
    shutil.copytree(EXAMPLE, "sorting")
    run("generate", "--bank", "sorting", "--question", "lomuto-partition:values=[7,2,9,8,6,5]")
    shutil.rmtree("sorting")
    Path("sheet.txt").write_text("1a: 3\n1b: 7", encoding="utf-8")
    (sheet,) = json.loads(run("grade", "quiz", "sheet.txt", "--json").stdout)["sheets"]
    assert [(part["status"], part["misconception"]) for part in sheet["parts"]] == [
        ("wrong", "pivot-lands-in-middle"),
        ("right", None),
    ]


def test_a_question_in_one_language_is_asked_only_in_it(run):
    options = ["generate", "--bank", EXAMPLE, "--lang", "zh"]
    assert "no 'zh' text" in run(*options, "--topic", "sorting", ok=False).stderr
    assert "--lang en" in run(*options, "--question", "lomuto-partition", ok=False).stderr
    run(*options, "--level", 2, "-n", 3)


def test_a_bank_can_share_code_and_cannot_take_an_id(run, tmp_path):
    bank = write_question(tmp_path / "bank", "from ._shared import K\nreturn Solved(Count(n * K))")
    (bank / "_shared.py").write_text("K = 3", encoding="utf-8")
    assert "The answer is 6." in run("solve", "own", "n=2", "--bank", bank).stdout
    rival = write_question(tmp_path / "rival", "return Solved(Count(n))", name="oob_voters")
    assert "id is taken" in run("list", "--bank", rival, ok=False).stderr
