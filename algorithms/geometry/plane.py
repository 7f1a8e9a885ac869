"""A plane in a space of many features, with coordinates of its own."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True, eq=False)
class Plane:
    """The points origin + u · across + v · up, for the places (u, v) on the canvas."""

    origin: Floats
    directions: Floats  # across and up, as 2 × features

    def apply(self, X: Floats) -> Floats:
        return np.asarray(self.origin + X @ self.directions)

    def scaled(self, mean: Floats | float, factors: Floats) -> "Plane":
        """Return the same plane in the features (x − mean) · factors."""
        return Plane((self.origin - mean) * factors, self.directions * factors)

    def weights_on(self, W: Floats) -> Floats:
        """Convert rows (w, b) for the features into rows that give the same score for (u, v)."""
        w, b = W[:, :-1], W[:, -1]
        return np.column_stack([w @ self.directions.T, w @ self.origin + b])

    @property
    def axes(self) -> tuple[int, int] | None:
        """The two features that the plane runs along, unless it is oblique."""
        across, up = (np.flatnonzero(direction) for direction in self.directions)
        return (int(across[0]), int(up[0])) if len(across) == len(up) == 1 else None
