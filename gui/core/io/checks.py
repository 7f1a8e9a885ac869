"""What must hold of a scene from a file, beyond its types. A fault is a Refusal."""

import numpy as np

from algorithms.basis import BASIS
from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.projections import PROJECTIONS
from algorithms.user_code.script import split_id
from gui.core.document.scene import MAX_PANES, Scene
from gui.core.document.view import is_drawable


def check_scene(scene: Scene) -> None:
    features = range(len(scene.dataset.features))
    require(all(axis in features for axis in scene.view.axes), "an axis is not a feature")
    require(is_drawable(scene.view.extent), "the view has no area")
    require(0 <= scene.active < len(scene.panes) <= MAX_PANES, "a scene's panes do not add up")
    rows = len(scene.dataset)
    require(all(it.is_whole(rows) for it in scene.annotations), "an annotation has no place")
    if reduction := scene.view.reduction:
        require(reduction.method in PROJECTIONS, "the projection is unknown")
        require(
            max(*scene.view.axes, 1) < reduction.components <= len(features),
            "an axis is not a component",
        )
        require(
            all(anchor in features for anchor in reduction.anchors), "an anchor is not a feature"
        )
    for pane in scene.panes:
        for name in pane.settings.keys() & MODELS.keys():  # any other opens as a placeholder
            if not split_id(name):  # a user's file may have changed since
                MODELS[name].factory.configured(pane.settings[name])
        require(set(pane.basis.values()) <= set(BASIS.choices), "a basis is unknown")


def require(condition: bool | np.bool_, fault: str) -> None:
    if not condition:
        raise Refusal(fault)
