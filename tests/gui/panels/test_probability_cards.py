"""The sigmoid, Bayes' rule, the Gaussians and the distances to the means, in the window."""

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.stats import multivariate_normal, norm
from sklearn.linear_model import LogisticRegression

from gui.core.document import edits
from gui.core.pictures.page import card_page
from gui.core.pictures.picture import Lines, Markers
from gui.core.pictures.text import as_string, number
from tests.driver import dataset, scene_of, wait_until
from tests.gui.panels.test_cards import offer, text

X = np.array([[-3, 0], [-1, 2], [-2, -2], [1, 1], [-2, 1], [2, 0], [3, 2], [0, -1], [3, -2.0]])
y = np.array([0] * 5 + [1] * 4)
PROBE = np.array([0.5, 0.25])


def probed(model, standardised=False, probe=PROBE, data=None):
    scene = edits.set_standardise(scene_of(data or dataset(X, y), model), standardised)
    return edits.pin_probe(scene, probe)


@pytest.mark.parametrize("standardised", [False, True])
def test_bayes_rule_is_worked_out_in_the_axes_units_and_follows_a_drag(user, standardised):
    def check(points):
        own = [points[y == c] for c in (0, 1)]
        densities = [multivariate_normal(it.mean(0), np.cov(it.T)).pdf(PROBE) for it in own]
        joint = np.array([5, 4]) / 9 * densities
        for prior, density, product in zip((5 / 9, 4 / 9), densities, joint, strict=True):
            row = f"{number(prior)} {number(density)} {number(product)} {product / joint.sum():.3f}"
            assert row in text(user, "bayes")
        marks = [m for m in user.canvas.picture.marks if isinstance(m, Lines) and m.colour == 1]
        outlines = [m.points for m in marks if len(m.points) > 20]  # not the hull
        inverse = np.linalg.inv(np.cov(own[1].T))
        for deviations, outline in zip((1, 2), outlines, strict=True):
            distances = [mahalanobis(place, own[1].mean(0), inverse) for place in outline]
            assert distances == pytest.approx([deviations] * len(outline))

    user.load(probed("qda", standardised))
    check(X)
    before = text(user, "bayes")
    user.press((3, 2))
    user.move((2, 3))
    wait_until(lambda: text(user, "bayes") != before)
    assert user.data.X[6, 1] > 2.9
    check(user.data.X)
    user.release((2, 3))


def test_naive_bayes_shows_a_factor_for_each_feature():
    words = as_string(card_page(probed("naive-bayes", True), "bayes", 300).sheet)
    first, second = norm(X[:5].mean(0), X[:5].std(0)).pdf(PROBE)
    assert f"{number(first)} × {number(second)}" in words


def test_a_density_too_small_for_a_float_keeps_its_digits():
    far = np.array([0, 70.0])
    power = multivariate_normal(X[:5].mean(0), np.cov(X[:5].T)).logpdf(far) / np.log(10)
    words = as_string(card_page(probed("qda", probe=far), "bayes", 300).sheet)
    assert power < -330 and f"{10 ** (power % 1):.2f}·10−{-power // 1 + 1:.0f}" in words


def test_the_points_and_the_probe_lie_on_scikit_learns_sigmoid(user):
    user.load(probed("logistic"))
    reference = LogisticRegression(C=10, tol=1e-10).fit(X, y)
    points, _ = (m for m in user.panel.cards["sigmoid"].picture.marks if isinstance(m, Markers))
    expected = np.c_[reference.decision_function(X), reference.predict_proba(X)[:, 1]]
    assert points.points == pytest.approx(expected, abs=1e-4)
    assert f"= {reference.predict_proba([PROBE])[0, 1]:.3f}" in text(user, "sigmoid")


def test_the_distances_to_the_means(user):
    user.load(scene_of(dataset([[-4, 0], [-2, 0], [3, 1], [3, -1]], [0, 0, 1, 1]), "nearest-mean"))
    offer(user, "distances", "Place a probe")
    assert "Class 1 (−3, 0) 3\n" in text(user, "distances")
    user.drag((0, 0), (1, 3))
    distance = np.hypot(*(user.session.scene.pinned - [3, 0]))
    assert f"Distance\nClass 2 (3, 0) {number(distance, 4)}\n" in text(user, "distances")


@pytest.mark.parametrize(
    "model, card",
    [
        ("qda", "bayes"),
        ("qda", "gaussians"),
        ("naive-bayes", "bayes"),
        ("logistic", "sigmoid"),
        ("nearest-mean", "distances"),
    ],
)
@pytest.mark.parametrize(
    "points, labels",
    [
        ([[0, 0], [1, 1]], [0, 1]),
        ([[0, 1], [1, 1], [3, 1], [4, 1]], [0, 0, 2, 2]),
        (X * [1e-8, 1e8] + [1, 0], y),
        (np.arange(28).reshape(14, 2) ** 2 % 11 + np.arange(14)[:, None] / 9, range(14)),
    ],
)
def test_awkward_points_give_numbers(model, card, points, labels):
    words = as_string(card_page(probed(model, data=dataset(points, labels)), card, 300).sheet)
    assert "nan" not in words and "∞" not in words and any(map(str.isdigit, words))
