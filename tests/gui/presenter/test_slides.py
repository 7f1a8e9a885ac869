"""What a slide keeps and where it puts it, from one scene and one click to the next."""

import pytest

from gui.core.document import edits
from gui.core.document.scene import Scene, Slide
from gui.core.pictures.cards import Card
from gui.core.pictures.slide import Box, with_slide_card
from gui.core.pictures.text import plain
from gui.core.pictures.titles import classifier_title
from tests.driver import wait_until
from tests.gui.presenter.test_presenter import on_and, present
from tests.gui.workflows.test_scenes import typing

TEXT = Scene(slide=Slide("Words", layout="text"))


def test_the_chosen_plot_stays_while_a_run_plays(user):
    slide = present(user, with_slide_card(on_and("perceptron"), "errors"))
    user.keys("Shift+Home", "Shift+Right")
    assert user.session.scene.step == 1 and slide.card_type == "errors"


def test_a_headline_of_any_length_keeps_to_one_line(user):
    setter = present(user, on_and("knn"))._setter
    for length in range(60, 160):
        line = setter.fitted(plain(("a headline " * 20)[:length], bold=True), 780, 1.15)
        assert len(setter.wrapped(line, 780)) == 1


def test_a_cards_text_keeps_to_its_box(user):
    slide = present(user, on_and("fisher"))
    for length in range(30, 60):
        card = Card([plain(("it is a line " * 9)[:length])] * 6)
        for height in (140, 170, 200, 230):
            slide._place_card(card, Box(0, 0, 370, height))
            assert slide.words["card"].geometry().bottom() <= height * slide.zoom


def test_turning_between_words_and_a_canvas_leaves_the_window_its_size(user):
    user.open_lesson(on_and("perceptron"), TEXT, on_and("perceptron"), TEXT)
    user.window.resize(1024, 600)
    for _ in range(3):
        user.keys("PgDown")
        assert user.window.height() == 600


@pytest.mark.parametrize("key", ["Ctrl+M", "Ctrl+I"])
@pytest.mark.parametrize("start", [["Alt+3"], ["Ctrl+M", "Alt+3"]])
def test_a_live_scene_between_pages_leaves_no_blank_one(user, start, key):
    user.open_lesson(TEXT, TEXT)
    user.keys(*start)
    user.answer(typing("Live"))
    user.keys(key)
    _, live, _ = user.session.document.prepared
    assert live.slide.title == "Live" and len(live.dataset) == 40


def test_a_thumbnail_shows_its_result_once_its_scene_is_reached(user):
    user.open_lesson(TEXT, later := on_and("fisher"))
    thumbnails = user.window.strip.scenes.thumbnails
    wait_until(lambda: thumbnails.of(edits.set_slide(later, reveal="boundary"), 1))
    assert thumbnails.of(later, 1) is None
    user.keys("PgDown", "PgUp")
    wait_until(lambda: thumbnails.of(later, 1))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"loss": "squared", "penalty": "none"}, "squared loss, no penalty"),
        ({"rate": 0.5, "penalty": "l1", "alpha": 0.2}, "η = 0.5, L1 penalty, λ = 0.2"),
    ],
)
def test_a_title_names_settings_as_one_says_them(settings, words):
    scene = on_and("descent")
    for name, value in settings.items():
        scene = edits.set_parameter(scene, name, value)
    assert classifier_title(scene) == f"Gradient descent, {words}"
