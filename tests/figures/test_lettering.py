from hypothesis import given
from hypothesis import strategies as st

from quizgen.figures.lettering import FONT_SIZE, width, wrap


@given(st.text("ab W.袋外，（）“”", max_size=80), st.integers(30, 300))
def test_wrapping_loses_nothing_and_fits_the_room(label, room):
    lines = wrap(label, room)
    assert "".join(lines).replace(" ", "") == label.replace(" ", "")
    assert all(width(line) <= room + 1e-6 for line in lines)


def test_english_breaks_between_words():
    assert wrap("out of bag error", width("out of bag e")) == ("out of bag", "error")


def test_no_line_starts_with_a_chinese_comma():
    assert wrap("袋外误差，很小", 4 * FONT_SIZE) == ("袋外误", "差，很小")
