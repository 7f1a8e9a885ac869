from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

from algorithms import KNN, decision_regions
from tests.samples import overlapping


def by_the_book(X, y, query, k, power):
    """The definition, in exact arithmetic on whole numbers."""
    distances = [sum(abs(a - b) ** power for a, b in zip(x, query, strict=True)) for x in X]
    kth = sorted(distances)[min(k, len(X)) - 1]
    share = Fraction(min(k, len(X)) - sum(d < kth for d in distances), distances.count(kth))

    def standing(c):
        own = [d for d, label in zip(distances, y, strict=True) if label == c]
        return -sum(1 if d < kth else share for d in own if d <= kth), min(own), c

    return min(set(y), key=standing)


@pytest.mark.parametrize("seed", range(40))
def test_ties_follow_the_definition_in_any_row_order_and_at_any_scale(seed):
    random = np.random.default_rng(seed)
    n, k, power = random.integers(2, 30), int(random.integers(1, 9)), 1 + seed % 2
    X, y = random.integers(0, 4, (n, 2 + seed % 3)), random.integers(0, 3, n)
    Q = random.integers(0, 4, (25, X.shape[1]))
    expected = [by_the_book(X.tolist(), y.tolist(), q, k, power) for q in Q.tolist()]
    order, model = random.permutation(n), KNN(k, ["manhattan", "euclidean"][power - 1])
    for scale, shift in ((1, 0), (0.1, 0.3), (0.01, 1e6)):
        model.fit(X[order] * scale + shift, y[order])
        assert model.predict(Q * scale + shift).tolist() == expected


@pytest.mark.parametrize("k", [1, 5, 15])
def test_agrees_with_scikit_learn(k):
    (X, y), Q = overlapping(300), overlapping(200, seed=1)[0]
    ours, theirs = KNN(k).fit(X, y), KNeighborsClassifier(k).fit(X, y)
    assert np.array_equal(ours.predict(Q), theirs.predict(Q))
    (rows, distances), (their_distances, their_rows) = ours.neighbors(Q), theirs.kneighbors(Q)
    assert np.array_equal(rows, their_rows)
    assert distances == pytest.approx(their_distances)


def test_weights_multiply_the_squared_differences():
    model = KNN(2, feature_weights=[4, 1]).fit([[1, 0], [0, 1.5]], ["a", "b"])
    rows, distances = model.neighbors([[0, 0]])
    assert (rows.tolist(), distances.tolist()) == ([[1, 0]], [[1.5, 2]])
    with pytest.raises(ValueError, match="one weight for each of the 2 features"):
        KNN(feature_weights=[1]).fit([[1, 0]], [0])


def test_neighbours_include_each_of_several_equal_points():
    rows, distances = KNN(3).fit([[0, 0], [5, 5], [0, 0], [1, 0]], [0, 1, 1, 0]).neighbors([[0, 0]])
    assert (sorted(rows[0]), distances.tolist()) == ([0, 2, 3], [[0, 0, 1]])


def test_the_default_has_a_boundary_from_the_second_point():
    regions = decision_regions(KNN().fit([[-1, 0], [1, 0]], [0, 1]), (-2, 2, -1, 1), (1, 4))
    assert regions.tolist() == [[0, 0, 1, 1]]


def test_with_fewer_than_k_points_all_vote_and_it_says_so():
    model = KNN(5).fit([[0, 0], [1, 0], [3, 3]], ["a", "a", "b"])
    assert not decision_regions(model, (-5, 5, -5, 5), (40, 40)).any()
    assert model.remark() == "All 3 points vote, so the majority wins everywhere. Lower k."
    assert KNN(1).fit([[0, 0], [1, 0], [3, 3]], ["a", "a", "b"]).remark() == ""


def test_equally_near_points_give_one_answer_in_either_order():
    assert KNN().fit([[1, 0], [0, 1]], ["A", "B"]).predict([[0, 0]]) == ["A"]
    assert KNN().fit([[0, 1], [1, 0]], ["B", "A"]).predict([[0, 0]]) == ["A"]


@pytest.mark.parametrize("labels", ["AB", "BA"])
def test_a_tied_vote_goes_to_the_nearest_member(labels):
    assert KNN(2).fit([[0, 0], [10, 0]], list(labels)).predict([[1, 0]]) == [labels[0]]


def test_rounding_settles_no_tie_on_iris():
    X, y = load_iris(return_X_y=True)
    answers = [KNN(5).fit(s * X[:, :2], y).predict(s * X[:, :2]) for s in (1, 10)]
    assert np.array_equal(*answers)


@pytest.mark.parametrize("features", [2, 12])
@pytest.mark.parametrize("k", [1, 5])
def test_one_huge_cell_makes_no_other_distances_equal(features, k):
    random = np.random.default_rng(0)
    X, Q, y = *random.normal(size=(2, 60, features)), random.integers(0, 3, 60) % 2
    expected = KNeighborsClassifier(k).fit(X[1:], y[1:]).predict(Q)
    X[0, 0] = 1e20
    assert np.array_equal(KNN(k).fit(X, y).predict(Q), expected)
    assert np.array_equal(KNN().fit(X, y).predict(X), y)


def test_regions_beside_a_huge_cell_are_those_without_it():
    X, y = overlapping(500)
    expected = decision_regions(KNN(3).fit(X[1:], y[1:]), (-3, 3, -3, 3), (70, 90))
    X[0, 1] = -1e20
    assert np.array_equal(decision_regions(KNN(3).fit(X, y), (-3, 3, -3, 3), (70, 90)), expected)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("start", "step"), [(1e20, 0), (1.7e15, 1), (1.7e12 + 0.1, 1000)])
def test_a_huge_column_makes_no_other_distances_equal(metric, start, step):
    random = np.random.default_rng(0)
    points = np.column_stack([random.integers(0, 9, 600) * step, random.normal(0, 3, 600)])
    y, (X, Q) = random.integers(0, 2, 300), np.split(points, 2)
    expected = KNeighborsClassifier(3, metric=metric).fit(X, y).predict(Q)
    shift = np.array([start, 0])
    assert np.array_equal(KNN(3, metric).fit(X + shift, y).predict(Q + shift), expected)


def test_standardising_settles_no_tie_on_iris():
    X, y = load_iris(return_X_y=True)
    X, Z = X[:, :2], (X[:, :2] - X[:, :2].mean(axis=0)) / 0.7
    assert np.array_equal(KNN(5).fit(Z, y).predict(Z), KNN(5).fit(X, y).predict(X))
