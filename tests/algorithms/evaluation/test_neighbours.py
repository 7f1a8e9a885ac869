import numpy as np
import pytest

from algorithms import KNN, knn_error_rates
from tests.samples import KINDS, overlapping


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "classes"), [(9, 2), (150, 2), (150, 4)])
def test_all_k_at_once_equal_one_k_at_a_time(kind, n, classes):
    (X, y), (Q, truth) = KINDS[kind](n, classes), KINDS[kind](80, classes + 1, seed=1)
    names = np.array(list("abcde"))
    expected = [np.mean(KNN(k).fit(X, y).predict(Q) != truth) for k in range(1, 22, 2)]
    assert knn_error_rates(X, names[y], Q, names[truth], 22).tolist() == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["overlapping", "lattice"])
def test_leave_one_out_equals_really_leaving_each_out(kind):
    (X, y), ks = KINDS[kind](60, 3), np.array([1, 2, 7, 80])
    expected = [
        np.mean(
            [
                KNN(k).fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]]) != y[i]
                for i in range(60)
            ]
        )
        for k in ks
    ]
    assert KNN().fit(X, y).left_out_losses(X, y, ks) == pytest.approx(expected)


def test_error_rates_name_bad_input():
    X, y = overlapping(10)
    with pytest.raises(ValueError, match="kmax must be"):
        knn_error_rates(X, y, X, y, 0)
    with pytest.raises(ValueError, match="one label for each"):
        knn_error_rates(X, y, X, y[:5], 3)
