"""Half a minute's reading on a miss, from what the history and the bank hold of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from string import digits

from msgspec import Struct

from quizgen import markup
from quizgen.grading.kinds import is_line
from quizgen.questions.bank import Bank
from quizgen.quiz.lessons import lessons_in, worded_lesson
from quizgen.quiz.plan import Entry
from quizgen.quiz.record import Question
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.history import History
from quizgen.study.plan.screens import Recap
from quizgen.study.plan.syllabus import RECAP_MINUTES, Unit, title_of
from quizgen.wording import LANGUAGES, Language

WORDS_A_MINUTE, CHARACTERS_A_MINUTE = 180, 300  # assumed, for English and for Chinese
_LABEL_WORDS = 8
_COMPARED = 6  # variants: what all their workings say does not depend on the numbers

_HAN = re.compile("[\u4e00-\u9fff]")
_WORD = re.compile(r"[A-Za-z]+(?:['_-][A-Za-z]+)*|\d+(?:\.\d+)?")
_PASSAGE = re.compile(
    r"<p>(?:\(([a-z])\) ?)?(.*?)</p>((?:\s*<texblock>.*?</texblock>)*)", re.DOTALL
)
_NESTED = re.compile(r"<(ul|ol|table|figure|blockquote)\b.*?</\1>", re.DOTALL)
_BOLD_LETTER = re.compile(r"<strong>(\([a-z]\))</strong>")
# An element is passed over whole, so that a full stop in a formula ends no sentence.
_SENTENCE_END = re.compile(r"<(\w+)[^>]*>.*?</\1>|(?P<end>[.?!](?=\s|$)|[。？！])", re.DOTALL)


class _Passage(Struct, frozen=True):
    text: str  # block markup
    has_numbers: bool = False


def recap_of(missed: Unit, bank: Bank, history: History, lang: Language) -> Recap:
    if missed.kind == "spoken":
        question = bank.interview_questions[missed.id]
        script = question.worded(lang if lang in question.languages else question.languages[0])
        numbers = history.missed_points(question) or [*range(1, len(script.rubric) + 1)]
        return Recap(script.question, script.rubric, numbers, label="points")
    parts = {
        label.lstrip(digits): shown for label, shown in history.missed_parts(missed.id).items()
    }
    return computed_recap(missed, parts, bank, lang)


def computed_recap(missed: Unit, parts: dict[str, str | None], bank: Bank, lang: Language) -> Recap:
    """`parts` are the wrong ones by suffix, each with its misconception. If none is, all count.

    It has the start of the method, however long, and then as much more as fits.
    """
    names = (name for name in parts.values() if name and name in bank.catalogue.misconceptions)
    shown = next((bank.catalogue.explain(name, lang) for name in names), None)
    room = RECAP_MINUTES - _LABEL_WORDS / WORDS_A_MINUTE
    room -= reading_minutes(title_of(missed, bank, lang))
    room -= reading_minutes(shown.belief, shown.truth) if shown else 0
    variants = _variants(bank, missed.id, lang)
    passages = list(_from_working(variants, list(parts)))
    if not passages and missed.topic in lessons_in(bank, lang):
        key_points = worded_lesson(bank, missed.topic, lang).summary
        return Recap(misconception=shown, method=key_points, label="key_points")
    method: list[_Passage] = []
    for forms in passages or _from_hints(variants[0]):
        fitting = [form for form in forms if reading_minutes(form.text) <= room]
        if fitting or not method:
            method.append(fitting[-1] if fitting else forms[0])
            room -= reading_minutes(method[-1].text)
    return Recap(
        misconception=shown,
        method="".join(passage.text for passage in method),
        label="example" if any(passage.has_numbers for passage in method) else "method",
    )


def reading_minutes(*texts: str) -> float:
    """Each number, symbol and command of a formula counts as a word."""
    plain = markup.plain_text(" ".join(texts).replace("<", " <"))
    words, characters = len(_WORD.findall(plain)), len(_HAN.findall(plain))
    return words / WORDS_A_MINUTE + characters / CHARACTERS_A_MINUTE


@cache
def _variants(bank: Bank, question: str, lang: Language) -> list[Question]:
    """The history does not keep the learner's own."""
    has = [each for each in (lang, *LANGUAGES) if each in bank.template(question).text.languages]
    drawer = QuestionDrawer(bank, "recap", has[0])
    return [drawer.draw(Entry(question)).question for _ in range(_COMPARED)]


def _from_working(variants: Sequence[Question], wrong: list[str]) -> Iterator[list[_Passage]]:
    """The working's opening, and the first paragraph on each wrong part, with its formulas.

    Each comes in its forms from short to long, cut at the ends of sentences.

    A calculation can be followed with any numbers. What is said of one variant's options or case
    would mislead, so there only the sentences that every variant has are kept.
    """
    example, seen = variants[0], set()
    parts = [part for part in example.parts if part.suffix in wrong] or example.parts
    for found in _PASSAGE.finditer(_working(example)):
        suffix, prose, formulas = found[1] or "", found[2], found[3]
        own = [part for part in parts if suffix in ("", part.suffix)]
        is_first = suffix not in seen
        seen |= {suffix, ""}
        if not (own and is_first):
            continue
        ends = [end.end() for end in _SENTENCE_END.finditer(prose) if end["end"]]
        cuts = [(prose[:end], "") for end in ends] + ([(prose, formulas)] if formulas else [])
        forms = [
            _Passage(f"<p>{start}</p>{rest}", not _all_say(variants, suffix, start, rest))
            for start, rest in cuts
        ]
        is_calculation = any(map(is_line, own))
        if forms := [form for form in forms if is_calculation or not form.has_numbers]:
            yield forms[-1:] if formulas and is_calculation else forms


def _from_hints(example: Question) -> list[list[_Passage]]:
    firsts = dict.fromkeys(hint for part in example.parts for hint in example.hints(part)[:1])
    return [[_Passage(hint, has_numbers=True)] for hint in firsts]


def _all_say(variants: Sequence[Question], suffix: str, prose: str, formulas: str) -> bool:
    opening = f"<p>({suffix}) {prose}" if suffix else f"<p>{prose}"
    return all(opening in text and formulas in text for text in map(_working, variants))


def _working(question: Question) -> str:
    """Without its lists, tables and figures, and with its parts' letters in plain type."""
    return _BOLD_LETTER.sub(r"\1", _NESTED.sub("<hr/>", question.solution))
