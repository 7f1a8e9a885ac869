"""Support vector machines: one for each pair of classes, and the class that wins most pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..accelerated.radial_slice import RadialSlice
from ..arrays import Floats, Indices
from ..errors import NoModel
from ..geometry.plane import Plane
from ..kernels import LINEAR, Kernel, PolynomialKernel, RadialKernel
from ..machine import Machine
from ..models.adapter import Adapter, fit_estimator
from ..models.base import Classifier
from ..models.linear import FixedLinear, penalty_parameter, scores
from ..models.parameters import Value, parameter
from ..models.source import Source, call
from ..progress import batches
from ..solvers.max_margin import widest_margin
from ..stoppable import QUICK, stoppable

_DECADES = tuple(float(f"{n}e{power}") for power in range(-3, 2) for n in (1, 2, 5))
_FEW_DIMENSIONS = 200  # up to here, a kernel's features go to an interior-point method
_LARGEST_POLYNOMIAL = 1e26  # of K(x, x); beyond it, rounding in the high terms outweighs the low
_MOST_KERNEL_WORK = 1e11  # points² × features
_MOST_SOLVER_WORK = 1e10  # libsvm's iterations × points

Solution = tuple[Floats, float, Floats | None]  # α, b, and w where it is written out


@dataclass(eq=False)
class SVM(Adapter):
    """Classify by the boundary with the widest margin, straight or curved by a kernel.

    Parameters
    ----------
    gamma : float or "scale", default="scale"
        γ in the kernel. "scale" is 1 / (features × their variance).
    kernel : {"rbf", "linear", "poly"}, default="rbf"
        exp(−γ·‖x − x′‖²), x·x′ or (γ·x·x′ + r)ᵈ.
    c : float, default=10
        C, the weight of the loss against ½‖w‖². Higher fits the training points more closely.
    degree : int, default=3
        d in the polynomial kernel, from 1 to 8.
    coef0 : float, default=1
        r in the polynomial kernel. At 0, only the terms of the full degree are left.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    stopped : bool
        Whether a limit on iterations ended the fit before it converged.

    Examples
    --------
    >>> model = SVM(kernel="linear").fit([[0], [1], [3], [9]], ["a", "a", "b", "b"])
    >>> model.predict([[1.9], [2.1]]).tolist()
    ['a', 'b']
    """

    title = "SVM"
    summary = "The boundary with the widest margin, held by its support vectors"
    wants_standardising = may_be_linear = True
    most_points = 10_000

    gamma: float | str = parameter(
        "scale",
        "γ",
        "Higher bends the boundary more tightly. Automatic is 1 / (features × their variance).",
        low=1e-250,
        high=1e250,
        main=True,
        stops=_DECADES,
        automatic=True,
    )
    kernel: str = parameter(
        "rbf",
        "Kernel",
        "Straight, or curved by radial basis functions or by a polynomial.",
        choices=("rbf", "linear", "poly"),
        titles=("RBF", "Linear", "Polynomial"),
        shown="always",
    )
    c: float = penalty_parameter(main=True)
    degree: int = parameter(
        3, "Degree", "d in (γ·x·x′ + r)ᵈ.", low=1, high=8, main=True, stops=tuple(range(1, 9))
    )
    coef0: float = parameter(
        1.0, "Constant", "r in (γ·x·x′ + r)ᵈ. Higher favours the terms of low degree."
    )

    def uses(self, name: str) -> bool:
        if name in ("degree", "coef0"):
            return self.kernel == "poly"
        return name != "gamma" or self.kernel != "linear"

    def settings_in_use(self) -> dict[str, Value]:
        return self.settings() | ({"gamma": self._gamma} if hasattr(self, "_gamma") else {})

    def cost(self, points: int) -> float:
        work = points**2 * self.feature_count
        if work > _MOST_KERNEL_WORK:
            raise NoModel(
                f"For the SVM, points² × features may come to {_MOST_KERNEL_WORK:,.0f}, and here "
                f"it is {work:,}; use fewer points or features."
            )
        return work

    def prepare(self, X: Floats) -> None:
        if isinstance(self.gamma, str):
            self._gamma = 1 / max(X.shape[1] * float(X.var()), 1e-250)
        else:
            self._gamma = self.gamma
        self._kernel: Kernel = LINEAR if self.kernel == "linear" else RadialKernel(self._gamma)
        self._centre = np.median(X, axis=0)
        if self.kernel == "poly":
            self._kernel = PolynomialKernel(self._gamma, self.coef0, self.degree)
            self._centre = np.zeros(X.shape[1])  # this kernel alone depends on the origin
            with np.errstate(over="ignore"):
                largest = self._kernel.profile(np.square(X).sum(axis=1)).max()
            if largest > _LARGEST_POLYNOMIAL:
                raise NoModel(
                    f"The polynomial kernel passes {_LARGEST_POLYNOMIAL:.0e} on these points, too "
                    "large to fit; standardise them, or lower γ or the degree."
                )
        self._points = X.copy()

    def encoded(self, Q: Floats) -> Floats:
        return Q - self._centre

    def build(self) -> Any:
        from sklearn.svm import SVC

        return SVC(
            C=self.c, kernel=self.kernel, gamma=self._gamma, degree=self.degree, coef0=self.coef0
        )

    def train(self, X: Floats, y: Indices, cost: float) -> None:
        pairs = list(combinations(range(len(self.classes)), 2))
        if (features := self._few_features(X)) is None:
            self._fit_libsvm(X, y, cost)
            solutions = [self._libsvm_solution(y, *pair) for pair in pairs]
        else:
            solve = partial(_widest_margins, features, y, pairs, self.c)
            solutions, self.stopped = stoppable(solve, features.size * min(features.shape))
        self._machines: list[Machine] = []
        for pair, solution in zip(pairs, solutions, strict=True):
            rows, signs = _members(y, pair)
            self._machines.append(
                Machine(pair, self._kernel, self._points, self._centre, rows, signs, *solution)
            )
        self._support = np.unique(np.concatenate([m.rows[m.is_support] for m in self._machines]))
        lines = [np.append(m.w, m.intercept) for m in self._machines if m.w is not None]
        self._lines = np.array(lines) if lines else None

    def _few_features(self, X: Floats) -> Floats | None:
        """Return the kernel's features of the points, if the interior-point method suits them."""
        kernel = self._kernel
        if isinstance(kernel, RadialKernel):
            return None
        size = min(X.shape) if kernel.degree == 1 else kernel.term_count(X.shape[1])
        return kernel.features(X) if size <= _FEW_DIMENSIONS else None

    def _fit_libsvm(self, X: Floats, y: Indices, cost: float) -> None:
        # Most fits end long before their limit, so a short try spares them the child process.
        tries = [QUICK / 10] if cost < QUICK / 30 else []
        for work in (*tries, _MOST_SOLVER_WORK):
            svc = self.build().set_params(max_iter=int(work / max(len(X), 200)))
            self.estimator, self.stopped = fit_estimator(svc, X, y, cost + 5 * work)
            if not self.stopped:
                break

    def _libsvm_solution(self, y: Indices, i: int, j: int) -> Solution:
        svc, count = self.estimator, len(self.classes)
        sign = 1 if count == 2 else -1  # scikit-learn turns the score round for two classes
        coefficients, owner = np.zeros(len(y)), y[svc.support_]
        for own, row in ((i, j - 1), (j, i)):
            coefficients[svc.support_[owner == own]] = sign * svc.dual_coef_[row, owner == own]
        place = i * (2 * count - i - 1) // 2 + j - i - 1  # of the pair, among all pairs
        w = coefficients[svc.support_] @ svc.support_vectors_ if self.kernel == "linear" else None
        alpha = np.abs(coefficients[_members(y, (i, j))[0]])
        return alpha, sign * float(svc.intercept_[place]), w

    def batch_size(self) -> int:
        return min(8192, 30_000_000 // (len(self._support) * (self.feature_count + 10)))

    def decide(self, Q: Floats) -> Indices:
        if self._lines is not None:
            return np.asarray(self._wins(Q).argmax(axis=0))
        if self.kernel != "rbf" or len(self.classes) > 2 or len(Q) == 0:
            return super().decide(Q)
        # Our own sum is quicker than libsvm's, which settles whatever rounding could turn.
        (machine,) = self._machines
        f = machine.scores(Q)
        winners = (f > 0).astype(np.intp)
        is_close = np.abs(f) <= 1e-6 * max(machine.alpha.sum(), 1)
        winners[is_close] = super().decide(Q[is_close])
        return winners

    def _wins(self, Q: Floats) -> NDArray[np.uint16]:
        """Return how many of the machines each class wins, as classes × queries."""
        assert self._lines is not None and isinstance(self._kernel, PolynomialKernel)
        wins = np.zeros((len(self.classes), len(Q)), np.uint16)
        for part in batches(len(Q), 500_000 // max(self._lines.shape)):
            f = scores(self._kernel.features(self.encoded(Q[part])), self._lines)
            for machine, second_wins in zip(self._machines, f > 0, strict=True):
                i, j = machine.pair
                wins[i, part] += ~second_wins
                wins[j, part] += second_wins
        return wins

    def decision_function(self, Q: ArrayLike) -> Floats:
        """Return `margin_scores` for two classes; with more, the pairs that each class wins."""
        queries = self.as_queries(Q)
        if len(self.classes) == 2:
            return self.margin_scores(queries)
        if self._lines is None:
            return np.asarray(self.estimator.decision_function(self.encoded(queries)))
        return self._wins(queries).T.astype(np.float64)

    def source_for_script(self) -> Source:
        shape = {name: getattr(self, name) for name in ("gamma", "degree", "coef0")}
        used = {name: value for name, value in shape.items() if self.uses(name)}
        precision = {} if self.kernel == "rbf" else {"tol": 1e-6}
        return call("sklearn.svm.SVC", C=self.c, kernel=self.kernel, **used, **precision)

    def simplest(self) -> Classifier:
        if self.kernel != "linear" or len(self.classes) > 2:
            return self
        (machine,) = self._machines
        assert machine.w is not None
        return FixedLinear.like(self, np.outer([0, 1], np.append(machine.w, machine.bias)))

    def on_plane(self, plane: Plane) -> Classifier | None:
        return RadialSlice(self, plane) if self.kernel == "rbf" and plane.is_square else None

    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """Yield the score of each pair of classes on a grid, for a model of two features.

        Parameters
        ----------
        xs, ys : ndarray
            The grid's coordinates along the two features.

        Yields
        ------
        first, second : int
            The two classes, as indices into `classes`.
        scores : ndarray of shape (len(ys), len(xs))
            Positive where the second class wins.

        Examples
        --------
        >>> model = SVM().fit([[0, 0], [2, 0]], [0, 1])
        >>> first, second, scores = next(model.pairwise_scores(np.array([0.0, 2.0]), np.zeros(1)))
        >>> first, second, scores.round(2)
        (0, 1, array([[-1.,  1.]]))
        """
        for machine in self._machines:
            yield *machine.pair, machine.grid_scores(xs, ys)

    def machines(self) -> Sequence[Machine]:
        """Return the solution for each pair of classes.

        Returns
        -------
        sequence of Machine
            Each has its points' `rows`, `alpha` and `slack`, its `bias`, and the margin's `width`.

        Examples
        --------
        >>> (machine,) = SVM(kernel="linear").fit([[0], [1], [3]], [0, 0, 1]).machines()
        >>> machine.alpha.round(3), round(machine.width, 3)
        (array([0. , 0.5, 0.5]), 2.0)
        """
        return self._machines

    def support_rows(self) -> Indices:
        """Return the support vectors, which are the points that hold the boundary in place.

        Returns
        -------
        ndarray of int
            The points' rows in the training set.

        Examples
        --------
        >>> SVM(kernel="linear").fit([[0], [1], [3], [9]], [0, 0, 1, 1]).support_rows()
        array([1, 2])
        """
        return self._support

    def margin_scores(self, Q: Floats) -> Floats:
        """Return the score of a two-class model at each query.

        Parameters
        ----------
        Q : ndarray of shape (queries, features)
            The query points.

        Returns
        -------
        ndarray of shape (queries,)
            0 on the boundary, and ±1 on the margins.

        Examples
        --------
        >>> model = SVM(kernel="linear").fit([[1], [3]], [0, 1])
        >>> model.margin_scores(np.array([[1.0], [4.0]])).round(3)
        array([-1.,  2.])
        """
        return self._machines[0].scores(Q)


def _members(y: Indices, pair: tuple[int, int]) -> tuple[Indices, Floats]:
    """Return the rows of two classes, and their labels as −1 and +1."""
    rows = np.flatnonzero((y == pair[0]) | (y == pair[1]))
    return rows, np.where(y[rows] == pair[1], 1.0, -1.0)


def _widest_margins(
    X: Floats, y: Indices, pairs: list[tuple[int, int]], c: float
) -> tuple[list[Solution], bool]:
    """Return each pair's solution, and whether any fit was stopped."""
    solutions, stopped = list[Solution](), False
    for pair in pairs:
        rows, signs = _members(y, pair)
        line, alpha, was_stopped = widest_margin(X[rows], signs, c)
        solutions.append((alpha, float(line[-1]), line[:-1]))
        stopped |= was_stopped
    return solutions, stopped
