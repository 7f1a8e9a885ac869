from fractions import Fraction

import numpy as np
import pytest

from algorithms import KNN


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
