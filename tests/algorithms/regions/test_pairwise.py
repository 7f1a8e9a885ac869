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
