import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import LDA, PCA, Fisher
from algorithms.projections.lda import lda_rule

IRIS, SPECIES = load_iris(return_X_y=True)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_the_projection_equals_the_plain_rule(classes):
    random = np.random.default_rng(classes)
    y = random.integers(0, classes, 120)
    X = (random.normal(size=(120, 6)) + random.normal(size=(classes, 6))[y]) * np.arange(1, 7)
    ours, plain = LDA(classes - 1).fit(X, y).components, lda_rule(X, y, classes - 1)
    assert np.abs(np.sum(ours * plain, axis=1)) == pytest.approx(1)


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
