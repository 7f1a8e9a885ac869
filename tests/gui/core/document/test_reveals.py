from dataclasses import replace

import numpy as np
import pytest

from gui.core.analysis.examples import EXAMPLES
from gui.core.document import edits, scene_edits
from gui.core.document.annotation import Annotation
from gui.core.document.document import Document
from gui.core.document.history import History, UndoScope
from gui.core.document.scene import Scene
from gui.core.io import course
from gui.core.io.blab import load_document, save_document
from tests.driver import dataset, scene_of


@pytest.fixture
def lesson():
    """A question, a reveal that sets k and labels the last point, its answer, and another scene."""
    first = scene_of(dataset([[0, 0], [1, 0], [2, 2]], [0, 1, 1]))
    first = edits.set_slide(first, title="Q", caption="Which?")
    second = edits.set_slide(edits.set_parameter(first, "k", 3), caption="Now three.")
    second = replace(second, annotations=(Annotation("label", text="far", row=2),))
    lesson = scene_edits.add_reveal(Document.lesson([first]), second)
    lesson = scene_edits.add_reveal(lesson, edits.set_slide(second, caption="B.", is_answer=True))
    return scene_edits.go_to(scene_edits.add(lesson, edits.set_slide(first, title="Next")), 0)


def models(document):
    return [(it.k, it.metric) for it in (scene.pane.new_model() for scene in document.scenes)]


def test_a_handout_has_a_page_for_each_scene_and_can_stop_before_the_answer(lesson):
    assert lesson.groups == [range(3), range(3, 4)]
    assert [it.slide.caption for it in lesson.revealed()] == ["Which?\nNow three.\nB.", "Which?"]
    assert lesson.revealed(with_answers=False)[0].slide.caption == "Which?\nNow three."
    assert lesson.revealed()[0].pane.new_model().k == 3


def test_later_reveals_follow_an_edit_except_in_what_they_set(lesson):
    for name, value in (("metric", "manhattan"), ("k", 3), ("k", 2)):
        lesson = lesson.showing(edits.set_parameter(lesson.scene, name, value))
    assert models(lesson) == [
        (2, "manhattan"),
        (3, "manhattan"),
        (3, "manhattan"),
        (1, "euclidean"),
    ]
    assert scene_edits.keep(lesson).prepared == lesson.scenes
    assert scene_edits.reset(lesson).scenes == lesson.prepared


def test_earlier_states_take_the_points_alone(lesson):
    lesson = scene_edits.go_to(lesson, 1)
    lesson = lesson.showing(edits.set_parameter(lesson.scene, "metric", "manhattan"))
    lesson = lesson.showing(edits.set_value(lesson.scene, 0, 0, -5))
    assert models(lesson)[0] == (1, "euclidean")
    assert [it.dataset.X[0, 0] for it in lesson.scenes] == [-5, -5, -5, 0]


def test_a_reveals_label_stays_with_its_point(lesson):
    lesson = lesson.showing(edits.delete_points(lesson.scene, np.array([0])))
    assert lesson.scenes[1].annotations[0].row == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: edits.choose_classifier(scene, "tree"),
        lambda scene: edits.delete_points(scene, np.array([2])),  # the labelled one
    ],
)
def test_undo_gives_a_reveal_back_what_an_edit_took_from_it(lesson, change):
    lesson, history = scene_edits.go_to(lesson, 1), History()
    lesson = lesson.showing(edits.choose_classifier(lesson.scene, "svm"))
    before = scene_edits.go_to(lesson, 0)
    after = before.showing(change(before.scene))
    history.record("edit", before, after, UndoScope.CONTENT)
    assert history.undo(after) == before
    assert history.redo(before) == after


def test_a_scene_is_moved_copied_and_deleted_with_its_reveals(lesson):
    moved = scene_edits.move(lesson, 1)
    assert (moved.groups, moved.at) == ([range(1), range(1, 4)], 1)
    assert scene_edits.duplicate(lesson).groups == [range(3), range(3, 6), range(6, 7)]
    assert scene_edits.delete(lesson).prepared == lesson.prepared[3:]
    assert scene_edits.delete(scene_edits.go_to(lesson, 1)).groups == [range(2), range(2, 3)]


def test_only_the_course_names_other_peoples_data(tmp_path, monkeypatch):
    lesson = Document.lesson([edits.split(Scene(EXAMPLES["Iris"]()), 0.3, 0), Scene()])
    save_document(lesson, tmp_path / "own.blab")
    monkeypatch.setattr(course, "FOLDER", tmp_path)
    save_document(lesson, tmp_path / "course.blab")
    for name, holds_rows in (("own.blab", True), ("course.blab", False)):
        assert ("5.1,3.5" in (tmp_path / name).read_text("utf-8")) == holds_rows
        assert load_document(tmp_path / name) == lesson
