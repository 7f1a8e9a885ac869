"""A Mac's keys, trackpad and Finder, and other keyboards, by simulation."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from gui.core import shortcuts
from gui.core.io.course import lessons
from tests import ROOT
from tests.driver import PLAIN, press

CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
TAKEN_BY_MACOS = r"F11|Ctrl\+(Alt\+)?[MH]|Ctrl\+Alt\+D|Alt\+\d|Meta\+(\d|Left|Right|Up|Down)"


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(shortcuts, "SYSTEM", "darwin")


def test_each_command_has_a_free_key_on_a_mac_laptop(mac, user):
    lists = [[key.toString() for key in it.shortcuts()] for it in user.window.commands.values()]
    keys = [key for keys in lists for key in keys]
    assert all(keys) and len(keys) == len(set(keys))
    assert not [key for key in keys if re.fullmatch(TAKEN_BY_MACOS, key)]
    for keys in filter(None, lists):
        assert not all(re.search(r"F\d|Pg|Del|Home|End|[][]", key) for key in keys), keys


def test_a_macs_keys_work_and_are_shown(mac, user):
    user.keys("Ctrl+G,4", "Alt+Up", "Meta+R")
    assert user.session.scene.pane.new_model().k > 1 and "curve" in user.panel.views
    assert user.window.commands["present"].toolTip().endswith("(⌥⌘↩)")
    text = "Ctrl+M, Page Down, Shift+click, F1 and help (F1)"
    assert shortcuts.with_own_keys(text) == "⇧⌘N, ⌥→, Shift+click, F1 and help (⌃H)"


@pytest.mark.parametrize(
    ("key", "held", "scan_code", "text", "classifier", "k"),
    [("É", CTRL, 3, "", "perceptron", None), ("5", CTRL | ALT, 6, "]", "knn", 2)],
)
def test_azerty_on_windows(user, monkeypatch, key, held, scan_code, text, classifier, k):
    monkeypatch.setattr(shortcuts, "SYSTEM", "win32")
    user.keys("Alt+4")
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        event = QKeyEvent(kind, ord(key), held, scan_code, 0, 0, text)
        QApplication.sendEvent(user.canvas, event)
        assert event.isAccepted()
    pane = user.session.scene.pane
    assert (pane.classifier, getattr(pane.new_model(), "k", None)) == (classifier, k)


def test_two_fingers_pan_and_a_wheel_zooms(user):
    before, at, step = user.session.frame, user.position((0, 0)), QPoint(30, -20)
    for phase in (Qt.ScrollPhase.ScrollUpdate, Qt.ScrollPhase.ScrollMomentum):
        event = QWheelEvent(at, at, step, 2 * step, Qt.MouseButton.NoButton, PLAIN, phase, False)
        QApplication.sendEvent(user.canvas, event)
    after, origin = user.session.frame, np.zeros(2)
    assert np.allclose(after.unit, before.unit)
    assert np.allclose(after.to_pixels(origin) - before.to_pixels(origin), [60, -40])
    user.wheel((0, 0), 1)
    assert np.allclose(user.session.frame.unit * 1.2, before.unit)


def test_a_file_from_the_finder_waits_for_the_window():
    code = """
from PySide6.QtGui import QFileOpenEvent
from gui.application import Application
app = Application([])
app.sendEvent(app, QFileOpenEvent("early.csv"))
app.open_files_with(lambda paths: print(*paths))
app.open_files_with(lambda paths: (print(*paths), app.quit()))
app.sendEvent(app, QFileOpenEvent("late.csv"))
app.exec()
"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, timeout=60)
    assert printed.split() == [b"early.csv", b"late.csv"]


def test_a_file_from_the_finder_asks_about_unsaved_work(user):
    user.click((0, 0))
    user.answer(press("Cancel"))
    user.window.open_files([next((ROOT / "resources/lessons").glob("01*"))])
    assert len(user.data) == 1


def test_the_course_names_a_macs_keys(mac, user):
    for title in lessons():
        user.window.documents.open_lesson(title)
        assert user.session.name == title and not user.session.unsaved
        assert not any("Ctrl+" in it.slide.caption for it in user.session.document.scenes)
