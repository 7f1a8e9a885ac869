"""One battery of checks, run on every classifier in the list."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from algorithms import decision_regions
from algorithms.classifiers import CLASSIFIERS
from algorithms.errors import NoModel
from algorithms.regions.grid import Grid
from tests import ROOT
from tests.samples import overlapping, separate


@pytest.fixture(params=CLASSIFIERS.values(), ids=CLASSIFIERS)
def kind(request):
    return request.param


@pytest.fixture
def learner(kind):
    if not kind.learns:
        pytest.skip("its weights are given, not learnt")
    return kind


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("features", [2, 7])
def test_learns_well_parted_classes(learner, classes, features):
    X, y = separate(200, classes)
    X = np.column_stack([X, np.random.default_rng(0).normal(0, 0.1, (200, features - 2))])
    least = 0.9 if learner is CLASSIFIERS["adaboost"] else 0.95  # a stump names two classes at most
    assert np.mean(learner().fit(X, y).predict(X) == y) > least


@pytest.mark.parametrize("labels", [(-1, 1), (100, 99), ("b", "a"), (True, False), (0.5, 2.5)])
def test_labels_of_any_kind_come_back(learner, labels):
    X, y = separate(40)
    named = [labels[c] for c in y]
    model = learner().fit(X.tolist(), named)
    assert list(model.classes) == sorted(labels)
    assert model.predict(X).tolist() == named


def test_is_repeatable_and_leaves_its_input_alone(kind):
    X, y = overlapping(60)
    X.flags.writeable = y.flags.writeable = False
    first = kind().fit(X, y)
    again = kind().fit(*separate(30, seed=5)).fit(X, y)
    assert np.array_equal(first.predict(X), again.predict(X))
    assert np.array_equal(first.predict(X), pickle.loads(pickle.dumps(first)).predict(X))
    assert first.predict(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize("classes", [2, 4])
def test_regions_are_the_predictions(kind, classes):
    try:
        model = kind().fit(*overlapping(80, classes))
    except NoModel:
        assert not kind.learns
        return
    grid = Grid.over((-4, 4, -3, 5), (53, 71))
    pixels = grid.centres()
    regions = decision_regions(model, (-4, 4, -3, 5), (53, 71))
    assert np.array_equal(model.classes[regions].ravel(), model.predict(pixels))


@pytest.mark.parametrize("seed", range(30))
def test_any_clicks_give_an_answer_or_a_sentence(kind, seed):
    random = np.random.default_rng(seed)
    n = random.integers(1, 7)
    X, y = random.integers(-1, 2, (n, 2)) * [1, seed % 2], random.integers(0, 3, n)
    try:
        model = kind().fit(X, y)
    except NoModel as problem:
        assert str(problem).endswith(".")
    else:
        assert set(model.predict(X)) <= set(y)
        assert decision_regions(model, (-2, 2, -2, 2), (9, 9)).max() < len(model.classes)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2], [0, 1], "shape"),
        ([[1, 2], [3]], [0, 1], "equal length"),
        ([[1, 2], [3, 4]], [0], "one label for each"),
        ([[1, 2], [3, np.nan]], [0, 1], r"X\[1, 1\] is NaN"),
        ([[1, 2], [np.inf, 4]], [0, 1], "finite"),
        ([[1, 2], [3, 4]], [0, np.nan], "y contains NaN"),
        ([[1, 2], [3, 4]], [0, None], "sorted"),
        (np.empty((0, 2)), [], "no points"),
    ],
)
def test_bad_input_is_named(kind, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        kind().fit(X, y)


def test_bad_queries_are_named(kind):
    with pytest.raises(ValueError, match="not been fitted"):
        kind().predict([[0, 0]])
    with pytest.raises(ValueError, match="3 features, but the model has 2"):
        kind().fit(*separate(10)).predict([[0, 0, 0]])


def test_bad_parameters_are_named(kind):
    for name, declared in kind.parameters().items():
        for value in (None, "nonsense", np.nan, 2 * declared.low - 1e-3 - declared.high):
            with pytest.raises(ValueError, match=f"^{name} must be"):
                kind(**{name: value})


def test_the_mathematics_imports_without_qt():
    code = "import sys, algorithms; sys.exit(any('PySide' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_a_network_too_large_for_the_memory_is_refused():
    with pytest.raises(NoModel, match="limit is 5,000,000; choose fewer units"):
        CLASSIFIERS["mlp"](units=200).fit(np.eye(2, 25_000), [0, 1])
