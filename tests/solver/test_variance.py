"""Variances and error decompositions, against covariance matrices and enumeration."""

import statistics
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from quizgen.solver import bias_variance, variance

positives = st.fractions(Fraction(1, 10), 20, max_denominator=10)
shares = st.fractions(0, 1, max_denominator=10)
reals = st.fractions(-20, 20, max_denominator=10)
samples = st.lists(reals, min_size=1, max_size=6)


def matrix_variance(single, rho, models):
    pairs = product(range(models), repeat=2)
    return statistics.mean(single if i == j else rho * single for i, j in pairs)


@given(positives, st.fractions(-1, 1, max_denominator=10), st.integers(1, 12))
def test_ensemble_variance_is_the_mean_of_the_covariance_matrix(single, rho, models):
    assume(rho * (models - 1) >= -1)
    assert variance.ensemble_variance(single, rho, models) == matrix_variance(single, rho, models)


@given(positives, shares)
def test_the_floor_is_the_limit(single, rho):
    gap = variance.ensemble_variance(single, rho, 10**9) - variance.variance_floor(single, rho)
    assert 0 <= gap < 1e-7


@given(positives, shares, st.integers(1, 12))
def test_models_for_variance_on_either_side_of_a_target(single, rho, models):
    assume(rho < 1)
    reached = matrix_variance(single, rho, models)
    assert variance.models_for_variance(single, rho, reached) == models
    assert variance.models_for_variance(single, rho, reached - Fraction(1, 10**9)) == models + 1


@given(positives, shares, st.integers(1, 5), st.integers(6, 12))
def test_two_ensembles_give_back_their_members(single, rho, few, many):
    small, large = ((m, matrix_variance(single, rho, m)) for m in (few, many))
    assert variance.infer_members(*small, *large) == (single, rho)
    assert variance.infer_members(*large, *small) == (single, rho)


@given(st.lists(st.tuples(reals, reals), min_size=2, max_size=6))
def test_no_other_weight_gives_less_variance(pairs):
    def blend(weight):
        return statistics.pvariance([weight * a + (1 - weight) * b for a, b in pairs])

    assume(len({a - b for a, b in pairs}) > 1)
    covariance = 2 * blend(Fraction(1, 2)) - (blend(1) + blend(0)) / 2
    best, step = variance.best_weight(blend(1), blend(0), covariance), Fraction(1, 10**6)
    assert blend(best - step) > blend(best) < blend(best + step)


@pytest.mark.parametrize(("n", "models"), [(1, 3), (2, 1), (2, 3), (3, 2)])
def test_bagged_mean_over_every_data_set_and_every_bag(n, models):
    estimates = [
        Fraction(sum(draws), n * models)
        for data in product([-2, 2], repeat=n)
        for draws in product(data, repeat=n * models)
    ]
    members = variance.bagged_mean_members(n, 4)
    assert variance.ensemble_variance(*members, models) == statistics.pvariance(estimates)


@given(samples, reals, reals)
def test_the_parts_add_up_to_the_error_against_a_noisy_target(predictions, truth, jitter):
    parts = bias_variance.decompose(predictions, truth, jitter**2)
    errors = [(p - target) ** 2 for p in predictions for target in (truth - jitter, truth + jitter)]
    assert parts.total == statistics.mean(errors)
    assert parts.variance == statistics.pvariance(predictions) == bias_variance.spread(predictions)
    assert parts.noise == jitter**2


def test_ensemble_error_of_models_that_share_part_of_their_error():
    # A model errs by a bias of 3, ±1 in common and ±2 of its own; the target moves by ±4.
    errors = [
        (3 + common + Fraction(2 * sum(own), 3) - 4 * noise) ** 2
        for common, noise, *own in product([-1, 1], repeat=5)
    ]
    parts = bias_variance.ensemble_error(bias=3, variance=5, rho=0.2, models=3, noise=16)
    assert (parts.bias_squared, parts.noise, parts.total) == (9, 16, statistics.mean(errors))


@given(samples, reals)
def test_ambiguity(predictions, target):
    ensemble, member, spread = bias_variance.ambiguity(predictions, target)
    assert ensemble == (statistics.mean(predictions) - target) ** 2 == member - spread
    assert member == statistics.mean((p - target) ** 2 for p in predictions)


@given(st.lists(st.tuples(reals, positives), min_size=1, max_size=6))
def test_uncertainty_is_the_variance_of_the_mixture(members):
    means = [mean for mean, _ in members]
    parts = bias_variance.uncertainty(means, [deviation**2 for _, deviation in members])
    mixture = [mean + sign * deviation for mean, deviation in members for sign in (-1, 1)]
    assert parts.within + parts.between == parts.total == statistics.pvariance(mixture)
    assert parts.between == statistics.pvariance(means)
