"""Array types, and the checks that every public entry point makes on its input."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import Refusal

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]
Extent = tuple[float, float, float, float]  # x0, x1, y0, y1

EPSILON = float(np.finfo(np.float64).eps)
LARGEST_VALUE = 1e100  # squares and their sums must stay finite


def largest(X: Floats) -> float:
    """Return the largest absolute value without copying X, or NaN if X holds one."""
    return float(np.maximum(X.max(initial=0), -X.min(initial=0)))


def tolerance(X: Floats) -> float:
    """Return τ: lengths that differ by less than τ differ by rounding alone."""
    return 16 * EPSILON * largest(X)


def feature_tolerances(X: Floats) -> Floats:
    """Return τ for each feature, since each rounds at its own size."""
    # Along so short an axis, NumPy is several times quicker on a transposed copy.
    sizes = np.abs(X.T, order="C" if X.shape[1] < 10 else "K").max(axis=1, initial=0)
    return np.asarray(np.maximum(16 * EPSILON * sizes, 1e-150))


def as_points(values: ArrayLike, name: str = "X", features: int | None = None) -> Floats:
    """Check that the values are a table of finite numbers, a row a point."""
    try:
        X = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise Refusal(f"{name} must be a table of numbers with rows of equal length.") from error
    if X.ndim != 2 or X.shape[1] == 0:
        raise Refusal(f"{name} must have the shape (points, features), not {X.shape}.")
    if features is not None and X.shape[1] != features:
        raise Refusal(f"{name} has {X.shape[1]} features, but the model has {features}.")
    # One quick pass clears nearly all input. On a small table it would only wake BLAS's threads.
    is_tame = X.size > 1_000_000 and np.vdot(X, X) <= LARGEST_VALUE**2
    if not (is_tame or largest(X) <= LARGEST_VALUE):
        row, column = np.argwhere(~(np.abs(X) <= LARGEST_VALUE))[0]
        value = "NaN" if np.isnan(X[row, column]) else f"{X[row, column]:g}"
        raise Refusal(
            f"{name}[{row}, {column}] is {value}; values must be finite and within "
            f"±{LARGEST_VALUE:g}."
        )
    return X


def as_training_set(points: ArrayLike, labels: ArrayLike) -> tuple[Floats, Indices, Labels]:
    """Check a training set; return its points, their class numbers and the sorted classes."""
    X, y = as_points(points), np.asarray(labels)
    if y.shape != (len(X),):
        raise Refusal(f"y must hold one label for each of the {len(X)} points, not {y.shape}.")
    if len(X) == 0:
        raise Refusal("There are no points to learn from.")
    if np.any(y != y):
        raise Refusal("y contains NaN; every point needs a label.")
    try:
        classes = np.unique(y)
    except TypeError as error:
        raise Refusal("The labels in y are of kinds that cannot be sorted together.") from error
    return X, np.searchsorted(classes, y), classes
