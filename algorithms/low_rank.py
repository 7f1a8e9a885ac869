"""A = U Λ Vᵀ, and the best approximations of lower rank."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import EPSILON, Floats
from .stoppable import stoppable


def thin_svd(A: Floats) -> tuple[Floats, Floats, Floats]:
    """U, σ and Vᵀ. LAPACK is several times quicker on a tall matrix than on a wide one."""
    is_wide = len(A) < A.shape[1]
    svd = partial(np.linalg.svd, A.T if is_wide else A, full_matrices=False)
    U, sigma, Vt = stoppable(svd, cost=factoring_cost(A))
    return (Vt.T, sigma, U.T) if is_wide else (U, sigma, Vt)


def thin_qr(A: Floats) -> tuple[Floats, Floats]:
    """Return Q and R with A = Q·R. The largest rows go first, so small ones keep their digits."""
    order = np.argsort(-np.abs(A).max(axis=1, initial=0))
    Q, R = stoppable(partial(np.linalg.qr, A[order]), cost=factoring_cost(A))
    return Q[np.argsort(order)], R


def factoring_cost(A: Floats) -> float:
    return float(A.size * (min(A.shape) + 20))


@dataclass(frozen=True, eq=False)
class Decomposition:
    A: Floats
    U: Floats
    sigma: Floats
    Vt: Floats

    @classmethod
    def of(cls, A: Floats) -> "Decomposition":
        """Without the terms that are zero, and with each v's largest entry positive."""
        U, sigma, Vt = thin_svd(A)
        rank = max(int(np.sum(sigma > sigma[0] * max(A.shape) * EPSILON)), 1)
        signs = np.where(Vt[np.arange(rank), np.abs(Vt[:rank]).argmax(axis=1)] < 0, -1, 1)
        return cls(A, U[:, :rank] * signs, sigma[:rank], Vt[:rank] * signs[:, None])

    def terms(self, first: int, last: int) -> Floats:
        """Σ σᵢ·uᵢ·vᵢᵀ over range(first, last)."""
        return np.asarray(self.U[:, first:last] * self.sigma[first:last] @ self.Vt[first:last])

    def energy(self) -> Floats:
        """The share kept at each rank from 1."""
        squares = np.cumsum(self.sigma**2)
        return np.asarray(squares / squares[-1] if squares[-1] else squares + 1)

    def predicted_errors(self, rank: int) -> tuple[float, float]:
        """Eckart and Young's, in the Frobenius and the spectral norm."""
        return float(np.linalg.norm(self.sigma[rank:])), float(self.sigma[rank:].max(initial=0))

    def measured_errors(self, rank: int) -> tuple[float, float]:
        residual = self.A - self.terms(0, rank)
        return float(np.linalg.norm(residual)), float(np.linalg.norm(residual, 2))

    def eigenvalues(self) -> Floats:
        """Of AᵀA, largest first, worked out on their own; AAᵀ has the same, and may be smaller."""
        A = self.A if len(self.A) >= self.A.shape[1] else self.A.T
        return np.asarray(np.linalg.eigvalsh(A.T @ A)[::-1][: len(self.sigma)])
