"""Reading a typed formula, and writing it back."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grading.papers import formula
from quizgen.formulas.comparing import compare
from quizgen.formulas.parser import parse
from quizgen.formulas.tree import Node, Unreadable
from quizgen.formulas.writing import as_tex, as_text
from quizgen.grading.formulas import read_sides
from quizgen.grading.marking import explain, mark
from quizgen.render.plain_math import plain_math
from quizgen.render.typst_math import formula as typst_formula
from quizgen.wording import LANGUAGES

CASES = json.loads((Path(__file__).parents[1] / "browser/formula_cases.json").read_text("utf-8"))
SYMBOLS = ("rho", "sigma_1", "M")
PART = formula("rho*sigma_1/M", " ".join(SYMBOLS))

leaves = st.sampled_from(
    [Node("e"), *(Node("symbol", text=name) for name in SYMBOLS)]
    + [Node("number", text=digits) for digits in ("1", "2", "12", "0.5")]
)
trees = st.recursive(
    leaves,
    lambda inner: (
        st.builds(
            Node, st.sampled_from([*"+-*/^", "comb"]), st.tuples(inner, inner), text=st.just("")
        )
        | st.builds(
            Node,
            st.sampled_from(["neg", "sqrt", "exp", "ln", "abs", "factorial"]),
            st.tuples(inner),
            text=st.just(""),
        )
    ),
    max_leaves=8,
)


def reading(case):
    try:
        return {"read": as_text(read_sides(case["typed"], tuple(case["symbols"]))[-1])}
    except Unreadable as unreadable:
        return {"note": unreadable.note}


def test_the_shared_cases():
    found = [{"typed": c["typed"], "symbols": c["symbols"], **reading(c)} for c in CASES]
    assert [pair for pair in zip(found, CASES, strict=True) if pair[0] != pair[1]] == []


@given(trees)
def test_the_records_form_reads_back_as_the_same_tree(tree):
    assert parse(as_text(tree), SYMBOLS) == tree


@given(trees)
def test_what_is_shown_never_reads_as_another_formula(tree):
    tex = as_tex(tree)
    assert typst_formula(tex, display=False)
    for shown in (tex, plain_math(tex)):
        try:
            [again] = read_sides(shown, SYMBOLS)
        except Unreadable:
            continue
        assert compare(again, tree, PART.formula.scopes()[:4]) != "different", shown


PIECES = [*"()[]{}|^_!=+-*/,.² ⁻√ρeCM0129\\$≈<&", "frac", "ln", "σ₁", "binom", "**", "99", "x"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12))
def test_any_text_gets_a_verdict_that_can_be_worded(typed):
    marked = mark(PART, typed)
    for lang in LANGUAGES:
        assert bool(explain(marked, PART, lang)) == bool(marked.note)
    assert marked.status != "unclear" or marked.note


@pytest.mark.parametrize(
    "typed",
    ["9^(9^(9^9))", "M^(M^M)", "(M!)!", "exp(exp(exp(M)))", "√" * 500 + "M", "M" * 590, "1/0"],
)
def test_huge_values_and_deep_nesting_are_not_right(typed):
    assert mark(PART, typed).status in ("wrong", "unclear")
