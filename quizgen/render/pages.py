"""Self-contained HTML pages: the shell that all share, the student's paper and its key."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from quizgen.grading.answer_sheet import sheet_header
from quizgen.grading.marking import shown_key
from quizgen.quiz.record import Quiz, Version
from quizgen.render import labels
from quizgen.render.html import to_html
from quizgen.templating import asset, packaged, template, words

# Most papers need only math-basic.woff2, which makes their pages a quarter lighter.
_BASIC_MATH = "-()+,./0-9=>A-Za-z×ρσ\u2061−√≈≤≥&;"
_RARER_MATH = re.compile(rf"<m[ion](?: [^>]*+)?>[{_BASIC_MATH}]*+[^<]")


def page(
    body: str,
    /,
    *,
    title: str,
    lang: str,
    styles: Sequence[str] = (),
    scripts: Sequence[str] = (),
    **values: Any,
) -> bytes:
    """A page that needs no network, from the template `body`, which may place markup with `|safe`.

    `styles` and `scripts` name files under templates/. Write a table without attributes on its
    opening tag: it is wrapped so that it scrolls on a phone.
    """
    content = template(body).render(
        values, title=title, lang=lang, t=words("pages", lang), labels=labels, shown_key=shown_key
    )
    content = to_html(content, lang)
    before, between, after = _shell(lang, tuple(styles), tuple(scripts), _math_font(content))
    return b"".join((before, escape(title).encode(), between, content.encode(), after))


def paper_page(
    body: str,
    quiz: Quiz,
    version: Version,
    *,
    styles: Sequence[str] = (),
    scripts: Sequence[str] = (),
    **values: Any,
) -> bytes:
    """A page with a control for every part, which saves its answers as a sheet."""
    return page(
        body,
        title=quiz.title,
        lang=quiz.lang,
        styles=("html/controls.css", "html/paper.css", *styles),
        scripts=("html/sheet.js", *scripts),
        quiz=quiz,
        version=version,
        paper=words("paper", quiz.lang),
        sheet_header=sheet_header(version),
        **values,
    )


def student_page(quiz: Quiz, version: Version) -> bytes:
    return paper_page("html/student.html", quiz, version, scripts=["html/student.js"])


def key_page(quiz: Quiz, version: Version) -> bytes:
    return page(
        "html/key.html",
        title=words("pages", quiz.lang)["key_title"].format(title=quiz.title),
        lang=quiz.lang,
        styles=["html/key.css"],
        quiz=quiz,
        version=version,
    )


def _math_font(content: str) -> str:
    if "<math" not in content:
        return ""
    return "math.woff2" if _RARER_MATH.search(content) else "math-basic.woff2"


@cache
def _shell(lang: str, styles: tuple[str, ...], scripts: tuple[str, ...], font: str) -> list[bytes]:
    """The bytes around a page's title and content. They are most of its size, so are made once."""
    glyphs = (packaged("templates") / "html" / font).read_bytes() if font else b""
    shell = template("html/shell.html").render(
        lang=words("pages", lang)["html_lang"],
        font=b64encode(glyphs).decode(),
        styles=[asset(name) for name in ("html/page.css", *styles)],
        scripts=[asset(name) for name in scripts],
        slot="\0",
    )
    return shell.encode().split(b"\0")
