import numpy as np
import pytest

from algorithms import KNN, QDA, SVM
from algorithms.catalogue import MODELS
from algorithms.geometry.plane import Plane
from algorithms.models.slices import sliced
from algorithms.regions import has_fast_regions, regions_on
from algorithms.regions.grid import Grid

GRID = Grid.over((-3.1, 3.3, -2.9, 3.2), (90, 110))


def table(kind, features):
    random = np.random.default_rng(features)
    y = np.arange(150) % 3
    X = random.normal(size=(150, features)) + 0.4 * y[:, None]
    return {"plain": X, "whole": X.round(), "tenths": (X * 2).round() / 10 + 0.7}[kind], y


def along_axes(X):
    directions = np.eye(X.shape[1])[[2, 0]]
    return Plane(
        np.where(directions.any(axis=0), 0, np.median(X, axis=0)), directions * [[1], [0.3]]
    )


def assert_same(model, plane):
    flat = sliced(model, plane)
    assert has_fast_regions(flat) == has_fast_regions(model)
    expected = model.decide(plane.apply(GRID.centres()))
    assert np.array_equal(regions_on(flat, GRID).ravel(), expected)


@pytest.mark.parametrize("kind", ["plain", "whole", "tenths"])
@pytest.mark.parametrize("features", [4, 30])
@pytest.mark.parametrize(("k", "metric"), [(1, "euclidean"), (6, "euclidean"), (5, "manhattan")])
def test_neighbours_on_a_slice_are_the_whole_models(kind, features, k, metric):
    X, y = table(kind, features)
    weights = tuple(1.0 + np.arange(features) % 3 * (k == 6))
    assert_same(KNN(k, metric, weights).fit(X, y), along_axes(X))


def test_an_oblique_plane_needs_right_angles():
    X, y = table("plain", 6)
    directions = np.linalg.svd(X)[2][:2]
    assert_same(KNN(3).fit(X, y), Plane(X.mean(axis=0), directions))
    assert not has_fast_regions(sliced(KNN(3).fit(X, y), Plane(X[0], directions + directions[0])))
    assert not has_fast_regions(sliced(KNN(3, "manhattan").fit(X, y), Plane(X[0], directions)))
    assert_same(SVM().fit(X, y), Plane(X[0], directions))
    assert_same(QDA().fit(X, y), Plane(X[0], directions + directions[0]))


@pytest.mark.parametrize("kind", ["plain", "whole"])
@pytest.mark.parametrize("id", sorted(set(MODELS) - {"line", "polynomial"}))
def test_every_model_on_a_slice_is_the_whole_one(id, kind):
    X, y = table(kind, 6)
    assert_same(MODELS[id].create({}).fit(X, y), along_axes(X))


@pytest.mark.parametrize("up", [0, 2])
def test_a_plane_that_has_collapsed_to_a_line(up):
    X, y = table("plain", 4)
    model, plane = QDA().fit(X, y), Plane(X[0], np.outer([1, up], X[1]))
    expected = model.decide(plane.apply(GRID.centres()))
    assert np.array_equal(regions_on(sliced(model, plane), GRID).ravel(), expected)
