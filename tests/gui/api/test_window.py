import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests import ROOT

START = """
import gc, os, signal, sys, warnings
import matplotlib, numpy as np
from gui.api import show

y = np.arange(40) % 2 * 5 + 2
X = np.random.default_rng(0).normal(size=(40, 2)) + y[:, None] / 3

def state():
    return (gc.isenabled(), gc.get_threshold(), sys.getswitchinterval(), sys.excepthook,
            signal.getsignal(signal.SIGINT), dict(os.environ), list(warnings.filters),
            dict(dict.items(matplotlib.rcParams)), X.tobytes(), X.flags.writeable)
"""
WITH_APPLICATION = """
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

app, seen = QApplication([]), []

def when_fitted(act):
    def look():
        (window,) = (w for w in app.topLevelWidgets() if isinstance(w, QMainWindow))
        if window.session.analysis and window.session.up_to_date and not window.session.busy:
            timer.stop()
            seen.append(window.session.analysis)
            act(window)
            window.documents.confirm_discard = lambda: True
            window.close()
    timer = QTimer(app, interval=20)
    timer.timeout.connect(look)
    timer.start()
"""


def run(tmp_path, *parts, **changes):
    places = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment = {n: v for n, v in (os.environ | places | changes).items() if v is not None}
    code = "\n".join(map(dedent, (START, *parts)))
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, timeout=120
    )
    assert done.returncode == 0 and b"Traceback" not in done.stderr, done.stderr.decode()
    return done.stdout.decode().replace(os.linesep, "\n")


def test_a_script_waits_gets_the_points_and_is_left_as_it_was(tmp_path):
    script = """
    class Nearest:
        def fit(self, X, y):
            self.X, self.y = X, y
        def predict(self, Q):
            return self.y[((Q[:, None] - self.X) ** 2).sum(axis=2).argmin(axis=1)]

    before, own = state(), Nearest()
    when_fitted(lambda w: QTest.mouseClick(w.canvas, Qt.MouseButton.LeftButton, pos=QPoint(90, 60)))
    lab = show(X, y, classifier=own)
    assert state() == before and vars(own) == {} and not lab.is_open
    assert len(lab.X) == 41 and (lab.X[:40] == X).all() and lab.y.tolist() == [*y, 2]
    assert not seen[0].wrong.any()

    from sklearn.svm import SVC
    from algorithms import KNN
    before = state()
    for classifier in (SVC(C=9), SVC(class_weight={0: 9}), KNN(k=7), "fisher"):
        when_fitted(lambda window: None)
        show(X, y, classifier=classifier)
    assert state() == before
    ids = [analysis.scene.pane.classifier.split()[0] for analysis in seen[1:]]
    assert ids == ["sklearn.svm.SVC", "SVC", "knn", "fisher"] and seen[3].model.k == 7
    for analysis, theirs in zip(seen[1:], (SVC(C=9), SVC(class_weight={0: 9}))):
        assert (analysis.fitted.predicted == theirs.fit(X, y // 5).predict(X)).all()
    """
    run(tmp_path, WITH_APPLICATION, script)


def test_a_running_application_goes_on(tmp_path):
    script = """
    def open_and_close():
        lab = show(X[:, :1], y)
        print(lab.is_open, lab.X.shape)
        lab.close()
        QTimer.singleShot(300, app.quit)

    app.setApplicationName("host")
    app.setQuitOnLastWindowClosed(False)
    QTimer.singleShot(0, open_and_close)
    app.exec()
    print(app.applicationName(), gc.isenabled())
    """
    assert run(tmp_path, WITH_APPLICATION, script) == "True (40, 1)\nhost True\n"


def test_python_can_end_while_a_window_fits_for_ever(tmp_path):
    script = """
    class Endless:
        def fit(self, X, y):
            while True:
                pass
        def predict(self, Q):
            pass

    def start():
        show(X, y, classifier=Endless())
        QTimer.singleShot(500, app.exit)

    QTimer.singleShot(0, start)
    app.exec()
    print("done")
    """
    assert run(tmp_path, WITH_APPLICATION, script) == "done\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_an_error_that_can_be_caught(tmp_path):
    script = """
    try:
        show()
    except RuntimeError as error:
        print(error)
    """
    unset = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY"])
    assert "There is no display" in run(tmp_path, script, QT_QPA_PLATFORM="xcb", **unset)
