import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from algorithms import Perceptron
from algorithms.geometry.hulls import shortest_segment
from algorithms.geometry.proofs import common_point, margin_through_origin, widest_line
from tests.samples import overlapping, separate


@pytest.mark.parametrize("seed", range(10))
def test_a_common_point_blames_a_few_points_that_suffice(seed):
    X, y = overlapping(60, seed=seed)
    A, B = X[y == 0] + 1e3, X[y == 1] + 1e3
    found = common_point(A, B)
    a, b = A[found.rows[0]], B[found.rows[1]]
    assert len(a) + len(b) <= 4
    for points, shares in zip((a, b), found.shares, strict=True):
        assert (shares.sum(), shares @ points) == (pytest.approx(1), pytest.approx(found.place))


def test_the_widest_line_is_the_hard_margin_machines():
    X, y = separate(40)
    machine = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
    theirs = np.append(machine.coef_, machine.intercept_) / np.linalg.norm(machine.coef_)
    assert widest_line(*shortest_segment(X[y == 0], X[y == 1])) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_the_margin_is_right_and_bounds_the_updates(seed):
    X, y = separate(30, seed=seed)
    yz = np.column_stack([X + seed, np.ones(30)]) * (2 * y - 1)[:, None]
    limits = {"type": "ineq", "fun": lambda w: yz @ w - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(3), constraints=limits, tol=1e-12).x
    margin = margin_through_origin(yz)
    assert margin == pytest.approx(1 / np.linalg.norm(shortest), rel=1e-4)
    radius = np.linalg.norm(yz, axis=1).max()
    assert Perceptron().fit(X + seed, y).run.length <= (radius / margin) ** 2
