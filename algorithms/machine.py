"""A fitted support vector machine for one pair of classes: f(x) = Σ αᵢ·yᵢ·K(xᵢ, x) + b."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats, Indices, Mask
from .kernels import Kernel, PolynomialKernel, RadialKernel
from .models.linear import scores
from .progress import batches

_ON_MARGIN = 1e-3  # libsvm's tolerance for y·f(x)


@dataclass(frozen=True, eq=False)
class Machine:
    """The solution for two classes, of which the second has y = +1."""

    pair: tuple[int, int]
    kernel: Kernel
    X: Floats  # the whole training set, which the machines share
    centre: Floats  # taken off the points before the fit, to spare rounding
    rows: Indices  # the points of the two classes
    y: Floats
    alpha: Floats  # 0 except at the support vectors
    intercept: float  # b for the centred points
    w: Floats | None = None  # where the kernel's features are few enough to write out

    @cached_property
    def is_support(self) -> Mask:
        return self.alpha > 0

    @property
    def vectors(self) -> Floats:
        return self.X[self.rows[self.is_support]]

    @property
    def coefficients(self) -> Floats:
        """α·y for each support vector."""
        return (self.alpha * self.y)[self.is_support]

    @property
    def bias(self) -> float:
        if self.w is None or not self.centre.any():
            return self.intercept
        return float(self.intercept - self.w @ self.centre)

    def scores(self, Q: Floats) -> Floats:
        """Return f at each query."""
        if self.w is not None and isinstance(self.kernel, PolynomialKernel):
            line = np.append(self.w, self.intercept)[None]
            parts = (Q[part] - self.centre for part in batches(len(Q), 500_000 // line.size))
            return np.concatenate([scores(self.kernel.features(it), line)[0] for it in parts])
        vectors, coefficients = self.vectors, self.coefficients
        parts = (Q[part] for part in batches(len(Q), max(30_000 // len(vectors), 16)))
        return np.concatenate([self.kernel(it, vectors) @ coefficients for it in parts]) + self.bias

    def grid_scores(self, xs: Floats, ys: Floats) -> Floats:
        """Return f as ys × xs. A kernel's terms factor over the axes, so that is one product."""
        kernel = self.kernel
        if isinstance(kernel, RadialKernel):
            vectors, coefficients, f = self.vectors, self.coefficients, np.asarray(self.bias)
            for part in batches(len(vectors), 1000):
                across = kernel.profile(xs[:, None] - vectors[part, 0])
                up = kernel.profile(ys[:, None] - vectors[part, 1])
                product = up * coefficients[part] @ across.T
                f = np.add(f, product, out=product)
            return f
        assert self.w is not None
        table = np.zeros((kernel.degree + 1,) * 2)  # the weight of each x₂ⁱ·x₁ʲ
        table[0, 0] = self.intercept
        for term, weight in zip(kernel.terms(2), self.w, strict=True):
            table[term.count(1), term.count(0)] = weight * kernel.factor(term)
        reach = 1e200 ** (1 / kernel.degree)  # beyond it the powers could overflow
        across, up = (
            np.vander(((it - middle) * kernel.gamma**0.5).clip(-reach, reach), len(table), True)
            for it, middle in zip((xs, ys), self.centre, strict=True)
        )
        return up @ table @ across.T

    @cached_property
    def margins(self) -> Floats:
        """y·f(x) for each point: 1 on its margin, and negative on the wrong side."""
        return self.y * self.scores(self.X[self.rows])

    @cached_property
    def slack(self) -> Floats:
        """ξ = max(0, 1 − y·f(x)) for each point."""
        slack = np.zeros(len(self.y))  # only a support vector can have any
        slack[self.is_support] = 1 - self.y[self.is_support] * self.scores(self.vectors)
        return np.where(slack > _ON_MARGIN, slack, 0)

    @property
    def width(self) -> float:
        """2/‖w‖, the distance between the margins in the kernel's space of features."""
        if self.w is None:  # ‖w‖² = Σ α·y·(f(x) − b)
            norm = np.sqrt(np.maximum(self.alpha @ (self.margins - self.y * self.bias), 0))
        else:
            norm = np.hypot.reduce(self.w, initial=0)
        return 2 / float(norm) if norm else np.inf
