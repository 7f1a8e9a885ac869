"""Every split of a tree."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import HasSplits
from gui.core.analysis.analysis import Analysis

from ..picture import Lines
from .layer import Layer, model_can


def _splits(analysis: Analysis) -> Floats | None:
    if not (analysis.fitted and isinstance(analysis.model, HasSplits)):
        return None
    scaling = analysis.fitted.scaling
    (x0, y0), (x1, y1) = scaling.apply(np.reshape(analysis.frame.extent, (2, 2)).T)
    return scaling.undo(analysis.model.splits((x0, x1, y0, y1)))


SPLITS = Layer(
    "splits",
    "Splits",
    "Shift+S",
    "Every split of the tree",
    applies=model_can(HasSplits),
    compute=_splits,
    depth=-80,
    lines=lambda points: Lines(points, "muted", 1, 0.8),
)
