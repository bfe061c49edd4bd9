from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authoring import drawn, write_question
from quizgen import markup
from quizgen.errors import AuthorError
from quizgen.questions import prose
from quizgen.questions.text import QuestionText


@pytest.fixture(scope="module")
def stem(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "question.md"

    def word(source, lang="en", **values):
        path.write_text(f"# {lang}: Title\n{source}\n", encoding="utf-8")
        return QuestionText(path).word(lang, values).section("")

    return word


@pytest.mark.parametrize(
    ("source", "x", "expected"),
    [
        ("<<x>>", Fraction(3, 10), "0.3"),
        ("<<x>>", Fraction(1, 3), "1/3"),
        ("<<x>>", 0.1 + 0.2, "0.3"),
        ("<<x>>", [1, Fraction(1, 2)], "1, 0.5"),
        ("<<x|dec(2)>>", Fraction(1, 8), "0.13"),
        ("<<x|dec(2)>>", Fraction(-1, 8), "-0.13"),
        ("<<x|dec(2)>>", Fraction(-1, 1000), "0.00"),
        ("<<x|equals(2)>>", Fraction(1, 4), "= 0.25"),
        ("<<x|equals(2)>>", Fraction(1, 8), r"\approx 0.13"),
        ("<<x|frac>>", Fraction(-2, 6), r"-\frac{1}{3}"),
        ("<<x|paren>>", -2, "(-2)"),
        ("<<x|listed>>", [1, 2, 3], "1, 2 and 3"),
        ("<<x|listed>>", [], "none"),
        ("$x^{<<x>>}$", 10, "<tex>x^{10}</tex>"),
        (r"$a*b*c \{<<x>>\}$", 1, r"<tex>a*b*c \{1\}</tex>"),
        ("$<<x|percent>> < 5%$", Fraction(1, 40), r"<tex>2.5\% &lt; 5\%</tex>"),
        (r"\$<<x>> or \$6, 100%", 5, "$5 or $6, 100%"),
        ("<b><<x>></b>&times;", "*a* $b$ <i>", "&lt;b&gt;*a* $b$ &lt;i&gt;&lt;/b&gt;×"),
    ],
)
def test_values_fill_their_slots(stem, source, x, expected):
    assert stem(source, x=x) == f"<p>{expected}</p>"


def test_chinese_lists_use_the_list_comma(stem):
    assert stem("<<x|listed>>", "zh", x=[1, 2, 3]) == "<p>1、2、3</p>"


def test_loops_build_tables_of_any_size(stem):
    source = "| n |\n|-|\n<% for n in x %>\n| <<n>> |\n<% endfor %>\n\nAfter."
    for x in ([7], [1, 2, 3], [4, 5, 6]):
        page = markup.parse(stem(source, x=x))
        assert [cell.text for cell in page.iter("td")] == list(map(str, x))
        assert page[-1].text == "After."


def test_a_table_is_a_block_of_its_own(stem):
    page = markup.parse(stem("Before <<table(['$x$'], [['<']])>> after"))
    assert [element.tag for element in page] == ["p", "table", "p"]
    assert (page.findtext(".//th/tex"), page.findtext(".//td")) == ("x", "<")


@given(st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="\ufffe\uffff")))
def test_any_value_stays_text(stem, value):
    assert "".join(markup.parse(stem("**A** <<x>>.", x=value)).itertext()) == f"A {value}."


@given(st.lists(st.sampled_from([*"ab $*_`|<>&;\\\n-#[]()", "$$", "```", "&x;", "<b>"])))
def test_any_markdown_becomes_well_formed_markup(pieces):
    assert markup.parse(prose.blocks("".join(pieces))).tag == "div"


@pytest.mark.parametrize(
    ("body", "text", "place", "cause"),
    [
        ("return Solved(Count(n / 0))", None, "own.py, line 5", "ZeroDivisionError"),
        ("return Solved(Count(n)", None, "own.py, line 5", "SyntaxError"),
        ("return n", None, "own.py, line 4", "must return Solved"),
        ("return Solved(Count(n, mistakes={'x': 0}))", None, "own.py, line 5", "diagnoses"),
        (None, "# en: T\n\nOne.\n<<m>>\n## solution\nS", "own.md, line 4", "'m' is undefined"),
        (None, "# zh: 题\n一\n# en: T\n\n<% if %>", "own.md, line 5", "Expected an expression"),
        (None, "# en: T\nOne.\n\n$\\frak{<<n>>$\n## solution\nS", "own.md, line 4", "broken math"),
        (None, "# en: T\nOne.\n## soluton\nS", "own.md, line 3", "out of place"),
        (None, "# en: T\nOne.", "own.md, line 1", "needs '## solution'"),
        (None, "No heading", "own.md, line 1", "start with"),
    ],
)
def test_an_authors_error_names_the_file_and_line(tmp_path, body, text, place, cause):
    write_question(tmp_path, body or "return Solved(Count(n))", *filter(None, [text]))
    with pytest.raises(AuthorError) as raised:
        drawn(tmp_path)
    assert place in str(raised.value)
    assert cause in str(raised.value)
