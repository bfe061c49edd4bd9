"""A formula in the question's symbols. Any form with the key's values at the points is right."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from quizgen.formulas.comparing import Value, likeness, values
from quizgen.formulas.tree import Node, Unreadable, symbols_in, value_at
from quizgen.formulas.writing import as_tex, as_text, symbol_text
from quizgen.grading.formulas import read_sides
from quizgen.grading.kinds.base import FOLLOWS, RARELY_GUESSED, AnswerKind, Carried, Mark
from quizgen.grading.typed import Unclear
from quizgen.quiz.record import Dependence, Part, Symbolic
from quizgen.wording import words

_NEAR = Fraction(1, 50)  # a decimal this close to the key was meant as an approximation


class FormulaKind(AnswerKind):
    control = "line"
    tallied_by = "outcome"

    def mark(self, part: Part, text: str) -> Mark:
        formula = _symbolic(part)
        try:
            *others, last = read_sides(text, formula.symbols)
        except Unreadable as unreadable:
            raise Unclear(unreadable.note) from None
        for other in others:
            if likeness(_tree_values(formula, other), _tree_values(formula, last)) != "same":
                raise Unclear("forms-differ")
        return _judge(formula, part.key, tuple(part.mistakes.items()), last)

    def how_to_answer(self, part: Part, lang: str) -> str:
        how = _asked_for(_listed(_symbolic(part).symbols, lang), lang)
        return str(words("pages", lang)["how"]["typing"].format(how=how))

    def how_to_write(self, part: Part, lang: str) -> str:
        comma: str = words("grading", lang)["comma"]
        return _asked_for(comma.join(map(symbol_text, _symbolic(part).symbols)), lang)

    def chance_of_guess(self, part: Part) -> float:
        return RARELY_GUESSED

    def wrong_answer_count(self, part: Part) -> int:
        return 6

    def as_markup(self, part: Part, answer: str, lang: str) -> str:
        return _markup(_symbolic(part), answer)

    def key_text(self, part: Part) -> str:
        return self.as_markup(part, part.key, "")

    def explain(self, note: str, part: Part, lang: str) -> str:
        (cause, _, name), symbols = note.partition(":"), _symbolic(part).symbols
        if name and not symbols:
            cause = "no-symbols"
        sentence: str = words("grading", lang)["notes"][cause]
        return sentence.format(name=symbol_text(name), symbols=_listed(symbols, lang))

    def as_key(self, part: Part, answer: str) -> str:
        if answer == part.key:
            return answer
        formula = _symbolic(part)
        known = (part.key, *part.mistakes.values())
        mine = _values(formula, answer)
        return next((k for k in known if likeness(mine, _values(formula, k)) == "same"), answer)

    def may_hold_comma(self, part: Part, text: str) -> bool:
        before = text.partition(",")[0]  # as in C(n, k)
        return before.count("(") > before.count(")") and text.count("(") == text.count(")")

    def value_of(self, part: Part, rule: Dependence, answer: str) -> Carried:
        return partial(value_at, _symbolic(part).tree(answer))

    def is_true_value(self, part: Part, rule: Dependence, value: Carried) -> bool:
        return _is_answer(part, part.key, value)

    def carried(self, part: Part, rule: Dependence, marked: Mark) -> list[Carried]:
        formula, answer = _symbolic(part), marked.read or part.key
        if marked.status != "right" or marked.note == FOLLOWS:
            own, wanted = (symbols_in(formula.tree(text)) for text in (answer, part.key))
            is_constant = len(_distinct(formula, answer)) < 2
            if _is_stock(formula, answer) or (wanted and (is_constant or not own & wanted)):
                return []
        return [self.value_of(part, rule, answer)]

    def follows_from(
        self,
        part: Part,
        rule: Dependence,
        answer: str,
        outcomes: Sequence[Carried],
        carried: Mapping[str, Sequence[Carried]],
    ) -> bool:
        return _is_answer(part, answer, outcomes[0])


FORMULA = FormulaKind()


def _symbolic(part: Part) -> Symbolic:
    assert part.formula is not None  # `Part` refuses a formula without it
    return part.formula


@lru_cache(maxsize=4096)  # a class's versions share their formulas, and its answers a few forms
def _judge(
    formula: Symbolic, key_text: str, mistakes: tuple[tuple[str, str], ...], answer: Node
) -> Mark:
    read, mine, key = as_text(answer), _tree_values(formula, answer), _values(formula, key_text)
    match likeness(mine, key):
        case "same":
            return Mark("right", 1.0, read)
        case "unknown":
            return Mark("unclear", read=read, note="undefined")
    for name, typed in mistakes:
        if likeness(mine, _values(formula, typed)) == "same":
            return Mark("wrong", 0.0, read, (name,))
    is_near = "." in read and all(map(_is_near, mine, key))
    return Mark("wrong", 0.0, read, note="not-exact" if is_near else None)


@lru_cache(maxsize=4096)
def _markup(formula: Symbolic, text: str) -> str:
    return f"<tex>{as_tex(formula.tree(text))}</tex>"


def _is_near(a: Value, b: Value) -> bool:
    return isinstance(a, Fraction) and isinstance(b, Fraction) and abs(a - b) <= _NEAR * abs(b)


def _values(formula: Symbolic, text: str) -> tuple[Value, ...]:
    return _tree_values(formula, formula.tree(text))


@lru_cache(maxsize=1024)
def _tree_values(formula: Symbolic, tree: Node) -> tuple[Value, ...]:
    return tuple(values(tree, formula.scopes()))


def _distinct(formula: Symbolic, text: str) -> set[Fraction]:
    """The values that it takes, less the last digits, which a root or a logarithm leaves unsure."""
    return {round(x, 35) for x in _values(formula, text) if isinstance(x, Fraction)}


def _is_stock(formula: Symbolic, text: str) -> bool:
    """Whether it is only ever 0 or 1, which earns no follow-through."""
    return _distinct(formula, text) <= {0, 1}


def _is_answer(part: Part, answer: str, outcome: Carried) -> bool:
    """Whether an answer has the values that a rule of follow-through gave at the points."""
    if not isinstance(outcome, tuple):
        return False
    return likeness(_values(_symbolic(part), answer), outcome) == "same"


def _asked_for(symbols: str, lang: str) -> str:
    phrases = words("pages", lang)["how"]
    return str(phrases["formula"].format(symbols=symbols) if symbols else phrases["constant"])


def _listed(symbols: Sequence[str], lang: str) -> str:
    """The symbols, each with how to type it if that differs: `ρ (rho), M`."""
    wording = words("grading", lang)
    return str(wording["comma"]).join(
        name if shown == name else wording["typed_as"].format(shown=shown, name=name)
        for name, shown in zip(symbols, map(symbol_text, symbols), strict=True)
    )
