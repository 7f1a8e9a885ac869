"""Lets scikit-learn's trees, which work in single precision, tell any two values apart."""

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint

_LARGEST = 1e30
_LEAST_GAP = 2e-7  # the trees ignore a gap of half this


class Codes:
    """A rising map for each feature whose values would merge. A tree splits by order alone."""

    def __init__(self, X: Floats) -> None:
        self._maps: dict[int, tuple[Floats, Floats]] = {}
        for feature, column in enumerate(X.T):
            checkpoint()
            values = np.unique(column)
            if np.any(np.diff(_single(values)) < _LEAST_GAP):
                self._maps[feature] = values, _codes(values)

    def of(self, X: Floats) -> Floats:
        codes = _single(X)
        for feature, (values, known) in self._maps.items():
            codes[:, feature] = np.interp(X[:, feature], values, known)
        return codes

    def value(self, feature: int, code: float) -> float:
        if feature not in self._maps:
            return code
        values, known = self._maps[feature]
        return float(np.interp(code, known, values))


def _single(X: Floats) -> Floats:
    return X.clip(-_LARGEST, _LARGEST).astype(np.float32)


def _codes(values: Floats) -> Floats:
    """Return codes in proportion to the values, but for gaps that single precision cannot hold."""
    gaps = np.diff(values)
    typical = np.median(gaps)
    steps = np.minimum(gaps, 1e5 * typical) / typical
    return np.append(0, np.maximum(steps, steps.sum() * 2.0**-22).cumsum())
