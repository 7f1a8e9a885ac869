"""The Gaussians, posteriors, log odds and distances, against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.special import logit
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

from algorithms.classifiers.logistic import Logistic, sigmoid
from algorithms.classifiers.naive_bayes import NaiveBayes
from algorithms.classifiers.nearest_mean import NearestMean
from algorithms.classifiers.qda import QDA

X, y = (part[20:] for part in load_iris(return_X_y=True))  # so that the priors differ


def test_qda_has_scipys_densities():
    model = QDA().fit(X, y)
    references = [multivariate_normal(X[y == c].mean(0), np.cov(X[y == c].T)) for c in range(3)]
    means, covariances = model.gaussians()
    assert means == pytest.approx(np.array([it.mean for it in references]))
    assert covariances == pytest.approx(np.array([it.cov for it in references]), abs=1e-8)
    densities = np.column_stack([it.logpdf(X) for it in references])
    assert model.log_densities(X) == pytest.approx(densities, rel=1e-5, abs=1e-5)
    joint = np.exp(densities) * [30, 50, 50]
    assert model.probabilities(X) == pytest.approx(joint / joint.sum(1, keepdims=True), abs=1e-6)


def test_naive_bayes_has_scikit_learns_densities():
    model, reference = NaiveBayes().fit(X, y), GaussianNB(var_smoothing=0).fit(X, y)
    means, covariances = model.gaussians()
    assert means == pytest.approx(reference.theta_)
    assert covariances == pytest.approx(reference.var_[:, None] * np.eye(4))
    assert model.scores(X) == pytest.approx(reference.predict_joint_log_proba(X), rel=1e-5)
    assert model.probabilities(X) == pytest.approx(reference.predict_proba(X), abs=1e-6)


@pytest.mark.parametrize("kind", [QDA, NaiveBayes])
def test_a_lone_point_and_a_line_have_probabilities_everywhere(kind):
    model = kind().fit([[0, 0], [1, 2], [2, 3], [3, 4]], [0, 1, 1, 1])
    Q = np.array([[0, 0], [2, 3], [1e100, -1e100]])
    assert model.probabilities(Q).sum(axis=1) == pytest.approx(1)
    assert model.probabilities(Q)[:2] == pytest.approx(np.eye(2))
    assert np.all(np.linalg.eigvalsh(model.gaussians()[1]) > 0)


@pytest.mark.parametrize("first", [0, 1])
def test_log_odds_are_scikit_learns(first):
    points, labels = X[y >= first, :2], y[y >= first]
    reference = LogisticRegression(C=10, solver="newton-cholesky", tol=1e-10).fit(points, labels)
    odds, chances = Logistic().fit(points, labels).log_odds(points, 1), reference.predict_proba
    assert odds == pytest.approx(logit(chances(points)[:, 1]), abs=1e-5)
    assert sigmoid(odds) == pytest.approx(chances(points)[:, 1], abs=1e-6)


def test_distances_are_to_scikit_learns_centroids():
    centroids = NearestCentroid().fit(X, y).centroids_
    expected = np.sqrt(((X[:, None] - centroids) ** 2).sum(axis=2))
    assert NearestMean().fit(X, y).distances_to_means(X) == pytest.approx(expected)
