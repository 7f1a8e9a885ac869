from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from gui.core.document import edits
from gui.core.io.figures.export import raster, write_animation
from gui.core.io.figures.styles import STYLES
from gui.core.io.script import Script
from gui.core.pictures.page import card_page
from gui.core.pictures.picture import Markers
from gui.core.pictures.titles import classifier_title
from tests.driver import dataset, scene_of, wait_until
from tests.gui.core.io.test_script import assert_repeats, run
from tests.gui.panels.test_cards import click_picture, offer, text
from tests.samples import overlapping

THREE = dataset([[1, 2], [3, -1], [0, 4]], [0, 1, 1])
CARDS = ("gradient step", "loss contours", "loss curve", "margin loss")
STYLE = STYLES["page"]


def markers(user, card):
    return [m.points for m in user.panel.cards[card].picture.marks if isinstance(m, Markers)]


def test_a_step_is_worked_out_and_follows_a_drag(user):
    user.load(scene_of(THREE, "descent", loss="squared", rate=0.1))
    user.push(user.window.timeline.steps["forward"])
    assert "0.1 ·[['−0.667'], ['−0.333'], ['−0.333']] = [['0.0667']" in text(user, "gradient step")
    assert "falls from 0.5 to" in text(user, "gradient step")
    assert markers(user, "loss contours")[-1][0] == pytest.approx([0.2 / 3, 0.1 / 3])
    margins = np.array([-5, 6, 5]) / 30
    assert markers(user, "margin loss")[0] == pytest.approx(np.c_[margins, (1 - margins) ** 2 / 2])

    user.press([3, -1])
    user.move([0, -1])
    wait_until(lambda: markers(user, "loss contours")[-1][0, 0] < 0)
    assert markers(user, "loss contours")[-1][0, 0] == pytest.approx(-0.1 / 3, abs=1e-3)
    user.release([0, -1])


def test_a_click_on_the_path_jumps_there_and_the_plane_turns(user):
    user.load(scene_of(dataset(*overlapping(40)), "descent"))
    click_picture(user, "loss contours", user.session.analysis.model.at_step(1).weights[:2])
    assert user.session.scene.step == 1
    offer(user, "loss contours", "Other weights")
    assert user.panel.cards["loss contours"].picture.axis_names == ("w₂", "b")


def test_the_probe_is_priced_under_both_labels(user):
    scene = scene_of(THREE, "descent", loss="hinge", rate=3)
    user.load(replace(edits.pin_probe(scene, np.array([1.0, 0.0])), step=1))
    assert "f = 3, so a point costs\n0 as Class 2,  4 as Class 1" in text(user, "margin loss")


def test_the_cards_turn_from_class_to_class(user):
    user.load(replace(scene_of(dataset(*overlapping(30, 3)), "descent"), step=2))
    offer(user, "loss contours", "Next class")
    assert all("Class 2 against the rest" in text(user, card) for card in CARDS)
    weights = user.session.analysis.model.weights
    assert markers(user, "loss contours")[-1][0] == pytest.approx(weights[1, :2])


def test_divergence_is_said_in_the_window_and_in_an_animation(user, tmp_path):
    user.load(scene := scene_of(THREE, "descent", loss="squared", rate=1))
    assert "Gradient descent diverged" in user.scores
    assert "η = 1 is too high" in user.canvas.picture.notice[0].text
    write_animation(scene, STYLE, path := tmp_path / "run.pdf", 600, 2)
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    assert len(pages) == 4 and "rises" in pages[2] and "diverged" in pages[3]


@pytest.mark.parametrize("seed", range(12))
def test_any_clicks_and_settings_give_cards(seed):
    random = np.random.default_rng(seed)
    X = random.integers(-1, 2, (5, 2)) * [1, seed % 2] * random.choice([1e-9, 1, 1, 1e20])
    settings = {
        "loss": ["logistic", "hinge", "squared"][seed % 3],
        "rate": ["auto", 1e6][seed // 6],
        "method": str(random.choice(["batch", "stochastic"])),
        "penalty": str(random.choice(["l1", "l2", "none"])),
    }
    scene = scene_of(dataset(X, [0, 1, 0, 1, seed % 4]), "descent", limit=20, **settings)
    scene = replace(edits.set_basis(scene, str(random.choice(["linear", "3"]))), step=1)
    for card in CARDS:
        page = card_page(scene, card, 300)
        assert page.sheet and (page.picture or card == "gradient step")


def test_the_cards_are_drawn_in_figures():
    scene = replace(scene_of(THREE, "descent"), step=2)
    assert all(np.ptp(raster(card_page(scene, card, 300), STYLE, 300)) for card in CARDS)


def test_a_script_repeats_a_paused_stochastic_run():
    data = dataset(*overlapping(60, 3))
    scene = scene_of(data, "descent", method="stochastic", batch=4, penalty="l1", seed=3)
    assert_repeats(replace(edits.set_basis(scene, "2"), step=7))


def test_a_title_names_the_rate_and_any_ridge_penalty():
    assert classifier_title(scene_of(THREE, "descent", rate=0.5)).endswith(", η = 0.5, λ = 0.01")
    assert classifier_title(scene_of(THREE, "polynomial", ridge=0.1)).endswith(", λ = 0.1")
    assert "ridge" not in classifier_title(scene_of(THREE, "polynomial"))


def test_a_click_on_the_coefficients_sets_the_ridge_penalty(user):
    user.load(scene_of(dataset([[-2, -3], [0, 0], [2, 3]], [0, 0, 0]), "polynomial"))
    click_picture(user, "coefficients", [0, 1])
    assert user.session.analysis.model.ridge == 1
    assert "y = 2\u202ft + 0\nt = (x − 0) / 2" in text(user, "polynomial")  # 6 / (2 + λ)
    assert markers(user, "coefficients")[0][0] == pytest.approx([0, 2])
    assert run(Script(user.session.scene))["model"].predict([2]) == pytest.approx([2])
