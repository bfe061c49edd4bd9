"""Marking formulas: near misses, gaps, follow-through, `check`, sheets and exports."""

import json
from pathlib import Path

import msgspec
import pytest

from authoring import drawn, write_question
from export.readers import READERS
from grading.papers import formula
from grading.test_follow_through import TEXT, verdicts
from quizgen.bank_choice import BankChoice
from quizgen.checking.questions import try_question
from quizgen.export.formulas import as_number
from quizgen.grading.marking import explain, mark
from quizgen.questions import Decimals, Integers
from quizgen.quiz.record import Part, load
from quizgen.render.labels import verdict_markup, verdict_text

MISSED = formula("(1-1/N)**N", "N", mistakes={"limit": "1/e"})
SIGNED = {"x": Decimals(-2, 2, 0.1)}


@pytest.mark.parametrize(
    ("part", "typed", "status"),
    [
        (MISSED, "(N-1)^N/N^N", "right"),
        (MISSED, "exp(N ln(1-1/N))", "right"),
        (MISSED, "（1——1／N）……N", "right"),
        (MISSED, "(1-1/N)^N + (1-1/N)^700 - (N-1)^7/N^7*(1-1/N)^693", "right"),  # long fractions
        (MISSED, "(1-1/N)^N + exp(-2000)exp(-2100)", "right"),  # far below the 30 digits compared
        (MISSED, "C(9^99,400)", "unclear"),
        (MISSED, "0.368", "wrong"),
        (MISSED, "(1/N)^N", "wrong"),  # equal for N = 2
        (MISSED, "(1-1/N)^N = 1/e", "unclear"),
        (formula("(1-1/N)**N", {"N": Integers(10**6, 10**9)}), "1/e", "wrong"),
        (formula("(1-1/N)**N", {"N": Integers(2, 5000)}), "(N-1)^N/N^N", "right"),  # it overflows
        (formula("1/3"), "0.3333333333333333", "wrong"),
        (formula("1-1/e"), "(e-1)/e", "right"),
        (formula("exp(-1)"), "0.36787944117144233", "wrong"),
        (formula("M/N", "M N"), "N/M", "wrong"),
        (formula("M + 2", "M"), "(M^2-4)/(M-2)", "right"),
        (formula("M + 2", "M"), "(M+2)(M-M)/(M-M)", "unclear"),
        (formula("p", "p"), "sqrt(p^2)", "right"),
        (formula("x", SIGNED), "|x|", "wrong"),
        (formula("abs(x)", SIGNED), "(√x)^2", "unclear"),
        (formula("0", "p"), "sqrt(p)^2 - p", "right"),
        (formula("d - k", {"k": Integers(1, 9), "d": Integers(1, 9)}), "|d-k|", "wrong"),
        (formula("D - K", "D K", where=lambda K, D: K < D), "|d-k|", "right"),
    ],
)
def test_only_an_equal_formula_is_right(part, typed, status):
    stored = msgspec.json.decode(msgspec.json.encode(part), type=Part)
    assert mark(stored, typed).status == status


def test_a_wrong_or_unclear_answer_is_told_why():
    assert mark(MISSED, "exp(-1)").misconceptions == ("limit",)
    assert mark(formula("1/e"), "0.368").note == "not-exact"
    part = formula("rho/M", "rho M")
    told = explain(mark(part, "σ/M"), part, "en")
    assert told == "“σ” is not a symbol of this part. Use only ρ (rho), M."


@pytest.mark.parametrize("damage", [{"key": "x +"}, {"formula": None}, {"mistakes": {"a": "y"}}])
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(msgspec.to_builtins(MISSED) | damage, Part)


CHAIN = """
rows = {"N": Integers(2, 30)}
return Solved(
    Formula("1 - 1/N", rows),
    Formula("(1 - 1/N)**N", rows, follows="a**N"),
    Probability((1 - Fraction(1, n)) ** n, follows="b"),
    N=n,
)
"""


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    return drawn(write_question(tmp_path_factory.mktemp("chain"), CHAIN, TEXT), n=3)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (("(N-1)/N", "((N-1)/N)^N", "0.296"), "right right right"),
        (("1/N", "N^-N", "0.037"), "wrong follows follows"),
        (("1/N", "(1-1/N)^N", "0.037"), "wrong right wrong"),
        (("1/N", "1/N^2", "0.111"), "wrong wrong follows"),
        (("1", "1", "1"), "wrong wrong wrong"),
        (("1/2", "1/2^N", ""), "wrong wrong blank"),
        (("N/(2N)", "1/2^N", ""), "wrong wrong blank"),
        (("", "1/e", "0.368"), "blank wrong wrong"),
        (("1/2N", "1/(2N)^N", ""), "unclear wrong blank"),
    ],
)
def test_a_slip_in_a_formula_costs_once(chain, typed, expected):
    assert verdicts(chain, *typed) == expected


@pytest.mark.parametrize(
    ("part", "witness", "fault"),
    [
        ('"N*(N-1)/2", rows', "sum(range(N))", None),
        ('"N*(N+1)/2", rows', "sum(range(N))", "the witness finds"),
        ('"N*(N-1)/2", rows', "1 if N == 2 else None", "fewer than 3 points"),
        ('"N*M", rows', "N", "'M' is not among"),
        ('"1/2N", rows', "N", "can't be read as a formula"),
        ('"N", {"N": Integers(1, 2)}', "N", "fewer than 5 points"),
        ('"N", {"N": (1, 2)}', "N", "a range of Integers"),
    ],
)
def test_check_proves_a_formula(tmp_path, part, witness, fault):
    body = f'rows = {{"N": Integers(2, 30)}}\nreturn Solved(Formula({part}))'
    extra = f"@own.witness\ndef count():\n    return lambda N: {witness}\n"
    write_question(tmp_path, body, "# en: T\nQ\n## solution\n$<<key.a>>$", extra=extra)
    faults = try_question("own", seeds=2, banks=BankChoice((tmp_path,))).faults
    assert [fault in str(each.problem) for each in faults] == ([True] if fault else [])


@pytest.fixture
def derivation(run):
    run("generate", "--question", "variance-formula", "--seed", "1", "--out", "quiz")
    return load(Path("quiz")).versions[0].questions[0]


def test_a_limit_follows_from_an_earlier_formula(derivation):
    assert verdicts(derivation, "ρσ + σ/M", "ρσ") == "wrong follows blank"
    assert verdicts(derivation, "ρσ + σ/M", "σ") == "wrong wrong blank"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sheet.txt", "1a: = ρσ² + 2C(M,2)(1-ρ)σ²/(M²(M-1))\n1b = -(-ρ)σ²\n"),
        ("sheet.txt", "1a. V = ρσ²+(1-ρ)σ²/M\n1b:\nσ²ρ\n"),
        ("class.csv", 'student,1a,1b,1c\ns1,"=ρσ² + 2C(M,2)(1-ρ)σ²/(M²(M-1))",+ρσ²,\n'),
    ],
)
def test_sheets_and_tables_carry_formulas(run, derivation, name, text):
    Path(name).write_text(text, encoding="utf-8")
    [sheet] = json.loads(run("grade", "quiz", name, "--json").stdout)["sheets"]
    assert [part["status"] for part in sheet["parts"]] == ["right", "right", "blank"]


def test_an_export_asks_for_a_value_and_says_so(run, derivation):
    printed = run("export", "quiz", "--to", "moodle", "--out", "quiz.xml").output
    assert "its value at stated values" in " ".join(printed.split())
    first = derivation.parts[0]
    number = as_number(first, first.formula, derivation, "en")
    assert number.mistakes.keys() == first.mistakes.keys()
    [[item]] = READERS["moodle"](Path("quiz.xml").read_bytes())
    answers = [number.key, *number.mistakes.values()]
    assert [item.answer(0, typed)[0] for typed in answers] == [1, 0, 0, 0]


def test_an_exported_value_is_not_another_parts_key(chain):
    second, third = chain.parts[1:]
    assert as_number(second, second.formula, chain, "en").key != third.key


def test_a_verdict_as_markup_has_math():
    _, detail = verdict_markup(mark(MISSED, "1/N"), MISSED, "en")
    assert r"<tex>\frac{1}{N}</tex>" in detail and detail.count("<tex>") == 2
    assert "1/N" in verdict_text(mark(MISSED, "1/N"), MISSED, "en")[1]
