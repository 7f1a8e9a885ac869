"""What the decision tree and the random forest share."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..errors import NoModel
from ..progress import checkpoint
from .adapter import ProbabilityAdapter
from .family import Family
from .source import Source

DEPTH_LIMITS = {"low": 1, "high": 100, "main": True, "stops": tuple(range(1, 16))}
_MOST_BYTES = 500_000_000
_LARGEST = 1e30
_LEAST_GAP = 2e-7  # the trees ignore a gap of half this


class TreeAdapter(ProbabilityAdapter):
    """An adapter for scikit-learn's trees, which work in single precision.

    A feature whose values would merge there is replaced by codes in the same order. That changes no
    answer, since a tree splits by order alone.
    """

    family = Family.TREES

    def prepare(self, X: Floats) -> None:
        self._maps: dict[int, tuple[Floats, Floats]] = {}
        for feature, column in enumerate(X.T):
            checkpoint()
            values = np.unique(column)
            if np.any(np.diff(_single(values)) < _LEAST_GAP):
                self._maps[feature] = values, _codes(values)

    def encoded(self, X: Floats) -> Floats:
        codes = _single(X)
        for feature, (values, known) in self._maps.items():
            codes[:, feature] = np.interp(X[:, feature], values, known)
        return codes

    def decoded(self, feature: int, code: float) -> float:
        """Return the value of the feature that a code stands for."""
        if feature not in self._maps:
            return code
        values, known = self._maps[feature]
        return float(np.interp(code, known, values))

    def source_of_estimator(self, module: str) -> Source:
        # Without the codes, the estimator would merge values.
        return super().source_for_script() if self._maps else super().source_of_estimator(module)

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        if name != "depth":
            return super().sweep_values(name, points)
        # Twice a balanced tree's depth, since greedy splits are uneven.
        return range(1, max(15, 2 * points.bit_length()) + 1)

    def cost_of(self, trees: int, depth: int, points: float, features: float) -> float:
        """Return roughly the operations that the trees take to grow; refuse too large ones."""
        size = trees * 2 * min(2**depth, points) * (64 + 8 * len(self.classes))
        if size > _MOST_BYTES:
            raise NoModel(
                f"That could take {size / 1e6:,.0f} MB, and the limit is "
                f"{_MOST_BYTES // 10**6} MB; choose a lower depth, or fewer trees."
            )
        return float(100 * trees * points * features * min(depth, 2 * np.log2(points)))


def _single(X: Floats) -> Floats:
    return X.clip(-_LARGEST, _LARGEST).astype(np.float32)


def _codes(values: Floats) -> Floats:
    """Return codes in proportion to the values, but for gaps that single precision cannot hold."""
    gaps = np.diff(values)
    typical = np.median(gaps)
    steps = np.minimum(gaps, 1e5 * typical) / typical
    return np.append(0, np.maximum(steps, steps.sum() * 2.0**-22).cumsum())
