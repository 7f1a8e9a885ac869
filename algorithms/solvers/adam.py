"""Kingma and Ba's Adam: gradient descent with momentum, and a step size for each weight."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats

_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8


@dataclass(eq=False)
class Adam:
    """Fading sums of the gradient and of its square; times 1 − β, they are the running means."""

    total: Floats
    squares: Floats
    updates: int = 0

    @classmethod
    def starting(cls, weights: Floats) -> Self:
        return cls(np.zeros_like(weights), np.zeros_like(weights))

    def copy(self) -> Self:
        return type(self)(self.total.copy(), self.squares.copy(), self.updates)

    def update(self, weights: Floats, gradient: Floats, rate: float) -> None:
        """Move the weights in place, by −rate · mean / (√(mean square) + ε)."""
        self.updates += 1
        self.total *= _BETA_1
        self.total += gradient
        self.squares *= _BETA_2
        self.squares += gradient * gradient
        correction = (1 - _BETA_2**self.updates) ** 0.5 / (1 - _BETA_1**self.updates)
        root = (1 - _BETA_2) ** 0.5
        direction = self.total / (np.sqrt(self.squares) + _EPSILON / root)
        weights -= rate * correction * (1 - _BETA_1) / root * direction
