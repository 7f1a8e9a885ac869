import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.datasets import load_iris

from algorithms import KNN, PCA
from algorithms.projections import PROJECTIONS
from gui.cli.arguments import run
from gui.core.analysis.dimensions import curse
from gui.core.analysis.error_curves import validation_error
from gui.core.analysis.examples import EXAMPLES
from gui.core.analysis.reduction import Inputs, on_canvas, project
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.document.view import Reduction
from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.io.disk import FileError
from gui.core.io.images import read_folder
from gui.core.pictures.picture import Area, Arrow, Markers, Raster
from tests.driver import dataset, scene_of, type_path
from tests.gui.panels.test_cards import click_picture, offer, text, unfold
from tests.samples import separate

IRIS, SPECIES = load_iris(return_X_y=True)


def marks(picture, kind):
    return [mark for mark in picture.marks if isinstance(mark, kind)]


def shown_points(user):
    return next(m.points for m in marks(user.canvas.picture, Markers) if m.name == "points")


def choose_next(user, picker):
    QTest.keyClick(picker, Qt.Key.Key_Down)
    user.settle()
    user.canvas.setFocus()


def test_a_projected_view_is_fitted_exported_and_refuses_meaningless_edits(user, home):
    user.keys("Alt+5")
    choose_next(user, user.window.sidebar.axes.method)
    Z = PCA(4).fit(IRIS).transform(IRIS)
    assert user.canvas.picture.axis_names == ("PC 1", "PC 2")
    assert shown_points(user) == pytest.approx(Z[:, :2]) and user.session.analysis.region_image
    user.click((0, 1.2))
    user.drag(Z[0, :2], (0, 0))
    assert np.array_equal(user.data.X, IRIS) and "none can be added or moved" in user.message
    assert not user.window.commands["brush"].isEnabled()
    user.answer(type_path(home / "reduced.csv"))
    user.keys("Ctrl+Alt+D", "E")
    assert pytest.approx(Z) == load_dataset(home / "reduced.csv").dataset.X
    user.click(Z[131, :2])
    assert 140 < len(user.data) < 150 and len(shown_points(user)) == len(user.data)
    user.push(user.window.sidebar.axes.standardise)
    assert np.ptp(shown_points(user)[:, 1]) > 4


def test_a_fit_to_all_features_rings_its_errors_over_a_slice(user):
    user.keys("Alt+5", "Ctrl+3")
    choose_next(user, user.window.sidebar.axes.fit_on)
    (rings,) = (m for m in marks(user.canvas.picture, Markers) if m.name == "mistakes")
    assert np.array_equal(rings.points, IRIS[[70, 83, 133], 2:]) and "3 of 150" in user.scores
    assert user.session.analysis.slice
    assert "all 4 features" in user.canvas.picture.notice[0].text
    user.drag(IRIS[118, 2:], (6, 1))
    assert user.data.X[118] == pytest.approx([*IRIS[118, :2], 6, 1], abs=0.02)


@pytest.mark.parametrize("method", PROJECTIONS)
def test_projections_see_only_training_rows_and_keep_their_signs(method):
    scene = project(edits.split(scene_of(EXAMPLES["Iris"]()), 0.3, 0), method, standardise=True)
    before, test = on_canvas(scene).dataset.X, scene.dataset.test
    wild = replace(scene.dataset, X=IRIS + 100 * test[:, None])
    assert np.array_equal(on_canvas(replace(scene, dataset=wild)).dataset.X[~test], before[~test])
    nudged = edits.set_value(scene, int(test.argmin()), 0, 5.0)
    assert np.all(np.sum(on_canvas(nudged).dataset.X * before, axis=0)[:2] > 0)


def test_cross_validation_refits_the_projection():
    noise = dataset(np.random.default_rng(0).normal(size=(40, 500)), np.arange(40) % 2)
    assert validation_error(Inputs(noise, Reduction("lda", 2), (0, 1)), Scene().spec) > 0.3


def test_the_error_curve_over_components_sets_their_number(user):
    user.keys("Alt+6", "Ctrl+J,1", "Shift+Z", "F6")
    unfold(user, "components")
    click_picture(user, "components", (4, 5))
    assert "on the first 5 components" in user.scores and "5-fold" in text(user, "components")


def test_the_curse_and_what_reduction_does_about_it():
    found = curse(dataset(*separate(200)), Reduction("pca", 2), Scene().spec)
    assert (
        found.errors[0] == 0
        and found.errors[-1] > 0.2
        and found.reduced[5] < found.errors[5] + 0.02
    )
    assert np.all(np.diff(found.contrast) > 0) and found.contrast[-1] > 0.7


def test_the_scatter_matrix_picks_a_pair_and_the_plane_turns(user):
    user.keys("Alt+5", "Ctrl+3", "F8")
    click_picture(user, "pairs", (0.5, -1.5))
    assert user.session.scene.view.axes == (0, 1)
    user.keys("Ctrl+Z")
    assert user.session.scene.view.axes == (2, 3)
    before = [area.corners for area in marks(user.panel.cards["three"].picture, Area)]
    click_picture(user, "three", (1, 0))
    after = [area.corners for area in marks(user.panel.cards["three"].picture, Area)]
    assert sum(len(corners) > 2 for corners in after) >= 2 and not np.allclose(before[0], after[0])


def test_pca_on_the_canvas_in_steps_without_a_flip(user):
    X = np.array([[0.02, -3], [-0.02, 3], [-1, 0], [1, 0.0]])
    user.load(edits.open_panel(scene_of(dataset(X, [0, 0, 1, 1])), "pca"))
    offer(user, "pca steps", "Rotate")
    first = marks(user.canvas.picture, Arrow)[0]
    user.drag(X[1], (0.3, 3))
    assert (marks(user.canvas.picture, Arrow)[0].end - first.start) @ (first.end - first.start) > 0
    (rotated,) = marks(user.panel.cards["pca steps"].picture, Markers)
    assert np.cov(rotated.points.T) == pytest.approx(np.diag(PCA(2).fit(user.data.X).variances))
    offer(user, "pca steps", "Drop")
    assert not marks(user.panel.cards["pca steps"].picture, Markers)[0].points[:, 1].any()


def test_the_svd_panel(user, home):
    user.keys("F10")
    assert "['9.64', '0'], ['0', '5.29']" in text(user, "factors")
    assert "Rank 1 keeps 76.9%" in text(user, "scree")
    assert "Frobenius 5.292 5.292\nSpectral 5.292 5.292" in text(user, "guarantees")
    click_picture(user, "scree", (2, 50))
    user.panel.query.setFocus()
    QTest.keyClicks(user.panel.query, "5 0 0 0 0")
    user.settle()
    assert "(2.89, 0)" in text(user, "fold in")
    user.panel.typed.setFocus()
    QTest.keyClicks(user.panel.typed, "x")
    user.settle()
    assert "Row 1: “x1” is not a number" in text(user, "factors")

    stripes = np.outer(np.linspace(0.2, 1, 600), 120 + 100 * np.sin(np.arange(400) / 20))
    Image.fromarray(stripes.astype(np.uint8)).save(home / "stripes.png")
    user.canvas.setFocus()
    user.answer(type_path(home / "stripes.png"))
    user.keys("Ctrl+Alt+P")
    user.panel.controls["rank"].box.setValue(1)
    user.panel.controls["noise"].box.setValue(0.3)
    user.settle()
    noisy, kept = (
        float(word)
        for word in text(user, "reconstruction").rstrip(".").split()
        if word[0].isdigit()
    )
    assert kept < noisy / 5 and "256 × 171" in text(user, "factors")
    wide = user.window.results.width()
    user.keys("F2")
    assert user.window.results.width() < wide / 2


def test_digits_show_their_pictures(user):
    user.keys("Alt+8", "]", "]", "I")
    place = shown_points(user)[10]
    user.move(place)
    user.settle()
    own, *_ = marks(user.panel.cards["image"].picture, Raster)
    assert np.array_equal(own.levels * 16, user.data.X[10].reshape(8, 8))
    rows = KNN(3).fit(shown_points(user), user.data.y).neighbors([user.session.probe])[0][0]
    neighbours = marks(user.panel.cards["neighbour images"].picture, Raster)
    assert np.array_equal([tile.levels.ravel() * 16 for tile in neighbours], user.data.X[rows])
    assert len(marks(user.panel.cards["component images"].picture, Raster)) == 10
    offer(user, "image", "40")
    own, rank_2, rank_40 = (
        tile.levels for tile in marks(user.panel.cards["image"].picture, Raster)
    )
    assert np.abs(rank_40 - own).mean() < np.abs(rank_2 - own).mean() / 3


def test_a_folder_of_pictures(tmp_path):
    for name, level in (("cat/1.png", 10), ("cat/2.PNG", 20), ("dog/1.bmp", 200)):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("L", (3, 2), level).save(tmp_path / name)
    (tmp_path / "cat/notes.txt").write_text("not a picture")
    data = read_folder(tmp_path)
    assert (data.classes, data.image, data.X[:, 0].tolist()) == (
        ("cat", "dog"),
        (2, 3),
        [10, 20, 200],
    )
    Image.new("L", (4, 4)).save(tmp_path / "dog/2.png")
    with pytest.raises(FileError, match=r"dog/2.png is 4 × 4, but 1.png is 3 × 2"):
        read_folder(tmp_path)


@pytest.mark.parametrize("method", PROJECTIONS)
def test_projections_on_the_command_line(tmp_path, monkeypatch, capsys, method):
    monkeypatch.chdir(tmp_path)
    write_dataset(EXAMPLES["Iris"](), tmp_path / "iris.csv")
    options = ["--project", method, "--components", "3"]
    assert run(["convert", "iris.csv", "out.csv", *options]) == 0
    Z = PROJECTIONS[method](3).fit(IRIS, SPECIES).transform(IRIS)
    assert pytest.approx(Z) == load_dataset(tmp_path / "out.csv").dataset.X
    assert run(["evaluate", "iris.csv", "--set", "k=7", "--json", *options]) == 0
    assert json.loads(capsys.readouterr().out)["train_errors"] == np.sum(
        KNN(7).fit(Z, SPECIES).predict(Z) != SPECIES
    )
    assert run(["figure", "iris.csv", "-o", "out.svg", *options]) == 0
    assert run(["evaluate", "iris.csv", "--project", method, "--components", "9"]) == 1
