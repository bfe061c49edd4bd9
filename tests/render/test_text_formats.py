import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import markdown
from rich.cells import cell_len
from rich.console import Console

from quizgen import markup
from quizgen.render import terminal
from quizgen.render.markdown import escaped, to_markdown
from quizgen.render.plain_math import plain_math


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{1-\rho}{B}", "(1 − ρ)/B"),
        (r"\left(1-\frac{1}{12}\right)^{12}", "(1 − 1/12)¹²"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"3\frac{1}{2}", "3(1/2)"),
        (r"\frac{1}{2M}", "1/(2M)"),
        (r"\frac{\sigma^2}{M}", "σ²/M"),
        (r"\frac{(a+b)(c+d)}{(e+f)(g+h)}", "((a + b)(c + d))/((e + f)(g + h))"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\frac{1}{2}^2", "(1/2)²"),
        (r"\binom{5}{2}", "C(5, 2)"),
        (r"\sqrt{a+b} + \sqrt{d}", "√(a + b) + √d"),
        (r"\sqrt{2}x", "√2 x"),
        (r"e^{-1} \approx 0.368", "e⁻¹ ≈ 0.368"),
        (r"p^{M-k}q", "p^(M−k) q"),
        (r"0.5^{2.5}", "0.5^2.5"),
        (r"a = -b - c", "a = −b − c"),
        (r"\bar{x} + \hat{f}_1", "x̄ + f̂₁"),
        (r"\ln x + \max(1, 2)", "ln x + max(1, 2)"),
        (r"\lceil \frac{9}{2} \rceil", "⌈9/2⌉"),
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", "a = b\n= c"),
        (r"P(\text{袋外}) = 5\%", "P(袋外) = 5%"),
    ],
)
def test_plain_math_reads_one_way(tex, text):
    assert plain_math(tex) == text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>So <tex>x^2</tex>.</p>", "So $x^2$."),
        (r"<p>是<tex>5\%</tex>。</p>", r"是$`5\%`$。"),
        ("<p>a<texblock>x</texblock>b</p>", "a\n\n```math\nx\n```\n\nb"),
        ("<ul><li>a<ul><li>b</li></ul></li></ul>", "- a\n\n  - b"),
        (markup.table(["a|b"], [["*"]]), "| a\\|b |\n| :-: |\n| \\* |"),
        ("<p><strong>对。</strong>因为</p>", "**对。** 因为"),
    ],
)
def test_markdown(source, expected):
    assert to_markdown(source) == expected


@given(st.text("a1 .)*_`[]#+-\\>", min_size=1).map(lambda text: " ".join(text.split())).filter(len))
def test_plain_text_survives_markdown(text):
    (paragraph,) = markup.parse(markdown(escaped(text)))
    assert (paragraph.tag, len(paragraph), paragraph.text) == ("p", 0, text)


def on_screen(source, width):
    console = Console(file=io.StringIO(), width=width)
    console.print(terminal.blocks(source))
    return console.file.getvalue()


def test_brackets_are_not_terminal_markup():
    assert "a[b] [red]" in on_screen("<p>a[b] [red]</p>", 80)


def test_a_wide_table_loses_no_number_on_a_narrow_screen():
    cells = [f"0.{n}123" for n in range(10, 30)]
    shown = on_screen(markup.table(["Row", *map(str, range(20))], [["p", *cells]]), 40)
    assert all(cell in shown.split() for cell in cells)


@pytest.mark.parametrize("width", range(20, 30))
def test_chinese_fills_its_lines_and_keeps_its_punctuation(width):
    text = "训练集共有 12 条样本，从中有放回地随机抽取（可以重复）若干次，组成一个自助样本。" * 2
    lines = [line.rstrip() for line in on_screen(f"<p>{text}</p>", width).splitlines()]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width - 5 <= cell_len(line) <= width for line in lines[:-1])
    assert not any(line[0] in "，。）" or line[-1] == "（" for line in lines)


def test_a_full_stop_never_wraps_alone_and_a_command_never_wraps(monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    console = terminal.console()
    with console.capture() as shown:
        console.print(terminal.plain("请输入答案。"))
        console.print("quizgen progress --lang zh", soft_wrap=True)
    assert shown.get().splitlines() == ["请输入答", "案。", "quizgen progress --lang zh"]
