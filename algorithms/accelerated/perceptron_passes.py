"""One pass of the perceptron's rule, made quickly, and with rounding kept out of its decisions."""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask
from ..progress import batches, checkpoint

Mistakes = tuple[list[int], list[int]]  # the visits that were mistakes, and the class each fell in

_LOOK_AHEAD = 32  # points
_MISTAKE_COST = 20  # a mistake among NumPy's batches costs as much as so many plain visits


def make_pass(W: Floats, Z: Floats, y: Indices, rate: float, expected: int) -> Mistakes:
    """Visit each row of Z and update W in place. About `expected` visits will be mistakes."""
    # A margin that is zero by hand must not pass for positive through rounding.
    zero = np.abs(Z) @ (16 * EPSILON * np.abs(W).max(axis=0))
    if len(W) > 2:
        return _many_classes(W, Z, y, rate, zero)
    yx = Z * (2.0 * y - 1)[:, None]
    is_plain = Z.shape[1] == 3 and expected * _MISTAKE_COST > len(Z)
    visits = (_in_the_plane if is_plain else _two_classes)(W[1], yx, rate, zero)
    return visits, (1 - y[visits]).tolist()


def _in_the_plane(w: Floats, yx: Floats, rate: float, zero: Floats) -> list[int]:
    """Run the textbook's loop on plain floats, which is quickest where mistakes are frequent."""
    (w1, w2, b), visits = w.tolist(), []
    for part in batches(len(yx), 4096):
        columns = range(part.start, part.stop), *yx[part].T.tolist(), zero[part].tolist()
        for visit, x1, x2, y, least in zip(*columns, strict=True):
            if w1 * x1 + w2 * x2 + b * y <= least:
                w1, w2, b = w1 + rate * x1, w2 + rate * x2, b + rate * y
                visits.append(visit)
    w[:] = w1, w2, b
    return visits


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
