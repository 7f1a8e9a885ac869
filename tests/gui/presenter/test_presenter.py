"""Lecturing with a clicker, a few keys and the mouse."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gui import theme
from gui.core.analysis.examples import EXAMPLES
from gui.core.document import edits
from gui.core.document.scene import SidePanel, Slide
from gui.core.io.blab import load_document
from gui.core.io.course import lessons
from gui.core.pictures.layers import SWITCHES
from gui.core.pictures.text import as_string
from tests.driver import LEFT, pixels_of, scene_of, wait_until


def on_and(classifier, panel=None, **slide):
    scene = edits.use_dataset(scene_of(data := EXAMPLES["AND"](), classifier), data)
    return replace(scene, panel=panel or scene.panel, slide=Slide(**slide))


def present(user, *scenes, size=None):
    user.open_lesson(*scenes)
    user.keys("F11")
    if size:
        user.window.showNormal()
        user.window.resize(*size)
        user.settle()
    return user.window.presenting.presenter


def words(slide, name):
    return as_string(slide.words[name].sheet)


def is_painted(user):
    return bool((pixels_of(user.canvas.plot) == theme.palette().region(0)).all(axis=2).any())


def test_one_key_goes_in_and_escape_comes_out(user):
    before = user.session.frame
    user.keys("Alt+1", "F11")
    window = user.window
    controls = window.menuBar(), window.sidebar, window.results, window.status
    assert window.isFullScreen() and not any(part.isVisible() for part in controls)
    user.keys("Ctrl+2", "Shift+Right")
    assert "update 1 of 18" in words(window.presenting.presenter, "headline")
    assert "a mistake" in words(window.presenting.presenter, "card")
    user.keys("Ctrl+1", "]")
    assert "k = 2" in words(window.presenting.presenter, "headline")
    user.canvas.setFocus()
    user.keys("Esc")
    assert not window.isFullScreen() and all(part.isVisible() for part in controls)
    window.resize(1280, 800)
    user.settle()
    assert (user.session.frame.width, user.session.frame.pixel_ratio) == (before.width, 1)


def test_the_clicker_goes_through_scenes_and_their_reveals(user):
    scenes = (
        on_and("knn", title="A", caption="Where?\nHere.\nTry.", reveal="boundary"),
        on_and("fisher", title="B", caption="Done."),
    )
    slide, seen = present(user, *scenes), []
    for key in ["PgDown"] * 4 + ["PgUp"] * 4:
        seen.append((words(slide, "title"), words(slide, "caption").split()[-1], is_painted(user)))
        user.keys(key)
    forward = [
        ("A", "Where?", False),
        ("A", "Here.", True),
        ("A", "Try.", True),
        ("B", "Done.", True),
    ]
    assert seen == forward + forward[::-1]
    assert words(slide, "headline") == "" and not user.session.document.changed_scenes


def test_a_run_waits_for_a_click_and_is_no_change(user):
    scenes = on_and("perceptron", caption="Will it?\nYes.", reveal="run"), on_and("knn")
    slide = present(user, *scenes)
    assert user.session.scene.step == 0 and not user.window.playback.playing
    user.keys("PgDown")
    wait_until(lambda: user.session.scene.step)
    assert words(slide, "caption") == "Will it?"
    user.keys("PgDown")
    assert "Converged after 18" in words(slide, "headline") and "Yes." in words(slide, "caption")
    user.keys("PgUp", "Esc")
    assert not user.session.document.changed_scenes and not user.window.playback.playing


def test_another_lesson_starts_from_its_first_click(user):
    slide = present(user, on_and("knn", caption="a\nb"))
    user.keys("PgDown")
    user.open_lesson(on_and("knn", caption="c\nd", reveal="boundary"))
    assert words(slide, "caption") == "c" and not is_painted(user)


def test_hiding_by_hand_gives_nothing_away(user):
    slide = present(user, on_and("fisher"), on_and("knn"))
    user.keys("K")
    assert not is_painted(user) and words(slide, "headline") == words(slide, "card") == ""
    user.keys("PgDown")
    assert is_painted(user) and user.session.document.at == 0 and "f(x)" in words(slide, "card")
    user.keys("K", "F11")
    assert is_painted(user)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (3840, 2160)])
def test_the_canvas_is_large_exact_and_live(user, size):
    scene = SWITCHES["hulls"].switched(on_and("knn", title="A", caption="B"), False)
    slide = present(user, SWITCHES["legend"].switched(scene, False), size=size)
    user.keys("A")
    user.click((0.5, 0.2))
    assert np.allclose(user.data.X[-1], (0.5, 0.2), atol=0.01)
    assert slide.words["caption"].height() > size[1] / 24
    pixels, image = pixels_of(user.canvas.plot), user.session.analysis.region_image.image[::-1]
    assert pixels.shape[:2] == image.shape and image.shape[0] > 0.7 * size[1]
    for number in (0, 1):
        tinted = (pixels == theme.palette().region(number)).all(axis=2)
        assert (image[tinted] == number).all() and tinted.sum() > 0.9 * (image == number).sum()
    user.keys("F12")
    assert len(user.data) == 4


def test_the_plot_is_live(user):
    scene = edits.use_dataset(scene_of(data := EXAMPLES["Overlapping"]()), data)
    slide = present(user, replace(scene, panel=SidePanel("errors")), size=(1920, 1080))
    QTest.mouseClick(slide.figure, LEFT, pos=slide.figure.plot.geometry().center())
    user.settle()
    assert user.session.scene.pane.new_model().k in (27, 29, 31)


def test_an_enlarged_plot_keeps_the_markers_at_its_far_edges(user):
    slide = present(user, on_and("knn", panel=SidePanel("cover")), size=(1920, 1080))
    user.keys("Ctrl+Del", "A")
    for place in ((0, 0), (1, 1)):
        user.click(place)
    pixels = pixels_of(slide.figure)
    assert slide.figure.plot.surface.zoom > 1.1 * slide.zoom
    assert (pixels[:, int(0.93 * pixels.shape[1]) :] == theme.palette().rgb(1)).all(axis=2).any()


def test_the_pointer_has_a_halo_and_calls_up_the_bar(user):
    slide = present(user, on_and("knn"), on_and("fisher"))
    slide.bar.hide()
    for place, is_up in ((QPoint(200, 300), False), (QPoint(90, slide.height() - 3), True)):
        QTest.mouseMove(user.window.windowHandle(), place)
        assert slide.halo.isVisible() and slide.bar.isVisible() == is_up
        assert (slide.halo.geometry().center() - place).manhattanLength() <= 2
    user.push(slide.bar.buttons["next scene"])
    assert user.session.document.at == 1
    user.push(slide.bar.buttons["present"])
    assert not user.window.isFullScreen()


@pytest.mark.parametrize("title", lessons())
def test_every_scene_of_the_course_fits_a_small_projector(user, title):
    slide = present(user, *load_document(lessons()[title]).prepared, size=(1024, 768))
    for at, scene in enumerate(user.session.document.prepared):
        user.window.talk.show_whole_state()
        user.settle()
        assert user.session.document.at == at and user.session.up_to_date
        if scene.slide.layout != "canvas":
            user.keys("PgDown")
            continue
        caption = slide.words["caption"]
        assert slide.rect().contains(caption.geometry())
        assert caption.sheet[0][0].scale * slide.zoom * 14 >= 19  # pixels
        for part in (user.window.stage, slide.figure, slide.words["card"]):
            assert not (part.isVisible() and part.geometry().intersects(caption.geometry()))
        assert not slide.card_type or slide.words["card"].surface.zoom >= 1
        user.keys("PgDown")
