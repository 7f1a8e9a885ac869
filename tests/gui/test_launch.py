"""What is slow to import stays out of the launch."""

import subprocess
import sys
from pathlib import Path

LATER = """
matplotlib openpyxl pandas PIL scipy shapely sklearn numpy.polynomial
algorithms.models.any_estimator algorithms.scikit_learn
gui.core.io.datasets gui.core.io.figures.export gui.core.io.figures.request gui.core.io.script
gui.core.pictures.cards.catalogue gui.core.pictures.slide
gui.dialogs.columns gui.dialogs.estimators gui.dialogs.figure gui.dialogs.scene
gui.core.io.installation gui.core.io.manual gui.dialogs.about gui.dialogs.manual
gui.panels.matrix gui.panels.points gui.panels.scenes gui.panels.threshold gui.presenter.presenter
"""
# Without the preloader, whatever is loaded once the first screen is complete was needed for it.
_LAUNCH = """
import os, sys, main
print("numpy" in sys.modules)
from PySide6.QtWidgets import QApplication
from gui.preloader import Preloader

def run(app):
    window = next(it for it in app.topLevelWidgets() if hasattr(it, "preloader"))
    while window.session.analysis is None:
        app.processEvents()
    window.repaint()
    for _ in range(3):
        app.processEvents()
    print(*sys.modules, flush=True)
    os._exit(0)

QApplication.exec, Preloader.start = run, lambda self: None
main.main()
"""


def test_the_first_screen_loads_no_heavy_module(tmp_path, monkeypatch):
    for folder in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):  # no work to recover
        monkeypatch.setenv(folder, str(tmp_path))
    command, root = [sys.executable, "-c", _LAUNCH], Path(__file__).parents[2]
    printed = subprocess.check_output(command, cwd=root, text=True, timeout=60)
    has_numpy_before_its_settings, *loaded = printed.split()
    assert has_numpy_before_its_settings == "False"
    assert "gui.window" in loaded
    assert not set(LATER.split()) & set(loaded)
