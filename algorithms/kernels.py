"""Kernels: dot products in a space of features that need not be written out."""

from dataclasses import dataclass
from math import comb, factorial, prod

import numpy as np

from .arrays import Floats
from .basis import Term, lift, powers, terms_of


@dataclass(frozen=True)
class RadialKernel:
    """K(x, x′) = exp(−γ·‖x − x′‖²)."""

    gamma: float

    def __call__(self, A: Floats, B: Floats) -> Floats:
        from scipy.spatial.distance import cdist  # slow to import, so not at launch

        return self._of_squares(cdist(A, B, "sqeuclidean"))

    def argument(self, A: Floats, B: Floats) -> Floats:
        """Return the distance between each row of A and each row of B."""
        from scipy.spatial.distance import cdist  # slow to import, so not at launch

        return np.asarray(cdist(A, B))

    def profile(self, distance: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return self._of_squares(np.square(distance))

    def _of_squares(self, squares: Floats) -> Floats:
        cutoff = 200 / self.gamma  # the kernel is as good as 0 beyond it
        return np.asarray(np.exp(-self.gamma * np.minimum(squares, cutoff)))

    def radius(self, value: float) -> float:
        """Return the distance at which the kernel has fallen to a value."""
        return float(np.sqrt(-np.log(value) / self.gamma))


@dataclass(frozen=True)
class PolynomialKernel:
    """K(x, x′) = (γ·x·x′ + r)ᵈ. The defaults give the linear kernel."""

    gamma: float = 1
    constant: float = 0
    degree: int = 1

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return self.profile(self.argument(A, B))

    def argument(self, A: Floats, B: Floats) -> Floats:
        """Return the dot product of each row of A with each row of B."""
        return A @ B.T

    def profile(self, product: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return (self.gamma * product + self.constant) ** self.degree

    def term_count(self, features: int) -> int:
        return comb(features + self.degree, self.degree) - 1

    def terms(self, features: int) -> list[Term]:
        return terms_of(str(self.degree), features, points=0)

    def factor(self, term: Term) -> float:
        """Return the multiple of a term of √γ·x that is a feature, by the multinomial theorem."""
        rest = self.degree - len(term)
        repeats = factorial(rest) * prod(factorial(power) for _, power in powers(term))
        return float(np.sqrt(factorial(self.degree) / repeats * self.constant**rest))

    def features(self, X: Floats) -> Floats:
        """Return φ(x), such that K(x, x′) = φ(x)·φ(x′) + rᵈ. A bias absorbs the constant."""
        if self.degree == 1:
            return np.asarray(X * np.sqrt(self.gamma))
        terms = self.terms(X.shape[1])
        factors = [self.factor(term) for term in terms]
        return np.asarray(lift(X * np.sqrt(self.gamma), terms) * factors)


Kernel = RadialKernel | PolynomialKernel
LINEAR = PolynomialKernel()
