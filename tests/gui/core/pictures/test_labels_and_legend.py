from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from algorithms.catalogue import MODELS
from algorithms.generators import GENERATORS
from gui.core.analysis.examples import EXAMPLES, with_example
from gui.core.analysis.generating import generate
from gui.core.document import edits
from gui.core.document.dataset import UNLABELLED
from gui.core.document.scene import Scene
from gui.core.document.view import Frame
from gui.core.io.blab import load_document
from gui.core.io.figures.render import measuring_typesetter
from gui.core.io.figures.slides import lay_out_click, lay_out_slide
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.canvas import canvas_picture, layer_marks
from gui.core.pictures.clicks import clicks_of
from gui.core.pictures.drawing import TextBox, elements, legend_box
from gui.core.pictures.label_placement import top_left
from gui.core.pictures.layers import LAYERS, SWITCHES, CanvasContext
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.picture import Area, Label, Lines, Markers, Picture, Symbol
from gui.core.pictures.text import as_string, plain
from tests import ROOT
from tests.driver import dataset, scene_of

SETTER = measuring_typesetter(STYLES["page"])
LESSONS = ROOT / "resources" / "lessons"


def assert_labels_hide_nothing(picture):
    boxes = []
    for label in elements(picture, SETTER):
        if isinstance(label, Label) and label.gives_way:
            size = np.array(SETTER.size(label.text))
            start, inset = np.array(top_left(label, size, picture.frame)), (0, 3 - 3 * label.boxed)
            boxes.append((start + inset, start + size - inset))
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (high <= other_low).any() or (other_high <= low).any()
    (points,) = (it for it in picture.marks if isinstance(it, Markers) and it.are_data)
    pixels = picture.frame.to_pixels(points.points)
    for low, high in boxes:
        assert np.hypot(*(pixels - pixels.clip(low, high)).T).min() >= points.symbols[0].radius
    return len(boxes)


@pytest.mark.parametrize("seed", range(5))
def test_labels_in_a_crowd_find_free_places(seed):
    places = np.random.default_rng(seed).normal(size=(300, 2))
    labels = [Label(it, plain("a label"), boxed=True, gives_way=True) for it in places[:12] / 3]
    marks = [Markers(places, (Symbol(0, 5, 0),), are_data=True), *labels]
    assert assert_labels_hide_nothing(Picture(Frame((-4, 4, -4, 4), 600, 500), marks)) == 12


@pytest.mark.parametrize("lesson", ["05", "07", "10"])
def test_no_label_of_a_lesson_covers_a_point(lesson):
    scenes = load_document(next(LESSONS.glob(f"{lesson} *"))).scenes
    pictures = [PageBuilder(720, 560, 1).page(it).picture for it in scenes if len(it.dataset)]
    assert sum(assert_labels_hide_nothing(it) for it in pictures if it) > 0


def legend_of(scene):
    builder = PageBuilder(900, 900, 0.25)
    return as_string(builder.page(scene).picture.legend).split("\n"), builder.analysis


def colour_of(mark):
    colour = mark.symbols[-1].colour if isinstance(mark, Markers) else mark.colour
    return colour if isinstance(colour, str) else "a class's"


@pytest.mark.parametrize("model", list(MODELS))
def test_the_legend_or_a_label_explains_every_mark(model):
    scene = generate(Scene(), next(iter(GENERATORS)))
    scene = edits.pin_probe(edits.choose_classifier(scene, model), np.array([0.3, 0.2]))
    for layer in SWITCHES.values():
        scene = layer.switched(scene, True)
    busy = edits.set_overlays(replace(scene, step=1), direction=30.0, highlight=(0, 0), unit=(1, 0))
    for it in (scene, busy):
        legend, analysis = legend_of(it)
        context = CanvasContext(it, analysis.frame, analysis, it.pinned)
        for layer in (layer for layer in LAYERS if layer.is_shown(it)):
            marks = [mark for _, mark in layer_marks(layer, context)]
            named = {run.colour for mark in marks if isinstance(mark, Label) for run in mark.text}
            drawn = [mark for mark in marks if isinstance(mark, Lines | Area | Markers)]
            for mark in drawn:
                if not len(mark.corners if isinstance(mark, Area) else mark.points):
                    continue
                # An area and its outline share one entry.
                partners = {
                    colour_of(other)
                    for other in drawn
                    if other.meaning and {type(other), type(mark)} == {Area, Lines}
                }
                assert mark.meaning in legend or colour_of(mark) in named | partners, mark


def test_the_legend_explains_test_unlabelled_and_faded_points():
    scene = edits.split(edits.use_dataset(Scene(), EXAMPLES["Iris"]()), 0.2, 0)
    scene = edits.relabel(scene, np.arange(3), UNLABELLED)
    assert {"test point", "no label", "its predicted class"} <= {*legend_of(scene)[0]}
    assert "far from the slice" in legend_of(replace(scene, fit_on="all"))[0]


def test_a_second_canvas_explains_what_the_first_lacks():
    scene = edits.add_pane(generate(Scene(), next(iter(GENERATORS))))
    tiles = PageBuilder(900, 500, 0.5).page(edits.choose_classifier(scene, "svm")).tiles
    first, second = (as_string(tile.picture.legend) for tile in tiles)
    assert "Class 1" in first and "Class 1" not in second
    assert "support vector" in second and "support vector" not in first


def test_the_legend_lies_over_the_lines_and_hides_no_point():
    points = Markers(np.array([[0.0, 0], [3.5, 3.6]]), (Symbol(0, 5, 0),), are_data=True)
    line = Lines(np.array([[0.0, 0], [4, 4]]), meaning="axis")
    picture = Picture(Frame((-4, 4, -4, 4), 600, 500), [points, line], legend=[plain("an axis")])
    *_, under, legend, again = elements(picture, SETTER)
    assert under is line and as_string(legend.lines) == "an axis"
    assert again.points.tolist() == [[3.5, 3.6]]


def test_the_legend_names_no_hull_while_each_class_is_one_point():
    X = [[0, 0], [1, 1], [2, 0]]
    assert "convex hull" not in legend_of(scene_of(dataset(X[:2], [0, 1])))[0]
    assert "convex hull" in legend_of(scene_of(dataset(X, [0, 1, 1])))[0]


def test_the_legend_stands_at_a_side_when_every_corner_has_a_point():
    picture = PageBuilder(672, 544, 0.25).page(with_example(Scene(), "XOR")).picture
    left, top, _, bottom = legend_box(picture, SETTER).bounds
    assert left > picture.frame.width / 2 and top + bottom == pytest.approx(picture.frame.height)


@pytest.mark.parametrize("name", ["a", "iiiiiiiiiiiiiiiiiiiiiiii", "WWWWWWWWWWWW"])
@pytest.mark.parametrize("corner", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_the_legend_finds_the_one_corner_that_just_holds_it(name, corner):
    def picture_of(X):
        data = dataset(X, np.arange(len(X)) % 2, classes=(name, "b"))
        return canvas_picture(Scene(data), frame, None, None)

    frame = Frame((0, 600, 0, 400), 600, 400)
    X = np.stack(np.meshgrid(range(0, 600, 5), range(0, 400, 5)), -1).reshape(-1, 2)
    free = legend_box(replace(picture_of(X), legend_corner=corner), SETTER).bounds
    pixels = frame.to_pixels(X)
    is_clear = ((pixels > np.subtract(free[:2], 8)) & (pixels < np.add(free[2:], 8))).all(axis=1)
    assert legend_box(picture_of(X[~is_clear]), SETTER).bounds == free


def test_test_points_stay_visible_far_from_a_slice():
    scene = edits.split(edits.use_dataset(Scene(), EXAMPLES["Iris"]()), 0.3, 0)
    page = PageBuilder(600, 500, 0.5).page(replace(scene, fit_on="all"))
    points = next(it for it in page.picture.marks if getattr(it, "name", "") == "points")
    outlines = [points.symbols[at] for at in points.which[scene.dataset.test]]
    assert 0.5 < min(it.opacity for it in outlines) < 1 < min(it.line for it in outlines)


@pytest.mark.parametrize("lesson", ["16", "19", "20"])
def test_no_legend_notice_or_footnote_on_a_lesson_s_slide_lies_over_a_point(lesson):
    document = load_document(next(LESSONS.glob(f"{lesson} *")))
    for group in document.groups:
        states = document.scenes[group.start : group.stop]
        for part in lay_out_click(states, clicks_of(states)[-1], STYLES["slide"]).parts:
            if isinstance(picture := part.content, Picture):
                shown = list(elements(picture, SETTER))
                data = [it.points for it in shown if isinstance(it, Markers) and it.are_data]
                pixels = picture.frame.to_pixels(np.vstack([np.empty((0, 2)), *data]))
                for box in (it.bounds for it in shown if isinstance(it, TextBox)):
                    is_under = ((pixels > box[:2]) & (pixels < box[2:])).all(axis=1)
                    assert not is_under.any(), states[0].slide.title


def test_the_names_of_a_matrix_s_rows_end_before_its_cells():
    scenes = load_document(next(LESSONS.glob("12 *"))).revealed()[2:4]
    for scene in scenes:
        parts = lay_out_slide(scene, "", STYLES["slide"]).parts
        (picture,) = (it.content for it in parts if isinstance(it.content, Picture))
        labels = (it for it in picture.marks if isinstance(it, Label))
        (name,) = (it for it in labels if as_string([it.text]) == "logbook")
        size = SETTER.size(name.text)
        end = top_left(name, size, picture.frame)[0] + size[0]
        assert end == pytest.approx(picture.frame.to_pixels(name.place)[0])
