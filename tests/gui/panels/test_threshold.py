import json
import threading

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier

from algorithms import scikit_learn
from algorithms.classifiers import CLASSIFIERS
from algorithms.models.any_estimator import ScoringEstimatorClassifier
from algorithms.regions.grid import Grid
from gui.cli.arguments import run
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.error_curves import error_curve
from gui.core.analysis.sweeps import sweep_of
from gui.core.document import class_edits, edits
from gui.core.document.threshold_edits import set_threshold
from gui.core.io.blab import load_document, save_document
from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.pictures.cards.confusion import confusion_matrix
from gui.core.pictures.layers import LAYERS
from gui.core.pictures.page import card_context_of
from gui.core.pictures.picture import Label
from gui.core.pictures.summary import title
from gui.core.pictures.text import as_string
from tests.driver import LEFT, dataset, only, scene_of
from tests.gui.panels.test_cards import click_picture, offer, text, unfold
from tests.samples import overlapping

SHADING = only(("regions", "probability", "scores", "shades"))


def classifier_id(name):
    """Unlike the command line, this puts no model on offer for later tests."""
    return name if name in CLASSIFIERS else scikit_learn.model_type(name).id


def analysed(scene, analyser=None):
    *_, analysis = (analyser or Analyser(LAYERS)).analyse(scene, scene.view.frame(90, 70))
    return analysis


def open_panel(user, scene):
    user.load(edits.open_panel(scene, "threshold"))


@pytest.mark.parametrize(("classes", "positive"), [(2, 0), (2, 1), (3, 1)])
@pytest.mark.parametrize("name", [*CLASSIFIERS, "sklearn.linear_model.RidgeClassifier"])
def test_every_pixel_follows_the_threshold_and_is_shaded(name, classes, positive):
    if name == "line" and classes > 2:
        return
    data = dataset(*overlapping(60, classes))
    scene = scene_of(data, classifier_id(name), **{"k": 7} if name == "knn" else {})
    scene, analyser = edits.with_pane(scene, layers=SHADING), Analyser(LAYERS)
    before = analysed(scene, analyser)
    assert len(np.unique(before.region_image.shades)) > 1
    Q = np.vstack([Grid.over(before.frame.extent, before.frame.shape).centres(), data.X])
    scores = before.fitted.scores(Q)
    own = scores[:, positive]
    if not np.allclose(scores.sum(axis=1), 1):
        own = own - np.delete(scores, positive, axis=1).max(axis=1)
    level = float(own.min() + 0.7123 * np.ptp(own))
    after = analysed(set_threshold(scene, positive, level), analyser)
    found = np.append(after.region_image.image, after.predicted)
    assert np.array_equal(found == positive, own >= level)
    assert after.fitted.core is before.fitted.core and after.complete
    was = np.append(before.region_image.image, before.predicted)
    neither = (was != positive) & (found != positive)
    assert np.array_equal(was[neither], found[neither])


@pytest.mark.parametrize("positive", [0, 1])
def test_a_score_equal_to_the_threshold_is_positive(positive):
    scene = scene_of(dataset([[1, 0], [3, 0], [-1, 0], [-3, 0]], [1, 1, 0, 0]), "line", w2=0)
    found = analysed(set_threshold(scene, positive, 3.0)).predicted
    assert np.flatnonzero(found == positive).tolist() == [1 if positive else 3]


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_a_threshold_behind_basis_functions(name, standardise):
    scene = edits.set_basis(scene_of(dataset(*overlapping(60)), name), "2")
    analysis = analysed(set_threshold(edits.set_standardise(scene, standardise), 1, 0.8))
    Q = Grid.over(analysis.frame.extent, analysis.frame.shape).centres()
    assert np.array_equal(
        analysis.region_image.image.ravel(), analysis.fitted.scores(Q)[:, 1] >= 0.8
    )


def test_the_error_curve_uses_the_threshold():
    X, y = overlapping(60)
    scene = set_threshold(scene_of(dataset(X, y, test=np.arange(60) >= 40)), 1, 0.21)
    sweep = sweep_of(scene, 40, scene.pane.new_model())
    models = (KNeighborsClassifier(k).fit(X[:40], y[:40]) for k in sweep.values)
    errors = [np.mean((it.predict_proba(X[40:])[:, 1] >= 0.21) != y[40:]) for it in models]
    assert np.allclose(error_curve(scene, sweep).held_out, errors)


def test_the_threshold_stays_with_its_class_model_and_data():
    scene = set_threshold(scene_of(dataset(*overlapping(40, 4)), "logistic"), 2, 0.1)
    assert class_edits.remove_class(scene, 0).spec.threshold.positive == 1
    assert class_edits.remove_class(scene, 2).spec.threshold is None
    assert edits.choose_classifier(scene, "fisher").spec.threshold is None
    assert edits.use_dataset(scene, dataset(*overlapping(9))).spec.threshold is None
    emptied = analysed(edits.delete_points(scene, np.flatnonzero(scene.dataset.y == 2)))
    assert emptied.complete and "threshold" not in title(emptied)


def test_a_drag_along_the_curve_is_one_edit_that_everything_follows(user, home, capsys):
    X, y = overlapping(60)
    open_panel(user, scene_of(dataset(X, y), "logistic"))
    chances = LogisticRegression(C=10, tol=1e-9).fit(X, y).predict_proba(X)[:, 1]
    assert f"AUC {metrics.roc_auc_score(y, chances):.3f}" in text(user, "roc")
    figure = user.panel.views["roc"].figure
    start, end = (
        QPointF(*figure.picture.frame.to_pixels(np.array(place))).toPoint() + figure.plot.pos()
        for place in ([0.0, 0.3], [0.7, 1])
    )
    QTest.mousePress(figure, LEFT, pos=start)
    user.settle()
    first = user.session.scene.pane.threshold
    QTest.mouseMove(figure, end)
    QTest.mouseRelease(figure, LEFT, pos=end)
    user.settle()
    level = user.session.scene.pane.threshold
    called = chances >= level
    assert level < 0.5 < first and np.array_equal(user.session.analysis.predicted, called)
    assert f"{np.sum(called != y)} of 60 wrong" in user.scores
    assert f"Precision {metrics.precision_score(y, called):.3f}" in text(user, "confusion")
    assert f"F1 {metrics.f1_score(y, called):.3f}" in text(user, "confusion")

    save_document(user.session.document, path := home / "moved.blab")
    assert load_document(path).scene.spec == user.session.scene.spec
    assert run(["evaluate", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["train_errors"] == np.sum(called != y)
    assert run(["figure", str(path), "-o", str(home / "moved.pdf")]) == 0
    words = pypdfium2.PdfDocument(home / "moved.pdf")[0].get_textpage().get_text_range()
    assert f"threshold {level} for Class 2" in words
    user.keys("Ctrl+Z")
    assert user.session.scene.pane.threshold is None


def test_the_positive_class_and_a_typed_threshold(user):
    X, y = overlapping(60, 3)
    open_panel(user, scene_of(dataset(X, y), k=5))
    QTest.keyClick(user.panel.positive, Qt.Key.Key_Home)
    user.settle()
    user.panel.threshold.text.selectAll()
    QTest.keyClicks(user.panel.threshold.text, "0.2\r")
    user.settle()
    shares = KNeighborsClassifier(5).fit(X, y).predict_proba(X)
    assert np.array_equal(user.session.analysis.predicted == 0, shares[:, 0] >= 0.2)
    assert f"AUC {metrics.roc_auc_score(y == 0, shares[:, 0]):.3f}" in text(user, "roc")
    assert f"{metrics.roc_auc_score(y, shares, multi_class='ovr'):.3f}" in text(user, "roc")
    assert "Threshold 0.2 for" in as_string(user.canvas.picture.footnote)
    QTest.keyClick(user.panel.threshold.box, Qt.Key.Key_Down)
    user.settle()
    assert user.session.scene.pane.threshold is None
    assert user.panel.threshold.text.text() == "Default"


def test_costs_choose_a_threshold_on_the_training_points(user):
    X, y = overlapping(120)
    open_panel(user, scene_of(dataset(X, y, test=np.arange(120) >= 80), "logistic"))
    unfold(user, "costs")
    for _ in range(3):
        offer(user, "costs", "Make false negatives dearer")
    offer(user, "costs", "Use the cheapest")

    def cost(called):
        return np.sum(called[:80] > y[:80]) + 5 * np.sum(called[:80] < y[:80])

    chances = user.session.analysis.fitted.scores(X)[:, 1]
    assert cost(user.session.analysis.predicted) == min(cost(chances >= t) for t in chances)
    offer(user, "costs", "Use Bayes' threshold")
    assert user.session.scene.pane.threshold == 0.167


def test_the_cells_are_named_for_the_positive_class():
    X, y = overlapping(120)
    scene = edits.open_panel(scene_of(dataset(X, y), "logistic"), "threshold")
    analysis = analysed(set_threshold(scene, 0, 0.2))
    marks = confusion_matrix(card_context_of(analysis, 320)).picture.marks
    labels = {as_string([it.text]) for it in marks if isinstance(it, Label)}
    tn, fp, fn, tp = metrics.confusion_matrix(y == 0, analysis.predicted == 0).ravel()
    assert {f"TN  {tn}", f"FP  {fp}", f"FN  {fn}", f"TP  {tp}"} <= labels


def test_the_gui_thread_never_asks_an_external_model(user, monkeypatch):
    threads, ask = set(), ScoringEstimatorClassifier._ask
    monkeypatch.setattr(
        ScoringEstimatorClassifier,
        "_ask",
        lambda *arguments: threads.add(threading.current_thread()) or ask(*arguments),
    )
    scene = scene_of(dataset(*overlapping(40)), classifier_id("sklearn.naive_bayes.GaussianNB"))
    open_panel(user, edits.pin_probe(scene, np.zeros(2)))
    click_picture(user, "roc", (0.8, 1))
    user.move((1, 1))
    user.settle()
    assert user.session.analysis.fitted.threshold
    assert threads and threading.main_thread() not in threads


def evaluated(capsys, *arguments):
    assert run(["evaluate", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_evaluate_measures_generated_rare_points(tmp_path, capsys):
    path, settings = tmp_path / "rare.csv", ("size=200", "test_size=100", "imbalance=4")
    assert run(["generate", "overlapping", str(path), *(f"--set={it}" for it in settings)]) == 0
    data = load_dataset(path).dataset
    assert np.bincount(data.y[~data.test]).tolist() == [160, 40] and data.test.sum() == 100
    X, y = data.X[data.test], data.y[data.test]
    model = FixedThresholdClassifier(KNeighborsClassifier(5), threshold=0.4)
    model.fit(data.X[~data.test], data.y[~data.test])
    facts = evaluated(capsys, path, "--set", "k=5", "--threshold", 0.4)
    assert (facts["positive"], facts["threshold"]) == ("Class 2", 0.4)
    assert facts["auc"] == pytest.approx(metrics.roc_auc_score(y, model.predict_proba(X)[:, 1]))
    assert facts["precision"] == pytest.approx(metrics.precision_score(y, model.predict(X)))
    assert facts["recall"] == pytest.approx(metrics.recall_score(y, model.predict(X)))
    assert evaluated(capsys, path, "--threshold", 2)["precision"] is None


def test_evaluate_takes_means_over_three_classes(tmp_path, capsys):
    X, y = overlapping(90, 3)
    write_dataset(dataset(X, y), path := tmp_path / "three.csv")
    model = LogisticRegression(C=10, tol=1e-10).fit(X, y)
    facts = evaluated(capsys, path, "--classifier", "logistic", "--set", "standardise=no")
    means = metrics.precision_recall_fscore_support(y, model.predict(X), average="macro")[:3]
    assert (facts["precision"], facts["recall"], facts["f1"]) == pytest.approx(means)
    area = metrics.roc_auc_score(y, model.predict_proba(X), multi_class="ovr")
    assert facts["auc"] == pytest.approx(area) and facts["positive"] is None
    for options, words in (
        (["--threshold", "0.2"], "needs --positive"),
        (["--positive", "cat"], "“cat”"),
        (["--positive", "Class 1", "--threshold", "high"], "--threshold"),
    ):
        assert run(["evaluate", str(path), *options]) == 1 and words in capsys.readouterr().err
