import numpy as np
import pytest

from algorithms import Fisher
from algorithms.scatter import Scatter
from tests.samples import overlapping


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
