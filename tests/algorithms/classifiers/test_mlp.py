"""The network against finite differences and scikit-learn, and the record of its training."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from algorithms import MLP
from algorithms.models.training_run import Ending
from algorithms.network import ACTIVATIONS, Network
from algorithms.solvers.backpropagation import Backpropagation
from tests.algorithms.classifiers.peer_network import train_from_our_start
from tests.samples import overlapping, separate, spirals


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("sizes", "classes"), [((2, 3, 1), 2), ((2, 4, 3, 4, 2, 3), 3)])
def test_the_gradient_is_the_slope_of_the_loss(activation, sizes, classes):
    (X, y), network = overlapping(20, classes), Network.random(sizes, activation, 1)

    def loss(change):
        moved = replace(network, parameters=network.parameters + change)
        return moved.losses(X, y).mean() + 0.15 * sum((W**2).sum() for W, _ in moved.layers)

    slopes = [(loss(h) - loss(-h)) / 2e-6 for h in 1e-6 * np.eye(len(network.parameters))]
    backpropagation = Backpropagation(network, 0.3)
    Z = np.column_stack([X, np.ones(len(X))])
    assert backpropagation.gradient(Z, backpropagation.targets(y)) == pytest.approx(
        slopes, abs=1e-7
    )


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("classes", [2, 4])
def test_from_the_same_start_scikit_learn_reaches_the_same_weights(activation, classes):
    X, y = overlapping(60, classes)
    ours = MLP(5, layers=2, activation=activation, decay=0.01, epochs=25).fit(X, y)
    theirs = MLPClassifier(
        (5, 5), activation.replace("sigmoid", "logistic"), alpha=0.6, learning_rate_init=0.03
    )
    train_from_our_start(theirs, ours, X, y)
    for (W, _), expected in zip(ours.network.layers, theirs.coefs_, strict=True):
        assert pytest.approx(expected, abs=1e-7) == W.T
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-7)
    expected = log_loss(y, theirs.predict_proba(X))
    assert ours.run.curves()["training loss"][-1] == pytest.approx([25, expected])


@pytest.mark.parametrize("points", [200, 500])
@pytest.mark.parametrize("seed", range(4))
def test_two_layers_learn_two_spirals(points, seed):
    model = MLP(layers=2, seed=seed).fit(*spirals(points, seed))
    assert model.score(*spirals(1000, seed + 10)) > 0.96


def test_an_easy_fit_stops_early_but_not_while_a_point_is_wrong():
    easy = MLP().fit(*separate(200))
    assert easy.converged and easy.run.length < 50
    X, y = separate(3000)
    hard = MLP(epochs=5).fit(np.vstack([X, X[:1]]), np.append(y, 1 - y[0]))
    assert hard.run.last.loss < 0.01 and hard.run.ending == Ending.FINISHED


def test_a_long_run_keeps_little_and_still_reaches_every_epoch():
    X, y = overlapping(8)
    X, y = np.vstack([X, X]), np.append(y, 1 - y)  # which no network fits
    tracemalloc.start()
    model = MLP(100, layers=3, batch=6, epochs=300).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6 < 300 * model.network.parameters.nbytes
    shorter = MLP(100, layers=3, batch=6, epochs=37).fit(X, y)
    assert np.array_equal(model.at_step(37).network.parameters, shorter.network.parameters)


@pytest.mark.parametrize("epochs", [7, 45])
def test_another_limit_carries_on_as_a_fresh_fit_would(epochs):
    X, y = overlapping(150)
    earlier = MLP(epochs=20).fit(X, y)
    *_, carried = MLP(epochs=epochs).fit_in_steps(X, y, 1, earlier)
    fresh = MLP(epochs=epochs).fit(X, y)
    assert carried.run.kept[5] is earlier.run.kept[5]
    assert np.array_equal(*(it.run.curves()["training loss"] for it in (carried, fresh)))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("scale", [1e-100, 1e4, 1e99])
def test_awkward_units_are_not_rescaled_but_remarked_on(activation, scale):
    X, y = overlapping(60)
    model = MLP(layers=4, activation=activation, rate=10, epochs=20).fit(X * scale, y)
    assert np.isfinite(model.predict_proba(X * scale)).all()
    assert "Standardise" in model.remark() and not MLP(epochs=1).fit(X, y).remark()
