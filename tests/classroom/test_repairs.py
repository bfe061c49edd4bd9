"""The adjustments that repair marks. Each expected score is worked by hand from the small quiz."""

import html
import re
from fractions import Fraction
from pathlib import Path

import pytest

from classroom.quizzes import HEADER, ROSTER, right, small_quiz
from grading.papers import number
from quizgen.quiz.record import FIXED_PREFIX, Dependence

# "Lower bias" is B on v01 and C on v02. Question 3's key is AC and BD.
BIAS = [HEADER, right("a", q2a="B"), right("b", "v02", q2a="C"), right("c", "v02", q2a="A")]


def page_of(room, student):
    [row] = [row for row in room.written("gradebook.csv") if row["student"] == student]
    return Path("quiz/results", row["feedback"]).read_text(encoding="utf-8")


def words_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<main>")[2])).split())


def fixed_quiz():
    """Questions 3 and 4 are the teacher's own, and 3 is shuffled."""
    quiz = small_quiz()
    for version in quiz.versions:
        version.questions[3].parts = [number(5, 0, label="4")]
        for question in version.questions[2:]:
            question.template, question.solution = f"{FIXED_PREFIX}x", "<p>Old working</p>"
            question.parts[0].mistakes = {}
        version.questions[3].name = "voters"
        version.questions[1].parts[0].names = [
            text.split()[-1].lower() + "-id" for text in version.questions[1].parts[0].options
        ]
    return quiz


@pytest.mark.parametrize(
    "line",
    [
        'accept."2a" = "lower BIAS."',
        '[accept]\n2 = ["bias"]',
        'accept.2a.v02 = "C"',
        '[marks.a]\n"1" = 1\naccept."2a" = "bias"',
    ],
)
def test_a_second_answer_holds_however_the_options_are_shuffled(room, line):
    assert room.finals(BIAS, adjust=line) == ({"a": 6, "b": 6, "c": 5}, [])


def test_a_statement_may_be_named_by_its_id(room):
    room.use(fixed_quiz())
    rows = [HEADER, right("b", "v02", q2a="C", q4="5")]
    assert room.finals(rows, adjust='accept.2a = "bias-id"')[0] == {"b": 6}


def test_an_accepted_answer_is_shown_as_such_and_is_no_misconception(room):
    assert "It lowers bias" in room.grade(BIAS).output
    output = room.grade(BIAS, adjust='accept.2a = "Lower bias"').output
    assert "It lowers bias" not in output
    assert "a second answer accepted for 2a (students: 2)" in output
    page = words_of(page_of(room, "b"))
    assert "accepted this answer too: 1 of 1. Your answer: C The original key: B" in page
    assert "argues only for the original key" in page
    assert "It lowers bias" not in page


def test_a_named_mistake_is_accepted_with_each_version_s_own_number(room):
    rows = [HEADER, right("a", q1="0.651"), right("b", "v02", q1="0.634"), right("c", q1="0.634")]
    assert room.finals(rows, adjust='accept.1 = "swapped"')[0] == {"a": 6, "b": 6, "c": 5}


@pytest.mark.parametrize("name", ["Lower bias", "bias"])
def test_an_accepted_box_may_be_ticked_or_not(room, name):
    """With B, three of four boxes are right: two of them earn 2/3, and D cancels all three."""
    picks = {"AC": 2, "ABC": 2, "AB": 4 / 3, "A": 1, "B": 2 / 3, "ABCD": 0, "ACD": 1}
    rows = [HEADER, *(right(typed, q3=typed) for typed in picks)]
    scores, _ = room.marks(rows, adjust=f'accept.3 = "{name}"')
    assert scores == pytest.approx({typed: 4 + points for typed, points in picks.items()})


def test_an_accepted_answer_is_followed_through_and_nothing_between_the_two_is(room):
    quiz = small_quiz([None])
    first = number(Fraction(1, 2), 2, label="2a", mistakes={"bias": Fraction(1)})
    second = number(Fraction(5, 2), 2, label="2b")
    second.follows = Dependence("5 * a", ["a"])
    quiz.versions[0].questions[1].parts = [first, second]
    room.use(quiz)
    rows = [HEADER, right("a", q2a="1.00", q2b="5.00"), right("b", q2a="1.00", q2b="4.00")]
    assert room.marks(rows)[0] == {"a": 4, "b": 4}
    assert room.marks(rows, adjust='accept.2a = "bias"')[0] == {"a": 6, "b": 5}


@pytest.mark.parametrize("key", ['3 = ["Faster", "Simpler"]', '3.v01 = "CD"'])
def test_a_corrected_key_replaces_the_old_one_and_its_solution(room, key):
    room.use(fixed_quiz())
    rows = [HEADER, right("a"), right("b", "v02", q3="AD", q4="7")]
    room.grade(rows, adjust=f"[key]\n{key}\nvoters = 7")
    assert room.book() == {"a": ("3", "final"), "b": ("6", "final")}
    assert "Right answer, as corrected: 7" in words_of(page_of(room, "a"))
    for page in (page_of(room, "a"), page_of(room, "b")):
        assert "corrected the key" in page
        assert "Old working" not in page


def test_the_old_key_may_be_accepted_beside_the_new(room):
    room.use(fixed_quiz())
    rows = [HEADER, right("a"), right("b", q4="7"), right("c", q4="8")]
    assert room.marks(rows, adjust="key.4 = 7\naccept.4 = 5")[0] == {"a": 6, "b": 6, "c": 5}


def test_the_adjustments_combine_in_the_stated_order(room):
    room.use(small_quiz(ROSTER))
    rows = [HEADER, right("007", q1="?", q4="9"), right("008", "v02", q1="", q3="A")]
    rows = [[row[0], *row[2:]] for row in rows]
    adjust = 'give = [1, 4]\ndrop = ["4"]\nmarks.008.1 = 0.5\nlate = {007 = "10%", 008 = "100%"}'
    room.grade(rows, adjust=adjust)
    assert room.book() == {
        "007": ("4.5", "final"),
        "008": ("0", "final"),
        "009": ("", "no answers"),
    }
    assert [row["1"] for row in room.written("gradebook.csv")] == ["1", "0.5", ""]
    assert list(room.written("canvas.csv")[1].values())[-1] == "4.5"
    assert "4.5 of 5 Your answers earned 5, and 10% of that" in words_of(page_of(room, "007"))


def test_a_comment_stays_text_and_only_its_student_sees_it(room):
    text = "<script>x</script> <tex>{{ 1 }}</tex> {0}"
    room.grade(BIAS, adjust=f"comments.a = '{text}'\ncomments.b.4 = 'On four'")
    assert html.escape(text) in page_of(room, "a")
    holders = [p for p in Path("quiz/results").rglob("[!.]*.*") if b"On four" in p.read_bytes()]
    assert sorted(p.name[:2] for p in holders) == ["b-", "pr"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('accept.1 = "0.5"', "differs between versions"),
        ('accept.2a = "C"', "in another order"),
        ('accept.2a = "Lower variance"', "already the key"),
        ('accept.2a = "Lower bais!"', "Lower bias"),
        ('accept.2 = "2.7"', "Say which part"),
        ('accept.9 = "A"', "label"),
        ('accept = ["2a"]', "wrong kind of value"),
        ("accept.4 = [[1]]", "in quotes or a list"),
        ('key.1 = "0.5"', "from a bank"),
        ('key.3 = "AB"', "in another order"),
        ("key = {4 = 7, voters = 8}", "twice"),
        ("late.a = 10", "as a percentage"),
        ("late.a = 1", "as a percentage"),
        ('late.a = "101%"', "as a percentage"),
        ('late.zz = "5%"', "zz"),
        ("comments.a = 3", "in quotes"),
        ('penalty.a = "5%"', 'late."'),
        ('[late]\na = "5%"\ngive = [1]', "above the first line"),
    ],
)
def test_each_mistake_gets_its_cause(room, line, cause):
    room.use(fixed_quiz())
    assert cause in " ".join(room.grade(BIAS[:2], adjust=line, ok=False).output.split())


def test_each_rerun_says_which_grades_changed_and_why(room):
    def changes(rows, adjust):
        room.grade(rows, adjust=adjust)
        return {
            r["student"]: (r["before"], r["after"], r["why"]) for r in room.written("changes.csv")
        }

    room.grade(BIAS)
    assert changes(BIAS, 'accept.2a = "bias"\nlate.a = 0.5') == {
        "a": ("5", "3", "a second answer accepted for 2a; 50% off for lateness"),
        "b": ("5", "6", "a second answer accepted for 2a"),
    }
    assert changes([*BIAS[:3], right("c", "v02")], "") == {
        "a": ("3", "5", "an adjustment to 2a taken back; no longer late"),
        "b": ("6", "5", "an adjustment to 2a taken back"),
        "c": ("5", "6", "the answer to 2a has changed"),
    }
    assert changes(BIAS, "drop = '2a'")["a"] == ("5 of 6", "5 of 5", "2a dropped")
    room.grade(BIAS)
    assert not Path("quiz/results/changes.csv").exists()


def test_a_later_file_keeps_earlier_repairs_until_it_takes_them_back(room):
    room.grade(BIAS, adjust='accept.2a = "bias"')
    for text, score in (('late.b = "50%"', "3"), ("accept.2a = []", "5")):
        Path("more.toml").write_text(text, encoding="utf-8")
        room.grade(BIAS, "--adjust", "more.toml")
        assert room.book()["b"] == (score, "final")


POINTS = [["student", *HEADER[2:]], ["a", 1, 0, 0.5, 2, 1], ["b", 0.5, 1, 1, "1/2", 0]]


def test_points_need_no_answers_and_no_version(room):
    headed = [["student", *(f"{label} points" for label in HEADER[2:])], *POINTS[1:]]
    assert room.finals(headed) == room.finals(POINTS, "--points") == ({"a": 4.5, "b": 3.5}, [])
    room.grade(POINTS, "--points")
    assert "0.349" not in page_of(room, "a")
    assert "points entered: 2" in Path("quiz/results/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("cell", "cause"), [("", "no-points"), ("3", "bad-points")])
def test_missing_or_impossible_points_hold_that_student(room, cell, cause):
    rows = [*POINTS, ["c", 1, 1, 1, cell, 1]]
    assert room.finals(rows, "--points") == ({"a": 4.5, "b": 3.5}, [cause])


def test_points_that_contradict_the_answer_beside_them_wait_for_a_word(room):
    rows = [[*HEADER, "1 points"], [*right("a"), "0.5"], [*right("b"), ""], [*right("c"), "1"]]
    assert room.finals(rows) == ({"b": 6, "c": 6}, ["points-differ"])
    assert room.finals(rows, adjust='confirm = "a"')[0]["a"] == 5.5


def test_neither_kind_of_table_passes_for_the_other(room):
    """Every part is a probability, so each cell is valid as either."""
    quiz = small_quiz([None])
    version = quiz.versions[0]
    del version.questions[3]
    for at, question in enumerate(version.questions, 1):
        question.parts = [number(Fraction(11 * at + 2, 100), 2, label=str(at))]
    room.use(quiz)
    header = ["student", "1", "2", "3"]
    points = [header, ["a", 1, 0.5, 1], ["b", 0, 1, 1]]
    answers = [header, ["a", 0.13, 0.24, 0.35], ["b", 0.5, 0.24, 0.4]]
    assert room.finals(points, adjust='unclear = "zero"') == ({}, ["looks-like-points"] * 2)
    assert room.finals(answers, "--points") == ({}, ["looks-like-answers"] * 2)
    room.grade(points)
    room.grade(points, "--points")
    assert room.book() == {"a": ("2.5", "final"), "b": ("2", "final")}
    room.grade(points)
    assert room.book() == {"a": ("2.5", "provisional"), "b": ("2", "provisional")}
    room.grade(points, "--points")
    assert room.book() == {"a": ("2.5", "final"), "b": ("2", "final")}


def test_one_column_of_points_among_answers_is_held(room):
    rows = [HEADER, *(right(f"s{n}", q2b=str(n % 2)) for n in range(8))]
    assert room.finals(rows) == ({}, ["looks-like-points"] * 8)
