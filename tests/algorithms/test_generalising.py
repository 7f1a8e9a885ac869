import numpy as np
import pytest
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import PolynomialFeatures

from algorithms import KNN, Fisher, Perceptron, decision_regions, knn_error_rates
from algorithms.basis import lift, terms_of
from algorithms.classifiers import CLASSIFIERS
from algorithms.evaluation.neighbours import error_rates
from algorithms.evaluation.splits import folds, stratified_split
from algorithms.generators import GENERATORS, TwoClasses
from algorithms.polynomial import Polynomial, rms
from algorithms.regions.grid import Grid
from algorithms.regions.preview import sketch_regions
from tests.samples import KINDS, overlapping, separate

CLASSES = {name: kind for name, kind in GENERATORS.items() if issubclass(kind, TwoClasses)}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "classes"), [(9, 2), (150, 2), (150, 4)])
def test_all_k_at_once_equal_one_k_at_a_time(kind, n, classes):
    (X, y), (Q, truth) = KINDS[kind](n, classes), KINDS[kind](80, classes + 1, seed=1)
    names = np.array(list("abcde"))
    expected = [np.mean(KNN(k).fit(X, y).predict(Q) != truth) for k in range(1, 22, 2)]
    assert knn_error_rates(X, names[y], Q, names[truth], 22).tolist() == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["overlapping", "lattice"])
def test_leave_one_out_equals_really_leaving_each_out(kind):
    (X, y), ks = KINDS[kind](60, 3), np.array([1, 2, 7, 80])
    expected = [
        np.mean(
            [
                KNN(k).fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]]) != y[i]
                for i in range(60)
            ]
        )
        for k in ks
    ]
    assert error_rates(KNN().fit(X, y), X, y, ks, leave_out=True) == pytest.approx(expected)


def test_error_rates_name_bad_input():
    X, y = overlapping(10)
    with pytest.raises(ValueError, match="kmax must be"):
        knn_error_rates(X, y, X, y, 0)
    with pytest.raises(ValueError, match="one label for each"):
        knn_error_rates(X, y, X, y[:5], 3)


def test_splits_are_stratified_and_seeded():
    y = np.repeat([0, 1, 2], [100, 20, 1])
    test = stratified_split(y, 0.3, 4)
    assert np.bincount(y[test], minlength=3).tolist() == [30, 6, 0]
    assert np.array_equal(test, stratified_split(y, 0.3, 4))
    assert not np.array_equal(test, stratified_split(y, 0.3, 5))
    parts = folds(y, 5)
    assert np.all(np.sum(parts, axis=0) == 1)
    assert all(np.bincount(y[part])[:2].tolist() == [20, 4] for part in parts)


@pytest.mark.parametrize("name", CLASSES)
def test_the_bayes_error_is_what_the_bayes_rule_scores_on_samples(name):
    generator = CLASSES[name](noise=2.0, label_noise=0.1, irrelevant=3)
    X, y = generator.sample(20_000, 0)
    error = np.mean(generator.log_densities(X[:, :2]).argmax(axis=0) != y)
    assert X.shape == (20_000, 5) and generator.bayes_error() == pytest.approx(error, abs=0.012)
    assert np.array_equal(generator.sample(50, 0)[0], X[:50])
    assert not np.isin(generator.sample(50, 1)[0], X).any()


def test_two_round_gaussians_have_the_textbook_bayes_error():
    from scipy.stats import norm

    assert CLASSES["overlapping"]().bayes_error() == pytest.approx(
        norm.cdf(-np.hypot(1, 0.6) / 1.2), abs=1e-4
    )


def test_the_line_between_the_means_fails_on_the_tilted_pair():
    X, y = CLASSES["tilted"]().sample(400, 0)
    assert np.mean(CLASSIFIERS["nearest-mean"]().fit(X, y).predict(X) != y) > 0.15
    assert np.mean(Fisher().fit(X, y).predict(X) != y) < 0.03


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


@pytest.mark.parametrize(
    ("name", "peer"), [("qda", QuadraticDiscriminantAnalysis), ("nearest-mean", NearestCentroid)]
)
def test_ours_agree_with_scikit_learn(name, peer):
    (X, y), Q = overlapping(1000, 3), overlapping(500, seed=1)[0]
    X[y == 1] *= [2, 0.5]
    assert np.mean(CLASSIFIERS[name]().fit(X, y).predict(Q) == peer().fit(X, y).predict(Q)) > 0.99


def test_a_class_on_a_line_keeps_its_points_under_qda():
    X = np.vstack([overlapping(30)[0], np.outer([0.1, 0.5, -0.3, 0.9], [1, 3])])
    y = np.repeat([0, 1], [30, 4])
    assert np.array_equal(CLASSIFIERS["qda"]().fit(X, y).predict(X), y)


@pytest.mark.parametrize("name", ["nearest-mean", "qda", "svm", "tree", "forest", "naive-bayes"])
@pytest.mark.parametrize(("scale", "shift"), [(1e-12, 0), (1e4, 0), (1e60, 0), (1, 1e8)])
def test_models_without_a_penalty_in_units_work_at_any_scale(name, scale, shift):
    X, y = separate(12)
    assert np.array_equal(
        CLASSIFIERS[name]().fit(X * scale + shift, y).predict(X * scale + shift), y
    )


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("classes", [2, 4])
def test_an_svms_grid_equals_its_predictions(kernel, classes):
    model = CLASSIFIERS["svm"](gamma=5.0, kernel=kernel).fit(*overlapping(100, classes))
    grid = Grid.over((-9, 5, -4, 4), (90, 120))
    assert np.array_equal(
        decision_regions(model, (-9, 5, -4, 4), (90, 120)), grid.ask_everywhere(model)
    )


def test_a_sketch_is_nearly_exact():
    model, extent = CLASSIFIERS["svm"]().fit(*overlapping(100, 3)), (-5, 5, -4, 4)
    sketch = sketch_regions(model, Grid.over(extent, (203, 257)))
    assert np.mean(sketch != decision_regions(model, extent, (203, 257))) < 1e-3


def test_rounding_parts_no_classes_with_equal_means():
    X = np.array([[0.1, 0.2], [0.3, 0.5], [0.3, 0.2], [0.1, 0.5], [0.9, 0.1], [0.8, 0.7]])
    regions = decision_regions(Fisher().fit(X, [0, 0, 1, 1, 2, 2]), (-2, 2, -2, 2), (65, 65))
    assert set(regions.ravel()) == {0, 2}


@pytest.mark.parametrize(("basis", "most"), [("product", 62), ("squares", 1000), ("2", 61)])
def test_the_limit_counts_the_terms_that_are_made(basis, most):
    assert len(terms_of(basis, most, 10)) <= 2000
    with pytest.raises(ValueError, match="terms for 10 points, too many"):
        terms_of(basis, most + 1, 10)
