import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.datasets import load_digits, load_wine
from sklearn.linear_model import LogisticRegression

from algorithms.classifiers.logistic import Logistic, logistic_loss
from tests.samples import marks, overlapping


@pytest.mark.parametrize("c", [0.01, 1.0, 100.0])
def test_the_fit_minimises_the_plain_loss(c):
    X, y = overlapping(80)
    best = minimize(
        lambda v: logistic_loss(X, y, v[:2], v[2], c), np.zeros(3), method="Nelder-Mead", tol=1e-9
    )
    assert Logistic(c).fit(X, y).weights == pytest.approx(best.x, abs=1e-4)


@pytest.mark.parametrize("c", [0.001, 1.0, 1000.0])
@pytest.mark.parametrize(
    "data",
    [marks(100), marks(150, 4), load_wine(return_X_y=True), (np.eye(6, 40) * 9, [0, 1, 2] * 2)],
    ids=["two", "four", "wine", "wide"],
)
def test_logistic_regression_is_scikit_learns(data, c):
    X, y = data
    theirs = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-11).fit(X, y)
    ours = Logistic(c).fit(X, y)
    assert not ours.stopped
    assert ours.probabilities(X) == pytest.approx(theirs.predict_proba(X), abs=1e-4)
    assert np.atleast_2d(ours.weights)[:, :-1] == pytest.approx(theirs.coef_, rel=1e-2, abs=1e-5)


def test_logistic_regression_with_many_weights():
    X, y = load_digits(return_X_y=True)
    theirs = LogisticRegression(C=0.01, solver="newton-cg", tol=1e-8).fit(X[:300], y[:300])
    ours = Logistic(0.01).fit(X[:300], y[:300])
    assert ours.probabilities(X) == pytest.approx(theirs.predict_proba(X), abs=1e-3)
