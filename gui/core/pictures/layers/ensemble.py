"""A step of a forest or of AdaBoost: the newest tree's boundary, and the weights that it saw."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.tree_adapter import TreeAdapter
from algorithms.regions import regions_on
from algorithms.regions.grid import Grid
from algorithms.trees.runs import EnsembleRun
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.region_image import region_image_of
from gui.core.document.scene import Scene

from ..picture import Lines
from .layer import Layer


def _is_stepping(scene: Scene) -> bool:
    kind = scene.pane.kind
    return bool(scene.step) and issubclass(kind, TreeAdapter) and kind.is_ensemble


def _newest_boundary(analysis: Analysis) -> Floats | None:
    model, fitted, frame = analysis.model, analysis.fitted, analysis.frame
    if not (fitted and isinstance(model, TreeAdapter)):
        return None
    alone = replace(fitted, core=model.with_only(model.members[-1]))
    image = regions_on(alone.model, fitted.model_grid(Grid.over(frame.extent, frame.shape)))
    return region_image_of(alone, image, frame.extent).boundary


def _point_areas(analysis: Analysis) -> Floats | None:
    if not isinstance(run := analysis.run, EnsembleRun):
        return None
    areas, rows = np.ones(len(analysis.scene.dataset)), analysis.sample.training.rows
    areas[rows] = run.point_weights(analysis.position) * len(rows)
    return areas


NEWEST_TREE = Layer(
    applies=_is_stepping,
    compute=_newest_boundary,
    depth=-60,
    lines=lambda points: Lines(points, "accent", 2.4, 0.9, meaning="newest tree"),
)
POINT_WEIGHTS = Layer(applies=_is_stepping, compute=_point_areas, sizes_points=True)
