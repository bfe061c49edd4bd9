import json
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.classroom.ledger import new_ledger
from quizgen.classroom.marking.adjustments import parse_adjustments
from quizgen.errors import QuizgenError
from quizgen.grading.marking import mark, mark_in
from quizgen.questions.bank import open_bank
from quizgen.quiz.build import build, numbered_papers, repeated_versions
from quizgen.quiz.own_text import paragraphs
from quizgen.quiz.shuffling import refers_to_order
from quizgen.quiz.spec import parse_spec
from quizgen.quiz.spec_plan import plan_of

OWN = '[[question]]\ntext = "Why?"\n'
FOUR = OWN + 'options = ["w", "x", "y", "z"]\n'


def quiz_of(spec, versions=1, lang="en"):
    plan = plan_of(parse_spec(spec, "exam.toml"), open_bank(), "seed", lang)
    return build(plan, numbered_papers(versions))


def firsts(spec, versions=8):
    return [version.questions[0] for version in quiz_of(spec, versions).versions]


@pytest.mark.parametrize(
    ("keys", "kind", "right", "wrong"),
    [
        ("answer = 12", "number", "12", "13"),
        ("answer = 0.50", "number", "1/2", "0.54"),
        ("answer = 1e-3", "number", "0.001", "0.002"),
        ('answer = "1/3"', "number", "0.333", "0.33"),
        ('answer = -2.718\ndecimals = 1\nunit = "ms"', "number", "-2.7 ms", "2.7"),
        ('answer = 36.8\nunit = "%"', "number", "36.8%", "37.8%"),
        ("answer = false", "truefalse", "no", "yes"),
        ('answer = "对"', "truefalse", "true", "false"),
        ('formula = "1 - (1 - 1/N)^N"', "formula", "1-((N-1)/N)^N", "1-1/e"),
        ('formula = "ρ*σ^2"', "formula", "sigma^2 rho", "rho sigma"),
        ('formula = "comb(N, k)"', "formula", "N!/(k!(N-k)!)", "N^k"),
        ('formula = "p"\nsymbols.p = [0, 1]', "formula", "2p/2", "p^2"),
        ('formula = "abs(x)"\nsymbols.x = [-5, 5]', "formula", "sqrt(x^2)", "x"),
    ],
)
def test_each_kind_is_marked_as_its_author_meant(keys, kind, right, wrong):
    part = firsts(OWN + keys, 1)[0].parts[0]
    assert (part.kind, mark(part, right).status, mark(part, wrong).status) == (
        kind,
        "right",
        "wrong",
    )


@pytest.mark.parametrize(
    ("spec", "kind", "meant"),
    [
        (FOUR + 'answer = "B"', "choice", ["x"]),
        (FOUR + 'answer = "y"', "choice", ["y"]),
        (FOUR + 'answer = ["A", "z"]', "multi", ["w", "z"]),
        (FOUR + 'answer = "ABCD"', "multi", ["w", "x", "y", "z"]),
        (OWN + "options = [0.10, 0.25, 7]\nanswer = 0.10", "choice", ["0.10"]),
        (OWN + 'order = ["z", "x", "y"]', "order", ["z", "x", "y"]),
    ],
)
def test_the_key_follows_its_options_through_any_shuffle(spec, kind, meant):
    questions = firsts(spec)
    for part in (question.parts[0] for question in questions):
        picked = [part.options[part.letters.index(letter)] for letter in part.key]
        assert (part.kind, picked if kind == "order" else sorted(picked)) == (kind, meant)
    assert len({tuple(q.parts[0].options) for q in questions}) > 1
    assert len({q.template for q in questions}) == 1


def test_feedback_follows_its_option():
    for question in firsts(FOUR + 'answer = "B"\nfeedback.D = "too late"'):
        letter = "ABCD"[question.parts[0].options.index("z")]
        assert f"{letter} is wrong.</strong> too late" in question.solution


def test_mending_a_key_changes_no_paper():
    def codes(spec):
        return [version.code for version in quiz_of(spec, 4).versions]

    assert codes(FOUR + 'answer = "A"') == codes(FOUR + 'answer = "C"')
    assert codes(OWN + 'order = ["x", "y", "z"]') == codes(OWN + 'order = ["y", "x", "z"]')
    assert repeated_versions(quiz_of(FOUR + 'answer = "A"', 2)) == 0


@pytest.mark.parametrize(
    "option",
    [
        *("All of the above", "None of these", "Both A and B", "a and c", "Neither", "A only"),
        *(
            "以上都对",
            "A和B",
            "ＡＢ都对",
            "两者都不是",
            "均不正确",
            "前两项",
            "All three",
            "Both are right",
        ),
    ],
)
def test_an_option_that_names_others_keeps_the_order(option):
    assert refers_to_order("Why?", ["x", "y", option], [])


@pytest.mark.parametrize(
    "why",
    [
        "B is a trap.",
        "A confuses them.",
        "故选C。",
        "See (b).",
        "The last one fails.",
        "第二项不对",
    ],
)
def test_an_explanation_that_names_an_option_keeps_the_order(why):
    questions = firsts(FOUR + f'answer = "B"\nsolution = "{why}"', 3)
    assert {tuple(q.parts[0].options) for q in questions} == {tuple("wxyz")}


def test_ordinary_words_do_not_stop_the_shuffle():
    options = ["A deep tree", "CART", "The OOB rows", "所有样本"]
    assert not refers_to_order("A forest has trees. Which?", options, ["Variance falls."])


@pytest.mark.parametrize(
    "price", ["$5 and $6", "$5-$6", "5$ or 6$", "$5,$x", "$5，或$6", "US$5/$ 1"]
)
def test_a_price_is_never_math(price):
    assert paragraphs(price, math=True) == f"<p>{price}</p>"


def test_math_is_asked_for_and_text_stays_text():
    assert (
        paragraphs(r"<b>$5, $x<1$ \$y$", math=True) == "<p>&lt;b&gt;$5, <tex>x&lt;1</tex> $y$</p>"
    )
    assert paragraphs("$x^2$") == "<p>$x^2$</p>"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (FOUR, "no 'answer'"),
        (FOUR + 'answer = "E"', "not among"),
        (FOUR + "answer = 2", "not among"),
        (FOUR + 'answer = "A"\nunit = "m"', "can't go with"),
        (FOUR + 'answer = "A"\nfeedback.E = "x"', "feedback.A to feedback.D"),
        (OWN + 'options = ["B", "A"]\nanswer = "A"', "could mean"),
        (OWN + "options = [2, 1]\nanswer = 1", "could mean"),
        (OWN + 'options = ["x", " x"]\nanswer = "A"', "both 'x'"),
        (OWN + 'answer = "Paris"', "neither a number"),
        (OWN + "answer = nan", "neither a number"),
        (OWN + "answer = 0.004\ndecimals = 2", "round to 0"),
        (OWN + 'formula = "np(1-p)"', "is unclear"),
        (OWN + 'formula = "2*pi"', "is unclear"),
        (OWN + 'formula = "1 +"', "1 \\+"),
        (OWN + 'order = ["x", "y"]\nsolution = "B is last"', "names B"),
        (OWN + 'math = true\nanswer = 1\nsolution = "$2 \\times 3$"', "single quotes"),
        ('[[question]]\nid = "hard-versus-soft"\nparts = ["a", "c"]', "worked from"),
        ('[[question]]\nid = "ensemble-variance"\nparts = "b"', "may point back"),
        ('[[question]]\nid = "hard-versus-soft"\npoints = [1, 2]', "each part"),
        ("redraw = 1\n" + OWN + "answer = 1", "no other variant"),
        ('redraw = "v09:1"\n[[question]]\nid = "oob-voters"', "v09"),
        ('redraw = 2\n[[question]]\nid = "oob-voters"', "numbered 1 to 1"),
    ],
)
def test_a_doubt_is_refused(spec, cause):
    with pytest.raises(QuizgenError, match=cause):
        quiz_of(spec)


def test_stored_answers_are_marked_again_only_if_their_letters_mean_the_same():
    def asked(spec):
        return new_ledger(quiz_of(spec, 4))

    named = '[[question]]\nid = "hard-versus-soft"\n'
    assert asked(FOUR + 'answer = "A"') == asked(FOUR + 'answer = "B"')
    assert asked(FOUR + 'answer = "A"') != asked(FOUR + 'answer = "A"\nshuffle = false')
    assert asked(named + 'parts = "ab"') != asked(named + 'parts = "bc"')


def test_an_adjustment_can_name_a_question():
    quiz = quiz_of(OWN + "answer = 1\n" + FOUR + 'answer = "A"\nname = "bias"')
    assert parse_adjustments({"a.toml": 'drop = ["bias"]'}, quiz).dropped == {"2"}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_chosen_parts_are_lettered_afresh(lang):
    named = '[[question]]\nid = "hard-versus-soft"\n'
    whole, cut, lone = (
        quiz_of(named + keys, lang=lang).versions[0].questions[0]
        for keys in ("", 'parts = ["b", "c"]\npoints = [3, 1]\ntitle = "T"', 'parts = "b"')
    )
    assert [(p.label, p.points, p.key) for p in cut.parts] == [
        ("1a", 3, whole.parts[1].key),
        ("1b", 1, whole.parts[2].key),
    ]
    assert cut.title == "T" and cut.solution.startswith("<p>(a)") and "(c)" not in cut.solution
    assert [p.label for p in lone.parts] == ["1"] and "(b)" not in lone.solution
    # A probability on the other side of the threshold carries over to the class.
    first, second = cut.parts
    slip = mark(first, "0.01" if Fraction(first.key) > 0.5 else "0.99")
    other = "AB".replace(second.key, "")
    assert mark_in(cut, second, other, {"a": slip}).status == "right"
    assert mark(second, other).status == "wrong"


def test_a_redraw_changes_only_what_it_names():
    spec = '[[question]]\nid = "oob-voters"\n' * 2 + FOUR + 'answer = "A"'

    def variants(redraw):
        quiz = quiz_of(f"redraw = {redraw}\n{spec}", 3)
        return {(v.id, n): q for v in quiz.versions for n, q in enumerate(v.questions, 1)}

    def changed(before, after):
        return [place for place in before if before[place] != after[place]]

    first, once, twice = variants([]), variants(["v02:1"]), variants(["v02:1", "V02:1"])
    assert changed(first, once) == changed(once, twice) == changed(first, twice) == [("v02", 1)]
    assert changed(first, variants([1])) == [("v01", 1), ("v02", 1), ("v03", 1)]
    assert once == variants(["v02:1"])


def test_check_passes_the_example_and_finds_stray_math_and_repeats(run):
    example = Path(__file__).parents[2] / "examples" / "own" / "quiz.toml"
    assert "9 of 9" in run("check", "--spec", example, "--seeds", 2).output
    spec = (FOUR + 'answer = "A"\n') * 2 + "[[question]]\ntext = '$x^2$ at 2**3?'\nanswer = 64"
    Path("exam.toml").write_text(spec, encoding="utf-8")
    trials = json.loads(run("check", "--spec", "exam.toml", "--json", ok=False).stdout)
    problems = [[fault["problem"][:14] for fault in trial["faults"]] for trial in trials]
    assert problems == [[], ["It is the same"], ["$x^2$ would pr"]]


def test_no_drill_is_offered_on_a_topic_that_the_bank_lacks(run):
    Path("exam.toml").write_text(OWN + "answer = 1", encoding="utf-8")
    run("generate", "--spec", "exam.toml", "--out", "q")
    assert "--topic" not in run("grade", "q", "q/student/v01-answers.txt").output


def test_check_asks_no_variety_of_a_question_with_no_givens(run):
    run("new", "fixed", "--bank", "mine")
    code, text = (next(Path("mine").rglob(f"fixed.{suffix}")) for suffix in ("py", "md"))
    code.write_text(
        "from quizgen.questions import Count, Solved, TrueFalse, question\n"
        '@question(topic="oob", level=1)\n'
        "def fixed():\n    return Solved(Count(3), TrueFalse(True))\n",
        encoding="utf-8",
    )
    text.write_text("# en T\n## a\n1 + 2?\n## b\nIt is.\n## solution\nSo.\n", encoding="utf-8")
    assert "1 of 1" in run("check", "fixed", "--bank", "mine").output


@pytest.mark.parametrize(
    ("option", "explanation"),
    [
        *((x, "") for x in ["Any of the three", "上面三种说法", "没有正确答案"]),
        *(("z", x) for x in ["第一种说法不对", "前面两种都错", "故选：b", "答案为b"]),
        *(("z", x) for x in ["Only the second.", "The third is boosting", "b is about bias"]),
    ],
)
def test_looser_references_to_a_place_keep_the_order(option, explanation):
    assert refers_to_order("Which?", ["x", "y", option], [explanation])
    assert not refers_to_order("Which?", ["x", "y", "z"], ["答案是 0.5，因为方差减半。"])
