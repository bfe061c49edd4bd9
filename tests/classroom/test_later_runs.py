"""Marking again adds to a class's results, and what was adjusted stays."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from classroom.quizzes import HEADER, ROSTER, folder_of, right, sheet, small_quiz
from classroom.simulated import as_text
from quizgen.classroom.class_sheet import empty_class_sheet

CLASS = [HEADER, right("a1"), right("a2", "v02"), right("a3", q4="9")]
GRADES = {"a1": ("6", "final"), "a2": ("6", "final"), "a3": ("5", "final")}


def table(name, rows):
    Path(name).write_text(as_text(rows), encoding="utf-8")
    return Path(name)


@pytest.mark.parametrize("name", ["late.csv", "responses.csv"])
def test_a_late_student_is_added_and_the_adjustments_stay(room, name):
    room.grade(CLASS, adjust="drop = 3\nmarks.a3.4 = 1")
    Path("adjust.toml").unlink()
    Path("responses.csv").unlink()
    output = room.grade(table(name, [HEADER, right("z9")])).output
    assert room.book() == dict.fromkeys(["a1", "a2", "a3", "z9"], ("4", "final"))
    assert len(list(Path("quiz/results/feedback").iterdir())) == 4
    assert "earlier runs: 3" in output
    assert "Adjustments applied: adjust.toml" in output


def test_a_late_sheet_alone_joins_the_class_and_other_answers_replace_it_only_if_asked(room):
    room.grade(CLASS)
    late = folder_of({"late.txt": sheet(student="z9")}) / "late.txt"
    for _ in range(2):
        assert "added to them" in room.grade(late).stdout
    late.write_text(sheet(student="z9", q4="9"), encoding="utf-8")
    command = room.grade(late).stderr.split()
    assert room.book() == GRADES | {"z9": ("6", "final")}
    room.run(*command[command.index("grade") :])
    assert room.book() == GRADES | {"z9": ("5", "final")}


def test_a_late_sheet_fills_its_owners_empty_row(room):
    room.use(small_quiz(ROSTER[:2]))
    first, second = (student.id for student in ROSTER[:2])
    room.grade([HEADER, right(first), [second, "v02", *[""] * len(HEADER[2:])]])
    room.grade(folder_of({"late.txt": sheet("v02")}) / "late.txt")
    assert room.book() == dict.fromkeys([first, second], ("6", "final"))


@pytest.mark.parametrize(
    ("student", "options"), [("", []), ("a3", []), ("z9", ["--json"]), ("z9", ["--solutions"])]
)
def test_any_other_sheet_is_only_shown_with_the_command_that_adds_it(room, student, options):
    room.grade(CLASS)
    own = folder_of({"mine.txt": sheet(student=student)}) / "mine.txt"
    command = room.grade(own, *options).stderr.split()
    assert room.book() == GRADES
    room.run(*command[command.index("grade") :])
    assert room.book() != GRADES


@pytest.mark.parametrize("name", ["report.html", "report.json", "report.PDF", "export.xml"])
def test_a_file_that_is_no_sheet_or_table_is_named_as_such(room, name):
    assert "neither an answer sheet" in room.grade(table(name, CLASS), ok=False).output


def test_adjustments_given_as_answers_are_refused(room):
    assert "put --adjust before it" in room.grade(CLASS, table("fix.toml", []), ok=False).output


def test_adjustments_add_up_and_a_file_given_again_replaces_its_own(room):
    room.grade(CLASS, adjust="drop = 1")
    Path("more.toml").write_text("marks.a3.4 = 1", encoding="utf-8")
    room.grade(CLASS, "--adjust", "more.toml")
    assert room.book()["a3"] == ("5", "final")
    room.grade(CLASS, adjust="")
    assert room.book()["a3"] == ("6", "final")
    room.grade(CLASS[:2], "--fresh")
    assert room.book() == {"a1": ("6", "final")}


@pytest.mark.parametrize("name", ["responses.csv", "corrected.csv"])
def test_a_corrected_file_takes_the_place_of_the_first(room, name):
    room.grade([*CLASS[:3], right("a33", q4="9"), right("", q1="0.1"), right("a4", q1="x")])
    room.grade(table(name, [*CLASS, right("a5", q1="0.1"), right("a4")]))
    assert room.book() == GRADES | {"a5": ("5", "final"), "a4": ("6", "final")}
    assert room.written("review.csv") == []


def test_a_deleted_row_is_gone_and_named(room):
    room.grade(CLASS)
    assert "now have no answers: a3" in room.grade(CLASS[:3]).output
    assert list(room.book()) == ["a1", "a2"]


def test_other_answers_in_another_file_are_not_taken_to_be_later(room):
    room.grade(CLASS)
    room.grade(table("late.csv", [HEADER, right("a3")]))
    assert room.book() == GRADES | {"a3": ("6", "provisional")}


def test_the_wrong_file_costs_no_grade_and_is_forgotten(room):
    room.use(small_quiz(ROSTER[:2]))
    rows = [HEADER, right("007"), right("008", "v02")]
    wrong = empty_class_sheet(replace(room.quiz, seed="other")).decode().replace(",,,,,", ",1,,,,")
    for responses in (wrong, table("right.csv", rows), wrong, table("late.csv", rows[:2])):
        room.grade(responses)
    assert room.book() == {"007": ("6", "final"), "008": ("6", "final")}
    assert room.written("review.csv") == []


def test_a_question_that_is_no_longer_dropped_needs_its_column(room):
    room.grade([row[:-1] for row in CLASS], adjust="drop = 4")
    room.grade(table("late.csv", [HEADER, right("z9")]), adjust="")
    assert [status for _, status in room.book().values()] == [*["provisional"] * 3, "final"]


def test_a_corrected_key_marks_the_earlier_submissions_again(room):
    room.grade(CLASS)
    room.quiz.versions[0].questions[1].parts[0].key = "D"
    room.use(room.quiz)
    room.grade(table("late.csv", [HEADER, right("z9", "v02")]))
    assert room.book()["a1"] == ("5", "final")


def test_results_that_cannot_be_added_to_are_not_cut_down(room):
    room.grade(CLASS)
    ledger = Path("quiz/results/.quizgen-ledger.json")
    ledger.write_text("{", encoding="utf-8")
    late = table("late.csv", [HEADER, right("z9")])
    assert "is damaged" in room.grade(late, ok=False).output
    ledger.unlink()
    assert "3 of their final grades" in room.grade(late, ok=False).output
    room.grade(Path("responses.csv"), late)
    assert len(room.book()) == 4


def test_results_without_a_ledger_lose_no_regrade_and_no_student(room):
    room.grade(CLASS, adjust="marks.a3.4 = 1")
    Path("quiz/results/.quizgen-ledger.json").unlink()
    assert "a3 (6 → 5)" in room.grade(CLASS, ok=False).output
    others = [HEADER, *(right(f"b{n}") for n in range(5))]
    assert "a1, a2, a3" in room.grade(others, ok=False).output
    room.grade(others, "--fresh")
    assert len(room.written("earlier-gradebook.csv")) == 3


def test_giving_a_file_again_does_not_make_it_the_later(room):
    room.grade(CLASS)
    room.grade(table("again.csv", [HEADER, right("a3")]), adjust="confirm = 'a3'")
    for rows in (CLASS, [HEADER, right("a1", q1="0.5"), *CLASS[2:]]):
        output = room.grade(rows).output
        assert room.book()["a3"] == ("6", "final")
    assert "Final grades that changed: a1 (6 → 5)." in output


def test_an_older_download_takes_nothing_away(room):
    rows = [["Timestamp", *HEADER], *(["2027-01-02 09:00:00", *row] for row in CLASS[1:])]
    later = [["2027-01-02 11:00:00", *right(student)] for student in ("a3", "a4")]
    room.grade(table("form (1).csv", rows + later))
    room.grade(table("form.csv", rows))
    assert room.book() == dict.fromkeys(["a1", "a2", "a3", "a4"], ("6", "final"))


def test_a_copy_that_differs_from_a_final_paper_is_a_repeat(room):
    room.grade(CLASS)
    room.grade(table("copy.csv", [*CLASS[:3], right("a3")]))
    assert room.book() == GRADES | {"a3": ("6", "provisional")}


def test_a_file_can_be_taken_out_again(room):
    room.grade(CLASS)
    room.grade(table("again.csv", [HEADER, right("a3")]))
    room.grade(CLASS, adjust="ignore = 'again.csv'")
    assert (room.book(), room.written("review.csv")) == (GRADES, [])


@pytest.mark.parametrize(("typed", "first"), [("9", None), ("5", ("6", "provisional"))])
def test_a_late_student_s_corrected_id_leaves_no_second_final_grade(room, typed, first):
    room.grade(CLASS)
    for student in ("z38", "z33"):
        room.grade(table("late.csv", [HEADER, right(student, q4=typed)]))
    assert (room.book().get("z38"), room.book()["z33"][1]) == (first, "final")


def test_a_stranger_is_gone_once_another_file_has_the_right_id(room):
    room.use(small_quiz(ROSTER[:2]))
    room.grade([HEADER, right("007")])
    for name, student in (("late.csv", "0088"), ("late2.csv", "008")):
        room.grade(table(name, [HEADER, right(student, "v02")]))
    assert (list(room.book()), room.written("review.csv")) == (["007", "008"], [])


def test_answers_to_a_paper_that_was_only_reworded_still_stand(room):
    room.use(small_quiz(ROSTER[:2]))
    room.grade(folder_of({"a.txt": sheet()}))
    Path("quiz/quiz.json").rename("quiz/earlier-quiz.json")
    room.use(replace(room.quiz, versions=[replace(v, code="0e3") for v in room.quiz.versions]))
    room.grade(folder_of({"b.txt": sheet("v02")}, "late"))
    assert room.book() == {"007": ("6", "final"), "008": ("6", "final")}
