"""The scatter matrices behind Fisher's criterion J(w) = wᵀS_B w / wᵀS_W w."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Indices, tolerance
from .low_rank import thin_svd


@dataclass(frozen=True, eq=False)
class Scatter:
    sizes: Indices
    means: Floats
    each: Floats  # each class's Σ (x − m)(x − m)ᵀ

    @classmethod
    def of(cls, X: Floats, y: Indices) -> "Scatter":
        groups = [
            np.ascontiguousarray(X.compress(y == c, 0).T) for c in np.flatnonzero(np.bincount(y))
        ]
        means = np.array([group.mean(axis=1) for group in groups])
        centred = [group - mean[:, None] for group, mean in zip(groups, means, strict=True)]
        sizes = np.array([group.shape[1] for group in groups])
        return cls(sizes, means, np.array([group @ group.T for group in centred]))

    @property
    def centre(self) -> Floats:
        return np.asarray(self.sizes @ self.means / self.sizes.sum())

    @property
    def within(self) -> Floats:
        return np.asarray(self.each.sum(axis=0))

    @property
    def between(self) -> Floats:
        """(m₂ − m₁)(m₂ − m₁)ᵀ for two classes, and Σ n·(mᵢ − m)(mᵢ − m)ᵀ for more."""
        if len(self.means) == 2:
            return np.outer(self.means[1] - self.means[0], self.means[1] - self.means[0])
        return self._of_means

    @property
    def total(self) -> Floats:
        return self.within + self._of_means

    def criterion(self, directions: Floats) -> Floats:
        """J for each row; infinite where the means differ and nothing scatters."""
        above = np.sum(directions @ self.between * directions, axis=-1)
        below = np.sum(directions @ self.within * directions, axis=-1)
        noise = 1e-14 * np.trace(self.total)
        flat = np.where(above > noise, np.inf, 0.0)
        return np.asarray(np.divide(above, below, out=flat, where=below > noise))

    @property
    def _of_means(self) -> Floats:
        offsets = self.means - self.centre
        return np.asarray(offsets.T * self.sizes @ offsets)


@dataclass(frozen=True, eq=False)
class WithinScatter:
    """S_W = V diag(σ²) Vᵀ, without the σ that are zero, and without forming a d × d matrix."""

    sizes: Indices
    centre: Floats
    means: Floats  # from the centre, since sums far from the origin would lose digits
    sigma: Floats
    Vt: Floats
    noise: float  # the most that rounding adds to a σ

    @classmethod
    def of(cls, X: Floats, y: Indices) -> "WithinScatter":
        tau, centre = tolerance(X), X.mean(axis=0)
        X, noise = X - centre, tau * np.sqrt(X.size)
        means = class_means(X, y)
        means = means[first_alike(means, tau)]  # rounding alone must not part them
        X -= means[y]
        _, sigma, Vt = thin_svd(X)
        return cls(np.bincount(y), centre, means, sigma[sigma > noise], Vt[sigma > noise], noise)

    def whitened(self, points: Floats) -> Floats:
        """Their coordinates in the space where S_W is the identity."""
        return np.asarray(points @ self.Vt.T / self.sigma)

    def weights(self, whitened: Floats) -> Floats:
        """The weights on the features that do what these do in that space."""
        return np.asarray(whitened / self.sigma @ self.Vt)

    def unscattered(self, points: Floats) -> Floats:
        """Their parts in the null space of S_W."""
        if len(self.sigma) == points.shape[1]:
            return np.zeros_like(points)
        return np.asarray(points - points @ self.Vt.T @ self.Vt)

    def leak(self, points: Floats) -> float:
        """How much of those parts may be there only because noise tilts V."""
        return float(self.noise * (1 + np.abs(self.whitened(points)).sum(axis=1).max()))


def class_means(X: Floats, y: Indices) -> Floats:
    return np.array([X.compress(y == c, axis=0).mean(axis=0) for c in range(y.max() + 1)])


def first_alike(rows: Floats, within: float) -> Indices:
    """For each row, the first that is no farther from it than that."""
    return np.array([np.argmax(np.linalg.norm(rows - row, axis=1) <= within) for row in rows])


def main_direction(S: Floats) -> Floats:
    """The eigenvector of a scatter matrix with the largest eigenvalue."""
    return np.linalg.eigh(S)[1][:, -1]
