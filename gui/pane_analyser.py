"""Keeps one pane's analysis up to date, on a thread of its own."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.analysis import Analysis
from gui.core.document.document import Scene
from gui.core.document.view import Frame
from gui.worker import Worker


class PaneAnalyser(QObject):
    analysed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.analysis: Analysis | None = None
        self._asked: tuple[Scene, Frame] | None = None
        self._analyser = Analyser()
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(self.forget)

    @property
    def up_to_date(self) -> bool:
        known, asked = self.analysis, self._asked
        return bool(
            known
            and asked
            and known.source is asked[0]
            and known.complete
            and known.frame == asked[1]
        )

    def watch(self, scene: Scene, frame: Frame) -> None:
        if self._asked and _subject(self._asked[0]) != _subject(scene):
            self.forget()
        self._asked, analyser = (scene, frame), self._analyser
        self.worker.submit(lambda: analyser.analyse(scene, frame))

    def forget(self) -> None:
        self.worker.discard()
        self.analysis, self._analyser = None, Analyser()
        # If the next analysis is slow to come, the panels must not go on showing the last.
        QTimer.singleShot(100, self, lambda: None if self.analysis else self.analysed.emit())

    def _show(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.analysed.emit()


def _subject(scene: Scene) -> object:
    """When this changes, the last analysis is not merely late: it is about something else."""
    data, reduction = scene.dataset, scene.view.reduction
    method = reduction and (reduction.method, reduction.standardise)
    return (
        scene.pane.classifier,
        scene.view.axes,
        scene.fit_on,
        method,
        data.source,
        data.features,
        len(data.classes),
    )
