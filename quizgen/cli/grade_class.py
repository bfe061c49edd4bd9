"""`grade` for a class: add what was given to what the results folder remembers, and report."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
from msgspec import Struct

from quizgen.classroom.ledger import Ledger, continued, new_ledger, read_ledgers
from quizgen.classroom.marking.adjustments import adjustments_text, parse_adjustments
from quizgen.classroom.marking.late_sheets import are_late
from quizgen.classroom.marking.marks import ClassMarks, mark_class
from quizgen.classroom.reading.columns import ChosenColumns, Columns
from quizgen.classroom.reading.handed_in import read_handed_in
from quizgen.classroom.reporting import output
from quizgen.classroom.reporting.analysis import analyse
from quizgen.classroom.reporting.changes import Changes, bases, changes_from
from quizgen.classroom.reporting.json_report import as_json
from quizgen.classroom.reporting.summary import summary_lines
from quizgen.classroom.submission import AttemptRule
from quizgen.cli.output import print_json, progress_bar, report_set_aside
from quizgen.errors import Message, QuizgenError
from quizgen.files import folder_of
from quizgen.quiz.folder import replaced_quizzes
from quizgen.quiz.record import Quiz
from quizgen.wording import words


class ClassRequest(Struct, frozen=True):
    quiz: Quiz
    folder: Path  # the quiz's, or one of its records
    files: Sequence[Path]
    named: ChosenColumns
    default_version: str | None
    adjust: Path | None
    fresh: bool
    attempts: AttemptRule | None

    @property
    def home(self) -> Path:
        return folder_of(self.folder)

    @property
    def _adjust_path(self) -> str:
        return str(self.adjust.resolve()) if self.adjust else ""

    def is_of_late_students(self, out: Path) -> bool:
        """Whether the sheets can join the results in `out` and take no other answers' place."""
        stored = read_ledgers(out)
        if not (stored and stored[-1].is_of(new_ledger(self.quiz))):
            return False
        columns = Columns(self.quiz, self.named, dropped=())
        sheets = read_handed_in(self.quiz, self.files, columns, self.default_version).submissions
        return are_late(self.quiz, sheets, stored[-1].submissions)

    def print_only(self) -> None:
        print_json(as_json(self._mark(new_ledger(self.quiz))))

    def write(self, out: Path, *, force: bool, as_json_too: bool) -> None:
        lang, inputs = self.quiz.lang, [*self.files, *filter(None, [self.adjust])]
        with output.open_results(out, self.home, inputs, force=force) as results:
            stored = read_ledgers(out)
            ledger, others = continued(stored, self.quiz, fresh=self.fresh)
            ledger = ledger.following(inputs)
            marks = self._mark(ledger)
            is_another_quiz = bool(stored) and not stored[-1].is_of(ledger)
            changes = Changes()
            if not is_another_quiz:
                changes = changes_from(out / output.GRADEBOOK, marks, ledger.bases)
            ledger.bases = bases(marks)
            if not (stored or self.fresh):
                output.require_unchanged(changes, out)
            t = words("classroom", lang)["summary"]
            with progress_bar(t["writing"], len(marks.papers)) as advance:
                found = analyse(marks)
                output.stage_results(marks, found, changes, [*others, ledger], results, advance)
            is_loss = is_another_quiz or changes.students("gone", "unsettled")
            if is_loss and (copy := output.keep_gradebook(out)):
                click.echo(t["earlier_gradebook"].format(path=copy), err=True)
            results.swap()
        report_set_aside(results, lang)
        if as_json_too:
            print_json(as_json(marks))
        else:
            files = {path: path == self._adjust_path for path in ledger.adjustments}
            click.echo("\n".join(summary_lines(marks, found, out, files, changes)))

    def _mark(self, ledger: Ledger) -> ClassMarks:
        """Mark the class, and bring the ledger up to date."""
        if not (self.files or ledger.submissions):
            raise QuizgenError("classroom.nothing-remembered")
        given = {self._adjust_path: adjustments_text(self.adjust)} if self.adjust else {}
        earlier = {path: text for path, text in ledger.adjustments.items() if path not in given}
        texts: dict[str | Message, str] = {
            Message("classroom.earlier-run", path=path): text for path, text in earlier.items()
        }
        texts |= {str(self.adjust): text for text in given.values()}
        adjustments = parse_adjustments(texts, self.quiz)
        columns = Columns(self.quiz, self.named, adjustments.unmarked)
        handed_in = read_handed_in(self.quiz, self.files, columns, self.default_version)
        replaced = partial(replaced_quizzes, self.folder)
        ledger.attempts = self.attempts or ledger.attempts
        label = words("classroom", self.quiz.lang)["summary"]["marking"]
        count = len(handed_in.submissions) + len(ledger.submissions)
        with progress_bar(label, count) as advance:
            marks = mark_class(
                self.quiz,
                handed_in,
                adjustments,
                ledger.submissions,
                replaced,
                ledger.decisions,
                ledger.attempts,
                advance,
            )
        ledger.submissions = [*marks.carried_over, *marks.given]
        ledger.adjustments, ledger.decisions = earlier | given, marks.decisions
        return marks
