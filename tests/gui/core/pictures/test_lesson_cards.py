"""The margin, the weights, the histograms and named matrices are drawn as they are."""

from dataclasses import replace

import numpy as np
import pytest

from algorithms.errors import NoModel
from gui.core.analysis.examples import EXAMPLES
from gui.core.analysis.matrix import decomposed, headings
from gui.core.document import edits
from gui.core.document.feature_edits import study_matrix
from gui.core.document.matrix import MatrixStudy
from gui.core.document.scene import Scene
from gui.core.document.threshold_edits import set_threshold
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.layers.fisher import HISTOGRAMS
from gui.core.pictures.page import card_context_of
from gui.core.pictures.picture import Area, Label, Lines, Markers
from gui.core.pictures.text import as_string, shortened
from tests.course.facts import Facts


def example(name, model):
    return edits.choose_classifier(edits.use_dataset(Scene(), EXAMPLES[name]()), model)


def context_of(scene):
    return card_context_of(Facts(scene).analysis, 320)


def marks(scene, card, kind):
    picture = CARD_TYPES[card].card(context_of(scene)).picture
    return [it for it in picture.marks if isinstance(it, kind)]


def test_the_bound_draws_true_norms_and_distances():
    (drawn,) = marks(example("AND", "perceptron"), "bound", Markers)
    points = drawn.points * np.sqrt(3)  # R; the best plane is 2x₁ + 2x₂ − 3 = 0
    assert np.sort(points[:, 0]) == pytest.approx(np.array([-3, -1, -1, 1]) / np.sqrt(17))
    assert np.sort(np.sum(points**2, axis=1)) == pytest.approx([1, 2, 2, 3])


def test_each_weight_has_a_band_of_its_own():
    lines = marks(example("XOR", "perceptron"), "weights", Lines)
    first, second, bias = (it.points[:, 1] for it in lines if it.colour == "ink")
    assert first.min() > second.max() and second.min() > bias.max()


def test_histograms_stand_on_one_side_of_the_axis():
    context = context_of(edits.set_overlays(example("Overlapping", "fisher"), direction=0.0))
    heights = [it.corners[:, 1] for it in HISTOGRAMS.marks(context) if isinstance(it, Area)]
    level = context.analysis.scatter.centre[1]
    assert len(heights) == 2 and all(it.min() == pytest.approx(level) for it in heights)


@pytest.mark.parametrize("card", ["factors", "reconstruction"])
def test_a_typed_matrix_shows_its_names(card):
    scene = study_matrix(Scene(), typed="boat flour\ndiary 1 2")
    words = {as_string([it.text]) for it in marks(scene, card, Label)}
    assert {"boat", "flour", "diary"} <= words


def test_names_are_optional_and_must_match_the_columns():
    assert headings("1 2\n3 4") == ([], [], "1 2\n3 4")
    assert headings("a 1 2; b 3 4") == (["a", "b"], [], "1 2\n3 4")
    with pytest.raises(NoModel, match="each column one name"):
        decomposed(replace(MatrixStudy(), typed="a b c\n1 2"), None)


@pytest.mark.parametrize("most", range(2, 14))
def test_a_shortened_name_fits(most):
    assert len(shortened("The Empire Strikes Back", most)) == most


def test_a_typed_matrix_cuts_long_names_short():
    scene = study_matrix(Scene(), typed="Casablanca flour\nChristopher 1 2")
    words = {as_string([it.text]) for it in marks(scene, "factors", Label)}
    assert {"Casab…", "Christo…"} <= words


@pytest.mark.parametrize(
    ("model", "card"),
    [
        ("tree", "path"),
        ("forest", "tree vote"),
        ("nearest-mean", "distances"),
        ("mlp", "forward pass"),
    ],
)
def test_a_worked_prediction_says_that_the_threshold_is_moved(model, card):
    scene = edits.pin_probe(example("Overlapping", model), np.zeros(2))
    for shown, is_moved in ((scene, False), (set_threshold(scene, 1, 0.9), True)):
        words = as_string(CARD_TYPES[card].card(context_of(shown)).sheet)
        assert ("The threshold is moved" in words) == is_moved
