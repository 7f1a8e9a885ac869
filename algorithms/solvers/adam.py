"""Kingma and Ba's Adam: gradient descent with momentum, and a step size for each weight."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8


@dataclass(frozen=True, eq=False)
class Adam:
    """Running means of the gradient and of its square, after so many updates."""

    mean: Floats | float = 0.0
    square: Floats | float = 0.0
    updates: int = 0

    def after(self, gradient: Floats) -> "Adam":
        return Adam(
            _BETA_1 * self.mean + (1 - _BETA_1) * gradient,
            _BETA_2 * self.square + (1 - _BETA_2) * gradient**2,
            self.updates + 1,
        )

    def change(self, rate: float) -> Floats:
        """Return what the latest update adds to the weights."""
        correction = (1 - _BETA_2**self.updates) ** 0.5 / (1 - _BETA_1**self.updates)
        return np.asarray(-rate * correction * self.mean / (np.sqrt(self.square) + _EPSILON))
