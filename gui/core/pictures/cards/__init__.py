"""The cards of the side panels, by id, in the order in which they are shown."""

from algorithms.models.abilities import (
    DrawnByHand,
    HasNeighbours,
    LinearClassifier,
    Projects,
    StepwiseClassifier,
)
from gui.core.analysis.analysis import Analysis

from . import (
    all_features,
    cover,
    curve,
    dimensions,
    errors,
    features,
    fisher,
    geometry,
    images,
    neuron,
    principal,
    run,
    svd,
)
from .card import Card, CardAction, CardContext, CardType, is_one_line, model_is
from .equation import equation
from .proof import every_pair, proof
from .update import update_arithmetic
from .vote import vote

__all__ = ["CARD_TYPES", "PANEL_CARDS", "Card", "CardAction", "CardContext", "CardType"]


def _always(analysis: Analysis) -> bool:
    return True


def _is_stepping(analysis: Analysis) -> bool:
    return analysis.update is not None


def _steps_one_line(analysis: Analysis) -> bool:
    return analysis.run is not None and _is_linear(analysis) and len(analysis.run.classes) == 2


def _is_run(analysis: Analysis) -> bool:
    return analysis.run is not None


def _has_equation(analysis: Analysis) -> bool:
    return bool(analysis.fitted and isinstance(analysis.fitted.core.simplest(), LinearClassifier))


def _classifies_many(analysis: Analysis) -> bool:
    return analysis.classifies and all_features.has_more_features(analysis)


def _shows_many(analysis: Analysis) -> bool:
    return len(analysis.scene.dataset.features) > 2


def _has_spread(analysis: Analysis) -> bool:
    return len(analysis.sample.training.y) > 1


def _has_model(analysis: Analysis) -> bool:
    return bool(analysis.classifies or analysis.curve)


_is_linear, _steps, _projects = map(model_is, (LinearClassifier, StepwiseClassifier, Projects))

_EXPLAIN = {
    "vote": CardType("The vote", vote, model_is(HasNeighbours), needs_probe=True),
    "update": CardType("This update", update_arithmetic, _is_stepping),
    "vector sum": CardType(
        "The update as vectors", neuron.vector_sum, lambda it: _is_stepping(it) and _is_linear(it)
    ),
    "equation": CardType("Equation", equation, _has_equation),
    "polynomial": CardType("The curve", curve.polynomial, lambda it: it.curve is not None),
    "by hand": CardType("Your line", geometry.by_hand, model_is(DrawnByHand)),
    "neuron": CardType("The neuron", neuron.neuron, _steps),
    "errors": CardType("Errors over time", run.errors_over_time, _is_run, open=False),
    "weights": CardType("Weights over time", run.weights_over_time, _steps, open=False),
    "weight space": CardType("Weight space", run.weight_space, _steps_one_line, open=False),
    "bound": CardType("The bound on updates", run.bound, _steps_one_line, open=False),
    "criterion": CardType("Which direction?", fisher.criterion, _projects),
    "histograms": CardType("Along the axis", fisher.histograms, _projects, open=False),
    "matrices": CardType("Scatter matrices", fisher.matrices, _projects, open=False),
    "geometry": CardType("Geometry", geometry.geometry, is_one_line, open=False),
    "all weights": CardType(
        "Weights on all features",
        all_features.weight_bars,
        all_features.has_more_weights,
        open=False,
        slow=True,
    ),
}
_SEPARABILITY = {
    "every pair": CardType("Pair by pair", every_pair, lambda it: len(it.hulls.corners) > 3),
    "proof": CardType("Proof", proof, _always),
    "all verdicts": CardType(
        "In all features",
        all_features.verdict_in_all_features,
        all_features.has_more_features,
        slow=True,
    ),
}
_COVER = {
    "labellings": CardType("Separable labellings", cover.own_labellings, _always),
    "cover": CardType("Cover's theorem", cover.cover_curve, _always, slow=True),
}
_ERRORS = {
    "curve": CardType("The error curve", errors.complexity, _has_model, slow=True),
    "held out": CardType("Held-out data", errors.held_out, _always, slow=True),
    "confusion": CardType("Confusion matrix", errors.confusion_matrix, lambda it: it.classifies),
    "components": CardType(
        "Errors against components",
        dimensions.by_components,
        _classifies_many,
        open=False,
        slow=True,
    ),
    "curse": CardType(
        "The curse of dimensionality",
        dimensions.curse_of_dimensionality,
        lambda it: it.classifies,
        open=False,
        slow=True,
    ),
}
_FEATURES = {
    "image": CardType("Its picture", images.own_image, images.has_images, follows_cursor=True),
    "neighbour images": CardType(
        "The neighbours' pictures", images.neighbour_images, images.has_images, needs_probe=True
    ),
    "component images": CardType(
        "The components as pictures", images.component_images, images.has_images
    ),
    "pairs": CardType(
        "Scatter matrix", features.scatter_matrix, lambda it: len(it.scene.dataset) > 0
    ),
    "three": CardType("Three at once", features.three_features, _shows_many, slow=True),
}
_PRINCIPAL = {
    "pca steps": CardType("PCA in steps", principal.principal_steps, _has_spread),
    "pca numbers": CardType("Covariance", principal.principal_numbers, _has_spread),
}
_SVD = {
    "reconstruction": CardType("Reconstruction", svd.reconstruction, _always, is_wide=True),
    "factors": CardType("The factors", svd.factors, _always, is_wide=True),
    "terms": CardType("Rank-one terms", svd.terms, _always, open=False),
    "scree": CardType("Energy", svd.scree, _always),
    "guarantees": CardType("Errors and storage", svd.guarantees, _always),
    "fold in": CardType("Folding in", svd.fold_in, _always),
}
PANEL_CARDS = {
    "features": _FEATURES,
    "pca": _PRINCIPAL,
    "svd": _SVD,
    "explain": _EXPLAIN,
    "errors": _ERRORS,
    "separability": _SEPARABILITY,
    "cover": _COVER,
}
CARD_TYPES = {
    name: card_type for card_types in PANEL_CARDS.values() for name, card_type in card_types.items()
}
