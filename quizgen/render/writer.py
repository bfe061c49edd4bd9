"""What the module of a format provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from quizgen.quiz.plan import PaperSize
from quizgen.render.view import KeyView, PaperView, QuizView


class FormatWriter(ABC):
    """Made once for a quiz, before any file is written, so it can refuse what it can't write."""

    # With none, it is copied to worker processes. A slow format that can't run in those sets a
    # number here, and gets a pass of its own in that many threads.
    threads = 0

    def __init__(self, quiz: QuizView, size: PaperSize) -> None:
        self.quiz, self.size = quiz, size

    def use_template(self, path: Path) -> None:
        """Put the papers into a document of the user's. Most formats can't, and ignore it."""
        return

    @abstractmethod
    def paper(self, paper: PaperView) -> bytes: ...

    @abstractmethod
    def key(self, key: KeyView) -> bytes: ...

    def close(self) -> None:
        """End any process that it started. Called after a pass in threads, even one that failed."""
        return

    def finish(self, folder: Path, papers: Sequence[Path]) -> dict[str, str]:
        """Write any files that cover all versions, once the papers are written.

        Returns their names in the folder, each by its line in `wording/commands.toml`.
        """
        return {}
