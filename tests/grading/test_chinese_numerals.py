import pytest

from grading.papers import number
from quizgen.grading.chinese_math import numeral_in_digits
from quizgen.grading.marking import mark


def written_out(value):
    """As a cheque has it: each place named, and one 零 for a run of zeros."""
    places = zip(str(value), ["千", "百", "十", ""][-len(str(value)) :], strict=True)
    text = "".join(
        "零" if d == "0" else "零一二三四五六七八九"[int(d)] + name for d, name in places
    )
    return text.replace("零零", "零").rstrip("零") or "零"


def test_every_whole_number_below_ten_thousand():
    assert [n for n in range(10_000) if numeral_in_digits(written_out(n)) != str(n)] == []


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("十二", 12),
        ("两棵", 2),
        ("共两千棵树。", 2000),
        ("一共750棵", 750),
        ("答：零点五", "0.5"),
        ("约为负二十一点零八", "-21.08"),
    ],
)
def test_a_numeral_earns_its_marks(typed, value):
    assert mark(number(value, 2, unit=["棵"]), typed).status == "right"


@pytest.mark.parametrize(
    "typed",
    [
        "三百五",
        "两千五",
        "两三棵",
        "十几棵",
        "三十多",
        "一半",
        "五成",
        "一点",
        "一点五十",
        "三万",
        "二或三",
    ],
)
def test_a_loose_or_vague_numeral_is_unclear(typed):
    assert mark(number(3, 1, unit=["棵"]), typed).status == "unclear"
