"""The cards and layers of the tree, the forest and AdaBoost."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QEvent, QPointF
from sklearn.ensemble import RandomForestClassifier

from gui.core.document import edits
from gui.core.io.figures.export import raster, write_animation
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.page import PageBuilder, card_context_of, card_page
from gui.core.pictures.picture import Area, Label, Lines, Markers
from gui.core.pictures.text import as_string
from tests.driver import dataset, scene_of
from tests.gui.core.io.test_script import assert_repeats
from tests.gui.core.io.test_script import scene_of as scripted
from tests.gui.panels.test_cards import click_picture, offer, text
from tests.samples import overlapping

# The root parts the three on the left at x₁ = 0; the right is then parted at x₂ = 1.
SIX = dataset([[-3, 0], [-2, -1], [-1, 0], [1, 0], [2, -1], [1.5, 2]], [0, 0, 0, 1, 1, 0])
CARDS = "tree diagram", "split", "path", "round", "resample", "trees", "tree vote", "errors"


def marks(picture, kind, colour=None):
    found = (mark for mark in picture.marks if isinstance(mark, kind))
    return [mark for mark in found if colour is None or mark.colour == colour]


def labels(user):
    diagram = user.panel.cards["tree diagram"].picture
    return {as_string([label.text]): label.place for label in marks(diagram, Label)}


def questions(user):
    return {words for words in labels(user) if "≤" in words}


@pytest.mark.parametrize("standardise", [False, True])
def test_a_tree_grows_split_by_split_and_follows_a_drag(user, standardise):
    user.load(edits.with_pane(scene_of(SIX, "tree"), standardise={"tree": standardise}))
    user.push(user.window.timeline.steps["start"])
    assert not questions(user) and "6 points have yet to be split" in text(user, "split")
    user.push(user.window.timeline.steps["forward"])
    assert len(questions(user)) == 1 and "1 of 6 wrong" in user.scores
    assert "Before 4 2 6 0.444" in text(user, "split")
    assert "(3 · 0 + 3 · 0.444) / 6 = 0.222" in text(user, "split")
    user.push(user.window.timeline.steps["forward"])
    assert questions(user) == {"x₁ ≤ 0", "x₂ ≤ 1"}
    user.drag((1.5, 2), (1.5, 3))
    assert "Split 2: x₂ ≤ 1.5" in text(user, "split")


def test_the_diagram_and_the_rectangles_are_linked_both_ways(user):
    user.load(edits.with_pane(scene_of(SIX, "tree"), layers={"hulls": False}))
    click_picture(user, "tree diagram", labels(user)["x₂ ≤ 1"])
    (rectangle,) = marks(user.canvas.picture, Area, "accent")
    assert np.ptp(rectangle.corners[:, 0]) == user.session.frame.extent[1]
    assert "Split 2" in text(user, "split")
    offer(user, "tree diagram", "Clear the choice")
    assert not marks(user.canvas.picture, Area, "accent")

    figure = user.panel.views["tree diagram"].figure
    pixel = QPointF(*figure.picture.frame.to_pixels(labels(user)["x₂ ≤ 1"])) + figure.plot.pos()
    user.send(QEvent.Type.MouseMove, pixel, to=figure)
    user.settle()
    assert np.array_equal(marks(user.canvas.picture, Area, "accent")[0].corners, rectangle.corners)

    user.move((3, 3))
    user.settle()
    (path,) = marks(user.panel.cards["tree diagram"].picture, Lines, "accent")
    assert np.array_equal(path.points[1:], [labels(user)["x₂ ≤ 1"], labels(user)["1"]])
    user.keys("I")
    user.click((3, -2))
    assert "x₁ = 3 ≤ 0? no\nx₂ = −2 ≤ 1? yes\nClass 2 has 2 / 2" in text(user, "path")


def test_a_deep_tree_is_shown_in_part_and_can_be_descended(user):
    user.load(scene_of(dataset(*overlapping(300)), "tree", depth=15))
    top = questions(user)
    click_picture(user, "tree diagram", labels(user)["⋯"])
    assert text(user, "split").split("\n")[0].split(": ")[1] in questions(user) - top


def test_a_forests_vote_is_scikit_learns_and_a_tile_leads_to_its_tree(user):
    X, y = overlapping(60)
    user.load(edits.pin_probe(scene_of(dataset(X, y), "forest"), (0.3, 0.2)))
    click_picture(user, "trees", (1.5, -1.5))
    peer = RandomForestClassifier(8, max_depth=8, random_state=0).fit(X, y)
    assert f"Tree 8 has {peer.estimators_[7].get_n_leaves()} leaves" in text(user, "resample")
    assert f"holds {len(set(peer.estimators_samples_[7]))} points" in text(user, "resample")
    assert f" {peer.predict_proba([[0.3, 0.2]]).max():.3g}\n" in text(user, "tree vote")


def test_a_round_of_boosting_is_worked_out_and_its_mistake_grows(user):
    user.load(replace(scene_of(SIX, "adaboost"), step=1))
    assert "If x₁ ≤ 0 then Class 1, else Class 2" in text(user, "round")
    assert "ε = 0.167" in text(user, "round") and "= 1.61" in text(user, "round")  # ln 5
    user.push(user.window.timeline.steps["forward"])
    heavy, light = (m for m in marks(user.canvas.picture, Markers) if m.which is not None)
    assert heavy.points.tolist() == [[1.5, 2]] and len(light.points) == 5
    assert (heavy.symbols[0].radius / light.symbols[0].radius) ** 2 == pytest.approx(5, rel=0.25)


@pytest.mark.parametrize("name", ["tree", "forest", "adaboost"])
def test_a_paused_run_is_copied_as_python(name):
    for step in (0, 2, 10_000):
        assert_repeats(replace(scripted(name, 3), step=step))


@pytest.mark.parametrize(
    ("name", "card", "words"),
    [
        ("tree", "tree diagram", "Split 2"),
        ("forest", "trees", "Tree 2"),
        ("adaboost", "trees", "Round 2"),
    ],
)
def test_runs_and_cards_are_exported(name, card, words, tmp_path):
    scene, style = scene_of(SIX, name), STYLES["slide"]
    write_animation(scene, style, tmp_path / "run.pdf", 400, 2)
    assert words in pypdfium2.PdfDocument(tmp_path / "run.pdf")[2].get_textpage().get_text_range()
    pixels = np.array(raster(card_page(scene, card, 300), style, 600), int)
    assert (pixels[..., 2] - pixels[..., 0]).max() > 20 < (pixels[..., 0] - pixels[..., 2]).max()


@pytest.mark.parametrize("name", ["tree", "forest", "adaboost"])
@pytest.mark.parametrize("seed", range(8))
def test_any_clicks_give_every_card(name, seed):
    random = np.random.default_rng(seed)
    X = random.integers(-1, 2, (3 + 3 * seed, 2)) * [1, seed % 2] + 1e9 * (seed % 3 == 0)
    y = np.append([0, 2], random.integers(0, 3 + 2 * seed, len(X) - 2))
    X[0, 0] -= 1
    scene, builder = edits.pin_probe(scene_of(dataset(X, y), name), X[1]), PageBuilder(300, 300, 1)
    for step in (None, 0, 1, 3):
        builder.page(replace(scene, step=step))
        for card_type in (CARD_TYPES[card] for card in CARDS):
            if card_type.applies(builder.analysis):
                card = card_type.card(card_context_of(builder.analysis, 280))
                assert (card.sheet or card.picture) and "nan" not in as_string(card.sheet)
