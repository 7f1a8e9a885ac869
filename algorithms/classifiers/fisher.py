"""Fisher's linear discriminant: w ∝ S_W⁻¹(m₂ − m₁)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, tolerance
from ..parameters import parameter
from .linear import LinearClassifier


@dataclass(eq=False)
class Fisher(LinearClassifier):
    """A singular S_W is treated as the limit of a vanishing ridge.

    The nearest mean along the directions without scatter then wins outright, and the usual rule,
    with the pseudo-inverse, only settles what that leaves tied.
    """

    title = "Fisher"
    summary = "Projects onto the direction that best parts the means, given the scatter"

    threshold: str = parameter(
        "priors",
        "Threshold",
        "priors: move the boundary towards the rarer class. midpoint: halfway between the means.",
        choices=("priors", "midpoint"),
    )

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        (n, d), sizes = X.shape, np.bincount(y)
        noise = tolerance(X) * np.sqrt(n * d)
        centre = X.mean(axis=0)
        X = X - centre  # sums far from the origin would lose digits
        means = np.array([X[y == c].mean(axis=0) for c in range(len(sizes))])
        self.means: Floats = means + centre
        self.require_different(self.means, X + centre)

        # Means that differ by rounding alone must not be parted by it.
        means = means[_first_alike(means, noise / np.sqrt(n * d))]

        # S_W = V diag(σ²) Vᵀ, without forming a d × d matrix.
        _, sigma, Vt = np.linalg.svd(X - means[y], full_matrices=False)
        sigma, Vt = sigma[sigma > noise], Vt[sigma > noise]
        along = means @ Vt.T
        w = (along / sigma**2 * (n - len(sizes))) @ Vt
        log_priors = np.log(sizes / n) if self.threshold == "priors" else 0.0
        gaussian = np.column_stack([w, log_priors - np.sum(w * (means / 2 + centre), axis=1)])

        # Noise in the rows tilts V, which leaks a little of each mean into the null space.
        leak = noise * (1 + np.abs(along / sigma).sum(axis=1).max())
        outside = means - along @ Vt if len(sigma) < d else np.zeros_like(means)
        twins = _first_alike(outside, leak)
        outside = outside[twins]
        nearest = np.column_stack([outside, -np.sum(outside * (outside / 2 + centre), axis=1)])

        self.discriminants = nearest if twins.any() else gaussian
        self.tie_breakers = gaussian if twins.any() and len(sizes) > 2 else None
        # The best single direction: S_B's first eigenvector, in the space where S_W is round.
        spread, back = (outside, None) if twins.any() else (along / sigma, Vt / sigma[:, None])
        axis = np.linalg.svd(spread * np.sqrt(sizes)[:, None], full_matrices=False)[2][0]
        axis = axis if back is None else axis @ back
        self._axis: Floats = axis / np.copysign(np.linalg.norm(axis), axis @ (means[-1] - means[0]))
        if len(sizes) == 2:
            f = self.discriminants[1] - self.discriminants[0]
            self.discriminants = np.array([np.zeros(d + 1), f / np.linalg.norm(f[:-1])])

    def projection(self) -> tuple[Floats, Floats]:
        return self.means, self._axis


def _first_alike(rows: Floats, within: float) -> Indices:
    return np.array([np.argmax(np.linalg.norm(rows - row, axis=1) <= within) for row in rows])
