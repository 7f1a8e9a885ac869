"""What a user writes or draws on the canvas. No model ever sees it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from algorithms.arrays import Mask

from .card_state import Count, Place
from .view import View

MAX_TEXT = 200  # characters

Kind = Literal["text", "arrow", "line", "pen", "label", "query"]


@dataclass(frozen=True)
class Axes:
    """Two features, or two components of a projection."""

    columns: tuple[Count, Count] = (0, 1)
    projection: tuple[str, bool] | None = None  # its method, and whether it standardises

    @classmethod
    def of(cls, view: View) -> "Axes":
        reduction = view.reduction
        return cls(view.axes, (reduction.method, reduction.standardise) if reduction else None)


@dataclass(frozen=True)
class Annotation:
    """A mark or a text that the user put on the canvas.

    A label belongs to a row, on any axes. The other kinds have places on their own axes.
    """

    kind: Kind
    places: tuple[Place, ...] = ()
    axes: Axes = Axes()
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    row: Count | None = None
    offset: Place = (0.0, 0.0)  # of a label from its point, in pixels

    def is_on(self, view: View) -> bool:
        return self.kind == "label" or self.axes == Axes.of(view)

    def is_whole(self, rows: int) -> bool:
        """Return whether it has what its kind needs, in a dataset of so many rows."""
        if self.kind == "label":
            return self.row is not None and self.row < rows and not self.places
        count = {"text": 1, "query": 1, "pen": max(len(self.places), 2)}.get(self.kind, 2)
        return self.row is None and len(self.places) == count


def on_kept_rows(annotations: tuple[Annotation, ...], kept: Mask) -> tuple[Annotation, ...]:
    """Return the annotations once only these rows remain. A label goes with its point."""
    return tuple(
        it if it.row is None else replace(it, row=int(np.count_nonzero(kept[: it.row])))
        for it in annotations
        if it.row is None or kept[it.row]
    )
