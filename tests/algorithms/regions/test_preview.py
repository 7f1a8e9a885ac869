import numpy as np

from algorithms import decision_regions
from algorithms.classifiers import CLASSIFIERS
from algorithms.regions.grid import Grid
from algorithms.regions.preview import preview_regions
from tests.samples import overlapping


def test_a_preview_is_nearly_exact():
    model, extent = CLASSIFIERS["svm"]().fit(*overlapping(100, 3)), (-5, 5, -4, 4)
    preview = preview_regions(model, Grid.over(extent, (203, 257)))
    assert np.mean(preview != decision_regions(model, extent, (203, 257))) < 1e-3
