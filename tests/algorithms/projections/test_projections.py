import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import decomposition
from sklearn.datasets import load_digits, load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import KNN, LDA, PCA, Fisher, TruncatedSVD
from algorithms.low_rank import Decomposition
from algorithms.projections import ICA, PROJECTIONS

IRIS, SPECIES = load_iris(return_X_y=True)
SEVEN = np.array(
    [[a] * 3 + [0] * 2 for a in (1, 2, 1, 5)] + [[0] * 3 + [b] * 2 for b in (2, 3, 1)], float
)


def cosines(A, B):
    return np.abs(np.sum(A * B, axis=1)) / np.linalg.norm(B, axis=1)


def test_the_worked_svd():
    svd = Decomposition.of(SEVEN)
    assert svd.sigma == pytest.approx([9.64, 5.29], abs=0.005)
    U = [[0.18, 0.36, 0.18, 0.90, 0, 0, 0], [0, 0, 0, 0, 0.53, 0.80, 0.27]]
    assert svd.U.T.round(2).tolist() == U
    assert svd.Vt.round(2).tolist() == [[0.58, 0.58, 0.58, 0, 0], [0, 0, 0, 0.71, 0.71]]
    assert svd.energy()[0] == pytest.approx(0.769, abs=5e-4)
    assert svd.terms(0, 1) == pytest.approx(SEVEN * (np.arange(7) < 4)[:, None])
    assert svd.measured_errors(1) == pytest.approx(svd.predicted_errors(1)) == (28**0.5, 28**0.5)
    assert svd.eigenvalues() == pytest.approx([93, 28])
    assert TruncatedSVD(2).fit(SEVEN).components == pytest.approx(svd.Vt)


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


def test_lda_agrees_with_scikit_learn_and_with_fisher():
    X = np.column_stack([IRIS, IRIS[:, 1], np.ones(150)])
    ours, theirs = (
        LDA(2).fit(X, SPECIES).transform(X),
        LinearDiscriminantAnalysis().fit_transform(IRIS, SPECIES),
    )
    assert [
        abs(np.corrcoef(a, b)[0, 1]) for a, b in zip(ours.T, theirs.T, strict=True)
    ] == pytest.approx([1, 1])
    first, second = LDA(2).fit(IRIS[:100], SPECIES[:100]).components
    assert abs(first @ Fisher().fit(IRIS[:100], SPECIES[:100]).weights[:4]) == pytest.approx(1)
    rest = IRIS[:100] - np.outer(IRIS[:100] @ first, first)
    assert abs(second @ PCA(1).fit(rest).components[0]) == pytest.approx(1)


@pytest.mark.parametrize("classes", [2, 3])
def test_more_features_than_rows(classes):
    X, y = np.random.default_rng(0).normal(size=(30, 5000)), np.arange(30) % classes
    Z = LDA(2).fit(X, y).transform(X)[:, : classes - 1]
    assert (
        max(np.ptp(Z[y == c], axis=0).max() for c in range(classes))
        < 1e-9
        < np.ptp(Z, axis=0).min()
    )
    assert np.array_equal(Fisher().fit(X, y).predict(X), y)


def test_ica_unmixes():
    sources = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    X = sources @ [[1, 0.6, 0.2], [0.4, 1, 0.9]]
    found = ICA(2).fit(X).transform(X)
    assert np.abs(np.corrcoef(found.T, sources.T)[:2, 2:]).max(axis=1).min() > 0.99


@pytest.mark.parametrize("kind", PROJECTIONS.values())
def test_what_every_projection_promises(kind):
    projection = kind(3).fit(IRIS, SPECIES)
    Z = projection.transform(IRIS)
    assert Z.var(axis=0, ddof=1) == pytest.approx(projection.variances)
    assert projection.transform(projection.inverse_transform(Z)) == pytest.approx(Z)
    for call, cause in [
        (lambda: kind(0), "n must be"),
        (lambda: kind(5).fit(IRIS, SPECIES), "as many points and features"),
        (lambda: kind(2).transform(IRIS), "not been fitted"),
        (lambda: projection.transform(IRIS[:, :2]), "2 features"),
        (lambda: kind(2).fit(IRIS * np.nan, SPECIES), "NaN"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize(
    ("metric", "name"), [("euclidean", "euclidean"), ("manhattan", "cityblock")]
)
@pytest.mark.parametrize(
    ("n", "d", "k"), [(3, 20, 5), (300, 64, 1), (300, 64, 40), (50, 3000, 3), (50, 6000, 3)]
)
@pytest.mark.parametrize("shift", [0, 1e7])
def test_neighbours_in_many_dimensions_are_exact(metric, name, n, d, k, shift):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, d)) * 1e-3 + random.integers(0, 2, (n, 1)) * 100 + shift
    Q = X[:20] + random.normal(size=(min(n, 20), d)) * 1e-3
    rows, distances = KNN(k, metric).fit(X, np.arange(n) % 2).neighbors(Q)
    everything = cdist(Q, X, name)
    assert np.array_equal(rows, everything.argsort(axis=1)[:, :k])
    votes = KNN(k, metric).fit(X, np.arange(n) % 2).poll(Q).votes
    assert np.array_equal(votes[:, 1], (rows % 2).sum(axis=1))
    assert distances == pytest.approx(np.sort(everything, axis=1)[:, :k], rel=1e-12)


@pytest.mark.parametrize("freedom", [0.5, 1.5])
def test_far_outliers_leave_neighbours_exact(freedom):
    X, Q = np.random.default_rng(0).standard_t(freedom, (2, 600, 20))
    distances = KNN(7).fit(X, np.arange(600) % 2).neighbors(Q)[1]
    assert distances == pytest.approx(np.sort(cdist(Q, X), axis=1)[:, :7], rel=1e-12)


def test_ties_in_many_dimensions_follow_the_same_rules():
    random = np.random.default_rng(0)
    X, Q, y = (
        random.integers(0, 3, (60, 3)),
        random.integers(0, 3, (40, 3)),
        random.integers(0, 3, 60),
    )
    wide, queries = (np.pad(points, ((0, 0), (0, 30))) for points in (X, Q))
    assert np.array_equal(KNN(4).fit(wide, y).predict(queries), KNN(4).fit(X, y).predict(Q))
