"""Settings mean what they mean in scikit-learn, and fits reach the optimum in any units."""

import warnings

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from algorithms.basis import lift, terms_of
from algorithms.classifiers import CLASSIFIERS
from algorithms.errors import NoModel
from algorithms.projections import ICA
from tests.samples import overlapping

Logistic, SVM = CLASSIFIERS["logistic"], CLASSIFIERS["svm"]


def marks(n, classes=2, seed=0):
    X, y = overlapping(n, classes, seed)
    return X * [12, 7] + [60, 45], y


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


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings", [{}, {"gamma": 0.05, "c": 1.0}, {"kernel": "linear", "c": 0.01}], ids=str
)
def test_the_svm_is_scikit_learns(classes, settings):
    (X, y), Q = marks(150, classes), marks(1000, seed=1)[0]
    ours, same = SVM(**settings).fit(X, y), dict(settings)
    theirs = SVC(C=same.pop("c", 10), tol=1e-7, **same).fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.997
    assert len(set(ours.support()) ^ set(theirs.support_)) <= 2
    assert ours.settings_in_use()["gamma"] == pytest.approx(settings.get("gamma", 0.5 / X.var()))


@pytest.mark.parametrize(
    ("data", "c"), [(marks(200), 1e4), (load_breast_cancer(return_X_y=True), 10.0)]
)
def test_the_linear_svm_meets_the_conditions_for_an_optimum(data, c):
    (X, y), model = data, SVM(kernel="linear", c=c).fit(*data)
    w, signed = (
        model.simplest().weights,
        np.column_stack([X, np.ones(len(X))]) * (2 * y - 1)[:, None],
    )
    margins = signed @ w
    inside, on = margins < 1 - 1e-5, np.abs(margins - 1) <= 1e-5
    # (w, 0) = Σ α·y·(x, 1), where α is C inside the margin, and from 0 to C on it.
    rest = np.append(w[:-1], 0) - c * signed[inside].sum(axis=0)
    alpha = np.linalg.lstsq(signed[on].T, rest)[0]
    assert not model.stopped and np.all((alpha > 0) & (alpha < c))
    assert alpha @ signed[on] == pytest.approx(rest, rel=1e-4, abs=1e-3)
    assert model.support().tolist() == np.flatnonzero(inside | on).tolist()


@pytest.mark.parametrize("model", [Logistic(), SVM(kernel="linear")], ids=["logistic", "svm"])
@pytest.mark.parametrize("data", [overlapping(100), marks(100), marks(90, 3)])
def test_more_terms_never_fit_markedly_worse(model, data):
    (X, y), errors = data, []
    for degree in "2468":
        terms = lift(X, terms_of(degree, 2, len(X)))
        errors.append(np.mean(model.fit(terms, y).predict(terms) != y))
    assert np.all(np.diff(errors) <= 0.03) and errors[-1] < errors[0] - 0.05


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("tree", DecisionTreeClassifier(max_depth=4, random_state=0)),
        ("forest", RandomForestClassifier(30, max_depth=8, random_state=0)),
        ("naive-bayes", GaussianNB()),
    ],
)
@pytest.mark.parametrize(
    ("units", "shift"), [(1, 0), ([1e12, 1], 0), ([1, 1e-12], 0), (1, [1.7e12, 0]), (1e80, 0)]
)
def test_models_that_ignore_units_are_scikit_learns_in_any(name, peer, units, shift):
    (X, y), Q = marks(150, 3), marks(1000, seed=1)[0]
    ours = CLASSIFIERS[name]().fit(X * units + shift, y).predict(Q * units + shift)
    assert np.mean(ours == peer.fit(X, y).predict(Q)) >= (
        0.99 if np.any(shift) or units != 1 else 1
    )


def test_a_tree_parts_neighbours_in_clusters_that_lie_far_apart():
    X = np.add.outer([0, 1e12, 1e20], [0, 1e5, 2e5, 3e5]).reshape(-1, 1)
    y = np.arange(len(X)) % 2
    assert np.array_equal(CLASSIFIERS["tree"](depth=20).fit(X, y).predict(X), y)


def test_a_stopped_fit_is_marked_and_no_warning_filter_is_left(monkeypatch):
    X, y = overlapping(200)
    assert not any(kind().fit(X, y).stopped for kind in CLASSIFIERS.values())
    filters = list(warnings.filters)
    for place, limit in (("mlp._MOST_STEPS", 3), ("logistic._MOST_STEPS", 1), ("svm.QUICK", 0)):
        monkeypatch.setattr(f"algorithms.classifiers.{place}", limit)
    monkeypatch.setattr("algorithms.classifiers.svm._MOST_SOLVER_WORK", 2000)
    assert all(CLASSIFIERS[name]().fit(X, y).stopped for name in ("mlp", "logistic", "svm"))
    assert not ICA().fit(np.random.default_rng(0).random((200, 2))).stopped
    assert warnings.filters == filters


@pytest.mark.parametrize(
    ("name", "settings", "shape", "cause"),
    [
        ("forest", {"depth": 100, "trees": 300}, (20_000, 2), "the limit is 500 MB"),
        ("svm", {}, (10_000, 1001), "points² × features"),
        ("mlp", {"units": 200}, (20_000, 500), "for 20,000 points the limit is 100,000"),
    ],
)
def test_limits_count_the_real_cost(name, settings, shape, cause):
    with pytest.raises(NoModel, match=cause):
        CLASSIFIERS[name](**settings).fit(np.eye(*shape), np.arange(shape[0]) % 64)
