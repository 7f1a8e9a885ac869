import numpy as np

from algorithms.classifiers import CLASSIFIERS


def test_a_tree_parts_neighbours_in_clusters_that_lie_far_apart():
    X = np.add.outer([0, 1e12, 1e20], [0, 1e5, 2e5, 3e5]).reshape(-1, 1)
    y = np.arange(len(X)) % 2
    assert np.array_equal(CLASSIFIERS["tree"](depth=20).fit(X, y).predict(X), y)
