"""The edits that choose a class's colour and marker."""

import re
from dataclasses import replace

from algorithms.errors import Refusal

from .class_style import COLOUR, MARKER, SHAPE_NAMES, style_of, trimmed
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
