"""The real process, ended at a bad moment."""

import os
import subprocess
import sys

import pytest

from gui.core.io.blab import load_document
from tests import ROOT

_START = """
import os, pathlib, sys
import gui.recovery
from PySide6.QtWidgets import QApplication
from gui.app import prepare
from gui.core.document import edits
from tests.driver import Driver, dataset, scene_of, type_path, wait_until
from tests.samples import overlapping
from gui.core.document.document import Document
folder = pathlib.Path(sys.argv[1])
gui.recovery.recovery_folder = lambda: folder / "recovery"
prepare(app := QApplication([]))
user = Driver()
"""
_CLOSED = """
scene = edits.open_panel(scene_of(dataset(*overlapping(9000)), sys.argv[2]), "errors")
user.session.load(Document.lesson([scene, edits.add_pane(scene)]), "Busy", None)
wait_until(lambda: user.session.analysis)
assert any(worker.busy for worker in user.window.findChildren(gui.recovery.Worker))
assert user.window.close()
"""
_CLOSED_IN_A_LIBRARY = """
import algorithms.geometry.separability as programs, functools, time
from algorithms.stoppable import stoppable
def endless(call, cost):
    started.append(True)
    stoppable(functools.partial(time.sleep, 1000), 1e12)
started, programs.stoppable = [], endless
scene = edits.set_basis(scene_of(dataset(*overlapping(200)), "perceptron"), "2")
user.session.load(Document((scene,)), "Busy", None)
wait_until(lambda: started and user.session.analysis and user.session.analysis.awaits_verdict)
assert user.session.analysis.region_image.exact
user.keys("Ctrl+1")
assert user.session.up_to_date
user.session.undo()
wait_until(lambda: len(started) > 1)
assert user.window.close()
"""
_KILLED_WHILE_SAVING = """
user.click((1, 2))
user.answer(type_path(folder / "work.blab"))
user.keys("Ctrl+S")
user.click((3, 4))
wait_until(lambda: list(folder.glob("recovery/*.blab")))
user.settle()
os.fsync = lambda _: os._exit(9)  # the new content is written, and not yet in its place
user.keys("Ctrl+S")
"""


def ending(program, folder, *arguments):
    return subprocess.run(
        [sys.executable, "-c", _START + program, folder, *arguments],
        cwd=ROOT,
        env=os.environ | {"XDG_CONFIG_HOME": str(folder)},
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize("classifier", ["knn", "perceptron", "svm"])
def test_closing_in_the_middle_of_a_computation(tmp_path, classifier):
    ended = ending(_CLOSED, tmp_path, classifier)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr, ended.stderr


def test_an_edit_and_quit_end_a_library_call(tmp_path):
    ended = ending(_CLOSED_IN_A_LIBRARY, tmp_path)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr, ended.stderr


def test_a_kill_during_a_save_leaves_the_old_file_and_a_copy_of_the_new(tmp_path):
    assert ending(_KILLED_WHILE_SAVING, tmp_path).returncode == 9
    (copy,) = tmp_path.glob("recovery/*.blab")
    points = [len(load_document(path).scene.dataset) for path in (tmp_path / "work.blab", copy)]
    assert points == [1, 2]
