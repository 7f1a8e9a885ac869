import numpy as np

from algorithms import decision_regions
from algorithms.regions.grid import Grid


def assert_exact(model, extent, shape):
    brute_force = Grid.over(extent, shape).ask_everywhere(model)
    assert np.array_equal(decision_regions(model, extent, shape), brute_force)
