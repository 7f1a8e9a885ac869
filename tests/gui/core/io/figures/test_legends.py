from dataclasses import replace

import numpy as np
import pytest

from algorithms.classifiers.logistic import Logistic
from gui.core.analysis import region_finder
from gui.core.document import edits
from gui.core.document.figure_style import FigureStyle
from gui.core.io.figures.render import measuring_typesetter
from gui.core.io.figures.request import ExportRequest
from gui.core.io.figures.styles import STYLES
from gui.core.io.figures.sweeps import SweepRequest
from gui.core.pictures.page_layout import lay_out_page
from gui.core.pictures.text import as_string
from tests.driver import dataset, scene_of

STYLE = STYLES["page"]


def spread(width):
    X = np.random.default_rng(0).uniform(-width, width, (300, 2))
    return scene_of(dataset(X, np.arange(300) % 2))


@pytest.mark.parametrize(
    ("width", "place", "is_below"),
    [(1, "auto", False), (7, "auto", True), (1, "below", True), (7, "top-left", False)],
)
def test_a_legend_that_would_cover_points_goes_below_at_the_same_size(width, place, is_below):
    scene = replace(spread(width), figure=FigureStyle(legend=place))
    page = ExportRequest(scene, STYLE).page()
    assert (bool(page.legend), bool(page.picture.legend)) == (is_below, not is_below)
    assert lay_out_page(page, measuring_typesetter(STYLE)).height == pytest.approx(STYLE.height)


def test_small_multiples_share_their_axes_and_explain_every_tiles_marks():
    page = ExportRequest(spread(4), STYLE, sweep=SweepRequest("k=1,5,25")).page()
    assert "mistake" in as_string(page.legend)  # of which k = 1 makes none
    assert len({tile.picture.frame for tile in page.tiles}) == 1
    assert [tile.picture.margins[0] for tile in page.tiles] == [64, 8, 8]


@pytest.mark.parametrize(("sweep", "tiles"), [(None, 1), (SweepRequest("c=0.1,1,10"), 3)])
def test_a_legend_below_costs_no_second_fit_and_no_second_exact_picture(sweep, tiles, monkeypatch):
    scene, fits, widths = edits.choose_classifier(spread(7), "logistic"), [], []
    learn, regions_on = Logistic.learn, region_finder.regions_on

    def counted(model, grid):
        widths.append((image := regions_on(model, grid)).shape[1])
        return image

    monkeypatch.setattr(Logistic, "learn", lambda it, X, y: fits.append(it.c) or learn(it, X, y))
    monkeypatch.setattr(region_finder, "regions_on", counted)
    page = ExportRequest(scene, STYLE, sweep=sweep).page()
    assert page.legend and fits == ([10, 0.1, 1, 10] if sweep else [10])  # one to read the sweep
    exact = (page.tiles or [page])[0].picture.frame.shape[1]
    assert [width for width in widths if width > exact / 4] == [exact] * tiles
