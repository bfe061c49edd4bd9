import contextlib
import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from quizgen.questions import givens
from quizgen.questions.bank import open_bank
from quizgen.questions.draws import Decimals, Rng

VALUES = st.recursive(st.integers(-99, 99) | st.text(max_size=5), st.lists, max_leaves=6)


@given(st.dictionaries(st.sampled_from(["n", "bags", "labels"]), VALUES))
def test_a_request_gives_back_its_values(pins):
    typed = ",".join(f"{name}={json.dumps(value)}" for name, value in pins.items())
    assert givens.parse_request(f"some-id:{typed}") == ("some-id", pins)


@given(st.text('n=,:[]{}"\\1 a.'))
def test_any_request_is_read_or_refused(request):
    with contextlib.suppress(QuizgenError):
        name, pins = givens.parse_request(request)
        assert name == request.partition(":")[0].strip()
        assert all(pin in request for pin in pins)


@given(st.fractions(-1000, 1000, max_denominator=10_000))
def test_a_fraction_survives_the_record(rho):
    template = open_bank().template("ensemble-variance")
    stored = json.loads(json.dumps(givens.to_json({"rho": rho})))
    assert givens.from_json(template, stored) == {"rho": rho}


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"modles": 3}, "Did you mean 'models'"),
        ({"models": 2.5}, "models=2.5"),
        ({"models": True}, "models=true"),
        ({"rho": "high"}, "Expected a number"),
        ({"rho": "1e999999999"}, "Expected a number"),
        ({"models": 10**10}, "beyond the limit"),
        ({"rho": [0] * 6000}, "more than 5,000 values"),
    ],
)
def test_bad_values_are_named(pins, message):
    with pytest.raises(QuizgenError, match=message):
        givens.from_json(open_bank().template("ensemble-variance"), pins)


def test_a_count_may_be_typed_as_a_whole_decimal():
    pins = givens.parse_pins(["n=1e4", "draws=10.0"])
    assert givens.from_json(open_bank().template("row-left-out"), pins) == {"n": 10000, "draws": 10}


def test_a_misspelt_word_suggests_the_nearest():
    with pytest.raises(QuizgenError, match="Did you mean 'iris'"):
        givens.from_json(open_bank().template("fitted-oob-error"), {"dataset": "Iris"})


def test_decimals_cover_their_range_exactly():
    draw, rng = Decimals(-0.1, 0.2, 0.05), Rng(1)
    assert {draw(rng) for _ in range(200)} == {Fraction(k, 20) for k in range(-2, 5)}


def test_a_set_is_refused_because_its_order_varies():
    with pytest.raises(TypeError, match="sort it"):
        Rng(1).sample({"a", "b"}, 1)
