"""Two compared models' disagreement, against brute force and with real events."""

import threading
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from algorithms import KNN, Fisher
from algorithms.models.external import ExternalClassifier
from algorithms.regions.grid import Grid
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.comparison import compare
from gui.core.document import edits
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene
from gui.core.document.view import Frame
from gui.core.io.blab import load_document, save_document
from gui.core.pictures.layers import LAYERS, SWITCHES
from gui.core.pictures.page import PageBuilder, card_page
from gui.core.pictures.text import as_string
from tests.driver import LEFT, dataset, pixels_of, wait_until

WHOLE_NUMBERS = Frame((-5.5, 5.5, -5.5, 5.5), 11, 11)  # as pixel centres, so that ties abound


def knn(k):
    return Pane("knn", {"knn": {"k": k}})


def mingled(count=40, classes=2, seed=0):
    random, y = np.random.default_rng(seed), np.arange(count) % classes
    return dataset(random.normal(0, 1.6, (count, 2)) + y[:, None] - 0.5, y)


def compared(data, *panes):
    return SWITCHES["disagreement"].switched(Scene(data, panes), True)


def analyses(scene, frame):
    scenes = (edits.activate_pane(scene, index) for index in range(2))
    return [list(Analyser(LAYERS).analyse(it, frame))[-1] for it in scenes]


def winners_of_every_choice(X, y, query, k):
    squares = ((X - query) ** 2).sum(axis=1)
    kth, winners = np.sort(squares)[k - 1], set()
    nearer = y[squares < kth].tolist()
    for chosen in combinations(y[squares == kth].tolist(), k - len(nearer)):
        votes = np.bincount([*nearer, *chosen])
        winners |= set(np.flatnonzero(votes == votes.max()).tolist())
    return winners


def footnote(scene):
    return as_string(PageBuilder(700, 400, 1).page(scene).tiles[0].picture.footnote)


@pytest.mark.parametrize("seed", range(8))
def test_pixels_points_and_ties_match_every_choice_of_neighbours(seed):
    random, ks = np.random.default_rng(seed), (1 + seed % 4, 5)
    X, y = random.integers(-3, 4, (24, 2)), random.choice([0, 2, 3], 24)  # class 1 has no points
    *_, found = compare(*analyses(compared(dataset(X, y), *map(knn, ks)), WHOLE_NUMBERS))

    def kinds(Q):
        a, b = (KNN(k=k).fit(X, y).predict(Q) for k in ks)
        could = [[winners_of_every_choice(X, y, q, k) for k in ks] for q in Q]
        tie = np.array([j in A or i in B for i, j, (A, B) in zip(a, b, could, strict=True)])
        return (a != b) & ~tie, (a != b) & tie

    real, ties = kinds(Grid.over(WHOLE_NUMBERS.extent, (11, 11)).centres())
    assert found.exact and ties.any()
    assert np.array_equal(found.pixels.real.pixels.ravel(), real)
    assert np.array_equal(found.pixels.ties.pixels.ravel(), ties)
    real, ties = map(np.flatnonzero, kinds(X))
    assert found.points.rows.tolist() == [*real, *ties]
    assert found.points.is_tie.sum() == len(ties)


def test_a_line_ties_where_f_is_zero():
    data = dataset([[-1, 0], *[[1, 0]] * 3], [0, 1, 1, 1])  # at k = 3 the second always wins
    *_, found = compare(*analyses(compared(data, Pane("fisher"), knn(3)), WHOLE_NUMBERS))
    assert found.pixels.ties.pixels[:, 5].all() and found.pixels.ties.count == 11
    assert found.pixels.real.pixels[:, :5].all() and found.pixels.real.count == 55


def test_with_no_point_concerned_the_probe_goes_deep_into_the_largest_area(user):
    manhattan = Pane("knn", {"knn": {"metric": "manhattan"}})
    user.load(compared(dataset([[-1, -0.5], [1, 0.5]], [0, 1]), knn(1), manhattan))
    user.push(user.panel.views["disagreement"].offers["Probe the largest area"])
    around = user.session.scene.pinned + 0.3 * np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])
    a, b = (it.analysis.fitted.predict(around) for it in user.session.pane_analysers[:2])
    assert (a != b).all()
    user.push(user.panel.views["disagreement"].offers["Explain on canvas 2"])
    assert user.session.scene.active == 1 and "Neighbour" in user.explanation


def test_a_coarse_external_model_is_asked_nothing():
    class Untouchable(ExternalClassifier):
        declared = {}  # noqa: RUF012
        learn = decide = tied_classes = simplest = lambda *_: pytest.fail("asked")

    own, other = analyses(compared(mingled(), knn(1), knn(9)), Frame((-5, 5, -5, 5), 90, 90))
    result = replace(other.result, core=Untouchable())
    result.__dict__["model"] = other.result.model
    image = replace(other.region_image, image=other.region_image.image[1::3, 1::3], exact=False)
    *_, found = compare(own, replace(other, result=result, region_image=image))
    assert not found.exact
    assert np.array_equal(
        found.pixels.real.pixels, own.region_image.image[1::3, 1::3] != image.image
    )


def test_what_exported_figures_say():
    assert "They agree everywhere in view." in footnote(compared(mingled(), knn(3), knn(3)))
    even = footnote(compared(mingled(), knn(4), knn(5)))
    assert "Ties" in even and "Different" not in even and "Approximate" not in even
    assert "Canvas 2 fits a curve" in footnote(compared(mingled(), knn(1), Pane("polynomial")))
    assert "no model" in footnote(compared(dataset([[0, 0]], [0]), knn(1), knn(3)))
    X = np.random.default_rng(0).normal(size=(30, 3))
    wide = dataset(X, np.arange(30) % 2, features=("a", "b", "c"))
    wrong = np.sum(KNN(k=7).fit(X, wide.y).predict(X) != wide.y)
    assert f"of view, {wrong} points" in footnote(
        replace(compared(wide, knn(1), knn(7)), fit_on="all")
    )
    assert card_page(compared(mingled(), knn(1), knn(9)), "disagreement", 300).picture


def test_switching_dragging_probing_and_saving(user, tmp_path, monkeypatch):
    session, switch = user.session, user.window.sidebar.layers["disagreement"]
    assert not switch.isVisible()
    user.load(Scene(mingled(), (knn(1), Pane("fisher"))))
    before, threads, ask = pixels_of(user.canvas), set(), KNN.tied_classes
    assert "disagreement" not in user.panel.cards
    monkeypatch.setattr(
        KNN, "tied_classes", lambda *it: threads.add(threading.current_thread()) or ask(*it)
    )
    user.push(switch)
    assert (pixels_of(user.canvas) != before).any()
    assert threads and threading.main_thread() not in threads

    first, start = session.analysis.disagreement, user.data.X[0]
    user.press(start)
    for place in np.linspace(start, (-3, 3), 4)[1:]:
        user.move(place)
    wait_until(lambda: session.analysis.disagreement is not first, 20)
    user.release((-3, 3))
    user.settle()
    found, Q = session.analysis.disagreement, Grid.over(session.frame.extent, session.frame.shape)
    a, b = (it.analysis.fitted.predict(Q.centres()) for it in session.pane_analysers[:2])
    assert found.exact and np.array_equal(found.pixels.real.pixels.ravel(), a != b)

    QTest.mouseClick(user.panel.views["disagreement"].figure, LEFT, pos=QPoint(60, 55))
    user.settle()
    assert session.scene.overlays.probe == tuple(user.data.X[found.points.rows[1]])
    assert "Neighbour" in user.explanation and session.analysis.disagreement is found

    save_document(session.document, tmp_path / "a.blab")
    user.keys("Shift+X")
    assert session.analysis.disagreement is None
    user.load(load_document(tmp_path / "a.blab").scene)
    assert session.analysis.disagreement.pixels.real.count == found.pixels.real.count


def test_the_chosen_canvas_is_kept_when_another_closes(user):
    user.load(compared(mingled(), knn(1), knn(9), Pane("fisher"), knn(1)))
    assert "Against canvas 2" in user.explanation
    user.push(user.panel.views["disagreement"].offers["Compare with canvas 4 (kNN)"])
    assert "Against canvas 4\nThey agree everywhere in view." in user.explanation
    user.keys("Ctrl+Down", "Ctrl+Left")
    assert "Against canvas 3\nThey agree everywhere in view." in user.explanation


def test_while_the_other_model_lags_the_figures_are_approximate(user, monkeypatch):
    user.load(compared(mingled(), knn(1), Pane("fisher")))
    may_finish, learn = threading.Event(), Fisher.learn
    monkeypatch.setattr(Fisher, "learn", lambda *it: may_finish.wait(30) and learn(*it))
    user.press((-3, 3))
    user.release((-3, 3))
    wait_until(lambda: "Approximate" in user.explanation, 20)
    may_finish.set()
    user.settle()
    assert "Approximate" not in user.explanation
    assert user.session.analysis.disagreement.points.dataset_size == 41
