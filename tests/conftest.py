import os
from importlib.resources import files
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # with no screen, Qt finds no fonts there
    os.environ["QT_QPA_FONTDIR"] = str(files("matplotlib") / "mpl-data/fonts/ttf")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the window does

QUICK = ("algorithms", "gui/core", "gui/test_worker.py", "gui/canvas/test_tools.py")
NOT_QUICK = {"test_stoppable.py", "test_user_code.py", "test_web_page.py"}  # they start programs


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    """Mark as quick the first case of every test in the places that QUICK lists."""
    places = [Path(__file__).parent / place for place in QUICK]
    first_cases = {}
    for item in items:
        if any(map(item.path.is_relative_to, places)) and item.path.name not in NOT_QUICK:
            first_cases.setdefault(item.nodeid.partition("[")[0], item)
    for item in first_cases.values():
        item.add_marker(pytest.mark.quick)


@pytest.fixture(scope="session")
def qapp(qapp):
    if os.name == "nt":  # Qt would take whichever font comes first
        font = qapp.font()
        font.setFamily("DejaVu Sans")
        qapp.setFont(font)
    return qapp


@pytest.fixture(scope="session")
def application(qapp):
    from gui.app import prepare

    prepare(qapp)
    return qapp


@pytest.fixture
def usual_models():
    """Takes the models that a test adds off the menus again."""
    from algorithms.catalogue import MODELS

    before = set(MODELS)
    yield
    for id in set(MODELS) - before:
        MODELS.remove(id)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Keeps settings and recovery files out of the user's own."""
    from PySide6.QtCore import QSettings

    from gui import theme

    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "set"))
    theme.choice.cache_clear()
    monkeypatch.setattr("gui.recovery.recovery_folder", lambda: tmp_path / "recovery")
    return tmp_path


@pytest.fixture
def user(application, qtbot, home):
    """Someone at a fresh window. An error that the window catches still fails the test."""
    from tests.driver import Driver

    driver, crashes = Driver(), []
    driver.session.crashed.connect(crashes.append)
    driver.crashes = crashes
    yield driver
    driver.close()
    assert not crashes
