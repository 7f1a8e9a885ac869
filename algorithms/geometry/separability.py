"""Whether linear boundaries can get every point right."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Floats, Indices, as_training_set
from ..errors import Refusal
from ..low_rank import thin_svd
from ..progress import checkpoint
from ..stoppable import stoppable
from .hulls import are_apart, convex_hull


@dataclass(frozen=True)
class Separability:
    """The result of `separability`.

    Attributes
    ----------
    separable : bool
        Whether a hyperplane has the two classes strictly on its two sides.

    Examples
    --------
    >>> separability([[0], [1]], ["a", "b"])
    Separability(separable=True)
    """

    separable: bool


def separability(X: ArrayLike, y: ArrayLike) -> Separability:
    """Find out whether a hyperplane separates two classes.

    One does exactly when the classes' convex hulls share no point.

    Parameters
    ----------
    X : array-like of shape (points, features)
        The points.
    y : array-like of shape (points,)
        The labels, of exactly two classes.

    Returns
    -------
    Separability
        The answer, in its attribute `separable`.

    Examples
    --------
    >>> square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> separability(square, [0, 0, 0, 1]).separable  # AND
    True
    >>> separability(square, [0, 1, 1, 0]).separable  # XOR
    False
    """
    points, numbers, classes = as_training_set(X, y)
    if len(classes) != 2:
        raise Refusal(f"Separability is a question about two classes, but y has {len(classes)}.")
    if points.shape[1] == 2:
        return Separability(are_apart(*(convex_hull(points[numbers == c]) for c in (0, 1))))
    return Separability(jointly_separable(points, numbers))


def jointly_separable(X: Floats, y: Indices) -> bool:
    """Return whether a linear score for each class can rank every point's own class first.

    A linear program maximises the worst margin. It starts from a few points and takes in those that
    its answer gets wrong, since only a few ever decide the matter.
    """
    classes, everyone = int(y.max()) + 1, np.arange(len(X))
    for i, j in combinations(range(classes), 2) if classes > 2 else ():
        pair = (y == i) | (y == j)  # a far smaller program, which nearly always settles it
        if not jointly_separable(X[pair], (y[pair] == j).astype(np.intp)):
            return False
    Z, rounding = _whitened(X)
    batch = 50 + 2 * classes * Z.shape[1]
    rows = everyone[:: max(1, len(Z) // batch)]
    while True:
        checkpoint()
        solve = partial(_widest_weights, Z[rows], y[rows], classes)
        f = Z @ stoppable(solve, cost=100 * len(rows) * classes * (classes * Z.shape[1]) ** 2).T
        own = f[everyone, y]
        f[everyone, y] = -np.inf
        margins = own - f.max(axis=1)
        if margins[rows].min() <= rounding:
            return False
        wrong = np.flatnonzero(margins <= rounding)
        if len(wrong) == 0:
            return True
        rows = np.concatenate([rows, wrong[np.argsort(margins[wrong])[:batch]]])


def _whitened(X: Floats) -> tuple[Floats, float]:
    """Return the points in well-scaled dimensions with 1 appended, and their rounding error."""
    size = np.abs(X).max(axis=0)
    X = X / np.where(size > 0, size, 1)
    U, sigma, _ = thin_svd(X - X.mean(axis=0))
    kept = sigma > 16 * EPSILON * np.sqrt(X.size)
    rounding = 16 * EPSILON * (1 + np.sqrt(len(X)) * float(np.sum(1 / sigma[kept])))
    return np.column_stack([U[:, kept] * np.sqrt(len(X)), np.ones(len(X))]), rounding


def _widest_weights(Z: Floats, y: Indices, classes: int) -> Floats:
    """Maximise t subject to (w_true − w_other)·z ≥ t, with every weight in [−1, 1]."""
    from scipy import sparse
    from scipy.optimize import linprog  # slow to import, so not at launch

    point, other = np.nonzero(y[:, None] != np.arange(classes))
    width, count = Z.shape[1], len(point)
    # A row of A for each point and other class: z at that class's weights, −z at its own, 1 at t.
    at_other, at_own = (c[:, None] * width + np.arange(width) for c in (other, y[point]))
    columns = np.column_stack([at_other, at_own, np.full(count, classes * width)])
    values = np.column_stack([Z[point], -Z[point], np.ones(count)])
    rows = np.arange(count).repeat(2 * width + 1)
    A = sparse.coo_array((values.ravel(), (rows, columns.ravel())))
    goal = np.r_[np.zeros(classes * width), -1.0]
    answer = linprog(goal, A_ub=A, b_ub=np.zeros(count), bounds=(-1, 1))  # type: ignore[call-overload]
    return np.asarray(answer.x)[:-1].reshape(classes, width)
