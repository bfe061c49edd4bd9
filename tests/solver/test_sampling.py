"""Bootstrap probabilities, against a list of every possible bag."""

import math
import statistics
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.solver import oob, sampling

small = pytest.mark.parametrize("n", [1, 2, 3, 4, 5])


def all_bags(n, draws=None):
    return list(product(range(n), repeat=n if draws is None else draws))


def average(values):
    return statistics.mean(map(Fraction, values))


@small
@pytest.mark.parametrize("draws", [0, 1, 3, 5])
def test_rows_left_out_and_rows_seen(n, draws):
    bags = all_bags(n, draws)
    assert sampling.left_out(n, draws) == average(0 not in bag for bag in bags)
    assert sampling.expected_distinct(n, draws) == average(len(set(bag)) for bag in bags)


@small
def test_copies_of_a_row_and_of_a_class(n):
    bags = all_bags(n)
    for k in range(n + 1):
        assert sampling.multiplicity(n, k) == average(bag.count(0) == k for bag in bags)
        assert sampling.class_missed(n, k) == average(min(bag) >= k for bag in bags)
    assert sampling.multiplicity(n, n + 1) == 0


@small
def test_variance_of_the_distinct_count(n):
    distinct = [Fraction(len(set(bag))) for bag in all_bags(n)]
    assert sampling.distinct_variance(n) == statistics.pvariance(distinct)


@small
def test_unordered_bags(n):
    bags = all_bags(n)
    multisets = Counter(tuple(bag.count(row) for row in range(n)) for bag in bags)
    assert sampling.count_resamples(n) == (len(bags), len(multisets))
    for counts, ways in multisets.items():
        assert sampling.multiset_probability(counts) == Fraction(ways, len(bags))


@small
def test_order_statistics_of_a_bag(n):
    bags = all_bags(n)
    for rank in range(1, n + 1):
        assert sampling.neighbour_weight(n, rank) == average(min(bag) == rank - 1 for bag in bags)
        if n % 2:
            low = average(statistics.median(bag) < rank for bag in bags)
            assert sampling.median_at_most(n, rank) == low


@pytest.mark.parametrize("n", [1, 2, 3])
def test_pairs_of_bags(n):
    pairs = list(product(map(set, all_bags(n)), repeat=2))
    assert sampling.expected_overlap(n) == average(len(a & b) for a, b in pairs)
    voters = [(0 not in a) + (0 not in b) for a, b in pairs]
    assert oob.expected_voters(n, 2) == average(voters)
    assert oob.no_voter(n, 2) == average(count == 0 for count in voters)


@pytest.mark.parametrize(("n", "copies"), [(2, 1), (2, 2), (4, 2), (5, 3), (5, 5)])
def test_a_twin_of_an_oob_row(n, copies):
    without_row = [bag for bag in all_bags(n) if 0 not in bag]
    assert oob.twin_in_bag(n, copies) == average(min(bag) < copies for bag in without_row)


@given(st.lists(st.integers(-50, 50), min_size=1, max_size=4))
def test_standard_error_is_the_deviation_of_all_bag_means(values):
    means = [average(bag) for bag in product(values, repeat=len(values))]
    assert sampling.standard_error(values) == pytest.approx(statistics.pstdev(means))


@given(st.integers(1, 200), st.integers(0, 99))
def test_draws_for_coverage_matches_drawing_one_at_a_time(n, percent):
    draws, unseen, ways = 0, 1, 1
    while 100 * unseen > (100 - percent) * ways:
        draws, unseen, ways = draws + 1, unseen * (n - 1), ways * n
    assert sampling.draws_for_coverage(n, percent / 100) == draws


@given(st.integers(2, 200), st.integers(1, 30))
def test_models_for_coverage_matches_adding_one_at_a_time(n, tenths):
    models, uncovered = 0, Fraction(n)
    while uncovered > Fraction(tenths, 10):
        models, uncovered = models + 1, uncovered - uncovered * Fraction(n - 1, n) ** n
    assert oob.models_for_coverage(n, tenths / 10) == models


@given(st.integers(2, 12), st.integers(1, 20))
def test_a_target_met_exactly_needs_nothing_more(n, steps):
    miss = Fraction(n - 1, n)
    assert sampling.draws_for_coverage(n, 1 - miss**steps) == steps
    assert oob.models_for_coverage(n, n * (1 - miss**n) ** steps) == steps


@given(st.integers(0, 80), st.integers(0, 30))
def test_poisson_copies(tenths, copies):
    rate = tenths / 10
    expected = math.exp(-rate) * rate**copies / math.factorial(copies)
    assert sampling.poisson_copies(rate, copies) == pytest.approx(expected, rel=1e-11, abs=0)
