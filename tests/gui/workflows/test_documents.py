import errno
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from algorithms.progress import Cancelled, checkpoint
from gui.core.analysis.analyser import Analyser
from gui.core.io.blab import load_document
from gui.core.io.datasets import load_dataset
from gui.dialogs.task import run_task
from tests import ROOT
from tests.driver import LEFT, PLAIN, RIGHT, Driver, press, type_path, wait_until

MARKS = "exam,essay,passed\n34,78,no\n30,43,no\n35,72,no\n60,86,yes\n79,75,yes\n61,96,yes\n50,,no\n"


@pytest.fixture
def marks(home):
    (home / "marks.csv").write_text(MARKS)
    return home / "marks.csv"


def draw_two(user):
    user.click((0, 0))
    user.click((2, 1), RIGHT)


def open_file(user, path, *then):
    user.answer(type_path(path), *then)
    user.keys("Ctrl+O")


def test_save_then_open_restores_everything(user, home):
    draw_two(user)
    user.keys("Ctrl+2", "H", ".", "+")
    assert user.window.isWindowModified()
    user.answer(type_path(home / "work"))
    user.keys("Ctrl+S")
    saved = user.session.document
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    assert len(user.data) == 0
    (recent,) = (menu for menu in user.window.findChildren(QMenu) if "recent" in menu.title())
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert user.session.document == saved and user.session.path.name == "work.blab"


def test_unsaved_work_is_not_discarded_without_asking(user, home):
    draw_two(user)
    user.answer(press("Cancel"), press("Cancel"))
    user.keys("Ctrl+N")
    assert not user.window.close() and len(user.data) == 2
    user.answer(press("Save"), type_path(home / "kept.blab"))
    user.keys("Ctrl+N")
    assert len(user.data) == 0 and len(load_document(home / "kept.blab").scenes[0].dataset) == 2


def test_a_damaged_file_leaves_the_open_work_alone(user, home):
    draw_two(user)
    (home / "bad.blab").write_text('{"format": 1, "scenes": [')
    open_file(user, home / "bad.blab")
    assert "bad.blab is damaged" in user.message and len(user.data) == 2


def test_a_full_disk_leaves_the_old_file_whole_and_the_work_unsaved(user, home, monkeypatch):
    draw_two(user)
    user.answer(type_path(home / "work.blab"))
    user.keys("Ctrl+S")
    old = (home / "work.blab").read_bytes()
    user.click((3, 3))

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    user.keys("Ctrl+S")
    assert "No space left" in user.message and user.session.unsaved
    assert (home / "work.blab").read_bytes() == old and not list(home.glob("*.part"))


def test_an_unexpected_exception_is_reported_and_loses_nothing(user, monkeypatch):
    draw_two(user)
    with monkeypatch.context() as patch:
        patch.setattr(Analyser, "_draw", lambda *_: 1 / 0)
        user.click((3, 3))
    assert isinstance(user.crashes.pop(), ZeroDivisionError) and len(user.data) == 3
    user.click((-3, 3))
    assert user.session.up_to_date


def test_a_clear_file_just_opens_and_the_perceptron_standardises_it(user, marks):
    open_file(user, marks)
    assert "The class column is “passed”" in user.message
    assert "1 left out for a missing value" in user.window.status.facts.text()
    assert not user.window.sidebar.standardise.isChecked()
    user.keys("Ctrl+2")
    assert user.window.sidebar.standardise.isChecked() and "100%" in user.scores
    assert "standardised" in user.explanation
    w = user.session.analysis.fitted.weights
    assert ((user.data.X[:6] @ w[:2] + w[2] > 0) == user.data.y[:6]).all()


def test_an_ambiguous_file_brings_up_the_preview(user, home):
    rows = (f"{i * 1.5},{i % 5 + 0.5},{i / 7},{'ab'[i % 2]},{'uvw'[i % 3]}" for i in range(12))
    (home / "two.csv").write_text("p,q,r,sex,site\n" + "\n".join(rows))

    def choose(dialog):
        assert "could be any of" in dialog.message.text()
        QTest.keyClicks(dialog.label_column, "sex")
        dialog.features.setCurrentRow(0)
        QTest.keyClick(dialog.features, Qt.Key.Key_Space)
        press("Open")(dialog)

    open_file(user, home / "two.csv", choose)
    assert (user.data.label, user.data.features[:3]) == ("sex", ("q", "r", "site = u"))


def test_the_preview_and_the_banner_account_for_every_column(user, home):
    rows = (f"{i},{i // 6},{'fm'[i % 2]},{i * 7 % 13}.5,n{i},{'NEW'[i % 3]}" for i in range(12))
    (home / "ship.csv").write_text("Id,Survived,Sex,Age,Name,Port\n" + "\n".join(rows))

    def look(dialog):
        assert dialog.label_column.currentText() == "Survived"
        assert dialog.features.item(0).text() == "Id  (row IDs)"
        dialog.features.setCurrentRow(4)
        QTest.keyClick(dialog.features, Qt.Key.Key_Space)
        model, across = dialog.preview.model(), Qt.Orientation.Horizontal
        uses = [model.headerData(at, across).split()[1].strip("()") for at in range(6)]
        assert uses == ["unused", "class", "category", "feature", "unused", "unused"]
        press("Open")(dialog)

    open_file(user, home / "ship.csv", look)
    assert "Not used: “Id” (row IDs); “Name” (free text)" in user.message


def test_a_test_file_without_the_class_asks_for_its_labels(user, home, marks):
    (home / "test.csv").write_text("exam,essay\n31,50\n70,90\n")
    (home / "labels.txt").write_text("no\nyes\n")
    open_file(user, marks)
    user.answer(type_path(home / "test.csv"), press("Cancel"))
    user.keys("Ctrl+Shift+O")
    assert not user.data.test.any()
    user.answer(
        type_path(home / "test.csv"), press("Choose the labels…"), type_path(home / "labels.txt")
    )
    user.keys("Ctrl+Shift+O")
    assert user.data.y[user.data.test].tolist() == [0, 1]


def test_the_preview_changes_the_encoding(user, home):
    (home / "marks.csv").write_bytes(MARKS.replace("yes", "réussi").encode("mac-roman"))
    open_file(user, home / "marks.csv")

    def choose(dialog):
        assert dialog.encodings.isVisible()
        QTest.keyClicks(dialog.encodings, "Western (M")
        press("Open")(dialog)

    user.answer(choose)
    user.keys("Ctrl+L")
    assert user.data.classes == ("no", "réussi")


def test_labels_from_a_second_file(user, home, marks):
    (home / "labels.txt").write_text("team\n" + "red\nblue\n" * 3 + "red\n")
    open_file(user, marks)

    def choose(dialog):
        user.answer(type_path(home / "labels.txt"))
        QTest.mouseClick(dialog.second_file, LEFT)
        press("Open")(dialog)

    user.answer(choose)
    user.push(user.window.banner.offers["Change…"])
    assert user.data.classes == ("blue", "red")


def test_drop_copy_and_paste(user, marks):
    content, place, copy = QMimeData(), QPointF(500, 300), Qt.DropAction.CopyAction
    content.setUrls([QUrl.fromLocalFile(str(marks))])
    entering = QDragEnterEvent(place.toPoint(), copy, content, LEFT, PLAIN)
    QApplication.sendEvent(user.window, entering)
    QApplication.sendEvent(user.window, QDropEvent(place, copy, content, LEFT, PLAIN))
    wait_until(lambda: len(user.data) == 7)
    opened = user.data
    user.keys("Ctrl+Shift+C", "Ctrl+N", "Ctrl+V")
    assert np.array_equal(user.data.X, opened.X, equal_nan=True)
    assert (user.data.classes, user.data.source) == (("no", "yes"), "Pasted data")
    user.keys("Ctrl+C")
    assert QGuiApplication.clipboard().image().width() == 1890
    QGuiApplication.clipboard().clear()


def test_export_a_dataset_and_a_model(user, home):
    user.keys("Alt+1", "Ctrl+2")
    user.answer(type_path(home / "and.csv"), type_path(home / "and.json"))
    user.keys("Ctrl+Shift+D", "Ctrl+Shift+M")
    assert np.array_equal(load_dataset(home / "and.csv").dataset.X, user.data.X)
    assert "predict" in (home / "and.csv").read_text("utf-8").splitlines()[0]
    assert json.loads((home / "and.json").read_text("utf-8"))["weights"] == [3, 2, -4]


def test_export_a_figure_through_its_preview(user, home):
    draw_two(user)

    def choose(dialog):
        QTest.keyClicks(dialog.formats, "PNG")
        wait_until(lambda: not dialog.preview.worker.busy)
        assert not dialog.preview.pixmap().isNull()
        dialog.pixels.setValue(640)
        press("Export")(dialog)

    user.answer(choose, type_path(home / "figure.png"))
    user.push(user.window.tools.buttons["export"])
    assert Image.open(home / "figure.png").width == 640 and "Exported" in user.message


def test_slow_work_shows_progress_and_can_be_cancelled(user):
    def endless():
        while True:
            checkpoint(0.5)

    def cancel():
        if (dialog := QApplication.activeModalWidget()) and dialog.value() == 49:
            QTest.mouseClick(dialog.findChild(QPushButton), LEFT)

    timer = QTimer(interval=20)
    timer.timeout.connect(cancel)
    timer.start()
    with pytest.raises(Cancelled):
        run_task(user.window, "Working…", endless)
    timer.stop()


_KILLED = """
import os, pathlib, sys, gui.recovery
from PySide6.QtWidgets import QApplication
from tests.driver import Driver, wait_until
folder = pathlib.Path(sys.argv[1])
gui.recovery.recovery_folder = lambda: folder
app = QApplication([])
user = Driver()
user.click((1, 2))
wait_until(lambda: list(folder.glob("*.blab")))
os._exit(9)
"""


def test_work_is_offered_back_after_a_kill_but_not_from_a_living_window(user, home):
    folder = home / "recovery"
    draw_two(user)
    wait_until(lambda: list(folder.glob("*.blab")))
    (living,) = folder.glob("*.blab")
    other = Driver()
    other.window.begin(None)
    assert not other.window.documents.offer.isVisible()

    subprocess.run([sys.executable, "-c", _KILLED, home / "dead"], cwd=ROOT)
    for left_behind in (home / "dead").iterdir():
        left_behind.rename(folder / left_behind.name)
    other.window.begin(None)
    other.push(other.window.documents.offer.offers["Restore"])
    assert pytest.approx(np.array([[1, 2]]), abs=0.02) == other.data.X and other.session.unsaved
    other.close()
    assert list(folder.glob("*.blab")) == [living]


def test_the_layout_is_remembered(user):
    first = Driver(size=(1100, 700))
    width = first.window.results.width()
    first.window._splitter.moveSplitter(first.window.stage.width() - 40, 1)
    first.close()
    second = Driver(size=(1100, 700))
    assert second.window.results.width() == pytest.approx(width + 40, abs=2)
    second.close()


def test_save_does_not_put_an_example_over_the_open_file(user, home):
    draw_two(user)
    user.answer(type_path(home / "mine.blab"))
    user.keys("Ctrl+S", "Alt+2")
    user.answer(type_path(home / "xor.blab"))
    user.keys("Ctrl+S", "Ctrl+Z")
    assert len(load_document(home / "mine.blab").scenes[0].dataset) == 2
    assert user.session.path.name == "mine.blab"


def test_a_file_that_changed_on_disk_is_not_replaced_unasked(user, home):
    draw_two(user)
    user.answer(type_path(home / "mine.blab"))
    user.keys("Ctrl+S")
    (home / "mine.blab").write_text("another window's work")
    os.utime(home / "mine.blab", (5, 5))
    user.click((3, 3))
    user.answer(press("Cancel"))
    user.keys("Ctrl+S")
    assert (home / "mine.blab").read_text(
        "utf-8"
    ) == "another window's work" and user.session.unsaved


def test_choosing_the_same_columns_again_keeps_the_edits(user, marks):
    open_file(user, marks)
    user.click((50, 60))
    user.answer(press("Open"))
    user.keys("Ctrl+L")
    assert len(user.data) == 8
