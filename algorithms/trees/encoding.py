"""Points in the single precision that scikit-learn's trees work in, with no two values merged."""

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint

_LARGEST = 1e30
_LEAST_GAP = 2e-7  # the trees ignore a gap of half this


class Encoding:
    """The map to single precision. A feature whose values would merge gets codes in their order.

    That changes no answer, since a tree splits by order alone.
    """

    def __init__(self, X: Floats) -> None:
        self.maps: dict[int, tuple[Floats, Floats]] = {}  # a feature's values, and their codes
        for feature, column in enumerate(X.T):
            checkpoint()
            values = np.unique(column)
            if np.any(np.diff(_single(values)) < _LEAST_GAP):
                self.maps[feature] = values, _codes(values)

    def encoded(self, X: Floats) -> Floats:
        codes = _single(X)
        for feature, (values, known) in self.maps.items():
            codes[:, feature] = np.interp(X[:, feature], values, known)
        return codes

    def decoded(self, feature: int, codes: Floats) -> Floats:
        """Return the values of the feature that codes stand for."""
        if feature not in self.maps:
            return codes
        values, known = self.maps[feature]
        return np.where(np.isinf(codes), codes, np.interp(codes, known, values))


def _single(X: Floats) -> Floats:
    return X.clip(-_LARGEST, _LARGEST).astype(np.float32)


def _codes(values: Floats) -> Floats:
    """Return codes in proportion to the values, but for gaps that single precision cannot hold."""
    gaps = np.diff(values)
    typical = np.median(gaps)
    steps = np.minimum(gaps, 1e5 * typical) / typical
    return np.append(0, np.maximum(steps, steps.sum() * 2.0**-22).cumsum())
