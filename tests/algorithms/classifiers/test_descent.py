import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import Lasso, LogisticRegression, Ridge, SGDClassifier
from sklearn.metrics import hinge_loss, log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from algorithms import GradientDescent
from algorithms.margin_losses import LOSSES
from algorithms.models.training_run import Ending
from tests.samples import marks, overlapping

X, y = overlapping(100)
SIGNS = 2 * y - 1


def weights_of(peer):
    return np.append(peer.coef_, peer.intercept_)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("classes", [2, 4])
def test_the_gradient_is_the_numerical_one(loss, classes):
    objective = (
        GradientDescent(loss, alpha=0.3, limit=1).fit(*overlapping(50, classes)).run.objective
    )
    W = np.random.default_rng(0).normal(size=(len(objective.Y), 3))
    numerical = approx_fprime(W.ravel(), lambda w: objective.value(w.reshape(W.shape)).sum())
    assert objective.gradient(W).ravel() == pytest.approx(numerical, abs=1e-6)


def test_the_first_step_by_hand():
    model = GradientDescent(rate=2).fit([[1, 2], [3, -1], [0, 4]], [0, 1, 1])
    assert model.run.losses[0] == pytest.approx(np.log(2))
    assert model.at_step(1).weights == pytest.approx([2 / 3, 1 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("settings", "peer"),
    [
        ({}, LogisticRegression(C=1, tol=1e-9)),
        ({"penalty": "none"}, LogisticRegression(C=1e12, tol=1e-9)),
        ({"loss": "squared", "alpha": 0.5}, Ridge(50)),
        ({"loss": "squared", "penalty": "l1", "alpha": 0.25}, Lasso(0.25, tol=1e-9)),
    ],
)
def test_the_optimum_is_scikit_learns(settings, peer):
    model, expected = GradientDescent(**settings).fit(X, y), weights_of(peer.fit(X, SIGNS))
    assert model.converged
    assert model.weights == pytest.approx(expected, abs=1e-3)
    assert np.array_equal(model.weights == 0, expected == 0)


def test_l1_drops_the_features_that_are_noise():
    noisy = np.column_stack([X[:, 0], np.random.default_rng(1).normal(0, 0.3, (100, 3))])
    model = GradientDescent(penalty="l1", alpha=0.05).fit(noisy, y)
    assert (model.weights[:4] == 0).tolist() == [False, True, True, True]
    chance = 1 / (1 + np.exp(-model.decision_function(noisy)))
    assert model.run.losses[-1] == pytest.approx(log_loss(y, chance) + 0.05 * abs(model.weights[0]))


@pytest.mark.parametrize("method", ["batch", "stochastic"])
def test_the_hinge_comes_to_the_svms_objective(method):
    peer = SVC(kernel="linear", C=1, tol=1e-8).fit(X, y)
    least = hinge_loss(y, peer.decision_function(X)) + 0.005 * np.sum(peer.coef_**2)
    model = GradientDescent("hinge", 1, method, 10, "falling", limit=3000).fit(X, y)
    assert least - 1e-7 <= model.run.best.loss <= least * 1.001


def test_more_classes_are_each_trained_against_the_rest():
    X, y = overlapping(100, 4)
    peer = OneVsRestClassifier(LogisticRegression(C=1, tol=1e-9)).fit(X, y)
    expected = np.array([weights_of(one) for one in peer.estimators_])
    assert GradientDescent().fit(X, y).weights == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("loss", "name"), [("logistic", "log_loss"), ("hinge", "hinge"), ("squared", "squared_error")]
)
def test_stochastic_steps_are_those_of_scikit_learn(loss, name):
    model = GradientDescent(loss, 0.03, "stochastic", limit=200).fit(X, y)
    order = np.concatenate([model.run.step(step).rows for step in range(1, 201)])
    assert sorted(order[:100]) == sorted(order[100:]) == list(range(100))
    peer = SGDClassifier(name, alpha=0.01, learning_rate="constant", eta0=0.03, shuffle=False)
    peer.partial_fit(X[order], y[order], classes=[0, 1])
    assert model.at_step(200).weights == pytest.approx(weights_of(peer))
    assert list(model.run.round_ends()) == [100, 200]


def test_the_squared_loss_diverges_just_past_two_over_the_curvature():
    Z = np.column_stack([X, np.ones(100)])
    edge = 2 / np.linalg.eigvalsh(Z.T @ Z / 100).max()
    below, above = (
        GradientDescent("squared", share * edge, penalty="none").fit(X, y) for share in (0.97, 1.03)
    )
    assert below.converged and not below.remark()
    assert above.run.ending == Ending.DIVERGED and above.remark().startswith("Diverged")


@pytest.mark.parametrize(("rate", "words"), [(8, "does not settle"), (50, "Diverged")])
def test_a_bounded_loss_that_swings_says_so(rate, words):
    assert words in GradientDescent(rate=rate).fit(X, y).remark()


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("method", ["batch", "stochastic"])
@pytest.mark.parametrize("scale", [1e-12, 1, 1e6, 1e90])
def test_the_automatic_rate_never_diverges_and_a_wild_one_stays_finite(loss, method, scale):
    model = GradientDescent(loss, method=method).fit(X * scale, y)
    assert model.run.ending != Ending.DIVERGED
    assert np.isfinite(GradientDescent(loss, 1e6, method).fit(X * scale, y).weights).all()


@pytest.mark.parametrize("points", [marks(100)[0], X + 1e6, X * 1e-9])
def test_slow_progress_is_not_taken_for_convergence(points):
    model = GradientDescent(penalty="none").fit(points, y)
    assert not model.converged and "Standardise" in model.remark()


def test_a_long_run_keeps_few_records_and_replays_the_rest():
    model = GradientDescent(method="stochastic", limit=20_000).fit(X, y)
    assert model.run.length == 20_000 and len(model.run.records) < 2000
    assert len(set(np.diff(model.run.curves()["loss"][:, 0]))) == 1
    short = GradientDescent(method="stochastic", limit=2051).fit(X, y)
    assert np.array_equal(model.at_step(2051).weights, short.at_step(2051).weights)


@pytest.mark.parametrize(("first", "second"), [(701, 1500), (1500, 701)])
def test_another_limit_carries_the_run_on_or_cuts_it(first, second):
    earlier, afresh = (GradientDescent("hinge", limit=n).fit(X, y) for n in (first, second))
    *_, later = GradientDescent("hinge", limit=second).fit_in_steps(X, y, 1, earlier)
    assert later.run.records[600] is earlier.run.records[600]
    assert np.array_equal(later.run.losses, afresh.run.losses)
