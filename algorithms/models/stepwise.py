"""Classifiers that learn one step at a time."""

import copy
import time
from collections.abc import Iterator
from typing import Self

from numpy.typing import ArrayLike

from ..arrays import Floats, Indices
from ..progress import checkpoint
from .base import Classifier
from .training_run import Ending, RecordedRun, Step, TrainingRun


class StepwiseClassifier(Classifier):
    """A classifier that trains in steps.

    A subclass writes `steps`, or `start_run` if it has a more compact record of its own.

    Attributes
    ----------
    run : TrainingRun
        The steps made so far.
    step : int
        The number of steps that led to the model in use.
    """

    run: TrainingRun
    step: int

    def steps(self, X: Floats, y: Indices) -> Iterator[Step]:
        """Train in place. Yield once at the start, and then after each step."""
        raise NotImplementedError

    def start_run(self, X: Floats, y: Indices, earlier: Self | None) -> TrainingRun:
        """Return a run at its start, or as far as `earlier`, a fit to the same points, serves."""
        model = type(self)(**self.settings())
        model.classes, model.feature_count = self.classes, self.feature_count
        return RecordedRun(model, model.steps(X, y)).advanced()

    @property
    def converged(self) -> bool:
        """Whether training ended because nothing was left to improve."""
        self.require_fitted()
        return self.run.ending == Ending.CONVERGED

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        self.run = self.start_run(X, y, None)
        self._train(seconds=float("inf"))
        self._go_to(self.run.result_step)

    def fit_in_steps(
        self, X: ArrayLike, y: ArrayLike, seconds: float, earlier: Self | None = None
    ) -> Iterator[Self]:
        """Fit as `fit` does, but yield the model so far: after `seconds`, then less often."""
        points, numbers = self.accept(X, y)
        self.require_two_classes()
        self.run = self.start_run(points, numbers, earlier)
        self._train(seconds)
        if not self.run.finished and self.run.is_slow_to_judge:
            yield self.at_step(self.run.length)
        yield self.at_step(self.run.result_step)
        while not self.run.finished:
            self._train(seconds := min(4 * seconds, 0.25))
            yield self.at_step(self.run.result_step)

    def at_step(self, step: int) -> Self:
        """Return the model as it stood after that many steps."""
        model = copy.copy(self)
        model._go_to(min(step, self.run.length))
        return model

    def _go_to(self, step: int) -> None:
        vars(self).update(self.run.state_at(step), step=step)

    def _train(self, seconds: float) -> None:
        """Train for so long, or somewhat longer if that is likely to finish the run."""
        started, before = time.monotonic(), self.run.share_done
        longest = seconds + min(4 * seconds, 0.25)  # showing a model in between takes time too
        while not self.run.finished:
            checkpoint()
            self.run = self.run.advanced()
            spent, share = time.monotonic() - started, self.run.share_done - before
            if spent >= seconds and spent * (1 - before) >= longest * share:
                break
