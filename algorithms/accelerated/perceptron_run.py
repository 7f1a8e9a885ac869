"""The record of a perceptron run: a few bytes an update, from which the weights are replayed."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..models.parameters import Value
from ..models.training_run import Ending, Step, TrainingRun
from ..progress import batches
from .best_weights import Best, Pocket
from .perceptron_passes import Passes

MOST_PASSES = 1_000_000
_CELLS = 1_000_000  # in one batch of work
_MOST_PLOTTED = 400  # updates
_SLOW_TO_JUDGE = 100_000_000  # updates × points


@dataclass(frozen=True, kw_only=True)
class Update(Step):
    """One step of the arithmetic. `before` and `after` have a row (w, b) for each class."""

    pass_number: int  # from 1
    x: Floats  # with the constant 1 appended
    true: int
    rival: int
    before: Floats
    after: Floats


@dataclass(eq=False)
class _Pass:
    updates_before: int
    start: Floats
    rows: NDArray[np.int32]
    rivals: NDArray[np.int16]  # empty if there are two classes
    best: Best | None = None  # up to the end of this pass, if that has been asked for


@dataclass(frozen=True, eq=False)
class PerceptronRun(TrainingRun):
    """A perceptron's training run. Until it converges, its answer is the best weights seen."""

    step_name, needs_separable_points = "update", True

    given: Passes  # the points in their own order
    limit: int  # of passes
    seed: int | None  # of the shuffling, if there is any
    pocket: Pocket
    start: Floats
    end: Floats
    passes: int = 0
    length: int = 0
    _log: list[_Pass] = field(default_factory=list)  # shared with later runs, which only append

    @property
    def Z(self) -> Floats:
        """The points, with 1 appended."""
        return self.given.Z

    @property
    def y(self) -> Indices:
        return self.given.y

    @property
    def rate(self) -> float:
        return self.given.rate

    @property
    def ending(self) -> Ending:
        if self.passes > 0 and len(self._log[self.passes - 1].rows) == 0:
            return Ending.CONVERGED
        return Ending.LIMIT if self.passes >= self.limit else Ending.RUNNING

    @property
    def result_step(self) -> int:
        return self.length if self.ending == Ending.CONVERGED else self.best.step

    @property
    def is_slow_to_judge(self) -> bool:
        return self.length * len(self.y) > _SLOW_TO_JUDGE

    @property
    def share_done(self) -> float:
        return self.passes / self.limit

    @property
    def progress(self) -> str:
        if self.finished:
            return f"{self.passes:,} {'pass' if self.passes == 1 else 'passes'}"
        return f"pass {self.passes:,} of {self.limit:,}"

    def settings_to_go_on_or_stop(self) -> dict[str, Value]:
        if self.ending == Ending.RUNNING:
            return {"passes": self.passes}
        can_go_on = self.ending == Ending.LIMIT and self.limit < MOST_PASSES
        return {"passes": min(10 * self.limit, MOST_PASSES)} if can_go_on else {}

    def advanced(self) -> Self:
        passes, W, order = self.given, self.end.copy(), None
        if self.seed is not None:
            order = np.random.default_rng([self.seed, 1 + self.passes]).permutation(len(self.y))
            passes = Passes(self.Z.take(order, axis=0), self.y[order], self.rate)
        expected = len(self._log[self.passes - 1].rows) if self.passes else 0
        visits, rivals = passes.make(W, expected)
        rows = np.array(visits if order is None else order[visits], np.int32)
        self._log.append(_Pass(self.length, self.end, rows, np.array(rivals, np.int16)))
        return replace(self, end=W, passes=self.passes + 1, length=self.length + len(rows))

    def limited_to(self, passes: int) -> Self:
        """Return the run as it would be with that limit, ready to be carried on."""
        run = replace(self, limit=passes, _log=self._log[: min(passes, self.passes)])
        if passes >= self.passes:
            return run
        cut = self._log[passes]
        return replace(run, end=cut.start, passes=passes, length=cut.updates_before)

    def round_ends(self) -> list[int]:
        return [run.updates_before + len(run.rows) for run in self._log[: self.passes]]

    def state_at(self, number: int) -> dict[str, Floats]:
        if number in (0, self.length):
            return {"discriminants": self.end if number else self.start}
        return {"discriminants": self.step(number).after}

    def curves(self) -> dict[str, Floats]:
        return {"errors": self._errors}

    @cached_property
    def _errors(self) -> Floats:
        steps, W = self.path
        return np.column_stack([steps, self.pocket.errors(W)])

    @cached_property
    def path(self) -> tuple[Indices, Floats]:
        """Evenly spaced steps, every one of them if there are few, and the weights at each."""
        steps = np.unique(np.linspace(0, self.length, _MOST_PLOTTED).round().astype(np.intp))
        return steps, self.weights_at(steps)

    def step(self, number: int) -> Update:
        passes = self._pass_of(number)
        run = self._log[passes - 1]
        index = number - 1 - run.updates_before
        before, after = self.weights_at(np.array([number - 1, number]))
        row = int(run.rows[index])
        return Update(
            rows=[row],
            pass_number=passes,
            x=self.Z[row],
            true=int(self.y[row]),
            rival=int(run.rivals[index] if len(run.rivals) else 1 - self.y[row]),
            before=before,
            after=after,
        )

    def weights_at(self, steps: Indices) -> Floats:
        """Return the weights at many steps, in rising order; each pass is replayed once at most."""
        found = np.repeat(self.start[None], len(steps), axis=0)
        if steps[-1] > 0:
            first = self._pass_of(max(int(steps[0]), 1)) - 1
            for step, W in self._replay(self._log[first : self._pass_of(int(steps[-1]))]):
                low, high = steps.searchsorted([step, step + len(W)])
                found[low:high] = W[steps[low:high] - step]
        return found

    @cached_property
    def best(self) -> Best:
        """The weights with the fewest training errors so far."""
        log = self._log[: self.passes]
        judged = next((n for n in range(len(log), 0, -1) if log[n - 1].best), 0)
        earlier = log[judged - 1].best if judged else None
        best = earlier or self.pocket.best_of(self.start[None], 0, None)
        for step, W in self._replay(log[judged:]):
            best = self.pocket.best_of(W, step, best)
        if log:
            log[-1].best = best
        return best

    def _pass_of(self, number: int) -> int:
        return bisect_right(self._log, number - 1, hi=self.passes, key=lambda p: p.updates_before)

    def _replay(self, log: list[_Pass]) -> Iterator[tuple[int, Floats]]:
        """Yield the weights after each update of these passes, in batches with their first step."""
        if not log:
            return
        before = log[0].start
        rows = np.concatenate([run.rows for run in log])
        rivals = np.concatenate([run.rivals for run in log])
        for part in batches(len(rows), _CELLS // before.size):
            change, true = self.rate * self.Z.take(rows[part], axis=0).T, self.y.take(rows[part])
            W = np.zeros((*before.shape, len(true)))  # the sums are quickest along the last axis
            if len(before) == 2:
                np.multiply(change, 2 * true - 1, out=W[1])
            else:
                classes = np.arange(len(before))[:, None, None]
                np.multiply(change, (true == classes) * 1.0 - (rivals[part] == classes), out=W)
            W[..., 0] += before
            before = W.cumsum(axis=2, out=W)[..., -1]  # in training's own order
            yield log[0].updates_before + part.start + 1, W.transpose(2, 0, 1)
