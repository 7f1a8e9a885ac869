"""Chooses the random user's next action in the main window."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QDialog, QLineEdit, QMenu

from gui.dialogs.keys import WHILE_PRESENTING
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, wait_until

from . import files
from .answers import Answers
from .errands import GOALS, Errands
from .hands import Hands, on_top

# How often a command is given, if not 1. Those such as "lesson:…" share one weight.
_WEIGHTS = {
    **dict.fromkeys(["quit", "keys", "manual", "about"], 0),  # these leave the main window
    **{"theme": 0.1, "new": 0.3, "clear": 0.3, "remove class": 0.3},
    **{"classifier": 12, "layer": 14, "panel": 10, "undo": 6, "redo": 2, "project": 1.5},
    **{"compare": 1.5, "uncompare": 3, "add": 4, "move": 2, "probe": 3, "generator": 2},
    **{"next scene": 4, "play": 2, "fit": 3, "more": 2, "less": 2},
    **dict.fromkeys(["template", "your own", "copy figure", "export slides"], 0.15),
    **dict.fromkeys(["open folder", "open picture", "save as", "save", "test file"], 0.3),
    **dict.fromkeys(["export data", "export predictions", "export model", "export"], 0.3),
    **dict.fromkeys(["scikit-learn", "lesson", "example", "present all", "present scene"], 0.5),
    **dict.fromkeys(["add title", "add text", "add picture", "insert pages", "copy scenes"], 0.3),
}
_KEYS = "Esc", "Left", "Right", "Up", "Down", "Return", "Shift+Return", "Tab", "Del", "Shift+X"
_CLICKER = [key for _, keys in WHILE_PRESENTING.values() for key in keys]


class RandomUser:
    def __init__(self, driver, folder, seed, monkeypatch):
        self.driver, self.window, self.session = driver, driver.window, driver.session
        self.folder, self.hands = folder, Hands(self.window, np.random.default_rng(seed))
        files.fill(folder, self.hands.random)
        self.answers = Answers(self.hands, folder)
        self.errands = Errands(self, monkeypatch)
        self.saved_code_at = 0.0
        self.window.resize(1024, 600)  # fewer pixels, more actions

    def act(self):
        window, is_presenting = self.window, self.window.presenting.is_on
        if not window.isActiveWindow():  # a closed dialog leaves none active
            for dialog in window.findChildren(QDialog):  # such as the manual, by a card's "?"
                dialog.close()
            window.activateWindow()
            QApplication.processEvents()
        has_canvas = self.session.scene.slide.layout == "canvas"
        actions = {
            self._give_a_command: 35,
            self._use_the_canvas: 20 if has_canvas else 2,
            self._point: 5 if has_canvas else 0,
            self._use_a_control: 30 if has_canvas else 8,
            self._press_a_key: 5,
            self._use_the_clicker: 50 if is_presenting else 0,
            self._run_an_errand: 0.8 if has_canvas and not is_presenting else 0,
            self._drop_a_file: 0.5,
            self._reopen_a_file: 0.1,
            self._save_the_homework: 3 if self.session.scene.pane.kind.is_external else 0,
            self._resize: 0 if is_presenting else 0.2,
        }
        self.hands.weighted(actions)()
        QApplication.processEvents()
        if on_top():
            wait_until(lambda: not on_top())
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the main loop would

    def _give_a_command(self):
        hands, groups = self.hands, {}
        for name, action in self.window.commands.items():
            if action.isEnabled():
                groups.setdefault(name.partition(":")[0], []).append(action)
        action = hands.pick(groups[hands.weighted({it: _WEIGHTS.get(it, 1) for it in groups})])
        keys, has_menus = action.shortcut().toString(), self.window.menuBar().isVisible()
        if keys and not (has_menus and hands.chance(0.05)):
            if isinstance(QApplication.focusWidget(), QAbstractSpinBox | QLineEdit):
                hands.key("Esc")  # or the box would take the key
            hands.key(keys)
        elif has_menus:
            menu = next(it for it in action.associatedObjects() if isinstance(it, QMenu))
            menu.popup(self.window.pos())
            self.answers.choose_in(menu, action)

    def _run_an_errand(self):
        self.errands.run(self.hands.pick(GOALS))

    def _use_the_canvas(self):
        hands, window = self.hands, self.window
        canvases = [it for it in window.stage.canvases if it.isVisible()]
        modifier = Qt.KeyboardModifier.ShiftModifier if hands.chance(0.15) else PLAIN
        button = hands.pick([LEFT, LEFT, LEFT, RIGHT, RIGHT, MIDDLE])
        surface = hands.pick(canvases or [window.centralWidget()])
        hands.drag(surface, button, modifier, moves=hands.pick([0, 0, 1, 3]))

    def _point(self):
        hands, frame = self.hands, self.session.frame
        share = hands.random.random(2)
        if hands.chance(0.5):
            hands.note("point at", share)
            place = share * self.window.size().toTuple()
            QTest.mouseMove(self.window.windowHandle(), QPoint(*map(int, place)))
        elif self.driver.canvas.isVisible():
            hands.note("wheel", notches := hands.random.integers(-2, 3))
            self.driver.wheel(frame.to_data(share * [frame.width, frame.height]), notches)

    def _use_a_control(self):
        hands, window = self.hands, self.window
        if window.presenting.is_on:
            QTest.mouseMove(window.windowHandle(), QPoint(hands.count % 100, 3))  # for the bar
        parts = [window.results, window.results, window.sidebar, window, window]
        hands.use_a_control(hands.pick([it for it in parts if it.isVisible()]))

    def _press_a_key(self):
        self.hands.key(self.hands.pick(_KEYS))

    def _use_the_clicker(self):
        self.hands.key(self.hands.pick([*_CLICKER, "Esc", "Ctrl+P"]))

    def _drop_a_file(self):
        tables = [self.folder / "two.csv", self.folder / "three.csv"]
        path = self.hands.pick(tables if self.hands.chance(0.6) else sorted(self.folder.iterdir()))
        self.hands.note("drop", path.name)
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))

    def _reopen_a_file(self):
        menus = self.window.menuBar().findChildren(QMenu)
        next(it for it in menus if "recent" in it.title()).popup(self.window.pos())

    def _save_the_homework(self):
        version = self.hands.random.integers(len(files.HOMEWORK))
        self.hands.note("save homework", version)
        for path in self.folder.glob("*.py"):
            path.write_text(files.HOMEWORK[version])
        self.saved_code_at = time.monotonic()

    def _resize(self):
        size = self.hands.pick([(1280, 720), (1024, 600), (1024, 600), (800, 700)])
        self.hands.note("resize", size)
        self.window.resize(*size)
