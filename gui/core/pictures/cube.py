"""The cube from −1 to 1, seen from an angle. Its axes run across, up and away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from algorithms.arrays import Floats
from algorithms.geometry.lines import joined, polygon_where

from .picture import Label, Lines
from .text import Rich

_CORNERS = np.array(list(product((-1, 1), repeat=3)))


@dataclass(frozen=True)
class CubeView:
    yaw: float  # in degrees
    pitch: float

    @cached_property
    def screen(self) -> Floats:
        """The matrix that takes rows of places in the cube to places in the picture."""
        yaw, pitch = np.radians([self.yaw, self.pitch])
        right = np.array([np.cos(yaw), 0, np.sin(yaw)])
        away = np.array([-np.sin(yaw), 0, np.cos(yaw)])
        return np.column_stack([right, np.cos(pitch) * np.array([0, 1, 0]) + np.sin(pitch) * away])

    @property
    def towards_eye(self) -> Floats:
        return np.cross(self.screen[:, 1], self.screen[:, 0])

    def edges(self) -> Lines:
        pairs = (np.array([a, b]) for a, b in combinations(_CORNERS, 2) if np.sum(a != b) == 1)
        return Lines(joined(pair @ self.screen for pair in pairs), "faint", 1.2)

    def labels(self, names: Sequence[Rich]) -> Iterator[Label]:
        """Yield each axis's name at the outermost of the four edges along it."""
        for axis, name in zip(np.eye(3), names, strict=True):
            if np.hypot(*axis @ self.screen) > 0.05:  # an axis seen end on has no edge to name
                middles = np.unique(_CORNERS * (1 - axis), axis=0) @ self.screen
                outermost = middles[np.argmax(np.hypot(*middles.T) - 1e-6 * middles.sum(axis=1))]
                yield Label(outermost * 1.12, name, boxed=True)


def plane_in_cube(f: Floats, where: Floats) -> Floats:
    """Return the corners of f = 0 within the cube and where each row of `where` is positive."""
    if np.abs(f[:3]).sum() <= abs(f[3]):  # the plane misses the cube
        return np.empty((0, 3))
    foot, within = -f[3] * f[:3] / (f[:3] @ f[:3]), np.linalg.svd(f[None, :3])[2][1:]
    limits = np.vstack([np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)]), where])
    flat = np.column_stack([limits[:, :3] @ within.T, limits[:, :3] @ foot + limits[:, 3]])
    return np.asarray(foot + polygon_where(flat, (-2, 2, -2, 2)) @ within)
