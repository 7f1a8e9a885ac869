"""The record of a perceptron run: a few bytes an update, from which the weights are replayed."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..progress import batches

Counts = NDArray[np.int32]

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
    rows: Counts
    rivals: NDArray[np.int16]
    errors: Counts | None = None  # after each update; counted when first asked for


@dataclass(frozen=True, eq=False)
class Trace:
    """A run up to some pass. Step t is the state after t updates."""

    Z: Floats  # the points, with 1 appended
    y: Indices
    rate: float
    largest: Floats  # the size of each column of Z
    start: Floats
    end: Floats
    passes: int = 0
    updates: int = 0
    _log: list[_Pass] = field(default_factory=list)  # shared with later traces, which only append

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

    @cached_property
    def errors(self) -> Counts:
        """The training errors at every step."""
        later = [self._errors_in(run) for run in self._log[: self.passes]]
        return np.concatenate([self._count_errors(self.start[None]), *later])

    @cached_property
    def best_step(self) -> int:
        """The latest step with the fewest errors, preferring one that has a line to show."""
        best = np.flatnonzero(self.errors == self.errors.min())[::-1]
        lines = (step for step in best[:16] if self.weights_after(int(step))[:, :-1].any())
        return int(next(lines, best[0]))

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

    def _errors_in(self, run: _Pass) -> Counts:
        if run.errors is None:
            errors, last = np.empty(len(run.rows), np.int32), run.start
            for part in batches(len(errors), _CELLS // (len(last) * max(self.Z.shape))):
                W = self._replay(run, part, last)
                errors[part], last = self._count_errors(W), W[-1]
            run.errors = errors
        return run.errors

    def _count_errors(self, W: Floats) -> Counts:
        if W.shape[1] == 2:
            wrong = (W[:, 1] @ self.Z.T > 0) != self.y.astype(bool)
        else:
            f = W.transpose(1, 0, 2) @ self.Z.T
            winner, top = np.zeros(f.shape[1:], np.int16), f[0]
            for c in range(1, len(f)):  # argmax is slow across so short an axis
                np.maximum(winner, (f[c] > top) * np.int16(c), out=winner)
                np.maximum(top, f[c], out=top)
            wrong = winner != self.y.astype(np.int16)
        counts: Counts = np.bitwise_count(np.packbits(wrong, axis=1)).sum(axis=1, dtype=np.int32)
        return counts
