import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.examples import EXAMPLES
from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.io.figures.export import raster
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.cards import CARD_TYPES, CardContext
from gui.core.pictures.layers import LAYERS, SWITCHES, handles
from gui.core.pictures.layers.line import TO_SCALE
from gui.core.pictures.page import Page
from gui.core.pictures.picture import Lines
from gui.core.pictures.text import as_string
from tests.driver import LEFT, RIGHT, dataset, press, scene_of, type_path
from tests.samples import overlapping

FOUR = dataset([[1, 0], [0, 2], [-3, 0], [4, 4]], [0, 1, 1, 0])


def text(user, card):
    return as_string(user.panel.cards[card].sheet)


def offer(user, card, title):
    user.push(user.panel.views[card].offers[title])


def unfold(user, card):
    user.push(user.panel.views[card].fold)


def click_picture(user, card, place):
    figure = user.panel.views[card].figure
    x, y = figure.picture.frame.to_pixels(np.array(place, float))
    QTest.mouseClick(figure, LEFT, pos=QPointF(x, y).toPoint() + figure.plot.pos())
    user.settle()


def ring(user):
    return next(
        m.points for m in user.canvas.picture.marks if isinstance(m, Lines) and len(m.points) > 90
    )


def test_the_probe_follows_pins_and_is_dragged(user):
    user.load(scene_of(FOUR, k=3))
    user.keys("I")
    user.move((0, 0))
    user.settle()
    assert "At (0, 0): Class 2" in text(user, "vote")
    assert "1 Class 1 1 1\n2 Class 2 2 1\n3 Class 2 3 1" in text(user, "vote")
    assert np.hypot(*ring(user).T) == pytest.approx(3)
    user.click((3, 3))
    user.keys("A")
    user.drag((3, 3), (2, -1))
    assert user.session.scene.overlays.probe == pytest.approx((2, -1), abs=0.02)
    assert user.data == FOUR and not user.session.history.undo_text
    user.keys("I")
    user.click((0, 4), RIGHT)
    assert user.session.scene.overlays.probe is None


def test_the_circle_becomes_an_ellipse_or_a_diamond(user):
    at_origin = edits.pin_probe(scene_of(FOUR, k=2, feature_weights=(4, 1)), np.zeros(2))
    user.load(at_origin)
    assert ring(user).max(axis=0) == pytest.approx([1, 2])
    user.load(edits.set_parameter(at_origin, "metric", "manhattan"))
    assert np.abs(ring(user)) @ [4, 1] == pytest.approx(4)


def test_how_ties_were_settled(user):
    user.load(edits.pin_probe(scene_of(FOUR, k=2), np.zeros(2)))
    assert "The vote is tied. Class 1 has the nearest member." in text(user, "vote")
    user.load(edits.pin_probe(scene_of(dataset([[1, 0], [0, 1]], [1, 0])), np.zeros(2)))
    assert "2 points are equally far, and share the last 1 vote." in text(user, "vote")
    assert "Class 1 is the first of the classes" in text(user, "vote")


def test_a_line_is_typed_moved_turned_and_handed_to_the_perceptron(user):
    user.load(scene_of(FOUR, "line"))
    box = user.window.sidebar.controls["line"]["b"].box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "-2\r")
    user.settle()
    assert user.session.context.line.tolist() == [1, -1, -2]
    user.drag(handles(user.session.context)[0].place, (-1, 0))
    assert user.session.context.line == pytest.approx([1, -1, 1], abs=0.02)
    user.drag(handles(user.session.context)[1].place, (-4, 0))
    line = user.session.context.line
    assert line == pytest.approx([-1.41, 0, -1.41], abs=0.03) and "1 of 4 wrong" in user.scores
    offer(user, "by hand", "Start the perceptron here")
    assert user.session.analysis.fitted.weights.tolist() == line.tolist()
    assert user.session.analysis.fitted.core.converged and user.data == FOUR
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.session.context.line == pytest.approx([1, -1, 1], abs=0.02)


def test_weights_to_scale_end_at_w_and_are_stretched_by_their_tip(user):
    user.load(TO_SCALE.switched(scene_of(FOUR, "line", w1=2.0, w2=-1.0), True))
    foot, tip = (it.place for it in handles(user.session.context))
    assert tip - foot == pytest.approx([2, -1])
    user.drag(tip, foot + np.array([0.5, 1]))
    assert user.session.context.line[:2] == pytest.approx([0.5, 1], abs=0.03)


def test_a_common_point_at_the_origin_is_written_as_zero(user):
    X = np.array([[-3, 0], [-2.4, 0.9], [3, 0], [0, 3], [-0.9, 2.2], [0, -2]])
    user.load(scene_of(Dataset(X, np.repeat([0, 1], 3), np.zeros(6, bool)), "knn"))
    user.keys("F4")
    assert "(0, 0) lies in both hulls" in text(user, "proof")


def test_geometry_in_numbers(user):
    user.load(edits.pin_probe(scene_of(FOUR, "line", w1=3.0, w2=4.0, b=-10.0), np.array([5, 5])))
    unfold(user, "geometry")
    for fact in ("‖w‖ = 5", "−b/‖w‖ = 2 from", "f(x)/‖w‖ = 5 from", "its foot at (2, 1)"):
        assert fact in text(user, "geometry")


def test_the_perceptrons_cards(user):
    user.keys("Alt+1", "Ctrl+2")
    for card in ("errors", "weight space", "bound"):
        unfold(user, card)
    assert "R 1.73" in text(user, "bound") and "(R/γ)2 51 " in text(user, "bound")
    assert "made 18" in text(user, "bound") and "green region" in text(user, "weight space")
    click_picture(user, "errors", (4, 1))
    assert user.session.scene.step == 4
    assert "before the update, it said False" in text(user, "neuron")
    assert "from −1 to −2" in text(user, "vector sum")


def test_fishers_axis_turns_and_snaps(user):
    X, y = overlapping(80)
    X = X @ [[1.2, 0.9], [0, 0.3]]
    user.load(scene_of(dataset(X, y), "fisher"))
    user.drag(handles(user.session.context)[0].place, X.mean(axis=0) + np.array([0, 3]))
    assert "Yours 90°" in text(user, "criterion") and len(user.data) == 80
    click_picture(user, "criterion", (45, 0))
    assert user.session.scene.overlays.direction == pytest.approx(45, abs=1)
    offer(user, "criterion", "Means")
    gap = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    rows = {row.split()[0]: row.split()[1:] for row in text(user, "criterion").splitlines()}
    assert rows["Means"][0] == f"{np.degrees(np.arctan2(*gap[::-1])) % 180:.0f}°"
    assert int(rows["Means"][2]) == np.sum(((X - X.mean(axis=0)) @ gap > 0) != y)
    assert f"{rows['Fisher'][2]} of 80 wrong" in user.scores


def test_proofs(user):
    user.keys("Alt+2", "F4")
    assert "(0.5, 0.5) lies in both hulls" in text(user, "proof")
    user.keys("Alt+1")
    assert "nearest at (0.5, 0.5) and (1, 1), 0.707 apart" in text(user, "proof")
    user.keys("Alt+5")
    assert text(user, "all verdicts").count("✓") == 2


def test_a_labelling_is_loaded_by_a_click(user):
    user.keys("Alt+1", "Shift+F4")
    assert "Your 4 points 14 of 16" in text(user, "labellings")
    click_picture(user, "labellings", (2.5, -1.5))
    assert user.data.y.tolist() == [0, 1, 1, 0] and "Not linearly" in user.scores
    offer(user, "cover", "1,000")
    assert "d = 1,000" in text(user, "cover")


def test_a_card_is_exported(user, home):
    user.keys("Alt+4", "Ctrl+3")
    user.answer(press("Export"), type_path(home / "card.pdf"))
    user.push(user.panel.views["criterion"].export)
    words = pypdfium2.PdfDocument(home / "card.pdf")[0].get_textpage().get_text_bounded()
    assert "Which direction?" in words and "PCA" in words and "Drag" not in words


def test_hidden_and_folded_cards_are_not_made(user):
    user.keys("Alt+4", "Ctrl+3")
    explain = user.panel
    assert set(explain.cards) == {"equation", "criterion"}
    user.keys("F3", "Alt+3")
    assert explain.cards == {}


@pytest.mark.parametrize("classifier", ["knn", "perceptron", "fisher", "line"])
@pytest.mark.parametrize("seed", range(14))
def test_every_card_and_instrument_takes_any_clicks(classifier, seed):
    random = np.random.default_rng(seed)
    n = [0, 1, 2, 2, 3, 4, 5][seed % 7]
    X = random.integers(0, 3, (n, 2)) * [1, seed % 3 > 0] * 0.1 + (seed > 10) * 1e6
    data = EXAMPLES["Iris"]() if seed == 7 else dataset(X, np.arange(n) % (2 + seed // 9))
    scene = edits.use_dataset(scene_of(data, classifier), data)
    for layer in ("cells", "shades", "geometry", "ellipses", "proof"):
        scene = SWITCHES[layer].switched(scene, True)
    scene = edits.set_overlays(
        edits.go_to_step(scene, seed % 3), direction=["pca", 90.0, "means"][seed % 3]
    )
    frame, probe = scene.view.frame(300, 200), np.array(scene.view.extent[::2]) + 0.012
    *_, analysis = Analyser(LAYERS, previews=False).analyse(scene, frame)
    pages = [Page("", canvas_picture(analysis.scene, frame, analysis, probe, interactive=True))]
    for card_type in CARD_TYPES.values():
        if card_type.applies(analysis):
            card = card_type.card(CardContext(scene, frame, analysis, probe))
            assert "nan" not in as_string(card.sheet)
            pages.append(Page("", card.picture, card.sheet))
    assert raster(pages[seed % len(pages)], STYLES["column"], 100).width == 100
