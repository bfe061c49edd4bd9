import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.papers import part, quiz, version
from quizgen.errors import QuizgenError
from quizgen.grading.answer_sheet import (
    MAX_SHEET_BYTES,
    MAX_SHEET_LINES,
    blank_sheet,
    parse_sheet,
    read_sheet,
)
from quizgen.grading.labels import find_answers
from quizgen.grading.marking import shown_key
from quizgen.grading.result import Score, as_json, grade_answers, grade_sheet

# 1 number, 2a choice, 2b number, 3 multi, 4 whole number, 5 open, 6 true/false, 7 choice
PAPER = version()
TWO_VERSIONS = quiz(PAPER, version("v02", "0b11d2"))


def found(text):
    answers = find_answers(parse_sheet(text, "sheet"), PAPER)
    typed = {label: answer for label, answer in answers.typed.items() if answer}
    return typed, [(notice.line.number, notice.cause) for notice in answers.notices]


def grade(text, record=None, version_id=None):
    return grade_sheet(record or quiz(), parse_sheet(text, "sheet.txt"), version_id)


@pytest.mark.parametrize(
    "label",
    [
        *["1:", "1 : ", "1.", "1. ", "1)", "1.) ", "(1) ", "（１）", "Q1：", "q1 ", "Question 1: "],
        *["1、", "第1题", "第 1 题：", "1 ", "1\t", "01. ", "#1 ", "- 1: ", "1 = ", "１．", "1,"],
        *["1a: ", "1(a) ", "1a ", "1. (a) ", "1:\n", "1.\n\n", "Q1\n", "\u3000 1：\u3000"],
    ],
)
def test_labels_of_a_whole_question(label):
    assert found(f"{label}0.349") == ({"1": "0.349"}, [])


@pytest.mark.parametrize(
    "label",
    ["2a:", "2a ", "2A.", "2 (a) ", "2(a): ", "2.a) ", "2. (a) ", "(2a) ", "Q２ａ：", "第2题(a)"],
)
def test_labels_of_a_part(label):
    assert found(f"{label}B") == ({"2a": "B"}, [])


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("7 A", {"7": "A"}),
        ("7 a", {"7": "a"}),
        ("2.\na) B\nb) 2.5\n4. 5", {"2a": "B", "2b": "2.5", "4": "5"}),
        ("第2题\n（a）B\n（b）\n2.5", {"2a": "B", "2b": "2.5"}),
        ("2. a. B\n   b. 2.5", {"2a": "B", "2b": "2.5"}),
        ("2a: B\nb: 2.5", {"2a": "B", "2b": "2.5"}),
        ("2a:\nb) Lower bias", {"2a": "b) Lower bias"}),
        ("7.\na) Lower variance", {"7": "a) Lower variance"}),
        ("5. So\n2.\na) B\nb) 2.5", {"5": "So", "2a": "B", "2b": "2.5"}),
        ("5. So\na) bags\nb) votes", {"5": "So\na) bags\nb) votes"}),
        ("(1).0.349\n(4).5", {"1": "0.349", "4": "5"}),
        ("7A\n3ac\n6T", {"7": "A", "3": "ac", "6": "T"}),
        ("7a: B", {"7": "B"}),
        ("3: (a) (c)", {"3": "(a) (c)"}),
        ("7 A. Lower variance", {"7": "A. Lower variance"}),
        ("1 - 0.349\n4 - 5", {"1": "0.349", "4": "5"}),
        ("1 -\n2b - -2.5\n5 - each differs", {"2b": "-2.5", "5": "each differs"}),
        ("1 -> 0.349\n7→A", {"1": "0.349", "7": "A"}),
        ("第2a题 B\n第2b题：2.5\n第7a题A", {"2a": "B", "2b": "2.5", "7": "A"}),
        ("3: A\nC", {"3": "A\nC"}),
        ("3:\n- A\n- C\n7: A", {"3": "A\nC", "7": "A"}),
        ("4:\n20 736", {"4": "20 736"}),
        ("4:\n3 600\n3: A", {"4": "3 600", "3": "A"}),
        ("# 3 were hard\n3: A", {"3": "A"}),
        ("7 - B\n3-AC", {"7": "B", "3": "AC"}),
        ("1:\n1-1/e", {"1": "1-1/e"}),
        ("1 -0.3", {"1": "-0.3"}),
        ("1 .349", {"1": ".349"}),
        ("1.0.349\n4.5", {"1": "0.349", "4": "5"}),
        ("2b:\n2.5\n4:\n5", {"2b": "2.5", "4": "5"}),
        ("2b:\n4.5\n4: 5", {"2b": "4.5", "4": "5"}),
        ("1:\n1 - 0.9^10", {"1": "1 - 0.9^10"}),
        ("1:\n(1-1/10)^10", {"1": "(1-1/10)^10"}),
        ("1:\n3e-2", {"1": "3e-2"}),
        ("7: b\r\n\r\n# unsure\r\n1:\r\n1: 0.3\r\n7: B", {"7": "b", "1": "0.3"}),
        ("5 A bag is a sample", {"5": "A bag is a sample"}),
        ("5: (a) bags，(b) votes", {"5": "(a) bags，(b) votes"}),
        ("5: So\n6. draw\n7 trees\n6: T\n7:", {"5": "So\n6. draw\n7 trees", "6": "T"}),
        ("5:\nBags\n# differ\n6) T", {"5": "Bags\n# differ", "6": "T"}),
    ],
)
def test_lines_that_the_real_labels_settle(text, typed):
    assert found(text) == (typed, [])


@pytest.mark.parametrize(
    ("text", "typed", "notice"),
    [
        ("Bagging quiz\n7: A", {"7": "A"}, (1, "no-label")),
        ("7: A\nor B", {"7": "A"}, (2, "no-label")),
        ("7: A\n9: B", {"7": "A"}, (2, "no-such-label")),
        ("2c: A", {}, (1, "no-such-label")),
        ("7b: A", {}, (1, "no-such-label")),
        ("2: B", {}, (1, "needs-part")),
        ("2B", {}, (1, "ambiguous")),
        ("2: (B)", {}, (1, "ambiguous")),
        ("7a", {}, (1, "ambiguous")),
        ("3a C", {}, (1, "ambiguous")),
        ("4.5", {}, (1, "ambiguous")),
        ("7. A\n2b.\n4.5", {"7": "A"}, (3, "ambiguous")),
        ("7: A\n1 - 0.3", {"7": "A"}, (2, "ambiguous")),
        ("7 - A\n3 - AC\n4 5\n2b - 0.5", {"7": "A", "3": "AC", "4": "5"}, (4, "ambiguous")),
        ("7 - A\n3 - AC\n2b-0.5", {"7": "A", "3": "AC"}, (3, "ambiguous")),
        ("7-A\n3-AC\n2b——0.5", {"7": "A", "3": "AC"}, (3, "ambiguous")),
        ("2b:\n4 500", {}, (2, "ambiguous")),
        ("3: AC\nB", {"3": "AC"}, (2, "no-label")),
        ("3: A\nnot C", {"3": "A"}, (2, "no-label")),
        ("7: A\nB", {"7": "A"}, (2, "no-label")),
        ("# 1: 0.349", {}, (1, "commented-out")),
        ("## 7. A", {}, (1, "commented-out")),
        ("1:\n# 0.349", {}, (2, "commented-out")),
        ("5: So\n1 - 0.3", {"5": "So\n1 - 0.3"}, (2, "inside-open-answer")),
        ("5: So\n6 T\n6:", {"5": "So\n6 T"}, (2, "inside-open-answer")),
        ("2b - .5", {}, (1, "ambiguous")),
        ("2b-0.5", {}, (1, "ambiguous")),
        ("(1).349", {}, (1, "ambiguous")),
        ("2(b).5", {}, (1, "ambiguous")),
        ("2a: a) Lower variance\nb) Lower bias", {"2a": "a) Lower variance"}, (2, "no-label")),
        ("2a: B\nB. 2.5", {"2a": "B"}, (2, "no-label")),
        ("2b: 2.5\nc) 3", {"2b": "2.5"}, (2, "no-label")),
        ("5: So\n6 T", {"5": "So\n6 T"}, (2, "inside-open-answer")),
        ("1. 0.3\n5. So\n1. draw", {"1": "0.3", "5": "So\n1. draw"}, (3, "inside-open-answer")),
    ],
)
def test_doubtful_lines_are_named(text, typed, notice):
    assert found(text) == (typed, [notice])


@pytest.mark.parametrize("line", ["a)", "b) Lower bias", "A. Lower variance"])
def test_what_may_be_an_option_under_a_bare_number_is_no_label(line):
    assert found(f"2.\n{line}") == ({}, [(1, "needs-part"), (2, "no-label")])


@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        ("5: First\n> 6: false\n>\n>   indented", "First\n6: false\n\n  indented"),
        ("5: > Theirs\n> > Also theirs", "> Theirs\n> Also theirs"),
        ("5:\n> 0.5 each,\n>50% in all", "> 0.5 each,\n>50% in all"),
    ],
)
def test_only_a_pages_quoting_is_taken_off_an_open_answer(saved, typed):
    assert found(f"{saved}\n6: true") == ({"5": typed, "6": "true"}, [])


KEYS = {"1": "0.349", "2a": "B", "2b": "2.5", "3": "AC", "4": "5", "5": "Bags", "6": "T", "7": "A"}
COMPLETE = "\n".join(f"{label}: {key}" for label, key in KEYS.items())


@pytest.mark.parametrize("between", [" - ", "-", "- ", " – ", " — ", " -> ", " => ", ") ", " "])
def test_a_sheet_in_one_style_earns_full_marks(between):
    result = grade("\n".join(f"{label}{between}{key}" for label, key in KEYS.items()))
    assert (result.score, result.notices) == (8, [])


@pytest.mark.parametrize(
    "lines",
    ["1: C\nA\nB\nD\n2: a\nc", "1.\nC\nA\nB\nD\n2.\nA. Lower variance\nC. Trains in parallel"],
)
def test_an_option_a_line_earns_full_marks(lines):
    paper = version()
    paper.questions[2:] = []
    paper.questions[0].parts = [part("order", "CABD")]
    paper.questions[1].parts = [part("multi", "AC", label="2")]
    result = grade(lines, quiz(paper))
    assert (result.score, result.notices) == (2, [])


def test_a_letter_that_may_answer_the_next_part_joins_no_list():
    paper = version()
    paper.questions[3].parts = [part("choice", "C", label="4")]
    assert grade("3: A\nC", quiz(paper)).unread


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (f"Bagging quiz\n{COMPLETE}", False),
        (f"2027 spring\n{COMPLETE}", False),
        (f"# 7: B\n{COMPLETE}", False),
        ("Question 2\n2a: B\n=====", False),
        ("0.349\n7: A", True),
        (f"{COMPLETE}\nor B", True),
        (f"{COMPLETE}\n8: B", True),
        (f"2: A\n{COMPLETE}", True),
        (f"{COMPLETE}\n7: B", True),
        ("# 1: 0.349\n7: A", True),
    ],
)
def test_only_a_line_that_could_change_the_score_is_unread(text, holds):
    result = grade(text)
    assert result.notices
    assert result.unread == (result.notices if holds else [])


def test_two_answers_to_one_label_earn_nothing():
    result = grade("7: A\n7: B")
    assert (result.parts[-1].mark.status, result.score) == ("unclear", 0)
    assert result.notices[0].startswith("Line 2 answers 7 again")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_blank_sheet_filled_in_with_the_keys(lang, encoding, tmp_path):
    record = quiz(version("v00", "ffffff"), PAPER, lang=lang)
    text = blank_sheet(record, PAPER)
    assert text.startswith("# quiz 7f3a9c version v01\n")
    untouched = grade(text, record)
    assert {marked.mark.status for marked in untouched.parts} == {"blank"}
    for _, one in PAPER.parts():
        text = text.replace(f"\n{one.label}: ", f"\n{one.label}: {shown_key(one, lang)}")
    path = tmp_path / "answers.txt"
    path.write_text(text, encoding=encoding, newline="\r\n")
    result = grade_sheet(record, read_sheet(path), None)
    assert (result.score, result.max, result.notices, result.student) == (8, 9, [], None)


@pytest.mark.parametrize(
    "lines", ["# student: 007", "Name: 007", "学号：007", "姓名：Student 01\n# 学号： 007"]
)
def test_the_student_is_kept(lines):
    assert grade(f"{lines}\n7: A").student == "007"


def test_the_version_comes_from_the_sheet_or_the_option():
    assert grade("7: A", TWO_VERSIONS, "V02").version.id == "v02"
    assert grade("版本：v02\n7: A", TWO_VERSIONS).version.id == "v02"


@pytest.mark.parametrize(
    ("text", "version_id", "message"),
    [
        ("7: A", None, "which version"),
        ("7: A", "v03", "Unknown version"),
        ("# quiz 123456 version v01\n7: A", "v01", "another quiz"),
        ("# quiz 7f3a9c version v02\n7: A", None, "another quiz"),
        ("# quiz 7f3a9c version v01\n7: A", "v02", "--version says v02"),
        ("# quiz 7f3a9c version v01\n# quiz 0b11d2 version v02", None, "line 2"),
        ("", "v01", "holds no answers"),
        ("0.349\nB", "v01", "Line 1 has no label"),
        pytest.param("\n" * (MAX_SHEET_LINES + 1), "v01", "limit", id="too many lines"),
    ],
)
def test_sheets_that_cannot_be_marked(text, version_id, message):
    with pytest.raises(QuizgenError, match=message):
        grade(text, TWO_VERSIONS, version_id)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"1" * (MAX_SHEET_BYTES + 1))
    with pytest.raises(QuizgenError, match="limit"):
        read_sheet(tmp_path / "big.txt")


def test_scores_and_json():
    result = grade_answers(PAPER, {"1": "65.1%", "2a": "b", "3": "A", "5": "Bags."}, "s01")
    assert result.topics == {"bootstrap": Score(1, 3), "voting": Score(1, 6)}
    [sheet] = json.loads(json.dumps(as_json([result])))["sheets"]
    assert [sheet[name] for name in ("student", "version", "score", "max")] == ["s01", "v01", 2, 9]
    first = {"label": "1", "status": "wrong", "read": "0.651", "misconception": "swapped"}
    assert first.items() <= sheet["parts"][0].items()
    statuses = [part["status"] for part in sheet["parts"][1:6]]
    assert statuses == ["right", "blank", "partial", "blank", "pending"]


def test_an_answer_to_no_part_is_refused():
    with pytest.raises(QuizgenError, match="Unknown label '2'"):
        grade_answers(PAPER, {"2": "B"}, None)


LINE_STARTS = st.text("1234579aAbB.:()- 、第题Q", max_size=6) | st.text(max_size=6).filter(
    lambda start: start.isprintable() and "#" not in start and "＃" not in start
)


@settings(max_examples=300)
@given(st.lists(LINE_STARTS, max_size=8))
def test_no_line_is_silently_dropped(starts):
    lines = [f"{start}<{index}>" for index, start in enumerate(starts)]
    typed, notices = found("\n".join(lines))
    for index in range(len(lines)):
        assert f"<{index}>" in "".join(typed.values()) or index + 1 in dict(notices)


@given(st.text())
def test_any_text_below_an_answer_leaves_a_gradable_sheet(text):
    assert grade(f"6: true\n{text}").max == 9


@pytest.mark.parametrize(
    "text",
    [
        "2（1）B\n2（2）2.5",
        "2.(1) B\n(2) 2.5",
        "2①：B\n②2.5",
        "第2题（1）B\n（2）\n2.5",
        "2、(2)2.5\n2(1)B",
        "2、\n（1）B\n（2）2.5",
        "第2题\n①B\n②2.5",
        "2：（1）B\n（2）2.5",
    ],
)
def test_parts_that_are_numbered_as_on_a_chinese_paper(text):
    assert found(f"{text}\n(3) AC") == ({"2a": "B", "2b": "2.5", "3": "AC"}, [])


def test_a_bracketed_number_under_a_blank_question_without_parts_is_a_question():
    assert found("(3)\n(1) 0.349")[0]["1"] == "0.349"


def test_a_numbered_part_keeps_its_minus():
    assert found("2(1) B\n(2) -2.5") == ({"2a": "B", "2b": "-2.5"}, [])


def test_a_doubtful_numbered_part_is_not_guessed():
    assert found("2②.5") == ({}, [(1, "ambiguous")])
    assert found("2(3) B") == ({}, [(1, "no-label")])
