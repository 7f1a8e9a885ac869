"""Deeper colours where a class wins more clearly."""

import numpy as np

from algorithms.models.abilities import HasNeighbours, HasScores
from algorithms.progress import batches
from algorithms.regions import vote_shades_on
from algorithms.regions.grid import Grid, Image, shade_of
from gui.core.analysis.result import Fitted

from .layer import Layer, model_can
from .regions import REGIONS


def _by_scores(fitted: Fitted, grid: Grid) -> Image:
    shades = np.empty(grid.shape, np.uint8)
    for part in batches(len(grid.ys), 16_000 // len(grid.xs)):
        share = fitted.shares(Grid(grid.xs, grid.ys[part]).centres()).max(axis=1)
        shades[part] = shade_of(share, len(fitted.model.classes)).reshape(-1, len(grid.xs))
    return shades


PROBABILITY = Layer(
    "probability",
    "Probability",
    "Shift+P",
    "Deeper where the class is likelier",
    applies=model_can(HasScores),
    needs=REGIONS,
    shade=_by_scores,
)
VOTE_SHADING = Layer(
    "shades",
    "Vote shading",
    "T",
    "Deeper where the vote is clearer",
    on=False,
    applies=model_can(HasNeighbours),
    needs=REGIONS,
    shade=lambda fitted, grid: np.asarray(vote_shades_on(fitted.model, fitted.model_grid(grid))),
)
