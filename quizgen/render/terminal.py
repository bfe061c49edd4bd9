"""Markup and questions for a terminal. Content is always `Text`, so brackets stay as typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.containers import Lines
from rich.measure import Measurement
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from quizgen import markup
from quizgen.quiz.record import Misconception, Part
from quizgen.render.labels import how_to_answer, part_letter
from quizgen.render.plain_math import plain_math
from quizgen.wording import words

MAX_WIDTH = 100  # longer lines are hard to read

_STYLES = {"strong": "bold", "em": "italic", "code": "cyan", "a": "underline"}
_SPACE = re.compile(r"[ \t\r\n]+")
_CLOSING, _HAN = "，。、；：？！）”》", "\u4e00-\u9fff"
# An opening mark stays with what follows it, and a closing one with what it follows.
_UNBREAKABLE = re.compile(rf" *[（“《]*(?:[{_HAN}]|[^ （“《{_CLOSING}{_HAN}]+|.)[{_CLOSING}]* *")


class Prose(Text):
    """Text that also breaks between Chinese characters, where rich breaks only at spaces."""

    def wrap(self, console: Console, width: int, **layout: Any) -> Lines:
        if layout.get("no_wrap"):
            return super().wrap(console, width, **layout)
        lines = Lines()
        for paragraph in self.split(allow_blank=True):
            breaks, used = [], 0
            for unit in _UNBREAKABLE.finditer(paragraph.plain):
                if used and used + cell_len(unit[0].rstrip()) > width:
                    breaks.append(unit.start())
                    used = 0
                used += cell_len(unit[0])
            for line in paragraph.divide(breaks):
                lines.extend(Text.wrap(line, console, width, **layout))
        return lines

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        units = [cell_len(unit.rstrip()) for unit in _UNBREAKABLE.findall(self.plain)]
        return Measurement(
            max(units, default=0), super().__rich_measure__(console, options).maximum
        )


class _Screen(Console):
    """Wraps all text as `Prose`, even what rich has copied into a plain `Text` on the way."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        if type(text := renderable) is Text:
            renderable = Prose.assemble(
                text,
                justify=text.justify,
                overflow=text.overflow,
                no_wrap=text.no_wrap,
                end=text.end,
            )
        return super().render(renderable, options)


def console() -> Console:
    screen = _Screen(markup=False, emoji=False, highlight=False)
    screen.width = min(screen.width, MAX_WIDTH)
    return screen


def plain(text: str, style: str = "") -> Text:
    """Users' text, which must not steer the terminal."""
    return Text(markup.without_controls(text), style)


def blocks(text: str) -> RenderableType:
    """Block markup, with a blank line between blocks."""
    return _spaced(markup.parse(text))


def inline(text: str) -> Text:
    return _inline(markup.parse(text))


def hanging(*rows: tuple[Text | str, RenderableType]) -> Table:
    """Items with their markers in a margin."""
    is_spaced = all(str(marker).endswith("：") for marker, _ in rows)  # by the colon itself
    grid = Table.grid(padding=(0, 0 if is_spaced else 1, 0, 0))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def part_view(part: Part, lang: str) -> RenderableType:
    """A part's prompt, its options, and how to answer."""
    options = dict(zip(part.letters, part.options, strict=True))
    return prompt_view(part_letter(part), part.prompt, options, how_to_answer(part, lang))


def prompt_view(letter: str, prompt: str, options: dict[str, str], how: str) -> RenderableType:
    pieces = [blocks(prompt)] if prompt else []
    if options:
        pieces.append(hanging(*((Text(f"{k}.", "bold"), inline(v)) for k, v in options.items())))
    view = Group(*pieces, Text(how, "dim"))
    return hanging((Text(letter, "bold"), view)) if letter else view


def misconception_view(misconception: Misconception, lang: str) -> RenderableType:
    t = words("pages", lang)
    return hanging(
        (Text(t["likely_belief"], "yellow"), belief_view(misconception.belief)),
        (Text(t["tempts"], "yellow"), inline(misconception.tempts)),
        (Text(t["truth"], "yellow"), inline(misconception.truth)),
    )


def belief_view(belief: str) -> Text:
    """In quotation marks, so that it is not read as a fact."""
    return Text.assemble("“", inline(belief), "”")


def _spaced(parent: Element) -> RenderableType:
    pieces = [piece for element in markup.blocks(parent) for piece in (Text(), _block(element))]
    return Group(*pieces[1:])


def _block(element: Element) -> RenderableType:
    match element.tag:
        case "texblock":
            return _indented(Text(plain_math(element.text or "")))
        case "pre":
            return _indented(_code(element[0]))
        case "ul" | "ol":
            markers = ("•" if element.tag == "ul" else f"{n + 1}." for n in range(len(element)))
            items = (Group(*map(_block, markup.blocks(item))) for item in element)
            return hanging(*zip(markers, items, strict=True))
        case "table":
            return _DataTable([[_inline(cell) for cell in row] for row in element.iter("tr")])
        case "figure":
            caption, text_form = markup.figure_as_text(element)
            return Group(_inline(caption, "italic"), _spaced(text_form))
        case "picture":
            return Text.assemble("[", _inline(element, "italic"), "]")
        case "blockquote":
            return _indented(_spaced(element))
    return _inline(element, "bold" if element.tag in ("h3", "h4") else "")


def _indented(content: RenderableType) -> RenderableType:
    return Padding(content, (0, 0, 0, 4), expand=False)


def _code(code: Element) -> Text:
    from rich.syntax import Syntax

    language = code.get("class", "text").removeprefix("language-")
    source = code.text or ""
    text = Syntax(source, language, theme="ansi_dark").highlight(source)
    text.rstrip()
    text.no_wrap, text.justify = False, "default"
    return text


def _inline(parent: Element, style: str = "") -> Text:
    text = Prose(style=style)
    for piece in _spans(parent):
        text.append(piece)
    return text


def _spans(parent: Element) -> Iterator[Text | str]:
    yield _SPACE.sub(" ", parent.text or "")
    for element in parent:
        if element.tag in ("tex", "texblock"):
            yield plain_math(element.text or "")
        else:
            yield "\n" if element.tag == "br" else _inline(element, _STYLES.get(element.tag, ""))
        yield _SPACE.sub(" ", element.tail or "")


class _DataTable:
    """A table that continues below when it is too wide, because no number may be cut short."""

    def __init__(self, rows: list[list[Text]]) -> None:
        self.rows = rows

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        widths = [
            3 + max(cell_len(word) for cell in column for word in cell.plain.split() or [""])
            for column in zip(*self.rows, strict=True)
        ]
        groups = [[0]]
        for column in range(1, len(widths)):
            needed = sum(widths[c] for c in [*groups[-1], column])
            if len(groups[-1]) > 1 and needed > options.max_width:
                groups.append([0])
            groups[-1].append(column)
        head, *body = self.rows
        for group in groups:
            table = Table(box=box.SIMPLE_HEAD, show_edge=False)
            for c in group:
                table.add_column(
                    head[c], justify="center", overflow="fold", min_width=widths[c] - 3
                )
            for row in body:
                table.add_row(*(row[c] for c in group))
            yield table if group is groups[0] else Group(Text(), table)
