"""What is drawn over the canvas to show why: each instrument gives marks, and perhaps handles."""

from collections.abc import Iterator

from ..picture import Mark
from .context import CanvasContext, Handle
from .fisher import axis_handles, fisher_marks
from .guides import chosen_point_marks, guide_marks
from .line import geometry_marks, line_handles, weight_marks
from .neighbours import neighbour_marks, probe_handles, probe_marks
from .principal import principal_marks
from .proof import proof_marks
from .update import update_marks

_MARKS = (
    chosen_point_marks,
    proof_marks,
    principal_marks,
    fisher_marks,
    geometry_marks,
    weight_marks,
    update_marks,
    neighbour_marks,
    probe_marks,
)
_HANDLES = (probe_handles, line_handles, axis_handles)

__all__ = ["CanvasContext", "Handle", "guide_marks", "handles", "instrument_marks"]


def instrument_marks(context: CanvasContext) -> Iterator[Mark]:
    for marks in _MARKS:
        yield from marks(context)


def handles(context: CanvasContext) -> list[Handle]:
    return [handle for find in _HANDLES for handle in find(context)]
