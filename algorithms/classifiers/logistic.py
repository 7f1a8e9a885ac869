"""Logistic regression: minimise C·Σ −log P(y | x) + ½‖w‖², by Newton's method."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices
from ..low_rank import factoring_cost
from ..models.linear import LinearClassifier, penalty_parameter, scores
from ..models.source import Source, call
from ..solvers.newton import log_softmax, minimise_loss
from ..stoppable import stoppable


def sigmoid(f: Floats) -> Floats:
    """Return 1 / (1 + e^−f), without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -f)))


def logistic_loss(X: Floats, y: Indices, w: Floats, b: float, c: float) -> float:
    """Return the loss that the fit minimises, for two classes with the labels 0 and 1.

    >>> round(logistic_loss(np.array([[-1], [1]]), np.array([0, 1]), np.zeros(1), 0, c=1), 3)
    1.386
    """
    p = sigmoid(X @ w + b)  # P(y = 1 | x)
    cross_entropy = -np.sum(np.log(np.where(y == 1, p, 1 - p)))
    return float(c * cross_entropy + w @ w / 2)


@dataclass(eq=False)
class Logistic(LinearClassifier):
    """Classify by a linear score, which the logistic function turns into a probability.

    For two classes, the fit minimises `logistic_loss`. With more, each class has a score of its
    own, and softmax takes the place of the logistic function.

    Parameters
    ----------
    c : float, default=10
        C, the weight of the loss against ½‖w‖². Higher fits the training points more closely.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    weights : ndarray of shape (features + 1,) or (classes, features + 1)
        (w, b) for two classes; with more, one such row for each class.
    stopped : bool
        Whether a limit on iterations ended the fit before it converged.

    Examples
    --------
    >>> model = Logistic().fit([[0], [1], [3], [4]], ["a", "a", "b", "b"])
    >>> model.predict([[1.9], [2.1]]).tolist()
    ['a', 'b']
    """

    title = "Logistic regression"
    summary = "A straight boundary, with a probability that grows away from it"
    wants_standardising = True

    c: float = penalty_parameter()

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        self.require_spread(X)
        W, self.stopped = stoppable(partial(minimise_loss, X, y, self.c), cost=factoring_cost(X))
        self.use(W)

    def scores(self, Q: Floats) -> Floats:
        """Return w·x + b as queries × classes."""
        return scores(Q, self.discriminants).T

    def log_odds(self, Q: Floats, c: int) -> Floats:
        """Return log(P / (1 − P)) for the class at this index. Its sigmoid is P."""
        f = scores(Q, self.discriminants)
        return np.asarray(f[c] - np.logaddexp.reduce(np.delete(f, c, axis=0)))

    def probabilities(self, Q: Floats) -> Floats:
        """Return the probability of each class at each query.

        Parameters
        ----------
        Q : ndarray of shape (queries, features)
            The query points.

        Returns
        -------
        ndarray of shape (queries, classes)
            Rows that sum to 1, in the order of `classes`.

        Examples
        --------
        >>> Logistic().fit([[0], [4]], [0, 1]).probabilities(np.array([[2.0]])).round(3)
        array([[0.5, 0.5]])
        """
        return np.exp(log_softmax(scores(Q, self.discriminants))).T

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Return `probabilities` for any table of queries."""
        return self.probabilities(self.as_queries(Q))

    def source_for_script(self) -> Source:
        # The default solver stops well short of the minimum.
        solver = "newton-cholesky" if self.discriminants.size < 1000 else "newton-cg"
        return call("sklearn.linear_model.LogisticRegression", C=self.c, solver=solver, tol=1e-8)
