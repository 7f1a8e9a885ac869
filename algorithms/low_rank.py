"""A = U Λ Vᵀ, and the best approximations of lower rank."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import EPSILON, Floats
from .progress import batches
from .stoppable import stoppable


def thin_svd(A: Floats) -> tuple[Floats, Floats, Floats]:
    """Return U, σ and Vᵀ. A wide matrix is transposed, since LAPACK is quicker on a tall one."""
    is_wide = len(A) < A.shape[1]
    svd = partial(np.linalg.svd, A.T if is_wide else A, full_matrices=False)
    U, sigma, Vt = stoppable(svd, cost=factoring_cost(A))
    return (Vt.T, sigma, U.T) if is_wide else (U, sigma, Vt)


def right_svd(A: Floats) -> tuple[Floats, Floats]:
    """Return σ and Vᵀ alone. A large, tall matrix has those of the far smaller R in A = Q·R."""
    if len(A) > 2 * A.shape[1] and A.size > 5000:
        R = stoppable(partial(np.linalg.qr, A, mode="r"), cost=factoring_cost(A))
        return thin_svd(np.asarray(R))[1:]
    return thin_svd(A)[1:]


def thin_qr(A: Floats) -> tuple[Floats, Floats]:
    """Return Q and R with A = Q·R. The largest rows go first, so small ones keep their digits."""
    order = np.argsort(-np.abs(A).max(axis=1, initial=0))
    Q, R = stoppable(partial(np.linalg.qr, A[order]), cost=factoring_cost(A))
    return Q[np.argsort(order)], R


def factoring_cost(A: Floats) -> float:
    """Return roughly the number of operations that an SVD or a QR decomposition of A takes."""
    return float(A.size * (min(A.shape) + 20))


def leading_directions(X: Floats, origin: Floats, count: int) -> tuple[Floats, Floats]:
    """Return the largest singular values of A = X − origin, and their right vectors.

    The origin is the mean, or zero. The smaller of AᵀA and AAᵀ is many times quicker to decompose
    than a large A, but it loses half the digits, so it serves only while the values asked for are
    not tiny.
    """
    return stoppable(partial(_leading_directions, X, origin, count), cost=factoring_cost(X) / 8)


def _leading_directions(X: Floats, origin: Floats, count: int) -> tuple[Floats, Floats]:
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
    """Return AᵀA. Near the origin it comes from XᵀX, which spares a copy and costs two digits."""
    raw = X.T @ X
    scatter: Floats = raw - len(X) * np.outer(origin, origin)
    if np.all(np.diag(raw) <= 100 * np.diag(scatter)):
        return scatter
    parts = (X[part] - origin for part in batches(len(X), 50_000 // len(origin) + len(origin)))
    return sum((A.T @ A for A in parts), np.zeros_like(raw))


@dataclass(frozen=True, eq=False)
class Decomposition:
    """A matrix A with its singular value decomposition."""

    A: Floats
    U: Floats
    sigma: Floats
    Vt: Floats

    @classmethod
    def of(cls, A: Floats) -> "Decomposition":
        """Decompose A, without the terms that are zero and with each v's largest entry positive."""
        U, sigma, Vt = thin_svd(A)
        rank = max(int(np.sum(sigma > sigma[0] * max(A.shape) * EPSILON)), 1)
        signs = np.where(Vt[np.arange(rank), np.abs(Vt[:rank]).argmax(axis=1)] < 0, -1, 1)
        return cls(A, U[:, :rank] * signs, sigma[:rank], Vt[:rank] * signs[:, None])

    def terms(self, first: int, last: int) -> Floats:
        """Return Σ σᵢ·uᵢ·vᵢᵀ over range(first, last)."""
        return np.asarray(self.U[:, first:last] * self.sigma[first:last] @ self.Vt[first:last])

    def energy(self) -> Floats:
        """Return the share of Σ σ² that is kept at each rank from 1."""
        squares = np.cumsum(self.sigma**2)
        return np.asarray(squares / squares[-1] if squares[-1] else squares + 1)

    def predicted_errors(self, rank: int) -> tuple[float, float]:
        """Return the Frobenius and spectral errors at a rank, by the Eckart–Young theorem."""
        return float(np.linalg.norm(self.sigma[rank:])), float(self.sigma[rank:].max(initial=0))

    def measured_errors(self, rank: int) -> tuple[float, float]:
        """Return the Frobenius and spectral norms of what the approximation leaves out."""
        residual = self.A - self.terms(0, rank)
        return float(np.linalg.norm(residual)), float(np.linalg.norm(residual, 2))

    def eigenvalues(self) -> Floats:
        """Return the eigenvalues of AᵀA, largest first, computed without the SVD."""
        A = self.A if len(self.A) >= self.A.shape[1] else self.A.T
        return np.asarray(np.linalg.eigvalsh(A.T @ A)[::-1][: len(self.sigma)])
