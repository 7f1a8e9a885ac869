"""Matrices side by side: as numbers when they are small, and as pictures otherwise."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats

from ..picture import Label, Mark, Picture, Raster, thinning
from ..text import Rich
from .card import CardContext, diagram

_MOST_CELLS = 300  # along a side; a panel has no more pixels


def tiles(
    context: CardContext,
    items: Sequence[tuple[Rich, Floats]],
    columns: int,
    grey: tuple[float, float] | None = None,
    shared: bool = False,
) -> Picture:
    """Return a picture of matrices side by side, each with its caption.

    They are grey between the two levels in `grey`, or else heat maps about zero.
    """
    width = context.width / columns
    shape = float(np.clip(max(len(A) / A.shape[1] for _, A in items), 0.5, 1.5))
    height, rows = (width - 6) * shape + 24, math.ceil(len(items) / columns)
    largest, marks = max(np.abs(A).max() for _, A in items), list[Mark]()
    for index, (caption, A) in enumerate(items):
        x, y = index % columns * width + 3, -(index // columns) * height - 20
        few = A[thinning(len(A), _MOST_CELLS), thinning(A.shape[1], _MOST_CELLS)]
        if grey:
            levels = (few - grey[0]) / (grey[1] - grey[0] or 1)
        else:
            levels = few / ((largest if shared else np.abs(A).max()) or 1) / 2 + 0.5
        marks.append(
            Raster(levels.clip(0, 1), (x, x + width - 6, y - height + 24, y), heat=not grey)
        )
        marks.append(Label(np.array([x + width / 2 - 3, y + 10]), caption))
    return diagram(
        context.diagram_frame((0, context.width, -rows * height, 0), rows * height / context.width),
        marks,
    )
