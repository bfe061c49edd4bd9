"""Running Typst, in this process and in a second one, which imports little but this module."""

import re
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError
from quizgen.parallel import fresh_worker, lost_worker_explained

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typst import Compiler, Fonts

# Typst takes the first that is installed; the first of each list is the one to recommend.
CHINESE_SERIF = ("Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun")
CHINESE_SANS = ("Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei")
SANS = ("Helvetica", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef\U00020000-\U0003ffff]")
_MISSING_GLYPH = re.compile(r'the text `?"(.*?)"`? could not be displayed')

# Typst keeps the layout of its last ten compiles, and has no setting for that. With this many empty
# ones after each document, it keeps the last paper and the last key (docs/performance.md).
_EMPTY_COMPILES = 4

_typesetting = Lock()  # a compiler serves one thread at a time


class Press:
    """Sets a document here, or in its worker while another thread is setting one here.

    Threads of one process would wait for each other at Typst's cache, which they share.
    """

    def __init__(self, root: Path, setup: str) -> None:
        self._root, self._setup = root, setup
        self._worker: Executor | None = None

    def typeset(self, source: str, *, attaches: bool) -> bytes:
        job = source, attaches, self._root, self._setup
        if not _typesetting.acquire(blocking=False):
            self._worker = self._worker or fresh_worker()  # Typst would hang in a forked one
            with lost_worker_explained():
                return self._worker.submit(_typeset, *job).result()
        try:
            return _typeset(*job)
        finally:
            _typesetting.release()

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown()


def installed_fonts() -> dict[str, list[str]]:
    """The family for each use in `page.typ`, as a list that is empty if none is installed."""
    installed = set(_fonts().families())
    serif, sans, latin = (
        [name for name in names if name in installed][:1]
        for names in (CHINESE_SERIF, CHINESE_SANS, SANS)
    )
    return {"chinese": serif or sans, "chinese-sans": sans or serif, "sans": latin}


def _typeset(source: str, attaches: bool, root: Path, setup: str) -> bytes:
    from typst import TypstError

    compiler = _compiler(root, setup)
    try:
        # Only under a PDF/A standard does Typst refuse a character that it has no font for.
        pdf = compiler.compile(
            source.encode(), pdf_standards="a-3b" if attaches else "a-2b", pdf_tags=False
        )
    except TypstError as error:
        raise _explained(error.message) from None
    for _ in range(_EMPTY_COMPILES):
        compiler.compile(b"")
    assert isinstance(pdf, bytes)
    return pdf


def _explained(problem: str) -> QuizgenError:
    missing = _MISSING_GLYPH.search(problem)
    if not missing:
        return QuizgenError("pdf.not-typeset", problem=problem)
    if CHINESE.search(missing[1]):
        return QuizgenError("pdf.no-chinese-font", text=missing[1], font=CHINESE_SERIF[0])
    return QuizgenError("pdf.no-font", text=missing[1])


@cache
def _fonts() -> "Fonts":
    from typst import Fonts

    return Fonts()


@cache
def _compiler(root: Path, setup: str) -> "Compiler":
    from typst import Compiler

    return Compiler(root=root, font_paths=_fonts(), sys_inputs={"setup": setup})
