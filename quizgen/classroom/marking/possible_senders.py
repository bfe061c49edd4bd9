"""A submission that may be another student's holds their grade too, if it would change it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from quizgen.classroom.directory import StudentIndex, are_near, name_key
from quizgen.classroom.marking.attribution import listed
from quizgen.classroom.marking.marker import Marker
from quizgen.classroom.marking.mix_ups import right_parts
from quizgen.classroom.marking.papers import Paper, is_earlier
from quizgen.classroom.names import folded
from quizgen.classroom.review import Finding
from quizgen.classroom.submission import Submission
from quizgen.errors import QuizgenError
from quizgen.grading.kinds import is_line
from quizgen.grading.result import Result
from quizgen.quiz.record import Student, Version

_MOST_CANDIDATES = 40  # more say nothing about whose it is
_NAME_PIECES = re.compile(r"[^/_-]+")


def hold_possible_senders(papers: Sequence[Paper], marker: Marker) -> None:
    """Add findings to the papers of a class, which has one for each student and each stranger."""
    doubted = [paper for paper in papers if _is_doubted(paper)]
    repeated = [paper for paper in papers if paper.has("duplicate", "which-is-later")]
    if not marker.directory.roster:
        _flag_two_ids([paper for paper in papers if paper.known and paper.attempt])
    if doubted or repeated:
        senders = _Senders(papers, marker)
        for paper in doubted:
            senders.weigh(paper)
        for paper in repeated:
            senders.check_against_absentees(paper)


def _is_doubted(paper: Paper) -> bool:
    is_unsure = not paper.known or paper.has("not-own-version", "fits-other")
    return is_unsure and not paper.is_absent and not paper.is_of_another_quiz


class _Senders:
    def __init__(self, papers: Sequence[Paper], marker: Marker) -> None:
        self._marker, self._roster = marker, marker.directory.roster
        self._papers = {paper.student: paper for paper in papers if paper.known}
        self._index = StudentIndex(self._papers)
        self._sitters = defaultdict(list)
        for student in self._papers:
            if version := self._version_of(student):
                self._sitters[version.id].append(student)

    def weigh(self, doubted: Paper) -> None:
        """Name its likeliest senders. If all of them have a paper already, hold their grades."""
        if doubted.submission is None:
            return
        candidates = list(dict.fromkeys(self._candidates(doubted, doubted.submission)))
        results = {s: self._result_as(doubted.submission, s) for s in candidates[:_MOST_CANDIDATES]}
        best = max(map(_fit, results.values()), default=0)
        likeliest = [student for student, result in results.items() if _fit(result) == best]
        free = [s for s in likeliest if self._papers[s] is doubted or self._papers[s].is_absent]
        if perhaps := listed(free or likeliest):
            first, *others = doubted.findings
            details = {"perhaps": perhaps, **first.details}
            doubted.findings = [structs.replace(first, details=details), *others]
        for student in [] if free else likeliest:
            own = self._papers[student]
            differs = _marks(results[student]) != _marks(self._own_result(own))
            differs |= doubted.submission.scores != (
                own.submission.scores if own.submission else {}
            )
            if differs and not is_earlier(doubted, own):
                own.findings.append(Finding("may-be-theirs", doubted.place, against=doubted.digest))

    def check_against_absentees(self, paper: Paper) -> None:
        """Of two submissions under one id, the one that counted may be an absent classmate's."""
        submission = paper.submission
        if not (self._roster and submission and paper.is_matched) or submission.site:
            return
        stated = self._marker.directory.version(submission.version)
        if submission.version and not (stated and stated.students):
            return  # the version is one student's, and bears out the id
        if paper.result and paper.result.version.students and _scores_agree(paper):
            return  # whoever sent the other, the grade is the same
        own = self._own_result(paper)
        near = self._index.near(paper.student.id)
        for student in dict.fromkeys([*near, *self._closest(paper)]):
            if self._papers[student].is_absent and stated in (None, self._roster[student]):
                gain = _fit(self._result_as(submission, student)) - _fit(own)
                if gain > 0 or (gain == 0 and student in near and not submission.claimed.name):
                    details = {"other": student.id}
                    paper.findings.append(Finding("may-be-absentee", paper.place, details))
                    return

    def _candidates(self, doubted: Paper, submission: Submission) -> Iterator[Student]:
        claimed, directory = submission.claimed, self._marker.directory
        pieces = _NAME_PIECES.findall(submission.place.file.rpartition(".")[0])
        named_by_file = [] if submission.place.row else [piece.split(" (")[0] for piece in pieces]
        if doubted.known:
            yield doubted.student
        for clue in (claimed.id, claimed.email, claimed.login, claimed.name, *named_by_file):
            yield from self._index.students(clue)
        for version in filter(None, map(directory.version, [submission.version, *named_by_file])):
            if len(self._sitters[version.id]) == 1:
                yield from self._sitters[version.id]
        if doubted.has("fits-other", "no-version", "unknown-version"):
            yield from self._closest(doubted)
        if doubted.has("unknown-student") and not doubted.is_from_site:
            yield from self._index.near(claimed.id)

    def _closest(self, paper: Paper) -> list[Student]:
        """The owner of the version whose keys these answers match best."""
        any_version = self._marker.quiz.versions[0]
        trial = self._result_on(paper.submission, any_version) if paper.submission else None
        version, matches = self._marker.keys.closest(trial) if trial else (any_version, 0)
        return [version.student] if version.student and matches > 1 else []

    def _version_of(self, student: Student) -> Version | None:
        attempt = self._papers[student].attempt
        return self._roster.get(student) or (attempt.version if attempt else None)

    def _result_as(self, submission: Submission, student: Student) -> Result | None:
        return self._result_on(submission, self._version_of(student))

    def _own_result(self, paper: Paper) -> Result | None:
        """Before any adjustment, like those that it is compared with."""
        if paper.submission is None or paper.result is None:
            return None
        return self._result_on(paper.submission, paper.result.version)

    def _result_on(self, submission: Submission, version: Version | None) -> Result | None:
        if submission.fault or version is None:
            return None
        try:
            return self._marker.result_on(submission, version)
        except QuizgenError:
            return None


def _scores_agree(paper: Paper) -> bool:
    """Whether all the submissions under its id have the score of the one that counted."""
    scores = {finding.details.get("score") for finding in paper.findings} - {None}
    return paper.result is not None and scores == {paper.quoted_score}


def _fit(result: Result | None) -> int:
    """Numbers count for more than letters, which are often right by luck."""
    return sum(3 if is_line(part) else 1 for part in right_parts(result)) if result else 0


def _marks(result: Result | None) -> list[float | str] | None:
    """An answer that a person must judge could come to anything, so it stands as it was typed."""
    if result is None:
        return None
    return [m.typed if m.mark.status in ("pending", "unclear") else m.points for m in result.parts]


def _flag_two_ids(papers: Sequence[Paper]) -> None:
    """Without a roster, a student who mistypes their id the second time becomes two."""
    alike = defaultdict(list)
    for paper in papers:
        alike["email", folded(paper.student.email)].append(paper)
        alike["name", name_key(paper.student.name)].append(paper)
    for (field, value), pair in alike.items():
        if not value or len(pair) != 2:  # many share the email of whoever typed them all in
            continue
        if field == "name" and all(paper.is_from_site for paper in pair):
            continue  # nobody mistypes an account
        first, second = (paper.student for paper in pair)
        has_no_id = any(student.id in (student.name, student.email) for student in (first, second))
        if field == "email" or has_no_id or are_near(first.id, second.id):
            for paper, other in (pair, pair[::-1]):
                if not paper.has("two-ids"):
                    details = {"other": other.student.id}
                    paper.findings.append(
                        Finding("two-ids", paper.place, details, against=other.digest)
                    )
