"""QTI 2.1: a file for each variant, and a test whose sections each select one."""

import re
from html import unescape

from quizgen.assets import asset
from quizgen.decimals import trimmed
from quizgen.export.answers import decimal, key_span
from quizgen.export.content import Content
from quizgen.export.html import Dialect
from quizgen.export.package import UNSHOWN, Notes, Package, Progress, zipped
from quizgen.export.pools import one_line, pools_of, quiz_id
from quizgen.quiz.record import Quiz
from quizgen.templating import template
from quizgen.tex import mathml

_STYLE = re.compile(r' style="[^"]*"')


def write(quiz: Quiz, progress: Progress = UNSHOWN) -> Package:
    notes, pools = Notes(), pools_of(quiz)
    content = Content(quiz, Dialect("strict", "images/", _formula))
    helpers = {"content": content, "key_span": key_span, "decimal": decimal, "trimmed": trimmed}
    items = {}
    for pool in progress.through(pools):
        notes.check(pool)
        for item_id, name, item in pool.entries():
            fields = {"id": item_id, "name": name, "item": item, "lang": quiz.lang}
            items[item_id] = template("export/qti21/item.xml").render(helpers, **fields)

    test = {"id": quiz_id(quiz), "title": one_line(quiz.title), "content": content}
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": template("export/qti21/manifest.xml").render(test, items=items),
        "test.xml": template("export/qti21/test.xml").render(test, pools=pools),
        "items.css": asset("export/qti21/items.css"),
        **{f"{item_id}.xml": xml for item_id, xml in items.items()},
        **{f"images/{figure}": svg for figure, svg in content.html.figures.items()},
    }
    return Package(zipped(files), pools, notes)


def _formula(tex: str, display: bool) -> str:
    formula = _STYLE.sub("", mathml(unescape(tex), display))
    return formula.replace("<math", '<math xmlns="http://www.w3.org/1998/Math/MathML"', 1)
