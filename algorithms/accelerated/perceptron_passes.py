"""The passes of the perceptron's rule, made quickly, and with rounding kept out of them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask, largest
from ..progress import batches, checkpoint

# The visits that were mistakes and, with more than two classes, the best rival at each.
Mistakes = tuple[list[int], list[int]]

_LOOK_AHEAD = 32  # points
_MISTAKE_COST = 30  # a mistake among NumPy's batches costs as much as so many plain visits
_MOST_PLAIN_CLASSES = 8
_AT_ONCE = 8192  # plain visits between checkpoints
_ROUNDING = 16 * EPSILON  # a margin that is zero by hand must not pass for positive through this
_ADDED_UP = 32  # a weight that has come back to 0 keeps the rounding of about so many updates


class Passes:
    """The points in the order of their visits. Each row of Z ends in the constant 1."""

    def __init__(self, Z: Floats, y: Indices, rate: float) -> None:
        self.Z, self.y, self.rate = Z, y, rate
        self._made, self._kept = 0, list[tuple[Any, ...]]()

    def make(self, W: Floats, expected: int) -> Mistakes:
        """Visit each point and update W in place. About `expected` visits will be mistakes."""
        self._made += 1
        Z, y = self.Z, self.y
        is_frequent = expected * _MISTAKE_COST > len(Z)
        if Z.shape[1] == 3 and is_frequent and len(W) <= _MOST_PLAIN_CLASSES:
            return self._two_in_the_plane(W) if len(W) == 2 else self._many_in_the_plane(W)
        zero = np.abs(Z) @ self._errors(W)
        if len(W) > 2:
            return _many_classes(W, Z, y, self.rate, zero)
        return _two_classes(W[1], self._signed, self.rate, zero), []

    def _two_in_the_plane(self, W: Floats) -> Mistakes:
        """Run the textbook's loop on plain floats, which is quickest where mistakes are many."""
        (w1, w2, b), rate, visits = W[1].tolist(), float(self.rate), []
        e1, e2, e0 = self._errors(W).tolist()
        near = self._largest * (e1 + e2) + e0
        for part in self._rows(is_signed=True):
            for visit, x1, x2, y in part:
                if (margin := w1 * x1 + w2 * x2 + b * y) <= near and (
                    margin <= 0.0 or margin <= e1 * abs(x1) + e2 * abs(x2) + e0
                ):
                    w1, w2, b = w1 + rate * x1, w2 + rate * x2, b + rate * y
                    visits.append(visit)
        W[1] = w1, w2, b
        return visits, []

    def _many_in_the_plane(self, W: Floats) -> Mistakes:
        (w1, w2, b), rate, visits, rivals = W.T.tolist(), float(self.rate), [], []
        e1, e2, e0 = self._errors(W).tolist()
        near, lowest = self._largest * (e1 + e2) + e0, -np.inf
        others = [[c for c in range(len(W)) if c != true] for true in range(len(W))]
        for part in self._rows(is_signed=False):
            for visit, x1, x2, true in part:
                top = lowest
                for c in others[true]:
                    if (f := w1[c] * x1 + w2[c] * x2 + b[c]) > top:
                        top, rival = f, c
                if (margin := w1[true] * x1 + w2[true] * x2 + b[true] - top) > near:
                    continue
                if margin <= 0.0 or margin <= e1 * abs(x1) + e2 * abs(x2) + e0:
                    x1, x2 = rate * x1, rate * x2
                    w1[true], w2[true], b[true] = w1[true] + x1, w2[true] + x2, b[true] + rate
                    w1[rival], w2[rival], b[rival] = w1[rival] - x1, w2[rival] - x2, b[rival] - rate
                    visits.append(visit)
                    rivals.append(rival)
        W.T[:] = w1, w2, b
        return visits, rivals

    def _errors(self, W: Floats) -> Floats:
        """Return how far rounding may have moved each weight, also over the passes before."""
        return np.asarray(_ROUNDING * (np.abs(W).max(axis=0) + _ADDED_UP * self._rounded_steps))

    @cached_property
    def _rounded_steps(self) -> Floats:
        """A typical update of each weight; 0 where the updates are whole, and so add up exactly."""
        steps = np.abs(self.rate * self.Z[:101])
        return np.where((steps % 1).any(axis=0), np.sort(steps, axis=0)[len(steps) // 2], 0)

    @cached_property
    def _signed(self) -> Floats:
        return self.Z * (2.0 * self.y - 1)[:, None]

    @cached_property
    def _largest(self) -> float:
        return largest(self.Z)

    def _rows(self, is_signed: bool) -> Iterator[Iterable[tuple[Any, ...]]]:
        """Yield the points as tuples (visit, x₁, x₂, class) or (visit, y·x₁, y·x₂, y), in parts."""
        for part in batches(len(self.Z), _AT_ONCE):
            if not self._kept:
                columns = self._signed[part].T if is_signed else (*self.Z[part, :2].T, self.y[part])
                lists = (column.tolist() for column in columns)
                rows = zip(range(part.start, part.stop), *lists, strict=True)
                if self._made > 1 and len(self.Z) <= _AT_ONCE:  # this order serves many passes
                    self._kept = list(rows)
            yield self._kept or rows


def _two_classes(w: Floats, yx: Floats, rate: float, zero: Floats) -> list[int]:
    visits, steps = [], rate * yx
    for visit in _mistakes(len(yx), lambda ahead: yx[ahead].dot(w) <= zero[ahead]):
        np.add(w, steps[visit], out=w)
        visits.append(visit)
    return visits


def _many_classes(W: Floats, Z: Floats, y: Indices, rate: float, zero: Floats) -> Mistakes:
    """Add η·x to the true class's weights, and take it from its best rival's."""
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
    """Yield each mistake. Until the next, the weights stand still, so points go in batches."""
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
