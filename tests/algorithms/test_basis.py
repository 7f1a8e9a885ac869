import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from algorithms import Perceptron
from algorithms.basis import lift, terms_of
from algorithms.generators import GENERATORS


def test_terms_are_scikit_learns():
    X = np.random.default_rng(0).normal(size=(5, 3))
    assert lift(X, terms_of("4", 3, 5)) == pytest.approx(
        PolynomialFeatures(4, include_bias=False).fit_transform(X)
    )
    with pytest.raises(ValueError, match="too many"):
        terms_of("8", 50, 100)


@pytest.mark.parametrize(("name", "basis"), [("xor", "product"), ("circles", "squares")])
def test_the_perceptron_solves_curved_problems_with_basis_functions(name, basis):
    X, y = GENERATORS[name](noise=0.5).sample(100, 0)
    assert not Perceptron().fit(X, y).converged
    assert Perceptron().fit(lift(X, terms_of(basis, 2, 100)), y).converged


@pytest.mark.parametrize(("basis", "most"), [("product", 62), ("squares", 1000), ("2", 61)])
def test_the_limit_counts_the_terms_that_are_made(basis, most):
    assert len(terms_of(basis, most, 10)) <= 2000
    with pytest.raises(ValueError, match="terms for 10 points, too many"):
        terms_of(basis, most + 1, 10)
