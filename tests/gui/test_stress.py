"""What must hold whatever a random user does. STRESS_ACTIONS sets for how long."""

import faulthandler
import os
import time

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from gui.core.analysis.cache import Cache
from gui.core.io.blab import load_document, save_document
from gui.panels.cards import Cards
from gui.worker import Worker
from tests.driver import pixels_of, wait_until
from tests.random_user.errands import GOALS
from tests.random_user.user import RandomUser

_ACTIONS = int(os.environ.get("STRESS_ACTIONS", "200"))
_SEEDS = [int(seed) for seed in os.environ.get("STRESS_SEEDS", "0,1,2").split(",")]
_BETWEEN_CHECKS, _BETWEEN_SAVES = 200, 10
# Longer work is stopped, and its picture goes unchecked. A child's shows only on the clock.
_CPU_SECONDS, _CLOCK_SECONDS = 2, 10
_HANG_SECONDS = 180
_UNDONE = "dataset", "panes", "fit_on", "class_styles", "figure", "annotations"


@pytest.fixture
def keep_alive(capfd):
    """Unless it is called often, every thread's stack is printed, and pytest ends in failure."""
    with capfd.disabled():
        terminal = os.dup(2)
    yield lambda: faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True, file=terminal)
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)


def come_to_rest(user):
    """Wait for the workers, and for the short timers that put a redraw off."""
    cpu, clock, timers = time.process_time(), time.monotonic(), user.window.findChildren(QTimer)
    workers, canvases = user.window.findChildren(Worker), user.window.stage.canvases

    def is_at_rest():
        if time.process_time() > cpu + _CPU_SECONDS or time.monotonic() > clock + _CLOCK_SECONDS:
            raise TimeoutError
        user.window.playback.pause()  # a click may have been waiting for its run
        short = (it for it in filter(isValid, timers) if it.isSingleShot() and it.interval() <= 200)
        is_due = any(it.isActive() for it in short) or any(it.plot.unfinished for it in canvases)
        return not (is_due or any(it.busy for it in workers))

    for _ in range(3):  # a result can change the layout, or start a panel's work
        QApplication.processEvents()
        QApplication.processEvents()
        workers = user.window.findChildren(Worker)
        wait_until(is_at_rest)


def start_afresh(session):
    session.cache = Cache()
    for pane_analyser in session.pane_analysers:
        pane_analyser.forget()
    session.change_view(lambda scene: scene)


def check_all_work_can_be_stopped(user):
    workers = user.window.findChildren(Worker)

    def has_stopped():
        for worker in workers:
            worker.discard()
        return not any(worker.busy for worker in workers)

    wait_until(has_stopped, seconds=30)
    start_afresh(user.session)


def on_show(user):
    come_to_rest(user)
    user.window.grab()  # it carries out any layout that is due, which may resize the canvas
    come_to_rest(user)
    plots = [canvas.plot for canvas in user.window.stage.canvases if canvas.isVisible()]
    words = ""
    if user.window.results.isVisible():
        words = user.scores + (user.explanation if isinstance(user.panel, Cards) else "")
    return [pixels_of(plot) for plot in plots], words


def check_nothing_is_stale(user, picture_path):
    session = user.session
    for canvas in user.window.stage.canvases:
        QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    pictures, words = on_show(user)
    check_idle_means_up_to_date(session)
    assert session.up_to_date
    start_afresh(session)
    fresh_pictures, fresh_words = on_show(user)
    assert words == fresh_words
    if not all(map(np.array_equal, pictures, fresh_pictures)):  # to be looked at
        for number, pair in enumerate(zip(pictures, fresh_pictures, strict=True)):
            Image.fromarray(np.hstack(pair)).save(picture_path.with_suffix(f".{number}.png"))
        pytest.fail(f"The screen is not as a fresh computation has it: {picture_path}.*.png")


def check_idle_means_up_to_date(session):
    for index, analyser in enumerate(session.pane_analysers[: len(session.scene.panes)]):
        if not (analyser.worker.busy or analyser.up_to_date):
            known = analyser.analysis
            state = known and (known.complete, known.frame == session.frame, known.problem)
            pytest.fail(f"Pane {index} rests out of date. Complete, in frame, problem: {state}")


def check_saving(document, path):
    save_document(document, path)
    loaded = load_document(path)
    for opened, saved in zip(loaded.scenes, document.scenes, strict=True):
        for part, value in vars(saved).items():  # one by one, so that a failure names the part
            assert getattr(opened, part) == value, part
    assert loaded == document


def check_same_content(one, other):
    assert one.prepared == other.prepared
    for at, scenes in enumerate(zip(one.scenes, other.scenes, strict=True)):
        for part in _UNDONE:
            assert getattr(scenes[0], part) == getattr(scenes[1], part), (at, part, one.groups)


def check_undoing_everything(session, start):
    """It works on the history alone, since the window would fit a model at every step."""
    document, history, steps = session.document, session.history, 0
    while history.undo_text:
        document, steps = history.undo(document), steps + 1
    check_same_content(document, start)
    for _ in range(steps):
        document = history.redo(document)
    check_same_content(document, session.document)


@pytest.mark.parametrize("seed", _SEEDS)
def test_random_use(keep_alive, usual_models, user, home, seed, monkeypatch):
    def note_the_start():
        if start.get("history") is not session.history:  # opening a file begins another
            start.update(history=session.history, document=session.document)

    monkeypatch.chdir(home)
    someone, session, start = RandomUser(user, home / "files", seed, monkeypatch), user.session, {}
    hands, began, compared = someone.hands, time.monotonic(), 0
    session.scene_switched.connect(note_the_start)
    session.crashed.connect(lambda _: print("Before the crash:", *hands.log, sep="\n"))
    note_the_start()
    try:
        while hands.count < _ACTIONS:
            goal = min(hands.count + _BETWEEN_CHECKS, _ACTIONS)
            while hands.count < goal:
                keep_alive()
                someone.act()
                assert user.window.isVisible(), "The random user has closed the window."
                assert not session.in_gesture, "A gesture has outlasted its mouse button."
                check_idle_means_up_to_date(session)
                if hands.count % _BETWEEN_SAVES == 0:
                    check_saving(session.document, home / "work.blab")
            wait_until(lambda: time.monotonic() > someone.saved_code_at + 0.5)  # till it is seen
            check_saving(session.document, home / "work.blab")
            try:
                check_nothing_is_stale(user, home / "stale")
                compared += 1
            except TimeoutError:
                check_all_work_can_be_stopped(user)
            assert not user.crashes
            check_undoing_everything(session, start["document"])
    finally:
        someone.answers.is_on = False
        print("The last actions:", *hands.log, sep="\n")
        print(f"{hands.count / (time.monotonic() - began):.0f} actions a second")
        print(f"The screen was compared with a fresh one {compared} times.")
        print("Reached:", dict(someone.errands.reached))


@pytest.mark.parametrize("goal", GOALS)
def test_each_errand_reaches_its_goal(keep_alive, user, home, goal, monkeypatch):
    keep_alive()
    someone = RandomUser(user, home / "files", 0, monkeypatch)
    try:
        for _ in range(4):  # a random choice may well be refused
            if not someone.errands.reached[goal]:
                someone.errands.run(goal)
    finally:
        someone.answers.is_on = False
    assert someone.errands.reached[goal], someone.hands.log
