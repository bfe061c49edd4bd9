import multiprocessing
import re
import unicodedata
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader
from typst import Fonts

from quizgen import markup
from quizgen.errors import QuizgenError
from quizgen.questions.bank import open_bank
from quizgen.quiz import record
from quizgen.quiz.record import Part, Question, Quiz, Version
from quizgen.render import pdf, pdf_joining, pdf_press
from quizgen.render.view import QuizView, paper_and_key

TRICKY = ["<b>", "#let x = 1", "$x$", "../a", "O'Brien & Co", '\\"), panic("', "*a* _b_ @c // d"]
FORMULAS = {
    r"\frac{1{,}000}{a/b;c}": "1,000a/b;c",
    r"\binom{10}{3,4}": "(103,4)",
    r"\frac{[0,1)}{2}": "[0,1)2",
    r"50\% + \text{a\#b}": "50%+a#b",
    r"\begin{aligned}a&=b\\&=c\end{aligned}": "a=b=c",
    r"\begin{cases}1,&x>0\\0&\text{else}\end{cases}": "{1,0x>0else",
    r"\boxed{x}\lvert y\rvert \textbf{z}": "x|y|z",
    r"\operatorname{Var}(X)\arg\max_c \ln 2": "Var(X)argmaxcln2",
    r"\sum_{i=1}^n \sqrt[3]{x}\,\bar x\hat f x' {}^2 \Big(a\Big)": "i=1",
    r"\underbrace{a}_{b}\overline{xy}\begin{pmatrix}1&2\end{pmatrix}\left.a\right|_0": "xy",
}


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(pdf_press, "_fonts", lambda: Fonts(include_system_fonts=False))
    pdf_press._compiler.cache_clear()
    yield
    pdf_press._compiler.cache_clear()


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").split())


def pages(source):
    return [squeezed(page.extract_text()) for page in PdfReader(source, strict=True).pages]


def printed(*stems):
    """The paper that holds one true/false question for each stem."""
    questions = [
        Question("q", {}, [Part(str(n), "truefalse", "true", 1, [], {}, 1)], "t", 1, "", stem, "")
        for n, stem in enumerate(stems, 1)
    ]
    quiz = Quiz(1, "s", "en", "Quiz", {"t": "T"}, {}, [Version("v01", "c", questions)])
    paper, _ = paper_and_key(quiz, quiz.versions[0])
    return BytesIO(pdf.Writer(QuizView(quiz), "a4").paper(paper))


def assert_within_margins(paper):
    for page in PdfReader(paper).pages:

        def check(text, cm, tm, *_, box=page.mediabox):
            x, y = tm[4] * cm[0] + cm[4], tm[5] * cm[3] + cm[5]
            width = 3 * len(text.strip())  # no character is narrower, even in small print
            assert not width or (44 < x < box.width - 44 - width and 25 < y < box.height), text

        page.extract_text(visitor_text=check)


@pytest.mark.parametrize(("size", "width"), [("a4", 595), ("letter", 612)])
def test_each_version_starts_on_a_fresh_sheet_and_every_page_says_whose_it_is(run, size, width):
    run("generate", "--question", "oob-voters", "--versions", 3, "--format", "pdf", "--paper", size)
    assert round(PdfReader("quiz/print.pdf").pages[0].mediabox.width) == width
    together = pages("quiz/print.pdf")
    assert together[1::2] == ["", ""]
    for version, page in zip(("v01", "v02", "v03"), together[::2], strict=True):
        assert [page] == pages(f"quiz/student/{version}.pdf")
        assert f"Version{version}Page1of1" in page


def test_a_file_joined_in_batches_is_whole_and_the_same_for_the_same_seed(run, monkeypatch):
    monkeypatch.setattr(pdf_joining, "_BATCH", 2)
    monkeypatch.setattr(pdf, "_TABLE_VERSIONS", 2)
    options = ("--question", "oob-voters", "--versions", 7, "--format", "pdf", "--seed", 1)
    run("generate", *options, "--out", "a")
    monkeypatch.setattr(pdf, "_suits_two_processes", lambda quiz: True)
    run("generate", *options, "--out", "试卷")
    papers = [page for path in sorted(Path("a/student").glob("*.pdf")) for page in pages(path)]
    assert pages("a/print.pdf") == [shown for page in papers for shown in (page, "")][:-1]
    spans = ["v01–v02", "v03–v04", "v05–v06", "v07"]
    for page, span in zip(pages("a/key/marking-table.pdf"), spans, strict=True):
        assert f"·{span}Page1of1" in page
    for name in ("print.pdf", "key/marking-table.pdf"):
        assert Path("a", name).read_bytes() == Path("试卷", name).read_bytes()
    assert not list(Path("a").rglob("*.part"))


def test_the_second_process_prints_the_same_bytes_and_reports_the_same_errors():
    here = printed("<p>text</p>").read()
    with pdf_press._typesetting:  # as if another thread were using this process's Typst
        assert printed("<p>text</p>").read() == here
        with pytest.raises(QuizgenError, match="No installed font"):
            printed("<p>\U000f0000</p>")


def test_a_run_that_fails_leaves_no_second_process(run, monkeypatch):
    def fail(*_):
        raise QuizgenError("pdf.not-typeset", problem="")

    monkeypatch.setattr(pdf.Writer, "key", fail)
    before = set(multiprocessing.active_children())
    with pdf_press._typesetting:
        run("generate", "--question", "oob-voters", "--format", "pdf", ok=False)
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    ("questions", "versions", "suits"),
    [(20, 1, False), (20, 200, True), (20, 2000, False), (70, 12, False)],
)
def test_a_second_process_starts_only_if_it_saves_time_and_fits_in_memory(
    monkeypatch, questions, versions, suits
):
    monkeypatch.setattr(pdf, "usable_cores", lambda: 2)
    quiz = SimpleNamespace(
        lang="zh", version_ids=range(versions), questions_in_all=questions * versions
    )
    assert pdf._suits_two_processes(quiz) == suits


def test_keys_are_in_the_marking_tables_and_not_on_the_paper(run):
    run("generate", "--question", "oob-voters", "--versions", 2, "--format", "pdf", "--seed", "zq9")
    [table] = pages("quiz/key/marking-table.pdf")
    for version in record.load(Path("quiz")).versions:
        keys = [part.key for _, part in version.parts()]
        assert version.id + "".join(keys) in table
        paper = "".join(pages(f"quiz/student/{version.id}.pdf"))
        for _, part in version.parts():
            assert part.label + part.key in pages(f"quiz/key/{version.id}.pdf")[0]
            assert part.key not in paper
        assert b"zq9" not in Path(f"quiz/student/{version.id}.pdf").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_whole_bank_prints_and_its_marking_table_fills_one_page(run, chinese_font, lang):
    asked = [word for name in open_bank().ids() for word in ("--question", name)]
    run("generate", *asked, "--lang", lang, "--format", "pdf", "--seed", 1)
    [version] = record.load(Path("quiz")).versions
    first_page = squeezed(PdfReader("quiz/key/v01.pdf").pages[0].extract_text())
    assert all(part.label + part.key in first_page for _, part in version.parts() if part.number)


def test_users_text_stays_text(run):
    text = " ".join(TRICKY)
    Path("exam.toml").write_text(
        f"title = '''{text}.'''\ninstructions = '''{text}.'''\n[[section]]\ntitle = '''{text}.'''\n"
        f"[[section.question]]\ntext = '''{text}.'''\nrubric = ['''{text}.''']",
        encoding="utf-8",
    )
    run("generate", "--spec", "exam.toml", "--format", "pdf")
    assert "".join(pages("quiz/student/v01.pdf")).count(squeezed(text)) == 4
    assert "".join(pages("quiz/key/v01.pdf")).count(squeezed(text)) == 4


@pytest.mark.parametrize(("tex", "shown"), FORMULAS.items())
def test_a_formula_keeps_its_symbols(tex, shown):
    tex = markup.text(tex)
    [page] = pages(printed(f"<p><tex>{tex}</tex></p><texblock>{tex}</texblock>"))
    assert page.count(shown) == 2


def test_a_table_stays_whole_and_with_the_paragraph_that_introduces_it():
    table = markup.table(["head"], [["cell"]] * 14)
    shown = pages(printed(*[f"<p>before</p>{table}<p>after</p>"] * 5))
    assert len(shown) > 1
    for page in shown:
        assert page.count("before") == page.count("cell") / 14


def test_a_part_keeps_its_letter_wherever_the_page_ends():
    prompt = f"<p>start {'word ' * 50}</p>"
    questions = []
    for n in range(1, 21):
        parts = [Part(f"{n}{x}", "truefalse", "true", 1, [], {}, 1, prompt=prompt) for x in "abc"]
        questions.append(Question("q", {}, parts, "t", 1, "", "<p>stem</p>" * (n % 4), ""))
    quiz = Quiz(1, "s", "en", "Quiz", {"t": "T"}, {}, [Version("v01", "c", questions)])
    _, key = paper_and_key(quiz, quiz.versions[0])
    for page in pages(BytesIO(pdf.Writer(QuizView(quiz), "a4").key(key))):
        assert len(re.findall(r"\([abc]\)", page)) == page.count("start")


def test_chinese_labels_of_a_figure_have_chinese_forms(run, chinese_font):
    run("generate", "--question", "follow-the-trees", "--lang", "zh", "--format", "pdf")
    fonts = PdfReader("quiz/print.pdf").pages[0]["/Resources"]["/Font"].values()
    assert not [font for font in fonts if re.search("CJK(?!sc)", font["/BaseFont"])]


def test_a_listing_of_thirty_lines_stays_on_one_page():
    listing = "<pre><code>{}</code></pre>".format("\n".join(["line"] * 30))
    counts = [page.count("line") for page in pages(printed(*[listing] * 5))]
    assert sum(counts) == 150
    assert all(count % 30 == 0 for count in counts)


@pytest.mark.parametrize(
    "shape",
    [
        lambda words: "".join(f"<p>{word}</p>" for word in words),
        lambda words: markup.table(["head"], [[word] for word in words]),
        lambda words: markup.table(words[:60], [words[60:]]),
        lambda words: "<pre><code>{}</code></pre>".format("\n".join(words)),
        lambda words: f"<pre><code>{' '.join(words)}</code></pre>",
        lambda words: f"<pre><code>{''.join(words)}</code></pre>",
        lambda words: f"<p>{''.join(words)}</p>",
    ],
)
def test_what_is_taller_or_wider_than_a_page_prints_whole(shape):
    words = [f"w{number:03}" for number in range(120)]
    paper = printed(shape(words))
    text = "".join(pages(paper))
    assert all(word in text for word in words)
    assert_within_margins(paper)


def test_a_chinese_name_prints_on_an_english_paper(run, chinese_font):
    Path("class.csv").write_text("id,name\ns01,学生甲\n", encoding="utf-8")
    run("generate", "--question", "row-left-out", "--roster", "class.csv", "--format", "pdf")
    assert "学生甲" in pages("quiz/print.pdf")[0]


@pytest.mark.parametrize("options", [("--lang", "zh"), ("--roster", "class.csv")])
def test_a_missing_chinese_font_says_what_to_install(run, no_system_fonts, options):
    Path("class.csv").write_text("id,name\ns01,学生甲\n", encoding="utf-8")
    result = run("generate", "--question", "row-left-out", "--format", "pdf", *options, ok=False)
    assert "fonts-noto-cjk" in result.output
    assert not Path("quiz").exists()


def test_english_needs_no_installed_font(run, no_system_fonts):
    run("generate", "--question", "read-a-bag", "--format", "pdf")
    assert "Bag1" in pages("quiz/print.pdf")[0]


def test_a_missing_extra_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda name: None)
    result = run("generate", "--question", "row-left-out", "--format", "pdf", ok=False)
    assert "[pdf]" in result.output
    assert not Path("quiz").exists()


def test_the_key_gives_a_marker_what_the_rule_of_grade_needs(run):
    run("generate", "--question", "row-left-out:n=10,draws=10", "--format", "pdf")
    key = "".join(pages("quiz/key/v01.pdf"))
    assert "atmosthalfaunit" in key
    assert f"0.349unrounded:≈{0.9**10:.6f}" in key
    assert "0.348" not in "".join(pages("quiz/student/v01.pdf"))
