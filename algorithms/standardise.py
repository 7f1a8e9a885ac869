"""z = (x − mean) / deviation, feature by feature."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import EPSILON, Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """A shift and a scale for each feature."""

    mean: Floats
    deviation: Floats

    @classmethod
    def none(cls, features: int) -> "Scaling":
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standardising(cls, X: Floats) -> "Scaling":
        mean, deviation = X.mean(axis=0), X.std(axis=0)
        varies = np.ptp(X, axis=0) > 16 * EPSILON * np.abs(mean)
        return cls(mean, np.where(varies & (deviation > 0), deviation, 1))

    def apply(self, X: Floats) -> Floats:
        return X if self._is_none else (X - self.mean) / self.deviation

    @cached_property
    def _is_none(self) -> bool:
        return not self.mean.any() and bool(np.all(self.deviation == 1))

    def undo(self, Z: Floats) -> Floats:
        return Z * self.deviation + self.mean

    def raw_weights(self, weights: Floats) -> Floats:
        """Convert rows (w, b) for the scaled z into rows that give the same score for x."""
        w = weights[..., :-1] / self.deviation
        return np.concatenate([w, weights[..., -1:] - (w @ self.mean)[..., None]], axis=-1)
