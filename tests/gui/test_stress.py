"""A seeded random user, who never waits for the workers. STRESS_ACTIONS sets for how long."""

import os

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.files.blab import load_document, save_document
from gui.model import edits
from gui.model.analyst import Analyst
from gui.panels.card import CardView
from tests.driver import LEFT, MIDDLE, RIGHT

_OPEN_DIALOGS = (
    "new",
    "open",
    "save",
    "export",
    "quit",
    "copy",
    "paste",
    "columns",
    "rename",
    "split",
)


def act(user, random, keys):
    frame, dice = user.session.frame, random.random()
    a, b = frame.to_data(random.random((2, 2)) * [frame.width, frame.height])
    user.canvas = user.window.stage.canvases[random.integers(len(user.session.scene.panes))]
    if dice < 0.3:
        user.press(a, [LEFT, LEFT, RIGHT, MIDDLE][random.integers(4)])
        for point in np.linspace(a, b, random.integers(4)):
            user.move(point)
        user.release(b)
    elif dice < 0.35:
        user.wheel(a, random.integers(-2, 3))
    elif dice < 0.4:
        user.move(a)
    elif dice < 0.55:
        cards = [view for view in user.panel.findChildren(CardView) if view.isVisible()]
        parts = [
            p for v in cards for p in (v.fold, v.figure, *v.offers.values()) if p and p.isVisible()
        ]
        if parts:
            part = parts[random.integers(len(parts))]
            QTest.mouseClick(
                part, LEFT, pos=QPoint(*random.integers([part.width(), part.height()]).tolist())
            )
    else:
        QTest.keySequence(user.canvas, QKeySequence(keys[random.integers(len(keys))]))
    QApplication.processEvents()


@pytest.mark.parametrize("seed", range(3))
def test_random_use(user, home, seed):
    random, session = np.random.default_rng(seed), user.session
    keys = [
        action.shortcut()
        for name, action in user.window.commands.items()
        if not name.startswith((*_OPEN_DIALOGS, "keys", "test file"))
    ] + ["Esc", "Left", "Ctrl+Z", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+Left", "A"] * 2
    start = session.scene
    for count in range(1, int(os.environ.get("STRESS_ACTIONS", "200")) + 1):
        act(user, random, keys)
        if count % 100:
            continue
        user.window.playback.pause()
        user.settle()
        assert session.up_to_date and not user.crashes
        for index, lookout in enumerate(session.lookouts[: len(session.scene.panes)]):
            *_, fresh = Analyst().analyse(edits.activate_pane(session.scene, index), session.frame)
            assert np.array_equal(lookout.analysis.predicted, fresh.predicted)
            assert not fresh.painting or np.array_equal(
                lookout.analysis.painting.image, fresh.painting.image
            )
        save_document(session.document, home / "work.blab")
        assert load_document(home / "work.blab") == session.document
    while session.history.undo_text:
        session.undo()
    assert (session.scene.dataset, session.scene.panes) == (start.dataset, start.panes)
