"""The record of a perceptron run: a few bytes an update, from which the weights are replayed."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..progress import batches, checkpoint
from .best_weights import Best, Pocket

_CELLS = 1_000_000  # in one batch of work


@dataclass(frozen=True)
class Update:
    """One step of the arithmetic. `before` and `after` have a row (w, b) for each class."""

    pass_number: int  # from 1
    row: int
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
class Trace:
    """A run up to some pass. Step t is the state after t updates."""

    Z: Floats  # the points, with 1 appended
    y: Indices
    rate: float
    pocket: Pocket
    start: Floats
    end: Floats
    passes: int = 0
    updates: int = 0
    _log: list[_Pass] = field(default_factory=list)  # shared with later traces, which only append

    @classmethod
    def starting(cls, Z: Floats, y: Indices, rate: float, W: Floats) -> "Trace":
        return cls(Z, y, rate, Pocket(Z, y), start=W, end=W)

    @property
    def converged(self) -> bool:
        return self.passes > 0 and len(self._log[self.passes - 1].rows) == 0

    def with_pass(self, rows: Indices, rivals: Indices, end: Floats) -> "Trace":
        run = _Pass(self.updates, self.end, rows.astype(np.int32), rivals.astype(np.int16))
        self._log.append(run)
        return replace(self, end=end, passes=self.passes + 1, updates=self.updates + len(rows))

    def first(self, passes: int) -> "Trace":
        """At most that many passes, as a trace that can be carried on."""
        if passes >= self.passes:
            return replace(self, _log=self._log[: self.passes])
        cut, log = self._log[passes], self._log[:passes]
        return replace(self, end=cut.start, passes=passes, updates=cut.updates_before, _log=log)

    def pass_ends(self) -> list[int]:
        return [run.updates_before + len(run.rows) for run in self._log[: self.passes]]

    def update(self, step: int) -> Update:
        """The update that leads to this step, from 1."""
        number = bisect_right(self._log, step - 1, hi=self.passes, key=lambda p: p.updates_before)
        run = self._log[number - 1]
        index = step - 1 - run.updates_before
        before = run.start
        for part in batches(index, _CELLS // before.size):
            before = self._replay(run, part, before)[-1]
        after = self._replay(run, slice(index, index + 1), before)[0]
        row = int(run.rows[index])
        true, rival = int(self.y[row]), int(run.rivals[index])
        return Update(number, row, self.Z[row], true, rival, before, after)

    def weights_after(self, step: int) -> Floats:
        if step == self.updates:
            return self.end
        return self.update(step).after if step else self.start

    def weights_at(self, steps: Indices) -> Floats:
        """For many steps, in rising order; each pass is replayed once at most."""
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
        """The weights after each of these updates, summed in the order that training used."""
        rows = run.rows[part]
        steps, change = np.arange(len(rows)), self.rate * self.Z[rows]
        W = np.zeros((len(rows), *before.shape))
        W[steps, self.y[rows]] = change
        W[steps, run.rivals[part]] = -change
        if len(before) == 2:
            W[:, 0] = 0
        W[0] += before
        return W.cumsum(axis=0)
