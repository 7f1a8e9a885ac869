"""The losses of a linear classifier, as functions of a point's margin m = y·f(x)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class MarginLoss:
    """A loss ℓ(m), with the derivative ℓ′(m) and a bound on ℓ″(m)."""

    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    curvature: float
    is_smooth: bool = True


def logistic(m: Floats) -> Floats:
    """Return ln(1 + e⁻ᵐ), in a form that cannot overflow."""
    return np.asarray(np.log1p(np.exp(-np.abs(m))) - np.minimum(m, 0))


def logistic_slope(m: Floats) -> Floats:
    return np.asarray(-1 / (1 + np.exp(np.minimum(m, 700))))


def hinge(m: Floats) -> Floats:
    return np.maximum(1 - m, 0)


def hinge_slope(m: Floats) -> Floats:
    return np.where(m < 1, -1.0, 0.0)


def squared(m: Floats) -> Floats:
    """Return ½(1 − m)², which is ½(y − f)² since y is ±1."""
    return (1 - m) ** 2 / 2


def squared_slope(m: Floats) -> Floats:
    return m - 1


LOSSES = {
    "logistic": MarginLoss(logistic, logistic_slope, curvature=1 / 4),
    # The corner has no curvature, so the hinge borrows the squared loss's.
    "hinge": MarginLoss(hinge, hinge_slope, curvature=1, is_smooth=False),
    "squared": MarginLoss(squared, squared_slope, curvature=1),
}
