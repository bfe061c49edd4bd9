"""The simulations fit what scikit-learn fits, and recover what was planted."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from quizgen.errors import ImpossibleValue
from quizgen.solver.simulation import LEARNERS, NEIGHBOURS, Runs, curve_runs, forest_runs

LIBRARY = {
    "tree": DecisionTreeRegressor(),
    "stump": DecisionTreeRegressor(max_depth=1),
    "neighbours": KNeighborsRegressor(NEIGHBOURS),
    "line": LinearRegression(),
}
CURVE = {"rows": 30, "noise": 4, "models": 20, "sets": 300, "seed": 1}


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_learner_predicts_as_the_library_does_on_bags(learner):
    random = np.random.RandomState(0)
    x, y, inputs = np.sort(random.rand(25)), random.randn(25), random.rand(15)
    bags = np.sort(random.randint(0, 25, (30, 25)))
    expected = [LIBRARY[learner].fit(x[bag, None], y[bag]).predict(inputs[:, None]) for bag in bags]
    np.testing.assert_allclose(LEARNERS[learner](x[bags], y[bags], inputs), expected, atol=1e-9)


def test_planted_bias_variance_and_covariance_are_recovered_from_few_training_sets():
    random, inputs = np.random.RandomState(0), 50_000
    members = 1.5 + 2 * random.randn(4, 1, inputs) + 3 * random.randn(4, 3, inputs)
    assert Runs(np.zeros(inputs), members).member() == pytest.approx((2.25, 13, 4), abs=0.15)


def test_an_ensembles_parts_sum_to_its_squared_error():
    _, bagged = curve_runs("stump", **CURVE)
    direct = np.mean((bagged.members.mean(axis=1) - bagged.truth) ** 2)
    assert sum(bagged.ensemble()) == pytest.approx(direct)


def test_an_unpruned_tree_repeats_the_noise_and_bagging_halves_that():
    single, bagged = (runs.ensemble() for runs in curve_runs("tree", **CURVE))
    assert single.variance == pytest.approx(4, rel=0.1)
    assert bagged.variance / single.variance == pytest.approx(0.5, abs=0.05)


def test_one_candidate_among_useless_features_lowers_covariance_and_raises_bias():
    data = {"features": 5, "useful": 1, "rows": 40, "noise": 4, "sets": 30, "seed": 1}
    plain, forest = (forest_runs(candidates=k, **data).member() for k in (5, 1))
    assert forest.covariance < plain.covariance
    assert forest.bias_squared > plain.bias_squared


@pytest.mark.parametrize(
    ("name", "value"), [("rows", 5), ("rows", 10**9), ("noise", -1), ("models", 1), ("seed", -1)]
)
def test_an_impossible_value_is_named(name, value):
    with pytest.raises(ImpossibleValue, match=f"{name}={value}"):
        curve_runs("line", **CURVE | {name: value})
