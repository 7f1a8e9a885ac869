"""Support vector machines: one for each pair of classes, and the class that wins most pairs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Indices
from ..errors import NoModel
from ..models.adapter import Adapter, fit_estimator
from ..models.base import Classifier
from ..models.linear import FixedLinear, penalty_parameter, scores
from ..models.parameters import Value, parameter
from ..models.source import Source, call
from ..progress import batches
from ..solvers.max_margin import widest_margin
from ..stoppable import QUICK, stoppable

_DECADES = tuple(float(f"{n}e{power}") for power in range(-3, 2) for n in (1, 2, 5))
_FEW_DIMENSIONS = 200  # up to here, a linear SVM is solved by an interior-point method
_MOST_KERNEL_WORK = 1e11  # points² × features
_MOST_SOLVER_WORK = 1e10  # libsvm's iterations × points


@dataclass(eq=False)
class SVM(Adapter):
    """Classify by the boundary with the widest margin, straight or curved by a kernel.

    Parameters
    ----------
    gamma : float or "scale", default="scale"
        γ in the kernel exp(−γ·‖x − x′‖²). "scale" is 1 / (features × their variance).
    kernel : {"rbf", "linear"}, default="rbf"
        Radial basis functions, or a straight boundary.
    c : float, default=10
        C, the weight of the loss against ½‖w‖². Higher fits the training points more closely.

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
        "Straight, or curved by radial basis functions.",
        choices=("rbf", "linear"),
        titles=("RBF", "Linear"),
        shown="always",
    )
    c: float = penalty_parameter()

    def uses(self, name: str) -> bool:
        return name != "gamma" or self.kernel == "rbf"

    def settings_in_use(self) -> dict[str, Value]:
        return self.settings() | ({"gamma": self._gamma} if hasattr(self, "_gamma") else {})

    def cost(self, points: int) -> float:
        work = points**2 * self.feature_count
        if work > _MOST_KERNEL_WORK:
            raise NoModel(
                f"For the SVM, points² × features may come to {_MOST_KERNEL_WORK:.0e}, and here it "
                f"is {work:.1e}; use fewer points or features."
            )
        return work

    def prepare(self, X: Floats) -> None:
        self._centre = np.median(X, axis=0)
        is_automatic = isinstance(self.gamma, str)
        self._gamma = (
            1 / max(X.shape[1] * float(X.var()), 1e-250) if is_automatic else float(self.gamma)
        )

    def encoded(self, Q: Floats) -> Floats:
        return Q - self._centre  # neither kernel's answer depends on the origin

    def build(self) -> Any:
        from sklearn.svm import SVC

        return SVC(C=self.c, kernel=self.kernel, gamma=self._gamma)

    def train(self, X: Floats, y: Indices, cost: float) -> None:
        if self.kernel == "linear" and min(X.shape) <= _FEW_DIMENSIONS:
            solve = partial(_linear_pairs, X, y, self.c)
            self._lines, self._support, self.stopped = stoppable(solve, X.size * min(X.shape))
            return
        # Most fits end long before their limit, so a short try spares them the child process.
        tries = [QUICK / 10] if cost < QUICK / 30 else []
        for work in (*tries, _MOST_SOLVER_WORK):
            svc = self.build().set_params(max_iter=int(work / max(len(X), 200)))
            self.estimator, self.stopped = fit_estimator(svc, X, y, cost + 5 * work)
            if not self.stopped:
                break
        self._support = np.asarray(self.estimator.support_, np.intp)
        if self.kernel == "linear":
            lines = np.column_stack([self.estimator.coef_, self.estimator.intercept_])
            self._lines = self._score_sign * lines

    @property
    def _score_sign(self) -> int:
        return 1 if len(self.classes) == 2 else -1  # scikit-learn turns it round for two classes

    @property
    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.classes)), 2))

    def batch_size(self) -> int:
        return min(8192, 30_000_000 // (len(self._support) * (self.feature_count + 10)))

    def decide(self, Q: Floats) -> Indices:
        if self.kernel == "rbf":
            return super().decide(Q)
        return np.asarray(self._wins(Q).argmax(axis=0))

    def _wins(self, Q: Floats) -> NDArray[np.uint16]:
        """Return how many of the linear machines each class wins, as classes × queries."""
        wins = np.zeros((len(self.classes), len(Q)), np.uint16)
        for part in batches(len(Q), 500_000 // max(self._lines.shape)):
            f = scores(self.encoded(Q[part]), self._lines)
            for (i, j), second_wins in zip(self._pairs, f > 0, strict=True):
                wins[i, part] += ~second_wins
                wins[j, part] += second_wins
        return wins

    def decision_function(self, Q: ArrayLike) -> Floats:
        """Return `margin_scores` for two classes; with more, the pairs that each class wins."""
        queries = self.as_queries(Q)
        if len(self.classes) == 2:
            return self.margin_scores(queries)
        if self.kernel == "rbf":
            return np.asarray(self.estimator.decision_function(self.encoded(queries)))
        return self._wins(queries).T.astype(np.float64)

    def source_for_script(self) -> Source:
        shape = {"gamma": self.gamma} if self.kernel == "rbf" else {"tol": 1e-6}
        return call("sklearn.svm.SVC", C=self.c, kernel=self.kernel, **shape)

    def simplest(self) -> Classifier:
        if self.kernel != "linear" or len(self.classes) > 2:
            return self
        w, b = self._lines[0, :-1], self._lines[0, -1]
        return FixedLinear.like(self, np.outer([0, 1], np.append(w, b - w @ self._centre)))

    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """Yield the score of each pair of classes on a grid, for a model of two features.

        A kernel is a product or a sum over the two axes, so a grid is one matrix product.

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
        x, y = xs[:, None] - self._centre[0], ys[:, None] - self._centre[1]
        if self.kernel == "linear":
            for (i, j), (w1, w2, b) in zip(self._pairs, self._lines, strict=True):
                yield i, j, w1 * x.T + (w2 * y + b)
            return
        svc, cutoff = self.estimator, (200 / self._gamma) ** 0.5  # the kernel is 0 beyond it
        owner = np.arange(len(self.classes)).repeat(svc.n_support_)
        for (i, j), b in zip(self._pairs, svc.intercept_, strict=True):
            alpha = np.r_[svc.dual_coef_[j - 1, owner == i], svc.dual_coef_[i, owner == j]]
            vectors, f = svc.support_vectors_[(owner == i) | (owner == j)], np.asarray(b)
            for part in batches(len(alpha), 1000):
                gaps = x - vectors[part, 0], y - vectors[part, 1]
                across, up = (np.exp(-self._gamma * d.clip(-cutoff, cutoff) ** 2) for d in gaps)
                f = f + up * alpha[part] @ across.T
            yield i, j, self._score_sign * f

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
        if self.kernel == "linear":
            return np.asarray(scores(self.encoded(Q), self._lines)[0])
        parts = (self.encoded(Q[part]) for part in batches(len(Q), self.batch_size()))
        return np.concatenate([self.estimator.decision_function(part) for part in parts])


def _linear_pairs(X: Floats, y: Indices, c: float) -> tuple[Floats, Indices, bool]:
    """Return each pair's (w, b), the support vectors' rows, and whether any fit was stopped."""
    lines, is_support, stopped = [], np.zeros(len(X), bool), False
    for i, j in combinations(range(y.max() + 1), 2):
        rows = (y == i) | (y == j)
        line, holds_line, was_stopped = widest_margin(X[rows], np.where(y[rows] == j, 1.0, -1.0), c)
        lines.append(line)
        is_support[rows] |= holds_line
        stopped |= was_stopped
    return np.array(lines), np.flatnonzero(is_support), stopped
