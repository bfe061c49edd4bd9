"""Markup as the HTML of another system, where neither our scripts nor our styles exist."""

import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from urllib.parse import quote, unquote

from msgspec import Struct

from quizgen import markup
from quizgen.templating import template
from quizgen.wording import words

_PIECE = re.compile(
    r"<figure>(?P<svg><svg.*?</svg>)<figcaption>(?P<caption>.*?)</figcaption>"
    r'<div class="text-form">(?P<text_form>.*?)</div></figure>'
    rf"|{markup.ATTACHED}"
    r"|<tex(?P<display>block)?>(?P<tex>[^<]*)</tex(?:block)?>"
    r"|<(?P<tag>table|t[hd]|pre|code|ol)\b[^>]*(?<!/)>"
    r"|<[^>]*>"
    r"|(?P<text>[^<]+)",
    re.DOTALL,
)
_ADDRESS = re.compile(r'<(?:img src|a href)="(?:[^"]*/)?([^"/]+)"')
_SIZE = re.compile(r'viewBox="0 0 (\d+) (\d+)"')
# MathJax reads the finished page, so an entity hides nothing from it, but an element does.
_DELIMITER = re.compile(r"\\(?=[][()$]|begin|(?:eq)?ref)|\$(?=\$)")


def delimited_tex(tex: str, display: bool) -> str:
    return rf"\[{tex}\]" if display else rf"\({tex}\)"


class Dialect(Struct, frozen=True):
    """How one system's HTML differs."""

    name: str  # its table of opening tags in `export/html.xml`
    figure_folder: str  # as an image's source begins
    formula: Callable[[str, bool], str] = delimited_tex
    reserved: re.Pattern[str] | None = None  # characters that it acts on, unless they are entities
    shared_folder: bool = False  # whether other packages' files are kept with ours


class Translator:
    """Translates markup, and collects the figures, images and data that it meets as files."""

    def __init__(self, dialect: Dialect, lang: str, files: Mapping[str, bytes]) -> None:
        self.figures: dict[str, bytes] = {}
        self._dialect, self._files = dialect, files
        self._as_text = words("pages", lang)["figure_as_text"]
        self._macros = vars(template("export/html.xml").module)
        self._openings: dict[str, str] = self._macros["openings"][dialect.name]
        self._pieces: dict[str, str] = {}  # variants share most of their words, tags and cells

    def __call__(self, text: str) -> str:
        return _PIECE.sub(self._piece, text)

    def figures_in(self, html: str) -> dict[str, bytes]:
        names = map(unquote, _ADDRESS.findall(html))
        return {name: self.figures[name] for name in names if name in self.figures}

    def _piece(self, found: re.Match[str]) -> str:
        if (piece := found[0]) not in self._pieces:
            self._pieces[piece] = self._translated(found)
        return self._pieces[piece]

    def _translated(self, found: re.Match[str]) -> str:
        if text := found["text"]:
            return self._inert(_DELIMITER.sub(self._macros["apart"], text))
        if found["tex"] is not None:
            return self._dialect.formula(self._inert(found["tex"]), bool(found["display"]))
        if found["svg"]:
            return self._figure(found["svg"], found["caption"], found["text_form"])
        if name := found["picture"] or found["datafile"]:
            return self._attached(name, found["width"], found["alt"])
        return self._openings.get(found["tag"], found[0])

    def _inert(self, text: str) -> str:
        reserved = self._dialect.reserved
        return reserved.sub(as_entity, text) if reserved else text

    def _attached(self, name: str, width: str | None, alt: str) -> str:
        data, stored = markup.file_bytes(self._files, name), name
        if self._dialect.shared_folder and not width:
            # Anki does not look in links, and deletes an unused file unless it starts with "_".
            stored = f"_{sha256(data).hexdigest()[:8]}-{name}"
        self.figures[stored] = data
        address = self._dialect.figure_folder + quote(stored)
        if not width:
            return f'<a href="{address}">{name}</a>'
        alt = self._inert(alt).replace('"', "&quot;")
        return str(self._macros["picture"](self._dialect, address, width, alt))

    def _figure(self, svg: str, caption: str, text_form: str) -> str:
        name = markup.picture_name(svg.encode(), "svg")
        width, height = map(int, _SIZE.findall(svg)[0])
        if name not in self.figures:
            self.figures[name] = self._macros["on_paper"](svg, width, height).encode()
        figure = self._macros["figure"](
            self._dialect,
            name,
            alt=self._inert(markup.text(markup.plain_text(caption))).replace('"', "&quot;"),
            caption=self(caption),
            summary=self._as_text,
            text_form=self(text_form),
        )
        return str(figure)


def as_entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
