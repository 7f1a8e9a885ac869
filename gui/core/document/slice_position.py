"""Where the features that are not on the axes stand, for a slice through a wider model."""

from dataclasses import dataclass, replace
from typing import Self

from algorithms.arrays import Mask

from .card_state import CardState, Coordinate, Count
from .edits import set_state
from .scene import Scene


@dataclass(frozen=True)
class SlicePosition(CardState, key="slice"):
    is_about_data = is_undone = True

    row: Count | None = None  # the point that it passes through; None for the medians
    values: tuple[tuple[str, Coordinate], ...] = ()  # features that were then set by hand
    page: Count = 0  # of the card's sliders

    def on_kept_rows(self, kept: Mask) -> Self:
        if self.row is None or self.row >= len(kept) or not kept[self.row]:
            return replace(self, row=None)
        return replace(self, row=int(kept[: self.row].sum()))


def slice_through(scene: Scene, row: int | None) -> Scene:
    return set_state(scene, SlicePosition, row=row, values=())


def hold_features(scene: Scene, values: dict[str, float]) -> Scene:
    held = dict(scene.state(SlicePosition).values) | values
    return set_state(scene, SlicePosition, values=tuple(held.items()))
