"""Feature subsampling, against every set of candidates and scikit-learn's trees."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from quizgen.solver import features

nodes = st.lists(st.integers(0, 9), min_size=3, max_size=3).filter(any)


def share(events):
    happened = list(events)
    return Fraction(sum(happened), len(happened))


@pytest.mark.parametrize("d", range(1, 8))
def test_every_set_of_candidates(d):
    for k in range(1, d + 1):
        offers = list(combinations(range(1, d + 1), k))
        assert features.informative_candidate(d, k, 0) == 0
        for j in range(1, d + 1):
            assert features.informative_candidate(d, k, j) == share(min(o) <= j for o in offers)
            assert features.root_winner(d, k, j) == share(min(o) == j for o in offers)
        twice = product(offers, repeat=2)
        assert features.never_offered(d, k, 2) == share(1 not in a + b for a, b in twice)


@given(st.integers(1, 130))
def test_candidate_counts_match_scikit_learn(d):
    for rule, setting in {"sqrt": "sqrt", "log2": "log2", "third": 1 / 3}.items():
        tree = DecisionTreeClassifier(max_features=setting).fit(np.zeros((2, d)), [0, 1])
        assert features.candidate_count(d, rule) == tree.max_features_


@given(nodes, nodes)
def test_gini_matches_a_fitted_stump(left, right):
    X = np.repeat([0, 1], [sum(left), sum(right)]).reshape(-1, 1)
    y = np.repeat([0, 1, 2, 0, 1, 2], left + right)
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    leaves = tree.children_left == -1
    after = np.average(tree.impurity[leaves], weights=tree.n_node_samples[leaves])
    assert float(features.gini(np.add(left, right))) == pytest.approx(tree.impurity[0])
    assert float(features.split_gini([left, right])) == pytest.approx(after)
