"""Options that meet a saved scene either take effect or are refused."""

from dataclasses import replace

import numpy as np
import pytest

from gui.cli.arguments import run
from gui.core.document import annotation_edits, edits
from gui.core.document.dataset import Dataset
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document


@pytest.fixture
def scene(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X = np.array([[0, 1, 2], [1, 2, np.nan], [5, 3, 4], [6, 7, 9]])
    data = Dataset(X, np.array([0, 0, 1, 1]), np.zeros(4, bool), ("a", "b", "c"))
    scene = edits.use_dataset(Scene(), data, axes=(2, 1))
    scene = annotation_edits.place_query(scene, np.ones(2))
    save_document(Document((scene,)), tmp_path / "one.blab")
    save_document(Document.lesson([scene, scene]), tmp_path / "lesson.blab")
    return scene


def test_filling_gaps_keeps_the_saved_view_and_annotations(scene, tmp_path):
    assert run(["convert", "one.blab", "out.blab", "--fill-gaps"]) == 0
    filled = load_document(tmp_path / "out.blab").scene
    assert filled.dataset.X[1, 2] == 4
    assert replace(filled, dataset=scene.dataset) == scene


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("figure lesson.blab -o a.pdf --fill-gaps", "add --scene N"),
        ("figure one.blab -o a.html --updates 0", "--updates does not apply to a web page"),
        ("info one.blab --labels y.csv", "one.blab has its own labels"),
        ("info one.blab --sheet 2", "one.blab has no sheets"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(scene, capsys, command, message):
    assert run(command.split()) == 1
    assert message in capsys.readouterr().err
