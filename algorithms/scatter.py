"""The scatter matrices behind Fisher's criterion J(w) = wᵀS_B w / wᵀS_W w."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Indices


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
        return cls(
            np.array([g.shape[1] for g in groups]), means, np.array([g @ g.T for g in centred])
        )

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
        above, below = (
            np.sum(directions @ S * directions, -1) for S in (self.between, self.within)
        )
        noise = 1e-14 * np.trace(self.total)
        flat = np.where(above > noise, np.inf, 0.0)
        return np.asarray(np.divide(above, below, out=flat, where=below > noise))

    @property
    def _of_means(self) -> Floats:
        offsets = self.means - self.centre
        return np.asarray(offsets.T * self.sizes @ offsets)


def main_direction(S: Floats) -> Floats:
    """The eigenvector of a scatter matrix with the largest eigenvalue."""
    return np.linalg.eigh(S)[1][:, -1]
