import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressDialog

from algorithms.progress import checkpoint
from gui.cli.arguments import run
from gui.core.document import class_edits, edits, feature_edits
from gui.core.document.document import Document
from gui.core.document.matrix import MatrixStudy
from gui.core.io.blab import load_document, save_document
from gui.core.io.course import lessons
from gui.dialogs.task import run_task
from tests import ROOT
from tests.driver import LEFT, dataset, press, scene_of, type_path

MARKS = "exam,essay,passed\n34,78,no\n30,43,no\n35,72,no\n60,86,yes\n79,75,yes\n61,96,yes\n"
MAIN = ROOT / "main.py"
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links or named pipes")


@pytest.fixture
def files(home, monkeypatch):
    """Inputs, some under the names of outputs. None of them may change."""
    monkeypatch.chdir(home)
    for name in ("a.csv", "test.csv", "table.png"):
        Path(name).write_text(MARKS)
    Path("labels.csv").write_text("team\n" + "red\nblue\n" * 3)
    scene = scene_of(dataset([[0, 0], [1, 1]], [0, 1]))
    save_document(Document.lesson([scene, scene]), Path("talk.blab"))
    Image.new("L", (4, 4)).save("photo.png")
    Path("hard.csv").hardlink_to("a.csv")
    before = {path: path.read_bytes() for path in home.glob("*.*")}
    if os.name == "posix":
        Path("soft.csv").symlink_to("a.csv")
        Path("slide-02.png").symlink_to("talk.blab")
        Path("here").symlink_to(".")
        Path("loop.csv").symlink_to("loop.csv")
    yield
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    "command",
    [
        "convert a.csv a.csv",
        pytest.param("convert a.csv soft.csv", marks=POSIX),
        pytest.param("convert soft.csv a.csv", marks=POSIX),
        "convert a.csv hard.csv",
        pytest.param("convert a.csv here/a.csv", marks=POSIX),
        "convert a.csv test.csv --test test.csv",
        "convert a.csv labels.csv --labels labels.csv",
        "convert talk.blab talk.blab --scene 1",
        "evaluate a.csv --model a.csv",
        "evaluate a.csv --test test.csv --model test.csv",
        "figure table.png -o table.png",
        pytest.param("figure talk.blab -o slide.png", marks=POSIX),
    ],
)
def test_no_command_replaces_an_input(files, capsys, command):
    assert run(command.split()) == 1
    assert "would replace the input" in capsys.readouterr().err
    assert not Path("slide-01.png").exists()


def test_an_input_is_protected_behind_a_folder_that_does_not_exist(files):
    assert run(["convert", "a.csv", "nowhere/../a.csv"]) == 1


@pytest.mark.parametrize(
    "command", ["info loop.csv", "convert a.csv loop.csv", "convert a.csv loop.csv/b.csv"]
)
@POSIX
def test_a_loop_of_links_gets_a_sentence(files, capsys, command):
    assert run(command.split()) == 1
    assert "symbolic links" in capsys.readouterr().err


@POSIX
def test_a_pipe_is_not_replaced_by_a_file(files, capsys):
    os.mkfifo("pipe.csv")
    assert run(["convert", "a.csv", "pipe.csv"]) == 1 and Path("pipe.csv").is_fifo()


@pytest.mark.parametrize("command", ["info a.csv", "--help"])
def test_a_closed_pipe_ends_the_command_quietly(files, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, MAIN, *command.split()], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.stderr == b""


def replacing(user, path):
    """Type the name into the file dialog, and agree if asked whether to replace the file."""

    def respond(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        type_path(path)(dialog)

    user.answer(respond)


@POSIX
def test_the_window_neither_proposes_nor_accepts_an_input(user, home, files):
    user.window.documents.open(home / "a.csv")

    def choose_labels(dialog):
        user.answer(type_path(home / "labels.csv"))
        QTest.mouseClick(dialog.second_file, LEFT)
        press("Open")(dialog)

    user.answer(type_path(home / "test.csv"))
    assert user.window.documents.open_test_rows()
    user.answer(choose_labels)
    user.keys("Ctrl+L")
    user.answer(type_path(home / "photo.png"))
    user.keys("Ctrl+Alt+P")
    proposed = []
    user.answer(lambda d: (proposed.append(d.findChild(QLineEdit).text()), d.reject()))
    user.keys("Ctrl+D")
    assert proposed == ["a - export.csv"]
    for name in ("a.csv", "soft.csv", "hard.csv", "test.csv", "labels.csv", "photo.png"):
        user.window.banner.hide()
        replacing(user, home / name)
        user.keys("Ctrl+Shift+M")
        assert "would replace the input" in user.message


@POSIX
def test_numbered_slides_do_not_replace_their_lesson(user, home, files):
    user.window.documents.open(home / "talk.blab")
    user.answer(press("Export"), type_path(home / "slide.png"))
    user.keys("Ctrl+Shift+E")
    assert "would replace the input" in user.message


@POSIX
def test_a_loop_of_links_gets_a_message_that_goes_with_the_next_data(user, home, files):
    user.window.documents.open(home / "loop.csv")
    assert "symbolic links" in user.message
    user.keys("Alt+1")
    assert user.message == ""
    replacing(user, home / "loop.csv")
    user.keys("Ctrl+D")
    assert "symbolic links" in user.message


@pytest.mark.parametrize(("answer", "points"), [("Save", 2), ("Discard", 1)])
@POSIX
def test_opening_the_open_file_again_shows_what_the_file_then_holds(user, home, answer, points):
    user.click((0, 0))
    user.answer(type_path(home / "work.blab"))
    user.keys("Ctrl+S")
    user.click((2, 2))
    (home / "link.blab").symlink_to("work.blab")
    user.answer(type_path(home / "link.blab"), press(answer))
    user.keys("Ctrl+O")
    assert len(user.data) == len(load_document(home / "work.blab").scene.dataset) == points
    assert not user.session.unsaved


def test_a_typed_matrix_is_not_dropped_without_a_question(user):
    user.session.change_view(edits.open_panel, "svd")
    user.settle()
    assert not user.session.unsaved
    QTest.keyClicks(user.panel.typed, "7")
    user.answer(press("Cancel"))
    assert not user.window.close()


@pytest.mark.parametrize(
    ("change", "is_work"),
    [
        (lambda s: feature_edits.study_matrix(s, query="1 2"), True),
        (lambda s: feature_edits.study_matrix(s, picture=b"ab"), True),
        (lambda s: class_edits.rename_class(s, 0, "cats"), True),
        (lambda s: edits.set_parameter(edits.choose_classifier(s, "line"), "b", 2.0), True),
        (lambda s: edits.set_parameter(s, "k", 3), False),
    ],
)
def test_what_counts_as_work_without_points(user, change, is_work):
    assert user.session.edit("change", change) and user.session.unsaved == is_work


def test_a_matrix_typed_in_a_lesson_of_the_course_is_work(user):
    user.window.documents.open_lesson(next(iter(lessons())))
    user.keys("PgDown", "PgDown")
    user.session.edit("type", edits.set_state, MatrixStudy, typed="1 2")
    assert user.session.unsaved


def test_the_progress_dialog_stays_away_once_the_work_is_done(user):
    seen = []

    def work():
        while not seen:
            checkpoint(0.2)
        checkpoint(0.9)

    def look():
        if (dialog := QApplication.activeModalWidget()) and dialog.value() > 0:
            dialog.setMinimumDuration(0)  # as if the work had been long
            seen.append(dialog)

    def load_then_ask():
        run_task(user.window, "Reading…", work)
        timer.stop()
        question = QEventLoop()
        QTimer.singleShot(500, question.quit)
        question.exec()
        return [d for d in user.window.findChildren(QProgressDialog) if d.isVisible()]

    timer, shown, loop = QTimer(interval=20), [], QEventLoop()
    timer.timeout.connect(look)
    timer.start()
    QTimer.singleShot(0, lambda: (shown.append(load_then_ask()), loop.quit()))
    loop.exec()
    assert shown == [[]]
