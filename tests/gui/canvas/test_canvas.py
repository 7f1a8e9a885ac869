"""What is on the screen, pixel for pixel, against the model."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

from algorithms.regions.grid import Grid
from gui.core.document import edits
from gui.core.pictures.layers import SWITCHES
from gui.core.pictures.layers.points import marker_radius
from gui.core.pictures.palette import LIGHT
from gui.core.pictures.picture import Markers
from tests.driver import dataset, only, pixels_of, scene_of
from tests.samples import overlapping, separate


def with_layers(scene, *layers):
    return replace(scene, panes=(replace(scene.pane, layers=only(layers)),))


def assert_painted_as_predicted(user):
    frame, scene = user.session.frame, user.session.scene
    grid = Grid.over(frame.extent, frame.shape)
    centres = Grid(grid.xs, grid.ys[::-1]).centres()
    model = scene.pane.new_model().fit(scene.points, scene.dataset.y)
    colours = np.array([LIGHT.region(c) for c in range(len(scene.dataset.classes))])
    expected = colours[model.predict(centres)].reshape(*frame.shape, 3)

    covered = np.zeros(frame.shape, bool)
    x, y = (frame.to_pixels(scene.points) * frame.pixel_ratio).astype(int).T
    covered[y.clip(0, frame.shape[0] - 1), x.clip(0, frame.shape[1] - 1)] = True
    reach = int((1.5 * marker_radius(len(x), frame) + 2) * frame.pixel_ratio)
    bare = ~ndimage.maximum_filter(covered, 2 * reach + 1)
    assert bare.mean() > 0.5
    assert np.array_equal(pixels_of(user.canvas.plot)[bare], expected[bare])


@pytest.mark.parametrize("classifier", ["knn", "perceptron", "fisher"])
def test_every_pixel_has_the_predicted_colour(user, classifier):
    X, y = separate(30, 3)
    user.load(with_layers(scene_of(dataset(X, y), classifier), "regions"))
    user.drag(X[0], (0.5, -1))
    user.wheel((1, 1), -1)
    user.click((-3, 3))
    assert_painted_as_predicted(user)


@pytest.mark.parametrize(("scale", "offset"), [(12, 1.7e12), (1e-91, 0), (1e99, 0)])
def test_every_pixel_is_right_at_extreme_scales(user, scale, offset):
    X, y = separate(30, 3)
    scene = edits.show_features(scene_of(dataset(X * scale + offset, y)), 0, 1)
    user.load(with_layers(scene, "regions"))
    assert_painted_as_predicted(user)


@pytest.mark.parametrize("ratio", ["1.25", "1.5", "1.75", "2"])
def test_also_at_other_pixel_ratios(ratio):
    tests = [__file__, "-k", "every_pixel and (knn or extreme)"]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    run = subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": ratio}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()


@pytest.mark.parametrize("classes", [np.arange(11), np.array([0, 2])], ids=["eleven", "one empty"])
def test_each_region_has_its_own_class_colour(user, classes):
    X, y = separate(22, len(classes))
    user.load(with_layers(scene_of(dataset(X, classes[y]), "fisher"), "regions"))
    assert_painted_as_predicted(user)


@pytest.mark.parametrize(("classifier", "settings"), [("fisher", {}), ("knn", {"k": 5})])
def test_each_layer_changes_the_window_and_comes_back(user, classifier, settings):
    user.load(scene_of(dataset(*overlapping(40)), classifier, **settings))
    user.move((1, 1))
    for name, layer in SWITCHES.items():
        if layer.key and layer.applies(user.session.scene):
            widgets = user.canvas, user.window.results, user.window.status
            before = [pixels_of(widget) for widget in widgets]
            user.keys(layer.key)
            assert not all(map(np.array_equal, map(pixels_of, widgets), before)), name
            user.keys(layer.key)
            assert all(map(np.array_equal, map(pixels_of, widgets), before)), name


def test_rings_are_on_the_misclassified_points(user):
    X, y = overlapping(60)
    user.load(scene_of(dataset(X, y), k=7))
    wrong = user.session.scene.pane.new_model().fit(X, y).predict(X) != y
    (rings,) = (
        m for m in user.canvas.picture.marks if isinstance(m, Markers) and m.name == "mistakes"
    )
    assert np.array_equal(rings.points, X[wrong])
    assert f"{wrong.sum()} of 60 wrong" in user.scores


def test_cached_markers_look_as_if_drawn_afresh_after_edits(user):
    X, y = overlapping(30_000)
    user.load(scene_of(dataset(X, y), k=3))
    user.drag(X[0], (0.3, 0.2))
    user.keys("E")
    user.drag((1, 1), (1.2, 1))
    user.keys("A")
    edited, scene = pixels_of(user.canvas.plot), user.session.scene
    user.load(edits.clear(scene))
    user.load(scene)
    assert np.array_equal(edited, pixels_of(user.canvas.plot))


def test_a_quick_picture_is_marked_and_the_exact_one_follows(user):
    seen = []

    def look():
        texts = [line[0].text for line in user.canvas.picture.footnote]
        if user.session.analysis:  # on a slow machine, progress is reported before any result
            seen.append((user.session.analysis.complete, "Refining…" in texts))

    user.session.pane_analysers[0].analysed.connect(look)
    user.load(scene_of(dataset(*overlapping(8000)), k=9))
    assert seen[0] == (False, True) and seen[-1] == (True, False)


def test_no_old_picture_stands_when_there_is_no_model(user):
    user.keys("Alt+2", "Ctrl+3")
    assert user.session.analysis.region_image is None
    assert "means are equal" in user.canvas.picture.notice[0].text
    assert tuple(pixels_of(user.canvas.plot)[-5, 5]) == LIGHT.rgb("paper")


def test_far_from_the_origin_and_zoomed_right_in(user):
    X, y = separate(20)
    user.load(edits.show_features(scene_of(dataset(X + 1e6, y), "fisher"), 0, 1))
    assert all(len(text) <= 7 for axis in user.canvas.picture.axes() for _, text in axis.ticks)
    for _ in range(30):
        user.wheel(X[0] + 1e6, 10)
    user.settle()
    assert user.session.up_to_date
    assert tuple(pixels_of(user.canvas.plot)[-5, 5]) != LIGHT.rgb("paper")
