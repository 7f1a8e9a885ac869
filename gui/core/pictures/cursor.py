"""The prediction under the cursor, in words."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import HasNeighbours, HasProbabilities
from gui.core.analysis.analysis import Analysis

from .text import Rich, class_name, counted, number, plain, rich


def under_cursor(analysis: Analysis, point: Floats) -> Rich:
    fitted = analysis.fitted
    if analysis.curve:
        return plain(
            f"→  the curve is at {number(analysis.curve.heights(point[:1])[0], 4)}", "muted"
        )
    if (found := analysis.class_at(point)) is None:
        return ()
    name = plain("→  ", "muted") + class_name(analysis.scene.dataset.classes, found, bold=True)
    if fitted is None:
        return name + plain("  (in this slice)", "muted")
    model, query = fitted.model, fitted.scaling.apply(point[None])
    detail: Rich = ()
    column = int(model.classes.searchsorted(found))  # not the likeliest, under a moved threshold
    if isinstance(model, HasNeighbours):
        votes = model.count_votes(query).votes[0]
        tie = ", a tie" if np.count_nonzero(votes == votes[column]) > 1 else ""
        cast = counted(round(votes.sum()), "vote")
        detail = plain(f"  ({number(votes[column])} of {cast}{tie})", "muted")
    elif isinstance(fitted.core, HasProbabilities) and not fitted.core.is_external:
        chance = fitted.core.probabilities(fitted.features(point[None]))[0, column]
        detail = plain(f"  (probability {chance:.2f})", "muted")
    elif (weights := fitted.weights) is not None and weights.ndim == 1:
        detail = rich(f"  ($f$ = {number(weights[:-1] @ point + weights[-1])})", "muted")
    return name + detail
