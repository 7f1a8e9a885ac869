import json

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from algorithms import KNN
from algorithms.catalogue import MODELS
from gui.cli.arguments import run
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.generating import generate
from gui.core.analysis.pipeline import fit
from gui.core.analysis.reduction import Inputs
from gui.core.document import edits
from gui.core.io.blab import save_document
from gui.core.io.model_json import model_numbers
from gui.core.pictures.layers import LAYERS, SWITCHES
from gui.core.pictures.layers.resamples import RESAMPLED
from gui.core.pictures.layers.step import STEP
from gui.core.pictures.layers.truth import TRUTH
from gui.core.pictures.picture import Markers
from gui.core.pictures.summary import title
from gui.core.pictures.text import as_string
from tests.driver import RIGHT, dataset, press, scene_of, type_path
from tests.gui.canvas.test_canvas import assert_painted_as_predicted, with_layers
from tests.gui.panels.test_cards import click_picture, offer, text
from tests.samples import overlapping, separate


@pytest.mark.parametrize("model", MODELS)
def test_test_points_never_influence_a_fit(model):
    X, y = overlapping(40)
    wild = dataset([*X, [90, 3], [-1, 70]], [*y, 0, 1], test=np.arange(42) >= 40)
    found = []
    for data in (dataset(X, y), wild):
        scene = edits.set_standardise(scene_of(data, model), True)
        *_, analysis = Analyser(LAYERS).analyse(scene, scene.view.frame(60, 50))
        found.append(
            analysis.curve.heights(X[:, 0]) if analysis.curve else analysis.region_image.image
        )
    assert np.array_equal(*found)


def test_test_points_by_drawing_splitting_and_from_a_file(user, home):
    user.load(scene_of(dataset(*separate(20))))
    user.push(user.window.tools.buttons["test"])
    user.click((3, 1), RIGHT)
    (points,) = (
        m for m in user.canvas.picture.marks if isinstance(m, Markers) and m.name == "points"
    )
    assert [points.symbols[n].hollow for n in points.which[-2:]] == [False, True]
    assert "Training 100% 0 of 20" in user.scores and "Test 0% 1 of 1" in user.scores

    def half(dialog):
        dialog.findChild(QSpinBox).setValue(40)
        press("Split")(dialog)

    user.answer(half)
    user.keys("Ctrl+P")
    assert np.bincount(user.data.y[user.data.test]).tolist() == [4, 4]
    (home / "more.csv").write_text("3,1,class 1\n-3,-1,Class 2\n2.5,1,class 1\n")
    user.answer(type_path(home / "more.csv"))
    user.keys("Ctrl+Shift+O")
    assert "Test 100% 0 of 3" in user.scores


def test_a_generator_is_live_and_its_truth_lasts_until_an_edit(user):
    user.push(user.window.results.examples["Generate"])
    for _ in range(2):
        QTest.keyClick(user.panel.picker, Qt.Key.Key_Down)
    user.settle()
    assert len(user.data) == 100 and "Bayes error 17%" in user.scores
    boundary = user.session.analysis.computed[TRUTH][0][:-1]
    assert boundary @ [1, -0.6] == pytest.approx(0, abs=1e-6)
    QTest.keyClick(user.panel.controls["size"].slider, Qt.Key.Key_Right)
    QTest.keyClick(user.panel.controls["noise"].slider, Qt.Key.Key_Left)
    user.settle()
    assert len(user.data) == 150 and "Bayes error 11%" in user.scores
    user.click((2, 2))
    assert "Bayes" not in user.scores and TRUTH not in user.session.analysis.computed
    user.canvas.setFocus()
    user.keys("Ctrl+Z")
    assert "Bayes error 11%" in user.scores


def test_the_error_curve_sets_k_and_a_cell_finds_its_points(user):
    user.load(edits.open_panel(generate(scene_of(dataset(*separate(4))), "overlapping"), "errors"))
    assert "Validation (leave-one-out)" in text(user, "curve")
    offer(user, "held out", "Fresh test points")
    X, y, test = user.data.X, user.data.y, user.data.test
    errors = {
        k: np.mean(KNN(k).fit(X[~test], y[~test]).predict(X[test]) != y[test])
        for k in (87, 73, 61, *range(51, 0, -2))
    }
    best = min(errors, key=errors.get)
    ties = list(errors.values()).count(errors[best]) - 1
    assert f"Least at k = {best} and {ties} others: {100 * errors[best]:.3g}%" in text(
        user, "curve"
    )
    click_picture(user, "curve", (26, 10))
    assert user.session.analysis.fitted.model.k == 5
    click_picture(user, "confusion", (1.5, -0.5))
    (found,) = (m for m in user.canvas.picture.marks if isinstance(m, Markers) and m.name == "cell")
    assert np.array_equal(found.points, X[test & (y == 0) & (user.session.analysis.predicted == 1)])
    offer(user, "held out", "Resample")
    assert np.isnan(user.session.analysis.computed[RESAMPLED][:, 0]).sum() >= 20


def test_curve_fitting(user):
    user.keys("Ctrl+G,J")
    assert not user.session.scene.pane.has_classes and "RMS error" in user.scores
    user.keys("F2", "]")
    square, slope, _ = np.polyfit(*user.data.X.T, 2)
    assert f"{abs(square):.4g}\u202fx2 + {slope:.4g}\u202fx" in text(user, "polynomial")
    user.keys("F6")
    click_picture(user, "curve", (14, 1))
    assert "Training 0 RMS" in user.scores


def test_the_perceptron_steps_through_xor_with_a_product_term(user):
    user.keys("Alt+2", "Ctrl+2")
    QTest.keyClick(user.window.sidebar.basis.box, Qt.Key.Key_Down)
    user.settle()
    user.canvas.setFocus()
    assert "Converged" in as_string(user.window.timeline.words.sheet) and "100%" in user.scores
    assert "x1x2" in text(user, "equation")
    user.keys(",")
    assert len(user.session.analysis.computed[STEP]) > 6 and "a mistake" in text(user, "update")


@pytest.mark.parametrize("classifier", list(MODELS)[4:-1])
def test_more_classifiers_end_on_the_exact_picture(user, classifier):
    user.load(with_layers(scene_of(dataset(*overlapping(30, 3)), classifier), "regions"))
    assert_painted_as_predicted(user)


def test_margins_touch_the_support_vectors_and_splits_hold_the_boundary():
    data = dataset(*separate(30))
    scene = scene_of(data, "svm", kernel="linear", c=1e4)
    *_, analysis = Analyser(LAYERS).analyse(scene, scene.view.frame(200, 200))
    w, margins = analysis.fitted.weights, analysis.computed[SWITCHES["margins"]]
    for points in (margins[~np.isnan(margins[:, 0])], data.X[analysis.fitted.core.support_rows()]):
        assert np.abs(points @ w[:2] + w[2]) == pytest.approx(1, abs=0.01)
    scene = scene_of(data, "tree", depth=1)
    *_, analysis = Analyser(LAYERS).analyse(scene, scene.view.frame(200, 200))
    split, boundary = (
        np.sort(line[:2], axis=0)
        for line in (analysis.computed[SWITCHES["splits"]], analysis.region_image.boundary)
    )
    assert split == pytest.approx(boundary, abs=0.05)


def test_compared_canvases_follow_each_other_and_export_as_one(user, home):
    user.load(scene_of(dataset(*overlapping(60))))
    user.push(user.window.sidebar.compare)
    user.push(user.window.sidebar.compare)
    canvases = user.window.stage.canvases
    user.canvas = canvases[1]
    user.click((4, -4))
    user.wheel((0, 0), 1)
    user.settle()
    captions = [as_string(canvas.caption.sheet).splitlines()[0] for canvas in canvases]
    assert captions == ["kNN, k = 1", "kNN, k = 15", "Fisher"] and user.session.scene.active == 1
    assert len({canvas.picture.frame for canvas in canvases}) == 1
    assert all(
        len(pane_analyser.analysis.sample.y) == 61
        for pane_analyser in user.session.pane_analysers[:3]
    )
    user.answer(press("Export"), type_path(home / "all.pdf"))
    user.keys("Ctrl+E")
    words = pypdfium2.PdfDocument(home / "all.pdf")[0].get_textpage().get_text_bounded()
    assert all(caption in words for caption in captions)
    user.push(user.window.sidebar.uncompare)
    assert [pane.classifier for pane in user.session.scene.panes] == ["knn", "fisher"]


@pytest.mark.parametrize("classifier", list(MODELS)[4:-1])
def test_more_classifiers_on_the_command_line(tmp_path, capsys, classifier):
    X, y = separate(20)
    np.savetxt(path := tmp_path / "a.csv", np.column_stack([X, y]), delimiter=",")
    assert run(["evaluate", str(path), "--classifier", classifier, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["train_errors"] == 0
    assert (
        run(["figure", str(path), "--classifier", classifier, "-o", str(tmp_path / "a.svg")]) == 0
    )


def test_automatic_gamma_shows_its_number_and_the_keys_go_on_from_it(user):
    user.load(scene_of(dataset([[0, 0], [4, 4], [0, 4], [4, 0]], [0, 0, 1, 1]), "svm"))
    control = user.window.sidebar.controls["svm"]["gamma"]
    assert control.box.isChecked() and control.number.box.text() == "0.125"
    assert title(user.session.analysis).startswith("SVM, γ = 0.125")
    user.keys("]")
    assert not control.box.isChecked() and user.session.analysis.model.gamma == 0.2
    user.push(control.box)
    assert user.session.analysis.model.gamma == "scale" and control.number.box.text() == "0.125"


def test_a_stopped_fit_says_so_wherever_it_shows(user, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("algorithms.solvers.newton._MOST_STEPS", 1)
    user.load(scene_of(dataset(*overlapping(50)), "logistic"))
    assert "has not converged" in user.scores and "not converged" in title(user.session.analysis)
    assert "before it converged" in as_string([user.canvas.picture.notice])
    user.keys("F6")
    assert "no fit converged" in user.explanation
    save_document(user.session.document, path := tmp_path / "stopped.blab")
    assert run(["evaluate", str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["converged"] is False and "before it converged" in printed.err


def test_standardising_reaches_each_term_and_the_exported_weights_include_it():
    X, y = overlapping(200)
    scene = edits.set_basis(scene_of(dataset(X * 9 + 50, y), "logistic", c=0.1), "4")
    scene = edits.set_standardise(scene, True)
    fitted = fit(sample := Inputs.of(scene).sample(), scene.spec)
    steps = StandardScaler(), PolynomialFeatures(4, include_bias=False), StandardScaler()
    theirs = make_pipeline(*steps, LogisticRegression(C=0.1, tol=1e-9)).fit(sample.X, y)
    *w, b = model_numbers(fitted)["weights"]
    f = theirs[:2].transform(sample.X) @ w + b
    assert f == pytest.approx(theirs.decision_function(sample.X), abs=1e-3)
    assert np.array_equal(fitted.predict(sample.X), f > 0)


@pytest.mark.parametrize("rows", [4, 9, 14, 30])
def test_comparing_on_few_points_starts_with_a_model_that_has_a_boundary(user, rows):
    X = np.column_stack([np.arange(rows), np.arange(rows) % 3])
    user.load(scene_of(dataset(X, np.arange(rows) >= rows / 3), k=1))
    user.keys("Ctrl+Right")
    first, second = user.session.scene.panes
    assert first != second and {*user.session.analysis.fitted.predict(user.data.X)} == {0, 1}
