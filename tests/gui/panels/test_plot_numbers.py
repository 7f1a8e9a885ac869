"""The error curve's axis, the numbers behind plots, and the titles of compared canvases."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from algorithms import KNN
from algorithms.catalogue import MODELS
from gui.core.analysis.sweeps import sweeps_of
from gui.core.document import edits
from gui.core.document.view import View
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.picture import Lines, Markers, Picture, Symbol
from gui.core.pictures.plot_numbers import drawn_numbers
from gui.core.pictures.text import as_string
from tests.driver import dataset, scene_of, type_path
from tests.gui.panels.test_cards import click_picture, offer
from tests.samples import overlapping

X, y = overlapping(300)
TEST = np.arange(300) % 3 == 0
SPLIT = dataset(X, y, test=TEST)


def choose(user, card, index):
    button = user.panel.views[card].numbers
    assert button.isVisible()
    button.menu().actions()[index].trigger()
    user.settle()


def copied(user, card):
    choose(user, card, 0)
    header, *rows = csv.reader(QGuiApplication.clipboard().text().splitlines(), delimiter="\t")
    return header, rows


def error_of(estimator):
    return 100 * (1 - estimator.fit(X[~TEST], y[~TEST]).score(X[TEST], y[TEST]))


def test_the_copied_error_curve_is_scikit_learns_beyond_k_51(user):
    user.load(edits.open_panel(scene_of(SPLIT), "errors"))
    header, rows = copied(user, "curve")
    assert header == ["k", "training error (%)", "test error (%)"] and int(rows[0][0]) > 100
    for k, _, error in rows:
        assert float(error) == pytest.approx(error_of(KNeighborsClassifier(int(k))))


@pytest.mark.parametrize("points, largest", [(0, 1), (2, 1), (20, 19), (100, 87), (10**6, 51)])
def test_the_range_of_k_follows_the_points(points, largest):
    values = KNN().sweep_values("k", points)
    assert values[0] == largest and values[-1] == 1 and all(k % 2 for k in values)


@pytest.mark.parametrize("points, deepest", [(20, 15), (2000, 22)])
def test_the_range_of_depths_follows_the_points(points, deepest):
    assert MODELS["tree"].create({}).sweep_values("depth", points)[-1] == deepest


def test_a_logarithmic_axis_gives_its_values(user):
    user.load(scene_of(dataset(X, y), "polynomial", degree=1))
    header, rows = copied(user, "coefficients")
    penalty, weight = map(float, rows[-1])
    t = MinMaxScaler((-1, 1)).fit_transform(X[:, :1])
    assert header == ["λ", "w1"] and weight == pytest.approx(
        Ridge(penalty).fit(t, X[:, 1]).coef_[0]
    )


def test_another_setting_becomes_the_axis(user):
    user.load(edits.open_panel(scene_of(SPLIT, "forest"), "errors"))
    offer(user, "curve", "trees")
    header, rows = copied(user, "curve")
    assert header[0] == "trees" and list(user.panel.views["curve"].offers) == ["depth"]
    trees = int(rows[2][0])
    reference = RandomForestClassifier(trees, max_depth=8, random_state=0)
    assert float(rows[2][2]) == pytest.approx(error_of(reference))
    click_picture(user, "curve", (2, 10))
    assert user.session.analysis.model.trees == trees


@pytest.mark.parametrize("name", MODELS)
def test_every_value_on_every_axis_can_be_set(name):
    scene = scene_of(SPLIT, name)
    for sweep in sweeps_of(scene, 200, scene.pane.new_model()).values():
        specs = {sweep.apply(scene, value).spec for value in sweep.values}
        assert len(specs) == len(sweep.values) > 1 and "seed" not in sweep.title


def test_a_saved_table_keeps_users_text_as_text(user, home):
    user.load(scene_of(dataset(X, y, classes=("=1+1", 'é, "b"')), "logistic"))
    user.answer(type_path(home / "sigmoid.csv"))
    choose(user, "sigmoid", 1)
    with (home / "sigmoid.csv").open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["class", "score f", 'P(é, "b")'] and len(rows) == 300
    assert {row[0] for row in rows} == {"'=1+1", 'é, "b"'}
    assert not user.panel.views["equation"].numbers.isVisible()


def test_a_plot_without_a_table_gives_its_marks():
    marks = [
        Lines(np.array([[1, 0], [1, 9.0]]), "accent"),
        Lines(np.array([[0, 1], [np.nan, np.nan], [2, 3]]), name="loss"),
        Markers(np.array([[4, 5.0], [6, 7]]), (Symbol(0, 3), Symbol(1, 3)), np.array([1, 0])),
    ]
    frame = View(extent=(0, 9, 0, 9)).frame(100, 100, 1)
    picture = Picture(frame, marks, ("rate", "y"), ticks=((2.0, "100"),))
    (_, names), (across, xs), (_, ys) = drawn_numbers(picture, ["a", "b"])
    assert names == ["loss", "loss", "a: points", "b: points", "tick 100"]
    assert across == "position on the axis of rate"
    assert xs.tolist() == [0, 2, 6, 4, 2] and ys[:4].tolist() == [1, 3, 7, 5]


def compared(name):
    scene = scene_of(SPLIT, name)
    return replace(scene, panes=(scene.pane, scene.pane), active=1)


@pytest.mark.parametrize(
    "name, change, first, second",
    [
        ("forest", lambda s: edits.set_parameter(s, "trees", 5), "trees = 30", "trees = 5"),
        ("logistic", lambda s: edits.set_parameter(s, "c", 0.1), "C = 10", "C = 0.1"),
        ("logistic", lambda s: edits.set_parameter(s, "c", 10.001), "C = 10", "C = 10.001"),
        ("knn", lambda s: edits.set_parameter(s, "metric", "manhattan"), "euclidean", "manhattan"),
        ("qda", lambda s: edits.set_standardise(s, True), ", not standardised", ", standardised"),
        ("fisher", lambda s: edits.set_basis(s, "3"), "x₁, x₂", "degree 3"),
    ],
)
def test_titles_name_what_differs(name, change, first, second):
    left, right = PageBuilder(500, 250, 1).page(change(compared(name))).tiles
    assert first in left.title and second in right.title


def test_a_caption_follows_a_change_to_the_other_canvas(user):
    user.load(compared("tree"))
    caption = user.window.stage.canvases[0].caption
    assert "seed" not in as_string(caption.sheet)
    user.session.edit("set", edits.set_parameter, "seed", 3)
    user.settle()
    assert "seed = 0" in as_string(caption.sheet)
