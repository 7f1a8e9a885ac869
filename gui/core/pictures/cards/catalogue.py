"""The cards of the side panels, by id, in the order in which they are shown."""

from algorithms.models.abilities import DrawnByHand, HasNeighbours, HasSplits, Projects
from algorithms.models.linear import LinearClassifier
from gui.core.analysis.analysis import Analysis

from . import (
    all_features,
    boosting,
    cover,
    curve,
    dimensions,
    disagreement,
    ensemble,
    errors,
    features,
    fisher,
    geometry,
    images,
    network,
    neuron,
    principal,
    run,
    split,
    svd,
    thresholds,
    training,
    tree_diagram,
)
from .bayes import BAYES_RULE, GAUSSIANS
from .card import CardType, classifies, is_one_line, model_is
from .confusion import confusion_matrix
from .descent import GRADIENT_STEP, LOSS_CURVE, is_descent
from .equation import equation
from .lifted import LIFTED
from .loss_contours import LOSS_CONTOURS
from .margin_loss import MARGIN_LOSS
from .margins import KERNEL_SUM, MARGIN
from .models import ALL_MODELS
from .nearest_mean import DISTANCES
from .proof import every_pair, proof
from .ridge import COEFFICIENTS
from .sigmoid import SIGMOID
from .slice import SLICE
from .update import update_arithmetic
from .user_code import USER_CODE
from .vote import vote


def _always(analysis: Analysis) -> bool:
    return True


def _has_words(analysis: Analysis) -> bool:
    return bool(analysis.step and analysis.step.words)


def _has_plain_curves(analysis: Analysis) -> bool:
    return analysis.run is not None and not (network.is_network(analysis) or is_descent(analysis))


def _is_update(analysis: Analysis) -> bool:
    return analysis.step is not None and run.is_perceptron(analysis)


def _is_neuron(analysis: Analysis) -> bool:
    return run.is_perceptron(analysis) and _is_linear(analysis)


def _steps_one_line(analysis: Analysis) -> bool:
    return _is_neuron(analysis) and len(analysis.sample.training.classes) == 2


def _has_equation(analysis: Analysis) -> bool:
    return bool(analysis.fitted and isinstance(analysis.fitted.core.simplest(), LinearClassifier))


def _classifies_many(analysis: Analysis) -> bool:
    return analysis.classifies and all_features.has_more_features(analysis)


def _shows_many(analysis: Analysis) -> bool:
    return len(analysis.scene.dataset.features) > 2


def _has_spread(analysis: Analysis) -> bool:
    return len(analysis.sample.training.y) > 1


_is_linear, _projects = model_is(LinearClassifier), model_is(Projects)
_is_tree = model_is(HasSplits)

_EXPLAIN = {
    "code": USER_CODE,
    "disagreement": CardType("Disagreement", disagreement.disagreement, disagreement.is_compared),
    "slice": SLICE,
    "vote": CardType("The vote", vote, model_is(HasNeighbours), needs_probe=True),
    "step": CardType("This step", training.step_in_words, _has_words, is_animated=True),
    "update": CardType("This update", update_arithmetic, _is_update, is_animated=True),
    "vector sum": CardType(
        "The update as vectors", neuron.vector_sum, lambda it: _is_update(it) and _is_linear(it)
    ),
    "lifted": LIFTED,
    "kernel sum": KERNEL_SUM,
    "margin": MARGIN,
    "gradient step": GRADIENT_STEP,
    "loss contours": LOSS_CONTOURS,
    "loss curve": LOSS_CURVE,
    "margin loss": MARGIN_LOSS,
    "tree diagram": CardType("The tree", tree_diagram.tree_diagram, _is_tree, follows_cursor=True),
    "split": CardType("This split", split.this_split, _is_tree, is_animated=True),
    "path": CardType("The probe's path", tree_diagram.probe_path, _is_tree, needs_probe=True),
    "round": CardType("This round", boosting.this_round, boosting.has_round, is_animated=True),
    "resample": CardType("This tree", ensemble.this_tree, ensemble.adds_a_tree, is_animated=True),
    "tree vote": CardType(
        "The trees' vote", ensemble.ensemble_vote, ensemble.is_ensemble, needs_probe=True
    ),
    "trees": CardType("Single trees", ensemble.single_trees, ensemble.is_ensemble),
    "equation": CardType("Equation", equation, _has_equation, is_animated=True),
    "sigmoid": SIGMOID,
    "bayes": BAYES_RULE,
    "gaussians": GAUSSIANS,
    "distances": DISTANCES,
    "polynomial": CardType("The curve", curve.polynomial, curve.is_polynomial),
    "coefficients": COEFFICIENTS,
    "by hand": CardType("Your line", geometry.by_hand, model_is(DrawnByHand)),
    "neuron": CardType("The neuron", neuron.neuron, _is_neuron),
    **network.CARDS,
    "errors": CardType("Errors over time", training.curves, _has_plain_curves, open=False),
    "weights": CardType("Weights over time", run.weights_over_time, _is_neuron, open=False),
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
    "cover": CardType("Cover's theorem", cover.cover_curve, _always, slow=True, state=cover.Cover),
}
_ERRORS = {
    "curve": errors.ERROR_CURVE,
    "held out": CardType("Held-out data", errors.held_out, _always, slow=True),
    "confusion": CardType("Confusion matrix", confusion_matrix, classifies),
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
        classifies,
        open=False,
        slow=True,
    ),
    "contrast": CardType(
        "Nearest and farthest",
        dimensions.distance_contrast,
        classifies,
        open=False,
        slow=True,
    ),
}
_THRESHOLD = {
    "roc": thresholds.ROC,
    "confusion": _ERRORS["confusion"],
    "precision recall": thresholds.PRECISION_RECALL,
    "costs": thresholds.COSTS,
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
    "models": {"models": ALL_MODELS},
    "threshold": _THRESHOLD,
    "separability": _SEPARABILITY,
    "cover": _COVER,
}
