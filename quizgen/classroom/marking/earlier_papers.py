"""Telling answers to this quiz from those to another, or to the papers that it replaced."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from math import prod

from quizgen.classroom.class_sheet import stamp
from quizgen.classroom.marking.mix_ups import right_parts, wrong_answer_count
from quizgen.classroom.review import Finding
from quizgen.classroom.submission import Submission
from quizgen.grading.marking import mark
from quizgen.grading.result import Result
from quizgen.quiz.record import Part, Quiz, Version

_LEAST_ODDS = 20  # one more number right; a weak student is often lucky with a choice or two


class EarlierPapers:
    """`replaced` gives the earlier records by their files' names. It is called only if needed."""

    def __init__(self, quiz: Quiz, replaced: Callable[[], Mapping[str, Quiz]]) -> None:
        self._quiz, self._load = quiz, replaced
        self._versions = {version.id.lower(): version for version in quiz.versions}

    def foreign(self, submission: Submission) -> Finding | None:
        """What to say if a sheet's first line, or a row's stamp, names a paper that isn't ours."""
        sheet = submission.sheet
        if sheet and sheet.code:
            version_id, code = submission.version.lower(), sheet.code.lower()
            if version_id in self._versions and self._versions[version_id].code.lower() == code:
                return None
            found = self._earlier_codes.get((version_id, code))
        elif not submission.stamp or submission.stamp in self._stamps:
            return None
        else:
            found = self._earlier_stamps.get(submission.stamp)
        if found is None:
            return Finding("other-sheet" if sheet else "other-quiz", submission.place)
        file, version = found
        if self._is_current(version):
            return None
        return Finding("earlier-quiz", submission.place, {"file": file})

    def better_fit(self, result: Result) -> str | None:
        """The record of a replaced paper on which clearly more of these answers are right."""
        for file, right in self._right_on_earlier(result):
            if _evidence(right) >= _LEAST_ODDS * _evidence(right_parts(result)):
                return file
        return None

    def better_fit_of_class(self, results: Sequence[Result]) -> str | None:
        gains: Counter[str] = Counter()
        for result in results:
            for file, right in self._right_on_earlier(result):
                gains[file] += len(right) - len(right_parts(result))
        return next((file for file, gain in gains.most_common(1) if gain > 0), None)

    def _right_on_earlier(self, result: Result) -> Iterator[tuple[str, list[Part]]]:
        for file, version in self._earlier.get(result.version.id.lower(), ()):
            typed = {marked.part.label: marked.typed for marked in result.parts}
            parts = (part for _, part in version.parts())
            yield file, [p for p in parts if mark(p, typed.get(p.label, "")).status == "right"]

    def _is_current(self, version: Version) -> bool:
        """Whether it is one of our papers, though its key was corrected or its wording changed."""
        ours = self._versions.get(version.id.lower())
        return ours is not None and (ours.code == version.code or ours.asks_the_same(version))

    @cached_property
    def _replaced(self) -> Mapping[str, Quiz]:
        return self._load()

    @cached_property
    def _earlier(self) -> dict[str, list[tuple[str, Version]]]:
        """By version id."""
        by_id = defaultdict(list)
        for file, quiz in self._replaced.items():
            for version in quiz.versions:
                if not self._is_current(version):
                    by_id[version.id.lower()].append((file, version))
        return by_id

    @cached_property
    def _earlier_codes(self) -> dict[tuple[str, str], tuple[str, Version]]:
        found = self._earlier_stamps.values()
        return {(v.id.lower(), v.code.lower()): (file, v) for file, v in found}

    @cached_property
    def _stamps(self) -> set[str]:
        return {stamp(self._quiz, version) for version in self._quiz.versions}

    @cached_property
    def _earlier_stamps(self) -> dict[str, tuple[str, Version]]:
        return {
            stamp(quiz, version): (file, version)
            for file, quiz in self._replaced.items()
            for version in quiz.versions
        }


def _evidence(right: Sequence[Part]) -> int:
    return prod(map(wrong_answer_count, right))
