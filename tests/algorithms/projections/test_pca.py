import numpy as np
import pytest
from sklearn import decomposition
from sklearn.datasets import load_digits, load_iris

from algorithms import PCA
from algorithms.projections.pca import pca_rule

IRIS, SPECIES = load_iris(return_X_y=True)


def cosines(A, B):
    return np.abs(np.sum(A * B, axis=1)) / np.linalg.norm(B, axis=1)


@pytest.mark.parametrize("shape", [(30, 5), (3000, 20), (100, 300)], ids=["small", "tall", "wide"])
@pytest.mark.parametrize("shift", [0, 1000])
def test_the_projection_equals_the_plain_rule(shape, shift):
    X = np.random.default_rng(0).normal(size=shape) * np.linspace(1, 3, shape[1]) + shift
    pca, (directions, variances) = PCA(3).fit(X), pca_rule(X, 3)
    assert pca.variances == pytest.approx(variances)
    assert cosines(pca.components, directions) == pytest.approx(1)


def test_the_worked_pca():
    Z = np.random.default_rng(0).normal(size=(50, 2))
    Z = (Z - Z.mean(axis=0)) @ np.linalg.inv(np.linalg.cholesky(np.cov(Z.T))).T
    X = Z @ np.linalg.cholesky([[6.67, 3.42], [3.42, 6.24]]).T + [8.35, 4.91]
    pca = PCA(2).fit(X)
    assert np.cov(pca.transform(X).T) == pytest.approx(np.diag([9.88, 3.03]), abs=0.005)
    assert pca.variances == pytest.approx([9.88, 3.03], abs=0.005)


def test_shares_of_iris_and_digits():
    variances = PCA(4).fit(IRIS).variances
    assert 100 * variances / variances.sum() == pytest.approx([92.46, 5.31, 1.71, 0.52], abs=0.005)
    kept = PCA(64).fit(load_digits().data).variances.cumsum()
    assert (np.searchsorted(kept / kept[-1], [0.8, 0.9]) + 1).tolist() == [13, 21]


@pytest.mark.parametrize("shape", [(30, 5), (3000, 20), (20, 3000)])
@pytest.mark.parametrize("shift", [0, 1e6])
def test_pca_agrees_with_scikit_learn_with_constant_and_repeated_columns(shape, shift):
    X = np.random.default_rng(0).normal(size=shape) * np.linspace(1, 3, shape[1])
    X = np.column_stack([X, X[:, 0], np.full(len(X), 0.7)]) + shift
    ours, theirs = PCA(4).fit(X), decomposition.PCA(4, svd_solver="full").fit(X)
    assert ours.variances == pytest.approx(theirs.explained_variance_)
    assert cosines(ours.components, theirs.components_) == pytest.approx(1)
    whole = PCA(min(X.shape)).fit(X)
    assert whole.components @ whole.components.T == pytest.approx(np.eye(whole.n), abs=1e-9)
    assert whole.inverse_transform(whole.transform(X)) == pytest.approx(X)
