"""The window follows the registry of models, and tells refusals from bugs."""

import ast
import gc
import weakref
from dataclasses import dataclass
from threading import Event

import numpy as np
import pytest

from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.models.base import Classifier
from algorithms.models.parameters import parameter
from gui.core.analysis.analyser import Analyser
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document
from gui.core.pictures.text import as_string
from tests import ROOT
from tests.driver import dataset

CUBE = dataset([[-1, 0, 0], [1, 0, 0], [2, 1, 1]], [0, 1, 1], features=("a", "b", "c"))


def threshold_model(sign):
    @dataclass(eq=False)
    class Threshold(Classifier):
        title, summary = "Cut & dried", "One cut"
        at: float = parameter(0.0, "At", "Where.", low=-9, high=9, shown="always")

        def learn(self, X, y):
            pass

        def decide(self, Q):
            return (sign * (Q[:, 0] - self.at) > 0).astype(np.intp)

    return Threshold


@pytest.fixture
def registry():
    yield MODELS
    MODELS.remove("cut")


@pytest.mark.parametrize("fit_on", ["axes", "all"])
def test_a_model_can_come_change_and_go_while_the_window_is_open(registry, user, tmp_path, fit_on):
    user.load(Scene(CUBE, fit_on=fit_on))
    registry.register("cut", threshold_model(1))
    assert "Cut && dried" in [action.text() for action in user.window.sidebar.menu.actions()]
    user.keys(user.window.commands["classifier:cut"].shortcut().toString())
    user.session.edit("set", edits.set_parameter, "at", 0.5)
    user.settle()
    assert "0 of 3 wrong" in user.scores and user.window.sidebar.controls["cut"]["at"].isVisible()

    registry.register("cut", threshold_model(-1))
    user.settle()
    assert "3 of 3 wrong" in user.scores

    registry.remove("cut")
    user.settle()
    assert "“cut” is not available" in as_string([user.canvas.picture.notice])
    assert "classifier:cut" not in user.window.commands
    save_document(user.session.document, tmp_path / "a.blab")
    user.load(load_document(tmp_path / "a.blab").scene)
    registry.register("cut", threshold_model(1))
    user.settle()
    assert user.session.analysis.model.at == 0.5


def test_fits_go_with_their_document(user):
    user.load(Scene(CUBE, fit_on="all"))
    fit = weakref.ref(user.session.analysis.result)
    user.session.load(Document(), "Next", None)
    user.settle()
    gc.collect()
    assert fit() is None


def test_only_a_refusal_becomes_a_polite_message(user):
    def refuse(scene):
        raise Refusal("Not today.")

    assert not user.session.edit("try", refuse) and user.message == "Not today."
    with pytest.raises(ValueError, match="reshape"):
        user.session.edit("try", lambda scene: np.zeros(3).reshape(2))


def test_gui_names_a_classifier_only_in_its_own_cards_and_layers():
    own = {
        "cards/run.py",
        "cards/descent.py",
        "cards/curve.py",
        "cards/sigmoid.py",
        "cards/bayes.py",
        "cards/ridge.py",
        "cards/network.py",
        "cards/boosting.py",
        "layers/unit.py",
        "layers/splits.py",
        "io/migration.py",
    }
    # These ids also name a card, a layer or a direction.
    ids = set(MODELS) - {"line", "polynomial", "fisher"}
    names = {it.factory.__name__ for it in MODELS.values()}
    for path in (ROOT / "gui").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        found = {node.name for node in nodes if isinstance(node, ast.alias)} & names
        found |= {node.value for node in nodes if isinstance(node, ast.Constant)} & ids
        assert not found or f"{path.parent.name}/{path.name}" in own, (path, found)


def test_a_job_that_runs_out_of_memory_does_not_take_the_next_one_with_it(user, monkeypatch):
    analyse, has_begun, is_superseded = Analyser.analyse, Event(), Event()

    def fail_once(*arguments):
        monkeypatch.setattr(Analyser, "analyse", analyse)
        has_begun.set()
        is_superseded.wait(10)
        raise MemoryError

    monkeypatch.setattr(Analyser, "analyse", fail_once)
    user.session.change_view(edits.look_at, (0, 1, 0, 1))
    assert has_begun.wait(10)
    user.session.change_view(edits.look_at, (0, 2, 0, 2))
    is_superseded.set()
    user.settle()
    assert "not enough memory" in user.message and user.session.up_to_date
