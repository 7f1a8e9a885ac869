"""The thin lines of the fits to other samples."""

from gui.core.analysis.resamples import resampled_outlines

from ..picture import Lines
from .layer import Layer

RESAMPLED = Layer(
    applies=lambda scene: scene.overlays.resample is not None,
    refine=resampled_outlines,
    depth=-70,
    lines=lambda points: Lines(points, "accent", 1, 0.45, meaning="resamples"),
)
