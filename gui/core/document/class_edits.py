"""The edits that rename, restyle and remove a class."""

import re
from dataclasses import replace

import numpy as np

from algorithms.errors import Refusal

from .class_style import COLOUR, MARKER, SHAPE_NAMES, style_of, trimmed
from .edits import delete_points, with_data, with_styles_for
from .pane import Pane
from .scene import Scene


def set_class_style(scene: Scene, class_number: int, **changes: str) -> Scene:
    """Set a class's `colour`, its `marker` or both. An empty text brings back the default."""
    styles = [style_of(scene.class_styles, c) for c in range(len(scene.dataset.classes))]
    style = styles[class_number] = replace(styles[class_number], **changes)
    if not re.match(COLOUR, style.colour):
        raise Refusal(f"“{style.colour}” is no colour; write one like #0072b2.")
    if not re.match(MARKER, style.marker):
        raise Refusal(
            f"“{style.marker}” is no marker. Choose one letter from A to Z, one digit, or "
            f"{', '.join(SHAPE_NAMES)}; put hollow- before a shape for its outline."
        )
    return replace(scene, class_styles=trimmed(styles))


def rename_class(scene: Scene, class_number: int, name: str) -> Scene:
    classes, name = list(scene.dataset.classes), " ".join(name.split())
    del classes[class_number]
    if not name:
        raise Refusal("A class needs a name.")
    if name in classes:
        raise Refusal(f"Another class is already called “{name}”.")
    classes.insert(class_number, name)
    return with_data(scene, classes=tuple(classes))


def remove_class(scene: Scene, class_number: int) -> Scene:
    """Remove a class, with its points."""
    classes = list(scene.dataset.classes)
    if len(classes) <= 2:
        raise Refusal("Two classes must remain.")
    del classes[class_number]
    scene = with_styles_for(scene, classes)
    scene = delete_points(scene, np.flatnonzero(scene.dataset.y == class_number))
    y, panes = scene.dataset.y, tuple(_without_class(pane, class_number) for pane in scene.panes)
    return with_data(replace(scene, panes=panes), classes=tuple(classes), y=y - (y > class_number))


def _without_class(pane: Pane, removed: int) -> Pane:
    if pane.positive is None or pane.positive < removed:
        return pane
    if pane.positive == removed:
        return replace(pane, positive=None, threshold=None)
    return replace(pane, positive=pane.positive - 1)
