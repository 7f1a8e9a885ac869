"""Linear classifiers that learn one update at a time, so that a run can be watched and replayed."""

import copy
import time
from abc import abstractmethod
from collections.abc import Iterator
from typing import Self

from numpy.typing import ArrayLike

from ..accelerated.update_log import Trace
from ..arrays import Floats, Indices
from ..progress import checkpoint
from .linear import LinearClassifier

_SLOW_TO_JUDGE = 100_000_000  # updates × points; the latest weights are then shown first


class StepwiseClassifier(LinearClassifier):
    """A run that has not converged predicts with the best weights that it has seen."""

    passes: int  # the limit; a parameter of the subclass
    trace: Trace
    step: int  # the number of updates that led to the weights in use

    @property
    def converged(self) -> bool:
        self.require_fitted()
        return self.trace.converged

    @property
    def finished(self) -> bool:
        return self.converged or self.trace.passes >= self.passes

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        self.trace = self.begin(X, y)
        self._train(until=float("inf"))
        self._keep_best()

    def fit_in_steps(
        self, X: ArrayLike, y: ArrayLike, seconds: float, earlier: Self | None = None
    ) -> Iterator[Self]:
        """Fits like `fit`, but yields the model so far: after `seconds`, then less and less often.

        `earlier`, a run on the same points, is carried on if only its pass limit differs.
        """
        points, numbers = self.accept(X, y)
        self.require_two_classes()
        if earlier is not None and earlier.settings() | {"passes": self.passes} == self.settings():
            self.trace = earlier.trace.first(self.passes)
        else:
            self.trace = self.begin(points, numbers)
        self._train(until=time.monotonic() + seconds)
        if not self.finished and self.trace.updates * len(points) > _SLOW_TO_JUDGE:
            yield self.at_step(self.trace.updates)
        while True:
            self._keep_best()
            yield copy.copy(self)
            if self.finished:
                return
            seconds = min(2 * seconds, 0.25)
            self._train(until=time.monotonic() + seconds)

    def at_step(self, step: int) -> Self:
        """The model as it stood after that many updates."""
        model = copy.copy(self)
        model.step, model.discriminants = step, self.trace.weights_after(step)
        return model

    def _train(self, until: float) -> None:
        while not self.finished:
            checkpoint()
            self.trace = self.next_pass(self.trace)
            if time.monotonic() >= until:
                break

    def _keep_best(self) -> None:
        self.step = self.trace.updates if self.converged else self.trace.best.step
        self.discriminants = self.trace.weights_after(self.step)

    @abstractmethod
    def begin(self, X: Floats, y: Indices) -> Trace: ...

    @abstractmethod
    def next_pass(self, trace: Trace) -> Trace: ...
