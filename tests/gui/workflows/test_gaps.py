"""Rows that lack a label or a value."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from algorithms.evaluation.splits import folds
from gui.api import read
from gui.cli.arguments import run
from gui.core.analysis.error_curves import validation_error
from gui.core.analysis.held_out import cross_validate
from gui.core.analysis.reduction import Inputs, project
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.feature_edits import fill_gaps
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document
from gui.core.io.second_file import with_test_file
from gui.core.pictures.layers.unlabelled import UNLABELLED
from tests.driver import dataset, press, scene_of, type_path

RANDOM = np.random.default_rng(0)
Y = np.arange(40) % 2
X = RANDOM.normal(size=(40, 3)) + Y[:, None]
KNOWN = np.arange(40) % 5 > 0


@pytest.fixture
def table(home):
    frame = pd.DataFrame(X, columns=["a", "b", "c"]).assign(label=np.where(KNOWN, Y, np.nan))
    frame.to_csv(home / "a.csv", index=False)
    return home / "a.csv"


def nearest(X):
    return KNeighborsClassifier(1).fit(X[KNOWN], Y[KNOWN]).predict(X)


@pytest.mark.parametrize("projected", [False, True])
def test_unlabelled_rows_are_exported_in_place_with_predictions(table, home, projected):
    command = ["convert", str(table), str(home / "b.csv"), "--predictions", "--set", "k=1"]
    assert run([*command, "--set", "standardise=no", *(["--project", "pca"] * projected)]) == 0
    found = pd.read_csv(home / "b.csv")
    seen = PCA(2).fit(X[KNOWN]).transform(X) if projected else X
    assert (found["predicted label"] == nearest(seen)).all()
    assert (found.label.isna() == ~KNOWN).all()


@pytest.mark.filterwarnings("ignore:Kept 8 rows")
@pytest.mark.parametrize("suffix", [".xlsx", ".arff", ".npz", ".mat", ".blab"])
def test_they_survive_every_export(table, home, suffix):
    assert run(["convert", str(table), str(home / f"b{suffix}")]) == 0
    back = read(home / f"b{suffix}")
    assert np.array_equal(back.y, Y[KNOWN]) and np.array_equal(back.unlabelled, X[~KNOWN])


def test_the_window_draws_and_predicts_them(user, table):
    user.window.documents.open(table)
    user.settle()
    assert "8 rows with no label" in user.message and "of 32" in user.scores
    scene, fitted = user.session.scene, user.session.analysis.fitted
    places, classes = user.session.analysis.computed[UNLABELLED]
    assert np.array_equal(places, scene.points[~KNOWN])
    assert np.array_equal(classes, fitted.predict(places))
    for name, command in user.window.commands.items():
        if name.startswith(("panel:", "classifier:")):
            command.trigger()
            user.settle()


@pytest.fixture
def gaps(home):
    holed = np.where(RANDOM.random(X.shape) < 0.1, np.nan, X)
    frame = pd.DataFrame(holed, columns=["a", "b", "c"])
    frame.assign(label=Y, split=np.where(KNOWN, "train", "test")).to_csv(home / "a.csv")
    return home / "a.csv", SimpleImputer(strategy="median").fit(holed[KNOWN]).transform(holed)


def test_gaps_are_filled_from_the_training_rows(user, gaps):
    user.window.documents.open(gaps[0])
    user.settle()
    assert "with a missing value" in user.message
    user.push(user.window.banner.offers["Fill with medians"])
    assert np.array_equal(user.data.X, gaps[1])
    user.keys("Ctrl+Z")
    assert np.isnan(user.data.X).any()


def test_a_later_split_fills_them_again_unless_a_value_was_edited(user, gaps):
    user.window.documents.open(gaps[0])
    holed = user.data.X
    user.push(user.window.banner.offers["Fill with medians"])
    for seed in (1, 2):
        user.session.edit("split", edits.split, 0.5, seed)
        imputer = SimpleImputer(strategy="median").fit(holed[~user.data.test])
        assert np.array_equal(user.data.X, imputer.transform(holed))
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert np.array_equal(user.data.X, gaps[1])
    row, column = np.argwhere(np.isnan(holed))[0]
    edited = edits.set_value(user.session.scene, row, column, 99)
    assert edits.split(edited, 0.5, 1).dataset.X[row, column] == 99


def holed_table(rows=60):
    random, y = np.random.default_rng(3), np.arange(rows) % 2
    holed = random.exponential(size=(rows, 3)) + y[:, None]
    holed[random.random(holed.shape) < 0.3] = np.nan
    return holed, fill_gaps(scene_of(dataset(holed, y, features=("a", "b", "c")), k=1))


@pytest.mark.parametrize("projected", [False, True])
def test_each_fold_fills_the_gaps_from_its_own_training_rows(projected):
    holed, scene = holed_table()
    scene, y = project(scene, "pca") if projected else replace(scene, fit_on="all"), scene.dataset.y
    splits = [(np.flatnonzero(~part), np.flatnonzero(part)) for part in folds(y, 5)]
    stages = [SimpleImputer(strategy="median"), *[PCA(2)] * projected, KNeighborsClassifier(1)]
    expected = cross_val_predict(make_pipeline(*stages), holed, y, cv=splits)
    leaky = cross_val_predict(make_pipeline(*stages), scene.dataset.X, y, cv=splits)
    assert (expected != leaky).any()
    assert np.array_equal(cross_validate(Inputs.of(scene), scene.spec).predicted, expected)
    assert validation_error(Inputs.of(scene), scene.spec) == pytest.approx(np.mean(expected != y))


def test_test_rows_leave_the_medians_whatever_was_edited_before():
    holed, scene = holed_table()
    row, column = np.argwhere(np.isnan(holed))[-1]
    holed[row, column], holed[1, :2] = 99, (7, 8)
    scene = edits.set_value(scene, row, column, 99)
    scene = edits.move_points(scene, np.array([1]), np.array([[7.0, 8.0]]))
    scene = edits.delete_points(scene, np.array([0, 5]))
    scene = fill_gaps(edits.add_points(scene, np.array([[3.0, 4.0]]), 0))
    holed = np.vstack([np.delete(holed, [0, 5], axis=0), [3, 4, np.nan]])
    for after in (edits.split(scene, 0.5, 1), edits.mark_as_test(scene, np.arange(30), True)):
        imputer = SimpleImputer(strategy="median").fit(holed[~after.dataset.test])
        assert np.array_equal(after.dataset.X, imputer.transform(holed))


def test_a_test_file_keeps_the_filled_gaps_known(home):
    names = "town = a", "town = b", "size"
    data = dataset([[1, 0, 1], [0, 1, np.nan], [1, 0, 5]], [0, 1, 0], features=names)
    (home / "test.csv").write_text("town,size,class\nc,2,Class 1\na,3,Class 2\n")
    joined = with_test_file(fill_gaps(Scene(data)).dataset, home / "test.csv").dataset
    assert joined.filled.tolist() == [[1, joined.features.index("size")]] == [[1, 3]]


def test_a_file_keeps_apart_datasets_that_differ_only_in_what_was_filled(home):
    _, scene = holed_table()
    typed = scene_of(dataset(scene.dataset.X, scene.dataset.y, features=scene.dataset.features))
    save_document(Document.lesson([typed, scene]), home / "a.blab")
    first, second = (it.dataset for it in load_document(home / "a.blab").scenes)
    assert not len(first.filled) and np.array_equal(second.filled, scene.dataset.filled)


def test_the_command_line_fills_them_too(gaps, capsys):
    options = ["--fill-gaps", "--json", "--set", "k=1", "--set", "standardise=no"]
    assert run(["evaluate", str(gaps[0]), *options]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["left_out"], found["test_errors"]) == (0, np.sum(nearest(gaps[1]) != Y))


def test_a_split_says_that_it_filled_the_gaps_again(user):
    user.load(holed_table()[1])
    user.answer(press("Split"))
    user.keys("Ctrl+P")
    assert "filled again" in user.message


def test_a_test_file_with_gaps_offers_to_fill_them(user, home):
    holed, scene = holed_table()
    user.load(scene)
    (home / "test.csv").write_text("a,b,c,class\n,1,2,Class 1\n3,2,1,Class 2\n")
    user.answer(type_path(home / "test.csv"))
    user.keys("Ctrl+Shift+O")
    assert "leaves out 1 row" in user.message
    user.push(user.window.banner.offers["Fill with medians"])
    assert user.data.X[-2, 0] == np.nanmedian(holed[:, 0]) and "of 2 wrong" in user.scores


@pytest.mark.parametrize("fit_on", ["axes", "all"])
def test_evaluate_says_when_it_fits_more_than_the_window(home, capsys, fit_on):
    save_document(Document((replace(holed_table()[1], fit_on=fit_on),)), home / "a.blab")
    assert run(["evaluate", str(home / "a.blab")]) == 0
    assert ("uses all 3 features" in capsys.readouterr().err) == (fit_on == "axes")
