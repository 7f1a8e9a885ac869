"""The scatter matrices behind Fisher's criterion J(w) = wᵀS_B w / wᵀS_W w."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Indices, feature_tolerances
from .low_rank import right_svd, thin_qr, thin_svd


@dataclass(frozen=True, eq=False)
class Scatter:
    """The size, the mean and the scatter matrix of each class."""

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
        """The within-class scatter S_W."""
        return np.asarray(self.each.sum(axis=0))

    @property
    def between(self) -> Floats:
        """The between-class scatter S_B.

        It is (m₂ − m₁)(m₂ − m₁)ᵀ for two classes, and Σ n·(mᵢ − m)(mᵢ − m)ᵀ for more.
        """
        if len(self.means) == 2:
            return np.outer(self.means[1] - self.means[0], self.means[1] - self.means[0])
        return self._of_means

    @property
    def total(self) -> Floats:
        return self.within + self._of_means

    def criterion(self, directions: Floats) -> Floats:
        """Return J for each direction; infinite where the means differ and nothing scatters."""
        above = np.sum(directions @ self.between * directions, axis=-1)
        below = np.sum(directions @ self.within * directions, axis=-1)
        noise = 1e-14 * (np.abs(directions) @ np.sqrt(np.diag(self.total))) ** 2
        flat = np.where(above > noise, np.inf, 0.0)
        return np.asarray(np.divide(above, below, out=flat, where=below > noise))

    @property
    def _of_means(self) -> Floats:
        offsets = self.means - self.centre
        return np.asarray(offsets.T * self.sizes @ offsets)


class WithinScatter:
    """S_W, held as an SVD of the points' offsets from their class means, and never as d × d.

    The SVD measures each feature in steps of its own rounding, so that whether S_W is singular
    does not depend on the features' units.
    """

    def __init__(self, X: Floats, y: Indices) -> None:
        self.sizes, self.centre = np.bincount(y), X.mean(axis=0)
        self.steps, self.noise = feature_tolerances(X), np.sqrt(X.size)  # the most of it in a σ
        X = X - self.centre  # since sums far from the origin would lose digits
        means = class_means(X, y)
        self.means = means[first_alike(means / self.steps, 1)]  # rounding alone must not part them
        sigma, Vt = right_svd((X - self.means[y]) / self.steps)
        self.sigma, self._Vt = sigma[sigma > self.noise], Vt[sigma > self.noise]

        self._whitening = self._Vt / self.steps / self.sigma[:, None]
        if len(self.sigma) < X.shape[1]:  # S_W is singular, so take the pseudo-inverse
            self._units = _ridge_units(np.ptp(X, axis=0), self.steps)
            self._span = thin_qr((self._Vt * (self.steps / self._units)).T)[0]
            self._whitening = self._scattered(self._whitening * self._units) / self._units

    def solve(self, points: Floats) -> Floats:
        """Return S_W⁻¹·x for each row x, with the pseudo-inverse if S_W is singular."""
        return self.weights(self.whitened(points))

    def whitened(self, points: Floats) -> Floats:
        """Return the points' coordinates in the space where S_W is the identity."""
        return np.asarray(points @ self._whitening.T)

    def weights(self, whitened: Floats) -> Floats:
        """Return the weights on the features that do what these do in that space."""
        return np.asarray(whitened @ self._whitening)

    def null_weights(self, points: Floats) -> Floats:
        """Return the points' parts in the null space of a singular S_W, as weights."""
        scaled = points / self._units
        return np.asarray((scaled - self._scattered(scaled)) / self._units)

    def null_parts(self, points: Floats) -> Floats:
        """Return the points' parts in the null space, in units of their rounding error."""
        scaled = points / self.steps
        along = scaled @ self._Vt.T
        leak = self.noise * (1 + np.abs(along / self.sigma).sum(axis=1).max())  # noise tilts V
        return np.asarray((scaled - along @ self._Vt) / leak)

    def _scattered(self, rows: Floats) -> Floats:
        return np.asarray(rows @ self._span @ self._span.T)


def _ridge_units(spans: Floats, steps: Floats) -> Floats:
    """Return 1 for each feature, or more for one whose rounding would drown the narrowest."""
    narrowest = spans[spans > 4 * steps].min(initial=np.inf)
    return np.asarray(np.maximum(np.maximum(1e-5 * spans, 100 * steps) / narrowest, 1))


def class_means(X: Floats, y: Indices) -> Floats:
    return np.array([X.compress(y == c, axis=0).mean(axis=0) for c in range(y.max() + 1)])


def first_alike(rows: Floats, within: float) -> Indices:
    """Return for each row the index of the first row within the given distance of it."""
    return np.array([np.argmax(np.linalg.norm(rows - row, axis=1) <= within) for row in rows])


def main_combinations(rows: Floats) -> Floats:
    """Return the right singular vectors times σ. As Uᵀ·rows, tiny entries keep their digits."""
    return np.asarray(thin_svd(rows)[0].T @ rows)


def main_direction(S: Floats) -> Floats:
    """Return the eigenvector of a scatter matrix with the largest eigenvalue."""
    return np.linalg.eigh(S)[1][:, -1]
