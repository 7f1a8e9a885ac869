from dataclasses import replace

import numpy as np
import pytest

from algorithms.regions.grid import Grid
from gui.core.analysis import region_image
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.panning import Overlap
from gui.core.document.view import Frame
from gui.core.pictures.layers import LAYERS
from tests.driver import MIDDLE, dataset, scene_of
from tests.samples import overlapping

FRAME = Frame((-4.3, 5.1, -3.7, 4.2), 120, 90)


def analysed(analyser, scene, frame):
    return list(analyser.analyse(scene, frame))[-1]


@pytest.fixture
def strips(monkeypatch):
    """The number of pixels in each strip that is worked out."""
    sizes, find = [], region_image.regions_on

    def counted(rule, grid):
        sizes.append(np.prod(grid.shape))
        return find(rule, grid)

    monkeypatch.setattr(region_image, "regions_on", counted)
    return sizes


@pytest.mark.parametrize("model", ["knn", "fisher", "logistic", "qda", "svm", "tree"])
def test_a_pan_finds_only_the_strips_and_equals_a_fresh_picture(model, strips):
    scene, analyser, frame = scene_of(dataset(*overlapping(60)), model), Analyser(LAYERS), FRAME
    analysed(analyser, scene, frame)
    for across, down in (7, 0), (-1, 1), (0, -13), (-20, -9):
        strips.clear()
        frame = replace(frame, extent=frame.panned(np.array([across, down])))
        panned = analysed(analyser, scene, frame)
        assert panned.complete
        assert sum(strips) == 120 * 90 - (120 - abs(across)) * (90 - abs(down))
        grid, found = Grid.over(frame.extent, frame.shape), panned.region_image
        assert np.array_equal(found.image.ravel(), panned.fitted.predict(grid.centres()))
        fresh = analysed(Analyser(LAYERS), scene, frame).region_image
        assert np.array_equal(found.shades, fresh.shades)


def test_the_mouse_pans_by_whole_pixels(user, strips):
    user.load(scene_of(dataset(*overlapping(60))))
    user.press((0, 0), MIDDLE)
    strips.clear()
    user.move((0.2137, -0.1113))
    user.settle()
    assert 0 < sum(strips) < 0.05 * np.prod(user.session.frame.shape)


@pytest.mark.parametrize(
    "extent",
    [(0.5, 10.5, 0, 10), (0, 11, 0, 10), (6, 16, 0, 10), (1e90, 2e90, 0, 10)],
    ids=["half a pixel", "zoomed", "mostly new", "far away"],
)
def test_other_pixels_are_not_kept(extent):
    assert Overlap.between(Grid.over((0, 10, 0, 10), (10, 10)), Grid.over(extent, (10, 10))) is None


def test_a_wider_frame_keeps_its_middle():
    old, new = Grid.over((0, 4, 0, 2), (2, 4)), Grid.over((-1, 5, 0, 2), (2, 6))
    image = Overlap.between(old, new).completed(np.ones(old.shape), lambda g: np.zeros(g.shape))
    assert image.tolist() == [[0, 1, 1, 1, 1, 0]] * 2
