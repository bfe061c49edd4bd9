"""An SVG as a PNG that is sharp in print. Every version of Word shows a PNG alike."""

import re
from functools import cache, lru_cache

from resvg_py import svg_to_bytes

from quizgen.errors import QuizgenError
from quizgen.render.pdf_press import CHINESE, CHINESE_SANS, CHINESE_SERIF, SANS

_SCALE = 220 / 96  # pixels to the inch: Word's own setting for print, over CSS's
_SAMPLE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">'
    '<text y="16" font-family="{family}">{letter}</text></svg>'
)


@lru_cache(maxsize=64)
def png(svg: str, width: int, height: int) -> bytes:
    """The size is in CSS pixels, as shown."""
    text = "".join(re.findall(r"<text\b.*?</text>", svg, re.DOTALL))
    family = _font_for(text) if text else None
    try:
        return svg_to_bytes(
            svg,
            background="white",
            width=round(width * _SCALE),
            height=round(height * _SCALE),
            dpi=96,
            skip_system_fonts=not family,
            font_family=family,
            serif_family=family,  # which also stands in for a font that is not installed
            sans_serif_family=family,
            monospace_family=family,
        )
    except ValueError as error:
        raise QuizgenError("docx.not-drawn", problem=str(error)) from None


def _font_for(text: str) -> str:
    """Without one, resvg would leave the labels out and say nothing."""
    if CHINESE.search(text):
        if family := _installed(CHINESE_SANS + CHINESE_SERIF, "样本"):
            return family
        raise QuizgenError("docx.no-chinese-font", font=CHINESE_SANS[0])
    if family := _installed(SANS + CHINESE_SANS, "ab"):
        return family
    raise QuizgenError("docx.no-font", font=SANS[-1])


@cache
def _installed(families: tuple[str, ...], letters: str) -> str | None:
    """The first that tells two letters apart. A missing font draws both as nothing, or as a box."""
    for family in families:
        drawn = {
            svg_to_bytes(_SAMPLE.format(family=family, letter=letter), serif_family=family)
            for letter in letters
        }
        if len(drawn) > 1:
            return family
    return None
