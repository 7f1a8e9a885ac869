"""The application, which macOS tells of files opened from the Finder or the Dock."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self._files: list[Path] = []
        self._open: Callable[[list[Path]], object] | None = None
        super().__init__(arguments)
        self._soon = QTimer(self, singleShot=True, interval=100)  # each file is its own event
        self._soon.timeout.connect(self._hand_over)

    def open_files_with(self, open: Callable[[list[Path]], object]) -> None:
        """Name what opens the files, including those that have come already."""
        self._open = open
        self._hand_over()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._files.append(Path(event.file()))
            self._soon.start()
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        if not (self._files and self._open):
            return
        if self.activeModalWidget() or self.thread().loopLevel() > 1:
            self._soon.start()  # a dialog or a task is still about the open document
        else:
            files, self._files = self._files, []
            self._open(files)
