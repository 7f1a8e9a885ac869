import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from gui.core.pictures.palette import DARK, LIGHT
from gui.core.pictures.text import as_string
from gui.dialogs.keys import KeysDialog
from tests.driver import LEFT, MIDDLE, RIGHT, dataset, pixels_of, scene_of

THREE = dataset([[-2, 0], [2, 0], [0, 3]], [0, 1, 1])


def near(points):
    return pytest.approx(np.array(points, float), abs=0.03)


def test_the_first_two_clicks_give_a_boundary(user):
    assert user.window.invitation.isVisible()
    user.click((0, 0))
    assert not user.window.invitation.isVisible()
    assert as_string([user.canvas.picture.notice]) == "Add a point of a second class."
    user.click((2, 1), RIGHT)
    assert (near([[0, 0], [2, 1]]), [0, 1]) == (user.data.X, user.data.y.tolist())
    assert len(user.session.analysis.region_image.boundary) > 0
    assert "100%" in user.scores and "✓ Linearly separable" in user.scores


def test_fast_clicks_in_one_place_all_count(user):
    at = user.position((1, 1)).toPoint()
    QTest.mouseClick(user.canvas, LEFT, pos=at)
    user.send(QEvent.Type.MouseButtonDblClick, at.toPointF(), LEFT)
    user.send(QEvent.Type.MouseButtonRelease, at.toPointF(), LEFT)
    QTest.mouseClick(user.canvas, LEFT, pos=at)
    assert len(user.data) == 3


def test_a_drag_is_live_is_one_undo_step_and_leaves_the_view(user):
    user.load(scene_of(THREE))
    view, before = user.session.scene.view, user.session.analysis.region_image.image
    user.press((-2, 0))
    for x in (-1, 0, 1):
        user.move((x, -2))
    user.settle()
    assert not np.array_equal(user.session.analysis.region_image.image, before)
    user.release((1, -2))
    assert (user.data.X[0], len(user.data), user.session.scene.view) == (near([1, -2]), 3, view)
    user.keys("Ctrl+Z")
    assert user.data == THREE and not user.window.commands["undo"].isEnabled()
    user.keys("Ctrl+Shift+Z")
    assert user.data.X[0] == near([1, -2])


def test_a_new_point_follows_until_release(user):
    user.drag((0, 0), (2, 2))
    assert near([[2, 2]]) == user.data.X
    user.keys("Ctrl+Z")
    assert len(user.data) == 0


def test_escape_cancels_a_gesture_and_other_keys_wait(user):
    user.load(scene_of(THREE))
    user.press((-2, 0))
    user.move((1, 1))
    user.keys("Ctrl+Del")
    assert len(user.data) == 3
    user.keys("Esc")
    user.move((3, 3))
    user.release((3, 3))
    assert user.data == THREE and not user.session.history.undo_text


def test_brush_and_eraser(user):
    user.keys("B")
    user.drag((-3, 2), (3, 2))
    user.drag((-3, -2), (3, -2), RIGHT)
    sprayed = user.data
    assert sprayed.class_sizes().min() > 10
    assert np.all((sprayed.X[:, 1] < 0) == sprayed.y)
    user.keys("E")
    for y in (1.6, 2, 2.4):
        user.drag((-4, y), (4, y))
    assert user.data.class_sizes().tolist() == [0, sprayed.class_sizes()[1]]


def test_select_then_move_relabel_and_delete(user):
    user.load(scene_of(THREE))
    user.keys("S")
    user.drag((-1, 4), (3, -1))
    assert user.session.tool.selection.tolist() == [1, 2]
    user.drag((2, 0), (3, -1))
    assert near([[-2, 0], [3, -1], [1, 2]]) == user.data.X
    user.keys("1")
    assert user.data.y.tolist() == [0, 0, 0]
    user.keys("Del")
    assert user.data.X.tolist() == [[-2, 0]]


def test_zoom_pan_and_fit_are_no_undo_steps(user):
    user.load(scene_of(THREE))
    spot, width = user.position((2, 1)), np.ptp(user.session.frame.extent[:2])
    user.wheel((2, 1), 3)
    assert (user.position((2, 1)) - spot).manhattanLength() < 1e-6
    assert np.ptp(user.session.frame.extent[:2]) == pytest.approx(width / 1.2**3)
    QTest.keyPress(user.canvas, Qt.Key.Key_Space)
    user.press((2, 1))
    target = user.position((1, 1))
    user.move((1, 1))
    user.release((2, 1))
    QTest.keyRelease(user.canvas, Qt.Key.Key_Space)
    assert (user.position((2, 1)) - target).manhattanLength() <= 0.5  # by whole pixels
    user.drag((2, 1), (3, 1), MIDDLE)
    user.keys("F")
    assert all(user.canvas.plot.geometry().contains(user.position(p).toPoint()) for p in THREE.X)
    assert user.data == THREE and not user.session.history.undo_text
    assert abs(user.session.frame.unit[0]) == pytest.approx(abs(user.session.frame.unit[1]))


def test_snap_to_grid(user):
    user.keys("G")
    user.click((1.13, -2.4))
    assert user.data.X.tolist() == [[1, -2.5]]


def test_clear_takes_points_out_of_view_and_undo_brings_them_back(user):
    far = dataset([[0, 0], [900, 900]], [0, 1])
    user.load(scene_of(far))
    user.keys("Ctrl+Del")
    assert len(user.data) == 0 and user.session.analysis.region_image is None
    user.keys("Ctrl+Z")
    assert user.data == far


def rename_to(name):
    def respond(dialog):
        dialog.findChild(QLineEdit).setText(name)
        dialog.accept()

    return respond


def test_add_rename_and_remove_classes(user):
    user.push(user.window.tools.buttons["add class"])
    user.click((0, 0))
    user.click((2, 0), RIGHT)
    assert user.data.y.tolist() == [2, 0]
    user.answer(rename_to("<5 yrs & $a$"), rename_to("Class 1"))
    user.keys("Ctrl+R", "Ctrl+R")
    assert "already called" in user.message
    assert user.data.classes == ("Class 1", "Class 2", "<5 yrs & $a$")
    assert as_string(user.canvas.picture.legend[:2]) == "Class 1\n<5 yrs & $a$"
    user.push(user.window.tools.classes.buttons[0])
    user.keys("Ctrl+Shift+K")
    assert (user.data.classes, user.data.y.tolist()) == (("Class 2", "<5 yrs & $a$"), [1])
    user.keys("Ctrl+Shift+K")
    assert user.message == "Two classes must remain."


def test_typing_in_the_table(user):
    user.load(scene_of(THREE))
    user.keys("F3")
    table = user.panel

    def enter(row, column, text):
        cell = table.visualRect(table.model().index(row, column)).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=cell)
        for character in text:
            QTest.keyClick(QApplication.focusWidget(), character)
        user.keys("Return")

    enter(0, 1, "-1.125")
    enter(3, 1, "2")
    enter(3, 2, "0,5")
    assert user.data.X[[0, 3]].tolist() == [[-1.125, 0], [2, 0.5]]
    assert user.data.y.tolist() == [0, 1, 1, 0]
    enter(1, 2, "1x")
    assert (user.message, user.data.X[1, 1]) == ("“1x” is not a number.", 0)


def test_a_drag_of_the_k_slider_is_one_undo_step(user):
    user.keys("Alt+4")
    slider = user.window.sidebar.controls["knn"]["k"].slider
    start = slider.rect().center()
    start.setX(6)
    QTest.mousePress(slider, LEFT, pos=start)
    for x in (15, 25, 35):
        start.setX(x)
        QTest.mouseMove(slider, start)
    QTest.mouseRelease(slider, LEFT, pos=start)
    user.settle()
    assert user.session.analysis.fitted.model.k == slider.value() > 5
    user.keys("Ctrl+Z", "]")
    assert user.session.analysis.fitted.model.k == slider.value() == 2


def test_iris_on_other_axes(user):
    user.push(user.window.results.examples["Iris"])
    assert "2 of 3 pairs" in user.scores
    QTest.keyClick(user.window.sidebar.axes.pickers[1], Qt.Key.Key_Down)
    user.settle()
    assert user.canvas.picture.axis_names == ("petal length (cm)", "sepal length (cm)")
    user.drag((2.5, 7), (2.5, 7), modifier=Qt.KeyboardModifier.ShiftModifier)
    assert np.isnan(user.data.X[-1]).tolist() == [False, True, False, True]


def test_the_prediction_under_the_cursor(user):
    user.load(scene_of(THREE, k=3))
    user.move((-2, 1))
    assert as_string(user.window.status.readout.sheet).endswith("Class 2  (2 of 3 votes)")
    assert "All 3 points vote" in as_string([user.canvas.picture.notice])
    user.keys("C")
    assert "Class" not in as_string(user.window.status.readout.sheet)


def test_every_command_has_its_own_key_listed_under_help(user):
    keys = [
        key.toString() for action in user.window.commands.values() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) and all(keys)
    user.keys("Shift+F1")
    listed = user.window.findChild(KeysDialog).text.toPlainText()
    for action in user.window.commands.values():
        assert isinstance(action, QAction) and action.shortcut().toString() in listed


def test_the_window_fits_a_small_screen(user):
    user.keys("Alt+5", "Ctrl+2")
    needed = user.window.minimumSizeHint()
    assert needed.width() <= 1024 and needed.height() <= 680


def test_only_whole_rows_of_the_table_are_a_selection_and_cells_can_be_pasted(user):
    user.load(scene_of(THREE))
    user.keys("F3")
    table = user.panel
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(2, 1)).center()
    )
    QApplication.clipboard().setText("7\t8\n9\t10\n")
    user.keys("Ctrl+V")
    QApplication.clipboard().clear()
    user.push(user.window.tools.classes.buttons[0])
    assert (user.data.X[2:].tolist(), user.data.y.tolist()) == ([[7, 8], [9, 10]], [0, 1, 1, 0])
    user.push(user.window.tools.buttons["select"])
    user.drag((1, 1), (3, -1))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [1]


def test_the_toolbar_keeps_every_button_in_a_narrow_window(user):
    bar = user.window.tools
    user.keys("Alt+8")
    user.window.resize(1024, 700)
    user.settle()
    assert user.window.width() == 1024
    for button in (*bar.buttons.values(), *bar.classes.buttons):
        assert button.isVisible() and button.width() >= button.minimumSizeHint().width()
    narrow = bar.buttons["add"].width()
    user.keys("Alt+1")
    assert bar.buttons["add"].width() > narrow


def test_a_theme_reaches_the_canvas_and_the_cards(user):
    user.keys("Alt+4", "F6")
    for key, colours in (("Shift+D", DARK), ("Shift+Y", LIGHT)):
        user.keys(key)
        assert (pixels_of(user.canvas.plot) == colours.region(0)).all(axis=2).any()
        for widget in (user.canvas, user.panel.views["curve"].figure, user.window.results):
            assert tuple(pixels_of(widget)[3, 3]) == colours.rgb("paper")
