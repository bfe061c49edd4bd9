"""What reaches the student: pools, text, math, figures, and no rubric."""

import re
from base64 import b64decode
from html import unescape
from pathlib import Path

import pytest
from msgspec.structs import replace

from export.quizzes import AWKWARD, CODE, awkward_quiz, question, quiz_of
from export.readers import GAP, READERS, files_of, tree
from grading.papers import OPTIONS, number, part
from quizgen.errors import QuizgenError
from quizgen.questions.bank import open_bank
from quizgen.quiz import record

every_system = pytest.mark.parametrize("target", READERS)
CANVAS_MATH = re.compile(r"\\\(.*?\\\)|\$\$.*?\$\$", re.DOTALL)


def visible(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def variant(n):
    return question(number(n, 0), stem=f"<p>Count to {n}</p>", given={"n": n})


def identifiers(data, target):
    text = data if target == "moodle" else b"".join(files_of(data).values())
    assert b"secret-seed" not in text
    return set(re.findall(rb"qg[0-9a-f]{16}\w*", text))


@every_system
def test_a_pool_holds_each_variant_once(exported, target):
    claim = question(part("choice", "A"))
    shuffled = question(part("choice", "D", options=OPTIONS[::-1]))
    quiz = quiz_of([variant(1), claim], [variant(2), shuffled], [variant(1), claim])
    assert [len(pool) for pool in exported(quiz, target).pools] == [2, 1]


@every_system
def test_identifiers_last_and_belong_to_one_quiz(exported, target):
    def ids(*papers, **fields):
        return identifiers(exported(quiz_of(*papers, **fields), target).data, target)

    first = ids([variant(1)])
    assert first < ids([variant(1)], [variant(2)])
    for other in ({"lang": "zh"}, {"seed": "2"}, {"title": "Resit"}):
        assert not first & ids([variant(1)], **other)
    assert not first & ids([variant(2)])


@every_system
def test_text_stays_text_and_the_rest_arrives(exported, target):
    for [item] in exported(awkward_quiz(), target).pools:
        assert AWKWARD in visible(item.text)
        assert AWKWARD in visible(item.review)
        assert CODE in visible(item.text)
        assert r"\(z" not in item.text
        assert "$$y" not in item.text
        assert "One long bar" in item.text
        assert "<table" in item.text
        if target == "qti21":
            assert "<mfrac>" in item.text
        else:
            shown = r"$$\frac{1}{2}$$" if target == "canvas" else r"\[\frac{1}{2}\]"
            assert r"\(a < \{b\}^{{2}}\)?" + shown in visible(item.text)
            assert "border" in item.text.partition("<table")[2]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_formula_of_the_bank_makes_canvas_load_mathjax(run, exported, lang):
    """Any field may be the only one with math on its page, so each must have Canvas's cue."""
    questions = [word for each in open_bank().templates() for word in ("--question", each.id)]
    run("generate", *questions, "--lang", lang, "--format", "md", "--out", "bank")
    run("generate", "--interview", "-n", 40, "--lang", lang, "--format", "md", "--out", "open")
    for folder in ("bank", "open"):
        files = files_of(exported(record.load(Path(folder)), "canvas").data)
        roots = [tree(data) for name, data in files.items() if name.endswith(".xml")]
        nodes = [node for root in roots for node in root.iter()]
        assert not [n for n in nodes if re.search(r"[\\$]", n.get("title", ""))]
        fields = [n.text or "" for n in nodes if n.tag in ("mattext", "description")]
        texts = [visible(re.sub(r"(?s)<code>.*?</code>", "", field)) for field in fields]
        assert any(CANVAS_MATH.search(text) for text in texts)
        assert not [text for text in texts if re.search(r"\\|\$\$", CANVAS_MATH.sub("", text))]


def test_moodle_finds_only_our_gaps_and_reads_their_options_whole(exported):
    [cloze], _ = exported(awkward_quiz(), "moodle").pools
    assert len(GAP.findall(cloze.text)) == 2
    assert not re.search(r"\{#1|\(y\)|@@/a", cloze.text)
    first, second = cloze.gaps[0][2]
    assert (visible(first[1]), visible(first[3])) == (f"A. {AWKWARD}", AWKWARD)
    assert visible(second[1]) == r"B. \(\{x\} \# \frac{1}{2}\)"


def test_moodle_keeps_the_spaces_between_tags(exported):
    stem = "<p><em>a</em> <code>b</code></p>"
    assert (
        f"<![CDATA[{stem}".encode()
        in exported(quiz_of([question(number(1), stem=stem)]), "moodle").data
    )


def test_a_slash_makes_no_moodle_category(exported):
    paths = [
        each.text
        for each in tree(exported(awkward_quiz(), "moodle").data).findall("*/category/text")
    ]
    levels = [re.split(r"(?<!/)/(?!/)", path) for path in paths]
    assert [len(each) for each in levels] == [3, 4, 4]
    assert unescape(levels[0][2]).strip().replace("//", "/").startswith(f"/{AWKWARD[:60]}")


def test_every_moodle_field_carries_the_figure_that_it_shows(exported):
    [item], _ = exported(awkward_quiz(), "moodle").pools
    for field in (item.node.find("questiontext"), item.node.find("generalfeedback")):
        [file] = field.findall("file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in field.findtext("text")
        assert tree(b64decode(file.text)).find("rect").get("fill") == "#fff"


@pytest.mark.parametrize("target", ["canvas", "qti21"])
def test_a_zip_lists_its_files_and_takes_no_path_from_the_user(exported, target):
    package = exported(awkward_quiz(), target)
    files = files_of(package.data)
    listed = {each.get("href") for each in tree(files["imsmanifest.xml"]).iter("file")}
    assert listed == files.keys() - {"imsmanifest.xml"}
    assert all(re.fullmatch(r"(\w+/)?[\w-]+\.\w+", name, re.ASCII) for name in files)
    assert re.search(r'src="[^"]*?(images/[^"]+)"', package.pools[0][0].text)[1] in files
    texts = [tree(data).itertext() for name, data in files.items() if name.endswith(".xml")]
    assert any("Good luck" in text for each in texts for text in each)


@every_system
def test_students_never_see_a_rubric(exported, target):
    essay = part("open", "", points=3)
    rubric = {"solution": "<p>The rubric</p>"}
    quiz = quiz_of([question(essay, **rubric), question(number("0.5"), essay, **rubric)])
    package = exported(quiz, target)
    assert len(package.pools) == (2 if target == "qti21" else 3)
    for [item] in package.pools:
        assert "The rubric" not in item.text + item.review
    [item] = package.pools[0]
    if target == "canvas":
        assert "rubric" in package.report
    else:
        kept = item.node.find("graderinfo" if target == "moodle" else ".//rubricBlock")
        assert "The rubric" in "".join(kept.itertext())


def test_a_split_part_repeats_what_it_may_refer_to(exported):
    weight = replace(number("0.5"), prompt="<p>Which weight gives the least variance?</p>")
    least = replace(number("0.2"), prompt="<p>What is that least variance?</p>")
    package = exported(quiz_of([question(weight, least, stem="<p>Two models</p>")]), "canvas")
    [first], [second] = package.pools
    assert "that least" not in first.text
    assert re.search(
        r"Two models.*for reference only.*Which weight.*that least", second.text, re.DOTALL
    )
    assert "Split into a question for each part" in package.report


def test_canvas_refuses_a_question_that_it_would_replace(exported):
    with pytest.raises(QuizgenError, match="Question 1 is longer"):
        exported(quiz_of([question(number(1), stem=f"<p>{'word ' * 4000}</p>")]), "canvas")


def test_the_command_replaces_a_file_only_when_forced(run, tmp_path):
    run("generate", "--question", "row-left-out", "--versions", 3, "--seed", 1, "--out", "quiz")
    command = ["export", "quiz", "--to", "canvas", "--out", "new/quiz.zip"]
    assert "distinct variants: 3" in run(*command).output
    first = (tmp_path / "new/quiz.zip").read_bytes()
    assert "already exists" in run(*command, ok=False).output
    run(*command, "--force")
    assert (tmp_path / "new/quiz.zip").read_bytes() == first
    assert "holds no quiz.json" in run("export", "new", *command[2:], ok=False).output


def test_the_command_names_its_file_and_says_what_to_set_in_moodle(run, tmp_path):
    run("generate", "--question", "row-left-out", "--question", "oob-voters", "--out", "week.1")
    printed = run("export", "week.1", "--to", "moodle").stdout
    written = (tmp_path / "week.1.xml").read_text(encoding="utf-8")
    category = re.search("under “(.*)”", printed)[1]
    points = re.findall(rf"top/{re.escape(category)}/.*\((\d+) points?\)", written)
    assert len(points) == 2
    assert f"Maximum grade to {sum(map(int, points))}." in printed
    assert "grade week.1 responses.csv" in printed


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("quiz/student/x.xml", "would be handed out"),
        ("quiz/key/../student/new/x.xml", "would be handed out"),
        ("quiz/quiz.json", "never replaces"),
        ("quiz/QUIZ.JSON", "never replaces"),
        ("quiz/earlier-quiz.json", "never replaces"),
    ],
)
def test_the_command_neither_hands_out_keys_nor_replaces_a_record(run, tmp_path, out, cause):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    generate = ["generate", "--question", "row-left-out", "--versions", 2, "--out", "quiz"]
    run(*generate, "--seed", 1)
    run(*generate, "--seed", 2, "--force")
    assert (tmp_path / "quiz/earlier-quiz.json").exists()
    before = contents()
    assert (
        cause in run("export", "quiz", "--to", "moodle", "--out", out, "--force", ok=False).output
    )
    assert contents() == before
