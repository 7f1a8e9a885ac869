"""The tree, the forest and AdaBoost, at the end and at every step, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from algorithms import AdaBoost, Forest, Tree
from algorithms.errors import NoModel
from algorithms.regions import regions_on
from algorithms.regions.grid import Grid, shade_of
from algorithms.regions.rectangles import rectangle_shades
from algorithms.trees.impurity import impurity_by_threshold
from tests.samples import overlapping

GRID = Grid.over((-4.25, 4.25, -4.25, 4.25), (17, 51))  # some centres lie on thresholds


def awkward(seed):
    """Points on a lattice, with repeats under other labels; or a line of them; or a cloud."""
    random = np.random.default_rng(seed)
    count, classes = random.integers(5, 60), 2 + seed % 4
    X = [
        random.integers(-3, 4, (count, 2)),
        random.integers(-3, 4, (count, 1)) * [1, seed % 2],
        random.normal(size=(count, 2)).round(3),
    ][seed % 3]
    return X.astype(float), np.append([0, 0, 1], random.integers(0, classes, count - 3))


@pytest.mark.parametrize("seed", range(24))
def test_answers_and_probabilities_are_scikit_learns(seed):
    (X, y), Q = awkward(seed), GRID.centres()
    for ours, peer in (
        (Tree(5, seed), DecisionTreeClassifier(max_depth=5, random_state=seed)),
        (Forest(4, 6, seed), RandomForestClassifier(6, max_depth=4, random_state=seed)),
        (AdaBoost(25, seed), AdaBoostClassifier(n_estimators=25, random_state=seed)),
    ):
        ours.fit(X, y), peer.fit(X, y)
        assert np.array_equal(ours.predict(Q), peer.predict(Q))
        assert np.allclose(ours.predict_proba(Q), peer.predict_proba(Q))
        odds = np.exp(ours.scores(Q))
        assert np.allclose(odds / odds.sum(axis=1, keepdims=True), peer.predict_proba(Q))


@pytest.mark.parametrize("kind", [Tree, Forest, AdaBoost])
@pytest.mark.parametrize(("seed", "shift"), [(0, 0), (1, 0), (2, 0), (3, 1e9), (5, 1e9)])
def test_regions_shades_and_errors_are_exact_at_any_step(kind, seed, shift, monkeypatch):
    monkeypatch.setattr("algorithms.regions.rectangles._MOST_SUMS", 100)
    (X, y), grid = awkward(seed), Grid(GRID.xs + shift, GRID.ys)
    whole = kind().fit(X := X + np.array([shift, 0]), y)
    errors = dict(whole.run.curves()["training errors"].tolist())
    tests = dict(whole.run.held_out_curves(X + 0.4, y[::-1] % 2)["test errors"].tolist())
    for step in (0, 1, 2, 5, 1000):
        model = whole.at_step(step)
        assert np.array_equal(regions_on(model, grid), grid.ask_everywhere(model))
        shades = shade_of(model.predict_proba(grid.centres()).max(axis=1), len(model.classes))
        assert np.array_equal(rectangle_shades(model, grid).ravel(), shades)
        assert step == 0 or errors[model.step] == np.sum(model.predict(X) != y)
        assert step == 0 or tests[model.step] == np.sum(model.predict(X + 0.4) != y[::-1] % 2)


def test_a_tree_grows_depth_by_depth():
    X, y = overlapping(200, 3)
    model = Tree(depth=3).fit(X, y)
    for depth, step in enumerate(model.run.round_ends(), start=1):
        peer = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
        assert np.allclose(model.at_step(step).predict_proba(X), peer.predict_proba(X))
    assert depth == 3


def test_the_least_impurity_lies_at_scikit_learns_threshold():
    X, y = overlapping(120, 3)
    for values in X.T.round(1):
        nodes = DecisionTreeClassifier(max_depth=1).fit(values[:, None], y).tree_
        distinct, impurity = impurity_by_threshold(values, y)
        best = impurity.argmin()
        assert distinct[best] < nodes.threshold[0] < distinct[best + 1]
        assert impurity[best] == pytest.approx(nodes.impurity[1:] @ nodes.n_node_samples[1:] / 120)


def test_a_forest_at_a_step_is_the_smaller_forest_and_weights_are_its_resamples():
    X, y = overlapping(80, 3)
    model = Forest().fit(X, y)
    peer = RandomForestClassifier(4, max_depth=8, random_state=0).fit(X, y)
    assert np.allclose(model.at_step(4).predict_proba(X), peer.predict_proba(X))
    shares = np.bincount(y, model.run.point_weights(4))
    assert np.allclose(shares, peer.estimators_[3].tree_.value[0, 0])


@pytest.mark.parametrize("classes", [2, 3])
def test_boosting_rounds_are_scikit_learns(classes):
    X, y = overlapping(90, classes)
    model = AdaBoost(20).fit(X, y)
    peer = AdaBoostClassifier(n_estimators=20, random_state=0).fit(X, y)
    assert np.allclose(model.run.weighted_errors, peer.estimator_errors_)
    assert np.allclose([stump.weight for stump in model.members], peer.estimator_weights_)
    for number, staged in enumerate(peer.staged_predict(X), start=1):
        assert np.array_equal(model.at_step(number).predict(X), staged)
        wrong = peer.estimators_[number - 1].predict(X) != y
        epsilon = model.run.point_weights(number)[wrong].sum()
        assert epsilon == pytest.approx(peer.estimator_errors_[number - 1])


def test_boosting_ends_at_a_perfect_stump_and_cannot_start_on_xor():
    assert AdaBoost().fit([[0], [1]], [0, 1]).run.weighted_errors == (0,)
    with pytest.raises(NoModel, match="better than a guess"):
        AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("most_sums", [0, 1e9])
def test_every_stump_is_scikit_learns(seed, most_sums, monkeypatch):
    monkeypatch.setattr("algorithms.trees.growing._MOST_SUMS", most_sums)
    random = np.random.default_rng(seed)
    X = random.normal(size=(80, 1 + seed % 5)).round(1 + seed % 3) * 10.0 ** (seed % 6 - 2)
    y = (X[:, 0] > 0) + (random.random(80) < 0.1) * (seed % 3) ^ (random.random(80) < 0.05)
    ours = AdaBoost(60, seed).fit(X, y).members
    theirs = AdaBoostClassifier(n_estimators=60, random_state=seed).fit(X, y).estimators_
    for stump, peer in zip(ours, theirs, strict=True):
        assert stump.nodes.feature[0] == peer.tree_.feature[0]
        assert stump.nodes.threshold[0] == peer.tree_.threshold[0]


def test_a_forest_grown_on_two_threads_is_scikit_learns():
    X, y = overlapping(1200, 3)
    X, Q = X.round(3), GRID.centres()
    peer = RandomForestClassifier(13, max_depth=8, random_state=5).fit(X, y)
    assert np.allclose(Forest(8, 13, 5).fit(X, y).predict_proba(Q), peer.predict_proba(Q))
