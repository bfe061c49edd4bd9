"""What docs/solver.md says: its example runs, and the installed scikit-learn behaves as stated."""

import doctest
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import (
    BaggingClassifier,
    BaggingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)

from quizgen.solver import datasets
from quizgen.solver.bagging import BaggedClassifier

PAGE = Path(__file__).parents[2] / "docs" / "solver.md"


def test_the_example_prints_what_the_page_shows():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_library_averages_probabilities_and_breaks_ties_by_sorted_class():
    X, y = datasets.load("iris")
    forest = RandomForestClassifier(4, max_depth=1, random_state=0).fit(X, y)
    averaged = np.mean([tree.predict_proba(X) for tree in forest.estimators_], axis=0)
    assert np.array_equal(forest.predict(X), averaged.argmax(axis=1))
    tied = RandomForestClassifier(2, bootstrap=False).fit([[0], [0]], ["b", "a"])
    assert tied.predict([[0]]).tolist() == ["a"]


def test_the_library_scores_rows_without_a_voter():
    X, y = datasets.load("iris")
    with pytest.warns(UserWarning, match="OOB"):
        forest = RandomForestClassifier(2, oob_score=True, random_state=0).fit(X, y)
        regressor = RandomForestRegressor(2, oob_score=True, random_state=0).fit(X, y + 1)
    assert (forest.oob_decision_function_.sum(axis=1) == 0).any()
    assert forest.oob_score_ == (forest.oob_decision_function_.argmax(axis=1) == y).mean()
    squared_error = (regressor.oob_prediction_ - (y + 1)) ** 2
    assert (regressor.oob_prediction_ == 0).any()
    assert regressor.oob_score_ == pytest.approx(1 - squared_error.mean() / y.var())


def test_the_library_draws_other_bags_and_features():
    X, y = datasets.load("wine")
    assert RandomForestClassifier(1).fit(X, y).estimators_[0].max_features_ == 3
    assert RandomForestRegressor(1).fit(X, y).estimators_[0].max_features_ == 13
    bagged = BaggingClassifier(max_features=4, random_state=0).fit(X, y)
    assert {tree.n_features_in_ for tree in bagged.estimators_} == {4}
    plain = BaggingClassifier(random_state=0).fit(X, y)
    assert not np.array_equal(plain.estimators_samples_, BaggedClassifier(seed=0).fit(X, y).bags)
    assert (BaggingRegressor().n_estimators, RandomForestClassifier().n_estimators) == (10, 100)
