import json
import re
import shutil
from pathlib import Path

import pytest

from authoring import TEXT, write_question

EXAMPLE = Path(__file__).parents[2] / "examples" / "sorting"


def test_new_writes_a_question_that_passes_check(run):
    run("new", "my-question", "--bank", "bank")
    assert "1 of 1 questions passed" in run("check", "--bank", "bank").stdout
    assert "taken" in run("new", "my-question", "--bank", "bank", ok=False).stderr
    assert "taken" in run("new", "row-left-out", "--bank", "bank", ok=False).stderr
    assert "small letters" in run("new", "../escape", "--bank", "bank", ok=False).stderr


def test_the_guide_shows_the_examples_as_they_are(run):
    guide = (EXAMPLE.parents[1] / "docs" / "authoring.md").read_text(encoding="utf-8")
    run("new", "dice-roll", "--bank", "bank")
    code, text = (Path(f"bank/dice_roll.{x}").read_text(encoding="utf-8") for x in ("py", "md"))
    assert re.sub(r"(?m)^#.*\n", "", code) in guide
    assert text.partition("\n# zh:")[0] in guide
    catalogue = (EXAMPLE / "catalogue.toml").read_text(encoding="utf-8")
    assert all(
        table in catalogue for table in guide.split("```toml\n")[1].split("```")[0].split("\n\n")
    )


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


def test_a_question_in_one_language_is_asked_only_in_it(run, tmp_path):
    bank = write_question(tmp_path / "mine", "return Solved(Count(n))")
    options = ["generate", "--bank", bank, "--lang", "zh"]
    assert "没有所选语言（zh）的题面" in run(*options, "--topic", "mine", ok=False).stderr
    assert "--lang en" in run(*options, "--question", "own", ok=False).stderr
    assert "有 1 道题没有中文题面，未参与选题：own" in run(*options, "-n", 3).stdout
    assert "中文题面" not in run(*options, "--topic", "oob", "-n", 1).stdout


def test_a_bank_can_share_code_and_cannot_take_another_added_bank_s_id(run, tmp_path):
    bank = write_question(tmp_path / "bank", "from ._shared import K\nreturn Solved(Count(n * K))")
    (bank / "_shared.py").write_text("K = 3", encoding="utf-8")
    assert "The answer is 6." in run("solve", "own", "n=2", "--bank", bank).stdout
    rival = write_question(tmp_path / "rival", "return Solved(Count(n))")
    assert "id is taken" in run("list", "--bank", bank, "--bank", rival, ok=False).stderr


BODY = "return Solved(Count(n))"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("command", ["check", "list", "generate"])
@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("lonely.md", TEXT, "lonely.py, is missing"),
        ("topic/lonely.md", f"\ufeff\n{TEXT}", "lonely.py, is missing"),
        ("lonely.py", "", "lonely.md, is missing"),
        ("term/week/deep.md", TEXT, "directly inside"),
        ("catalog.toml", "", "catalogue.toml"),
    ],
)
def test_a_file_that_would_be_left_out_is_named(run, tmp_path, command, name, text, advice):
    bank = write_question(tmp_path / "bank", BODY)
    write(bank / name, text)
    error = run(command, "--bank", bank, ok=False).stderr
    assert Path(name).name in error
    assert advice in error


def test_notes_and_drafts_may_lie_in_a_bank(run, tmp_path):
    bank = write_question(tmp_path / "bank", BODY)
    write(bank / "notes.md", f"# English wording\n\n```\n{TEXT}```\n")
    for name in ("README.md", "_draft.md", "_old/week/draft.md", "exam.toml"):
        write(bank / name, TEXT)
    (bank / "笔记.md").write_bytes("# 笔记".encode("gbk"))
    assert "1 of 1 questions passed" in run("check", "--bank", bank).stdout


def test_a_folder_with_no_question_is_no_bank(run, tmp_path):
    write(tmp_path / "bank" / "README.md", "Soon.")
    assert "holds no question" in run("generate", "--bank", tmp_path / "bank", ok=False).stderr


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("![A tree](tree.png)", "image"),
        ("见图![](tree-<<n>>.png)", "image"),
        ("![A tree][t]\n\n[t]: tree.png", "image"),
        ("![tree]\n\n[tree]: tree.png", "image"),
        ('<img width="9" src="tree.png">', "image"),
        ("So[^1].\n\n[^1]: Note", "footnote"),
        ("~~Not~~ this", "struck"),
        ("- [ ] One", "task list"),
        (r"\(x^2\)", "$…$"),
    ],
)
def test_markdown_that_would_print_as_source_is_an_error(run, tmp_path, typed, cause):
    bank = write_question(tmp_path / "bank", BODY, TEXT.replace("Stem", f"\n{typed}\n\nStem"))
    for command in (["check"], ["generate", "--question", "own"]):
        error = run(*command, "--bank", bank, ok=False).stderr
        assert cause in error
        assert "own.md, line 3" in error


def test_code_math_and_values_may_look_like_such_markdown(run, tmp_path):
    stem = '`![a](b)` $n![a](b)$ 5![1] <<"![a](b)">> [^a-z]\n\n~~~\n![a](b) \\(x\\)\n~~~\n\nStem'
    bank = write_question(tmp_path / "bank", BODY, TEXT.replace("Stem", stem))
    run("check", "--bank", bank)


@pytest.mark.parametrize("typed", ["x<sup>2</sup>", "a<br>b", "<!-- the key is 3 -->"])
def test_check_objects_to_raw_html(run, tmp_path, typed):
    bank = write_question(tmp_path / "bank", BODY, TEXT.replace("Stem", typed))
    assert "as it was typed" in run("check", "--bank", bank, ok=False).stderr


def test_an_image_in_a_catalogue_is_an_error(run):
    shutil.copytree(EXAMPLE, "bank")
    catalogue = Path("bank/catalogue.toml")
    write(catalogue, catalogue.read_text(encoding="utf-8").replace("Diagrams", "![Plots](a.png)"))
    assert "catalogue.toml, line 16: an image" in run("check", "--bank", "bank", ok=False).stderr


def test_a_second_text_in_one_language_does_not_replace_the_first(run, tmp_path):
    bank = write_question(tmp_path / "bank", BODY, TEXT * 2)
    assert "own.md, line 6" in run("check", "--bank", bank, ok=False).stderr
