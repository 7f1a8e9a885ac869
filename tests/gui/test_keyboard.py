"""The window without a mouse, and for a screen reader."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QProgressDialog,
    QSlider,
    QTableView,
    QWidget,
)

from algorithms.catalogue import MODELS
from gui.panels.results import PANELS
from tests.driver import type_path

_CONTROLS = QAbstractButton, QAbstractSpinBox, QComboBox, QSlider, QLineEdit, QPlainTextEdit


def controls_of(window):
    """Without the inner parts of other controls."""
    return [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, _CONTROLS)
        and widget.isVisible()
        and not isinstance(widget.parent(), (*_CONTROLS, QDialogButtonBox, QTableView))
    ]


def name_of(widget):
    return widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


def undescribed(window):
    return [(w, name_of(w)) for w in controls_of(window) if not (name_of(w) and w.toolTip())]


def test_points_are_added_moved_and_deleted_by_keys(user):
    user.keys("Return", "Shift+Left", "Return", *["Shift+Right"] * 2, "Shift+Up", "Shift+Return")
    assert user.data.X.tolist() == [[-0.5, 0], [0.5, 0.5]] and user.data.y.tolist() == [0, 1]
    assert "100%" in user.scores
    user.keys("S", "Return", "Shift+Up")
    assert np.allclose(user.data.X[1], [0.5, 1])
    user.keys("Del")
    assert len(user.data) == 1


def test_a_plot_is_clicked_by_keys(user):
    user.keys("Alt+4", "F6")
    user.panel.views["curve"].figure.setFocus()
    user.keys(*["Left"] * 15, "Return")
    assert user.session.scene.pane.new_model().k == 87


@pytest.mark.parametrize("panel", PANELS)
def test_tab_reaches_every_control_and_each_is_described(user, panel):
    user.keys("Ctrl+U,H", "Alt+5")
    user.window.commands[f"panel:{panel}"].trigger()
    user.settle()
    user.window.activateWindow()
    user.settle()
    visited = set()
    for _ in range(130):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.add(QApplication.focusWidget())
    # Of buttons that exclude each other, Tab reaches one and the arrow keys the rest.
    missed = [
        name_of(w)
        for w in controls_of(user.window)
        if w not in visited and w.isEnabled() and not getattr(w, "autoExclusive", bool)()
    ]
    assert not missed and user.canvas in visited and not undescribed(user.window)


def test_tab_follows_the_screen(user):
    user.keys("Ctrl+U,A", "Ctrl+N", "Alt+4", "F6")
    sidebar, curve = user.window.sidebar, user.panel.views["curve"]
    k = sidebar.controls["knn"]["k"]
    for start, ahead in ((k.slider, k.box), (curve.export, curve.figure)):
        start.setFocus()
        user.keys("Tab")
        assert ahead.hasFocus()
    sidebar.classifiers["knn"].setFocus()
    user.keys("Tab")
    assert k.slider.hasFocus()


def test_enter_and_escape_lead_back_to_the_canvas(user):
    user.keys("Alt+4")
    user.window.sidebar.controls["knn"]["k"].box.setFocus()
    user.keys("Ctrl+A", "7", "Return", "]")
    assert user.session.scene.pane.new_model().k == 8
    user.window.sidebar.compare.setFocus()
    user.keys("Return", "Esc")
    assert user.window.stage.canvases[1].hasFocus()


@pytest.mark.parametrize("key", ["Ctrl+M", "Ctrl+P"])
def test_typing_goes_into_a_dialogs_first_field(user, key):
    def type_50(dialog):
        QTest.keyClicks(dialog.focusWidget(), "50")
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    user.keys("Alt+4")
    user.answer(type_50)
    user.keys(key)
    assert (
        user.session.scene.slide.title if key == "Ctrl+M" else str(user.data.test.sum())
    ) == "50"


def test_every_classifiers_controls_are_described(user):
    user.keys("Ctrl+G,A")
    for name in MODELS:
        user.window.commands[f"classifier:{name}"].trigger()
        user.window.sidebar.folds[name].toggle.setChecked(True)
        assert not undescribed(user.window)


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+P", "Ctrl+M", "Ctrl+L"])
def test_the_dialogs_controls_are_described(user, home, key):
    def look(dialog):
        found.append((len(controls_of(dialog)) > 0, undescribed(dialog)))
        dialog.reject()

    found, path = [], home / "a.csv"
    path.write_text("a,b,kind\n1,2,x\n3,4,y\n5,1,x\n")
    user.answer(type_path(path), look)
    user.keys("Ctrl+O", key)
    assert found == [(True, [])]


def test_no_part_flashes_up_as_a_window_and_takes_the_focus(user):
    class Watcher(QObject):
        def eventFilter(self, widget, event):
            if event.type() == QEvent.Type.Show and widget.isWidgetType() and widget.isWindow():
                strays.append(type(widget))
            return False

    strays, watcher = [], Watcher()
    QApplication.instance().installEventFilter(watcher)
    user.open_lesson(user.session.scene)
    user.keys(
        "Alt+1", *(f"F{n}" for n in range(2, 11) if n != 5), "Ctrl+2", "Ctrl+Right", "F11", "F11"
    )
    QApplication.instance().removeEventFilter(watcher)
    assert set(strays) <= {QProgressDialog, type(user.window)}
