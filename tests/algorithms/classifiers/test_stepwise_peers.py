"""The models that train in steps, against scikit-learn's steps on awkward data."""

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.neural_network import MLPClassifier

from algorithms import MLP, GradientDescent, Perceptron
from tests.algorithms.classifiers.peer_network import train_from_our_start
from tests.samples import overlapping

WARPS = {
    "tiny": lambda X, y: (X * 1e-6, y),
    "huge": lambda X, y: (X * 1e4, y),
    "unlike scales": lambda X, y: (X * [1e3, 1e-3], y),
    "far from the origin": lambda X, y: (X + 1e3, y),
    "duplicates that disagree": lambda X, y: (np.vstack([X, X[:9]]), np.r_[y, 1 - y[:9]]),
    "a class of one": lambda X, y: (X, (np.arange(len(y)) == 3) * 1),
    "a constant feature": lambda X, y: (X * [1, 0] + [0, 7.3], y),
}


@pytest.fixture(params=WARPS)
def points(request):
    return WARPS[request.param](*overlapping(40))


def weights_of(theirs):
    return np.r_[theirs.coef_[0], theirs.intercept_]


def test_the_perceptron_ends_where_scikit_learns_does(points):
    ours = Perceptron(passes=20).fit(*points)
    theirs = linear_model.Perceptron(max_iter=20, tol=None, shuffle=False).fit(*points)
    assert ours.at_step(ours.run.length).weights == pytest.approx(weights_of(theirs), 1e-9, 0)
    assert ours.score(*points) >= theirs.score(*points)


@pytest.mark.parametrize(("loss", "name"), [("logistic", "log_loss"), ("hinge", "hinge")])
def test_a_stochastic_pass_is_scikit_learns(points, loss, name):
    X, y = points
    ours = GradientDescent(loss, method="stochastic", limit=len(y)).fit(X, y)
    order = [ours.run.step(number + 1).rows[0] for number in range(len(y))]
    rate = ours.settings_in_use()["rate"]
    theirs = linear_model.SGDClassifier(name, alpha=0.01, learning_rate="constant", eta0=rate)
    theirs.set_params(shuffle=False).partial_fit(X[order], y[order], classes=[0, 1])
    assert ours.at_step(len(y)).weights == pytest.approx(weights_of(theirs), 1e-6, 0)


def test_the_network_makes_scikit_learns_first_epochs(points):
    X, y = points
    ours = MLP(5, decay=0, epochs=10).fit(X, y)
    theirs = MLPClassifier(5, "tanh", alpha=0, learning_rate_init=0.03)
    train_from_our_start(theirs, ours, X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-6)
