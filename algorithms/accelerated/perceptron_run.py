"""The record of a perceptron run: a few bytes an update, from which the weights are replayed."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..models.parameters import Value
from ..models.training_run import Ending, Step, TrainingRun
from ..progress import batches, checkpoint
from .best_weights import Best, Pocket
from .perceptron_passes import make_pass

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
    rivals: NDArray[np.int16]
    best: Best | None = None  # up to the end of this pass; found when first asked for


@dataclass(frozen=True, eq=False)
class PerceptronRun(TrainingRun):
    """A run that has not converged answers with the best weights that it has seen."""

    step_name, needs_separable_points = "update", True

    Z: Floats  # the points, with 1 appended
    y: Indices
    rate: float
    limit: int  # of passes
    seed: int | None  # of the shuffling, if there is any
    pocket: Pocket
    start: Floats
    end: Floats
    passes: int = 0
    length: int = 0
    _log: list[_Pass] = field(default_factory=list)  # shared with later runs, which only append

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
    def progress(self) -> str:
        if self.finished:
            return f"{self.passes:,} {'pass' if self.passes == 1 else 'passes'}"
        return f"pass {self.passes:,} of {self.limit:,}"

    def settings_to_go_on_or_stop(self) -> dict[str, Value]:
        limits = {Ending.RUNNING: self.passes, Ending.LIMIT: min(10 * self.limit, MOST_PASSES)}
        return {"passes": limits[self.ending]} if self.ending in limits else {}

    def advanced(self) -> Self:
        Z, y, W, order = self.Z, self.y, self.end.copy(), np.arange(len(self.y))
        if self.seed is not None:
            order = np.random.default_rng([self.seed, 1 + self.passes]).permutation(order)
            Z, y = Z.take(order, axis=0), y[order]
        expected = len(self._log[self.passes - 1].rows) if self.passes else 0
        visits, rivals = make_pass(W, Z, y, self.rate, expected)
        rows = order[visits].astype(np.int32)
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
        passes = bisect_right(self._log, number - 1, hi=self.passes, key=lambda p: p.updates_before)
        run = self._log[passes - 1]
        index = number - 1 - run.updates_before
        before = run.start
        for part in batches(index, _CELLS // before.size):
            before = self._replay(run, part, before)[-1]
        after = self._replay(run, slice(index, index + 1), before)[0]
        row = int(run.rows[index])
        return Update(
            rows=[row],
            pass_number=passes,
            x=self.Z[row],
            true=int(self.y[row]),
            rival=int(run.rivals[index]),
            before=before,
            after=after,
        )

    def weights_at(self, steps: Indices) -> Floats:
        """Return the weights at many steps, in rising order; each pass is replayed once at most."""
        found = np.repeat(self.start[None], len(steps), axis=0)
        for run in self._log[: self.passes]:
            span = [run.updates_before, run.updates_before + len(run.rows)]
            first, last = steps.searchsorted(span, "right")
            if first < last:
                checkpoint()
                W = self._replay(run, slice(None), run.start)
                found[first:last] = W[steps[first:last] - run.updates_before - 1]
        return found

    @cached_property
    def best(self) -> Best:
        """The weights with the fewest training errors so far."""
        best = self.pocket.best_of(self.start[None], 0, None)
        for run in self._log[: self.passes]:
            if run.best is None:
                last, size = run.start, min(_CELLS // run.start.size, 4096)
                for part in batches(len(run.rows), size):
                    W = self._replay(run, part, last)
                    best = self.pocket.best_of(W, run.updates_before + part.start + 1, best)
                    last = W[-1]
                run.best = best
            best = run.best
        return best

    def _replay(self, run: _Pass, part: slice, before: Floats) -> Floats:
        """Return the weights after each of these updates, summed in training's own order."""
        rows = run.rows[part]
        steps, change = np.arange(len(rows)), self.rate * self.Z[rows]
        W = np.zeros((len(rows), *before.shape))
        W[steps, self.y[rows]] = change
        W[steps, run.rivals[part]] = -change
        if len(before) == 2:
            W[:, 0] = 0
        W[0] += before
        return W.cumsum(axis=0)
