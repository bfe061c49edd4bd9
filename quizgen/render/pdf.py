"""The format `pdf`, through Typst: papers, keys, the marking table and one file to print."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import msgspec

from quizgen.assets import packaged
from quizgen.errors import QuizgenError
from quizgen.files import write_whole
from quizgen.markup import is_picture
from quizgen.quiz.folder import MARKING_TABLE, PRINT_FILE
from quizgen.quiz.plan import PaperSize
from quizgen.render import typst_pages
from quizgen.render.commands import pip
from quizgen.render.spacing import LINE_MM
from quizgen.render.view import KeyView, PaperView, QuizView
from quizgen.render.writer import FormatWriter
from quizgen.templating import template
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from typst import Compiler, Fonts

MAX_PDF_VERSIONS = 2_000  # the file to print is copied anew for each batch that joins it
_TWO_THREADS_UP_TO = 6_000  # questions in all; a larger quiz needs the second one's 100 MB itself
_DOCUMENTS_CACHED = 10  # the last compiles whose layout Typst keeps; it has no setting for that
_TABLE_VERSIONS = 30  # a page of them; Typst would need a megabyte a row for one long table

# Typst takes the first that is installed; the first of each list is the one to recommend.
CHINESE_SERIF = ("Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun")
CHINESE_SANS = ("Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei")
SANS = ("Helvetica", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef\U00020000-\U0003ffff]")
_MISSING_GLYPH = re.compile(r'the text `?"(.*?)"`? could not be displayed')


class Writer(FormatWriter):
    threads = 2  # Typst releases the interpreter's lock, and would hang in a forked process

    def __init__(self, quiz: QuizView, size: PaperSize) -> None:
        super().__init__(quiz, size)
        if not (find_spec("typst") and find_spec("pypdfium2")):
            raise QuizgenError("pdf.no-extra", pip=pip())
        count = len(quiz.version_ids)
        if count > MAX_PDF_VERSIONS:
            raise QuizgenError("pdf.too-many-versions", limit=MAX_PDF_VERSIONS, count=count)
        if quiz.questions_in_all > _TWO_THREADS_UP_TO:
            self.threads = 1
        self._root = self._with_files() if quiz.files else None
        self._data = [name for name in quiz.files if not is_picture(name)]
        # Typeset first: it holds the title and every name, so a missing font is found at once.
        self._marking_pages = [self._table_from(at) for at in range(0, count, _TABLE_VERSIONS)]

    def paper(self, paper: PaperView) -> bytes:
        return _compile(
            "paper", typst_pages.paper(paper), self.quiz.lang, self.size, self._root, self._data
        )

    def key(self, key: KeyView) -> bytes:
        name = "interviewer" if key.header.is_interview else "key"
        return _compile(name, typst_pages.key(key), self.quiz.lang, self.size, self._root)

    def finish(self, folder: Path, papers: Sequence[Path]) -> dict[str, str]:
        from quizgen.render.pdf_joining import join

        join(iter(self._marking_pages), folder / MARKING_TABLE)
        join(map(Path.read_bytes, papers), folder / PRINT_FILE, fresh_sheets=True)
        return {"print": PRINT_FILE, "marking": MARKING_TABLE}

    def _with_files(self) -> Path:
        """Typst reads under one root, so the templates and the quiz's files are copied to one."""
        self._scratch = TemporaryDirectory(prefix="quizgen-")  # it goes with the writer
        root = Path(self._scratch.name)
        for source in (packaged("templates") / "pdf").glob("*.typ"):
            (root / source.name).write_bytes(source.read_bytes())
        for name, data in self.quiz.files.items():
            write_whole(root / "files" / name, data)
        return root

    def _table_from(self, start: int) -> bytes:
        table = typst_pages.marking_table(self.quiz.marking_table(start, start + _TABLE_VERSIONS))
        return _compile("marking", table, self.quiz.lang, self.size)


def _compile(
    name: str,
    content: msgspec.Struct,
    lang: Language,
    size: PaperSize,
    root: Path | None = None,
    attached: Sequence[str] = (),
) -> bytes:
    from typst import TypstError

    # JSON in a string literal, which Typst escapes as JSON does. Passed as an input instead, it
    # would make Typst forget the layout of all the paragraphs that versions share.
    literal = msgspec.json.encode(msgspec.json.encode(content).decode()).decode()
    source = template("pdf/main.typ.jinja").render(name=name, literal=literal, attached=attached)
    compiler = _compiler(lang, size, threading.get_ident(), root)
    try:
        # Only under a PDF/A standard does Typst refuse a character that it has no font for.
        pdf = compiler.compile(
            source.encode(), pdf_standards="a-3b" if attached else "a-2b", pdf_tags=False
        )
        # Empty documents evict all but this one from Typst's cache. On 70 questions, the peak of
        # memory is then 610 MB instead of 1,150 (docs/performance.md).
        for _ in range(_DOCUMENTS_CACHED - 1):
            compiler.compile(b"")
    except TypstError as error:
        raise _explained(error.message) from None
    assert isinstance(pdf, bytes)
    return pdf


def _explained(problem: str) -> QuizgenError:
    missing = _MISSING_GLYPH.search(problem)
    if not missing:
        return QuizgenError("pdf.not-typeset", problem=problem)
    if CHINESE.search(missing[1]):
        return QuizgenError("pdf.no-chinese-font", text=missing[1], font=CHINESE_SERIF[0])
    return QuizgenError("pdf.no-font", text=missing[1])


def _setup(lang: Language, size: PaperSize) -> str:
    installed = set(_fonts().families())
    serif, sans, latin = (
        [name for name in names if name in installed][:1]
        for names in (CHINESE_SERIF, CHINESE_SANS, SANS)
    )
    fonts = {"chinese": serif or sans, "chinese-sans": sans or serif, "sans": latin}
    wording = {**words("pages", lang), **words("paper", lang), **words("pdf", lang)}
    return msgspec.json.encode(
        {"lang": lang, "paper": size, "fonts": fonts, "words": wording, "line-mm": LINE_MM},
        enc_hook=str,
    ).decode()


@cache
def _fonts() -> "Fonts":
    from typst import Fonts

    return Fonts()


@cache
def _compiler(lang: Language, size: PaperSize, thread: int, root: Path | None) -> "Compiler":
    """A compiler serves one thread at a time, so each thread has its own."""
    from typst import Compiler

    root = root or packaged("templates") / "pdf"
    return Compiler(root=root, font_paths=_fonts(), sys_inputs={"setup": _setup(lang, size)})
