"""Least-squares polynomials, by way of polynomials that are orthogonal over the points.

Powers of x are nearly parallel, so their normal equations fail by degree ten. Orthogonalising each
new term against the earlier ones (Arnoldi's method) is stable, and fits every degree at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_points
from .errors import Refusal
from .models.base import Model
from .models.family import Family
from .models.parameters import parameter
from .solvers.ridge import RidgeProblem

MAX_DEGREE = 20
RIDGES = (0, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10, 100, 1000)


@dataclass(eq=False)
class Polynomial(Model):
    """Fit the polynomial with the least squared error, plus any ridge penalty.

    Parameters
    ----------
    degree : int, default=1
        The highest power of x.
    ridge : float, default=0
        λ in Σ residual² + λ·Σ wⱼ². The wⱼ weigh t, t², …, where t is x scaled so that the points
        span −1 to 1. The constant is not penalised.

    Attributes
    ----------
    reached : int
        The degree in use, which is lower if the points fix no more.

    Examples
    --------
    >>> Polynomial(degree=2).fit([0, 1, 2], [1, 2, 5]).predict([3]).round(9).tolist()
    [10.0]
    """

    title = "Curve fitting"
    summary = "The polynomial with the least squared error in the feature up"
    family = Family.REGRESSION

    degree: int = parameter(
        1,
        "Degree",
        "The highest power of x.",
        high=MAX_DEGREE,
        main=True,
        stops=tuple(range(MAX_DEGREE + 1)),
    )
    ridge: float = parameter(
        0.0,
        "Ridge λ",
        "Adds λ times the squared coefficients to the squared error, which calms the curve.",
        stops=RIDGES,
        shown="always",
    )

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        if np.ndim(x) != 1 or np.shape(x) != np.shape(y) or np.size(x) == 0:
            raise Refusal("x and y must be lists of numbers, of one length and not empty.")
        xs, ys = as_points(np.column_stack([x, y]), "(x, y)").T
        self._centre, self._half = (xs.max() + xs.min()) / 2, np.ptp(xs) / 2 or 1
        t, n = (xs - self._centre) / self._half, len(xs)
        self._t, self._y = t, ys
        terms, self._recurrence = np.ones((self.degree + 1, n)), list[Floats]()
        for known in range(1, min(self.degree + 1, len(np.unique(t)))):
            term, parts = t * terms[known - 1], np.zeros(known + 1)
            for _ in range(2):  # the second round removes what rounding left
                overlap = terms[:known] @ term / n
                term, parts[:known] = term - overlap @ terms[:known], parts[:known] + overlap
            parts[known] = np.sqrt(np.mean(term**2))
            if parts[known] < 1e-13:
                break
            terms[known] = term / parts[known]
            self._recurrence.append(parts)
        self._weights = terms[: self.reached + 1] @ ys / n
        if self.ridge:
            problem, size = self._ridge_problem(), self.degree + 1
            fits = (problem.solve(self.ridge, degree)[0] for degree in range(size))
            self._ridge_weights = np.array([np.pad(w, (0, size - len(w))) for w in fits])
        return self

    @property
    def reached(self) -> int:
        """The degree in use: points at m different x allow m − 1 at most, without a penalty."""
        return self.degree if self.ridge else len(self._recurrence)

    @property
    def scaling(self) -> tuple[float, float]:
        """The centre c and the half-width h of the points' x, for t = (x − c) / h."""
        return float(self._centre), float(self._half)

    def ridge_path(self, strengths: ArrayLike) -> Floats:
        """Return a row of the weights of 1, t, t² … for each positive λ."""
        return self._ridge_problem().solve(strengths, self.degree)

    def _ridge_problem(self) -> RidgeProblem:
        return RidgeProblem(np.vander(self._t, self.degree + 1, increasing=True)[:, 1:], self._y)

    def predict(self, x: ArrayLike) -> Floats:
        return np.asarray(self.every_degree(x)[-1])

    heights = predict

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        return range(max(min(points, MAX_DEGREE + 1), 1))

    def sweep_losses(self, X: Floats, y: Floats, values: Sequence[float]) -> Floats:
        squares = rms(self.every_degree(X) - y) ** 2
        return np.pad(squares, (0, len(values) - len(squares)), constant_values=np.nan)

    def every_degree(self, x: ArrayLike) -> Floats:
        """Return a row of heights for the best polynomial of each degree from 0."""
        t = (np.asarray(x, float) - self._centre) / self._half
        if self.ridge:
            with np.errstate(over="ignore", invalid="ignore"):
                powers = _bounded(np.vander(t, self.degree + 1, increasing=True))
            return np.asarray(self._ridge_weights @ powers.T)
        terms = np.ones((self.reached + 1, len(t)))
        with np.errstate(over="ignore", invalid="ignore"):
            for known, parts in enumerate(self._recurrence, start=1):
                term = (t * terms[known - 1] - parts[:-1] @ terms[:known]) / parts[-1]
                terms[known] = _bounded(term)
        return np.asarray((terms * self._weights[:, None]).cumsum(axis=0))

    def coefficients(self) -> tuple[float, Floats]:
        """Return c and the weights of 1, (x − c), (x − c)² …, for showing at low degrees.

        Far from the origin, powers of x itself would cancel each other to many digits.
        """
        is_remote = abs(self._centre) > self._half
        c = round(float(self._centre), -int(np.floor(np.log10(self._half)))) if is_remote else 0.0
        x = self._centre + self._half * np.cos(np.linspace(0, np.pi, 2 * self.reached + 2))
        found = np.polynomial.Polynomial.fit(x - c, self.predict(x), self.reached).convert().coef
        return c, np.pad(np.asarray(found, float), (0, self.reached + 1 - len(found)))


def _bounded(terms: Floats) -> Floats:
    """Return terms whose sums stay finite, however far from the points they are taken."""
    return np.nan_to_num(terms).clip(-1e50, 1e50)


def rms(residuals: Floats) -> Floats:
    return np.asarray(np.sqrt(np.mean(residuals**2, axis=-1)))
