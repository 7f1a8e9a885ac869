import numpy as np
import pytest

from algorithms import KNN
from algorithms.regions import regions_on, vote_shades_on
from algorithms.regions.grid import Grid, shade_of
from algorithms.regions.knn.incremental import PointChanges
from tests.algorithms.regions.exact import assert_exact
from tests.samples import KINDS


@pytest.mark.parametrize("seed", range(16))
def test_vote_shades_equal_brute_force_and_the_voters_add_up(seed):
    X, y = list(KINDS.values())[seed % 4](120, 2 + seed % 3, seed)
    model = KNN([1, 4, 5, 15][seed // 4], ["euclidean", "manhattan"][seed % 5 == 0]).fit(X, y)
    grid = Grid.over((-4.05, 4.05, -3.05, 3.05), (61, 81))
    Q = grid.centres()
    votes = model.count_votes(Q).votes
    assert np.array_equal(
        vote_shades_on(model, grid).ravel(), shade_of(votes.max(axis=1) / model.k, 2 + seed % 3)
    )
    for query, expected in zip(Q[::205], votes[::205], strict=True):
        voters = model.voters_at(query)
        assert np.bincount(y[voters.rows], voters.shares, len(expected)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(120))
def test_knn_regions_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    make = list(KINDS.values())[seed % 4]
    X, y = make(random.choice([3, 12, 60, 500, 3000]), random.choice([2, 2, 3, 5, 11]), seed)
    model = KNN(
        random.choice([1, 1, 2, 3, 4, 5, 15, 40]),
        ["euclidean", "manhattan"][seed % 3 == 0],
        [(), (), (1, 4), (0, 1)][random.integers(4)],
    )
    scale, shift = [(1, 0), (1, 0), (0.01, 1e6), (1e30, 0), (1e-30, 0)][seed % 5]
    extent = np.array([-5, 5, -4, 4]) * random.choice([0.01, 0.5, 1, 30], p=[0.1, 0.3, 0.5, 0.1])
    assert_exact(
        model.fit(X * scale + shift, y), extent * scale + shift, random.integers(1, 140, 2)
    )


@pytest.mark.parametrize("k", [1, 2, 5, 8])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_pixels_that_lie_exactly_on_ties(k, metric):
    X, y = KINDS["lattice"](150, 3)
    assert_exact(KNN(k, metric).fit(X, y), (-5.0625, 5.0625, -5.0625, 5.0625), (81, 81))


@pytest.mark.parametrize("seed", range(24))
def test_a_cloud_seen_from_afar_stays_exact_as_a_point_moves(seed):
    random = np.random.default_rng(seed)
    scale, offset = [(1, 0), (1e-40, 0), (1e-3, 1e5), (1e60, -1e61)][seed % 4]
    X, y = random.normal(size=(90, 2)).round(seed % 3 + 1), random.integers(2 + seed % 2, size=90)
    grid = Grid.over(np.array([-25, 35, -30, 20]) * scale + offset, (150, 170))
    k = int(random.integers(1, 14))
    old = KNN(k).fit(X * scale + offset, y)
    image = regions_on(old, grid)
    assert np.array_equal(image, grid.ask_everywhere(old))
    X[X[:, 0].argmax()] += random.normal(size=2)
    new = KNN(k).fit(X * scale + offset, y)
    updated, _ = PointChanges.between(old, new).regions(grid, image)
    assert np.array_equal(updated, grid.ask_everywhere(new))
