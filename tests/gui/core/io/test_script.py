"""Each script is run, and its model is compared with the window's."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from algorithms.classifiers import CLASSIFIERS
from algorithms.projections import PROJECTIONS
from gui.core.analysis.pipeline import fit
from gui.core.analysis.reduction import Inputs, project
from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene
from gui.core.document.threshold_edits import set_threshold
from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.io.script import Script


def scene_of(model, classes=2, rows=400, standardise=False, basis="linear", **settings):
    """Few rows train, so that a small difference in a formula shows on the many others."""
    random = np.random.default_rng(0)
    y = random.choice([0, *range(classes)], rows)
    X = (random.normal(size=(rows, 4)) + 0.6 * y[:, None]) * [1, 3, 2, 0.5] + 2
    X[3, 0] = X[5, 3] = np.nan
    names = ("a", 'b"\nraise SystemExit #', "c", "d"), ("z'", "\\N{", "a")[:classes]
    data = Dataset(X, y, np.arange(rows) >= 30, *names)
    return Scene(data, (Pane(model, {model: settings}, {model: standardise}, {model: basis}),))


def run(script):
    code = script.text().replace("boundarylab.algorithms", "algorithms")
    exec(code.replace("from boundarylab import", "from gui.api import"), names := {})
    return names


def assert_repeats(scene, script=None, share=1):
    names = run(script or Script(scene))
    shown = fit(Inputs.of(scene).sample(), scene.spec).at_step(scene.step)
    assert np.mean(names["model"].predict(names["X"]) == shown.predicted) >= share
    assert names["classes"] == list(scene.dataset.classes)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_every_classifier(name, classes, standardise):
    scene = scene_of(name, 2 if name == "line" else classes, standardise=standardise)
    assert_repeats(scene)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("knn", {"k": 5, "metric": "manhattan", "feature_weights": (1.0, 0.2)}),
        ("knn", {"k": 3, "feature_weights": (0.1, 2.0)}),
        ("fisher", {"threshold": "midpoint"}),
        ("svm", {"kernel": "linear", "c": 0.5}),
        ("svm", {"gamma": 0.3}),
        ("svm", {"kernel": "poly", "degree": 2, "coef0": 0.5, "c": 1.0}),
        ("forest", {"trees": 5, "depth": 2, "seed": 4}),
        *(("logistic", {"basis": basis}) for basis in ("product", "squares", "3")),
    ],
)
def test_settings_reach_scikit_learn(name, settings):
    scene = scene_of(name, standardise=True, **settings)
    assert_repeats(scene)
    assert "boundarylab" not in Script(scene).text()


@pytest.mark.parametrize("method", PROJECTIONS)
def test_projections_with_their_axes_and_signs(method):
    scene = project(scene_of("line"), method, standardise=True, components=3)
    assert_repeats(scene)
    flipped = replace(scene.view.reduction, anchors=(1, 0, 2))
    assert_repeats(replace(scene, view=replace(scene.view, axes=(2, 1), reduction=flipped)))


@pytest.mark.parametrize("standardise", [False, True])
def test_a_paused_run_on_all_features(standardise):
    scene = scene_of("perceptron", standardise=standardise, order="shuffled")
    assert_repeats(replace(scene, step=3, fit_on="all"))


def test_a_curve():
    scene = scene_of("polynomial", degree=3)
    names = run(Script(scene))
    x, y = names["X"][~names["test"]].T
    assert np.allclose(names["model"].predict(x), np.polyval(np.polyfit(x, y, 3), x))


def test_many_points_come_from_their_file_only_while_it_holds_them(tmp_path):
    scene = scene_of("knn", rows=1500)
    write_dataset(replace(scene.dataset, features=tuple("abcd")), path := tmp_path / "it's.csv")
    scene = replace(scene, dataset=load_dataset(path).dataset)
    script = Script(scene, [path])
    assert not script.needs_data_file and len(script.text()) < 1500
    assert_repeats(scene, script)

    scene = replace(scene, dataset=replace(scene.dataset, X=scene.dataset.X + 1))
    script = Script(scene, [path])
    assert script.needs_data_file
    script.write_data(tmp_path / "points.npz")
    assert_repeats(scene, script)


def test_the_key_copies_the_script(user):
    user.keys("Ctrl+Alt+C")
    assert "no model yet" in user.message
    user.load(edits.choose_classifier(scene_of("knn"), "svm"))
    user.keys("Ctrl+Alt+C")
    exec(QGuiApplication.clipboard().text(), names := {})
    assert np.array_equal(names["model"].predict(names["X"]), user.session.analysis.predicted)


@pytest.mark.parametrize(("classes", "standardise"), [(2, False), (3, True)])
@pytest.mark.parametrize("name", ["knn", "perceptron", "fisher", "nearest-mean", "logistic", "svm"])
def test_a_moved_threshold(name, classes, standardise):
    plain = scene_of(name, classes, standardise=standardise, **{"k": 5} if name == "knn" else {})
    plain = edits.go_to_step(plain, 3) if name == "perceptron" else plain
    scene = set_threshold(plain, 0, 0.9)
    assert_repeats(scene)
    with pytest.raises(AssertionError):
        assert_repeats(scene, Script(plain))
