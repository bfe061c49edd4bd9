"""The reports of Moodle and Canvas, given to `grade` as they come."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

from classroom.quizzes import ROSTER
from classroom.simulated import as_text
from classroom.sites import Canvas, Moodle, site_quiz
from grading.papers import number, part
from quizgen.classroom.reading.site_answers import as_typed, gaps
from quizgen.export.codes import code_in, printed, variant_code
from quizgen.quiz import record
from quizgen.quiz.record import Student

FULL = 13
both_sites = pytest.mark.parametrize("system", [Moodle, Canvas])


def site_in(room, system=Moodle, **settings):
    room.use(site_quiz(**settings))
    return system(room.quiz)


def outcome(room, rows, *options, **more):
    """The final scores by the student's number, and the causes to review."""
    finals, causes = room.finals(rows, *options, **more)
    return {int(re.search("[0-9]+", who)[0]): score for who, score in finals.items()}, causes


def messages(room, rows):
    return " ".join(entry["message"] for entry in room.marks(rows)[1])


@both_sites
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_answer_is_marked_against_its_own_draw(room, system, lang):
    site, rng, expected = site_in(room, system, lang=lang), Random(1), {}
    for n in range(1, 13):
        parts = {}

        def answer(own, parts=parts):
            name, wrong = next(iter(own.mistakes.items()), (None, ""))
            is_right = rng.random() < 0.6 or own.kind == "multi"
            parts[own.label] = ("right", None) if is_right else ("wrong" if name else "blank", name)
            return own.key if is_right else wrong

        site.sit(f"s{n}", lambda _: rng.randrange(3), answer=answer)
        expected[n] = parts
    printed = json.loads(room.grade(site.rows(), "--json").stdout)
    assert printed["review"] == []
    assert {
        int(re.search("[0-9]+", sheet["student"])[0]): {
            each["label"]: (each["status"], each["misconception"]) for each in sheet["parts"]
        }
        for sheet in printed["sheets"]
        if sheet["final"]
    } == expected


def test_a_code_depends_on_what_is_seen_and_never_on_the_key():
    question = site_quiz().versions[0].questions[1]
    choice, value = question.parts

    def code(seed="seed", **changes):
        parts = [structs.replace(choice, **changes), structs.replace(value, key="9", value=9)]
        return variant_code(seed, 2, structs.replace(question, parts=parts, solution="Other"))

    assert code(key="D", mistakes={}) == variant_code("seed", 2, question)
    assert len({code(), code("other"), code(options=choice.options[::-1])}) == 3
    assert code_in(f"Why?{printed(code())}: A. dog") == code()


def test_responses_are_taken_apart_whatever_the_options_say():
    rng, pieces = Random(2), ["; ", "B. ", "C. ", ",", "x", "部分", r"\(a,b\)", "part 2"]
    for _ in range(300):
        options = ["x" + "".join(rng.choices(pieces, k=4)) + "x" for _ in range(4)]
        multi = part("multi", "A", options=options)
        picked = sorted(rng.sample("ABCD", rng.randint(1, 4)))
        texts = [f"{letter}. {options['ABCD'.index(letter)]}" for letter in picked]
        first, second = gaps(f"part 1: {'; '.join(texts)}; part 2:", [multi, number(1)])
        assert (as_typed(first, multi, "Moodle"), second) == ("".join(picked), "")
        escaped = ",".join(text.replace(",", r"\,") for text in texts)
        assert as_typed(escaped, multi, "Canvas") == "".join(picked)


@both_sites
def test_follow_through_is_shown_with_both_marks(room, system):
    rows = site_in(room, system).sit("s1", q5a="1.50", q5b="3.00").rows()
    assert outcome(room, rows) == ({1: FULL - 1}, ["site-differs"])
    theirs = "Moodle gave 84.62 out of 100" if system is Moodle else "Canvas gave 11 out of 13"
    room.grade(rows)
    [page] = Path("quiz/results/feedback").iterdir()
    for text in (messages(room, rows), page.read_text(encoding="utf-8")):
        assert f"{theirs}; here it is 12 out of 13" in text
        assert "5b: right given an earlier slip" in text


def test_parts_drawn_apart_carry_no_slip_and_each_shows_its_own_variant(room):
    rows = site_in(room, Canvas).sit("s1", lambda pool: pool, q5a="1.50", q5b="3.00").rows()
    assert outcome(room, rows) == ({1: FULL - 2}, [])
    room.grade(rows)
    [page] = Path("quiz/results/feedback").iterdir()
    shown = re.findall(r"(Stem|Solution) 5 of (v\d+)", page.read_text(encoding="utf-8"))
    assert shown == [("Stem", "v03"), ("Solution", "v03"), ("Stem", "v01"), ("Solution", "v01")]
    assert room.book() == {"s1": ("11", "final")}
    assert room.written("canvas.csv")[1]["ID"] == "9001"


@pytest.mark.parametrize(
    ("system", "changed", "score", "why"),
    [
        (Moodle, {"q1": "349/1000"}, FULL, "1: Moodle reads only plain numbers"),
        (Canvas, {"q9": "ABC"}, FULL - 1 / 3, "9: in Canvas a wrong tick cancels"),
    ],
)
def test_the_sites_own_rules_are_named(room, system, changed, score, why):
    rows = site_in(room, system).sit("s1", **changed).rows()
    assert outcome(room, rows) == ({1: pytest.approx(score)}, ["site-differs"])
    assert why in messages(room, rows)


def test_moodles_default_weights_are_recognised(room):
    rows = site_in(room).sit("s1", q1="0.5").rows()
    rows[1][7] = "90.00"
    assert outcome(room, rows) == ({1: FULL - 1}, ["site-differs"])
    assert "worth the same" in messages(room, rows)


@pytest.mark.parametrize(("system", "column"), [(Moodle, 7), (Canvas, 9), (Canvas, -1)])
def test_a_mark_changed_on_the_site_holds_the_grade(room, system, column):
    rows = site_in(room, system).sit("s1").rows()
    rows[1][column] = "0.25"
    assert outcome(room, rows) == ({}, ["site-disagrees"])
    assert outcome(room, rows, adjust="confirm = 'responses.csv'") == ({1: FULL}, [])


@both_sites
def test_several_attempts(room, system):
    site = site_in(room, system).sit("s1", 0, q1="0.5").sit("s1", 1, day=13)
    site.sit("s2", 0, q1="0.5").sit("s2", 2, day=3).sit("s2", 1, day=4, q1="0.5", q4="")
    rows = site.rows()
    finals, causes = outcome(room, rows)
    assert finals == {1: FULL}
    assert "better-attempt" in causes
    for rule, lost in {"last": (0, 2), "best": (0, 0), "first": (1, 1)}.items():
        finals = {1: FULL - lost[0], 2: FULL - lost[1]}
        assert outcome(room, rows, "--attempts", rule) == (finals, ["other-attempt"] * 3)


def test_the_rule_for_attempts_is_remembered_and_a_later_download_adds(room):
    site = site_in(room).sit("s1").sit("s1", 1, day=3, q1="0.5").sit("s2", finished=False)
    room.grade(site.rows(), "--attempts", "best")
    assert room.book()["s2@example.org"] == ("", "not marked")
    Path("later.csv").write_text(as_text(Moodle(room.quiz).sit("s2").rows()), encoding="utf-8")
    room.grade(Path("later.csv"))
    assert set(room.book().values()) == {("13", "final")}
    assert len(room.book()) == 2


def test_attempts_whose_order_or_worth_is_unknown_are_held(room):
    site = site_in(room).sit("s1").sit("s1", 1, q1="0.5")
    site.sit("s2", q1="7").sit("s2", day=3, q4="")
    site.sit("s3").sit("s3", day=3, answer=lambda _: "")
    assert outcome(room, site.rows(), "--attempts", "last")[0] == {2: FULL - 1}
    assert outcome(room, site.rows(), "--attempts", "best")[0] == {1: FULL, 3: FULL}


def test_unfinished_attempts_hold_and_other_rows_are_no_students(room):
    site = site_in(room).sit("s1").sit("s1", day=3, finished=False).sit("s2", finished=False)
    header, *rows = site.sit("s3").rows()
    dashes = ["-"] * (len(header) - 3)
    rows += [["4", "Student", "s4@example.org", *dashes], ["Overall average", "", "", *dashes]]
    causes = ["unfinished", "also-unfinished", "no-answers"]
    assert outcome(room, [header, *rows]) == ({3: FULL}, causes)
    assert outcome(room, [header, *rows], adjust="confirm = 'responses.csv'")[0].keys() == {1, 3}


def test_questions_that_are_not_ours_are_passed_over(room):
    header, row = site_in(room).sit("s1").rows()
    row[7] = "92.86"
    rows = [[*header, "Question 11", "Response 11"], [*row, "I worked alone.", "False"]]
    assert outcome(room, rows) == ({1: FULL}, ["site-differs"])
    assert "not from this quiz" in messages(room, rows)


@both_sites
def test_a_question_left_out_or_drawn_twice_is_held_until_dropped(room, system):
    site = site_in(room, system)
    site.pools[0] = site.pools[-1]
    rows = site.sit("s1", lambda pool: pool == 0).rows()
    assert outcome(room, rows) == ({}, ["not-drawn", "drawn-twice"])
    assert outcome(room, rows, adjust="drop = ['1', '10']")[0] == {1: FULL - 2}


@both_sites
def test_another_quizs_download_is_refused_and_leaves_no_trace(room, system):
    site = site_in(room, system).sit("s1").sit("s1", day=9).sit("s2", finished=system is Canvas)
    room.use(structs.replace(room.quiz, seed="another"))
    assert "not from an export of this quiz" in room.grade(site.rows(), ok=False).output
    assert not Path("quiz/results/gradebook.csv").exists()
    room.grade(system(room.quiz).sit("s1").rows())
    assert list(room.book().values()) == [(str(FULL), "final")]


def test_another_quizs_row_among_ours_is_held_alone(room):
    _, stray = site_in(room).sit("s1").rows()
    room.use(structs.replace(room.quiz, seed="another"))
    rows = [*Moodle(room.quiz).sit("s2").rows(), stray]
    assert outcome(room, rows) == ({2: FULL}, ["other-download"])


def test_marks_go_back_on_the_scale_of_the_quiz_in_moodle(room):
    header, row = site_in(room).sit("s1", q1="").rows()
    at = header.index("Grade/100.00")
    share = float(row[at]) / 100
    header[at], row[at] = "Grade/10.00", f"{10 * share:.2f}"
    assert "Grades → Import" in room.grade([header, row]).stdout
    [written] = room.written("moodle.csv")
    (heading, grade), (_, percent) = list(written.items())[-2:]
    assert heading.endswith("(for the Moodle quiz itself, out of 10)")
    assert share < 1
    assert [float(grade) / 10, float(percent) / 100] == pytest.approx([share] * 2, abs=1e-4)


def test_notes_stand_apart_from_what_holds_a_grade_and_the_printed_line_settles_it(room):
    site = site_in(room).sit("s1", q5a="1.50", q5b="3.00").sit("s2", q5b="1/2 or 1/3")
    printed = room.grade(site.rows()).stdout
    assert "To review: 1," in printed
    assert "Notes that hold no grade: 1," in printed
    listed = [(row["student"], row["holds the grade"]) for row in room.written("review.csv")]
    assert listed == [("s2@example.org", "yes"), ("s1@example.org", "no")]
    assert "<b>1</b> to review" in Path("quiz/results/report.html").read_text("utf-8")
    for line in re.findall(r"^  ((?:marks|unclear)\b.*)", printed, re.MULTILINE):
        assert "To review" not in room.grade(site.rows(), "--fresh", adjust=line).stdout
    assert {status for _, status in room.book().values()} == {"final"}


def test_rewording_keeps_the_codes_of_the_record_that_it_replaced(room):
    rows = site_in(room).sit("s1", 1).rows()
    Path("quiz/earlier-quiz.json").write_bytes(record.encode(room.quiz))
    question = room.quiz.versions[1].questions[0]
    question.stem = "<p>Better put.</p>"
    room.use(room.quiz)
    assert outcome(room, rows) == ({1: FULL}, [])
    question.given = {"n": 7}
    room.use(room.quiz)
    assert outcome(room, rows) == ({}, ["earlier-quiz"])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_without_the_questions_text_it_says_which_box_to_tick(room, lang):
    rows = [[*row[:8], *row[9::2]] for row in site_in(room, lang=lang).sit("s1").rows()]
    assert "tick “question text”" in room.grade(rows, ok=False).output
    assert not Path("quiz/results").exists()


def test_open_answers_take_canvass_points_or_an_added_column(room):
    header, *rows = (
        site_in(room, Canvas, with_open=True).sit("s1", q5="So.").sit("s2", q5="A").rows()
    )
    essay = rows[0].index("A", 8)
    rows[0][essay + 1], rows[0][-1] = "2.5", "15.5"
    assert outcome(room, [header, *rows]) == ({2: FULL + 2.5}, ["pending"])
    header, row = Moodle(room.quiz).sit("s1", q5="So.").rows()
    assert outcome(room, [header, row]) == ({}, ["pending"])
    assert outcome(room, [[*header, "5 points"], [*row, "3"]]) == ({1: FULL + 3}, [])


@pytest.mark.parametrize("left_out", [(), (7,), (2, 5), (2, 5, 7)])
def test_canvas_in_another_language_is_read_by_the_order_of_its_columns(room, left_out):
    rows = site_in(room, Canvas).sit("s1").rows()
    rows[0][:8], rows[0][-3:] = "甲乙丙丁戊己庚辛", "壬癸子"
    rows = [[cell for at, cell in enumerate(row) if at not in left_out] for row in rows]
    assert room.finals(rows) == ({"9001" if 2 in left_out else "s1": FULL}, [])


def test_the_roster_says_who_but_not_which_paper(room):
    roster = [*ROSTER[:2], Student("9003", "Student 30")]
    rows = site_in(room, Canvas, students=roster).sit("s1", 2).sit("s3").rows()
    for row in rows[1:]:
        row[2] = ""  # as for an instructor who may not see the school's ids
    assert room.finals(rows) == ({"007": FULL}, ["unknown-student", "missing", "missing"])


def test_namesakes_are_two_students_and_a_cut_row_is_not_marked(room):
    rows = site_in(room).sit("s1").sit("s2", 1, day=3, q4="").sit("s3").rows()
    rows[2][0] = rows[1][0]
    rows[3] = rows[3][:-4]
    assert outcome(room, rows) == ({1: FULL, 2: FULL - 1}, ["shifted"])
    without_emails = [[*row[:2], *row[3:]] for row in rows[:3]]
    assert outcome(room, without_emails) == ({}, ["shared-name"])


def test_canvas_downloads_may_be_very_wide_and_pasted_together(room):
    first, second = site_in(room, Canvas).sit("s1").rows(), Canvas(room.quiz).sit("s2", 1).rows()
    first[0][8:8], first[1][8:8] = ["999: Not drawn", "1.0"] * 1000, [""] * 2000
    assert outcome(room, [*first, *second]) == ({1: FULL, 2: FULL}, [])


def test_a_claim_that_canvas_asks_twice_counts_once(room):
    quiz = site_quiz()
    for version, claims in zip(quiz.versions, ["XY", "YX", "XY"], strict=True):
        parts = [part("truefalse", "true", label=f"1{x}", mistakes={"bias": "false"}) for x in "ab"]
        parts = [
            structs.replace(p, prompt=f"<p>{x}</p>") for p, x in zip(parts, claims, strict=True)
        ]
        version.questions = [structs.replace(version.questions[0], stem="", parts=parts)]
    room.use(quiz)
    rows = Canvas(quiz).sit("s1", lambda pool: pool, q1a="false", q1b="false").rows()
    assert "possibly held by 1 of 1" in room.grade(rows).output
