"""Large values stay accurate, and impossible ones are named."""

import math
import re
import subprocess
import sys
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from quizgen.errors import ImpossibleValue
from quizgen.solver import bias_variance, features, oob, sampling, variance, voting

large = st.integers(3, 10).flatmap(lambda digits: st.integers(10 ** (digits - 1), 10**digits))


def close(expected, rel=1e-11):
    return pytest.approx(float(expected), rel=rel, abs=1e-300)


@given(large, st.integers(0, 12))
def test_large_bootstraps_against_eighty_digit_arithmetic(n, k):
    with localcontext(prec=80):

        def missed(rows, among=n):
            return (1 - Decimal(rows) / among) ** n

        q = missed(1)
        for ours, expected in [
            (sampling.left_out(n, n), q),
            (sampling.expected_distinct(n, n), n * (1 - q)),
            (sampling.multiplicity(n, k), math.comb(n, k) * q / (n - 1) ** k),
            (sampling.distinct_variance(n), n * q + n * (n - 1) * missed(2) - (n * q) ** 2),
            (sampling.neighbour_weight(n, k + 1), missed(k) - missed(k + 1)),
            (oob.no_voter(n, 50), (1 - q) ** 50),
            (oob.twin_in_bag(n, k + 1), 1 - missed(k, n - 1)),
        ]:
            assert float(ours) == close(expected)
        draws = Decimal("0.05").ln() / (1 - Decimal(1) / n).ln()
        assert sampling.draws_for_coverage(n, 0.95) == math.ceil(draws)


@pytest.mark.parametrize("models", [700, 4097, 100_001, 10**9])
@pytest.mark.parametrize("accuracy", [0, 0.01, 0.3, 0.49, 0.49999, 0.5, 0.50001, 0.51, 0.99, 1])
def test_large_majorities_against_scipy(models, accuracy):
    expected = stats.binom.sf(models // 2, models, accuracy)
    assert float(voting.majority_accuracy(models, accuracy)) == close(expected, rel=1e-9)


@given(large, st.integers(1, 900), st.integers(0, 900))
def test_many_features_against_whole_numbers(d, k, useful):
    k, useful = min(k, d), min(useful, d - 1)
    expected = 1 - Fraction(math.comb(d - useful, k), math.comb(d, k))
    assert float(features.informative_candidate(d, k, useful)) == close(expected, rel=1e-8)
    expected = Fraction(math.comb(d - useful - 1, k - 1), math.comb(d, k))
    assert float(features.root_winner(d, k, useful + 1)) == close(expected)


def test_numpy_numbers_neither_overflow_nor_lose_their_decimals():
    assert sampling.left_out(np.int64(30), np.int64(30)) == Fraction(29**30, 30**30)
    assert voting.mean(np.array([0.1, 0.2], dtype=np.float32)) == Fraction(3, 20)
    assert bias_variance.spread(np.array([0, 2 * 10**10])) == 10**20


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (sampling.left_out, (0, 3), "n=0"),
        (sampling.left_out, (2.5, 3), "n=2.5"),
        (sampling.left_out, (5, -1), "draws=-1"),
        (sampling.left_out, (10**11, 1), "10,000,000,000"),
        (sampling.draws_for_coverage, (5, 1), "share=1"),
        (sampling.class_missed, (5, 6), "rare=6"),
        (sampling.count_resamples, (1001,), "n=1001"),
        (sampling.multiset_probability, ([2, 2, 0],), "counts=[2, 2, 0]"),
        (sampling.median_at_most, (4, 2), "n=4"),
        (sampling.standard_error, ([1e300, 0],), "values=1e+300"),
        (sampling.poisson_copies, (-1, 0), "rate=-1"),
        (oob.models_for_coverage, (1, 0.5), "n=1"),
        (oob.models_for_coverage, (9, 0), "uncovered=0"),
        (oob.oob_votes, ([[0, 2]], [[1, 1]]), "bags=2"),
        (oob.oob_votes, ([[0]], [[1], [1]]), "bags has 1, predictions has 2"),
        (oob.oob_votes, ([[0], [0]], [[1], [1, 1]]), "[1, 2]"),
        (oob.oob_error, ([1], [[0, 0]], [[1, 1]]), "labels has 1"),
        (oob.oob_error, ([1, 1], [[0, 1]], [[1, 1]]), "no row has an OOB prediction"),
        (voting.plurality, ([],), "votes is empty"),
        (voting.mean, (["cat"],), "values='cat'"),
        (voting.soft_vote, ([0.5, 1.5],), "probabilities=1.5"),
        (voting.majority_accuracy, (3, 70), "accuracy=70"),
        (voting.majority_accuracy, (3, math.nan), "accuracy=nan"),
        (voting.unequal_majority, ([0.6] * 102,), "accuracies=102"),
        (variance.ensemble_variance, (-1, 0, 3), "variance=-1"),
        (variance.ensemble_variance, (1, -0.6, 3), "rho=-0.6 is impossible with models=3"),
        (variance.variance_floor, (1, -0.1), "rho=-0.1"),
        (variance.models_for_variance, (4, 0.5, 2), "target=2"),
        (variance.infer_members, (5, 1, 5, 2), "both have 5"),
        (variance.infer_members, (2, 1, 5, 2), "1 with 2 models and 2 with 5"),
        (variance.best_weight, (1, 4, 3), "covariance=3"),
        (variance.best_weight, (2, 2, 2), "every weight"),
        (features.informative_candidate, (4, 5, 1), "candidates=5 can't be more than features=4"),
        (features.informative_candidate, (4, 2, 5), "useful=5"),
        (features.candidate_count, (4, "half"), "rule=half"),
        (features.split_gini, ([[0, 0], [1, 2]],), "counts=[0, 0]"),
        (bias_variance.decompose, ([], 1, 0), "predictions is empty"),
        (bias_variance.decompose, ([1], 1, -2), "noise=-2"),
        (bias_variance.uncertainty, ([1, 2], [1]), "means has 2, variances has 1"),
    ],
)
def test_impossible_values_are_named(function, arguments, named):
    with pytest.raises(ImpossibleValue, match=re.escape(named)):
        function(*arguments)


def test_closed_forms_do_not_import_numpy():
    modules = "bias_variance, datasets, features, oob, sampling, variance, voting"
    code = f"import sys; from quizgen.solver import {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
