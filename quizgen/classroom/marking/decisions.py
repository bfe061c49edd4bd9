"""`confirm` and `ignore` name students and files, but hold only for the content that was seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec import structs

from quizgen.classroom.ledger import Action, Decision
from quizgen.classroom.marking.adjustments import Adjustments
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.names import folded
from quizgen.classroom.review import CONFIRMABLE, Cause, Finding
from quizgen.errors import unknown


class Decisions:
    """A new entry covers what it names in this run. An older one covers what it did then."""

    def __init__(self, adjustments: Adjustments, earlier: Sequence[Decision]) -> None:
        self._adjustments = adjustments
        self._earlier = {decision.entry: decision for decision in earlier}
        self.all = [self._earlier.get(entry) or Decision(entry) for entry in adjustments.entries]
        self._by_name = defaultdict(list)
        for decision in self.all:
            self._by_name[decision.entry.action, decision.entry.name].append(decision)

    def confirm(self, papers: Iterable[Paper]) -> None:
        """Take away the doubts that the instructor has looked into."""
        for paper in papers:
            if named := self._naming(paper, "confirm"):
                paper.findings = [
                    f
                    for f in paper.findings
                    if not (f.cause in CONFIRMABLE and self._cover(named, _doubt_digest(paper, f)))
                ]

    def unless_ignored(self, paper: Paper) -> Paper | None:
        """The paper, or else its copy in a file that is not ignored."""
        for each in chain([paper], _copies(paper)):
            named = self._naming(each, "ignore")
            if not (named and self._cover(named, each.digest)):
                return each
        return None

    def settle(self, papers: Sequence[Paper]) -> None:
        """Confirm the papers that count, and say where an entry no longer reaches."""
        for paper in papers:
            if not paper.is_absent and (named := self._naming(paper, "ignore")):
                # A file's name is often used again, but a student was left out for a reason.
                is_student = any(each.entry.name == folded(paper.student.id) for each in named)
                cause: Cause = "student-ignored-before" if is_student else "ignored-before"
                paper.findings.append(_lapsed(cause, paper, named, holds=is_student))
        self.confirm(papers)
        for paper in papers:
            if (named := self._naming(paper, "confirm")) and paper.has(*CONFIRMABLE):
                paper.findings.append(_lapsed("confirmed-before", paper, named, holds=False))

    def require_applied(self, papers: Sequence[Paper]) -> None:
        """Refuse a new entry that names nothing, as it is probably misspelt."""
        if new := {each.entry.name for each in self.all if each.entry not in self._earlier}:
            names = {name for paper in papers for name in _names_of(paper)}
            if strays := new - names:
                problem = unknown("student-or-file", min(strays), sorted(names))
                raise self._adjustments.error(problem)

    def _naming(self, paper: Paper, action: Action) -> list[Decision]:
        names = sorted(_names_of(paper)) if self.all else []
        return [each for name in names for each in self._by_name.get((action, name), [])]

    def _cover(self, named: Sequence[Decision], content: str) -> bool:
        """Whether these decisions apply to the content. Those made in this run come to cover it."""
        for decision in named:
            if decision.entry not in self._earlier:
                decision.covers.add(content)
        return any(content in decision.covers for decision in named)


def _copies(paper: Paper) -> Iterator[Paper]:
    if submission := paper.submission:
        for source, place in submission.copies.items():
            copy = structs.replace(submission, source=source, place=place)
            yield structs.replace(paper, submission=copy)


def _names_of(paper: Paper) -> set[str]:
    """Its student, its own file, its row, and the folder that was given."""
    source = Path(paper.submission.source).name if paper.submission else ""
    names = (paper.student.id, paper.place.file, paper.place.short, source)
    return set(map(folded, names))


def _doubt_digest(paper: Paper, finding: Finding) -> str:
    return " ".join(filter(None, [paper.digest, finding.cause, finding.label, finding.against]))


def _lapsed(cause: Cause, paper: Paper, named: Sequence[Decision], *, holds: bool) -> Finding:
    last = max((decision.entry for decision in named), key=lambda entry: entry.number)
    details = {"name": last.name, "again": structs.replace(last, number=last.number + 1).written}
    return Finding(cause, paper.place, details, holds_grade=holds)
