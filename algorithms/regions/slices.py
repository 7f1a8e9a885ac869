"""A model of many features on a plane, as a model of two whose regions are quick to find."""

import copy
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Indices
from ..classifiers import KNN, Classifier
from ..classifiers.mlp import MLP
from ..classifiers.svm import SVM
from ..geometry.plane import Plane
from ..models.bayes_rule import GaussianClassifier
from ..models.linear import LinearClassifier
from ..models.pipeline import Pipeline
from ..models.tree_adapter import TreeAdapter
from ..standardise import Scaling
from .knn.sliced import SlicedKNN

_MOST_GAUSSIAN_FEATURES = 200  # the inverse covariances are written out


def sliced(model: Classifier, plane: Plane) -> Classifier:
    """Return a model with the same answers that takes places on the plane."""
    if not plane.has_area:
        return _Sliced(model, plane)
    if isinstance(model, KNN) and SlicedKNN.suits(model, plane):
        return SlicedKNN(model, plane)
    if isinstance(model, LinearClassifier):
        return _sliced_linear(model, plane)
    if isinstance(model, MLP):
        return _sliced_network(model, plane)
    if isinstance(model, GaussianClassifier) and model.feature_count <= _MOST_GAUSSIAN_FEATURES:
        return _SlicedGaussians(model, plane)
    if isinstance(model, SVM) and model.kernel == "rbf" and plane.is_square:
        return _SlicedSVM(model, plane)
    if isinstance(model, TreeAdapter) and plane.axes:
        return _SlicedTrees(model, plane)
    return _Sliced(model, plane)


def _sliced_linear(model: LinearClassifier, plane: Plane) -> LinearClassifier:
    flat = copy.copy(model)
    flat.discriminants, flat.feature_count = plane.weights_on(model.discriminants), 2
    if model.tie_breakers is not None:
        flat.tie_breakers = plane.weights_on(model.tie_breakers)
    return flat


def _sliced_network(model: MLP, plane: Plane) -> MLP:
    """Return the network with the plane folded into its first layer."""
    flat, network = copy.copy(model), model.network
    whole = np.hstack(network.layers[0])
    first = plane.weights_on(whole)
    parameters = np.r_[first.ravel(), network.parameters[whole.size :]]
    flat.network = replace(network, sizes=(2, *network.sizes[1:]), parameters=parameters)
    flat.feature_count = 2
    return flat


class _Sliced(Pipeline):
    def __init__(self, whole: Classifier, plane: Plane) -> None:
        super().__init__([plane], whole, 2)
        self.plane = plane


class _SlicedGaussians(_Sliced, GaussianClassifier):
    """Gaussian classes on a plane, where each density is a multiple of a 2-D Gaussian."""

    last: GaussianClassifier

    def __init__(self, whole: GaussianClassifier, plane: Plane) -> None:
        super().__init__(whole, plane)
        self.priors = whole.priors
        self._seen = seen = plane.scaled(whole.scaling.mean, 1 / whole.scaling.deviation)
        middle = np.linalg.lstsq(seen.directions.T, -seen.origin)[0]
        self.scaling = Scaling(middle.astype(float), 1 / seen.lengths)

    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        means, precisions = self.last.standardised_gaussians()
        along = self._seen.directions / self._seen.lengths[:, None]
        offsets = means - self._seen.apply(self.scaling.mean)
        flat = along @ precisions @ along.T
        centres = np.linalg.solve(flat, along @ precisions @ offsets[:, :, None])
        return centres[:, :, 0].astype(float), flat

    def gaussians(self) -> tuple[Floats, Floats]:
        (means, precisions), units = self.standardised_gaussians(), self.scaling.deviation
        return self.scaling.undo(means), np.linalg.inv(precisions) * np.outer(units, units)

    def log_densities(self, Q: Floats) -> Floats:
        return self.last.log_densities(self.plane.apply(Q))


class _SlicedSVM(_Sliced):
    """An SVM on a plane, which each support vector's bump meets in a lower bump as wide."""

    last: SVM

    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        machines, (across, up) = self.last.machines(), self.plane.lengths
        feet, offsets = self.plane.feet(machines[0].X)
        lowering = machines[0].kernel.profile(np.linalg.norm(offsets, axis=1))
        for whole in machines:
            flat = replace(whole, X=feet, alpha=whole.alpha * lowering[whole.rows])
            yield *flat.pair, flat.grid_scores(xs * across, ys * up)


class _SlicedTrees(_Sliced):
    last: TreeAdapter

    def rectangles(self, xs: Floats, ys: Floats) -> tuple[Indices, Floats]:
        return self.last.rectangles(xs, ys, self.plane)

    def probabilities_of(self, votes: Floats) -> Floats:
        return self.last.probabilities_of(votes)
