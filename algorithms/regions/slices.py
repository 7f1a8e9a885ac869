"""A model of many features on a plane, as a model of two whose regions are quick to find."""

import copy

from ..classifiers import KNN, Classifier
from ..geometry.plane import Plane
from ..models.linear import LinearClassifier
from .knn.sliced import SlicedKNN


def sliced(model: Classifier, plane: Plane) -> Classifier | None:
    """Return a model with the same answers that takes places on the plane, if there is one."""
    if isinstance(model, KNN):
        return SlicedKNN(model, plane) if SlicedKNN.suits(model, plane) else None
    if isinstance(model, LinearClassifier):
        flat = copy.copy(model)
        flat.discriminants, flat.feature_count = plane.weights_on(model.discriminants), 2
        if model.tie_breakers is not None:
            flat.tie_breakers = plane.weights_on(model.tie_breakers)
        return flat
    return None
