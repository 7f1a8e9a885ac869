"""Files of formats 1 and 2 keep their pictures."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from gui.core.analysis.matrix import numbers
from gui.core.analysis.pipeline import fit
from gui.core.analysis.reduction import Inputs
from gui.core.document.document import Document
from gui.core.document.matrix import MatrixStudy
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document
from tests.driver import dataset
from tests.samples import overlapping


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize(
    ("name", "settings", "old"),
    [
        ("logistic", {}, lambda d: LogisticRegression(C=10, solver="newton-cholesky", tol=1e-9)),
        ("logistic", {"c": 0.01}, lambda d: LogisticRegression(C=0.01, solver="newton-cholesky")),
        ("svm", {}, lambda d: SVC(C=10, gamma=1 / d)),
        ("svm", {"gamma": 5.0, "c": 1.0}, lambda d: SVC(C=1, gamma=5 / d)),
        ("svm", {"kernel": "linear", "c": 0.05}, lambda d: SVC(C=0.05, kernel="linear", tol=1e-6)),
    ],
)
def test_settings_are_turned_into_the_features_own_units(tmp_path, name, settings, old, degree):
    X, y = overlapping(1150)
    X, test, path = X * [30, 8] + 5, np.arange(1150) >= 150, tmp_path / "old.blab"
    save_document(Document((Scene(dataset(X, y, test=test)),)), path)
    pane = {
        "classifier": name,
        "settings": {name: settings},
        "basis": {name: "3"} if degree > 1 else {},
    }
    flat = {"format": 2, "scenes": [{"dataset": 0, "panes": [pane]}]}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | flat))

    seen = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    seen = (seen - seen[~test].mean(axis=0)) / np.sqrt(seen[~test].var(axis=0).mean())
    expected = old(seen.shape[1]).fit(seen[~test], y[~test]).predict(seen)
    document = load_document(path)
    found = fit(Inputs.of(document.scene).sample(), document.scene.spec).predict(X)
    assert np.mean(found == expected) > 0.997
    save_document(document, path)
    assert load_document(path) == document


@pytest.mark.parametrize("version", [1, 2])
def test_a_network_keeps_its_units_and_seed(tmp_path, version):
    path, (X, y) = tmp_path / "old.blab", overlapping(100)
    save_document(Document((Scene(dataset(40 * X + 500, y)),)), path)
    pane = {"classifier": "mlp", "settings": {"mlp": {"units": 5, "seed": 3}}}
    flat = {"format": version, "scenes": [{"dataset": 0, "panes": [pane]}]}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | flat))
    scene = load_document(path).scene
    fitted = fit(Inputs.of(scene).sample(), scene.spec)
    assert (fitted.core.network.sizes, fitted.core.seed) == ((2, 5, 1), 3)
    assert np.mean(fitted.predicted == y) > 0.7


def test_commas_in_a_matrix_still_part_its_entries(tmp_path):
    save_document(Document(), path := tmp_path / "old.blab")
    matrix = {"typed": "1,2, 3\n4 5,600", "query": "7,8 9"}
    flat = {"format": 2, "scenes": [{"dataset": 0, "panes": [{}], "matrix": matrix}]}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | flat))
    study = load_document(path).scene.state(MatrixStudy)
    assert numbers(study.typed).tolist() == [[1, 2, 3], [4, 5, 600]]
    assert numbers(study.query).tolist() == [[7, 8, 9]]
