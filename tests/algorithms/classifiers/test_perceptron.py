from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from algorithms import Perceptron, separability
from algorithms.accelerated.perceptron_passes import Passes
from algorithms.classifiers.perceptron import perceptron_rule
from algorithms.geometry.separability import jointly_separable
from algorithms.models import stepwise
from tests.samples import overlapping, separate

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def by_the_book(X, y, passes, rate=1.0):
    """The weights at every step, one point at a time."""
    classes = y.max() + 1
    W = np.zeros((classes, X.shape[1] + 1))
    steps = [W.copy()]
    for _ in range(passes):
        for x, true in zip(np.column_stack([X, np.ones(len(X))]), y, strict=True):
            if classes == 2:
                if (2 * true - 1) * (W[1] @ x) > 0:
                    continue
                W[1] += rate * (2 * true - 1) * x
            else:
                rival = max((c for c in range(classes) if c != true), key=lambda c: W[c] @ x)
                if W[rival] @ x < W[true] @ x:
                    continue
                W[true] += rate * x
                W[rival] -= rate * x
            steps.append(W.copy())
    return np.array(steps)


def errors_of(steps, X, y):
    return np.array([np.sum((X @ W[:, :-1].T + W[:, -1]).argmax(axis=1) != y) for W in steps])


def test_and():
    model = Perceptron().fit(SQUARE, [0, 0, 0, 1])
    assert model.converged
    assert (model.weights.tolist(), model.run.length, model.run.passes) == ([3, 2, -4], 18, 9)


def test_a_point_on_the_line_is_in_the_first_class():
    model = Perceptron().fit([[2, 1], [1, 2]], [1, -1])
    model.discriminants = np.array([[0, 0, 0], [1.0, -1, 0]])
    assert model.predict([[2, 1], [1, 2], [1, 1]]).tolist() == [1, -1, -1]


def test_xor_returns_to_zero_after_each_pass_and_is_separable_with_the_product():
    model = Perceptron().fit(SQUARE, [0, 1, 1, 0])
    assert not model.converged
    assert not any(model.at_step(end).weights.any() for end in model.run.round_ends()[:5])
    lifted = [[a, b, a * b] for a, b in SQUARE]
    assert separability(lifted, [0, 1, 1, 0]).separable
    assert Perceptron().fit(lifted, [0, 1, 1, 0]).converged


@pytest.mark.parametrize("classes", [2, 3, 5, 9])
@pytest.mark.parametrize("seed", range(4))
def test_every_step_matches_the_plain_loop_and_the_best_is_kept(classes, seed):
    X, y = overlapping(90, classes, seed)
    steps, model = by_the_book(X, y, 6, 0.5), Perceptron(0.5, passes=6).fit(X, y)
    assert model.run.length == len(steps) - 1
    assert all(np.array_equal(model.at_step(t).discriminants, W) for t, W in enumerate(steps))
    assert np.sum(model.predict(X) != y) == errors_of(steps, X, y).min()


@pytest.mark.parametrize("classes", [2, 3])
def test_the_bounds_do_not_lose_the_best_weights_among_many_points(classes):
    X, y = overlapping(5000, classes)
    best = errors_of(by_the_book(X, y, 1), X, y).min()
    assert np.sum(Perceptron(passes=1).fit(X, y).predict(X) != y) == best


def test_the_best_weights_beat_the_last_on_data_entered_class_by_class():
    X, y = overlapping(200)
    X, y = X[np.argsort(y)], np.sort(y)
    model = Perceptron().fit(X, y)
    last = model.at_step(model.run.length)
    assert np.mean(model.predict(X) == y) > np.mean(last.predict(X) == y) + 0.1


def test_separable_pairs_need_not_be_jointly_separable():
    X = np.array([[1, 0], [20, 0], [4, 1], [-10, 15], [0, 4], [0, -15]], float)
    y = np.repeat([0, 1, 2], 2)
    assert all(separability(X[y != c], y[y != c]).separable for c in range(3))
    assert not jointly_separable(X, y)
    assert not Perceptron(passes=500).fit(X, y).converged


def test_the_seed_fixes_the_run():
    X, y = overlapping(50)
    runs = [
        Perceptron(passes=5, order="shuffled", start="random", seed=s).fit(X, y) for s in (1, 1, 2)
    ]
    assert np.array_equal(runs[0].run.end, runs[1].run.end)
    assert not np.array_equal(runs[0].run.start, runs[2].run.start)


@pytest.mark.parametrize("earlier_passes", [3, 20])
def test_a_run_carried_on_or_cut_short_equals_a_fresh_one(earlier_passes):
    X, y = overlapping(50)
    earlier = Perceptron(passes=earlier_passes, order="shuffled").fit(X, y)
    *_, resumed = Perceptron(passes=8, order="shuffled").fit_in_steps(X, y, 0, earlier)
    fresh = Perceptron(passes=8, order="shuffled").fit(X, y)
    assert (resumed.step, resumed.run.length) == (fresh.step, fresh.run.length)
    assert np.array_equal(resumed.weights, fresh.weights)


def test_a_run_streams_its_passes():
    snapshots = list(Perceptron(passes=4).fit_in_steps(*overlapping(50), seconds=0))
    assert [(s.run.passes, s.run.finished) for s in snapshots] == [
        (n, n == 4) for n in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_converged_means_no_training_error_even_on_a_decimal_grid(seed):
    X, y = separate(12, 2 + seed % 2, seed)
    X = np.round(X / 10, 1)
    model = Perceptron(passes=300).fit(X, y)
    assert not model.converged or np.array_equal(model.predict(X), y)


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize(
    "warp",
    [np.round, np.sinh, lambda X: X * [1, 1e4] + 1e6, lambda X: X * 1e90, lambda X: X * [1, 0]],
    ids=["lattice", "heavy tails", "unequal scales", "huge", "constant"],
)
def test_the_bounds_find_the_same_step_as_counting_everything(classes, warp):
    X, y = overlapping(3000, classes)
    trace = Perceptron(passes=2).fit(warp(X), y).run
    errors = errors_of(trace.weights_at(np.arange(trace.length + 1)), warp(X), y)
    assert trace.best.errors == errors.min()
    assert trace.best.step == np.flatnonzero(errors == errors.min())[-1]


def test_one_huge_cell_makes_no_mistakes_of_other_points():
    model = Perceptron().fit([[1, 1], [-1, -1], [1e20, 0]], [1, 0, 1])
    assert model.converged and model.weights.tolist() == [1, 1, 1]


@pytest.mark.parametrize("kind", [separate, overlapping])
@pytest.mark.parametrize("features", [1, 2, 5])
def test_the_fast_passes_make_the_rules_updates(kind, features):
    X, y = kind(300)
    X = np.column_stack([X, np.random.default_rng(0).normal(size=(300, 3))])[:, :features]
    run = Perceptron(rate=0.3, passes=12).fit(X, y).run
    assert np.array_equal(run.end[1], perceptron_rule(X, 2 * y - 1, rate=0.3, passes=12))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("expected", [0, 1], ids=["in batches", "point by point"])
@pytest.mark.parametrize(("bias", "mistakes"), [(-0.3, [0]), (-0.3 + 1e-12, [])])
def test_a_margin_that_is_zero_by_hand_is_a_mistake(classes, expected, bias, mistakes):
    W = np.zeros((classes, 3))
    W[1] = 0.1, 0.2, bias
    assert Passes(np.ones((1, 3)), np.array([1]), 1.0).make(W, expected)[0] == mistakes


@pytest.mark.parametrize(("passes", "shown"), [(9, [9]), (20, [2, 20]), (99, [2, 10, 99])])
def test_a_run_that_will_soon_end_is_not_shown_on_the_way(monkeypatch, passes, shown):
    ticks = count()  # a millisecond a pass
    monkeypatch.setattr(stepwise, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1024))
    snapshots = Perceptron(passes=passes).fit_in_steps(*overlapping(50), seconds=2 / 1024)
    assert [it.run.passes for it in snapshots] == shown


@pytest.mark.parametrize("seed", range(30))
def test_updates_on_tenths_are_those_of_exact_arithmetic(seed):
    tenths, y = np.random.default_rng(seed).integers(0, 8, size=(12, 2)), np.arange(12) % 2
    w, updates = np.zeros(3, int), 0
    for _ in range(100):
        for x in np.column_stack([tenths, np.full(12, 10)]) * (2 * y - 1)[:, None]:
            if w @ x <= 0:
                w, updates = w + x, updates + 1
    assert Perceptron().fit(tenths / 10, y).run.length == updates


def test_a_run_at_the_highest_limit_offers_no_more_passes(monkeypatch):
    monkeypatch.setattr("algorithms.accelerated.perceptron_run.MOST_PASSES", 20)
    runs = (Perceptron(passes=passes).fit(SQUARE, [0, 1, 1, 0]).run for passes in (5, 20))
    assert [run.settings_to_go_on_or_stop() for run in runs] == [{"passes": 20}, {}]
