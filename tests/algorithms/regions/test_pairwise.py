import numpy as np
import pytest

from algorithms import decision_regions
from algorithms.classifiers import CLASSIFIERS
from algorithms.regions.grid import Grid
from tests.samples import overlapping


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("classes", [2, 4])
def test_an_svms_grid_equals_its_predictions(kernel, classes):
    model = CLASSIFIERS["svm"](gamma=5.0, kernel=kernel).fit(*overlapping(100, classes))
    grid = Grid.over((-9, 5, -4, 4), (90, 120))
    assert np.array_equal(
        decision_regions(model, (-9, 5, -4, 4), (90, 120)), grid.ask_everywhere(model)
    )


@pytest.mark.parametrize(("gamma", "c"), [(0.01, 1e6), (1.0, 10.0), (500.0, 1e-3)])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_two_classes_are_decided_as_libsvm_decides_them(gamma, c, offset):
    X, y = overlapping(100, 2)
    model = CLASSIFIERS["svm"](gamma=gamma, c=c).fit(X + offset, y)
    Q = Grid.over(np.add((-9, 5, -4, 4), offset), (90, 120)).centres()
    assert np.array_equal(model.predict(Q), model.estimator.predict(model.encoded(Q)))
