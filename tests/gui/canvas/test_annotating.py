"""Annotations, made with the mouse."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gui.core.analysis import generating
from gui.core.document import annotation_edits, edits
from gui.core.document.annotation import Annotation
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.blab import load_document, save_document
from gui.core.io.disk import FileError
from gui.core.pictures.annotations import annotation_marks
from gui.core.pictures.picture import Label
from gui.core.pictures.text import Formula, as_string
from tests.driver import RIGHT, dataset, scene_of

POINTS = dataset([[-3, -3], [-2, 1], [2, 2], [3, -1]], [0, 0, 1, 1])


@pytest.fixture
def author(user):
    user.load(scene_of(POINTS))
    user.keys("G")
    return user


def write(user, place, text):
    def respond(dialog):
        assert dialog.focusWidget() is dialog.text
        QTest.keyClick(dialog.text, Qt.Key.Key_Delete)
        QTest.keyClicks(dialog.text, text)
        QTest.keyClick(dialog.text, Qt.Key.Key_Return)

    user.answer(respond)
    user.click(place)


def labels(user):
    found = (mark for mark in user.canvas.picture.marks if isinstance(mark, Label))
    return {as_string([mark.text]): mark.place.tolist() for mark in found}


def test_an_arrow_is_drawn_moved_erased_and_undone_without_a_new_fit(author):
    def places():
        return [it.places for it in author.session.scene.annotations]

    model = author.session.analysis.model
    author.keys("Shift+V")
    author.drag((0, 0), (0, 4))
    author.drag((0, 4), (0, -4))
    assert places() == [((0, 0), (0, -4))]
    author.keys("S")
    author.drag((0, -2), (1, -2))
    assert places() == [((1, 0), (1, -4))]
    author.keys("E")
    author.drag((-1, -2), (2, -2))
    assert places() == []
    author.keys("Ctrl+Z", "Ctrl+Z")
    assert places() == [((0, 0), (0, -4))]
    assert author.session.analysis.model is model and author.data == POINTS


def test_the_right_button_erases_a_stroke_and_spares_the_point_under_it(author):
    author.keys("Shift+F")
    author.drag((1, 2), (3, 2))
    (stroke,) = author.session.scene.annotations
    assert np.allclose(stroke.places, np.linspace((1, 2), (3, 2), 6))
    author.click((2, 2), RIGHT)
    assert author.session.scene.annotations == () and author.data == POINTS


def test_text_is_typeset_edited_and_removed_by_emptying_it(author):
    author.keys("Shift+W")
    write(author, (0, 3), "$w^Tx$")
    (mark,) = annotation_marks(author.session.scene, None)
    assert isinstance(mark.text[0], Formula)
    write(author, (0, 3), "<b>near</b>")
    assert list(labels(author)) == ["<b>near</b>"]
    write(author, (0, 3), "")
    assert author.session.scene.annotations == ()


def test_a_label_follows_its_point_and_outlives_the_others(author):
    author.keys("Shift+B")
    write(author, (2, 2), "C")
    author.keys("E")
    author.click((-3, -3))
    author.keys("A")
    author.drag((2, 2), (1, 3))
    assert labels(author) == {"C": [1, 3]}
    author.keys("S")
    author.click((1, 3))
    author.keys("Del")
    assert labels(author) == {}
    author.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert labels(author) == {"C": [2, 2]}


def test_a_second_click_moves_the_query(author):
    author.keys("Shift+Q")
    author.click((0, 0))
    author.click((1, -2))
    assert [it.places for it in author.session.scene.annotations] == [((1, -2),)]
    assert author.window.tools.buttons["annotate"].isChecked()


def test_only_labels_are_shown_on_other_axes():
    data = dataset([[1, 2, 3], [4, 5, np.nan]], [0, 1], features=("a", "b", "c"))
    notes = [Annotation("label", row=row, text="A") for row in (0, 1)]
    scene = Scene(data, annotations=(Annotation("line", ((0, 0), (1, 1))), *notes))
    other = edits.show_features(scene, 0, 2)
    assert [mark.place.tolist() for mark in annotation_marks(other, None)] == [[1, 3]]
    assert annotation_edits.clear(other).annotations == scene.annotations[:1]


def test_no_label_passes_to_a_point_of_another_sample():
    scene = generating.generate(Scene(), next(iter(generating.GENERATORS)))
    scene = replace(scene, annotations=(Annotation("label", row=0, text="A"),))
    assert generating.set_generator_setting(scene, "seed", 5).annotations == ()


def test_annotations_are_unsaved_work_and_come_back_from_a_file(user, tmp_path):
    user.keys("Shift+I")
    user.drag((0, 0), (1, 2))
    assert user.session.unsaved
    save_document(user.session.document, path := tmp_path / "a.blab")
    assert load_document(path).scene.annotations == user.session.scene.annotations


@pytest.mark.parametrize("broken", [Annotation("label", row=4), Annotation("arrow", ((0, 0),))])
def test_a_file_with_a_broken_annotation_is_refused(broken, tmp_path):
    save_document(Document((Scene(POINTS, annotations=(broken,)),)), path := tmp_path / "a.blab")
    with pytest.raises(FileError, match="an annotation has no place"):
        load_document(path)


@pytest.mark.parametrize("command", ["example:XOR", "paste"])
def test_other_data_says_that_the_annotations_are_gone(author, command):
    author.keys("Shift+Q")
    author.click((1, 0))
    QGuiApplication.clipboard().setText("a,b,class\n1,2,x\n3,5,y\n2,2,x\n4,4,y")
    author.window.commands[command].trigger()
    assert not author.session.scene.annotations and "annotations" in author.message
    author.keys("Ctrl+Z")
    assert len(author.session.scene.annotations) == 1
