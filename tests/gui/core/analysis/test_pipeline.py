import numpy as np
import pytest

from algorithms.errors import NoModel
from gui.core.analysis.pipeline import fit_classifier
from gui.core.analysis.reduction import Inputs
from gui.core.document import edits
from tests.driver import dataset, scene_of

X = np.random.default_rng(0).normal(size=(40, 2))
Y = X[:, 0] * X[:, 1] > 0


def predictions(scale, classifier, basis, standardise):
    scene = edits.set_basis(scene_of(dataset(X * scale, Y), classifier), basis)
    scene = edits.set_standardise(scene, standardise)
    return fit_classifier(Inputs.of(scene).sample(), scene.spec).predicted


@pytest.mark.parametrize("classifier", ["perceptron", "fisher", "logistic"])
@pytest.mark.parametrize(("scale", "basis"), [(1e60, "product"), (1e60, "2"), (1e13, "8")])
def test_terms_too_large_to_hold_are_refused_until_they_are_standardised(classifier, scale, basis):
    with pytest.raises(NoModel, match=r"beyond ±1e\+100; turn Standardise on"):
        predictions(scale, classifier, basis, False)
    at_any_scale = predictions(scale, classifier, basis, True)
    assert np.array_equal(at_any_scale, predictions(1, classifier, basis, True))


def test_the_perceptron_learns_xor_from_the_largest_terms_that_can_be_held():
    assert np.array_equal(predictions(1e49, "perceptron", "product", False), Y)
