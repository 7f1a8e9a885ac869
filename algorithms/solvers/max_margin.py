"""The linear SVM's optimum, by an interior-point method.

It minimises ½‖w‖² + C·Σ ξ, where y·(w·x + b) ≥ 1 − ξ and ξ ≥ 0. That takes a few dozen Newton steps
whatever C and the features' units are, where libsvm can need billions.
"""

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint
from .conditioning import Conditioned, solve_positive

_MOST_STEPS = 200
_CLOSE_ENOUGH = 1e-8  # the duality gap, as a share of the objective


def widest_margin(X: Floats, y: Floats, c: float) -> tuple[Floats, Floats, bool]:
    """Return (w, b), each point's α, and whether the search was stopped short.

    The labels y are ±1. α is 0 except at the support vectors.
    """
    space = Conditioned(X, c)
    A, v = space.Z * y[:, None], np.zeros(space.Z.shape[1])
    # The slacks are the room beyond the margin and ξ; their multipliers are α/C and 1 − α/C.
    slacks, multipliers = np.ones((2, len(y))), np.full((2, len(y)), 0.5)
    for _ in range(_MOST_STEPS):
        checkpoint()
        products = slacks * multipliers
        objective = space.cost(v) + slacks[1].sum()
        converged = products.sum() <= _CLOSE_ENOUGH * objective
        if converged:
            break
        # Mehrotra's rule: try for products of zero, and aim higher the less of that step is legal.
        system = _NewtonSystem(A, space, v, slacks, multipliers)
        _, d_slacks, d_multipliers = system.step(-products)
        reached = np.mean((slacks + d_slacks) * (multipliers + d_multipliers))
        aim = max(reached / products.mean(), 0) ** 3 * products.mean()
        d_v, d_slacks, d_multipliers = system.step(aim - products - d_slacks * d_multipliers)
        v, slacks, multipliers = v + d_v, slacks + d_slacks, multipliers + d_multipliers
    # The method never quite reaches zero, so of α and the room, the smaller counts as zero.
    is_support = multipliers[0] / multipliers[0].max() >= slacks[0].clip(max=1)
    alpha = np.where(is_support, c * multipliers[0], 0)
    return space.raw_weights(v[None])[0], alpha, not converged


class _NewtonSystem:
    """The conditions for an optimum, linearised, with all but the weights eliminated."""

    def __init__(
        self, A: Floats, space: Conditioned, v: Floats, slacks: Floats, multipliers: Floats
    ) -> None:
        self.A, self.slacks, self.multipliers = A, slacks, multipliers
        self.gradient = space.cost_gradient(v) - multipliers[0] @ A
        self.shortfall = 1 + slacks[0] - slacks[1] - A @ v
        self.stiffness = 1 / (slacks / multipliers).sum(axis=0)
        self.matrix = A.T * self.stiffness @ A + space.penalty

    def step(self, change: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the step for that change in slacks × multipliers, which keeps both positive."""
        room, xi = change / self.multipliers
        pull = self.stiffness * (self.shortfall + room - xi)
        d_v = solve_positive(self.matrix, pull @ self.A - self.gradient)
        d_alpha = pull - self.stiffness * (self.A @ d_v)
        d_multipliers = np.array([d_alpha, -d_alpha])
        d_slacks = (change - self.slacks * d_multipliers) / self.multipliers
        steepest = max(np.max(-d_slacks / self.slacks), np.max(-d_multipliers / self.multipliers))
        length = 0.995 / max(steepest, 0.995)
        return length * d_v, length * d_slacks, length * d_multipliers
