"""The pixel centres at which a model is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import LARGEST_VALUE, Floats, Indices
from ..classifiers import Classifier
from ..errors import Refusal
from ..progress import batches

Image = NDArray[np.unsignedinteger[Any]]  # a class number for each pixel; row 0 is at the bottom

SHADES = 16
_HALF = 0.501  # a little over, so that no simple share sits on the edge between two shades
SHADE_EDGES = (np.arange(1, SHADES) - _HALF) / (SHADES - 1)  # the leads at which the shade deepens
MAX_PIXELS = 400_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """The coordinates of the pixel centres along the two axes."""

    xs: Floats
    ys: Floats

    @classmethod
    def over(cls, extent: Sequence[float], shape: Sequence[int]) -> "Grid":
        """Return the grid of (height, width) pixels that covers (x0, x1, y0, y1)."""
        # A view may reach well beyond the largest point.
        if np.shape(extent) != (4,) or not np.all(np.abs(extent) <= 1e6 * LARGEST_VALUE):
            raise Refusal(f"The extent must be four finite numbers, not {extent}.")
        x0, x1, y0, y1 = map(float, extent)
        if not (x0 < x1 and y0 < y1):
            raise Refusal(f"The extent (x0, x1, y0, y1) needs x0 < x1 and y0 < y1: {extent}.")
        if np.shape(shape) != (2,) or np.asarray(shape).dtype.kind not in "iu" or min(shape) < 1:
            raise Refusal(f"The shape must be two positive whole numbers, not {shape}.")
        height, width = map(int, shape)
        if height * width > MAX_PIXELS:
            raise Refusal(f"The shape {shape} has more than {MAX_PIXELS:,} pixels.")
        return cls(
            x0 + (np.arange(width) + 0.5) * (x1 - x0) / width,
            y0 + (np.arange(height) + 0.5) * (y1 - y0) / height,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)

    def centres(self) -> Floats:
        """Return the centre of every pixel, row after row."""
        return np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)

    def ask(self, model: Classifier, rows: Indices, columns: Indices) -> Indices:
        """Return the model's class at the given pixels."""
        return model.decide(np.column_stack([self.xs[columns], self.ys[rows]]))

    def ask_everywhere(self, model: Classifier) -> Image:
        """Return the model's class at every pixel, by brute force."""
        image = np.empty(self.shape, image_type(model))
        for part in batches(image.size, 8192):
            rows, columns = np.divmod(np.arange(part.start, part.stop), len(self.xs))
            image.flat[part] = self.ask(model, rows, columns)
        return image


def shade_of(share: np.ndarray, classes: int) -> NDArray[np.uint8]:
    """Return the shade for a winner's share of the votes: 0 for a tie, SHADES − 1 for all."""
    return shade_of_lead((share - 1 / classes) / (1 - 1 / max(classes, 2)))


def lead_over_threshold(share: np.ndarray, threshold: float) -> Floats:
    """Return how far a share is from the threshold: 0 at the threshold, and 1 at none or all."""
    room = np.where(share < threshold, threshold, 1 - threshold)
    return np.asarray(np.abs(share - threshold) / np.maximum(room, 1e-300))


def shade_of_lead(lead: np.ndarray) -> NDArray[np.uint8]:
    """Return the shade for a lead from 0, at a tie, to 1."""
    shades = lead.clip(0.0, 1.0)
    shades *= SHADES - 1
    shades += _HALF
    return np.asarray(shades, np.uint8)


def image_type(model: Classifier) -> np.dtype[Any]:
    return np.min_scalar_type(len(model.classes) - 1)
