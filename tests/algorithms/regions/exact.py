import numpy as np

from algorithms import decision_regions
from algorithms.models.thresholded import Thresholded
from algorithms.regions.grid import Grid, lead_over_threshold, shade_of, shade_of_lead


def assert_exact(model, extent, shape):
    brute_force = Grid.over(extent, shape).ask_everywhere(model)
    assert np.array_equal(decision_regions(model, extent, shape), brute_force)


def assert_votes_exact(found, model, grid, plane=None):
    """Hold kNN's classes, and its shades if there are any, equal to the model's at every pixel."""
    (image, shades), Q = found, plane.apply(grid.centres()) if plane else grid.centres()
    assert np.array_equal(model.classes[image.ravel()], model.predict(Q))
    if shades is None:
        return
    if isinstance(model, Thresholded):
        shares = model.model.predict_proba(Q)[:, model.positive]
        expected = shade_of_lead(lead_over_threshold(shares, model.threshold))
    else:
        expected = shade_of(model.predict_proba(Q).max(axis=1), len(model.classes))
    assert np.array_equal(shades.ravel(), expected)
