from dataclasses import replace

import numpy as np
import pytest

from algorithms.regions.grid import Grid
from gui.core.analysis.pipeline import fit
from gui.core.analysis.sample import Sample
from gui.core.document.pane import Threshold
from gui.core.pictures.layers import shading
from tests.driver import dataset, scene_of
from tests.samples import overlapping

GAUSSIAN, LINEAR = ["qda", "naive-bayes"], ["logistic", "fisher", "nearest-mean", "descent"]


@pytest.mark.parametrize(
    ("name", "terms"), [(it, "linear") for it in GAUSSIAN + LINEAR] + [(it, "3") for it in LINEAR]
)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("threshold", [None, Threshold(1, 0.3), Threshold(1, 0), Threshold(0, 1)])
def test_shades_of_a_grid_equal_those_of_each_pixel(name, terms, classes, threshold, monkeypatch):
    scene = scene_of(dataset(*overlapping(60, classes)), name)
    spec = replace(scene.spec, terms=terms, threshold=threshold, standardised=classes == 2)
    fitted = fit(Sample.of(scene.dataset, scene.view.axes), spec)
    grid = Grid.over((-6, 5, -4, 7), (40, 50))
    quick = shading.PROBABILITY.shade(fitted, grid)
    monkeypatch.setattr(shading, "polynomials_on", lambda *_: None)
    assert np.array_equal(quick, shading.PROBABILITY.shade(fitted, grid))
