"""Jobs of many steps, which single random actions would hardly ever complete."""

import time
from collections import Counter

from PySide6.QtWidgets import QApplication

from gui.core.document.slice_position import SlicePosition
from gui.core.io.figures.request import ExportRequest
from gui.core.io.figures.styles import ANIMATIONS, STILLS
from gui.dialogs.figure import FigureDialog
from gui.panels.axes import AxesPicker
from gui.worker import Worker
from tests.driver import wait_until

from .hands import on_top

GOALS = "sweep", "web page", "animation", "question", "slice slider"
_QUICK_MODELS = "knn", "perceptron", "logistic", "tree", "fisher", "naive-bayes"
_PATIENCE = 3  # seconds to wait for a result, before going on without it


class Errands:
    """Counts in `reached` each export that was written, and each slider of a slice that moved."""

    def __init__(self, someone, monkeypatch):
        self.someone, self.hands, self.answers = someone, someone.hands, someone.answers
        self.window, self.session = someone.window, someone.session
        self.reached = Counter(dict.fromkeys(GOALS, 0))
        write = ExportRequest.write

        def write_and_count(request, path):
            write(request, path)
            self.reached.update(_kinds_of(request))

        monkeypatch.setattr(ExportRequest, "write", write_and_count)

    def run(self, goal):
        self.hands.note("errand", goal)
        if goal == "slice slider":
            self._move_a_slice()
            return
        if self.session.latest_analysis is None or not 3 < len(self.session.scene.dataset) < 200:
            self._give(f"example:{self.hands.pick(['XOR', 'Separable', 'Iris'])}")
        if goal == "question" or self.hands.chance(0.7):
            self._give(f"classifier:{self.hands.pick(_QUICK_MODELS)}")
        if goal == "question":
            self._give("query")
            self.hands.drag(self.window.canvas)
        self._wait()
        self.answers.plan = lambda dialog: self._fill_in(dialog, goal)
        try:
            self._give("export")
        finally:
            self.answers.plan = None

    def _give(self, command):
        if (action := self.window.commands[command]).isEnabled():
            self.hands.note("command", command)
            action.trigger()
            wait_until(lambda: not on_top())

    def _wait(self):
        """Wait for the result and its cards, since the dialogs offer what those allow."""
        deadline = time.monotonic() + _PATIENCE
        for _ in range(2):
            QApplication.processEvents()
            wait_until(lambda: time.monotonic() > deadline or self._is_idle())

    def _is_idle(self):
        return not any(it.busy for it in self.window.findChildren(Worker))

    def _fill_in(self, dialog, goal):
        """Ask the export dialog for something small. Return whether this was that dialog."""
        if not isinstance(dialog, FigureDialog):
            return False
        hands, sweep = self.hands, dialog.sweep
        formats = {"web page": ["Web page"], "animation": [*ANIMATIONS]}.get(goal, [*STILLS])
        hands.choose(dialog.formats, max(dialog.formats.findText(hands.pick(formats)), 0))
        if goal == "question" and dialog.question.isVisible():
            dialog.question.click()
        elif sweep.has_settings and (goal != "animation" or sweep.request or hands.chance(0.5)):
            hands.choose(sweep.names, int(hands.random.integers(1, sweep.names.count())))
            hands.type(sweep.values, ",".join(sweep.values.text().split(",")[:2]) or "1, 2")
        for box, text in ((dialog.pixels, "200"), (dialog.updates, "2")):
            if box.isVisible():
                hands.type(box.lineEdit(), text)
        self.answers.close(dialog, accepts=True)
        return True

    def _move_a_slice(self):
        hands, session = self.hands, self.session
        if len(session.scene.dataset.features) < 3 or session.scene.view.reduction:
            self._give(f"example:{hands.pick(['Iris', 'Wine'])}")
        self._give("panel:explain")
        if (box := self.window.findChild(AxesPicker).fit_on).isVisible():
            hands.choose(box, 1)
        self._wait()
        view = getattr(self.someone.driver.panel, "views", {}).get("slice")
        for _ in range(3):
            if view and view.figure and view.figure.isVisible():
                before = session.scene.state(SlicePosition).values
                hands.use(view.figure)
                QApplication.processEvents()
                self.reached["slice slider"] += session.scene.state(SlicePosition).values != before


def _kinds_of(request):
    is_animated = request.updates or (request.sweep and request.sweep.is_animated)
    are = request.sweep, request.is_web_page, is_animated, request.is_question
    return [goal for goal, is_so in zip(GOALS, are, strict=False) if is_so]
