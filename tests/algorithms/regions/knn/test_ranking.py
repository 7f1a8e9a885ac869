import numpy as np
import pytest

from algorithms import KNN
from algorithms.models.thresholded import Thresholded
from algorithms.progress import Cancelled, watching
from algorithms.regions.grid import Grid
from algorithms.regions.knn.ranking import Ranking
from tests.algorithms.regions.exact import assert_votes_exact
from tests.samples import clustered, lattice, overlapping

EXTENT = np.array([-4.1, 3.9, -3.0, 3.3])
GRID = Grid.over(EXTENT, (43, 52))


def assert_every_vote_exact(X, y, grid, **settings):
    ranking, Q = None, np.vstack([X, (X[1:] + X[:-1]) / 2])
    votes = (3, None), (1, None), (2, None), (24, None), (10, 0.7), (25, None), (51, 0.2), (4, None)
    for turn, (k, threshold) in enumerate(votes):
        model = whole = KNN(k, **settings).fit(X, y)
        if threshold:
            whole = Thresholded(model, 1, threshold)
            model = whole.simplest()
        if k in (3, 25):
            ranking = Ranking(model, grid)
        assert_votes_exact(ranking.regions(model, shades=turn % 3 == 1), whole, grid)
        assert np.array_equal(ranking.predictions(model, Q).winners, whole.predict(Q))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("classes", [2, 3, 8])
def test_every_k_equals_brute_force(classes, metric):
    grid = Grid.over(EXTENT / 4, GRID.shape)
    X, y = overlapping(300, classes)
    assert_every_vote_exact(X, y, grid, metric=metric, feature_weights=(1.0, 2.5))


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-40, 0), (1e60, -1e61), (1, 1e6), (1e-3, -1e3), (1e-3, 1e11)]
)
def test_awkward_scales_and_offsets_equal_brute_force(scale, offset):
    X, y = overlapping(200, 3)
    grid = Grid.over(EXTENT / 4 * scale + offset, GRID.shape)
    assert_every_vote_exact(X * scale + offset, y, grid)


@pytest.mark.parametrize("zoom", [0.01, 0.3, 1, 30])
@pytest.mark.parametrize("kind", [overlapping, clustered, lattice])
def test_ties_and_duplicates_go_to_the_model(kind, zoom):
    X, y = kind(400, 3)
    X[:5] = X[5:10]
    assert_every_vote_exact(X.round(2), y, Grid.over(EXTENT * zoom, GRID.shape))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_pixels_that_lie_exactly_on_ties(metric):
    X = np.indices((14, 14)).reshape(2, -1).T / 10
    y = np.random.default_rng(0).integers(3, size=len(X))
    grid = Grid.over((-0.0125, 1.3125, -0.0125, 1.3125), (53, 53))
    assert_every_vote_exact(X, y, grid, metric=metric)


def test_a_ranking_outlasts_a_cancelled_picture():
    def cancel(progress):
        raise Cancelled

    model = KNN(6).fit(*overlapping(300))
    ranking = Ranking(model, GRID)
    with pytest.raises(Cancelled), watching(cancel):
        ranking.regions(model)
    assert_votes_exact(ranking.regions(model), model, GRID)


def test_a_ranking_is_made_and_kept_only_while_nothing_but_the_vote_changes():
    X, y = overlapping(200)
    old, new = KNN(3).fit(X, y), KNN(4).fit(X, y)
    kept = Ranking.between(old, new, GRID)
    assert kept and Ranking.between(new, old, GRID, kept) is kept
    assert Ranking.between(old, old, GRID) is None
    assert Ranking.between(old, new, Grid.over(EXTENT, (1000, 1000))) is None
    assert Ranking.between(old, new, Grid(GRID.xs + 0.1, GRID.ys), kept) not in (None, kept)
    assert Ranking.between(old, KNN(40).fit(X, y), GRID, kept) not in (None, kept)
    for other in KNN(4, "manhattan").fit(X, y), KNN(4).fit(X + 1, y), KNN(4).fit(X, 1 - y):
        assert Ranking.between(old, other, GRID, kept) is None
