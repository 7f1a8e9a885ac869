"""The mathematics behind the instruments."""

from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial import KDTree
from sklearn.svm import SVC

from algorithms import KNN, Fisher, Perceptron, cover_fraction, separability
from algorithms.classifiers.by_hand import LineByHand
from algorithms.geometry.cover import separable_labellings, simulated_fraction
from algorithms.geometry.hulls import shortest_segment
from algorithms.geometry.lines import foot, polygon_where, signed_distance
from algorithms.geometry.proofs import common_point, margin_through_origin, widest_line
from algorithms.regions import shades_on
from algorithms.regions.grid import Grid, shade_of
from algorithms.regions.knn.voronoi import voronoi_cells
from algorithms.scatter import Scatter
from tests.samples import KINDS, overlapping, separate


def test_covers_worked_values():
    cases = {(3, 2): 1, (4, 2): 14 / 16, (5, 2): 22 / 32, (6, 2): 1 / 2, (22, 10): 1 / 2}
    assert {case: cover_fraction(*case) for case in cases} == cases
    assert cover_fraction(2002, 1000) == 0.5
    assert cover_fraction(2100, 1000) == float(
        Fraction(sum(comb(2099, i) for i in range(1001)), 2**2099)
    )
    assert cover_fraction(2_000_002, 1_000_000) == pytest.approx(0.5, abs=1e-3)
    for n, d in ((0, 2), (3, -1), (2.5, 2)):
        with pytest.raises(ValueError, match="must be a whole number"):
            cover_fraction(n, d)


@pytest.mark.parametrize(("n", "d"), [(5, 2), (12, 5), (16, 5)])
def test_simulation_agrees_with_the_formula(n, d):
    assert simulated_fraction(n, d, 600) == pytest.approx(cover_fraction(n, d), abs=0.06)


def test_four_points_on_a_line():
    assert separable_labellings(np.outer([0.1, 0.2, 0.3, 0.7], [1, 3])) == 8


@pytest.mark.parametrize("seed", range(20))
def test_counted_labellings_agree_with_trying_them_all(seed):
    X = np.random.default_rng(seed).integers(0, 3 + seed % 3, (1 + seed % 7, 2)) * 0.1 - 0.2
    tried = sum(
        len(set(y)) == 1 or separability(X, y).separable for y in product((0, 1), repeat=len(X))
    )
    assert separable_labellings(X) == tried


@pytest.mark.parametrize("seed", range(10))
def test_a_common_point_blames_a_few_points_that_suffice(seed):
    X, y = overlapping(60, seed=seed)
    A, B = X[y == 0] + 1e3, X[y == 1] + 1e3
    found = common_point(A, B)
    a, b = A[found.rows[0]], B[found.rows[1]]
    assert len(a) + len(b) <= 4
    for points, shares in zip((a, b), found.shares, strict=True):
        assert (shares.sum(), shares @ points) == (pytest.approx(1), pytest.approx(found.place))


def test_the_widest_line_is_the_hard_margin_machines():
    X, y = separate(40)
    machine = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
    theirs = np.append(machine.coef_, machine.intercept_) / np.linalg.norm(machine.coef_)
    assert widest_line(*shortest_segment(X[y == 0], X[y == 1])) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_the_margin_is_right_and_bounds_the_updates(seed):
    X, y = separate(30, seed=seed)
    yz = np.column_stack([X + seed, np.ones(30)]) * (2 * y - 1)[:, None]
    limits = {"type": "ineq", "fun": lambda w: yz @ w - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(3), constraints=limits, tol=1e-12).x
    margin = margin_through_origin(yz)
    assert margin == pytest.approx(1 / np.linalg.norm(shortest), rel=1e-4)
    radius = np.linalg.norm(yz, axis=1).max()
    assert Perceptron().fit(X + seed, y).run.length <= (radius / margin) ** 2


def test_the_line_of_the_reference():
    model = LineByHand().fit([[0, 0], [1, 1]], [-1, 1])
    assert model.predict([[2, 1], [1, 2], [1, 1]]).tolist() == [1, -1, -1]
    f, point = np.array([3.0, 4, -10]), np.array([5.0, 5])
    assert (signed_distance(f, point), foot(f, point)) == (5, pytest.approx([2, 1]))


def test_half_planes_meet_in_a_polygon():
    triangle = polygon_where(np.array([[1.0, 0, 0], [0, 1, 0], [-1, -1, 1]]), (-4, 4, -4, 4))
    assert sorted(triangle.round(12).tolist()) == [[0, 0], [0, 1], [1, 0]]
    assert len(polygon_where(np.array([[1.0, 0, -1], [-1, 0, 0], [0, 1, 0]]), (-4, 4, -4, 4))) == 0


@pytest.mark.parametrize("classes", [2, 3])
def test_fishers_direction_maximises_j_and_solves_the_eigenproblem(classes):
    X, y = overlapping(90, classes)
    X = X @ [[2, 1], [0, 0.5]]
    scatter, w = Scatter.of(X, y), Fisher().fit(X, y).projection()[1]
    assert scatter.total == pytest.approx(np.cov(X.T) * 89)
    angles = np.linspace(0, np.pi, 2000)
    best = scatter.criterion(w)
    assert scatter.criterion(np.column_stack([np.cos(angles), np.sin(angles)])).max() <= best
    assert scatter.between @ w == pytest.approx(best * scatter.within @ w)


@pytest.mark.parametrize("seed", range(16))
def test_vote_shades_equal_brute_force_and_the_voters_add_up(seed):
    X, y = list(KINDS.values())[seed % 4](120, 2 + seed % 3, seed)
    model = KNN([1, 4, 5, 15][seed // 4], ["euclidean", "manhattan"][seed % 5 == 0]).fit(X, y)
    grid = Grid.over((-4.05, 4.05, -3.05, 3.05), (61, 81))
    Q = grid.centres()
    votes = model.poll(Q).votes
    assert np.array_equal(
        shades_on(model, grid).ravel(), shade_of(votes.max(axis=1) / model.k, 2 + seed % 3)
    )
    for query, expected in zip(Q[::205], votes[::205], strict=True):
        voters = model.voters_at(query)
        assert np.bincount(y[voters.rows], voters.shares, len(expected)) == pytest.approx(expected)


@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1)])
@pytest.mark.parametrize("n", [2, 25])
def test_voronoi_edges_are_as_near_to_two_points(metric, p, n):
    X, y = overlapping(n)
    model = KNN(3, metric, (4, 1)).fit(X, y)
    corners = voronoi_cells(model, Grid.over((-5, 5, -5, 5), (500, 500))) / 50 - 5
    corners = corners[~np.isnan(corners[:, 0])]
    distances = KDTree(X * model.stretch).query(corners * model.stretch, 2, p=p)[0]
    assert len(corners) >= n and np.ptp(distances, axis=1).max() < (1e-9 if p == 2 else 0.2)
