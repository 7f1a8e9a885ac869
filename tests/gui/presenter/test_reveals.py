"""A lesson's clicks: with a clicker, in the window, in the speaker's view and in handouts."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gui import theme
from gui.cli.arguments import run
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.io.blab import save_document
from gui.core.pictures.clicks import clicks_of
from gui.core.pictures.slide import with_slide_card
from gui.core.pictures.text import as_string
from tests import ROOT
from tests.driver import LEFT, RIGHT, pixels_of, press, type_path, wait_until
from tests.gui.presenter.test_presenter import is_painted, on_and, present, words
from tests.gui.workflows.test_scenes import pages_of


def lesson():
    """A question, a reveal that pins the probe, an answer that sets k, and a run."""
    first = on_and("knn", title="Q", caption="Where?\nHere.", reveal="boundary", notes="Pause.")
    probed = edits.pin_probe(on_and("knn", title="Q", caption="Why?", is_reveal=True), np.ones(2))
    answer = edits.set_slide(edits.set_parameter(probed, "k", 3), caption="Votes.", is_answer=True)
    return first, probed, answer, on_and("perceptron", title="R", caption="Will it?", reveal="run")


@pytest.mark.parametrize(
    ("slide", "expected"),
    [
        ({}, [(1, "shown")]),
        ({"caption": "b\nc"}, [(2, "shown"), (3, "shown")]),
        ({"caption": "b\nc", "layout": "text"}, [(3, "shown")]),
        ({"caption": "b\nc", "reveal": "boundary"}, [(2, "hidden"), (3, "shown")]),
        ({"caption": "b", "reveal": "run"}, [(2, "waiting"), (2, "playing"), (2, "shown")]),
    ],
)
def test_a_reveals_clicks(slide, expected):
    _, *clicks = clicks_of([on_and("knn", caption="a"), on_and("knn", is_reveal=True, **slide)])
    assert [(it.lines, it.phase) for it in clicks] == expected


def test_a_clicker_gives_the_lesson_and_neither_moves_nor_edits_anything(user):
    slide, seen, places = present(user, *lesson()), [], set()
    for key in ("Right", "Space", "Return", "Down"):
        seen.append((words(slide, "caption").split()[-1], is_painted(user)))
        places.add((slide.stage.geometry().getRect(), slide.words["caption"].pos().toTuple()))
        user.keys(key)
    assert seen == [("Where?", False), ("Here.", True), ("Why?", True), ("Votes.", True)]
    assert len(places) == 1 and "of 18" not in words(slide, "headline")
    user.keys("PgDown", "PgDown")
    assert "Converged after 18" in words(slide, "headline")
    user.keys("Left", "Backspace", "F5", "Shift+F5")
    assert "k = 3" in words(slide, "headline")
    for key, title in (("End", "R"), ("Home", "Q")):
        user.keys(key)
        assert words(slide, "title") == title
    user.keys("PgDown")
    for button in (LEFT, RIGHT):
        user.click((0.5, 0.5), button)
        user.click((1, 1), button)
    assert not user.session.document.changed_scenes and not user.session.history.undo_text
    user.drag((1, 1), (0.8, 0.8))
    assert np.allclose(user.data.X[3], 0.8, atol=0.02)
    user.keys("Esc")
    assert user.session.tool.name == "add"


def test_f5_starts_at_the_first_scene_and_shift_f5_at_this_one(user):
    user.open_lesson(*lesson())
    user.keys(*["PgDown"] * 4, "Shift+F5")
    assert user.window.isFullScreen() and user.session.document.place == 1
    user.keys("Esc", "F5")
    assert user.window.isFullScreen() and user.session.document.at == 0


def test_a_run_that_has_ended_costs_no_idle_click(user):
    present(user, lesson()[-1], on_and("knn"))
    user.window.playback.speed = 1000
    user.keys("PgDown")
    wait_until(lambda: not user.window.playback.playing)
    user.keys("PgDown")
    assert user.session.document.place == 1


@pytest.mark.parametrize(("key", "level"), [("B", 0), (".", 0), ("W", 255)])
def test_the_screen_is_blanked_and_a_click_brings_it_back(user, key, level):
    slide = present(user, *lesson())
    user.keys(key)
    assert (pixels_of(slide) == level).all()
    user.keys("PgDown")
    assert slide.blank.isHidden() and words(slide, "caption") == "Where?"


def test_the_pens_strokes_outlast_a_reveal_but_not_the_scene(user):
    def is_inked():
        return tuple(pixels_of(slide)[300, 250]) == tuple(theme.palette().rgb("alert"))

    slide, screen = present(user, *lesson()), user.window.windowHandle()
    user.keys("Ctrl+P")
    QTest.mousePress(screen, LEFT, pos=QPoint(200, 300))
    QTest.mouseMove(screen, QPoint(300, 300))
    QTest.mouseRelease(screen, LEFT, pos=QPoint(300, 300))
    user.keys("Esc", "PgDown", "PgDown")
    assert is_inked() and user.window.isFullScreen() and not user.session.history.undo_text
    user.keys("End")
    assert not is_inked()


def test_the_bar_has_the_main_slider_and_the_tools_and_covers_no_caption(user):
    slide = present(user, *lesson()[:1], on_and("perceptron"), size=(1024, 768))
    user.keys("PgDown")
    slide.bar.show_for(slide.zoom)
    assert not slide.bar.geometry().intersects(slide.words["caption"].geometry())
    QTest.mouseClick(bar := slide.bar.setting, LEFT, pos=QPoint(bar.width() - 2, bar.height() // 2))
    user.push(slide.bar.tools["add"])
    user.click((0.5, 0.5))
    assert user.session.scene.pane.new_model().k > 1 and len(user.data) == 5
    user.keys("PgDown")
    assert slide.bar.steps.isVisible() and slide.bar.minimumSizeHint().width() < 1024


def test_a_plot_follows_a_run_and_shows_none_of_its_future(user):
    def last_plotted():
        return next(it for it in slide.card.picture.marks if it.name == "errors").points[-1, 0]

    slide = present(user, scene := edits.go_to_step(lesson()[-1], 0))
    user.keys("Shift+Right")
    user.open_lesson(with_slide_card(scene, "errors"))
    user.keys("Shift+Right", "Shift+Right")
    assert last_plotted() == 2
    user.keys("PgDown", "PgDown")
    assert last_plotted() == 18


def test_the_bar_offers_a_plots_buttons(user):
    slide = present(user, on_and("fisher"))
    (menu := slide.bar.plots.menu()).aboutToShow.emit()
    next(it for it in menu.actions() if it.text() == "PCA").trigger()
    user.settle()
    menu.aboutToShow.emit()
    before, offer = user.session.scene, slide.card.offers[0]
    menu.actions()[0].trigger()
    assert user.session.scene == offer.change(before) != before


def test_the_window_gives_no_answer_early(user):
    user.open_lesson(*lesson())
    window, tiles = user.window, user.window.strip.scenes.thumbnails
    user.move((0.5, 0.5))
    assert as_string(window.captions.caption.sheet) == "Where?" and not is_painted(user)
    assert "%" not in user.scores and not user.panel.cards
    assert "Class" not in as_string(window.status.readout.sheet)
    assert tiles.of(lesson()[0], 1).toImage().pixelColor(4, 4).name() == "#ffffff"
    user.push(window.captions.buttons["next scene"])
    assert is_painted(user) and "100%" in user.scores
    user.keys(*["PgDown"] * 3)
    told = user.scores + user.explanation + as_string(window.timeline.words.sheet)
    assert user.session.scene.step == 0 and "18" not in told and "onverged" not in told
    assert not user.session.document.changed_scenes
    user.keys("PgDown", "PgDown")
    assert "Converged" in as_string(window.timeline.words.sheet)


def test_a_reveal_is_added_edited_and_deleted(user):
    def answer(dialog):
        QTest.keyClicks(dialog.focusWidget(), "Two.")
        QTest.keyClicks(dialog.notes, "Slowly.")
        QTest.mouseClick(dialog.is_answer, LEFT, pos=QPoint(8, 8))
        press("OK")(dialog)

    user.open_lesson(first := on_and("knn", title="Q", caption="k?"))
    user.keys("]")
    user.answer(answer)
    user.push(user.window.strip.buttons["add reveal"])
    before, reveal = user.session.document.prepared
    assert before == first and reveal.pane.new_model().k == 2
    assert reveal.slide == replace(
        first.slide, caption="Two.", notes="Slowly.", is_reveal=True, is_answer=True, has_plot=False
    )
    user.answer(answer)
    user.keys("Ctrl+I")
    assert as_string(user.window.captions.caption.sheet).split() == ["k?", "Two.Two."]
    user.keys("Ctrl+Alt+Shift+R")
    assert user.session.document == Document.lesson([first])


@pytest.mark.parametrize("keys", ["Ctrl+M", "Ctrl+Alt+R"])
def test_tab_goes_down_the_fields_of_a_scene_or_a_reveal(user, keys):
    def answer(dialog):
        dialog.caption.setFocus()
        for field in (dialog.reveal, dialog.card, dialog.notes):
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
            reached.append(dialog.focusWidget() is field)
        press("OK")(dialog)

    reached = []
    user.open_lesson(on_and("knn", title="Q"))
    user.keys("]")
    user.answer(answer)
    user.keys(keys)
    assert reached == [True] * 3


def test_handouts_leave_out_the_notes_and_on_request_the_answers(user, home, monkeypatch):
    def for_students(dialog):
        dialog.answers.setChecked(False)
        press("Export")(dialog)

    monkeypatch.chdir(home)
    user.open_lesson(*lesson()[:3])
    user.answer(for_students, type_path(home / "a.pdf"))
    user.keys("Ctrl+Shift+E")
    save_document(user.session.document, home / "a.blab")
    assert run(["figure", "a.blab", "--notes", "-o", "b.pdf"]) == 0
    assert run(["figure", "a.blab", "--no-answers", "-o", "c.html"]) == 0
    texts = *pages_of("a.pdf"), *pages_of("b.pdf"), (home / "c.html").read_text("utf-8")
    found = [re.findall(r"Why\?|Votes\.|Pause\.", text) for text in texts]
    assert found == [["Why?"], ["Why?", "Votes.", "Pause."], ["Why?"]]
    assert texts[-1].count('"scene":1') == 3


_WITH_TWO_SCREENS = """
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gui.app import prepare
from tests.driver import Driver, wait_until
from tests.gui.presenter.test_reveals import as_string, lesson, present, words

prepare(app := QApplication([]))
own, other = app.screens()
slide = present(user := Driver(), *lesson())
speaker = slide.speaker
assert (speaker.screen(), user.window.screen()) == (own, other)
assert as_string(speaker.notes.sheet) == "Pause." and "so far" in speaker.clock.text()
wait_until(lambda: not any(it.pixmap().isNull() for it in speaker.previews.values()))
QTest.keyClick(speaker, " ")
assert "Here." in words(slide, "caption")
user.keys("End")
wait_until(lambda: speaker.previews["Next click"].text() == "The run plays")
user.push(speaker.buttons["Swap screens"])
assert (speaker.screen(), user.window.screen()) == (other, own)
user.keys("Esc")
assert speaker.isHidden() and not user.window.isFullScreen()
user.close()
"""


def test_a_second_screen_brings_the_speakers_view(tmp_path):
    screens = [{"name": str(x), "x": x, "y": 0, "width": 1280, "height": 800} for x in (0, 1280)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    settings = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": str(ROOT)}
    settings |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    command = [sys.executable, "-c", _WITH_TWO_SCREENS]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
