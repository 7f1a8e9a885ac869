"""A network's regions from bounds, against a prediction at every pixel."""

import numpy as np
import pytest

from algorithms import MLP
from algorithms.network import ACTIVATIONS
from algorithms.regions import regions_on
from algorithms.regions.grid import Grid
from tests.samples import overlapping, spirals


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("layers", "classes"), [(1, 2), (2, 3), (4, 2), (3, 5)])
@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (30, 0), (1e-9, 0), (1e99, 0), (1e-3, 1e9), ([1, 1e3], 5)]
)
def test_every_pixel_is_the_prediction(activation, layers, classes, scale, offset):
    X, y = overlapping(60, classes)
    X = X * scale + offset
    model = MLP(layers=layers, activation=activation, rate=0.1, epochs=30).fit(X, y)
    grid = Grid.over(np.array([X.min(axis=0), X.max(axis=0)]).T.ravel(), (131, 150))
    assert np.array_equal(regions_on(model, grid), grid.ask_everywhere(model))


@pytest.mark.parametrize("shape", [(1, 1), (3, 70), (17, 16), (64, 64)])
def test_any_shape_is_filled(shape):
    model, grid = MLP(epochs=20).fit(*overlapping(60)), Grid.over((-9, 9, -9, 9), shape)
    assert np.array_equal(regions_on(model, grid), grid.ask_everywhere(model))


def test_the_bounds_settle_most_small_blocks_of_two_spirals():
    X, y = spirals(200)
    model = MLP(layers=2).fit(X, y)
    classes = model.sure_classes(X, np.full_like(X, np.ptp(X) / 400))
    assert np.mean(classes == y) > 0.9


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e99, 0), (1, 1e9)])
def test_strips_hold_the_leads_over_the_first_class(activation, classes, scale, offset):
    X, y = overlapping(60, classes)
    X = X * scale + offset
    model = MLP(layers=2, activation=activation, epochs=20).fit(X, y)
    grid = Grid.over(np.array([X.min(axis=0), X.max(axis=0)]).T.ravel(), (131, 150))
    leads = np.hstack([f for _, f in model.score_strips(grid.xs, grid.ys)])
    scores = model.scores(grid.centres()).T
    assert np.allclose(leads, scores[1:] - scores[0], rtol=1e-6, atol=1e-4)
