"""Votes and OOB tables, against enumeration and scikit-learn."""

import math
import statistics
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.ensemble import BaggingRegressor

from quizgen.solver import datasets, oob, voting

chances = st.fractions(0, 1, max_denominator=20)


def enumerated_majority(accuracies):
    return sum(
        math.prod(p if right else 1 - p for p, right in zip(accuracies, outcome, strict=True))
        for outcome in product([False, True], repeat=len(accuracies))
        if 2 * sum(outcome) > len(outcome)
    )


@given(st.lists(st.sampled_from(["cat", "dog", -1, 0]), min_size=1, max_size=9))
def test_plurality_is_the_first_mode(votes):
    assert voting.plurality(votes) == max(votes, key=votes.count)
    assert voting.is_tied(votes) == (len(statistics.multimode(votes)) > 1)


def test_floats_stand_for_decimals():
    assert voting.mean([0.1, 0.2, 0.3]) == Fraction(1, 5)
    assert voting.majority_accuracy(3, 0.7) == Fraction(784, 1000)


@pytest.mark.parametrize(
    ("probabilities", "hard", "soft"),
    [
        ([0.45, 0.45, 0.9], 0, 1),
        ([0.6, 0.55, 0.1], 1, 0),
        ([0.5], 0, 0),
        ([0.8, 0.2], 1, 0),
        ([0.3, 0.9], 0, 1),
    ],
)
def test_hard_and_soft_votes_and_their_ties(probabilities, hard, soft):
    assert (voting.hard_vote(probabilities), voting.soft_vote(probabilities)) == (hard, soft)


@given(st.integers(1, 7), chances, chances)
def test_majority_of_equal_voters(models, accuracy, shared):
    independent = enumerated_majority([accuracy] * models)
    assert voting.majority_accuracy(models, accuracy) == independent
    mixed = voting.shared_failure_accuracy(models, accuracy, shared)
    assert mixed - independent == shared * (accuracy - independent)


@given(st.lists(chances, min_size=1, max_size=7))
def test_majority_of_unequal_voters(accuracies):
    assert voting.unequal_majority(accuracies) == enumerated_majority(accuracies)


@given(st.integers(1, 5), chances)
def test_bounds_are_the_extremes_over_all_joint_distributions(models, accuracy):
    outcomes = list(product([0, 1], repeat=models))
    marginals = [[1] * len(outcomes), *zip(*outcomes, strict=True)]
    totals = [1] + [float(accuracy)] * models
    extremes = [
        sign
        * linprog([sign * (2 * sum(o) > models) for o in outcomes], A_eq=marginals, b_eq=totals).fun
        for sign in (1, -1)
    ]
    assert [*map(float, voting.majority_bounds(models, accuracy))] == pytest.approx(extremes)


def test_oob_error_votes_by_row_and_skips_rows_without_a_voter():
    bags = [[0, 0, 0, 0], [0, 0, 0, 3], [0, 2, 2, 0]]
    predictions = ["abab", "aabb", "aaba"]
    assert oob.oob_votes(bags, predictions) == [[], ["b", "a", "a"], ["a", "b"], ["b", "a"]]
    assert oob.oob_error("baaa", bags, predictions) == Fraction(1, 3)


def test_oob_regression_matches_scikit_learn_when_every_row_is_covered():
    X, y = (part[:30] for part in datasets.load("diabetes"))
    library = BaggingRegressor(n_estimators=25, oob_score=True, random_state=0).fit(X, y)
    fitted = zip(library.estimators_, library.estimators_features_, strict=True)
    predictions = [tree.predict(X[:, columns]) for tree, columns in fitted]
    means, mse, r_squared = oob.oob_regression(y, library.estimators_samples_, predictions)
    assert [*map(float, means)] == pytest.approx(library.oob_prediction_)
    assert float(mse) == pytest.approx(((library.oob_prediction_ - y) ** 2).mean())
    assert float(r_squared) == pytest.approx(library.oob_score_)


def test_oob_regression_scores_only_the_covered_rows():
    bags, predictions = [[0, 0, 0], [0, 1, 1]], [[9, 3, 4], [9, 9, 8]]
    assert oob.oob_regression([100, 2, 4], bags, predictions) == ([None, 3, 6], 2.5, -1.5)
    assert oob.oob_regression([100, 4, 4], bags, predictions).r_squared is None
