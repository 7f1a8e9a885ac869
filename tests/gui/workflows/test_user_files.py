"""The homework: a user's own file in the window, on the command line and in a saved file."""

import json
import shutil
import sys
import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel
from sklearn.neighbors import KNeighborsClassifier

from algorithms.catalogue import MODELS
from gui.cli.arguments import run
from gui.cli.options import classifier_id
from gui.core.analysis.pipeline import fit
from gui.core.analysis.reduction import Inputs
from gui.core.document.document import Document
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene
from gui.core.io import blab
from gui.core.io.datasets import write_dataset
from gui.core.io.script import Script
from gui.dialogs.task import run_task
from gui.workflows.user_files import TEMPLATES
from tests.driver import dataset, press, scene_of, type_path, wait_until

pytestmark = pytest.mark.usefixtures("usual_models")

Y = np.arange(30) % 2
X = np.random.default_rng(0).normal(size=(30, 2)) + Y[:, None]
CONSTANT = "def mine(X, y, X_test, k=1):\n    {}\n    return [{}] * len(X_test)\n"


def open_own(user, path, code):
    path.write_text(code)
    user.load(scene_of(dataset(X, Y)))
    user.answer(type_path(path))
    user.window.commands["your own"].trigger()
    user.settle()


def save(user, path, code):
    id = user.session.scene.pane.classifier
    before = MODELS[id]
    path.write_text(code)
    wait_until(lambda: MODELS[id] is not before)
    user.settle()


def classes_shown(user):
    regions = user.session.analysis and user.session.analysis.region_image
    return regions and np.unique(regions.image).tolist()


def test_each_save_redraws_or_shows_the_line_at_fault(user, home):
    open_own(user, path := home / "mine.py", CONSTANT.format("print('<b>hello')", 0))
    assert classes_shown(user) == [0] and user.explanation.count("<b>hello") == 1
    save(user, path, CONSTANT.format("print('so far'); oops", 0))
    for part in ("mine.py, line 2: NameError", "; oops", "so far"):
        assert part in user.explanation
    save(user, path, CONSTANT.format("import os; os._exit(1)", 0))
    assert "crashed" in user.explanation and len(user.data) == 30
    save(user, path, CONSTANT.format("", 1))
    assert classes_shown(user) == [1]


def test_a_file_that_it_imports_is_watched_too(user, home):
    (home / "helper.py").write_text("ANSWER = 0")
    open_own(user, home / "mine.py", "import helper\n" + CONSTANT.format("", "helper.ANSWER"))
    save(user, home / "helper.py", "ANSWER = 0 + 1")
    assert classes_shown(user) == [1]


def test_a_save_takes_effect_only_after_a_running_export(user, home):
    open_own(user, path := home / "mine.py", CONSTANT.format("", 0))
    id, is_loaded = user.session.scene.pane.classifier, threading.Event()
    files = user.window.documents.user_files
    files._worker.settled.connect(is_loaded.set)
    path.write_text(CONSTANT.format("", "0 + 1"))
    files._reload_changed()

    def export():
        assert is_loaded.wait(30)
        return MODELS[id]

    before = MODELS[id]
    assert run_task(user.window, "Writing…", export) is before
    wait_until(lambda: classes_shown(user) == [1])


def test_slow_code_gives_a_coarse_picture_and_an_edit_ends_it(user, home):
    open_own(user, path := home / "mine.py", CONSTANT.format("", 0))
    path.write_text(CONSTANT.format("import time; time.sleep(len(X_test) / 1000)", 1))
    wait_until(lambda: classes_shown(user) == [1])
    assert user.session.analysis.region_image.coarse
    user.keys("Ctrl+1")
    assert classes_shown(user) == [0, 1]


def test_compare_holds_your_knn_against_the_built_in_one_at_the_same_k(user, home):
    user.load(scene_of(dataset(X, Y)))
    user.answer(type_path(home / "start.py"))
    user.window.commands["template:kNN"].trigger()
    user.push(user.window.sidebar.compare)
    pane = user.session.scene.pane
    assert (pane.classifier, pane.new_model().k) == ("knn", 3)


def test_a_template_is_written_and_runs(user, home):
    user.load(scene_of(dataset(X, Y)))
    user.answer(type_path(home / "start.py"))
    user.window.commands["template:Perceptron"].trigger()
    user.settle()
    assert "yield" in (home / "start.py").read_text("utf-8")
    user.keys("Home", ".")
    assert "Yield 2. w = [" in user.explanation


@pytest.mark.parametrize("answer", ["Run it", "Open without it", None])
def test_a_saved_file_asks_before_it_runs_code(user, home, answer):
    old, new, asked = home / "old", home / "new", []
    old.mkdir()
    (old / "mine.py").write_text("open('ran', 'w')\n" + CONSTANT.format("", 1))
    scene = Scene(dataset(X, Y), (Pane(id := str(old / "mine.py"), {id: {"k": 7}}),))
    blab.save_document(Document((scene,)), old / "work.blab")
    shutil.move(old, new)

    def respond(dialog):
        asked.extend(label.text() for label in dialog.findChildren(QLabel))
        assert not (new / "ran").exists()
        press(answer)(dialog)

    user.answer(respond) if answer else (new / "mine.py").unlink()
    user.window.documents.open(new / "work.blab")
    user.settle()
    assert (str(new / "mine.py") in "".join(asked)) == bool(answer)
    assert (new / "ran").exists() == bool(user.session.analysis.fitted) == (answer == "Run it")
    assert user.session.scene.pane.settings == {str(new / "mine.py"): {"k": 7}}
    assert np.array_equal(user.data.X, X)


def test_the_commands_run_only_the_code_that_they_are_given(home, capsys):
    template = next(path for path in TEMPLATES if path.stem == "kNN")
    data, mine = str(home / "data.csv"), str(shutil.copy(template, home / "mine.py"))
    write_dataset(dataset(X, Y), home / "data.csv")
    assert run(["evaluate", data, "--classifier", mine, "--set", "k=5", "--json"]) == 0
    wrong = np.sum(KNeighborsClassifier(5).fit(X, Y).predict(X) != Y)
    assert json.loads(capsys.readouterr().out)["train_errors"] == wrong
    assert run(["convert", data, str(home / "work.blab"), "--classifier", mine]) == 0
    MODELS.remove(mine)
    assert run(["evaluate", str(home / "work.blab")]) == 1
    assert "has not been run" in capsys.readouterr().err
    (home / "mine.py").write_text(CONSTANT.format("oops", 0))
    assert run(["figure", data, "--classifier", mine, "-o", str(home / "out.png")]) == 1
    assert "line 2: NameError" in capsys.readouterr().err and not (home / "out.png").exists()


@pytest.mark.parametrize("name", [*map(str, TEMPLATES), "sklearn.ensemble.ExtraTreesClassifier"])
def test_copy_as_python_repeats_the_fit(name, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path[:])
    data = dataset(X, Y, test=np.arange(30) > 14)
    scene = Scene(data, (Pane(classifier_id(name), {name: {"k": 5, "passes": 2, "max_depth": 2}}),))
    exec(Script(scene).text(), names := {})
    assert (names["model"].predict(X) == fit(Inputs.of(scene).sample(), scene.spec).predicted).all()
