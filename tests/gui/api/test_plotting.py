"""The saved picture's pixels are compared with the model's own predictions."""

import gc
import io
import warnings

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from algorithms import KNN, Perceptron, decision_regions
from algorithms.classifiers import CLASSIFIERS
from gui.api import plot
from gui.core.pictures.palette import LIGHT
from tests.samples import overlapping

pytestmark = pytest.mark.filterwarnings("error")
X, y = overlapping(60)
FRAME = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "c": X[:, 0] ** 2, "kind": y})


@pytest.fixture
def ax():
    return Figure((2.1, 1.7)).subplots()


def assert_shows(ax, predict, dpi=100):
    for artist in (*ax.lines, ax.get_legend()):
        artist.set_visible(False)
    ax.set_axis_off()
    ax.figure.savefig(png := io.BytesIO(), dpi=dpi)
    pixels = np.asarray(Image.open(png))[::-1, :, :3]
    ax.figure.set_dpi(dpi)
    x0, y0, x1, y1 = ax.bbox.extents.astype(int)
    columns, rows = np.mgrid[x0 + 2 : x1 - 1, y0 + 2 : y1 - 1].reshape(2, -1)
    predicted = predict(ax.transData.inverted().transform(np.column_stack([columns, rows]) + 0.5))
    assert len(set(predicted)) > 1
    tints = np.array([LIGHT.region(c) for c in range(3)])
    assert np.array_equal(pixels[rows, columns], tints[predicted])


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_pixel_has_the_predicted_class(ax, name):
    assert_shows(plot(X, y, classifier=name, ax=ax), CLASSIFIERS[name]().fit(X, y).predict)


@pytest.mark.parametrize("view", [{"xlim": (-9, 9)}, {"ylim": (3, -3)}, {"xscale": "symlog"}])
def test_the_regions_follow_the_view_and_the_dpi(ax, view):
    plot(X, y, ax=ax).set(**view)
    assert_shows(ax, KNN().fit(X, y).predict, dpi=173)


def test_limits_and_labels_that_were_set_are_kept(ax):
    ax.set(xlim=(0, 1), xlabel="mine")
    plot(X, y, ax=ax).figure.savefig(io.BytesIO(), format="pdf")
    assert ax.get_xlim() == (0, 1) and ax.get_xlabel() == "mine"
    assert ax.get_ylim()[0] < X[:, 1].min()


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_the_layouts_that_notebooks_use(kind):
    ax = plot(X, y, ax=Figure((3, 2), layout="constrained").subplots())
    ax.figure.savefig(io.BytesIO(), format=kind, bbox_inches="tight")
    assert_shows(ax, KNN().fit(X, y).predict)


def test_a_fitted_model_is_used_as_it_was(ax):
    model = SVC().fit(X, 1 - y)
    plot(X, y, classifier=model, ax=ax)
    model.fit(X, y)
    assert_shows(ax, SVC().fit(X, 1 - y).predict, dpi=60)


def test_a_plain_class_is_fitted_only_if_it_must_be(ax):
    class Threshold:
        def fit(self, X, y):
            self.middle = X[:, 0].mean()

        def predict(self, Q):
            return [int(x > self.middle) for x, _ in Q]

    mine = Threshold()
    assert_shows(plot(X, y, classifier=mine, ax=ax), lambda Q: 1 * (Q[:, 0] > X[:, 0].mean()))
    assert not vars(mine)
    mine.middle = 1
    assert_shows(plot(X, y, classifier=mine, ax=Figure().subplots()), mine.predict, dpi=30)


@pytest.mark.parametrize("model", [KNN(), SVC()])
def test_a_fitted_model_finds_its_columns_by_name(ax, model):
    model.fit(FRAME[["c", "b"]], y)
    plot(FRAME, label="kind", classifier=model, ax=ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("b", "c")
    assert_shows(ax, lambda Q: model.predict(pd.DataFrame({"c": Q[:, 1], "b": Q[:, 0]})))


def test_more_than_two_features(ax):
    with pytest.raises(ValueError, match="two features, not 3"):
        plot(FRAME, label="kind", classifier=SVC().fit(FRAME[["a", "b", "c"]], y), ax=ax)
    assert not ax.images
    with pytest.warns(UserWarning, match="“a” and “b” alone"):
        plot(FRAME, label="kind", ax=ax)
    plot(FRAME, label="kind", features=["c", "a"], ax=(other := Figure().subplots()))
    assert_shows(other, KNN().fit(FRAME[["c", "a"]], y).predict, dpi=30)


def test_names_stay_text(ax):
    plot(X, np.array(["$\\oops$", "_b"])[y], ax=ax).figure.savefig(io.BytesIO())
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["$\\oops$", "_b"]


def test_nothing_of_the_callers_changes(ax):
    def state():
        return gc.isenabled(), list(warnings.filters), dict.copy(matplotlib.rcParams)

    before, points, models = state(), X.copy(), (Perceptron(), SVC())
    for model in models:
        plot(points, y, classifier=model, ax=ax)
        assert not hasattr(model, "classes_")
    assert state() == before and points.flags.writeable and np.array_equal(points, X)


def test_decision_regions_of_a_pipeline_that_picks_columns_by_name():
    scaler = make_column_transformer((StandardScaler(), ["b", "a"]))
    model = make_pipeline(scaler, SVC()).fit(FRAME[["a", "b"]], np.array(["no", "yes"])[y])
    centres = pd.DataFrame({"a": [-1, 1, -1, 1], "b": [-1, -1, 1, 1]})
    regions = decision_regions(model, (-2, 2, -2, 2), (2, 2))
    assert model.classes_[regions].ravel().tolist() == model.predict(centres).tolist()
