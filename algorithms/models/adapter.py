"""Runs a scikit-learn estimator as one of our classifiers."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Indices
from ..errors import NoModel
from ..libraries import load_scikit_learn
from ..progress import batches, checkpoint
from ..stoppable import stoppable
from .base import Classifier


class Adapter(Classifier):
    """A classifier that gives an estimator's answers on the same features and settings."""

    most_points: ClassVar[int] = 1_000_000

    @abstractmethod
    def build(self) -> Any:
        """Return the estimator. Its import is slow the first time."""

    @abstractmethod
    def cost(self, points: int) -> float:
        """Return roughly the most operations that the fit can take; raise NoModel past a limit."""

    def learn(self, X: Floats, y: Indices) -> None:
        cost = self.checked_cost(X)
        self.prepare(X)
        self.train(self.encoded(X), y, cost)

    def checked_cost(self, X: Floats) -> float:
        """Return the cost of a fit to the points; raise NoModel if there can be no fit."""
        self.require_two_classes()
        self.require_spread(X)
        if len(X) > self.most_points:
            raise NoModel(f"{self.title} takes up to {self.most_points:,} training points.")
        load_scikit_learn()
        return self.cost(len(X))

    def train(self, X: Floats, y: Indices, cost: float) -> None:
        self.estimator, self.stopped = fit_estimator(self.build(), X, y, cost)

    def prepare(self, X: Floats) -> None:
        """Work out from the training points whatever `encoded` and `build` need."""

    def encoded(self, Q: Floats) -> Floats:
        """Return the points in a form that spares the estimator rounding, and changes no answer."""
        return Q

    def batch_size(self) -> int:
        return min(8192, 2_000_000 // self.feature_count)

    def decide(self, Q: Floats) -> Indices:
        winners = np.empty(len(Q), np.intp)
        for part in batches(len(Q), self.batch_size()):
            winners[part] = self.estimator.predict(self.encoded(Q[part]))
        return winners


def fit_estimator(estimator: Any, X: Floats, y: Indices | None, cost: float) -> tuple[Any, bool]:
    """Return the fitted estimator, and whether its fit was stopped before it converged."""
    checkpoint()
    return stoppable(partial(_fit, estimator, X, y), cost)


@contextmanager
def quietly() -> Iterator[None]:
    """Silence those of scikit-learn's warnings that a fit to clicked points sets off."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the caller says it in our own words
        warnings.filterwarnings("ignore", "The number of unique classes")  # usual after few clicks
        yield


def _fit(estimator: Any, X: Floats, y: Indices | None) -> tuple[Any, bool]:
    with quietly():
        estimator.fit(X, y)
    limit = getattr(estimator, "max_iter", np.inf)
    return estimator, bool(np.max(getattr(estimator, "n_iter_", 0)) >= limit)
