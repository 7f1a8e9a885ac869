"""A training run that can be watched, replayed and explained, whatever the model."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, ClassVar, Self

import numpy as np

from ..arrays import Floats, Indices
from .parameters import Value


class Ending(Enum):
    RUNNING = auto()
    FINISHED = auto()  # it made all the steps that it set out to make
    CONVERGED = auto()
    LIMIT = auto()  # its limit came before it converged
    DIVERGED = auto()  # its steps were so long that the loss grew


@dataclass(frozen=True)
class Step:
    """What one step of training did."""

    words: str = ""
    rows: Sequence[int] = ()  # the training points that it turned on, which are ringed
    values: Mapping[str, float] = field(default_factory=dict)  # such as the loss; each is a curve


class TrainingRun(ABC):
    """The steps made so far. A run never changes, so that another thread can draw it."""

    step_name: ClassVar[str] = "step"
    needs_separable_points: ClassVar[bool] = False  # in order to converge
    is_gradual: ClassVar[bool] = False  # its steps are so small that they play as a film
    length: int

    @property
    @abstractmethod
    def ending(self) -> Ending: ...

    @abstractmethod
    def advanced(self) -> Self:
        """Return the run after a little more training."""

    @abstractmethod
    def state_at(self, number: int) -> Mapping[str, Any]:
        """Return the model's attributes as they were after that many steps."""

    @abstractmethod
    def step(self, number: int) -> Step:
        """Return the step with that number, counted from 1."""

    @abstractmethod
    def curves(self) -> dict[str, Floats]:
        """Return rows of (step, value) for each quantity that shows how training goes."""

    def held_out_curves(self, X: Floats, y: Indices) -> dict[str, Floats]:
        """Return further curves, measured on points that training does not see."""
        return {}

    @property
    def finished(self) -> bool:
        return self.ending != Ending.RUNNING

    @property
    def result_step(self) -> int:
        """The step whose model is the run's answer."""
        return self.length

    @property
    def is_slow_to_judge(self) -> bool:
        """Whether finding `result_step` takes so long that the latest model is shown first."""
        return False

    @property
    def share_done(self) -> float:
        """How much of the way to its limit the run has come; 0 if that is not known."""
        return 0

    @property
    def progress(self) -> str:
        """How far the run has come: the words after "Training…", or after "in" or "after"."""
        return f"{self.length:,} {self.step_name}s"

    def round_ends(self) -> Sequence[int]:
        """Return the steps that end a pass or an epoch."""
        return range(1, self.length + 1)

    def settings_to_go_on_or_stop(self) -> dict[str, Value]:
        """Return the settings that raise a limit which ended the run, or else end it now."""
        return {}


@dataclass(frozen=True, eq=False)
class RecordedRun(TrainingRun):
    """Follows a generator that trains a model, and keeps a copy of the model at every step."""

    model: object
    steps: Iterator[Step] | None  # None once it has ended
    length: int = -1  # the generator's first step only sets the start
    record: list[tuple[dict[str, Any], Step]] = field(default_factory=list)  # only appended to

    @property
    def ending(self) -> Ending:
        return Ending.RUNNING if self.steps else Ending.FINISHED

    def advanced(self) -> Self:
        if self.steps is None or (step := next(self.steps, None)) is None:
            return replace(self, steps=None)
        self.record.append((copy.deepcopy(vars(self.model)), step))
        return replace(self, length=self.length + 1)

    def state_at(self, number: int) -> Mapping[str, Any]:
        return self.record[number][0]

    def step(self, number: int) -> Step:
        return self.record[number][1]

    def curves(self) -> dict[str, Floats]:
        points: dict[str, list[tuple[int, float]]] = {}
        for number in range(self.length + 1):
            for name, value in self.step(number).values.items():
                points.setdefault(name, []).append((number, value))
        return {name: np.array(rows, float) for name, rows in points.items()}
