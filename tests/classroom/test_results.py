"""The folder that class marking writes."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from classroom.quizzes import HEADER, ROSTER, right, small_quiz
from quizgen.classroom.reporting import feedback
from quizgen.classroom.review import Cause
from quizgen.quiz.record import Student
from quizgen.wording import words

ROWS = [HEADER, right("007"), right("008", "v02", q1="0.634")]
RESULTS = Path("quiz/results")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_of(path):
    return (RESULTS / path).read_text(encoding="utf-8")


def test_canvas_s_id_is_its_own_or_empty(room):
    room.use(small_quiz([*ROSTER[:2], Student("学生丙", "学生丙")]))
    room.grade(ROWS)
    header, *lines = text_of("canvas.csv").splitlines()
    assert re.fullmatch(r"\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz \[\w+\]", header)
    assert lines == [
        "Points Possible,,,,,6",
        "Student 01,9001,007,s01,,6",
        "Student 02,,008,s02@example.org,,5",
    ]  # and no empty cell for the absent student, which would erase a make-up mark


def test_moodle_gets_points_for_an_existing_item_and_percents_for_a_new_one(room):
    room.use(small_quiz(ROSTER))
    room.grade(ROWS)
    first, second = room.written("moodle.csv")
    assert [*first.values()] == ["007", "s01@example.org", "s01", "Student 01", "6", "100"]
    assert [*second.values()][-2:] == ["5", "83.3333"]
    assert [*first][-2].endswith("(only for an existing item out of 6)")
    assert [*first][-1].endswith("(%)")


def test_each_quiz_has_its_own_column_in_canvas_and_keeps_it(room):
    def heading(quiz, *options):
        room.use(quiz)
        room.grade(ROWS, *options)
        return [*room.written("canvas.csv")[0]][-1]

    first = heading(small_quiz(ROSTER[:2]))
    assert heading(small_quiz(ROSTER), "--fresh") == first
    assert heading(replace(small_quiz(ROSTER), seed="next week")) != first
    assert room.written("earlier-gradebook.csv")[0]["score"] == "6"
    assert heading(small_quiz(ROSTER)) == first


def test_a_feedback_page_holds_one_student_s_results(room):
    room.use(small_quiz(ROSTER))
    room.grade(ROWS)
    first, second = (text_of(row["feedback"]) for row in room.written("gradebook.csv")[:2])
    assert all(text in second for text in ("Student 02", "5 of 6", "0.634", "In and out are"))
    assert not any(text in first for text in ("Student 02", "0.634", "In and out are", "report."))


def test_names_and_answers_stay_text_and_choose_no_path(room, tmp_path):
    names = ["../../up", "<b id=x>bold</b>", "=1+1", "CON", "{0}{{ 1 }}"]
    output = room.grade([HEADER, *(right(name, q1="<tex>\x1b[2J") for name in names)]).output
    assert "\x1b" not in output
    written = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.html")]
    assert len(written) == len(names) + 2
    for path in written:
        assert re.fullmatch(r"quiz/results/(report|print-all-feedback|feedback/[\w-]+)\.html", path)
        assert not re.search("<b id=x>|<tex>", Path(path).read_text(encoding="utf-8"))
    for name in ("gradebook.csv", "review.csv"):
        assert room.written(name)[2]["student"] == "'=1+1"


def test_running_again_replaces_our_output_and_leaves_the_rest(room):
    room.grade(ROWS)
    (RESULTS / "notes.txt").write_text("mine", encoding="utf-8")
    room.grade(ROWS[:2])
    assert len(list((RESULTS / "feedback").iterdir())) == len(room.written("gradebook.csv")) == 1
    assert text_of("notes.txt") == "mine"


def test_someone_else_s_file_is_never_replaced(room):
    mine = {RESULTS / "gradebook.csv": b"mine", RESULTS / "feedback/mine.html": b"mine"}
    (RESULTS / "feedback").mkdir(parents=True)
    for path, data in mine.items():
        path.write_bytes(data)
    assert "is in the way" in room.grade(ROWS, "--force", ok=False).output
    assert contents(RESULTS) == mine
    (RESULTS / "gradebook.csv").unlink()
    room.grade(ROWS)
    assert text_of("feedback/mine.html") == "mine"


def test_an_edited_gradebook_needs_force_and_an_input_is_never_replaced(room):
    room.grade(ROWS)
    (RESULTS / "gradebook.csv").write_bytes(Path("responses.csv").read_bytes())
    assert "was changed" in room.grade(ROWS, ok=False).output
    assert "would replace" in room.grade(RESULTS / "gradebook.csv", "--force", ok=False).output
    assert "set-aside" in room.grade(ROWS, "--force").stderr
    assert (RESULTS / "set-aside/gradebook.csv").read_bytes() == Path("responses.csv").read_bytes()
    assert room.written("gradebook.csv")[0]["score"] == "6"


def test_a_failure_leaves_the_earlier_results(room, monkeypatch):
    room.grade(ROWS)
    before = contents(RESULTS)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(feedback, "feedback_page", full_disk)
    assert "No space left" in room.grade(ROWS[:2], ok=False).output
    assert contents(RESULTS) == before


def test_json_has_the_shape_of_one_sheet_s_and_writes_only_where_told(room):
    sheet = json.loads(room.grade(ROWS, "--json").stdout)["sheets"][1]
    assert (sheet["student"], sheet["version"], sheet["max"]) == ("008", "v02", 6)
    assert sheet["parts"][0]["misconception"] == "swapped"
    assert not RESULTS.exists()
    room.grade(ROWS, "--json", "--out", "marked")
    assert Path("marked/report.html").exists()


def test_record_takes_one_s_own_sheet_and_refuses_a_class(room):
    assert "--record is for your own" in room.grade(ROWS, "--record", ok=False).output
    Path("mine.txt").write_text("version: v01\n1: 0.349\n2a: C\n", encoding="utf-8")
    assert "progress: 5" in room.grade(Path("mine.txt"), "--record").output
    again = room.grade(Path("mine.txt"), "--record", "--json")
    assert "progress: 0." in again.stderr
    assert json.loads(again.stdout)["sheets"][0]["score"] == 1


def test_the_report_is_in_the_quiz_s_language_and_says_when_students_are_few(room):
    room.use(small_quiz(lang="zh"))
    assert "共 2 人" in room.grade(ROWS).output
    report = text_of("report.html")
    assert (
        report.index("本班存在哪些误区")
        < report.index("参与统计的只有 2 人")
        < report.index("逐题分析")
    )
    assert not re.search(r"https?://|<script|<link rel=.stylesheet", report)


def test_every_cause_for_review_has_a_sentence():
    assert set(words("classroom", "en")["causes"]) == set(get_args(Cause))


def test_a_class_is_marked_without_numpy(room):
    room.grade(ROWS)
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "quizgen",
        "grade",
        "quiz",
        "responses.csv",
    ]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"quizgen.classroom.reporting.analysis" in imports
    assert b"numpy" not in imports
