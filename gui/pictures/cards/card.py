"""A card explains one idea with a small picture, some typeset lines, or both."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gui.model.analysis import Analysis
from gui.model.pipeline import Fitted

from ..picture import Picture
from ..text import Sheet


@dataclass(frozen=True, eq=False)
class Subject:
    """What a card is made from."""

    analysis: Analysis
    fitted: Fitted
    width: float  # in pixels

    @property
    def names(self) -> tuple[str, ...]:
        return self.analysis.scene.dataset.classes

    @property
    def digits(self) -> int:
        """Enough for sums by hand to come out, also far from the origin."""
        x0, x1, y0, y1 = self.analysis.frame.extent
        remoteness = max(abs(x0 + x1) / (x1 - x0), abs(y0 + y1) / (y1 - y0), 1)
        return 3 + int(np.log10(remoteness))


@dataclass(frozen=True, eq=False)
class Card:
    title: str
    sheet: Sheet = ()
    picture: Picture | None = None


CardMaker = Callable[[Subject], Card | None]  # None where the card does not apply
