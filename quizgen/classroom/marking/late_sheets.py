"""Telling a late student's sheet from one that is only being looked at."""

from collections.abc import Sequence

from quizgen.classroom.directory import Directory
from quizgen.classroom.marking.attribution import attributed
from quizgen.classroom.names import folded
from quizgen.classroom.submission import Submission
from quizgen.quiz.record import Quiz


def are_late(quiz: Quiz, sheets: Sequence[Submission], earlier: Sequence[Submission]) -> bool:
    """Whether each is surely a student's, who has no answers yet but these very ones."""
    directory = Directory(quiz)

    def whose(submission: Submission) -> str | None:
        paper = attributed(submission, directory, quiz.lang)
        return folded(paper.student.id) if paper.known else None

    # With no roster, a file's name would pass for a student's.
    senders = {whose(each) if each.claimed.id or directory.roster else None for each in sheets}
    given = {(sheet.source, sheet.digest) for sheet in sheets}
    present = {whose(x) for x in earlier if x.typed and (x.source, x.digest) not in given}
    return senders.isdisjoint({None, *present})
