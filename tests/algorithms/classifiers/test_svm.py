import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.svm import SVC

from algorithms.classifiers.svm import SVM
from algorithms.errors import NoModel
from algorithms.kernels import PolynomialKernel
from tests.samples import marks, overlapping

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "rbf", "gamma": 0.7},
    {"kernel": "poly"},
    {"kernel": "poly", "degree": 2, "coef0": 0.0, "gamma": 0.5},
    {"kernel": "poly", "degree": 1, "gamma": 3.0},
]


def reference(settings, **rest):
    return SVC(**{"C": 2, "coef0": 1, "tol": 1e-9} | settings | rest)


@pytest.mark.parametrize("constant", [0, 2.5])
def test_the_polynomial_features_give_the_kernel(constant):
    X, kernel = np.random.default_rng(0).normal(size=(6, 3)), PolynomialKernel(0.3, constant, 4)
    expected = polynomial_kernel(X, degree=4, gamma=0.3, coef0=constant)
    assert kernel(X, X) == pytest.approx(expected)
    assert kernel.features(X) @ kernel.features(X).T + constant**4 == pytest.approx(expected)


@pytest.mark.parametrize("settings", KERNELS)
def test_alpha_slack_and_width_are_scikit_learns(settings):
    X, y = overlapping(80)
    (machine,), svc = SVM(c=2, **settings).fit(X, y).machines(), reference(settings).fit(X, y)
    alpha, f = np.zeros(80), svc.decision_function(X)
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    assert machine.alpha == pytest.approx(alpha, abs=0.03)
    assert np.flatnonzero(machine.alpha).tolist() == sorted(svc.support_)
    assert machine.slack == pytest.approx(np.maximum(0, 1 - (2 * y - 1) * f), abs=5e-3)
    assert machine.bias == pytest.approx(svc.intercept_[0], abs=5e-3)
    norm = np.sqrt(svc.dual_coef_[0] @ (f[svc.support_] - svc.intercept_))
    assert machine.width == pytest.approx(2 / norm, rel=2e-3)


@pytest.mark.parametrize("features", [2, 210])
@pytest.mark.parametrize("settings", KERNELS[:3])
def test_each_pair_of_classes_scores_as_in_scikit_learn(settings, features):
    X, y = overlapping(220, 4)
    X = np.column_stack([X, np.random.default_rng(1).normal(0, 0.1, (220, features - 2))])
    model = SVM(c=2, **settings).fit(X, y)
    svc = reference(settings, decision_function_shape="ovo").fit(X, y)
    f = np.column_stack([machine.scores(X) for machine in model.machines()])
    assert f == pytest.approx(-svc.decision_function(X), abs=0.02, rel=0.01)
    assert np.mean(model.predict(X) == svc.predict(X)) > 0.99


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
@pytest.mark.parametrize("degree", [2, 3, 5])
def test_the_polynomial_kernel_is_optimal_far_from_the_origin(degree, unit):
    X, y = marks(150)
    X *= unit
    model = SVM(kernel="poly", degree=degree).fit(X, y)
    (machine,), signs = model.machines(), 2 * y - 1
    K = polynomial_kernel(X, degree=degree, gamma=1 / (2 * X.var()), coef0=1)
    norm = (machine.alpha * signs) @ K @ (machine.alpha * signs)
    hinge = np.maximum(0, 1 - signs * model.decision_function(X)).sum()
    assert not model.stopped and machine.alpha.max() <= 10 + 1e-9
    assert machine.alpha @ signs == pytest.approx(0, abs=1e-4)
    primal, dual = 2 / machine.width**2 + 10 * hinge, machine.alpha.sum() - norm / 2
    assert primal == pytest.approx(dual, rel=1e-4)


def test_a_polynomial_kernel_that_rounding_would_ruin_is_refused():
    X, y = overlapping(30)
    with pytest.raises(NoModel, match="standardise them"):
        SVM(kernel="poly").fit(X + 1e9, y)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings", [{}, {"gamma": 0.05, "c": 1.0}, {"kernel": "linear", "c": 0.01}], ids=str
)
def test_the_svm_is_scikit_learns(classes, settings):
    (X, y), Q = marks(150, classes), marks(1000, seed=1)[0]
    ours, same = SVM(**settings).fit(X, y), dict(settings)
    theirs = SVC(C=same.pop("c", 10), tol=1e-7, **same).fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.997
    assert len(set(ours.support_rows()) ^ set(theirs.support_)) <= 2
    assert ours.settings_in_use()["gamma"] == pytest.approx(settings.get("gamma", 0.5 / X.var()))
