"""The epochs of a network's training, kept in bounded memory."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Indices
from ..network import Network
from ..progress import checkpoint
from ..solvers.adam import Adam
from ..solvers.backpropagation import Backpropagation
from .parameters import Value
from .training_run import Ending, Step, TrainingRun

MOST_EPOCHS = 10_000
_MOST_KEPT, _MOST_BYTES = 512, 32_000_000
_SMALL_LOSS = 0.01
_FEW = 100  # points


@lru_cache(maxsize=200)  # each fit of a drag asks for the same orders
def _shuffled(points: int, seed: int, epoch: int) -> Indices:
    order = np.random.default_rng([seed, epoch]).permutation(points)
    return order.astype(np.min_scalar_type(points))


@dataclass(frozen=True, eq=False)
class Epoch:
    """The state of training after so many passes over the points."""

    training: "Training"
    number: int
    network: Network
    adam: Adam

    @cached_property
    def loss(self) -> float:
        """The mean over the training points, without the penalty."""
        return float(self.network.losses(self.training.X, self.training.y).mean())

    @cached_property
    def is_all_right(self) -> bool:
        """Whether each point's own class has more than half the probability."""
        X, y = self.training.X, self.training.y
        strides = {1 + len(y) // _FEW, 1}  # a few of the points mostly settle it
        losses = (self.network.losses(X[::it], y[::it]) for it in sorted(strides, reverse=True))
        return all(it.max() < np.log(2) for it in losses)


@dataclass(frozen=True, eq=False)
class Training:
    """The points and the settings, which lead from any epoch to the same next one."""

    X: Floats
    y: Indices
    rate: float
    batch: int
    decay: float
    seed: int

    def after(self, epoch: Epoch) -> Epoch:
        """Return the next epoch: shuffle the points, and make an update for each batch of them."""
        network = replace(epoch.network, parameters=epoch.network.parameters.copy())
        adam, number = epoch.adam.copy(), epoch.number + 1
        order = _shuffled(len(self.y), self.seed, number)
        backpropagation = Backpropagation(network, self.decay)
        Z, targets = self._Z.take(order, axis=0), backpropagation.targets(self.y.take(order))
        count = math.ceil(len(Z) / self.batch)
        # Even batches, since a last one of a few points would jolt the weights.
        for start, end in pairwise(len(Z) * i // count for i in range(count + 1)):
            checkpoint()
            gradient = backpropagation.gradient(Z[start:end], targets[:, start:end])
            adam.update(network.parameters, gradient, self.rate)
        return Epoch(self, number, network, adam)

    @cached_property
    def _Z(self) -> Floats:
        return np.column_stack([self.X, np.ones(len(self.X))])


@dataclass(frozen=True, eq=False)
class NetworkRun(TrainingRun):
    """A network's training run. Every `stride`-th epoch is kept, and the rest are trained again."""

    step_name = "epoch"
    is_gradual = True

    training: Training
    limit: int
    kept: tuple[Epoch, ...]
    last: Epoch
    length: int = 0
    stride: int = 1

    @classmethod
    def starting(cls, training: Training, network: Network, limit: int) -> Self:
        start = Epoch(training, 0, network, Adam.starting(network.parameters))
        return cls(training, limit, (start,), start)

    @property
    def ending(self) -> Ending:
        if self.last.is_all_right and self.last.loss < _SMALL_LOSS:
            return Ending.CONVERGED
        return Ending.FINISHED if self.length >= self.limit else Ending.RUNNING

    @property
    def share_done(self) -> float:
        return self.length / self.limit

    @property
    def progress(self) -> str:
        if self.finished:
            return f"{self.last.adam.updates:,} updates"
        return f"{self.length:,} of {self.limit:,} epochs"

    def advanced(self) -> Self:
        last, kept, stride = self.training.after(self.last), self.kept, self.stride
        if last.number % stride == 0:
            kept += (last,)
        size = 3 * last.network.parameters.nbytes  # with Adam's two running means
        if len(kept) > min(_MOST_KEPT, _MOST_BYTES // size):
            kept, stride = kept[::2], min(2 * stride, MOST_EPOCHS)
        return replace(self, kept=kept, last=last, length=last.number, stride=stride)

    def limited_to(self, epochs: int) -> Self:
        """Return the run as it would be with that limit, ready to be carried on."""
        last = self.epoch(min(epochs, self.length))
        kept = self.kept[: last.number // self.stride + 1]
        return replace(self, limit=epochs, kept=kept, last=last, length=last.number)

    def epoch(self, number: int) -> Epoch:
        epoch = self.last if number == self.length else self.kept[number // self.stride]
        while epoch.number < number:
            epoch = self.training.after(epoch)
        return epoch

    def state_at(self, number: int) -> dict[str, Any]:
        return {"network": self.epoch(number).network}

    def step(self, number: int) -> Step:
        return Step()  # a card works the epoch out, away from the thread that draws the canvas

    def curves(self) -> dict[str, Floats]:
        return {"training loss": np.array([(it.number, it.loss) for it in self._plotted()])}

    def held_out_curves(self, X: Floats, y: Indices) -> dict[str, Floats]:
        rows = [(it.number, it.network.losses(X, y).mean()) for it in self._plotted()]
        return {"held-out loss": np.array(rows)}

    def settings_to_go_on_or_stop(self) -> dict[str, Value]:
        if self.ending == Ending.RUNNING:
            return {"epochs": max(self.length, 1)}
        can_go_on = self.ending == Ending.FINISHED and self.limit < MOST_EPOCHS
        return {"epochs": min(2 * self.limit, MOST_EPOCHS)} if can_go_on else {}

    def _plotted(self) -> tuple[Epoch, ...]:
        return self.kept if self.kept[-1].number == self.length else (*self.kept, self.last)
