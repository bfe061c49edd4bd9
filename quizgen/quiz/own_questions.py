"""A question that a teacher wrote out: checked, worded, and then placed on each paper."""

from hashlib import sha256

import msgspec
from msgspec.structs import replace

from quizgen import markup
from quizgen.errors import QuizgenError
from quizgen.formulas.writing import as_tex
from quizgen.questions.draws import Rng
from quizgen.quiz import own_answers, own_text, shuffling
from quizgen.quiz.record import FIXED_PREFIX, LETTERS, OWN_QUESTION, Kind, Part, Question
from quizgen.quiz.spec import OwnEntry, Text
from quizgen.quiz.variants import reasons_listed
from quizgen.templating import template
from quizgen.wording import Language, words

# The key that decides a question's kind, with the keys that only some kinds take.
_GOES_WITH = {
    "rubric": {"answer"},
    "options": {"answer", "feedback", "shuffle"},
    "order": {"feedback", "direction"},
    "formula": {"symbols"},
    "answer": {"decimals", "unit"},
    "solution": set(),
}
_OF_SOME_KINDS = sorted({*_GOES_WITH}.union(*_GOES_WITH.values()) - {"solution"})


def own_question(entry: OwnEntry, topic: str, lang: Language, *, math: bool) -> Question:
    """With its options as they were written, and its solution without their reasons."""
    return _Writer(entry, lang, math).question(topic)


def on_paper(question: Question, rng: Rng, lang: Language) -> Question:
    """A fixed question for one paper, with a solution that uses that paper's letters."""
    part = question.parts[0]
    if question.shuffled:
        part = shuffling.shuffled(part, rng)
    reasons = reasons_listed(part, lang)
    solution = question.solution + (f"<ul>{reasons}</ul>" if reasons else "")
    return replace(question, parts=[part], solution=solution or _bare_solution(part, lang))


def _bare_solution(part: Part, lang: Language) -> str:
    if part.formula:
        key = f"<tex>{markup.text(as_tex(part.formula.tree(part.key)))}</tex>"
    elif part.number:
        key = markup.text(" ".join([part.key, *part.number.unit[:1]]))
    elif part.options:
        key = "<br/>".join(f"{x}. {part.options[LETTERS.index(x)]}" for x in part.key)
    else:
        key = words("quiz", lang)[f"verdict_{part.key}"]
    return f"<p>{key}</p>"


class _Writer:
    def __init__(self, entry: OwnEntry, lang: Language, math: bool) -> None:
        self._entry, self._lang, self._math = entry, lang, math
        self._shuffled = False

    def question(self, topic: str) -> Question:
        entry, lang = self._entry, self._lang
        if not (text := self._blocks(entry.text)):
            raise QuizgenError("spec.empty-text")
        deciding, solution = self._deciding_key(), self._blocks(entry.solution)
        title = own_text.in_language(entry.title, lang)
        if deciding in ("rubric", "solution"):
            t, rubric = words("commands", lang), list(map(self._blocks, entry.rubric or []))
            if isinstance(entry.answer, bool | list):
                raise QuizgenError("spec.conflicting-keys", key="answer", kind_key="rubric")
            key = self._blocks("" if entry.answer is None else entry.answer) + solution
            if rubric:
                key = template("spec/key.xml").render(t=t, answer=key, rubric=rubric)
            parts = [Part("1", "open", "", None, [], {}, points=len(rubric) or 1)]
            title = title or t["own_title"]
            return Question(OWN_QUESTION, {}, parts, topic, 2, title, text, key, name=entry.name)

        part = self._part()
        indented = own_text.with_indents(self._typed(entry.text))
        part.prompt = own_text.paragraphs(indented, math=self._math)
        asked = entry.name or [text, sorted(part.options), entry.image]
        identity = FIXED_PREFIX + sha256(msgspec.json.encode(asked)).hexdigest()[:10]
        titles: dict[str, str] = words("own", lang)["titles"]
        title = title or titles[part.kind]
        question = Question(identity, {}, [part], topic, 1, title, "", solution, name=entry.name)
        return replace(question, shuffled=self._shuffled)

    def _deciding_key(self) -> str:
        given = [key for key in _OF_SOME_KINDS if getattr(self._entry, key) is not None]
        given += ["solution"] * bool(self._entry.solution)
        deciding = next((key for key in _GOES_WITH if key in given), None)
        if deciding is None:
            raise QuizgenError("own.no-answer")
        for key in given:
            if key not in (deciding, "solution", *_GOES_WITH[deciding]):
                raise QuizgenError("spec.conflicting-keys", key=key, kind_key=deciding)
        return deciding

    def _part(self) -> Part:
        entry = self._entry
        if entry.options is not None:
            return self._choice(entry.options)
        if entry.order is not None:
            return self._order(entry.order)
        if entry.formula is not None:
            return own_answers.own_formula_part(entry.formula, entry.symbols or [])
        typed = "" if isinstance(entry.answer, list | None) else self._plain(entry.answer)
        if own_answers.NUMBER.fullmatch(typed := typed.replace("_", "").replace("−", "-")):
            unit = [entry.unit] if isinstance(entry.unit, str) else entry.unit or []
            return own_answers.number_part(typed, entry.decimals, [*map(markup.storable, unit)])
        if typed.lower() not in own_answers.TRUTHS or entry.unit or entry.decimals is not None:
            raise QuizgenError("own.unreadable-answer", answer=typed or str(entry.answer))
        return own_answers.true_false_part(own_answers.TRUTHS[typed.lower()])

    def _choice(self, options: list[Text | int | bool]) -> Part:
        entry, plain = self._entry, list(map(self._plain, options))
        if entry.answer in (None, []):
            raise QuizgenError("own.no-key")
        answers = entry.answer if isinstance(entry.answer, list) else [entry.answer]
        picks = (own_answers.picked(self._plain(each), plain) for each in answers)
        key = "".join(sorted(set("".join(picks))))
        is_multi = len(key) > 1 or isinstance(entry.answer, list)
        part = self._with_options("multi" if is_multi else "choice", key, options)
        part.value = list(key) if is_multi else key
        explanations = [self._plain(entry.solution), *map(markup.plain_text, part.reasons)]
        may_shuffle = not shuffling.refers_to_order(self._plain(entry.text), plain, explanations)
        self._shuffled = may_shuffle if entry.shuffle is None else entry.shuffle
        return part

    def _order(self, items: list[Text | int | bool]) -> Part:
        entry, count = self._entry, len(items)
        part = self._with_options("order", LETTERS[:count], items)
        part.value, part.direction, self._shuffled = list(part.key), entry.direction, True
        shown = " ".join(map(self._plain, [entry.text, *items]))
        explained = " ".join([self._plain(entry.solution), *map(markup.plain_text, part.reasons)])
        named = shuffling.named_letters(explained, count) - shuffling.named_letters(shown, count)
        if named - {"A"}:
            raise QuizgenError("own.letters-in-order", letters=sorted(named))
        return part

    def _with_options(self, kind: Kind, key: str, options: list[Text | int | bool]) -> Part:
        shown, letters = list(map(self._inline, options)), LETTERS[: len(options)]
        if not all(shown):
            raise QuizgenError("own.empty-option", letter=letters[shown.index("")])
        if twice := [option for option in shown if shown.count(option) > 1]:
            raise QuizgenError("own.same-options", option=markup.plain_text(twice[0]))
        feedback = self._entry.feedback or {}
        if not set(feedback) <= set(letters):
            raise QuizgenError("own.feedback-form", last=letters[-1])
        reasons = [self._inline(feedback.get(letter, "")) for letter in letters]
        return Part("1", kind, key, None, shown, {}, 1, reasons=reasons if any(reasons) else [])

    def _typed(self, text: Text | int | bool) -> str:
        return str(text) if isinstance(text, int) else own_text.as_typed(text, self._lang)

    def _plain(self, text: Text | int | bool) -> str:
        return markup.storable(self._typed(text)).strip()

    def _blocks(self, text: Text | int) -> str:
        return own_text.paragraphs(self._typed(text), math=self._math)

    def _inline(self, text: Text | int | bool) -> str:
        return own_text.inline(self._typed(text), math=self._math)
