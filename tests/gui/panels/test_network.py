"""The network's cards and playback, in the window."""

import re

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import log_loss

from gui.core.document import edits
from gui.core.document.threshold_edits import set_threshold
from gui.core.io.figures.export import write_animation
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.cards.network import CARDS
from gui.core.pictures.page import card_page
from gui.core.pictures.picture import Raster
from gui.core.pictures.text import as_string, number
from tests.driver import dataset, scene_of, wait_until
from tests.samples import overlapping


def network(classes=2, **settings):
    names = tuple("ABC"[:classes])
    data = dataset(*overlapping(60, classes), classes=names)
    return scene_of(data, "mlp", **{"units": 3, "epochs": 30} | settings)


def rasters(picture):
    return [mark for mark in picture.marks if isinstance(mark, Raster)]


def test_pointing_at_a_unit_shows_it_on_the_canvas_and_a_click_keeps_it(user):
    user.load(network())
    view = user.panel.views["network"]
    x0, x1, _, top = rasters(view.card.picture)[1].box
    pixel = QPointF(*view.card.picture.frame.to_pixels(np.array([(x0 + x1) / 2, top - 9])))

    def leave():
        QApplication.sendEvent(view.figure, QEvent(QEvent.Type.Leave))
        user.settle()

    user.send(QEvent.Type.MouseMove, pixel, to=view.figure)
    user.settle()
    (image,), (W, b) = rasters(user.canvas.picture), user.session.analysis.model.network.layers[0]
    top_left = np.array(image.box)[[0, 3]]
    expected = np.tanh(W[0] @ top_left + b[0, 0])
    assert (2 * image.levels[0, 0] - 1) / 0.45 == pytest.approx(expected, abs=0.05)
    assert "Unit 1 of layer 1" in as_string(user.canvas.picture.footnote)
    leave()
    assert not rasters(user.canvas.picture) and user.session.scene.overlays.unit is None
    QTest.mouseClick(view.figure, Qt.MouseButton.LeftButton, pos=pixel.toPoint())
    leave()
    assert rasters(user.canvas.picture)
    user.keys("Esc")
    assert not rasters(user.canvas.picture)


def test_epochs_scrub_backwards_with_both_losses(user):
    user.load(network())
    user.push(user.panel.views["network loss"].offers["Hold out 30%"])
    user.keys("End", ",", ",", ",")
    model, data = user.session.analysis.model, user.data
    assert model.step == 28 and "1 update; loss" in user.explanation
    for name, rows in (("training", ~data.test), ("held-out", data.test)):
        loss = log_loss(data.y[rows], model.predict_proba(data.X[rows]))
        assert f"{name} loss {number(loss)} at epoch 28" in user.explanation
    user.push(user.window.timeline.go_on)
    assert user.session.analysis.run.length == 60


def test_a_film_rests_on_an_exact_picture_and_current_cards(user):
    user.load(network(epochs=400))
    user.window.timeline.play.click()
    wait_until(lambda: 5 < user.session.analysis.position < 400)
    user.push(user.window.timeline.play)
    analysis = user.session.analysis
    assert analysis.position == user.session.scene.step and analysis.region_image.exact
    assert user.panel.cards["epoch"].scene.step == analysis.position


def test_the_cards_follow_a_dragged_point(user):
    user.load(edits.go_to_step(network(), 10))
    before = as_string(user.panel.cards["epoch"].sheet)
    user.press(user.data.X[0])
    user.move((3, -3))
    wait_until(lambda: as_string(user.panel.cards["epoch"].sheet) != before)
    assert user.session.is_dragging
    user.release((3, -3))


@pytest.mark.parametrize("unit", [None, (1, 2), (2, 0)])
def test_the_forward_pass_adds_up_by_hand(unit):
    scene = edits.set_overlays(network(layers=2), probe=(0.5, -1.0), unit=unit)
    text = as_string(card_page(scene, "forward pass", 300).sheet).replace("−", "-")
    terms, total, function, value = re.search(r"\nz = (.*) = (.*)\n(\w+).* = (.*)", text).groups()
    z = eval(terms.replace("·", "*"))
    assert z == pytest.approx(float(total), abs=0.03)
    assert function == ("tanh" if unit else "sigmoid")
    assert float(value) == pytest.approx(np.tanh(z) if unit else 1 / (1 + np.exp(-z)), abs=0.03)


@pytest.mark.parametrize(("positive", "threshold"), [(1, 0.5), (1, 0.2), (0, 0.2)])
def test_the_line_in_the_last_hidden_layer_parts_the_predictions(positive, threshold):
    scene = network(layers=2)
    marks = card_page(set_threshold(scene, positive, threshold), "hidden layer", 300).picture.marks
    *sides, line, points = marks
    line, points = line.points, points.points
    assert [it.colour for it in sides if it.corners[:, 0].mean() > line[0, 0]] == [1]
    X, y = scene.dataset.X, scene.dataset.y
    is_positive = scene.spec.create().fit(X, y).predict_proba(X)[:, positive] >= threshold
    assert np.array_equal(points[:, 0] > line[0, 0], is_positive == positive)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [{"units": 1}, {"units": 2, "activation": "sigmoid"}, {"units": 20, "layers": 4}],
)
def test_every_card_has_something_to_show_for_any_shape(classes, settings):
    scene = edits.go_to_step(network(classes, **settings, epochs=3), 2)
    scene = edits.set_overlays(scene, probe=(0.0, 1.0), unit=(1, 17))
    pictured = [name for name in CARDS if card_page(scene, name, 300).picture]
    assert pictured == ["network", "network loss", "hidden layer"]


def test_the_epochs_export_as_an_animation(tmp_path):
    style = next(iter(STYLES.values()))
    assert write_animation(network(), style, tmp_path / "run.gif", 300, 3) == 27
    with Image.open(tmp_path / "run.gif") as film:
        assert film.n_frames == 5 and film.info["duration"] == 100
