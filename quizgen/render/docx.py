"""The format `docx`: papers and keys for Word, with native equations, tables and numbering."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError
from quizgen.quiz.plan import PaperSize, require_room_for_copies
from quizgen.render.commands import pip
from quizgen.render.view import Header, KeyView, PaperView, QuizView
from quizgen.render.writer import FormatWriter
from quizgen.wording import words

if TYPE_CHECKING:
    from quizgen.render.docx_package import Package
    from quizgen.render.docx_pages import Pages


class Writer(FormatWriter):
    def __init__(self, quiz: QuizView, size: PaperSize) -> None:
        super().__init__(quiz, size)
        if not (find_spec("docx") and find_spec("resvg_py")):
            raise QuizgenError("docx.no-extra", pip=pip())
        from quizgen.render.docx_package import plain_package

        self._plain = plain_package(quiz.lang, size)
        self._template: Package | None = None

    def use_template(self, path: Path) -> None:
        """For papers only: a key under the exam's cover could be handed out by mistake."""
        from quizgen.render.docx_package import template_package

        self._template = template_package(path, self.quiz.lang)
        require_room_for_copies(len(self._template.fixed), len(self.quiz.version_ids))

    def paper(self, paper: PaperView) -> bytes:
        package = self._template or self._plain
        pages = self._pages(package, package.width)
        body = pages.paper(paper, self._template.fields if self._template else None)
        last = (
            self._pages(package, package.last_width).answer_page(paper) if paper.answer_page else ""
        )
        return package.filled(body, pages.text, _fields(paper.header), last)

    def key(self, key: KeyView) -> bytes:
        pages = self._pages(self._plain, self._plain.width)
        return self._plain.filled(pages.key(key), pages.text, _fields(key.header))

    def _pages(self, package: "Package", width: int) -> "Pages":
        from quizgen.render.docx_pages import Pages
        from quizgen.render.docx_text import Text

        return Pages(
            Text(self.quiz.lang, self.quiz.files, width, package.first_list), package.font_size
        )


def _fields(header: Header) -> dict[str, str]:
    from quizgen.render.docx_pages import detail_names, owner

    details = dict(zip(detail_names(header), (d.value for d in header.details), strict=True))
    return (
        dict.fromkeys(words("docx", header.lang)["fields"], "")
        | details
        | {
            "title": header.title,
            "version": header.version_id,
            "name": header.student_name,
            "id": header.student_id,
            "points": header.points.figure,
            "owner": owner(header),
        }
    )
