"""Feedback to hand out or to print, and the page over several quizzes."""

import re
from pathlib import Path

from msgspec.structs import replace

from classroom.quizzes import HEADER, ROSTER, right, small_quiz
from classroom.test_repairs import words_of


def test_a_page_s_name_has_the_id_and_the_name(room):
    room.use(small_quiz(ROSTER))
    room.grade([HEADER, right("007"), ["009", "v03", "0.383", "C", "5.00", "AC", "7"]])
    names = sorted(path.name for path in Path("quiz/results/feedback").iterdir())
    assert [re.sub("-[0-9a-f]{12}.html", "", x) for x in names] == ["007-Student-01", "009-学生丙"]
    everyone = Path("quiz/results/print-all-feedback.html").read_text(encoding="utf-8")
    assert everyone.count('<article class="sheet">') == 2


def sit(room, week, rows, **options):
    room.use(replace(small_quiz(), seed=week))
    room.grade([HEADER, *rows], "--out", week, **options)


def test_trends_count_only_those_who_had_a_chance(room, run):
    """Six swap and six believe in bias. Then none swaps, but two skip it; and bias stays."""
    sit(room, "one", [right(f"s{n}", q1="0.651", q2a="B") for n in range(6)] + [right("s6")])
    later = [right(f"s{n}", q1="" if n < 2 else "0.349", q2a="B") for n in range(7)]
    sit(room, "two", [*later, right("newcomer", q1="0.651")])
    assert "misconceptions:\n  Remaining: 1\n  Shed: 1" in run("trends", "one", "two").output
    page = words_of(Path("trends.html").read_text(encoding="utf-8"))
    remaining, shed = page.split("Shed: 1")
    assert "Of the 7 students who had a chance on two quizzes or more, 6 showed" in remaining
    assert "5 students who had a chance on two quizzes or more, 4 showed it" in shed
    assert "and 0 at their last. 1. one 6 of 7 2. two 1 of 6" in shed

    sit(room, "three", later, adjust="give = [1]")
    assert "Too little to compare: 1" in run("trends", "one", "three", "--force").output


def test_trends_refuse_what_they_cannot_compare(room, run):
    sit(room, "one", [right("a")])
    sit(room, "two", [right("b")])
    for folders, cause in [
        (["one", "one"], "each once"),
        (["one", "quiz"], "holds no results"),
        (["one", "two"], "No student id"),
    ]:
        assert cause in run("trends", *folders, ok=False).output
