import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.svm import SVC

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.lifting import Lifting
from gui.core.document import edits
from gui.core.document.view import View, extent_around
from gui.core.io.figures.export import raster
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.cards import CARD_TYPES, CardContext
from gui.core.pictures.cards.lifted import LiftedView
from gui.core.pictures.layers import LAYERS, SWITCHES
from gui.core.pictures.page import card_page
from gui.core.pictures.palette import LIGHT
from gui.core.pictures.picture import Area, Markers
from gui.core.pictures.summary import title
from tests.driver import LEFT, dataset, scene_of, wait_until
from tests.gui.panels.test_cards import offer, text
from tests.samples import marks, overlapping

THREE = dataset([[-1, 0], [1, 0], [3, 2]], [0, 1, 1])
XOR = dataset([[-1, -1], [1, 1], [-1, 1], [1, -1], [2, 3]], [0, 0, 1, 1, 0])


def analysed(scene):
    frame = View(extent=extent_around(scene.points), equal_scales=False).frame(90, 70)
    *_, analysis = Analyser(LAYERS).analyse(scene, frame)
    return analysis


def markers(picture):
    return [mark for mark in picture.marks if isinstance(mark, Markers)]


def test_the_margin_follows_a_dragged_point(user):
    user.load(scene_of(THREE, "svm", kernel="linear"))
    assert "Width 2/‖w‖ 2\nSupport vectors 2 of 3" in text(user, "margin")
    user.press((-1, 0))
    user.move((-3, 0))
    wait_until(lambda: "‖w‖ 2\n" not in text(user, "margin"))
    width = re.search(r"‖ (\S+)", text(user, "margin"))[1]
    assert float(width) == pytest.approx(4, abs=0.05)
    assert user.canvas.picture.footnote[0][0].text == f"2 support vectors · margin width {width}"
    user.release((-3, 0))


def test_c_has_a_slider_and_a_place_in_the_title(user):
    user.load(scene_of(THREE, "svm"))
    QTest.keyClick(user.window.sidebar.controls["svm"]["c"].slider, Qt.Key.Key_Left)
    user.settle()
    assert "C = 3" in title(user.session.analysis)


def test_halos_lie_behind_the_points_and_grow_with_alpha(user):
    X, y = overlapping(30)
    user.load(scene_of(dataset(X, y), "svm", gamma=1.0))
    halos, points, *_ = markers(user.canvas.picture)
    svc = SVC(C=10, gamma=1).fit(X, y)
    alpha = np.abs(svc.dual_coef_[0])[np.argsort(svc.support_)]
    assert points.name == "points" and np.array_equal(halos.points, X[np.sort(svc.support_)])
    assert not any(symbol.hollow for symbol in halos.symbols)
    radii = np.array([halos.symbols[size].radius for size in halos.which])
    assert np.corrcoef(radii**2, alpha)[0, 1] > 0.98


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_slack_runs_from_a_point_to_its_own_margin(kernel, standardise):
    scene = scene_of(dataset(*marks(40)), "svm", kernel=kernel, c=1.0)
    analysis = analysed(edits.set_standardise(scene, standardise))
    fitted = analysis.fitted
    for c, sign in enumerate((-1, 1)):
        lines = analysis.computed[SWITCHES["slack"]][c]
        start, end = (fitted.core.decision_function(fitted.features(lines[at::3])) for at in (0, 1))
        assert np.all(sign * start < 1) and end == pytest.approx(sign, abs=0.02)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_the_sum_at_the_probe_adds_up_to_scikit_learns_score(user, kernel):
    X, y = overlapping(30)
    user.load(scene_of(dataset(X, y), "svm", kernel=kernel, gamma=0.5, c=1.0))
    offer(user, "kernel sum", "Place a probe")
    probe = user.session.scene.overlays.probe
    rows = text(user, "kernel sum").replace("−", "-").splitlines()[3:12]
    *parts, total = (float(row.split()[-1]) for row in rows)
    expected = SVC(kernel=kernel, gamma=0.5, coef0=1).fit(X, y).decision_function([probe])[0]
    assert total == pytest.approx(expected, abs=0.01)
    assert sum(parts) == pytest.approx(total, abs=0.05)
    if kernel == "rbf":
        bump = [mark for mark in user.canvas.picture.marks if isinstance(mark, Area)][-3]
        assert np.exp(-0.5 * np.sum((bump.corners - probe) ** 2, axis=1)) == pytest.approx(0.5)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("basis", ["product", "squares", "4"])
@pytest.mark.parametrize("name", ["logistic", "fisher", "svm"])
def test_the_plane_parts_the_lifted_points_as_the_model_does(name, basis, standardise):
    X, y = marks(60, 3)
    scene = scene_of(dataset(X, y), name, **({"kernel": "linear"} if name == "svm" else {}))
    fitted = analysed(edits.set_standardise(edits.set_basis(scene, basis), standardise)).fitted
    wins = np.zeros((60, 3))
    for lifting in (Lifting.of(fitted, pair) for pair in range(3)):
        f = lifting.lifted(X) @ lifting.plane[:3] + lifting.plane[3]
        wins[np.arange(60), np.where(f > 0, lifting.pair[1], lifting.pair[0])] += 1
    assert np.array_equal(wins.argmax(axis=1), fitted.predict(X))


def test_edge_on_the_plane_is_a_line_between_the_classes(user):
    user.load(edits.set_basis(scene_of(XOR, "perceptron"), "product"))
    assert "mixes" not in text(user, "lifted")
    offer(user, "lifted", "Edge on")
    picture = user.panel.cards["lifted"].picture
    (plane,) = (mark.corners for mark in picture.marks if isinstance(mark, Area))
    _, spread, (_, normal) = np.linalg.svd(plane - plane[0])
    sides = {
        (int(symbol) // 2, bool((point - plane[0]) @ normal > 0))
        for mark in markers(picture)
        for point, symbol in zip(mark.points, mark.which, strict=True)
    }
    assert spread[1] < 1e-9 and sides in ({(0, True), (1, False)}, {(0, False), (1, True)})


def test_a_drag_turns_the_lifted_points_from_where_they_are(user):
    user.load(edits.set_basis(scene_of(XOR, "logistic"), "3"))
    assert "sums 7 terms" in text(user, "lifted")
    figure = user.panel.views["lifted"].figure
    QTest.mousePress(figure, LEFT, pos=QPoint(40, 40))
    assert user.session.scene.state(LiftedView) == LiftedView()
    QTest.mouseMove(figure, QPoint(30, 60))
    QTest.mouseRelease(figure, LEFT, pos=QPoint(30, 60))
    QTest.keyClick(figure, Qt.Key.Key_Left)
    user.settle()
    assert user.session.scene.state(LiftedView).angles == pytest.approx((37, 30))
    assert not user.session.history.undo_text


@pytest.mark.parametrize("name", ["margin", "kernel sum", "lifted"])
def test_the_cards_export_with_their_pictures(name):
    scene = scene_of(XOR, "svm", kernel="linear" if name == "lifted" else "poly")
    page = card_page(edits.pin_probe(edits.set_basis(scene, "product"), np.ones(2)), name, 360)
    image = np.asarray(raster(page, next(iter(STYLES.values())), 600))[..., :3]
    assert page.picture and np.any(np.all(image == LIGHT.rgb(1), axis=2))


AWKWARD = {
    "two points": ([[0, 0], [1, 1]], [0, 1]),
    "twins": ([[0, 0], [0, 0], [1, 1], [1, 1]], [0, 1, 0, 1]),
    "in line": ([[0, 2], [1, 2], [2, 2]], [0, 1, 0]),
    "huge": (overlapping(12)[0] * 1e99, np.arange(12) % 2),
    "tiny": (overlapping(12)[0] * 1e-99, np.arange(12) % 2),
    "far": (overlapping(12)[0] + 1e9, np.arange(12) % 3),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("basis", ["linear", "3"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("points", AWKWARD)
def test_awkward_points_get_cards_or_a_sentence(points, kernel, basis):
    scene = edits.set_basis(scene_of(dataset(*AWKWARD[points]), "svm", kernel=kernel), basis)
    analysis, probe = analysed(scene), scene.points[0]
    assert analysis.fitted or analysis.problem
    assert canvas_picture(scene, analysis.frame, analysis, probe).marks
    for card_type in (CARD_TYPES[name] for name in ("margin", "kernel sum", "lifted")):
        if card_type.applies(analysis):
            assert card_type.card(CardContext(scene, analysis.frame, analysis, probe)).sheet
