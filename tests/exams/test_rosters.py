import re
from pathlib import Path

import pytest

from quizgen.quiz import named_papers, record
from quizgen.quiz.record import Student

ONE_QUESTION = ("generate", "--question", "row-left-out", "--out", "out", "--force")


def papers_for(run, numbers, *options):
    rows = "".join(f"s{number:02},Student {number:02}\n" for number in numbers)
    Path("class.csv").write_text(f"id,name\n{rows}", encoding="utf-8")
    run(*ONE_QUESTION, "--roster", "class.csv", *options)
    versions = record.load(Path("out")).versions
    return {v.student.id: Path(f"out/student/{v.id}.md").read_bytes() for v in versions}


def test_adding_and_reordering_students_changes_nobody_else_even_without_a_seed(run):
    before = papers_for(run, range(10, 50))
    after = papers_for(run, reversed(range(60)))
    assert before.items() <= after.items()
    assert b"Student 07" in after["s07"]


def test_a_paper_follows_from_the_seed_and_the_students_id_alone(run):
    in_class = papers_for(run, [1, 2, 3], "--seed", "x")
    assert papers_for(run, [3], "--seed", "y")["s03"] != in_class["s03"]
    assert papers_for(run, [3], "--seed", "x")["s03"] == in_class["s03"]


def test_version_ids_are_short_and_safe_whatever_the_students_id():
    students = [Student(name) for name in ("../a", "CON", "O'Brien & 李", "20230001", "a" * 500)]
    for paper in named_papers.named_papers(students):
        assert re.fullmatch("[a-z][a-z2-9]{5}", paper.id)


def test_a_collision_lengthens_only_the_later_id(monkeypatch):
    monkeypatch.setattr(named_papers, "_SHORTEST", 1)
    students = [Student(str(number)) for number in range(100)]
    papers = named_papers.named_papers(students)
    assert len({paper.id for paper in papers}) == 100
    assert named_papers.named_papers(students[:50]) == papers[:50]


def test_replacing_papers_says_so_and_gives_the_earlier_seed(run):
    run(*ONE_QUESTION, "--versions", 3, "--seed", "first-seed")
    warning = run(*ONE_QUESTION, "--versions", 2, "--seed", "second-seed").stderr
    assert "differ from those they replaced: 2" in warning
    assert "gone from this quiz: 1" in warning
    assert "--seed second-seed" in run(*ONE_QUESTION).stderr


def test_an_edited_class_sheet_survives_and_an_empty_one_is_replaced(run):
    run(*ONE_QUESTION, "--versions", 2)
    run(*ONE_QUESTION, "--versions", 3)
    [sheet] = Path("out").glob("*.csv")
    typed = sheet.read_bytes().replace(b"v03,", b"v03,0.5")
    sheet.write_bytes(typed)
    assert "left as it is" in run(*ONE_QUESTION, "--versions", 4).stderr
    assert b"v04" in Path("out/class-sheet-2.csv").read_bytes()
    run(*ONE_QUESTION)
    assert [path.read_bytes() for path in Path("out").glob("*.csv")] == [typed]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--spec f -n 3", "--spec can't go with -n"),
        ("--spec f --topic oob", "--spec can't go with --topic"),
        ("--question oob-voters --level 1", "--question can't go with --level"),
        ("--question oob-voters --weak", "--question can't go with --weak"),
        ("--interview --weak", "--interview can't go with --weak"),
        ("--minutes 20 -n 2", "--minutes can't go with -n"),
        ("--spec f --minutes 20", "--spec can't go with --minutes"),
        ("--unlike f --weak", "--unlike can't go with --weak"),
        ("--student-column id", "Add --roster"),
        ("--paper letter", "Add --format pdf"),
    ],
)
def test_options_that_contradict_each_other_are_refused(run, options, message):
    Path("f").touch()
    assert message in run("generate", *options.split(), ok=False).output


def test_a_few_students_are_shown_as_read_so_that_a_wrong_encoding_is_seen(run):
    Path("class.csv").write_text("id,name\n1,A\n2,B\n3,C\n4,学生丁\n", encoding="utf-8")
    printed = run("generate", "-n", "1", "--roster", "class.csv").output
    assert "read from the roster: 4 (4 学生丁; 1 A; 2 B; …)\n" in printed
