"""`--only-bank`: a subject that uses nothing of the built-in bank."""

import json
import re
import shutil
from pathlib import Path

import pytest

from authoring import write_question
from quizgen.questions.bank import open_bank

EXAMPLE = Path(__file__).parents[2] / "examples" / "sorting"
ONLY = ["--only-bank", "sorting"]
BODY = "return Solved(Count(n))"


def ours(lang):
    """Words that only the built-in bank could have put in the output."""
    bank = open_bank()
    names = [bank.catalogue.topic_name(topic, lang) for topic in bank.catalogue.topics]
    return ["bagging", "bootstrap", *names, *bank.ids(), *bank.interview_questions]


def record(folder="quiz"):
    return json.loads(Path(folder, "quiz.json").read_bytes())


def answers(run, *options):
    return json.loads(run("progress", "--json", *options).stdout)["answers"]


@pytest.mark.parametrize(
    ("lang", "title", "quiz_title", "sheet_title"),
    [
        ("en", "Sorting algorithms", "{} quiz", "{} interview"),
        ("zh", "排序算法", "{}测验", "{}面试题"),
    ],
)
def test_the_example_stands_alone(run, lang, title, quiz_title, sheet_title):
    shutil.copytree(EXAMPLE, "sorting")
    shown = []

    def use(*arguments, options=(*ONLY, "--lang", lang), **named):
        shown.append(run(*arguments, *options, **named).output)
        return shown[-1]

    use("list")
    use("check")
    use("solve", "merge-comparisons")
    use("generate", "-n", 3, "--self-check", "--out", "out/quiz")
    quiz = record("out/quiz")
    assert quiz["title"] == quiz_title.format(title)
    asked = [question["template"] for question in quiz["versions"][0]["questions"]]
    assert sorted(asked) == ["insertion-shifts", "lomuto-partition", "merge-comparisons"]

    Path("sheet.txt").write_text("1: 99", encoding="utf-8")
    graded = use("grade", "out/quiz", "sheet.txt", "--record", options=())
    assert re.search(r"practice --topic .*--only-bank \S*sorting", graded)
    recorded = answers(run, *ONLY)
    assert recorded > 0

    pinned = "insertion-shifts:values=[3,1,2]"
    assert "progress --only-bank sorting" in use("practice", "--question", pinned, input="2\n")
    assert answers(run, *ONLY) == recorded + 1
    use("generate", "--weak", "-n", 2, "--out", "out/weak")

    use("generate", "--interview", "--out", "out/sheet")
    assert record("out/sheet")["title"] == sheet_title.format(title)
    assert len(record("out/sheet")["versions"][0]["questions"]) == 2
    for debrief in ("out/debrief.md", "out/debrief.html"):
        assert "--only-bank" in use(
            "interview", "--out", debrief, input="x\n\n1\nx\n\nn\n99\nquit\n"
        )
        assert title in Path(debrief).read_text(encoding="utf-8")

    assert "merge-sorted" in use("code", "list")
    use("code", "start", "merge-sorted", "--out", "out/mine.py")
    starter = Path("out/mine.py").read_text(encoding="utf-8")
    solved = starter.replace("raise NotImplementedError", "return sorted(left + right)")
    Path("out/mine.py").write_text(solved, encoding="utf-8")
    use("code", "check", "out/mine.py")

    assert title in use("progress")
    use("progress", "--out", "out/progress.html")
    assert title in Path("out/progress.html").read_text(encoding="utf-8")

    written = [path.read_text(encoding="utf-8") for path in Path("out").rglob("[!.]*.*")]
    everything = re.sub(r"base64,[\w+/=]+", "", "\n".join(shown + written)).lower()
    assert [word for word in ours(lang) if word.lower() in everything] == []
    assert answers(run) == 0


def test_subjects_may_share_an_id_but_not_a_history(run, tmp_path):
    first, second = (
        ["--only-bank", write_question(tmp_path / name / "bank", BODY, name="row_left_out")]
        for name in "ab"
    )
    run("practice", "--question", "row-left-out:n=7", *first, input="7\n")
    assert [answers(run, *options) for options in (first, second, [])] == [1, 0, 0]


def test_a_bank_with_an_id_keeps_its_history_when_moved(run):
    shutil.copytree(EXAMPLE, "sorting")
    run("practice", "--question", "insertion-shifts:values=[3,1,2]", *ONLY, input="2\n")
    Path("sorting").rename("moved")
    assert answers(run, "--only-bank", "moved") == 1


def test_a_bank_without_a_title_or_interview_questions_borrows_none(run, tmp_path):
    only = ["--only-bank", write_question(tmp_path / "bank", BODY)]
    run("generate", *only)
    assert record()["title"] == "Quiz"
    for command in (["interview"], ["generate", "--interview"]):
        assert "holds no interview question" in run(*command, *only, ok=False).stderr
    assert "Unknown question" in run("solve", "row-left-out", *only, ok=False).stderr
    assert "Unknown topic" in run("list", "--topic", "oob", *only, ok=False).stderr


def test_a_folder_may_add_to_another_subject(run, tmp_path):
    options = ["--bank", write_question(tmp_path / "extra", BODY), "--only-bank", EXAMPLE]
    run("generate", "--question", "own", "--question", "merge-comparisons", *options)
    Path("sheet.txt").write_text("1: 0", encoding="utf-8")
    graded = run("grade", "quiz", "sheet.txt").stdout
    assert re.search(r"--only-bank \S*sorting --bank \S*extra", graded)


def test_new_starts_a_subject_that_passes_check(run):
    for name in ("first", "second"):
        run("new", name, "--only-bank", "dice")
    assert "2 of 2 questions passed" in run("check", "--only-bank", "dice").stdout
    run("practice", "-n", 1, "--only-bank", "dice", input="0.5\n")
    Path("dice").rename("moved")
    assert answers(run, "--only-bank", "moved") == 1


def test_an_interview_asks_only_what_has_its_language(run):
    shutil.copytree(EXAMPLE, "sorting")
    for name, cut in (
        ("interview/sorting.toml", "[explain-quicksort.zh]"),
        ("merge_sort/merge_comparisons.md", "# zh"),
    ):
        path = Path("sorting", name)
        path.write_text(path.read_text(encoding="utf-8").partition(cut)[0], encoding="utf-8")
    run("generate", "--interview", "--lang", "zh", *ONLY)
    assert [q["template"] for q in record()["versions"][0]["questions"]] == ["explain-merge-sort"]
    assert "没有所选语言（zh）的题面" in run("interview", "--lang", "zh", *ONLY, ok=False).stderr


def test_a_subject_s_id_can_t_name_another_folder(run):
    shutil.copytree(EXAMPLE, "sorting")
    run("generate", "-n", 1, *ONLY)
    Path("quiz/quiz.json").write_text(json.dumps(record() | {"subject": "../x"}), encoding="utf-8")
    Path("sheet.txt").write_text("1: 0", encoding="utf-8")
    assert "subject" in run("grade", "quiz", "sheet.txt", "--record", ok=False).stderr
    Path("sorting/catalogue.toml").write_text('id = "../x"', encoding="utf-8")
    shutil.copytree("sorting", "other")
    assert "small letters" in run("progress", "--only-bank", "other", ok=False).stderr
