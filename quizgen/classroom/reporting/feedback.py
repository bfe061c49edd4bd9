"""Each student's feedback page, and the file that prints them all."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from quizgen.classroom.marking.adjustment_entries import WHOLE_PAPER
from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.reporting.pages import STYLE, short_number
from quizgen.grading.kinds import is_line, is_open
from quizgen.grading.marking import answer_markup, explain, key_markup, shown_answer
from quizgen.grading.result import MarkedPart, Result, mark_after
from quizgen.quiz.record import Misconception, Part, Quiz
from quizgen.render.diagnosis import diagnosis
from quizgen.render.labels import part_letter
from quizgen.render.pages import in_shell, open_shell, page_content
from quizgen.wording import words

_STYLES = ("html/key.css", STYLE)


class _Answer(Struct, gc=False):
    """What the page says of one part. An empty text is left out."""

    label: str
    letter: str
    prompt: str  # markup
    options: list[str]  # markup
    status: str
    verdict: str
    earned: str
    shows_points: bool
    is_overridden: bool
    is_essay: bool
    comment: str
    note: str
    misconceptions: list[Misconception]
    typed: str = ""
    read_as: str = ""  # markup
    key_name: str = ""
    key: str = ""  # markup
    diagnosis: Sequence[str] = ()  # markup


class _Variant(Struct, gc=False):
    """A question has one, unless a course site drew its parts apart."""

    stem: str
    not_drawn: list[Part]  # the parts before those drawn, which their wording may lean on
    answers: list[_Answer]
    solution: str


class _Question(Struct, gc=False):
    number: int
    title: str
    score: str
    is_right: bool
    is_folded: bool
    is_corrected: bool
    is_disputed: bool  # an adjustment goes against its solution
    variants: list[_Variant]


def feedback_page(quiz: Quiz, content: str) -> bytes:
    title = words("report", quiz.lang)["feedback"]["title"].format(title=quiz.title)
    return in_shell(content, title=title, lang=quiz.lang, styles=_STYLES)


def print_shell(quiz: Quiz) -> tuple[bytes, bytes]:
    """What goes before and after everyone's `print_sheet`."""
    title = words("report", quiz.lang)["feedback"]["print_title"].format(title=quiz.title)
    return open_shell(title=title, lang=quiz.lang, styles=_STYLES)


def print_sheet(content: str) -> bytes:
    return f'<article class="sheet">\n{content}</article>\n'.encode()


def feedback_content(marks: ClassMarks, paper: Paper, result: Result) -> str:
    """The template sees one paper, and so can show nothing of a classmate's."""
    quiz, view = marks.quiz, _View(marks.quiz, paper)
    wording = words("report", quiz.lang)["feedback"]
    return page_content(
        "classroom/feedback.html",
        title=wording["title"].format(title=quiz.title),
        lang=quiz.lang,
        files=quiz.files,
        w=wording,
        verdicts=words("feedback", quiz.lang),
        topics=quiz.topics,
        dropped=marks.dropped,
        paper=paper,
        result=result,
        comment=paper.comments.get(WHOLE_PAPER),
        waiting=[marked for marked in result.parts if marked.mark.status == "pending"],
        jumps=map(view.jump, result.parts),
        questions=[view.question(number, parts) for number, parts in result.questions.items()],
        number=short_number,
    )


class _View:
    """One paper's marks in words, for the template to lay out."""

    def __init__(self, quiz: Quiz, paper: Paper) -> None:
        self._quiz, self._paper = quiz, paper
        self._words = words("report", quiz.lang)["feedback"]
        self._verdicts = words("feedback", quiz.lang)
        self._disputed = {label for label, repair in paper.repairs.items() if repair != "scored"}
        self._noted = {*paper.overridden, *paper.comments, *self._disputed}

    def jump(self, marked: MarkedPart) -> tuple[str, str, str]:
        """The label, status and verdict of the link to a part."""
        label, status = marked.part.label, marked.mark.status
        if label in self._paper.overridden:
            return label, "overridden", self._words["set_by_instructor"]
        return label, status, self._verdicts[status]

    def question(self, number: int, parts: list[MarkedPart]) -> _Question:
        labels, statuses = {m.part.label for m in parts}, {m.mark.status for m in parts}
        earned = "…" if "pending" in statuses else short_number(sum(m.points for m in parts))
        is_right, is_corrected = statuses == {"right"}, str(number) in self._paper.corrected
        by_variant = groupby(parts, key=lambda marked: id(marked.question))
        return _Question(
            number,
            self._quiz.title_for_students(parts[0].question),
            score=f"{earned} / {short_number(sum(m.part.points for m in parts))}",
            is_right=is_right,
            is_folded=is_right and not labels & self._noted,
            is_corrected=is_corrected,
            is_disputed=bool(labels & self._disputed),
            variants=[self._variant(list(own), parts, is_corrected) for _, own in by_variant],
        )

    def _variant(
        self, own: list[MarkedPart], all_parts: list[MarkedPart], is_corrected: bool
    ) -> _Variant:
        question, first = own[0].question, own[0].part.label
        not_drawn = [p for p in question.parts if p.label < first] if self._paper.drawn else []
        answers = [self._answer(marked, all_parts, is_corrected) for marked in own]
        return _Variant(question.stem, not_drawn, answers, question.solution)

    def _answer(
        self, marked: MarkedPart, all_parts: list[MarkedPart], is_corrected: bool
    ) -> _Answer:
        part, mark, lang = marked.part, marked.mark, self._quiz.lang
        repair = self._paper.repairs.get(part.label)
        points = {"points": short_number(marked.points), "max": short_number(part.points)}
        by_hand = self._verdict_by_hand(marked, all_parts)
        answer = _Answer(
            part.label,
            part_letter(part),
            part.prompt,
            part.options,
            mark.status,
            verdict=by_hand.format_map(points) if by_hand else self._verdicts[mark.status],
            earned=self._words["earned"].format_map(points),
            shows_points=mark.status == "partial" and not by_hand,
            is_overridden=part.label in self._paper.overridden,
            is_essay=is_open(part),
            comment=self._paper.comments.get(part.label, ""),
            note=explain(mark, part, lang),
            misconceptions=[self._quiz.misconceptions[name] for name in mark.misconceptions],
        )
        if marked.typed and mark.status != "blank":
            answer.typed = marked.typed
            if mark.read and part.formula:
                read = answer_markup(part, mark.read, lang)
                answer.read_as = self._verdicts["read_as"].format(read=read)
            elif mark.read and not (is_line(part) or answer.is_essay):
                answer.typed = shown_answer(part, mark.read, lang)
        if part.key and mark.read != part.key and repair != "given":
            answer.key, answer.key_name = key_markup(part, lang), self._words["key"]
            if is_corrected or repair == "accepted":
                answer.key_name = self._words["corrected_key" if is_corrected else "first_key"]
        if repair != "accepted":
            answer.diagnosis = diagnosis(part, mark, lang)
        return answer

    def _verdict_by_hand(self, marked: MarkedPart, all_parts: list[MarkedPart]) -> str:
        """With fields for the points. Empty if the mark is the key's own."""
        repair = self._paper.repairs.get(marked.part.label)
        if marked.part.label in self._paper.overridden:
            return self._words["overridden"][_override(marked, all_parts)]
        if repair == "given":
            return self._words["given"]
        if repair == "accepted":
            return self._words["accepted"]
        is_scored = repair == "scored" or is_open(marked.part)
        if is_scored and marked.mark.status not in ("blank", "pending"):
            return self._words["overridden"]["set"]
        return ""


def _override(marked: MarkedPart, all_parts: list[MarkedPart]) -> str:
    """Whether the instructor's mark goes against the key, as a key of the wording."""
    by_key: list[MarkedPart] = []
    for each in all_parts[: all_parts.index(marked) + 1]:
        by_key.append(mark_after(by_key, each.question, each.part, each.typed))
    own = by_key[-1].mark
    if own.status == "right" and marked.mark.credit < 1:
        return "lowered"
    if own.status in ("wrong", "partial") and marked.mark.credit > own.credit:
        return "raised"
    return "set"
