import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gui.core.analysis.analyser import Analyser
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.io.blab import load_document, save_document
from gui.core.io.disk import FileError
from tests.driver import dataset, scene_of

SAVED = Path(__file__).parent / "format-1.blab"


def rich_document():
    X = [[0.1, -2e-30, 5], [1 / 3, np.nan, 6], [2, 2, 7], [3, 1, 1e99]]
    test = np.array([False, False, True, False])
    names = {
        "features": ("größe", "<b>", "$a$"),
        "classes": ("=1+1", "NA", "猫"),
        "source": "a.csv",
    }
    scene = scene_of(dataset(X, [0, 1, 1, 2], test=test, **names), k=3, feature_weights=(1, 4))
    scene = edits.set_parameter(edits.choose_classifier(scene, "perceptron"), "rate", 0.5)
    scene = edits.show_layer(edits.set_standardise(scene, False), "hulls", False)
    scene = replace(edits.show_features(scene, 1, 0), step=2, title="One", panel="points")
    return Document.lesson([scene, replace(scene, caption="Two")])


def recovered_lesson():
    first, second = rich_document().prepared
    lesson = Document.lesson([replace(first, reveal="run"), replace(second, has_plot=False)])
    return replace(lesson, at=1).showing(edits.clear(lesson.scenes[1]))


def test_round_trip_stores_a_shared_dataset_once(tmp_path):
    for document in (Document(), rich_document()):
        save_document(document, tmp_path / "a.blab")
        assert load_document(tmp_path / "a.blab") == document
        assert len(json.loads((tmp_path / "a.blab").read_text())["datasets"]) == 1


def test_a_file_of_format_1_opens_whole():
    assert load_document(SAVED) == rich_document()


def test_a_file_of_format_2_opens_whole():
    assert load_document(SAVED.with_stem("format-2")) == recovered_lesson()


def test_a_newer_format_is_refused_by_name(tmp_path):
    (tmp_path / "new.blab").write_text('{"format": 7, "scenes": "of another shape"}')
    with pytest.raises(FileError, match=r"new.blab was saved by a newer .*format 7"):
        load_document(tmp_path / "new.blab")


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("junk", [None, -1, 99, 1e308, 10**30, "x", [], {}, [[]]])
@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_any_damage_gives_a_message_or_a_document_that_works(tmp_path, name, junk):
    content, path, refused = (
        json.loads(SAVED.with_stem(name).read_text()),
        tmp_path / "damaged.blab",
        0,
    )
    for node, key in list(places(content)):
        original, node[key] = node[key], junk
        path.write_text(json.dumps(content))
        node[key] = original
        try:
            scene = load_document(path).scenes[0]
        except FileError as error:
            refused += "damaged.blab" in str(error)
        else:
            *_, analysis = Analyser().analyse(scene, scene.view.frame(20, 20))
            assert analysis.complete
    assert refused > 30
