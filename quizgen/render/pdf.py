"""The format `pdf`, through Typst: papers, keys, the marking table and one file to print."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from quizgen.assets import packaged
from quizgen.errors import QuizgenError
from quizgen.files import write_whole
from quizgen.markup import is_picture
from quizgen.parallel import usable_cores
from quizgen.quiz.folder import MARKING_TABLE, PRINT_FILE
from quizgen.quiz.plan import PaperSize
from quizgen.render import typst_pages
from quizgen.render.commands import pip
from quizgen.render.pdf_press import Press, installed_fonts
from quizgen.render.spacing import LINE_MM
from quizgen.render.view import KeyView, PaperView, QuizView
from quizgen.render.writer import FormatWriter
from quizgen.templating import template
from quizgen.wording import Language, words

MAX_PDF_VERSIONS = 2_000  # the file to print is copied anew for each batch that joins it
_TABLE_VERSIONS = 30  # a page of them; Typst would need a megabyte a row for one long table
_WORTH_A_WORKER = 80  # questions in all; fewer are set before it has started
_MEGABYTES = 500  # that a second Typst may take the whole run to


class Writer(FormatWriter):
    threads = 2  # one for each process of the press

    def __init__(self, quiz: QuizView, size: PaperSize) -> None:
        super().__init__(quiz, size)
        if not (find_spec("typst") and find_spec("pypdfium2")):
            raise QuizgenError("pdf.no-extra", pip=pip())
        count = len(quiz.version_ids)
        if count > MAX_PDF_VERSIONS:
            raise QuizgenError("pdf.too-many-versions", limit=MAX_PDF_VERSIONS, count=count)
        if not _suits_two_processes(quiz):
            self.threads = 1
        root = self._with_files() if quiz.files else packaged("templates") / "pdf"
        self._press = Press(root, _setup(quiz.lang, size))
        self._data = [name for name in quiz.files if not is_picture(name)]
        self._table_starts = {quiz.version_ids[at]: at for at in range(0, count, _TABLE_VERSIONS)}
        self._table_pages: dict[int, bytes] = {}

    def paper(self, paper: PaperView) -> bytes:
        # The marking table is set a page at a time among the papers, so that both cores share it.
        if (start := self._table_starts.get(paper.header.version_id)) is not None:
            table = self.quiz.marking_table(start, start + _TABLE_VERSIONS)
            self._table_pages[start] = self._typeset("marking", typst_pages.marking_table(table))
        return self._typeset("paper", typst_pages.paper(paper), self._data)

    def key(self, key: KeyView) -> bytes:
        name = "interviewer" if key.header.is_interview else "key"
        return self._typeset(name, typst_pages.key(key))

    def close(self) -> None:
        self._press.close()

    def finish(self, folder: Path, papers: Sequence[Path]) -> dict[str, str]:
        from quizgen.render.pdf_joining import join

        join((self._table_pages[at] for at in sorted(self._table_pages)), folder / MARKING_TABLE)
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

    def _typeset(self, name: str, content: msgspec.Struct, attached: Sequence[str] = ()) -> bytes:
        # JSON in a string literal, which Typst escapes as JSON does. Passed as an input instead, it
        # would make Typst forget the layout of all the paragraphs that versions share.
        literal = msgspec.json.encode(msgspec.json.encode(content).decode()).decode()
        source = template("pdf/main.typ.jinja").render(
            name=name, literal=literal, attached=attached
        )
        return self._press.typeset(source, attaches=bool(attached))


def _suits_two_processes(quiz: QuizView) -> bool:
    """The megabytes are a rough fit to measured runs. Chinese fonts are large."""
    questions = quiz.questions_in_all
    record = 35 + questions / 80
    typst = (100 if quiz.lang == "zh" else 50) + 4.5 * questions / len(quiz.version_ids)
    return usable_cores() > 1 and questions >= _WORTH_A_WORKER and record + 2 * typst <= _MEGABYTES


def _setup(lang: Language, size: PaperSize) -> str:
    fonts = installed_fonts()
    wording = {**words("pages", lang), **words("paper", lang), **words("pdf", lang)}
    return msgspec.json.encode(
        {"lang": lang, "paper": size, "fonts": fonts, "words": wording, "line-mm": LINE_MM},
        enc_hook=str,
    ).decode()
