"""The neutral form in which the record holds text: a small vocabulary of well-formed XML.

Blocks   p, ul, ol, li, blockquote, h3, h4, hr, table (thead, tbody, tr, th, td),
         <pre><code class="language-python">,
         <figure><svg/><figcaption/><div class="text-form">blocks</div></figure>,
         <picture file="…" width="…" height="…">alt text</picture>
Inline   strong, em, code, a, br, <tex> (inline TeX), <datafile>its name</datafile>
Either   <texblock> (display TeX)

An <ol class="rubric"> lists what an answer earns points for; a key gives its items tick boxes.
A figure's text form says all that its picture does. A `picture` is a PNG, JPEG or SVG, with its
size in CSS pixels. It and a `datafile` name one of the record's `files`. Every output format is a
translation of this vocabulary, so none has to know Markdown or a particular question.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape, unescape
from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# As a pattern, for the formats that translate markup without parsing it.
ATTACHED = (
    r'<picture file="(?P<picture>[\w.-]+)" width="(?P<width>\d+)" height="\d+">'
    r"(?P<alt>[^<]*)</picture>|<datafile>(?P<datafile>[\w.-]+)</datafile>"
)
_INLINE_TAGS = frozenset({"strong", "em", "code", "a", "br", "tex", "datafile"})
_TAG = re.compile(r"<[^>]*>")
_DOLLAR_MATH = re.compile(r"\$([^$<]+)\$")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Block(str):
    """Block markup, such as a table or a figure, that is placed in a text without escaping."""


def storable(plain: str) -> str:
    """Plain text without the control characters that no document can hold."""
    return _NOT_IN_XML.sub("", plain)


def without_controls(plain: str) -> str:
    """Plain text with a space for each character that could steer a terminal."""
    return _CONTROL.sub(" ", plain)


def text(plain: str) -> str:
    """Plain text as inline markup."""
    return escape(storable(plain), quote=False)


def plain_text(markup: str) -> str:
    """Inline markup without its tags; math is left as TeX."""
    return unescape(_TAG.sub("", markup)).strip()


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> Block:
    """A table of plain text. In the head, `$…$` is math."""
    names, lines = list(head), ["\t".join(row) for row in rows]
    if any(line.count("\t") + 1 != len(names) for line in lines):
        raise ValueError(f"each row of this table needs {len(names)} cells, as its head has")
    top = "".join(f"<th>{text(name)}</th>" for name in names)
    top = _DOLLAR_MATH.sub(r"<tex>\1</tex>", top)
    # Escaping once for the whole body is several times quicker than once a cell.
    body = text("\r".join(lines))
    body = body.replace("\t", "</td><td>").replace("\r", "</td></tr><tr><td>")
    return Block(
        f"<table><thead><tr>{top}</tr></thead><tbody><tr><td>{body}</td></tr></tbody></table>"
    )


def picture(file: str, width: int, height: int, alt: str) -> Block:
    return Block(f'<picture file="{file}" width="{width}" height="{height}">{text(alt)}</picture>')


def data_file(name: str) -> str:
    return f"<datafile>{name}</datafile>"


def picture_name(data: bytes, suffix: str) -> str:
    from hashlib import sha256

    return f"quizgen-{sha256(data).hexdigest()[:16]}.{suffix}"


def is_picture(file: str) -> bool:
    """Whether one of the record's files is an image to show, not data to hand out."""
    return bool(re.fullmatch(r"quizgen-[0-9a-f]{16}\.(png|jpg|svg)", file))


def file_bytes(files: Mapping[str, bytes], name: str) -> bytes:
    if name not in files:
        raise QuizgenError("files.damaged-text", problem=name)
    return files[name]


def parse(markup: str) -> "Element":
    """The markup as a tree under one `div`."""
    from xml.etree import ElementTree

    try:
        return ElementTree.fromstring(f"<div>{markup}</div>")
    except ElementTree.ParseError as error:
        raise QuizgenError("files.damaged-text", problem=str(error)) from None


def blocks(parent: "Element") -> Iterator["Element"]:
    """The blocks in an element. Loose text becomes a `p`, and display math splits its paragraph."""
    loose = parent.makeelement("p", {})
    loose.text = parent.text
    for child in [*parent, None]:
        if child is not None and child.tag in _INLINE_TAGS:
            loose.append(child)
            continue
        if len(loose) or (loose.text or "").strip():
            yield loose
        if child is not None:
            yield from blocks(child) if child.tag == "p" else [child]
            loose = parent.makeelement("p", {})
            loose.text = child.tail


def figure_as_text(figure: "Element") -> tuple["Element", "Element"]:
    """A figure's caption and its text form."""
    return figure[-2], figure[-1]
