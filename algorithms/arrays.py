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


def column_names(table: object) -> tuple[str, ...] | None:
    """Return the names of a DataFrame's columns, or None unless they are all text."""
    names = tuple(getattr(table, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def by_name(table: Any, names: tuple[str, ...] | None) -> Any:
    """Return a DataFrame's columns of these names, in this order; other tables as they are."""
    present = column_names(table)
    if names is None or present is None or present == names:
        return table
    for name in names:
        if name not in present:
            raise Refusal(f"The model was fitted with a column “{name}”, which these points lack.")
    return table[list(names)]


def as_points(values: ArrayLike, name: str = "X", features: int | None = None) -> Floats:
    """Check that the values are a table of finite numbers, a row a point."""
    if hasattr(values, "toarray"):
        raise Refusal(f"{name} is sparse; pass {name}.toarray().")
    try:
        # A DataFrame lends a read-only view of values that may yet change.
        X = np.array(values, copy=hasattr(values, "columns") or None)
        if X.dtype.kind == "c":
            raise TypeError("Complex numbers have no order.")
        X = X.astype(np.float64, copy=False)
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


def as_labels(labels: ArrayLike, points: int) -> Labels:
    """Check that there is one label for each point, in a list or in a column."""
    y = np.asarray(labels)
    if y.shape not in ((points,), (points, 1)):
        raise Refusal(f"y must hold one label for each of the {points} points, not {y.shape}.")
    return y.reshape(points)


def as_training_set(points: ArrayLike, labels: ArrayLike) -> tuple[Floats, Indices, Labels]:
    """Check a training set; return its points, their class numbers and the sorted classes."""
    X = as_points(points)
    y = as_labels(labels, len(X))
    if len(X) == 0:
        raise Refusal("There are no points to learn from.")
    if np.any(y != y):
        raise Refusal("y contains NaN; every point needs a label.")
    if y.dtype.kind == "f" and np.isinf(y).any():
        raise Refusal("y contains infinity, which is no label.")
    try:
        classes = np.unique(y)
    except TypeError as error:
        raise Refusal("The labels in y are of kinds that cannot be sorted together.") from error
    return X, np.searchsorted(classes, y), classes
