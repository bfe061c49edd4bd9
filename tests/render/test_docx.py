"""Word files: what they are made of, and a department's template."""

import pickle
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.enum.section import WD_SECTION
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Mm, Pt
from PIL import Image

from quizgen.errors import QuizgenError
from quizgen.quiz import record
from quizgen.render import docx_pictures
from quizgen.render.docx import Writer
from quizgen.render.docx_package import plain_package, template_package
from quizgen.render.docx_text import Text
from quizgen.render.docx_xml import Place
from quizgen.render.view import QuizView
from render.word_files import docx_text, find, part

PAPER, KEY = Path("quiz/student/v01.docx"), Path("quiz/key/v01.docx")
HOSTILE = "</w:t><b>&amp; {{name}} \ufdd0id\ufdd1"
QUESTIONS = """
seed = "secret-seed"
question = [
  { id = "row-left-out", given = { n = 10, draws = 10 } },
  { id = "valid-resample" },
  { text = "Why average?", rubric = ["Errors cancel."] },
]
"""


def generate(run, *options, settings="", questions=QUESTIONS, ok=True):
    Path("exam.toml").write_text(settings + questions, encoding="utf-8")
    return run("generate", "--spec", "exam.toml", "--format", "docx", *options, ok=ok)


def body(markup, lang="en", width=9000):
    text = Text(lang, {}, width, 1)
    return parse_xml(f"<w:body {nsdecls('w', 'm')}>{text.blocks(markup, Place())}</w:body>"), text


def assert_whole(path):
    """Every part parses, and every style, list and picture that the text uses is there."""
    with ZipFile(path) as archive:
        names = archive.namelist()
    assert len(names) == len(set(names))
    for name in names:
        if name.endswith((".xml", ".rels")):
            part(path, name)
    text, styles, lists = (part(path, f"word/{n}.xml") for n in ("document", "styles", "numbering"))
    ids, numbers = find(styles, "w:style/@w:styleId"), find(lists, "w:num/@w:numId")
    assert (len(ids), len(numbers)) == (len(set(ids)), len(set(numbers)))
    assert set(find(text, "(//w:pStyle | //w:rStyle | //w:tblStyle)/@w:val")) <= set(ids)
    assert set(find(styles, "//w:basedOn/@w:val")) <= set(ids)
    assert set(find(text, "//w:numId/@w:val")) <= set(numbers)
    assert set(find(lists, "//w:abstractNumId/@w:val")) <= set(find(lists, "*/@w:abstractNumId"))
    assert not find(lists, "w:num/following-sibling::w:abstractNum")
    assert not find(
        text, "//w:tc[not(*[last()][self::w:p])] | //w:body/w:sectPr/following-sibling::*"
    )
    assert set(find(text, "//@r:embed")) <= set(docx.Document(path).part.rels)


def test_the_same_seed_gives_the_same_bytes_and_a_paper_holds_no_key(run):
    generate(run)
    generate(run, "--out", "again")
    for path in (PAPER, KEY):
        assert_whole(path)
        assert path.read_bytes() == Path("again", *path.parts[1:]).read_bytes()
    with ZipFile(PAPER) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        everything = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in ("0.349", "Errors cancel", "secret-seed", "row-left-out"):
        assert secret not in everything
    assert "0.349" in docx_text(KEY)
    levels = find(part(PAPER), "//w:ilvl/@w:val")
    options = record.load(Path("quiz")).versions[0].questions[1].parts[0].options
    assert levels == ["0", "0", *["2"] * len(options), "0"]


def test_the_front_and_the_answer_page(run):
    settings = 'course = "ML"\nfields = ["class"]\nscore_grid = true\nhide_titles = true\n'
    generate(run, settings=f"{settings}answer_page = true\nspace = 3\n")
    assert_whole(PAPER)
    questions, _, answers = docx_text(PAPER).partition("Answer page")
    assert all(word in questions for word in ("Course: ML", "Class:", "Total"))
    assert record.load(Path("quiz")).versions[0].questions[0].title not in questions
    assert questions.strip().endswith("For rough work, which is not marked")
    assert "on the paper" in answers
    boxes = "//w:tc[w:tcPr/w:tcBorders/w:top]"
    assert len(find(part(PAPER), boxes)) == 3
    assert not find(part(PAPER), f"{boxes}[following::w:pageBreakBefore]")


def test_an_untitled_question_starts_on_the_line_of_its_number(run):
    generate(run, settings="hide_titles = true\nanswer_page = true\n")
    numbered = find(part(PAPER), "//w:p[.//w:ilvl/@w:val='0']")
    first, _, last = ("".join(find(line, ".//w:t/text()")) for line in numbered)
    assert last == "(1 point)\u2002Why average?"
    assert first.endswith("Give a decimal to 3 places.")
    assert docx_text(PAPER).count("Give a decimal") == 1


def test_ruled_lines_stay_on_one_page(run):
    generate(run)
    rows = find(part(PAPER), "//w:tbl[last()]/w:tr")
    assert [bool(find(row, ".//w:keepNext")) for row in rows] == [True] * 5 + [False]


def test_the_interviewer_has_tick_boxes_notes_and_a_total(run):
    run("generate", "--interview", "-n", "1", "--seed", "1", "--format", "docx")
    [ticks] = find(part(KEY, "word/numbering.xml"), "*[.//@w:val='☐']/@w:abstractNumId")
    points = record.load(Path("quiz")).versions[0].points
    assert len(find(part(KEY), f"//w:numId[@w:val={ticks}]")) == points
    assert all(word in docx_text(KEY) for word in ("Interviewer:", "Notes"))
    assert f"Total: ______ / {points:g}" in docx_text(KEY)


def test_chinese_has_its_own_font_and_no_italics():
    written, _ = body("<p><em>“袋外” OOB</em></p>", "zh")
    assert find(written, "//w:r[.//@w:hint='eastAsia'][.//w:em]/w:t/text()") == ["“袋外”"]
    assert find(written, "//w:r[.//w:i]/w:t/text()") == [" OOB"]


def test_lists_listings_and_tables():
    cells = "<td>12.25</td>" * 30
    written, text = body(
        '<ol><li>a</li></ol><ol start="3"><li><p>b</p><p>c</p></li></ol>'
        "<pre><code>if a &lt; b:\n\tpass\n</code></pre>"
        f"<table><thead><tr><th>x</th></tr></thead><tbody><tr>{cells}</tr></tbody></table>"
    )
    assert text.list_starts == [1, 3]
    assert find(written, "//w:numId/@w:val") == ["4", "5"]
    assert find(written, "w:p[.//@w:val='QuizListing']//w:t/text()") == ["if a < b:", "    pass"]
    assert {len(find(row, "w:tc")) for row in find(written, "//w:tr")} == {30}
    assert sum(map(int, find(written, "//w:gridCol/@w:w"))) <= 9000
    assert len(find(written, "//w:tblHeader")) == 1


FIGURE = (
    '<figure><svg xmlns="http://www.w3.org/2000/svg" width="100" height="40" aria-label="Bars">'
    '<text y="30">袋外</text></svg><figcaption>Errors</figcaption>'
    '<div class="text-form"><table><tr><td>a</td><td>1</td></tr></table></div></figure>'
)


def test_a_figure_is_sharp_and_has_its_text_form_as_alt_text(chinese_font):
    written, text = body(FIGURE)
    picture = Image.open(BytesIO(text.pictures[0][1])).convert("L")
    assert picture.size == (183, 74)  # 80 by 32 at 220 to the inch
    assert picture.getextrema() == (0, 255)
    assert find(written, "//wp:docPr/@descr") == ["Bars\na | 1"]


def test_small_figures_share_a_row_each_with_its_caption(chinese_font):
    written, _ = body(FIGURE * 3, width=2500)
    assert [len(find(row, "w:tc[.//w:drawing][.//w:t]")) for row in find(written, "//w:tr")] == [
        2,
        1,
    ]


def test_a_figure_is_refused_if_its_labels_would_be_lost(monkeypatch):
    monkeypatch.setattr(docx_pictures, "_installed", lambda *_: None)
    with pytest.raises(QuizgenError, match="No installed font has the Chinese"):
        body(FIGURE.replace("袋外", "袋内"))


def test_a_teachers_text_stays_text_and_images_travel(run):
    Image.new("RGB", (30, 20)).save("photo.jpg")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="5"/></svg>'
    Path("plot.svg").write_text(svg, encoding="utf-8")
    Path("rows.csv").write_text("x\n1\n", encoding="utf-8")
    files = f"image = ['photo.jpg', 'plot.svg']\nalt = ['\"{HOSTILE}', 'b']\ndata = 'rows.csv'"
    own = f"[[question]]\ntext = '{HOSTILE}'\nrubric = ['{HOSTILE}']\n{files}"
    generate(run, settings=f"title = '{HOSTILE}'\ninstructions = '{HOSTILE}'\n", questions=own)
    assert_whole(PAPER)
    assert docx_text(PAPER).count(HOSTILE) == 3
    assert docx.Document(PAPER).core_properties.title == HOSTILE
    assert find(part(PAPER), "//wp:docPr/@descr") == [f'"{HOSTILE}', "b"]
    assert "rows.csv" in docx_text(PAPER)


def test_the_extra_is_named_when_it_is_missing(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    assert "[word]" in generate(run, ok=False).output


def test_a_writer_can_be_copied_to_a_worker(run):
    generate(run)
    writer = Writer(QuizView(record.load(Path("quiz"))), "a4")
    assert pickle.loads(pickle.dumps(writer))._plain == plain_package("en", "a4")


def department(*lines):
    """A document with a paragraph for each line, and a run for each piece between bars."""
    document = docx.Document(BytesIO(BLANK))
    for line in lines:
        paragraph = document.add_paragraph()
        for piece in line.split("|"):
            paragraph.add_run(piece)
    return document


def rewritten(data, *changes, extra=()):
    saved = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(saved, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            for old, new in changes:
                content = content.replace(old, new)
            target.writestr(name, content)
        for entry in extra:
            target.writestr(*entry)
    return saved.getvalue()


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def _blank():
    """As a Chinese Word saves it: Normal has the id `a`, and there are none of our styles."""
    document = docx.Document()
    styles = document.styles.element
    styles[:] = [s for s in styles if s.tag.endswith("Defaults")] + [styles.get_by_id("Normal")]
    for key, link in list(document.part.rels.items()):
        if not link.reltype.endswith(("/styles", "/settings")):
            del document.part.rels[key]
    document.sections[0].header.paragraphs[0].style = None
    document.sections[0].header.paragraphs[0].text = "{{姓名}} / {{ Version }}"
    return rewritten(saved(document), (b'styleId="Normal"', b'styleId="a"'))


BLANK = _blank()


def test_a_template_keeps_its_own_and_takes_the_questions_at_the_mark(run):
    document = department("Cover of {{ti|tle}}, {{id}}", "{|{ques|tions}|}", "Part two")
    document.styles.add_style("Quiz Question", 1).font.size = Pt(20)
    document.sections[0].page_width = Mm(180)
    changes = (b'"QuizQuestion"', b'"a3"'), (b"document.main", b"template.main")
    Path("dept.dotx").write_bytes(rewritten(saved(document), *changes))
    Path("class.csv").write_text("id,name\ns1,A <&> B\n", encoding="utf-8")
    generate(run, "--roster", "class.csv", settings='title = "Final"\ntemplate = "dept.dotx"\n')
    [path] = Path("quiz/student").glob("*.docx")
    assert_whole(path)
    lines = docx_text(path).splitlines()
    assert (lines[0], lines[-1]) == ("Cover of Final, s1", "Part two")
    assert "Why average?" in lines
    assert docx_text(path, "word/header1.xml") == f"A <&> B / {path.stem}"
    written = docx.Document(path)
    assert written.sections[0].page_width.mm == pytest.approx(180, abs=0.1)
    assert written.styles["Quiz Text"].base_style.style_id == "a"
    assert [p.style.font.size for p in written.paragraphs].count(Pt(20)) == 3
    assert "Cover" not in docx_text(Path("quiz/key", path.name))


def in_a_cell():
    document = department("Before")
    document.add_table(1, 2).cell(0, 1).text = "｛｛试题｝｝"
    document.add_paragraph("After")
    return document


def ending_a_section(text):
    document = department("Before")
    document.add_section(WD_SECTION.NEW_PAGE)
    document.paragraphs[-1].add_run(text)
    document.add_paragraph("After")
    return document


@pytest.mark.parametrize(
    ("make", "around"),
    [
        (lambda: department("Before"), ("Before", "")),
        (lambda: department("Before {{questions}}", "After"), ("Before", "After")),
        (lambda: department("Before", "{{questions}} After"), ("Before", "After")),
        (in_a_cell, ("Before", "After")),
        (lambda: ending_a_section("{{questions}}"), ("Before", "After")),
        (lambda: ending_a_section(" too {{questions}}"), ("Before\ntoo", "After")),
    ],
)
def test_where_the_questions_go(run, make, around):
    make().save("dept.docx")
    generate(run, "--template", "dept.docx")
    assert_whole(PAPER)
    before, _, rest = docx_text(PAPER).partition("Version v01")
    assert (before.strip(), rest.partition("Why average?")[2].strip()) == around
    assert not find(part(PAPER), "//w:sectPr[following::w:numPr]")


@pytest.mark.parametrize("make", [in_a_cell, lambda: department("{{questions}}", "After")])
def test_the_answer_page_follows_the_rest_of_the_template(run, make):
    make().save("dept.docx")
    generate(run, "--template", "dept.docx", settings="answer_page = true\n")
    assert_whole(PAPER)
    assert docx_text(PAPER).partition("For rough work")[0].strip().endswith("After")
    assert find(part(PAPER), "w:body/w:p/w:pPr/w:pageBreakBefore")


@pytest.mark.parametrize(("size", "rows"), [(9, [6]), (12, [4]), (16, [2, 2])])
def test_options_and_their_box_share_a_line_as_the_font_allows(run, size, rows):
    document = department()
    document.styles["Normal"].font.size = Pt(size)
    document.save("dept.docx")
    own = '[[question]]\ntext = "Which?"\noptions = ["Variance", "Bias", "Noise", "Time"]\n'
    generate(run, "--template", "dept.docx", questions=own + 'answer = "A"')
    assert [len(find(row, "w:tc")) for row in find(part(PAPER), "//w:tr[.//w:numPr]")] == rows
    assert len(find(part(PAPER), "//w:tc[w:tcPr/w:tcBorders/w:top]")) == 1
    assert docx_text(PAPER).count("Choose one") == 1


def test_the_questions_take_the_width_of_a_column(tmp_path):
    document = department()
    section = document.sections[0]
    section.page_width, section.left_margin, section.right_margin = Pt(1000), Pt(90), Pt(10)
    find(section._sectPr, "w:cols")[0].attrib.update(
        parse_xml(f'<w:cols {nsdecls("w")} w:num="2" w:space="400"/>').attrib
    )
    document.save(tmp_path / "dept.docx")
    assert template_package(tmp_path / "dept.docx", "zh").width == 8800


MACROS = b"vnd.ms-word.document.macroEnabled.main"
ORDINARY = b"vnd.openxmlformats-officedocument.wordprocessingml.document.main"
REFUSED = {
    "old .doc": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "is damaged": lambda: BLANK[:2000],
    "damaged, or": lambda: rewritten(BLANK, (b"</w:body>", b"")),
    "not a Word document.": lambda: rewritten(BLANK, (b"wordprocessingml.document", b"sheet")),
    "has macros": lambda: rewritten(BLANK, (ORDINARY, MACROS)),
    "10 MB": lambda: bytes(10_000_001),
    "unpacked": lambda: rewritten(BLANK, extra=[("big", bytes(50_000_001))]),
    "only once": lambda: saved(department("{{questions}}", "{{试题}}")),
    "not in a header": lambda: rewritten(BLANK, (b" Version ", b"questions")),
    "'questions'": lambda: saved(department("{{question}}")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_template_is_refused_with_the_cause(run, cause):
    Path("dept.docx").write_bytes(REFUSED[cause]())
    output = " ".join(generate(run, "--template", "dept.docx", ok=False).output.split())
    assert cause in output
    assert "dept.docx" in output
    assert not Path("quiz").exists()


def test_a_template_with_any_byte_changed_is_read_or_refused(tmp_path):
    random, refused = Random(1), 0
    for _ in range(150):
        data = bytearray(BLANK)
        data[random.randrange(len(data))] ^= random.randrange(1, 256)
        (tmp_path / "dept.docx").write_bytes(data)
        try:
            template_package(tmp_path / "dept.docx", "en")
        except QuizgenError:
            refused += 1
    assert refused > 100


def test_a_large_template_is_not_copied_without_limit(run, monkeypatch):
    Path("dept.docx").write_bytes(BLANK)
    monkeypatch.setattr("quizgen.quiz.plan.MAX_COPIED_BYTES", len(BLANK))
    refusal = generate(run, "--template", "dept.docx", "--versions", "9", ok=False)
    assert "9 papers" in refusal.output


def test_a_template_needs_word_and_a_spec_reaches_only_its_own_folder(run):
    Path("dept.docx").write_bytes(BLANK)
    refusal = run("generate", "--template", "dept.docx", "--format", "md", ok=False)
    assert "--format docx" in refusal.output
    Path("specs").mkdir()
    Path("specs/exam.toml").write_text(f'template = "../dept.docx"{QUESTIONS}', encoding="utf-8")
    assert "outside" in run("generate", "--spec", "specs/exam.toml", ok=False).output
