"""Rosenblatt's perceptron: where y·f(x) ≤ 0, w ← w + η·y·x."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..accelerated.update_log import Trace
from ..arrays import EPSILON, Floats, Indices, Mask
from ..errors import NoModel
from ..models.parameters import parameter
from ..models.stepwise import StepwiseClassifier
from ..progress import checkpoint

_LOOK_AHEAD = 32  # points


@dataclass(eq=False)
class Perceptron(StepwiseClassifier):
    title = "Perceptron"
    summary = "Nudges a line towards each point that it gets wrong"
    wants_standardising = True

    rate: float = parameter(
        1.0, "Learning rate η", "How far each update moves the weights.", low=1e-6, high=1e6
    )
    passes: int = parameter(
        100, "Pass limit", "Give up after this many passes over the points.", low=1, high=1_000_000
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

    def begin(self, X: Floats, y: Indices) -> Trace:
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
        return Trace.starting(Z, y, self.rate, W)

    def next_pass(self, trace: Trace) -> Trace:
        Z, y, W, order = trace.Z, trace.y, trace.end.copy(), np.arange(len(trace.y))
        if self.order == "shuffled":
            order = np.random.default_rng([self.seed, 1 + trace.passes]).permutation(order)
            Z, y = Z.take(order, axis=0), y[order]
        # A margin that is zero by hand must not pass for positive through rounding.
        zero = np.abs(Z) @ (16 * EPSILON * np.abs(W).max(axis=0))
        one_pass = _two_class_pass if len(W) == 2 else _many_class_pass
        visits, rivals = one_pass(W, Z, y, self.rate, zero)
        return trace.with_pass(order[visits], np.array(rivals), W)


def _two_class_pass(
    W: Floats, Z: Floats, y: Indices, rate: float, zero: Floats
) -> tuple[list[int], list[int]]:
    """Updates W in place; returns the visits that were mistakes, and the class each fell in."""
    w, yx = W[1], Z * (2.0 * y - 1)[:, None]
    visits, steps = [], rate * yx
    for visit in _mistakes(len(Z), lambda ahead: yx[ahead].dot(w) <= zero[ahead]):
        np.add(w, steps[visit], out=w)
        visits.append(visit)
    return visits, (1 - y[visits]).tolist()


def _many_class_pass(
    W: Floats, Z: Floats, y: Indices, rate: float, zero: Floats
) -> tuple[list[int], list[int]]:
    """The true class gains η·x, and the best other class, if it scores as much, loses it."""
    is_true = y[:, None] == np.arange(len(W))
    places, rival_of = np.arange(len(Z)), np.empty(len(Z), np.intp)

    def are_wrong(ahead: slice) -> Mask:
        f, own = Z[ahead].dot(W.T), is_true[ahead]
        true_scores = f[own]
        f[own] = -np.inf
        rival_of[ahead] = f.argmax(axis=1)
        margins: Floats = true_scores - f[places[: len(f)], rival_of[ahead]]
        return margins <= zero[ahead]

    visits, steps = [], rate * Z
    for visit in _mistakes(len(Z), are_wrong):
        W[y[visit]] += steps[visit]
        W[rival_of[visit]] -= steps[visit]
        visits.append(visit)
    return visits, rival_of[visits].tolist()


def _mistakes(count: int, are_wrong: Callable[[slice], Mask]) -> Iterator[int]:
    """The weights only change at a mistake, so the points up to the next are tested together."""
    visit, ahead, found = 0, _LOOK_AHEAD, 0
    while visit < count:
        wrong = are_wrong(slice(visit, visit + ahead))
        first = int(wrong.argmax())
        if wrong[first]:
            yield visit + first
            visit, ahead, found = visit + first + 1, _LOOK_AHEAD, found + 1
            if found % 256 == 0:
                checkpoint()
        else:
            visit, ahead = visit + ahead, ahead * 4
