"""A run of gradient descent. Late steps are recorded ever more sparsely, and replayed on demand."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from ..arrays import Floats, Indices
from ..models.parameters import Value
from ..models.training_run import Ending, Step, TrainingRun
from ..progress import batches, checkpoint
from ..solvers.gradient_descent import Objective
from ..standardise import Scaling

MOST_STEPS = 100_000
_STILL = 1e-8  # a change in the loss this small counts as none
_FLAT = 1e-4  # a gradient this small, in standardised units, counts as zero
_EXPLODED = 1e4  # times the first loss
_RECENT = 10  # the records that show how a run ended


class Record(NamedTuple):
    step: int
    W: Floats
    loss: float


@lru_cache(maxsize=2)
def _shuffled(points: int, seed: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, epoch]).permutation(points)


@dataclass(frozen=True, eq=False)
class DescentRun(TrainingRun):
    """The steps from W = 0. A step's batch and rate follow from the step's number alone."""

    objective: Objective
    rate: float
    is_falling: bool  # whether the rate is η/√t at step t
    batch: int
    seed: int
    limit: int
    records: tuple[Record, ...] = ()
    length: int = 0

    def started(self) -> Self:
        W = np.zeros((len(self.objective.Y), self.objective.Z.shape[1]))
        return self._with([Record(0, W, float(self.objective.value(W).sum()))])

    def limited_to(self, limit: int) -> Self:
        """Return the part of this run that a run with another limit would share."""
        kept = [it for it in self.records if it.step <= limit and it.step % self._gap(it.step) == 0]
        return replace(self, limit=limit)._with(kept)

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(len(self.objective.Z) / self.batch)

    @property
    def is_stochastic(self) -> bool:
        return self.steps_per_epoch > 1

    def rate_at(self, number: int) -> float:
        return float(self.rate / number**0.5) if self.is_falling else self.rate

    def rows_at(self, number: int) -> Indices:
        """Return the batch of a stochastic step: each epoch deals all the points out afresh."""
        epoch, place = divmod(number - 1, self.steps_per_epoch)
        order = _shuffled(len(self.objective.Z), self.seed, epoch)
        return order[place * self.batch : (place + 1) * self.batch]

    def objective_at(self, number: int) -> Objective:
        """Return the objective over the points that a step looks at."""
        return self.objective.on(self.rows_at(number)) if self.is_stochastic else self.objective

    def weights_at(self, number: int) -> Floats:
        record = self.records[bisect_right(self.records, number, key=lambda it: it.step) - 1]
        return self._replay(record.W, record.step, number)

    def advanced(self) -> Self:
        step, W, _ = self.records[-1]
        steps, path = list[int](), list[Floats]()
        at_once = np.clip(500_000 // (self.objective.Z.size * len(W)), 1, 32)
        with np.errstate(over="ignore", invalid="ignore"):
            while step < self.limit and len(steps) < at_once:
                earlier, step = step, min(step + self._gap(step), self.limit)
                W = self._replay(W, earlier, step)
                steps.append(step)
                path.append(W)
            parts = batches(len(path), 16_000 // self.objective.Y.size)  # which stay in the cache
            values = [self.objective.value(np.array(path[part])) for part in parts]
            losses = np.concatenate(values).sum(axis=1)
        records = list(self.records)
        for record in map(Record, steps, path, losses.tolist()):
            if not math.isfinite(record.loss):
                # Weights that overflowed classify nothing, so the last sound ones stand in.
                record = Record(record.step, records[-1].W, math.inf)
            records.append(record)
            if self._has_exploded(record) or self._has_converged(records):
                break
        return self._with(records)

    @cached_property
    def ending(self) -> Ending:
        if self._has_exploded(self.records[-1]):
            return Ending.DIVERGED
        if self._has_converged(self.records):
            return Ending.CONVERGED
        if self.length < self.limit:
            return Ending.RUNNING
        # The logistic and hinge losses have bounded slopes: they swing widely, but never explode.
        is_lost = self.losses[1:][-_RECENT:].mean() > 2 * self.losses[0]
        return Ending.DIVERGED if is_lost else Ending.LIMIT

    @cached_property
    def losses(self) -> Floats:
        return np.array([record.loss for record in self.records])

    @property
    def best(self) -> Record:
        return self.records[int(self.losses.argmin())]

    @property
    def result_step(self) -> int:
        return self.best.step if self.ending == Ending.LIMIT else self.length

    @property
    def overshoots(self) -> bool:
        """Whether the last losses rose by more than noise or the hinge's corner accounts for."""
        is_steady = self.objective.loss.is_smooth and not self.is_stochastic
        allowed = (1e-9 if is_steady else 0.5) * self.losses[0]
        return bool(np.diff(self.losses[-_RECENT:]).max(initial=0) > allowed)

    @property
    def share_done(self) -> float:
        return self.length / self.limit

    @property
    def progress(self) -> str:
        epochs = round(self.length / self.steps_per_epoch, 2)
        return f"{epochs:,g} {'epoch' if epochs == 1 else 'epochs'}"

    def round_ends(self) -> Sequence[int]:
        return range(self.steps_per_epoch, self.length + 1, self.steps_per_epoch)

    def settings_to_go_on_or_stop(self) -> dict[str, Value]:
        if self.ending == Ending.RUNNING:
            return {"limit": max(self.length, 1)}
        can_go_on = self.ending == Ending.LIMIT and self.limit < MOST_STEPS
        return {"limit": min(10 * self.limit, MOST_STEPS)} if can_go_on else {}

    def state_at(self, number: int) -> Mapping[str, Any]:
        W = self.weights_at(number)
        return {"discriminants": np.vstack([np.zeros_like(W), W]) if len(W) == 1 else W}

    def step(self, number: int) -> Step:
        return Step(rows=self.rows_at(number).tolist() if self.is_stochastic else ())

    def curves(self) -> dict[str, Floats]:
        gap = self._gap(max(self.length - 1, 0))
        return {"loss": np.array([(it.step, it.loss) for it in self.records if it.step % gap == 0])}

    def _with(self, records: Sequence[Record]) -> Self:
        return replace(self, records=tuple(records), length=records[-1].step)

    def _gap(self, step: int) -> int:
        """Return the steps from one record to the next, which double whenever the run does."""
        dense = 1 << min(max(400_000 // self.records[0].W.size, 4).bit_length(), 9)
        return 1 << (step // dense).bit_length()

    def _replay(self, W: Floats, start: int, stop: int) -> Floats:
        for number in range(start + 1, stop + 1):
            checkpoint()
            W = self.objective_at(number).descend(W, self.rate_at(number))
        return W

    def _has_exploded(self, record: Record) -> bool:
        return record.loss > _EXPLODED * self.records[0].loss

    def _has_converged(self, records: Sequence[Record]) -> bool:
        """Return whether the loss has stopped changing, and the gradient over all points is 0."""
        if len(records) < 2 or abs(records[-1].loss - records[-2].loss) > _STILL:
            return False
        W, objective = records[-1].W, self.objective
        slope = objective.gradient(W)
        w, g = W[:, :-1], slope[:, :-1]
        # At w = 0, the L1 term can cancel any slope up to its own strength.
        g = g + np.where(w == 0, -g.clip(-objective.l1, objective.l1), objective.l1 * np.sign(w))
        g = (g - slope[:, -1:] * self.scaling.mean) / self.scaling.deviation
        return bool(max(np.abs(g).max(), np.abs(slope[:, -1]).max()) <= _FLAT)

    @cached_property
    def scaling(self) -> Scaling:
        """The features' means and deviations."""
        return Scaling.standardising(self.objective.Z[:, :-1])
