"""Keeps one pane's analysis up to date, on a thread of its own."""

import threading
import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.cache import Cache
from gui.core.analysis.disagreement import Disagreement
from gui.core.document.scene import Scene
from gui.core.document.view import Frame
from gui.core.pictures.layers import LAYERS
from gui.worker import Worker

_QUICK = 0.025  # seconds
# Quick analyses take turns. Side by side, they would spend their time passing the interpreter on.
_TURN = threading.Lock()


class PaneAnalyser(QObject):
    analysed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.analysis: Analysis | None = None
        self.seconds = 0.0  # of processor time, that the last scene's first analysis took
        self._is_quick = True  # by the clock, since a child process may have done the work
        self._asked: tuple[Scene, Frame] | None = None
        self._key: object = None
        self._analyser: Analyser | None = None
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(self._withdraw)  # a newer job may still succeed

    @property
    def up_to_date(self) -> bool:
        if not (self.analysis and self._asked):
            return False
        known, (scene, frame) = self.analysis, self._asked
        return known.source is scene and known.frame == frame and known.complete

    @property
    def is_imminent(self) -> bool:
        """Whether the scene's first analysis is on its way, and is expected in a moment."""
        is_awaited = self._asked and self.analysis and self.analysis.source is not self._asked[0]
        return bool(is_awaited) and self.worker.busy and self._is_quick

    def watch(self, scene: Scene, frame: Frame, cache: Cache) -> None:
        if self._asked and self._key != scene.result_key:
            self.forget()
        self._asked, self._key = (scene, frame), scene.result_key
        analyser = self._analyser = self._analyser or Analyser(LAYERS, cache)
        self.worker.submit(lambda: self._timed(analyser.analyse(scene, frame)))

    def _timed(self, analyses: Iterator[Analysis]) -> Iterator[Analysis]:
        has_turn = self._is_quick and _TURN.acquire(timeout=_QUICK)
        started, due = time.thread_time(), time.monotonic() + _QUICK
        try:
            first = next(analyses)
        finally:
            self.seconds, self._is_quick = time.thread_time() - started, time.monotonic() < due
            if has_turn:
                _TURN.release()
        yield first
        yield from analyses

    def forget(self) -> None:
        self.worker.discard()
        self._withdraw()

    def _withdraw(self) -> None:
        self.analysis = self._analyser = None
        # If the next analysis is slow to come, the panels must not go on showing the last.
        QTimer.singleShot(100, self, lambda: None if self.analysis else self.analysed.emit())

    def show_disagreement(self, disagreement: Disagreement | None) -> None:
        if self.analysis:
            self.analysis = replace(self.analysis, disagreement=disagreement)
            self.analysed.emit()

    def _show(self, analysis: Analysis) -> None:
        if self.analysis and self.analysis.disagreement:  # it stands until the next one comes
            analysis = replace(analysis, disagreement=self.analysis.disagreement)
        self.analysis = analysis
        self.analysed.emit()
