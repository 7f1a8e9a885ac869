import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import LDA, Fisher, decision_regions
from algorithms.classifiers.fisher import fisher_rule
from tests.samples import overlapping

IRIS, SPECIES = load_iris(return_X_y=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_model_equals_the_plain_rule(seed):
    random = np.random.default_rng(seed)
    y = np.repeat([0, 1], [15, 40])
    X = (random.normal(size=(55, 1 + seed)) + y[:, None]) @ random.normal(size=(1 + seed, 1 + seed))
    w, b = fisher_rule(X[y == 0], X[y == 1])
    expected = np.append(w, b) / np.linalg.norm(w)
    assert Fisher("midpoint").fit(X, y).weights == pytest.approx(expected)


def test_rounding_parts_no_classes_with_equal_means():
    X = np.array([[0.1, 0.2], [0.3, 0.5], [0.3, 0.2], [0.1, 0.5], [0.9, 0.1], [0.8, 0.7]])
    regions = decision_regions(Fisher().fit(X, [0, 0, 1, 1, 2, 2]), (-2, 2, -2, 2), (65, 65))
    assert set(regions.ravel()) == {0, 2}


def test_setosa_against_versicolor():
    w = Fisher().fit(IRIS[:100], SPECIES[:100]).weights[:-1]
    assert np.linalg.norm(w) == pytest.approx(1)
    assert w / w[0] == pytest.approx([1, 5.904, -7.130, -10.104], abs=1e-3)


def test_all_of_iris():
    wrong = Fisher().fit(IRIS, SPECIES).predict(IRIS) != SPECIES
    assert (np.flatnonzero(wrong) + 1).tolist() == [71, 84, 134]


@pytest.mark.parametrize("classes", [2, 4])
def test_agrees_with_scikit_learn_on_unequal_classes(classes):
    X, y = overlapping(400, classes)
    kept = (y > 0) | (np.arange(400) < 100)
    X, y, Q = X[kept] @ [[1, 0.5], [0, 2]], y[kept], overlapping(500, seed=1)[0]
    theirs = LinearDiscriminantAnalysis().fit(X, y)
    ours = Fisher().fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.995
    first = theirs.scalings_[:, 0] / np.linalg.norm(theirs.scalings_[:, 0])
    assert abs(ours.projection()[1] @ first) == pytest.approx(1)


def test_the_thresholds_by_hand():
    X, y = [[0], [2], [4], [6], [4], [6]], [0, 0, 1, 1, 1, 1]
    variance = 6 / (6 - 2)
    assert Fisher("midpoint").fit(X, y).weights == pytest.approx([1, -3])
    assert Fisher().fit(X, y).weights == pytest.approx([1, -3 + variance * np.log(2) / 4])


def test_one_point_a_class_gives_the_bisector():
    weights = Fisher().fit([[0.5, 0.6], [0.6, 0.5]], [0, 1]).weights
    assert weights == pytest.approx([0.5**0.5, -(0.5**0.5), 0])


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0], [1], [1]], "ABB"),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], "AABB"),
        ([[0, 0], [5, 1], [2, 7]], "ABC"),
        ([[0, 0], [0, 1], [0, 5], [0, 6], [1, 0], [1, 6]], "AABBCC"),
    ],
)
@pytest.mark.parametrize("shift", [0, 0.1, 1e6])
def test_a_direction_without_scatter_is_used(X, y, shift):
    X = np.array(X) * 0.3 + shift
    assert Fisher().fit(X, list(y)).predict(X).tolist() == list(y)


@pytest.mark.parametrize("shift", [0, 0.7, 1e6])
def test_equal_means_get_a_sentence(shift):
    X = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]) * 0.1 + shift
    with pytest.raises(ValueError, match="means are equal, so no direction"):
        Fisher().fit(X, [0, 0, 1, 1])


@pytest.mark.parametrize("shift", [0, 1e6])
def test_points_on_a_line_give_w_along_it(shift):
    x = np.array([0.1, 0.2, 0.7, 1.1, 1.3, 2.9])
    w = Fisher().fit(np.column_stack([x, 3 * x]) + shift, [0, 0, 0, 1, 1, 1]).weights
    assert w[:2] == pytest.approx(np.array([1, 3]) / 10**0.5)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("scale", "shift"), [(0.01, 0.1), (1, 1e6), (1e-9, 0), (1e12, 0)])
def test_answers_do_not_change_with_a_shift_or_a_scale(classes, scale, shift):
    X, y = overlapping(200, classes)
    moved = X * scale + shift
    assert np.array_equal(Fisher().fit(moved, y).predict(moved), Fisher().fit(X, y).predict(X))


def test_constant_and_repeated_columns_change_nothing():
    X, y = overlapping(100, 3)
    padded = np.column_stack([X, X[:, 0], np.full(100, 0.3)])
    assert np.array_equal(Fisher().fit(padded, y).predict(padded), Fisher().fit(X, y).predict(X))


@pytest.mark.parametrize("seed", range(30))
def test_answers_do_not_depend_on_each_features_units(seed):
    random = np.random.default_rng(seed)
    X, y = overlapping(90, 2 + seed % 2, seed)
    # A third feature that is noise, a repeat, a constant, or the class itself.
    extra = [random.normal(size=90), X[:, 0], np.ones(90), y, y == 1][seed % 5]
    X = np.column_stack([X, extra])
    moved = (X + random.choice([0, 1e3], 3)) * 10.0 ** random.integers(-20, 20, 3)
    assert np.array_equal(Fisher().fit(moved, y).predict(moved), Fisher().fit(X, y).predict(X))
    ours, plain = (LDA(1).fit(points, y).transform(points)[:, 0] for points in (moved, X))
    assert abs(np.corrcoef(ours, plain)[0, 1]) == pytest.approx(1, abs=1e-6)


def test_timestamps_hide_no_other_feature():
    random = np.random.default_rng(0)
    y = np.arange(40) % 2
    X = np.column_stack([1.7e15 + random.integers(0, 3e13, 40), 6 * y + random.normal(0, 0.5, 40)])
    assert np.array_equal(Fisher().fit(X, y).predict(X), y)
    along = LDA(1).fit(X, y).transform(X)[:, 0]
    assert abs(np.corrcoef(along, y)[0, 1]) > 0.98


def test_a_singular_scatter_is_the_limit_of_a_ridge_in_the_features_own_units():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(6, 9)) * 10.0 ** random.integers(-1, 2, 9), np.arange(6) % 2
    means = np.array([X[y == c].mean(axis=0) for c in (0, 1)])
    S_W = (X - means[y]).T @ (X - means[y])
    w = np.linalg.solve(S_W + 1e-8 * np.eye(9), means[1] - means[0])
    assert Fisher().fit(X, y).weights[:-1] == pytest.approx(w / np.linalg.norm(w), abs=1e-4)
