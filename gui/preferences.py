"""Where the user's preferences are kept."""

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    """Return Boundary Lab's own store, also inside another program's QApplication."""
    scope = QSettings.Scope.UserScope
    return QSettings(QSettings.defaultFormat(), scope, "boundarylab", "boundarylab")
