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

    def equals(self, other: "Plane") -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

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

    @property
    def lengths(self) -> Floats:
        """How far a step of 1 in u, and in v, moves a point."""
        return np.asarray(np.linalg.norm(self.directions, axis=1))

    @property
    def has_area(self) -> bool:
        """Whether the directions span a plane. A component of no variance may give none."""
        return bool(abs(self.directions[0] @ self.directions[1]) < (1 - 1e-9) * self.lengths.prod())

    @property
    def is_square(self) -> bool:
        """Whether the two directions are at right angles."""
        return bool(abs(self.directions[0] @ self.directions[1]) < 1e-13 * self.lengths.prod())

    def feet(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the points' feet on a square plane, and the vectors from the feet to the points.

        The feet are in the space's own units: u and v times `lengths`.
        """
        along, points = self.directions / self.lengths[:, None], X - self.origin
        feet = points @ along.T
        return feet, points - feet @ along
