"""Rosenblatt's perceptron."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..accelerated.best_weights import Pocket
from ..accelerated.perceptron_passes import Passes
from ..accelerated.perceptron_run import MOST_PASSES, PerceptronRun
from ..arrays import Floats, Indices
from ..errors import NoModel
from ..models.linear import LinearClassifier
from ..models.parameters import Value, parameter
from ..models.stepwise import StepwiseClassifier


def perceptron_rule(X: Floats, y: Floats, rate: float = 1, passes: int = 100) -> Floats:
    """Return the last weights (w, b) of the perceptron, for labels y of −1 and +1.

    `Perceptron` makes exactly these updates, and also records them and keeps the best weights.

    Examples
    --------
    >>> X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1])
    >>> perceptron_rule(X, y).tolist()
    [3.0, 2.0, -4.0]
    """
    points = np.column_stack([X, np.ones(len(X))])  # the constant 1 makes b one more weight
    w = np.zeros(points.shape[1])
    for _ in range(passes):
        mistakes = 0
        for x, label in zip(points, y, strict=True):
            if label * (w @ x) <= 0:
                w = w + rate * label * x
                mistakes += 1
        if mistakes == 0:
            break
    return w


@dataclass(eq=False)
class Perceptron(StepwiseClassifier, LinearClassifier):
    """A linear classifier that adds η·y·x to its weights at each point that it gets wrong.

    With more than two classes, the true class gains η·x and its best rival loses it. A run that
    has not converged predicts with the weights that made the fewest training errors.

    Parameters
    ----------
    rate : float, default=1.0
        The learning rate η.
    passes : int, default=100
        The most passes over the points.
    order : {"given", "shuffled"}, default="given"
        The order in which a pass visits the points.
    start : {"zero", "random", "line"}, default="zero"
        The weights before the first update.
    seed : int, default=0
        Fixes the shuffled order and the random start.
    line : tuple of float, default=(1, -1, 0)
        The (w, b) to start from, if `start` is "line".

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The sorted labels.
    weights : ndarray of shape (features + 1,) or (classes, features + 1)
        (w, b) for two classes, and a row for each class if there are more.
    converged : bool
        Whether a whole pass made no update.
    run : PerceptronRun
        Every update.

    Examples
    --------
    >>> model = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"])
    >>> model.converged, model.weights.tolist(), model.run.length
    (True, [3.0, 2.0, -4.0], 18)
    """

    title = "Perceptron"
    summary = "Nudges a line towards each point that it gets wrong"
    wants_standardising = True

    rate: float = parameter(
        1.0, "Learning rate η", "How far each update moves the weights.", low=1e-6, high=1e6
    )
    passes: int = parameter(
        100,
        "Pass limit",
        "Give up after this many passes over the points.",
        low=1,
        high=MOST_PASSES,
    )
    order: str = parameter(
        "given",
        "Order",
        "given: visit the points as they were added. shuffled: in a new random order each pass.",
        choices=("given", "shuffled"),
    )
    start: str = parameter(
        "zero",
        "Start",
        "The weights before the first update. line: those last taken from a line drawn by hand.",
        choices=("zero", "random", "line"),
    )
    seed: int = parameter(0, "Seed", "Fixes the shuffled order and the random start.")
    line: tuple[float, ...] = parameter(
        (1.0, -1.0, 0.0), "Line", "(w, b) to start from.", low=-1e110, high=1e110, shown="never"
    )

    @classmethod
    def for_other_data(cls, settings: Mapping[str, Value]) -> Mapping[str, Value]:
        dropped = {"passes", "line"}
        if settings.get("start") == "line":
            dropped.add("start")
        return {name: value for name, value in settings.items() if name not in dropped}

    def settings_to_start_from(self, line: Floats) -> dict[str, Value]:
        return {"start": "line", "line": tuple(line)}

    def start_run(self, X: Floats, y: Indices, earlier: Self | None) -> PerceptronRun:
        if earlier and earlier.settings() | {"passes": self.passes} == self.settings():
            assert isinstance(earlier.run, PerceptronRun)
            return earlier.run.limited_to(self.passes)
        Z = np.column_stack([X, np.ones(len(X))])
        W = np.zeros((len(self.classes), Z.shape[1]))
        if self.start == "random":
            W = np.random.default_rng(self.seed).normal(size=W.shape)
        if self.start == "line":
            if len(W) != 2 or not 1 <= len(self.line) <= W.shape[1]:
                raise NoModel(
                    "A start from a line needs two classes; choose another under Options."
                )
            W[1, : len(self.line) - 1], W[1, -1] = self.line[:-1], self.line[-1]
        if len(W) == 2:
            W[0] = 0
        seed = self.seed if self.order == "shuffled" else None
        return PerceptronRun(Passes(Z, y, self.rate), self.passes, seed, Pocket(Z, y), W, end=W)
