"""Every kind of mark in every format, drawn by a renderer that did not write it, as on screen."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from scipy import ndimage

from gui.core.document import edits
from gui.core.document.view import Frame
from gui.core.io.figures.export import write_animation, write_figure
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.drawing import draw
from gui.core.pictures.formulas import written
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.page_layout import PageLayout, Part
from gui.core.pictures.palette import SHAPES
from gui.core.pictures.picture import (
    NO_MARGINS,
    Area,
    Arrow,
    Label,
    Lines,
    Mark,
    Markers,
    Picture,
    Raster,
    Regions,
    Symbol,
)
from gui.core.pictures.text import Swatch, larger, matrix, plain
from tests.driver import dataset, only, scene_of
from tests.gui.core.io.figures.renderers import FORMATS, on_screen, rendered
from tests.samples import overlapping

WIDTH, HEIGHT, BORDER = 240, 180, 20
FRAME = Frame((0, 12, 0, 9), WIDTH, HEIGHT)
STYLE = replace(STYLES["page"], width=WIDTH + 2 * BORDER, inches=(WIDTH + 2 * BORDER) / 100)
GAP = [np.nan, np.nan]
RAMP = np.arange(12).reshape(3, 4) / 11  # no flip or turn leaves it as it was


def points(*rows):
    return np.array(rows, float)


def symbols(**style):
    count = np.arange(len(SHAPES))
    places = np.column_stack([1.5 + count % 4 * 3, 7.5 - count // 4 * 3])
    return Markers(places, tuple(Symbol(c, 16, c, **style) for c in count.tolist()), count)


MARKS = {
    "lines": Lines(points([1, 1], [3, 8], [6, 2], GAP, [7, 7], [14, 5]), 1, 4),
    "faint line": Lines(points([1, 1], [11, 6]), "ink", 9, 0.3),
    "dashed line": Lines(points([1, 2], [11, 7]), "good", 6, dashed=True),
    "line from afar": Lines(points([-1e9, -5e8], [1e9, 5e8]), "ink", 4),
    "area": Area(points([1, 1], [14, 2], [3, 8]), 2, 0.5),
    "area from afar": Area(points([2, 2], [1e8, 2e7], [1e7, 1e8]), 2, 0.5),
    "markers": symbols(),
    "hollow markers": symbols(hollow=True, line=4),
    "markers at the edge": Markers(points([0, 4], [6, 9.2], [1e9, 3]), (Symbol(0, 14),)),
    "arrow": Arrow(np.array([1.0, 1]), np.array([9.0, 7]), "accent", 6),
    "picture": Raster(RAMP, (1, 9, 2, 8)),
    "heat map": Raster(RAMP, (1, 9, 2, 8), heat=True),
    "picture over the edge": Raster(RAMP, (-2, 14, 3, 12)),
    "large picture": Raster(np.kron(RAMP, np.ones((200, 200))), (1, 9, 2, 8)),
    "formula": Label(np.array([2.0, 6]), larger(written(r"$\frac{P_b}{e^7}$"), 4), (0, 0.5)),
    "swatch": Label(np.array([2.0, 6]), (Swatch(1), Swatch(2), Swatch(0))),
}


def exported(picture, path, style=STYLE, zoom=1):
    """Return the pixels of the plot, having seen that nothing spills over its edges."""
    width, height = int(picture.frame.width * zoom), int(picture.frame.height * zoom)
    part = Part(replace(picture, margins=NO_MARGINS, axis_names=None), BORDER, BORDER, zoom=zoom)
    style = replace(style, width=width + 2 * BORDER, inches=(width + 2 * BORDER) / 96)
    write_figure(PageLayout(style.width, height + 2 * BORDER, [part]), style, path, style.width)
    image = rendered(path, style.width)
    plot = image[BORDER : BORDER + height, BORDER : BORDER + width].copy()
    image[BORDER - 1 : BORDER + height + 1, BORDER - 1 : BORDER + width + 1] = 255
    assert image.min() >= 250
    return plot


def shown(picture, style=STYLE):
    return on_screen(lambda surface: draw(picture, surface), picture.frame, style.palette)


def strays(image, other):
    """Count the pixels whose colour lies outside the range of those near them in the other."""
    size = 3, 3, 1
    low, high = ndimage.minimum_filter(other, size), ndimage.maximum_filter(other, size)
    return np.count_nonzero(((image < low - 8) | (image > high + 8)).any(axis=2)[1:-1, 1:-1])


def assert_alike(image, screen, share=0.01):
    inked = np.count_nonzero(screen.min(axis=2) < 250)
    assert inked > 100
    assert max(strays(image, screen), strays(screen, image)) <= share * inked


def regions_of(X, y, classifier, layers=("regions", "boundary")):
    scene = edits.set_standardise(scene_of(dataset(X, y), classifier), True)
    (x0, y0), (x1, y1) = X.min(axis=0), X.max(axis=0)
    scene = replace(
        scene,
        panes=(replace(scene.pane, layers=only(layers)),),
        view=replace(scene.view, extent=(x0, x1, y0, y1), equal_scales=False),
    )
    picture = PageBuilder(316, 236).page(scene, titled=False).picture
    marks = [mark for mark in picture.marks if isinstance(mark, Regions)]
    return Picture(replace(picture.frame, pixel_ratio=1), marks)


def test_no_kind_of_mark_is_left_out():
    assert {*map(type, MARKS.values()), Regions} == set(get_args(Mark))


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("name", MARKS)
def test_marks(qapp, tmp_path, name, suffix):
    picture = Picture(FRAME, [MARKS[name]])
    share = 0.05 if name == "swatch" else 0.01  # the screen moves a marker to a whole pixel
    assert_alike(exported(picture, tmp_path / f"a{suffix}"), shown(picture), share)


@pytest.mark.parametrize("suffix", FORMATS)
def test_marks_lie_in_order_and_are_enlarged_as_on_a_slide(qapp, tmp_path, suffix):
    names = "heat map", "area", "picture", "lines", "hollow markers"
    picture = Picture(FRAME, [MARKS[name] for name in names])
    large = exported(picture, tmp_path / f"a{suffix}", zoom=2)
    assert_alike(large.reshape(HEIGHT, 2, WIDTH, 2, 3).mean(axis=(1, 3)), shown(picture))


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("text", [larger(plain("Lq 7", "alert"), 3), matrix(np.eye(3))])
def test_text_on_its_plate(qapp, tmp_path, suffix, text):
    """The fonts differ, so the plate's place and the text's are compared, and not the letters."""
    ground = Area(points([0, 0], [12, 0], [12, 9], [0, 9]), 0)
    picture = Picture(FRAME, [ground, Label(np.array([4.0, 6]), text, boxed=True)])

    def boxes(image):
        red = image[2:-2, 2:-2, 0]
        (plate,) = ndimage.find_objects((red > 200).astype(int))
        (ink,) = ndimage.find_objects((image[2:-2, 2:-2, 1][plate][3:-3, 3:-3] < 170).astype(int))
        return [end for side in (*plate, *ink) for end in (side.start, side.stop)]

    image = exported(picture, tmp_path / f"a{suffix}")
    assert boxes(image) == pytest.approx(boxes(shown(picture)), abs=7)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("classifier", "layers", "style"),
    [
        ("knn", ("regions", "boundary"), "page"),
        ("knn", ("boundary",), "page"),
        ("fisher", ("regions",), "greyscale"),
        ("logistic", ("regions", "probability"), "page"),
    ],
)
def test_regions(qapp, tmp_path, suffix, classifier, layers, style):
    picture = regions_of(*overlapping(30, 3), classifier, layers)
    image = exported(picture, tmp_path / f"a{suffix}", STYLES[style])
    assert_alike(image, shown(picture, STYLES[style]), share=0.002)


@pytest.mark.parametrize("classes", [2, 3, 6])
@pytest.mark.parametrize(
    ("offset", "unit"),
    [
        ((1.7e12, 0), (30, 1)),
        ((-1e10, 1e10), (1, 1)),
        ((0, 0), (1e15, 1e-15)),
        ((1, 0), (1e-9, 1e9)),
    ],
)
def test_the_place_and_the_units_of_the_data_change_nothing(qapp, tmp_path, classes, offset, unit):
    X, y = overlapping(60, classes)
    usual, far = (regions_of(data, y, "fisher") for data in (X, X * unit + offset))
    assert_alike(shown(far), shown(usual), share=0.001)
    assert_alike(exported(far, tmp_path / "a.svg"), shown(usual), share=0.003)


@pytest.mark.parametrize("style", ["page", "greyscale"])
def test_a_gif_keeps_the_colours(tmp_path, style):
    scene = scene_of(dataset(*overlapping(30, 5)), "perceptron", passes=2)
    style, gif, png = STYLES[style], tmp_path / "a.gif", tmp_path / "a.png"
    write_animation(scene, style, gif, 400, 1)
    start = PageBuilder(style.width, style.height).page(replace(scene, step=0), explained=True)
    write_figure(start, style, png, 400)
    frame, still = rendered(gif, 400), rendered(png, 400)
    is_flat = (ndimage.maximum_filter(still, (5, 5, 1)) == still).all(axis=2)
    assert np.percentile(np.abs(frame - still)[is_flat], 99) <= 1
