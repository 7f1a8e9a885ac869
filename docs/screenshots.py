"""Redraws the manual's pictures from the real window, and exports the README's animation."""

import os
import tempfile
from pathlib import Path

IMAGES = Path(__file__).parent / "images"
KEYS = {
    "perceptron": ["Alt+3", "Ctrl+2", ".", ".", "."],
    "probe": ["Ctrl+G,G", *"]]]]]]", "T", "H", "F2", "I"],
    "svd": ["Ctrl+U,L"],
    "compare": ["Ctrl+G,D", "H", "F6", *["Ctrl+Right"] * 3, "Ctrl+8"],
    "lesson": ["Ctrl+U,B", *["PgDown"] * 9],
    "presenter": ["Ctrl+U,C", *["PgDown"] * 10, "F11", "PgDown", "PgDown"],
}


def main():
    home = tempfile.TemporaryDirectory()
    os.environ.update(
        QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home.name, XDG_DATA_HOME=home.name
    )
    from PySide6.QtWidgets import QApplication

    from gui.app import prepare
    from gui.core.io.figures.request import ExportRequest
    from gui.core.io.figures.styles import STYLES
    from tests.driver import Driver

    prepare(QApplication([]))
    for name, keys in KEYS.items():
        user = Driver(size=(1280, 760))
        user.keys(*keys)
        if name == "probe":
            user.click((1.9, -0.55))
        if name == "perceptron":
            request = ExportRequest(user.session.scene, STYLES["slide"], pixels=880, updates=30)
            request.write(IMAGES / "learning.gif")
        if presenter := user.window.presenting.presenter:
            user.window.showNormal()
            user.window.resize(1280, 720)
            user.settle()
            presenter.bar.hide()
        user.window.grab().save(str(IMAGES / f"{name}.png"))
        user.close()


if __name__ == "__main__":
    main()
