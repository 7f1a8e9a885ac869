"""What must hold of a scene from a file, beyond its types. A fault is a Refusal."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import LARGEST_VALUE
from algorithms.basis import BASIS
from algorithms.errors import Refusal
from algorithms.projections import PROJECTIONS
from gui.core.document.dataset import MAX_CLASSES
from gui.core.document.document import MAX_PANES, MODELS, Scene
from gui.core.document.layers import LAYERS
from gui.core.document.view import is_drawable

_LARGEST_COUNT = 10**9


def check_scene(scene: Scene) -> None:
    features = range(len(scene.dataset.features))
    require(all(axis in features for axis in scene.view.axes), "an axis is not a feature")
    require(is_drawable(scene.view.extent), "the view has no area")
    require(0 <= scene.active < len(scene.panes) <= MAX_PANES, "a scene's panes do not add up")
    counts = {
        "the playback position": scene.step,
        "the seed of the resamples": scene.resample,
        "the number of components": scene.components,
        "the third feature": scene.third,
        "the SVD's rank": scene.matrix.rank,
        "the picture's width": scene.matrix.picture_width,
    }
    for name, count in counts.items():
        require(0 <= (count or 0) <= _LARGEST_COUNT, f"{name} is out of range")
    require(all(0 <= c < MAX_CLASSES for c in scene.highlight or ()), "a class is out of range")
    direction = 0 if isinstance(scene.direction, str) else scene.direction or 0
    places = (
        *(scene.probe or ()),
        *(scene.pivot or ()),
        *scene.turn,
        scene.pca_reference,
        direction,
    )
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
        raise Refusal(fault)
