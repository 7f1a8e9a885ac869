import numpy as np

from algorithms.regions.grid import Grid
from gui.core.analysis import region_finder as module
from gui.core.analysis.analyser import Analyser
from gui.core.document.view import Frame
from gui.core.pictures.layers import LAYERS
from tests.driver import dataset, scene_of
from tests.samples import overlapping

FRAME = Frame((-1.3, 1.1, -0.7, 1.2), 120, 90)


def test_a_moving_slider_looks_its_pictures_up_until_the_points_change(monkeypatch):
    afresh, find = [], module.regions_on
    monkeypatch.setattr(module, "regions_on", lambda *it: afresh.append(it[0].k) or find(*it))
    (X, y), analyser = overlapping(300), Analyser(LAYERS)
    data, moved = dataset(X, y), dataset(X + 0.1, y)
    for points, k in (data, 5), (data, 6), (data, 30), (data, 1), (moved, 2), (moved, 3):
        found = list(analyser.analyse(scene_of(points, k=k), FRAME))[-1]
        exact = Grid.over(FRAME.extent, FRAME.shape).ask_everywhere(found.fitted.rule)
        assert np.array_equal(found.region_image.image, exact)
        assert np.array_equal(found.predicted, found.fitted.predict(points.X))
    assert afresh == [5, 2]
