"""Rows that lack a label or a value."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier

from gui.api import read
from gui.cli.arguments import run
from gui.core.document import edits
from gui.core.pictures.layers.unlabelled import UNLABELLED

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


def test_the_command_line_fills_them_too(gaps, capsys):
    options = ["--fill-gaps", "--json", "--set", "k=1", "--set", "standardise=no"]
    assert run(["evaluate", str(gaps[0]), *options]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["left_out"], found["test_errors"]) == (0, np.sum(nearest(gaps[1]) != Y))
