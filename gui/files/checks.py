"""What must hold of a scene from a file, beyond its types. A fault is a ValueError."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import LARGEST_VALUE
from algorithms.basis import BASIS
from algorithms.projections import PROJECTIONS
from gui.model.document import MAX_PANES, MODELS, Scene
from gui.model.layers import LAYERS
from gui.model.view import is_drawable


def check_scene(scene: Scene) -> None:
    features = range(len(scene.dataset.features))
    require(all(axis in features for axis in scene.view.axes), "an axis is not a feature")
    require(is_drawable(scene.view.extent), "the view has no area")
    require(0 <= scene.active < len(scene.panes) <= MAX_PANES, "a scene's panes do not add up")
    require(min(scene.step or 0, scene.resample or 0) >= 0, "a position or a seed is negative")
    places = (*(scene.probe or ()), *(scene.pivot or ()))
    require(all(abs(value) <= LARGEST_VALUE for value in places), "a value is too large")
    require(
        1 <= scene.cover_dimension <= 1000, "the dimension for Cover's theorem is not 1 to 1,000"
    )
    if reduction := scene.view.reduction:
        require(reduction.method in PROJECTIONS, "the projection is unknown")
        require(
            max(*scene.view.axes, 1) < reduction.components <= len(features),
            "an axis is not a component",
        )
        require(
            all(anchor in features for anchor in reduction.anchors), "an anchor is not a feature"
        )
    study = scene.matrix
    require(
        min(study.rank, study.picture_width) >= 1 and 0 <= study.noise <= 2,
        "the SVD's settings are out of range",
    )
    require(len(study.picture) % study.picture_width == 0, "the picture is cut short")
    for pane in scene.panes:
        for name in (pane.classifier, *pane.settings):
            require(name in MODELS, f"the classifier “{name}” is unknown")
            replace(pane, classifier=name).new_model()
        require(set(pane.basis.values()) <= set(BASIS.choices), "a basis is unknown")
        require(pane.layers <= LAYERS.keys(), "a layer is unknown")


def require(condition: bool | np.bool_, fault: str) -> None:
    if not condition:
        raise ValueError(fault)
