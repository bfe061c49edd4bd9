"""Marking an attempt on a course site, each answer against the variant that was drawn for it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property

from msgspec import Struct, structs

from quizgen.classroom.reading.site_answers import as_typed, gaps
from quizgen.classroom.review import Finding
from quizgen.classroom.submission import Drawn, SiteAttempt, Submission
from quizgen.export.codes import variant_and_part, variant_code
from quizgen.export.pools import task_for
from quizgen.grading.kinds import is_open
from quizgen.grading.result import MarkedPart, Result, mark_after
from quizgen.quiz.record import Question, Quiz, Version


class Variant(Struct, frozen=True):
    number: int  # the question's, on the paper
    version: str  # the first that has it
    question: Question


class Answer(Struct, frozen=True, gc=False):
    """One part of an attempt."""

    variant: Variant
    index: int  # of the part in its question
    drawn: Drawn
    response: str  # as the site wrote it
    marked: MarkedPart


class Draw(Struct, frozen=True):
    """The paper that the site drew for one attempt, marked."""

    answers: list[Answer]
    result: Result
    findings: list[Finding]  # why it is not the whole of this quiz
    has_others: bool  # questions that are not this quiz's

    def marked_as(self, parts: list[MarkedPart]) -> "Draw":
        by_label = {marked.part.label: marked for marked in parts}
        answers = [structs.replace(a, marked=by_label[a.marked.part.label]) for a in self.answers]
        return structs.replace(
            self, answers=answers, result=structs.replace(self.result, parts=parts)
        )

    def as_row(self, submission: Submission) -> Submission:
        """With its answers by label, and the points that an essay was given on the site."""
        by_label = {each.marked.part.label: each for each in self.answers}
        # An essay that nobody has marked yet has 0 there too.
        given = {
            label: str(min(1, points / each.drawn.out_of) * each.marked.part.points)
            for label, each in by_label.items()
            if (points := each.drawn.points) and each.drawn.out_of and is_open(each.marked.part)
        }
        return structs.replace(
            submission,
            answers={label: each.marked.typed for label, each in by_label.items()},
            answer_columns={label: each.drawn.column for label, each in by_label.items()},
            points=given | {label: cell for label, cell in submission.points.items() if cell},
            scores={
                label: cell
                for label, cell in submission.points.items()
                if label in by_label and not is_open(by_label[label].marked.part)
            },
        )


class Draws:
    """`replaced` gives the earlier records by their files' names. It is called only if needed."""

    def __init__(
        self, quiz: Quiz, dropped: Collection[str], replaced: Callable[[], Mapping[str, Quiz]]
    ) -> None:
        self._quiz, self._dropped, self._replaced = quiz, dropped, replaced
        self._variants = dict(reversed(list(_coded(quiz))))
        self._asked: dict[str, Variant | None] = {}
        self._longest = [
            max(variants, key=lambda question: len(question.parts))
            for variants in zip(*(version.questions for version in quiz.versions), strict=False)
        ]

    def draw(self, submission: Submission, attempt: SiteAttempt) -> Draw:
        found, findings, whole, others = [], [], set(), 0
        for drawn in attempt.drawn:
            code, index = variant_and_part(drawn.code)
            variant = self._as_asked(code)
            if variant is None or (index or 0) >= len(variant.question.parts):
                others += 1
                continue
            parts = variant.question.parts
            indices = range(len(parts)) if index is None else [index]
            responses = gaps(drawn.response, [parts[at] for at in indices])
            if index is None:
                whole.add(variant.number)
            if responses is None:
                place = structs.replace(submission.place, column=drawn.column)
                findings.append(Finding("unread-response", place, label=str(variant.number)))
                responses = [""] * len(indices)
            found += [(variant, at, drawn, x) for at, x in zip(indices, responses, strict=True)]

        answers: list[Answer] = []
        for variant, index, drawn, response in sorted(found, key=lambda x: (x[0].number, x[1])):
            question, part = variant.question, variant.question.parts[index]
            typed = as_typed(response, part, attempt.site)
            marked = mark_after((each.marked for each in answers), question, part, typed)
            answers.append(Answer(variant, index, drawn, response, marked))
        if others and not answers:
            findings = [self._foreign(submission, attempt)]
        elif answers:
            findings += self._miscounted(answers, whole, submission, attempt)
        questions = {each.variant.number: each.variant.question for each in answers}
        paper = [questions.get(n, question) for n, question in enumerate(self._longest, 1)]
        result = Result(None, Version(attempt.site, "", paper), [each.marked for each in answers])
        return Draw(answers, result, findings, bool(others))

    def _miscounted(
        self, answers: list[Answer], whole: set[int], submission: Submission, attempt: SiteAttempt
    ) -> list[Finding]:
        """Each part that counts must have been drawn exactly once."""
        counts = Counter((each.variant.number, each.index) for each in answers)
        missing, repeated = [], []
        for number, question in enumerate(self._longest, 1):
            for index, part in enumerate(question.parts):
                if part.label in self._dropped:
                    continue
                if counts[number, index] > 1:
                    repeated.append(part.label)
                elif not counts[number, index] and number not in whole:
                    missing.append(part.label)
        if missing and (earlier := self._foreign(submission, attempt)).cause == "earlier-quiz":
            return [earlier]
        place = submission.place
        site: dict[str, str] = {"site": attempt.site}
        return [
            *(Finding("not-drawn", place, site, label) for label in missing),
            *(Finding("drawn-twice", place, site, label) for label in repeated),
        ]

    def _foreign(self, submission: Submission, attempt: SiteAttempt) -> Finding:
        for drawn in attempt.drawn:
            code, _ = variant_and_part(drawn.code)
            if code in self._earlier and self._as_asked(code) is None:
                return Finding("earlier-quiz", submission.place, {"file": self._earlier[code][0]})
        return Finding("other-download", submission.place)

    def _as_asked(self, code: str) -> Variant | None:
        """The variant as the export has it, in which a formula is asked for as a value."""
        if code and code not in self._asked:
            variant = self._variants.get(code) or self._reworded(code)
            self._asked[code] = variant and structs.replace(
                variant, question=_exported(variant.question, self._quiz.lang)
            )
        return self._asked.get(code)

    def _reworded(self, code: str) -> Variant | None:
        """Ours, if the code is from before a change to its wording alone."""
        if code not in self._earlier:
            return None
        _, old = self._earlier[code]
        for version in self._quiz.versions:
            if version.id == old.version:
                ours = structs.replace(version, questions=version.questions[old.number - 1 :][:1])
                if ours.asks_the_same(structs.replace(version, questions=[old.question])):
                    return structs.replace(old, question=ours.questions[0])
        return None

    @cached_property
    def _earlier(self) -> dict[str, tuple[str, Variant]]:
        records = self._replaced().items()
        return {code: (file, variant) for file, quiz in records for code, variant in _coded(quiz)}


def _coded(quiz: Quiz) -> Iterator[tuple[str, Variant]]:
    for version in quiz.versions:
        for number, question in enumerate(version.questions, 1):
            yield variant_code(quiz.seed, number, question), Variant(number, version.id, question)


def _exported(question: Question, lang: str) -> Question:
    formulas = {part.suffix for part in question.parts if part.formula}
    if not formulas:
        return question
    parts = [task_for(part, question, lang).part for part in question.parts]
    # A rule that works on a formula says nothing of its value at one point.
    return structs.replace(
        question,
        parts=[
            structs.replace(part, follows=None)
            if part.follows and formulas & {part.suffix, *part.follows.parts}
            else part
            for part in parts
        ],
    )
