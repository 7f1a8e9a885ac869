"""Works any widget, at a random place and with random words."""

from collections import deque

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSplitterHandle,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from gui.panels.card import CardFigure
from tests.driver import LEFT, PLAIN, RIGHT

_TEXTS = QLineEdit, QPlainTextEdit, QTextEdit
_CONTROLS = (
    *_TEXTS,
    *(QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, QSplitterHandle, CardFigure),
)
_NUMBERS = "0", "1", "2", "3", "7", "12", "40", "0.5", "0,1", "1e-3", "-1", "300"
_WORDS = (
    *("", " ", "1e308", "1e-300", "nan", "1,000", "1, 3, 5", "1, 2, ..., 5", "1-2", "-2, 2", "4x3"),
    *("a", "x1", "Class 1", "tree", "None", "<b>&amp;", "שלום 12", "long words " * 12),
    *("$x_1^2$", r"$\frac{1$", "- **one**\n- `two`\n$$a^2$$", "1 2\n3 4", "1 2; 3"),
)


def on_top():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


class Hands:
    """Counts each action in `count`, and keeps the latest in `log`."""

    def __init__(self, window, random):
        self.window, self.random = window, random
        self.count, self.log = 0, deque(maxlen=40)

    def note(self, *words):
        self.count += 1
        self.log.append(" ".join(map(str, (self.count, *words))))

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def weighted(self, weights):
        shares = np.cumsum(list(weights.values()))
        return list(weights)[np.searchsorted(shares, self.random.random() * shares[-1])]

    def chance(self, share):
        return self.random.random() < share

    def key(self, keys):
        self.note("key", keys)
        top = on_top() or self.window
        QTest.keySequence(top.focusWidget() or top, QKeySequence(keys))

    def drag(self, widget, button=LEFT, modifier=PLAIN, moves=0):
        """Go through the widget's window, so that whatever lies on top gets the mouse."""
        corner, window = widget.mapTo(widget.window(), QPoint()), widget.window().windowHandle()
        ends = self.random.random((2, 2)) * widget.size().toTuple()
        path = [corner + QPoint(int(x), int(y)) for x, y in np.linspace(*ends, moves + 1)]
        self.note(_name(widget), button.name, modifier.name, *(it.toTuple() for it in path))
        if not moves and self.chance(0.05):
            QTest.mouseDClick(window, button, modifier, path[0])
            return
        QTest.mousePress(window, button, modifier, path[0])
        for place in path[1:]:
            if isValid(window):
                QTest.mouseMove(window, place)
        if moves and self.chance(0.05):  # before the button is up
            self.key(self.pick(["Esc", "Ctrl+Z", "Del", "PgDown"]))
        if isValid(window):
            QTest.mouseRelease(window, button, modifier, path[-1])

    def use_a_control(self, parent):
        controls = [
            it
            for it in parent.findChildren(QWidget)
            if isinstance(it, _CONTROLS)
            and it.isVisible()
            and it.isEnabled()
            and it.window() is parent.window()
            and not isinstance(it.parent(), QDialogButtonBox)
        ]
        if not controls:
            return
        kind = self.pick(sorted({type(it).__name__ for it in controls}))  # or buttons would prevail
        alike = [it for it in controls if type(it).__name__ == kind]
        self.use(self.pick(alike if self.chance(0.5) else controls))

    def use(self, control):
        holder = control
        while holder := holder.parentWidget():
            if isinstance(holder, QScrollArea):
                holder.ensureWidgetVisible(control)
        if isinstance(control, _TEXTS):
            self.type(control)
        elif isinstance(control, QComboBox):
            self.choose(control)
        elif isinstance(control, QAbstractButton):
            self.drag(control, RIGHT if self.chance(0.1) else LEFT)
        elif isinstance(control, QAbstractItemView):
            self.drag(
                control.viewport(), self.pick([LEFT, LEFT, RIGHT]), moves=self.pick([0, 0, 2])
            )
            if isinstance(editor := QApplication.focusWidget(), QLineEdit):
                self.type(editor)
        elif self.chance(0.8):
            self.drag(control, moves=self.random.integers(3))
        else:
            control.setFocus()
            self.key(self.pick(["Left", "Right", "Up", "End", "Return"]))

    def choose(self, box, row=None):
        if box.count():
            row = int(self.random.integers(box.count())) if row is None else row
            self.note(_name(box), box.itemText(row))
            box.showPopup()
            box.view().setCurrentIndex(box.model().index(row, 0))
            QTest.keyClick(box.view(), Qt.Key.Key_Return)

    def type(self, field, text=None):
        text = text or self.pick(_NUMBERS if self.chance(0.6) else _WORDS)
        self.note(_name(field), "type", repr(text))
        field.setFocus()
        field.selectAll()
        if isinstance(field, QLineEdit):
            text = text.replace("\n", " ")
        key = Qt.Key.Key_unknown if text else Qt.Key.Key_Delete
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, key, PLAIN, text))
        if self.chance(0.9) and isValid(field):
            QTest.keyClick(field, Qt.Key.Key_Tab)


def _name(widget):
    name = widget.accessibleName() or widget.parent().accessibleName()
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__}({text or name})"
