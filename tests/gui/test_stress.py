"""A seeded random user, who never waits for the workers. STRESS_ACTIONS sets for how long."""

import os

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QSlider,
    QWidget,
)

from gui.core.io.blab import load_document, save_document
from gui.dialogs.figure import FigureDialog
from gui.panels.card import CardFigure
from tests.driver import LEFT, MIDDLE, RIGHT, pixels_of, type_path

_ACTIONS = int(os.environ.get("STRESS_ACTIONS", "200"))
_SEEDS = [int(seed) for seed in os.environ.get("STRESS_SEEDS", "0,1,2").split(",")]
_RARE = ("new", "open", "lesson:", "example:", "generator:", "export", "copy")
_COMMON = ["Esc", "Left", "Return", "Ctrl+Z", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+Left", "A"] * 2


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.random = user, folder, np.random.default_rng(seed)
        self.rare, self.keys = [], [QKeySequence(key) for key in [*_COMMON, "PgDown", "Ctrl+M"]]
        for name, action in user.window.commands.items():
            if name not in ("quit", "keys", "manual"):
                (self.rare if name.startswith(_RARE) else self.keys).append(action.shortcut())
        (folder / "table.csv").write_text("a,b,c,kind\n1,2,0,x\n3,4,,y\n5,1,2,x\n0,0,1,y\n")
        self.answering = QTimer(interval=3)
        self.answering.timeout.connect(self.answer)
        self.answering.start()

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def act(self):
        user, random = self.user, self.random
        frame, dice = user.session.frame, random.random()
        a, b = frame.to_data(random.random((2, 2)) * [frame.width, frame.height])
        user.canvas = self.pick(user.window.stage.canvases[: len(user.session.scene.panes)])
        if dice < 0.3:
            user.press(a, self.pick([LEFT, LEFT, RIGHT, MIDDLE]))
            for point in np.linspace(a, b, random.integers(4)):
                user.move(point)
            user.release(b)
        elif dice < 0.35:
            user.wheel(a, random.integers(-2, 3))
        elif dice < 0.4:
            user.move(a)
        elif dice < 0.6:
            self.use_a_control()
        else:
            user.window.activateWindow()  # a closed dialog leaves none active
            QApplication.processEvents()
            QTest.keySequence(user.window, self.pick(self.keys if dice < 0.98 else self.rare))
        QApplication.processEvents()

    def use_a_control(self):
        window = self.user.window
        kinds = QAbstractButton, QSlider, QComboBox, CardFigure
        parts = [w for w in window.findChildren(QWidget) if isinstance(w, kinds)]
        parts += [window.strip.scenes.viewport()] * 8 if window.strip else []
        part = self.pick([w for w in parts if w.isVisible()] or [window])
        if isinstance(part, QComboBox):
            QTest.keyClick(part, self.pick([Qt.Key.Key_Up, Qt.Key.Key_Down]))
            return
        start, end = self.random.integers([part.width(), max(part.height(), 1)], size=(2, 2))
        end = start if isinstance(part, QAbstractButton) else end
        QTest.mousePress(part, LEFT, pos=QPoint(*start.tolist()))
        QTest.mouseMove(part, QPoint(*end.tolist()))
        QTest.mouseRelease(part, LEFT, pos=QPoint(*end.tolist()))

    def answer(self):
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            menu.close()
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if isinstance(dialog, QMessageBox):
            self.pick(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            self.choose_a_file(dialog)
        elif self.random.random() < (0.8 if isinstance(dialog, FigureDialog) else 0.2):
            dialog.reject()
        else:
            dialog.findChild(QDialogButtonBox).buttons()[0].click()

    def choose_a_file(self, dialog):
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            dialog.reject()
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            type_path(self.pick(sorted(self.folder.glob("*.*"))))(dialog)
        else:
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            type_path(self.folder / f"{self.random.integers(3)}.{dialog.defaultSuffix()}")(dialog)


def check_when_idle(user, path):
    session = user.session
    user.window.playback.pause()
    for canvas in user.window.stage.canvases:
        QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    user.settle()
    assert session.up_to_date and not user.crashes
    plots = [canvas.plot for canvas in user.window.stage.canvases[: len(session.scene.panes)]]

    def on_show():
        QTest.qWait(20)  # a canvas may wait a frame before it redraws
        user.settle()
        return [pixels_of(plot) for plot in plots], user.scores

    reached = on_show()
    for pane_analyser in session.pane_analysers:
        pane_analyser.forget()
    session.change_view(lambda scene: scene)
    user.settle()
    afresh = on_show()
    if not all(map(np.array_equal, reached[0], afresh[0])):  # to be looked at
        Image.fromarray(np.hstack([*reached[0], *afresh[0]])).save(path.with_suffix(".png"))
        pytest.fail(f"The screen is not as a fresh computation has it: {path.with_suffix('.png')}")
    assert reached[1] == afresh[1]
    save_document(session.document, path)
    assert load_document(path) == session.document


def content(document):
    return document.prepared, [(scene.dataset, scene.panes) for scene in document.scenes]


def check_undoing_everything(session, start):
    end, steps = content(session.document), 0
    while session.history.undo_text:
        session.undo()
        steps += 1
    assert content(session.document) == content(start)
    for _ in range(steps):
        session.redo()
    assert content(session.document) == end


@pytest.mark.parametrize("seed", _SEEDS)
def test_random_use(user, home, seed):
    def note_the_start():
        starts.setdefault(user.session.history, user.session.document)

    (home / "files").mkdir()
    monkey, starts = Monkey(user, home / "files", seed), {}
    user.session.scene_switched.connect(note_the_start)  # opening a file begins another history
    note_the_start()
    for count in range(1, _ACTIONS + 1):
        monkey.act()
        if count % 100 == 0:
            check_when_idle(user, home / "work.blab")
        if count % 200 == 0:
            check_undoing_everything(user.session, starts[user.session.history])
    monkey.answering.stop()
