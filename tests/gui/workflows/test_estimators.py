import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QLabel
from sklearn.svm import SVC, NuSVC

from algorithms import scikit_learn
from algorithms.catalogue import MODELS
from gui.cli.arguments import run
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.pane import Pane
from gui.core.io import blab
from gui.core.io.datasets import write_dataset
from tests.driver import dataset, scene_of

pytestmark = pytest.mark.usefixtures("usual_models")

Y = np.arange(60) % 2
X = np.random.default_rng(0).normal(size=(60, 2)) + Y[:, None]


def pick(user, text):
    def respond(dialog):
        QTest.keyClicks(dialog.focusWidget(), text)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    user.answer(respond)
    user.window.commands["scikit-learn"].trigger()
    user.settle()


def test_a_picked_classifier_follows_its_controls(user):
    user.load(scene_of(dataset(X, Y)))
    pick(user, "svc")
    gamma = user.window.sidebar.controls["sklearn.svm.SVC"]["gamma"].box
    for typed, meant in (("2,5", 2.5), ("wide", 2.5), ("Auto", "auto")):
        gamma.lineEdit().selectAll()
        QTest.keyClicks(gamma, typed)
        QTest.keyClick(gamma, Qt.Key.Key_Return)
        user.settle()
        assert gamma.currentText() == str(meant)
        assert (
            user.session.analysis.fitted.predicted == SVC(gamma=meant).fit(X, Y).predict(X)
        ).all()


def test_a_depth_without_limit_has_an_error_curve_and_keys(user):
    user.load(scene_of(dataset(X, Y)))
    pick(user, "decision tree")
    user.session.change_view(edits.open_panel, "errors")
    user.settle()
    assert "max_depth" in user.explanation
    user.keys("]", "[")
    assert user.session.settings_in_use["max_depth"] == 16


def test_no_control_is_clipped(user):
    sidebar = user.window.sidebar
    for id in scikit_learn.classifiers():
        scikit_learn.model_type(id)
        user.session.edit("choose", edits.choose_classifier, id)
        sidebar.folds[id].toggle.setChecked(True)
        user.settle()
        for kind in (QLabel, QComboBox, QAbstractSpinBox, QCheckBox):
            for part in filter(kind.isVisible, sidebar.findChildren(kind)):
                right = part.mapTo(sidebar, QPoint(part.width(), 0)).x()
                assert right <= sidebar.viewport().width(), (id, part.accessibleName())
                if kind in (QLabel, QCheckBox):
                    assert part.width() >= part.sizeHint().width(), (id, part.text())


def saved(path, id, **settings):
    scene = replace(scene_of(dataset(X, Y)), panes=(Pane(id, {id: settings}),))
    blab.save_document(Document((scene,)), path)
    return path


def test_a_file_opens_with_its_classifier(user, tmp_path):
    user.window.documents.open(saved(tmp_path / "a.blab", "sklearn.svm.NuSVC", nu=0.3))
    user.settle()
    assert (user.session.analysis.fitted.predicted == NuSVC(nu=0.3).fit(X, Y).predict(X)).all()


@pytest.mark.parametrize(
    ("id", "settings"),
    [
        ("sklearn.conftest.fetch_fixture", {}),
        ("sklearn.pipeline.Pipeline", {"memory": "folder"}),
        ("this.s", {}),
        ("sklearn.svm.NuSVC", {"memory": "folder"}),
        ("sklearn.svm.NuSVC", {"kernel": "folder"}),
    ],
)
def test_anything_else_opens_as_a_placeholder(user, tmp_path, id, settings):
    MODELS.offer(scikit_learn.model_type("sklearn.svm.NuSVC"))
    user.window.documents.open(saved(tmp_path / "a.blab", id, **settings))
    user.settle()
    pane = user.session.scene.pane
    assert "is not available here" in user.session.analysis.problem
    assert pane.settings[pane.classifier] == settings and len(user.data) == len(X)
    assert not {"this", "sklearn.conftest"} & sys.modules.keys()


def test_the_command_line_names_a_classifier(tmp_path, capsys):
    write_dataset(dataset(X, Y), path := tmp_path / "a.csv")
    command = ["evaluate", str(path), "--json", "--classifier"]
    assert run([*command, "sklearn.svm.SVC", "--set", "C=50", "--set", "Gamma=AUTO"]) == 0
    errors = (SVC(C=50, gamma="auto").fit(X, Y).predict(X) != Y).sum()
    assert json.loads(capsys.readouterr().out)["train_errors"] == errors
    assert run(["--classifier", "sklearn.svm.NuSVC", "--set", "nu=2"]) == 1
    assert capsys.readouterr().err == "nu must be a number from 0 to 1, not 2.0.\n"
