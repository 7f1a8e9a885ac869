"""Principal components, and the same without centring, as latent semantic indexing uses it."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..low_rank import factoring_cost, thin_svd
from ..progress import batches
from ..stoppable import stoppable
from .base import Projection


class PCA(Projection):
    title, prefix = "PCA", "PC"

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        self.mean = np.ones(len(X)) @ X / len(X)
        self.singular_values, self.components = leading_directions(X, self.mean, self.n)
        self.variances = self.singular_values**2 / (len(X) - 1)


class TruncatedSVD(Projection):
    title, prefix = "Truncated SVD", "SV"

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        self.mean = np.zeros(X.shape[1])
        self.singular_values, self.components = leading_directions(X, self.mean, self.n)
        self.variances = (X @ self.components.T).var(axis=0, ddof=1)


def leading_directions(X: Floats, origin: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest singular values of A = X − origin (the mean, or zero), with their right vectors.

    The smaller of AᵀA and AAᵀ is many times quicker to decompose than a large A, but it loses half
    the digits, so it serves only while the values asked for are not tiny.
    """
    return stoppable(partial(_decomposed, X, origin, count), cost=factoring_cost(X) / 8)


def _decomposed(X: Floats, origin: Floats, count: int) -> tuple[Floats, Floats]:
    if X.size > 20_000:
        is_tall = len(X) >= X.shape[1]
        gram = _scatter(X, origin) if is_tall else (A := X - origin) @ A.T
        squares, vectors = np.linalg.eigh(gram)
        if squares[-count] > 1e-7 * squares[-1]:
            sigma, vectors = np.sqrt(squares[::-1][:count]), vectors.T[::-1][:count].copy()
            return sigma, vectors if is_tall else vectors / sigma[:, None] @ A
    _, sigma, Vt = thin_svd(X - origin)
    return sigma[:count], Vt[:count].copy()


def _scatter(X: Floats, origin: Floats) -> Floats:
    """AᵀA. Near the origin it comes from XᵀX, which spares a copy and costs two digits at most."""
    raw = X.T @ X
    scatter: Floats = raw - len(X) * np.outer(origin, origin)
    if np.all(np.diag(raw) <= 100 * np.diag(scatter)):
        return scatter
    parts = (X[part] - origin for part in batches(len(X), 50_000 // len(origin) + len(origin)))
    return sum((A.T @ A for A in parts), np.zeros_like(raw))
