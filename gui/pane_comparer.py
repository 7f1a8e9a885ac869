"""Keeps one pane's disagreement with another up to date, on a thread of its own."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer

from gui.core.analysis.analysis import Analysis
from gui.core.analysis.comparison import are_in_step, compare
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.pictures.layers.disagreement import DISAGREEMENT
from gui.pane_analyser import PaneAnalyser
from gui.worker import Worker

_PATIENCE = 150  # ms to wait for the slower pane, before its older picture is compared


class PaneComparer(QObject):
    """Compares what two panes' analysers have found, and hands the result to the first."""

    def __init__(self, parent: QObject, analysers: Sequence[PaneAnalyser], index: int) -> None:
        super().__init__(parent)
        self._analysers, self._index, self._own = analysers, index, analysers[index]
        self._other: PaneAnalyser | None = None  # None while the layer is off
        self._compared: object = None
        self._overdue = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._overdue.timeout.connect(lambda: self._refresh(waits=False))
        self.worker = Worker(self)
        self.worker.produced.connect(self._own.show_disagreement)
        for analyser in analysers:
            analyser.analysed.connect(self._refresh)

    def watch(self, scene: Scene) -> None:
        other = None
        if self._index < len(scene.panes) > 1:
            scene = edits.activate_pane(scene, self._index)
            other = self._analysers[scene.other_pane] if DISAGREEMENT.is_shown(scene) else None
        if other is not self._other:
            self._other = other
            self._withdraw()
        self._refresh()

    def _refresh(self, waits: bool = True) -> None:
        if self._other is None:
            return
        own, other = self._own.analysis, self._other.analysis
        if own is None or other is None:
            self._withdraw()
            return
        in_step = are_in_step(own, other)
        compared = _content(own), _content(other), in_step
        if waits and not in_step:
            if not self._overdue.isActive():
                self._overdue.start()
            return
        self._overdue.stop()
        if own.frame == other.frame and compared != self._compared:
            self._compared = compared
            self.worker.submit(lambda: compare(own, other))

    def _withdraw(self) -> None:
        if self._compared:
            self._compared = None
            self.worker.discard()
            self._own.show_disagreement(None)


def _content(analysis: Analysis) -> object:
    """Return what a comparison depends on, which a move of the probe leaves the same."""
    image = analysis.region_image
    picture = "exact" if image and image.exact else image
    return analysis.result, analysis.frame, picture, analysis.predictions is None
