"""Arithmetic, formulas and follow-through on the self-check page, against `grade`.

The entries are generated from a seed. With PAGE_TRIALS=12000 and `-s`, more are tried and counted.
"""

import json
import os
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from browser.using import assert_same, followed_alike, marks_on, quiz_of, render, text_of
from grading.papers import formula, number, part
from quizgen.formulas.tree import Node
from quizgen.formulas.writing import as_tex, as_text
from quizgen.grading.marking import mark
from quizgen.quiz.record import Dependence
from quizgen.render.self_check import practice_page

TRIALS = int(os.environ.get("PAGE_TRIALS", "300"))
CASES = json.loads(Path(__file__).with_name("formula_cases.json").read_text("utf-8"))
VARIANCE = "rho*sigma^2 + (1 - rho)*sigma^2/M"


def page_of(visit, *parts):
    return visit(render(practice_page, quiz_of(*([one] for one in parts))))


def spoilt(text, pieces, rng):
    """The text, a third of the time with a piece put in or a character lost."""
    at = rng.randrange(len(text))
    slips = [text[:at] + rng.choice(pieces) + text[at:], text[:at] + text[at + 1 :]]
    return rng.choice([*slips, *[text] * 4])


def agreement(page, one, entries):
    """Count the verdicts, each of which is `grade`'s unless the page asks again."""
    counts = Counter()
    for typed, shown in zip(
        entries, marks_on(page, [(one.label, e) for e in entries]), strict=True
    ):
        if shown["status"] == "unclear" and (one.number or shown["note"].startswith("The numbers")):
            assert shown["note"], typed
            counts["unclear" if mark(one, typed).status == "unclear" else "asks again"] += 1
        else:
            assert_same(shown, one, typed)
            counts[shown["status"]] += 1
    print(dict(counts))
    return counts


def test_the_page_reads_the_shared_formulas(visit):
    groups = sorted({tuple(case["symbols"]) for case in CASES})
    parts = [
        formula("+".join(("2", *symbols)), " ".join(symbols), label=str(n))
        for n, symbols in enumerate(groups, 1)
    ]
    labels = {symbols: one.label for symbols, one in zip(groups, parts, strict=True)}
    script = """cases => cases.map(([label, typed]) => {
        const sides = readOrCause(() => readSides(typed, marking[label].table));
        return sides.message ?? sides.at(-1);
    })"""
    entries = [(labels[tuple(case["symbols"])], case["typed"]) for case in CASES]
    page = page_of(visit, *parts)
    for case, found in zip(CASES, page.evaluate(script, list(map(list, entries))), strict=True):
        assert text_of(found) == case.get("read", case.get("note")), case
    for (label, typed), shown in zip(entries, marks_on(page, entries), strict=True):
        assert_same(shown, parts[int(label) - 1], typed)


def arithmetic(rng, depth):
    if not depth:
        return rng.choice(
            [*"012379e", "10", "0.9", ".5", "0,25", "1e-2", "2.", "40%", "5!", "C(9,2)", "√2", "-1"]
        )
    a, b = arithmetic(rng, depth - 1), arithmetic(rng, rng.randrange(depth))
    sign = rng.choice([*"+-*/^×÷", "**", " - "])
    name = rng.choice(["sqrt", "exp", "ln", "√", "-", ""])
    return rng.choice([f"{a}{sign}{b}", f"({a}){sign}{b}", f"{a}{sign}[{b}]", f"{name}({a})"])


@pytest.mark.parametrize("places", [0, 3, 26])
def test_arithmetic_is_worked_as_grade_works_it(visit, places):
    """At 26 places the verdict quotes 30 decimals, so the values themselves are compared."""
    rng = Random(places)
    pieces = [*"()!%.,;-*^= 0e", "=2", "≈0.5", "sqrt", "c"]
    entries = [spoilt(arithmetic(rng, rng.randint(1, 3)), pieces, rng) for _ in range(TRIALS)]
    one = number(2, places, mistakes={"swapped": 1})
    counts = agreement(page_of(visit, one), one, entries)
    assert counts["wrong"] > TRIALS / 10 and counts["asks again"] < TRIALS / 20


def test_chinese_words_for_signs_are_read_as_grade_reads_them(visit):
    one = number("1/2")
    halves = [
        "二分之一",
        "1——2分之1",
        "根号（1/4）",
        "2的-1次方",
        "（2）……-1",
        "百分之五十",
        "0.5左右",
    ]
    doubtful = ["3-1分之1", "1/4的2次方", "0.3……0.5", "0.3——0.5", "一又二分之一", "根号1/4"]
    counts = agreement(page_of(visit, one), one, halves + doubtful)
    assert counts == {"right": len(halves), "unclear": len(doubtful)}


def test_chinese_numerals_are_read_as_grade_reads_them(visit):
    rng, one = Random(1), number(2, 1)
    pieces = [*"零一二两五九十百千万点负", "分之", "共", "个", "。"]
    entries = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(TRIALS)]
    entries += ["两", "二点零", "一千零五十", "两千三百零四点五六", "负十二"]
    counts = agreement(page_of(visit, one), one, entries)
    assert counts["right"] >= 2 and counts["wrong"] >= 3 and not counts["asks again"]


def tree(rng, depth):
    if not depth:
        leaves = [Node("e"), *(Node("symbol", text=name) for name in ("rho", "sigma", "M", "M"))]
        return rng.choice(leaves + [Node("number", text=n) for n in ("1", "2", "12", "0.5")])
    a, b = tree(rng, depth - 1), tree(rng, rng.randrange(depth))
    op = rng.choice([*"++--**//^", "comb", "neg", "sqrt", "exp", "ln", "abs", "factorial"])
    return Node(op, (a, b) if len(op) == 1 or op == "comb" else (a,))


def test_formulas_are_marked_as_grade_marks_them(visit):
    rng = Random(0)
    one = formula(VARIANCE, "rho sigma M", mistakes={"independent": "sigma^2/M"})
    known = [one.formula.tree(text) for text in (one.key, *one.mistakes.values())]
    pieces = [*"()[]{}|!^_,.=≈ 2eCm²½√", "V=", "\\frac", "ln", "x"]

    def entry():
        base, other = rng.choice(known), tree(rng, rng.randint(0, 2))
        undone = [Node(b, (Node(a, (base, other)), other)) for a, b in ("+-", "*/")]
        near = Node("+", (base, Node("exp", (Node("neg", (Node("number", text="60"),)),))))
        chosen = rng.choice([*undone, Node("exp", (Node("ln", (base,)),)), near, tree(rng, 3)])
        text = as_text(chosen)
        by_hand = text.replace("*", "").replace("rho", "ρ").replace("sigma", "σ").replace("^2", "²")
        return spoilt(rng.choice([text, by_hand, as_tex(chosen)]), pieces, rng)

    counts = agreement(page_of(visit, one), one, [entry() for _ in range(TRIALS)])
    assert min(counts["right"], counts["wrong"], counts["unclear"]) > TRIALS / 10
    assert counts["asks again"] < TRIALS / 50


def test_a_huge_entry_is_settled_at_once(visit):
    parts = [number(2), formula("M", "M", label="2")]
    entries = [("1", t) for t in ("9^9^9^9", "400!", "exp(9e99)", "(" * 40 + "1" + ")" * 40)]
    entries += [("1", "(" + "*".join(["0.97^999"] * 10) + ")^2"), ("2", "M+" * 400 + "M")]
    entries += [("2", "(" + "+".join(f"(1/{n}+1/M)^700" for n in range(11, 28)) + ")^M")]
    page = page_of(visit, *parts)
    start = page.evaluate("performance.now()")
    assert {shown["status"] for shown in marks_on(page, entries)} == {"unclear"}
    assert page.evaluate("performance.now()") - start < 3000


def following(one, rule, sources, values=None, **options):
    return replace(one, follows=Dependence(rule, list(sources), values or {}, options))


SIDES = ["low", "high", "tie", "none"]
CHAINS = {
    "numbers": [
        (number("0.349", label="1a"), ["0.349", "0.3487", "0.651", "0.5", "1-1/e", "0", "1", "?"]),
        (
            following(number("13.02", 2, label="1b"), "n * (1 - a)", "a", {"n": "20"}),
            ["13.02", "6.98", "6.96", "6.97", "6.99", "7", "10", "20/e", "13.03", "20", "0"],
        ),
        (
            following(number(14, 0, label="1c"), "ceil(max(b, 2))", "b"),
            ["14", "7", "8", "10", "11", "20", "1"],
        ),
    ],
    "picks": [
        (number("0.6", 2, label="1a"), ["0.6", "0.4", "0.5", "0", ""]),
        (
            following(
                part("choice", "B", label="1b"),
                "'high' if a > 0.5 else 'low' if a < 1/2 else None",
                "a",
                b=SIDES,
            ),
            [*"ABC", ""],
        ),
        (
            following(part("truefalse", "true", label="1c"), "b == 'high'", "b", b=SIDES),
            ["true", "false"],
        ),
    ],
    "formulas": [
        (
            formula(VARIANCE, "rho sigma M", label="1a"),
            [VARIANCE, "σ²/M", "ρσ²+σ²/M", "σ²(1-ρ)+ρ/M", "1", "3", "1/2M"],
        ),
        (
            following(formula("rho*sigma^2", "rho sigma", label="1b"), "a(M=10**35)", "a"),
            ["ρσ²", "0", "σ²(1-ρ)", "3", "ρ"],
        ),
        (
            following(number(2, 2, label="1c"), "b", "b", {"rho": "1/4", "sigma": "3"}),
            ["2.25", "6.75", "0.25", "3"],
        ),
    ],
}


@pytest.mark.parametrize("name", CHAINS)
def test_an_answer_follows_through_as_in_grade(visit, name):
    parts, answers = zip(*CHAINS[name], strict=True)
    quiz = quiz_of(list(parts))
    page = visit(render(practice_page, quiz))
    assert followed_alike(page, quiz.versions[0].questions[0], list(product(*answers))) > 3
