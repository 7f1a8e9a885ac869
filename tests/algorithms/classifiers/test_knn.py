import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from algorithms import KNN, decision_regions
from algorithms.classifiers.knn import knn_rule
from tests.samples import overlapping


@pytest.mark.parametrize("k", [1, 2, 4, 7, 100])
@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1)])
@pytest.mark.parametrize("features", [2, 15])
def test_the_model_equals_the_plain_rule(k, metric, p, features):
    random = np.random.default_rng(k)
    X, Q, y = *random.normal(size=(2, 80, features)), random.integers(0, 4, 80)
    assert KNN(k, metric).fit(X, y).predict(Q).tolist() == [knn_rule(X, y, q, k, p) for q in Q]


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
