import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from algorithms.polynomial import Polynomial, rms


@pytest.mark.parametrize("shift", [0, 1000, 1e6])
def test_polynomials_never_fit_worse_with_the_degree(shift):
    random = np.random.default_rng(0)
    x = random.uniform(-4, 4, 40)
    y = np.sin(x) + random.normal(0, 0.3, 40)
    errors = [
        rms(Polynomial(degree).fit(x + shift, y).predict(x + shift) - y) for degree in range(21)
    ]
    assert np.all(np.diff(errors) <= 1e-12)
    for degree in (0, 3, 12, 20):
        assert errors[degree] == pytest.approx(
            rms(np.polynomial.Chebyshev.fit(x, y, degree)(x) - y), rel=1e-5
        )


def test_a_polynomial_stops_at_the_degree_that_its_points_fix():
    curve = Polynomial(9).fit([0, 1, 2, 2], [1, 2, 4, 6])
    assert (curve.reached, curve.coefficients()[1]) == (2, pytest.approx([1, 0, 1], abs=1e-9))
    years = np.arange(2000, 2030)
    centre, weights = Polynomial(2).fit(years, (years - 2010) ** 2).coefficients()
    assert (centre, weights) == (2010, pytest.approx([0, 0, 1], abs=1e-9))
    assert Polynomial(3).fit([5, 5], [1, 3]).predict([0]) == pytest.approx([2])


@pytest.mark.parametrize("ridge", [1e-6, 0.01, 100])
@pytest.mark.parametrize(("points", "shift"), [(30, 0), (30, 1000), (4, 0)])
def test_a_ridge_penalty_is_scikit_learns_at_every_degree(ridge, points, shift):
    random = np.random.default_rng(0)
    x, queries = random.uniform(-4, 4, points) + shift, np.linspace(-4, 4, 9) + shift
    y = np.sin(x) + random.normal(0, 0.3, points)
    curve = Polynomial(15, ridge).fit(x, y)
    assert curve.every_degree(queries)[0] == pytest.approx(y.mean())
    for degree in (1, 6, 15):
        terms = PolynomialFeatures(degree, include_bias=False)
        peer = make_pipeline(MinMaxScaler((-1, 1)), terms, Ridge(ridge, solver="svd"))
        heights = peer.fit(x[:, None], y).predict(queries[:, None])
        assert curve.every_degree(queries)[degree] == pytest.approx(heights, rel=1e-6)
    assert curve.predict(queries) == pytest.approx(heights, rel=1e-6)
    expected = [peer[-1].intercept_, *peer[-1].coef_]
    assert Polynomial(15).fit(x, y).ridge_path([1, ridge])[1] == pytest.approx(expected, abs=1e-6)


def test_a_ridge_penalty_on_points_at_one_x_gives_their_mean():
    assert Polynomial(3, 1.0).fit([5, 5], [1, 3]).predict([0]) == pytest.approx([2])
    assert Polynomial(0, 1.0).fit([5], [1]).predict([0]) == pytest.approx([1])
