"""The objective of a linear classifier, and one step of gradient descent on that objective."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Indices
from ..margin_losses import MarginLoss
from ..progress import checkpoint


@dataclass(frozen=True, eq=False)
class Objective:
    """J(w, b) = the mean of ℓ(y·f(x)) + l2·½‖w‖² + l1·‖w‖₁, for each row (w, b) of weights W."""

    Z: Floats  # points × weights: each x, with a 1 appended for the bias
    Y: Floats  # rows of W × points: the labels, as ±1
    loss: MarginLoss
    l2: float = 0
    l1: float = 0

    def margins(self, W: Floats) -> Floats:
        margins: Floats = W @ self.Z.T
        margins *= self.Y
        return margins

    def mean_loss(self, W: Floats) -> Floats:
        return np.asarray(self.loss.value(self.margins(W)).mean(axis=-1))

    def penalty(self, W: Floats) -> Floats:
        w = W[..., :-1]
        return np.asarray(self.l2 * np.sum(w**2, axis=-1) / 2 + self.l1 * np.abs(w).sum(axis=-1))

    def value(self, W: Floats) -> Floats:
        return self.mean_loss(W) + self.penalty(W)

    def gradient(self, W: Floats) -> Floats:
        """Return the gradient of J without the L1 term, which has none where a weight is zero."""
        gradient = (self.loss.slope(self.margins(W)) * self.Y) @ self.Z / len(self.Z)
        gradient[:, :-1] += self.l2 * W[:, :-1]
        return np.asarray(gradient)

    def descend(self, W: Floats, rate: float) -> Floats:
        """Return the weights after one step. L1 then moves each w towards zero, and no further."""
        W = W - rate * self.gradient(W)
        if self.l1:
            W[:, :-1] -= W[:, :-1].clip(-rate * self.l1, rate * self.l1)
        return W

    def on(self, points: Indices | slice) -> "Objective":
        """Return the objective over some of the points."""
        return Objective(self.Z[points], self.Y[:, points], self.loss, self.l2, self.l1)

    def of_row(self, row: int) -> "Objective":
        """Return the objective of one class against the rest."""
        return Objective(self.Z, self.Y[[row]], self.loss, self.l2, self.l1)

    def safe_rate(self, batch: int) -> float:
        """Return 1/L to two digits, where L bounds J's curvature over batches of that size."""
        moment = self._largest_moment
        if batch < len(self.Z):
            moment += np.einsum("nd,nd->n", self.Z, self.Z).max() / batch
        return float(f"{1 / (self.loss.curvature * moment + self.l2):.2g}")

    @cached_property
    def _largest_moment(self) -> float:
        """The largest eigenvalue of ZᵀZ/n, by power iteration."""
        v = np.random.default_rng(0).normal(size=self.Z.shape[1:])
        for _ in range(20):
            checkpoint()
            v = self.Z.T @ (self.Z @ v)
            v /= np.abs(v).max()
        return float(np.mean((self.Z @ v) ** 2) / (v @ v))
