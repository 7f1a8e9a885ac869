"""Logistic regression's optimum, by Newton's method with a backtracking line search."""

import numpy as np

from ..arrays import Floats, Indices
from ..progress import batches, checkpoint
from .conditioning import Conditioned, solve_positive

_MOST_STEPS = 200
_FEW_WEIGHTS = 250  # with more, the Hessian is not formed
_BATCH = 200_000  # products
_CLOSE_ENOUGH = 1e-10  # the share of the loss that a further step would still gain


def log_softmax(f: Floats) -> Floats:
    """Return log P for scores that are classes × points."""
    f = f - f.max(axis=0)
    others = np.sum(np.exp(f) * (f < 0), axis=0) + (np.sum(f == 0, axis=0) - 1)
    return np.asarray(f - np.log1p(others))  # a P of nearly 1 keeps its digits


def minimise_loss(X: Floats, y: Indices, c: float) -> tuple[Floats, bool]:
    """Return a row (w, b) for each class, and whether the search was stopped short."""
    space, classes = Conditioned(X, c), int(y.max()) + 1
    Z, is_true = space.Z, np.arange(classes)[:, None] == y
    # Only differences between the classes' scores matter, so there is one row of weights fewer.
    contrasts = np.array([[0.0], [1.0]]) if classes == 2 else _summing_to_zero(classes)

    def loss(V: Floats) -> tuple[float, Floats]:
        log_p = log_softmax(contrasts @ (V @ Z.T))
        return space.cost(V) - float(log_p[is_true].sum()), log_p

    V = np.zeros((classes - 1, Z.shape[1]))
    current, log_p = loss(V)
    for _ in range(_MOST_STEPS):
        P = np.exp(log_p)
        gradient = contrasts.T @ np.where(is_true, np.expm1(log_p), P) @ Z + space.cost_gradient(V)
        step = _newton_step(space, contrasts, P, gradient)
        gain, length = -float(np.sum(gradient * step)), 1.0
        if abs(gain) <= _CLOSE_ENOUGH * current:
            return space.raw_weights(contrasts @ V), False
        tried = loss(V + step)
        while tried[0] > current - 1e-4 * length * gain and length > 1e-9:
            length /= 2
            tried = loss(V + length * step)
        V, (current, log_p) = V + length * step, tried
    return space.raw_weights(contrasts @ V), True


def _summing_to_zero(classes: int) -> Floats:
    """Return orthonormal columns that each sum to zero, as the best weights do over the classes."""
    return np.linalg.qr(np.eye(classes, classes - 1) - 1 / classes).Q


def _newton_step(space: Conditioned, contrasts: Floats, P: Floats, gradient: Floats) -> Floats:
    """Solve Hessian·step = −gradient."""
    Z, penalty, (rows, width) = space.Z, space.penalty, gradient.shape
    if gradient.size > _FEW_WEIGHTS:
        return _by_conjugate_gradients(Z, penalty, contrasts, P, gradient)
    spread = np.kron(contrasts, np.eye(width))
    hessian = spread.T @ _curvature(Z, P) @ spread + np.kron(np.eye(rows), penalty)
    return solve_positive(hessian, -gradient.ravel()).reshape(rows, width)


def _curvature(Z: Floats, P: Floats) -> Floats:
    """Return the loss's Hessian in all classes' weights: block (i, j) is Σ Pᵢ·(δᵢⱼ − Pⱼ)·z·zᵀ."""
    classes, width = len(P), Z.shape[1]
    hessian = np.zeros((classes * width, classes * width))
    for part in batches(len(Z), _BATCH // len(hessian)):
        weighted = (P[:, None, part] * Z[part].T).reshape(len(hessian), -1)
        hessian -= weighted @ weighted.T
    # 1 − Pᵢ is the sum of the other Pⱼ, which keeps its digits where Pᵢ is nearly 1.
    blocks, own = hessian.reshape(classes, width, classes, width), np.arange(classes)
    blocks[own, :, own] = 0
    blocks[own, :, own] = -blocks.sum(axis=2)
    return hessian


def _by_conjugate_gradients(
    Z: Floats, penalty: Floats, contrasts: Floats, P: Floats, gradient: Floats
) -> Floats:
    from scipy.sparse.linalg import LinearOperator, cg  # slow to import, so not at launch

    def times_hessian(flat: Floats) -> Floats:
        checkpoint()
        V = flat.reshape(gradient.shape)
        change = P * (contrasts @ (V @ Z.T))
        change -= P * change.sum(axis=0)
        return np.asarray(contrasts.T @ change @ Z + V @ penalty).ravel()

    # The inverse of the Hessian's mean block is the preconditioner.
    inverse = np.linalg.pinv(Z.T * np.mean(P * (1 - P), axis=0) @ Z + penalty, hermitian=True)
    shape = gradient.size, gradient.size
    hessian = LinearOperator(shape, times_hessian, dtype=float)
    preconditioner = LinearOperator(
        shape, lambda v: (v.reshape(gradient.shape) @ inverse).ravel(), dtype=float
    )
    step, _ = cg(hessian, -gradient.ravel(), rtol=1e-2, maxiter=500, M=preconditioner)
    return np.asarray(step).reshape(gradient.shape)
