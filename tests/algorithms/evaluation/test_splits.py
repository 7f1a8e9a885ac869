import numpy as np

from algorithms.evaluation.splits import folds, stratified_split


def test_splits_are_stratified_and_seeded():
    y = np.repeat([0, 1, 2], [100, 20, 1])
    test = stratified_split(y, 0.3, 4)
    assert np.bincount(y[test], minlength=3).tolist() == [30, 6, 0]
    assert np.array_equal(test, stratified_split(y, 0.3, 4))
    assert not np.array_equal(test, stratified_split(y, 0.3, 5))
    parts = folds(y, 5)
    assert np.all(np.sum(parts, axis=0) == 1)
    assert all(np.bincount(y[part])[:2].tolist() == [20, 4] for part in parts)


def test_a_split_does_not_follow_data_made_with_the_same_seed():
    x = np.random.default_rng(0).random(1000)
    assert abs(x[stratified_split(np.zeros(1000, int), 0.3, 0)].mean() - 0.5) < 0.05
