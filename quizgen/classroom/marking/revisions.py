"""What becomes of earlier runs' submissions, now that more files have been given."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from msgspec import structs

from quizgen.classroom.directory import are_near, name_key
from quizgen.classroom.marking.papers import Paper, is_earlier
from quizgen.classroom.names import folded
from quizgen.classroom.reading.times import latest
from quizgen.classroom.review import Finding, Place


def carry_over(earlier: Sequence[Paper], given: Sequence[Paper]) -> list[Paper]:
    """The earlier papers that those given neither repeat nor correct.

    It also numbers the given papers' run. One that takes an earlier paper's place takes its number,
    so that giving a file again never makes it the later of two.
    """
    runs = {(_source(paper), _student(paper)): _run(paper) for paper in earlier}
    runs_by_content = {(_student(paper), _answers(paper)): _run(paper) for paper in earlier}
    next_run = max(runs.values()) + 1
    for paper in given:
        run = runs.get((_source(paper), _student(paper)), next_run)
        run = runs_by_content.get((_student(paper), _answers(paper)), run)
        paper.submission = paper.submission and structs.replace(paper.submission, run=run)

    new = _NewPapers(given, [paper for paper in earlier if not paper.is_absent])
    by_source = defaultdict(list)
    for paper in earlier:
        if paper.submission and not paper.is_absent:
            by_source[_source(paper), paper.submission.overwritten].append(paper)
    carried = []
    for (source, overwritten), papers in by_source.items():
        if all(paper.is_of_another_quiz for paper in papers):
            continue  # it was the wrong file
        is_same_file = source in new.sources and not overwritten
        is_copied = new.repeats_half_of(papers)
        for paper in papers:
            if is_same_file and new.may_predate(paper, is_copied):
                paper.hold(Finding("row-gone", paper.place, {"row": paper.place.short}))
            elif is_same_file and is_copied:
                continue  # the file was edited, and stands as it now is
            elif new.replaces(paper, is_same_file, is_copied):
                continue
            if is_same_file and paper.submission:
                paper.submission = structs.replace(paper.submission, overwritten=True)
            carried.append(paper)
    _note_copies([*carried, *given], earlier, new.sources.keys())
    return carried


def _note_copies(
    papers: Sequence[Paper], earlier: Sequence[Paper], reread: Collection[str]
) -> None:
    """A paper that repeats another takes its place, but gives it back if it is ignored."""
    places: dict[Hashable, dict[str, Place]] = defaultdict(dict)
    for paper in earlier:
        if submission := paper.submission:
            places[_fingerprint(paper)] |= {
                **submission.copies,
                submission.source: submission.place,
            }
    for paper in papers:
        if submission := paper.submission:
            copies = {
                source: place
                for source, place in places[_fingerprint(paper)].items()
                if source != submission.source and source not in reread
            }
            paper.submission = structs.replace(submission, copies=copies)


class _NewPapers:
    """This run's papers, indexed for comparing an earlier one with them."""

    def __init__(self, given: Sequence[Paper], earlier: Sequence[Paper]) -> None:
        papers = [paper for paper in given if not (paper.is_absent or paper.is_of_another_quiz)]
        self.sources: dict[str, list[Paper]] = defaultdict(list)
        self._by_answers = defaultdict(list)
        for paper in papers:
            self.sources[_source(paper)].append(paper)
            self._by_answers[_answers(paper)].append(paper)
        self._newest: dict[str, Paper] = {}
        self._students = {_student(paper) for paper in papers if paper.known}
        self._fingerprints = set(map(_fingerprint, papers))
        self._times = {(student, time) for student, _, time in self._fingerprints}
        self._single_answers = {
            (student, each) for student, answers, _ in self._fingerprints for each in answers
        }
        self._count_before = Counter(map(_student, earlier))

    def repeats_half_of(self, papers: Sequence[Paper]) -> bool:
        again = [
            (_student(p), each) in self._single_answers for p in papers for each in _answers(p)
        ]
        return bool(again) and 2 * sum(again) >= len(again)

    def may_predate(self, paper: Paper, is_copied: bool) -> bool:
        """Whether its table, as now given, may have been downloaded before this row came in."""
        student, source = _student(paper), _source(paper)
        if not (paper.time and paper.place.row and (is_copied or student in self._students)):
            return False
        # The row is still there if only its answers, its id or the form of its time changed.
        if (student, paper.time) in self._times or any(
            twin.time == paper.time or (_student(twin) == student and not is_earlier(twin, paper))
            for twin in self._by_answers[_answers(paper)]
        ):
            return False
        if source not in self._newest:
            rows = [row for row in self.sources[source] if row.time] or self.sources[source]
            position = latest([row.time for row in rows])
            self._newest[source] = rows[-1 if position is None else position]
        return not is_earlier(paper, self._newest[source])

    def replaces(self, paper: Paper, is_same_file: bool, is_copied: bool) -> bool:
        """Whether a new paper takes its place. From another file, only if it was in doubt."""
        if _answers(paper) and _fingerprint(paper) in self._fingerprints:
            return True
        is_revised = is_same_file or is_copied
        if not paper.known or paper.has("not-own-version"):
            twins = self._newcomers(paper)
            is_mended = any(is_revised or _has_mended_id(paper, twin) for twin in twins)
            return is_mended or (is_revised and paper.result is None)
        if is_same_file and self._is_with_its_owner(paper):
            return True
        if _student(paper) in self._students:
            is_settled = (
                is_copied and paper.grade is None and (_student(paper), paper.time) in self._times
            )
            return is_same_file or paper.is_of_another_quiz or is_settled
        return is_revised and self._is_renamed(paper)

    def _newcomers(self, paper: Paper) -> list[Paper]:
        """The papers with its answers, whose students had handed in nothing before."""
        twins = self._by_answers[_answers(paper)]
        return [twin for twin in twins if _student(twin) not in self._count_before]

    def _is_with_its_owner(self, paper: Paper) -> bool:
        """Whether its answers fitted a classmate's paper, and now bear that classmate's id."""
        owners = {f.details.get("perhaps") for f in paper.findings if f.cause == "fits-other"}
        return any(twin.student.id in owners for twin in self._by_answers[_answers(paper)])

    def _is_renamed(self, paper: Paper) -> bool:
        """Whether its id was corrected. If it may have been, the paper is held instead."""
        for twin in self._newcomers(paper):
            if not paper.result:
                continue
            is_scored = "scored" in paper.repairs.values()  # many have the same points
            names = {name_key(each.student.name) for each in (paper, twin)}
            if len(names - {""}) > 1:
                is_likely = bool(twin.result and twin.result.score > paper.result.score)
                if is_likely and self._count_before[_student(paper)] > 1:
                    return True  # the classmate whose id it bore has a paper of their own
            # Two students can both have every answer right, but seldom the same ones wrong.
            elif (paper.result.score < paper.result.max and not is_scored) or names != {""}:
                return True
            else:
                is_likely = _has_mended_id(paper, twin)
            if is_likely:
                paper.hold(Finding("id-changed", paper.place, {"other": twin.student.id}))
        return False


def _has_mended_id(paper: Paper, twin: Paper) -> bool:
    claimed = paper.submission.claimed.id if paper.submission else ""
    return are_near(claimed, twin.student.id)


def _source(paper: Paper) -> str:
    return paper.submission.source if paper.submission else ""


def _run(paper: Paper) -> int:
    return paper.submission.run if paper.submission else 0


def _student(paper: Paper) -> str:
    return folded(paper.student.id)


def _fingerprint(paper: Paper) -> tuple[str, tuple[Hashable, ...], str]:
    return _student(paper), _answers(paper), paper.time


def _answers(paper: Paper) -> tuple[Hashable, ...]:
    return paper.submission.typed if paper.submission else ()
