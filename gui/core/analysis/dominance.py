"""The feature whose units decide nearly all of a distance."""

from dataclasses import dataclass

import numpy as np

from algorithms.models.abilities import HasMargins
from algorithms.models.family import Family
from algorithms.projections import PROJECTIONS

from .analysis import Analysis
from .reduction import Inputs

_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Dominance:
    feature: str
    share: float  # of the variance, and so of the mean squared distance between two rows


def dominance(analysis: Analysis) -> Dominance | None:
    """Return the feature that dominates the distances, if they are measured in raw units."""
    scene, result = analysis.source, analysis.result
    if result is None:
        return None
    if reduction := Inputs.of(scene).reduction:
        if reduction.standardise or not PROJECTIONS[reduction.method].follows_variance:
            return None
        sample = Inputs.on_all_features(scene.dataset).sample()
        variances = sample.training.X.var(axis=0)
    else:
        model, sample = result.core, result.sample
        uses_distances = model.family == Family.DISTANCE or isinstance(model, HasMargins)
        if result.spec.standardised or not uses_distances:
            return None
        weights = dict(result.spec.settings).get("feature_weights") or 1
        variances = sample.training.X.var(axis=0) * np.asarray(weights)
    if np.count_nonzero(variances) < 2:
        return None
    share = float(variances.max() / variances.sum())
    name = scene.dataset.features[sample.columns[variances.argmax()]]
    return Dominance(name, share) if share >= _NEARLY_ALL else None
