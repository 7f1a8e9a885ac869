"""Where two compared models give different classes, as plain data."""

from dataclasses import dataclass

from algorithms.arrays import Floats, Indices, Mask
from gui.core.document.view import Frame


@dataclass(frozen=True, eq=False)
class HatchedArea:
    """Some of the view's pixels, and the lines that mark them."""

    pixels: Mask  # row 0 is at the bottom
    count: int
    outline: Floats | None  # None if too intricate to stroke
    hatching: Floats


@dataclass(frozen=True, eq=False)
class DifferingPixels:
    real: HatchedArea
    ties: HatchedArea


@dataclass(frozen=True, eq=False)
class DifferingPoints:
    """The dataset's rows that get different classes: real differences first, then tie cases."""

    rows: Indices
    places: Floats
    own: Indices  # the class that this pane's model gives
    other: Indices
    is_tie: Mask
    dataset_size: int


@dataclass(frozen=True, eq=False)
class Disagreement:
    """The differences between one pane's model and another's.

    In a tie case, one model has a tie, and the other's answer is one of the tied classes.
    """

    other_pane: int
    frame: Frame
    pixels: DifferingPixels | None = None  # None unless both panes have regions
    points: DifferingPoints | None = None  # None until both have classified the same rows
    inside: Floats | None = None  # with no such points, a place deep in the largest area
    exact: bool = True
    problem: str = ""  # why nothing can be compared
