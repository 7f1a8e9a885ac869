"""Keeps a copy of unsaved work, to be offered back after a crash or a kill.

Each window holds a lock on its own copy. A copy whose lock can be taken has lost its window.
"""

import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from gui.core.document.document import Document
from gui.core.io.blab import SUFFIX, save_document
from gui.core.io.disk import remove
from gui.core.io.stored_images import folder_beside
from gui.session import Session
from gui.worker import Worker

_NAME_LENGTH = 18  # characters, which even when escaped fit in a file name


def recovery_folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation  # the application may be a caller's
    return Path(QStandardPaths.writableLocation(place), "boundarylab", "boundarylab", "recovery")


class RecoveryFile:
    """A recovery file, with the lock that shows whether its window is still open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # stale only when its process is gone

    @property
    def name(self) -> str:
        """The name of the document in the file."""
        return unquote(self.path.stem.partition(" ")[2]) or "Untitled"

    def discard(self) -> None:
        if self.lock.isLocked():
            shutil.rmtree(folder_beside(self.path), ignore_errors=True)
            remove(self.path)
            self.lock.unlock()


class Recovery(QObject):
    """Saves a session's unsaved work in the background, shortly after each change."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self._copy = self._new_copy()
        self._has_warned = False
        self.worker = Worker(self)
        self.worker.failed.connect(self._warn)
        self.timer = QTimer(self, singleShot=True, interval=800)
        self.timer.timeout.connect(self._save)
        session.save_state_changed.connect(self._on_change)

    def orphan(self) -> RecoveryFile | None:
        """Return the newest recovery file whose window has gone, locked; None if there is none."""
        copies = [RecoveryFile(path) for path in recovery_folder().glob(f"*{SUFFIX}")]
        orphans = [c for c in copies if c.lock.tryLock(0) and c.path.exists()]
        newest = max(orphans, key=lambda copy: copy.path.stat().st_mtime, default=None)
        for copy in copies:
            if copy is not newest:
                copy.lock.unlock()
        return newest

    def adopt(self, copy: RecoveryFile) -> None:
        """Use a restored file as this window's recovery file."""
        self.discard()
        self._copy = copy

    def discard(self) -> None:
        self.timer.stop()
        self.worker.finish()
        self._copy.discard()

    def _on_change(self) -> None:
        if not self.session.unsaved:
            self.discard()
        elif not self.timer.isActive():
            self.timer.start()

    def _save(self) -> None:
        if self.worker.busy or self.session.in_gesture:
            self.timer.start()
            return
        old, document = self._copy, self.session.document
        if old.name != self.session.name[:_NAME_LENGTH]:
            self._copy = self._new_copy()
        copy = self._copy
        self.worker.submit(lambda: _write(copy, document, old))

    def _new_copy(self) -> RecoveryFile:
        name = quote(self.session.name[:_NAME_LENGTH], safe="")
        return RecoveryFile(recovery_folder() / f"{uuid.uuid4().hex[:12]} {name}{SUFFIX}")

    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            self._has_warned = True
            self.session.message.emit(f"Autosave is not working, so save often. {error}", True)


def _write(copy: RecoveryFile, document: Document, old: RecoveryFile) -> Iterator[None]:
    copy.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not copy.lock.isLocked():
        copy.lock.tryLock(0)
    save_document(document, copy.path, images_beside=True)
    if old is not copy:
        old.discard()
    yield
