import numpy as np
import pytest

from algorithms.basis import Terms, terms_of
from algorithms.classifiers import CLASSIFIERS
from algorithms.models.pipeline import Pipeline
from algorithms.models.thresholded import Thresholded
from algorithms.regions.grid import Grid
from algorithms.regions.polynomials import polynomials_on
from algorithms.standardise import Scaling
from tests.algorithms.regions.exact import assert_exact
from tests.samples import overlapping

PLACES = [(1, 0), (1e-9, 0), ((1e6, 1e-4), (3e9, 0)), (1, 1e12), (1e40, 0)]


def assert_exact_at_every_zoom(model, X):
    centre, reach = X.mean(axis=0), np.ptp(X, axis=0)
    for zoom in (0.01, 1, 1e4, 1e14):
        assert_exact(model, np.ravel([centre - zoom * reach, centre + zoom * reach], "F"), (61, 75))


@pytest.mark.parametrize("name", ["qda", "naive-bayes"])
@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize(("scale", "offset"), PLACES)
def test_gaussian_regions_equal_the_predictions(name, classes, scale, offset):
    X, y = overlapping(60, classes)
    X = X * scale + offset
    assert_exact_at_every_zoom(CLASSIFIERS[name]().fit(X, y), X)


@pytest.mark.parametrize("name", ["qda", "naive-bayes"])
@pytest.mark.parametrize("seed", range(30))
def test_thin_classes_and_ties_on_a_lattice(name, seed):
    random = np.random.default_rng(seed)
    X = np.vstack([[[-2, -2], [2, 2]], random.integers(-2, 3, (seed % 7 + 1, 2))])
    model = CLASSIFIERS[name]().fit(X, np.arange(len(X)) % (2 + seed % 2))
    assert_exact(model, (-4.125, 4.125, -4.125, 4.125), (33, 33))
    assert_exact_at_every_zoom(model, X)


@pytest.mark.parametrize("basis", ["product", "squares", "3", "8"])
@pytest.mark.parametrize("standardised", [False, True])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-3, 0), ((50, 1), (2000, 0))])
@pytest.mark.parametrize("classes", [2, 3])
def test_regions_behind_terms_equal_the_predictions(basis, standardised, scale, offset, classes):
    X, y = overlapping(60, classes)
    X, stages = X * scale + offset, [Terms(terms_of(basis, 2, 60))]
    if standardised:
        stages.append(Scaling.standardising(stages[0].apply(X)))
    model = Pipeline(stages, CLASSIFIERS["logistic"]().fit(X, y), 2)
    model.learn(X, y)
    assert_exact_at_every_zoom(model, X)


@pytest.mark.parametrize("name", ["qda", "naive-bayes", "logistic"])
def test_the_polynomials_are_the_models_scores_with_little_in_doubt(name):
    model, grid = CLASSIFIERS[name]().fit(*overlapping(60, 3)), Grid.over((-5, 4, -3, 6), (9, 7))
    polynomials, scores = polynomials_on(model, grid), model.scores(grid.centres()).T
    ((_, found),) = polynomials.strips()
    assert np.abs(found.reshape(2, -1) - (scores[1:] - scores[0])).max() < polynomials.rounding
    assert polynomials.rounding < 1e-8


@pytest.mark.parametrize("name", ["qda", "naive-bayes"])
@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize("threshold", [0, 0.001, 0.3, 0.999, 1])
def test_regions_at_a_moved_threshold_equal_the_predictions(name, positive, threshold):
    X, y = overlapping(60, 2)
    assert_exact_at_every_zoom(Thresholded(CLASSIFIERS[name]().fit(X, y), positive, threshold), X)
