"""Finds the weights with the fewest training errors among very many.

Rivals meet the best weights so far in heats, on more and more of the points in a random order. A
sign test after each heat drops those that are plainly worse. A rival close to the best can differ
from it only near its boundary, so the other points are not looked at.

Weights come as candidates × classes × (features + 1).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices, tolerance
from ..progress import batches
from ..standardise import Scaling

Bits = NDArray[np.uint8]  # candidates × points, packed eight points to a byte

_FEW_POINTS = 1536  # up to here, all weights are counted in full
_FIRST_HEAT = 250  # points; each heat doubles the number seen
_CERTAINTY = 7  # standard deviations: weights as good as the best lose a heat once in 10¹⁰ times
_BAND = 1000  # points; rows whose length is a power of two would collide in the cache
_BATCH = 40_000  # scores, which fit in the cache


@dataclass(frozen=True, eq=False)
class Best:
    errors: int
    has_line: bool
    step: int
    weights: Floats

    @property
    def merit(self) -> tuple[int, bool, int]:
        """The key by which weights are ranked: fewer errors, then a line to show, then later."""
        return -self.errors, self.has_line, self.step


@dataclass(frozen=True, eq=False)
class _Band:
    """Points of one heat that are about equally far from the best weights' boundary."""

    columns: Floats  # (features + 1) × points
    y: Indices
    wrong: Bits  # under the best weights
    margin: float  # weights nearer the best than this give all these points the same classes


class Pocket:
    def __init__(self, Z: Floats, y: Indices) -> None:
        self.Z, self.y = Z, y
        self._prepared: tuple[Best, list[list[_Band]]] | None = None

    def errors(self, W: Floats) -> Indices:
        errors = np.zeros(len(W), np.intp)
        for part in batches(len(self.y), 8 * _BAND):
            errors += _count(_wrong(W, self.Z[part].T.copy(), self.y[part]))
        return errors

    def best_of(self, W: Floats, first_step: int, best: Best | None) -> Best:
        rivals = np.arange(len(W))
        if best is not None and len(self.y) > _FEW_POINTS:
            rivals = self._finalists(W, best)
            if len(rivals) == 0:
                return best
        errors, has_line = self.errors(W[rivals]), np.asarray(W[rivals, :, :-1].any(axis=(1, 2)))
        top = np.lexsort((has_line, -errors))[-1]
        step = first_step + int(rivals[top])
        found = Best(int(errors[top]), bool(has_line[top]), step, W[rivals[top]].copy())
        return found if best is None or found.merit > best.merit else best

    def _finalists(self, W: Floats, best: Best) -> Indices:
        """Return the candidates with the fewest errors, if those are no more than the best's."""
        offsets = self._normalised(W) - self._normalised(best.weights[None])
        distances = np.linalg.norm(offsets, axis=(1, 2))
        rivals, (lost, won) = np.arange(len(W)), np.zeros((2, len(W)), np.intp)
        for heat in self._heats(best):
            for band in heat:
                at = rivals[distances[rivals] >= band.margin]
                if len(at) == 0:
                    break
                wrong = _wrong(W[at], band.columns, band.y)
                lost[at] += _count(wrong & ~band.wrong)
                won[at] += _count(~wrong & band.wrong)
            rivals = rivals[(lost - won <= _CERTAINTY * np.sqrt(lost + won))[rivals]]
        excess = (lost - won)[rivals]
        return np.asarray(rivals[excess == excess.min(initial=0)])

    def _heats(self, best: Best) -> list[list[_Band]]:
        if self._prepared is None or self._prepared[0] is not best:
            margins, count = self._margins(best.weights), len(self.y)
            order = np.random.default_rng(0).permutation(count)
            ends = _FIRST_HEAT << np.arange(((count - 1) // _FIRST_HEAT).bit_length())
            heats = [self._bands(rows, margins, best) for rows in np.split(order, ends)]
            self._prepared = best, heats
        return self._prepared[1]

    def _bands(self, rows: Indices, margins: Floats, best: Best) -> list[_Band]:
        rows, bands = rows[margins[rows].argsort()], []
        for part in batches(len(rows), min(_BAND, max(len(rows) // 4, _FIRST_HEAT))):
            columns, y = self.Z[rows[part]].T.copy(), self.y[rows[part]]
            wrong = _wrong(best.weights[None], columns, y)
            bands.append(_Band(columns, y, wrong, margins[rows[part.start]]))
        return bands

    def _margins(self, weights: Floats) -> Floats:
        """Return how far the weights must move before each point can change its class."""
        # A change Δ moves the gap between two scores by √2·‖Δ‖·‖z‖ at most.
        X = self.Z[:, :-1]
        Z = np.column_stack([self._scaling.apply(X), self.Z[:, -1]])
        f = np.sort(Z @ self._normalised(weights[None])[0].T, axis=1)
        rounding = Z.shape[1] * (tolerance(X / self._scaling.deviation) + tolerance(Z))
        return np.asarray((f[:, -1] - f[:, -2]) / np.sqrt(2 * np.sum(Z**2, axis=1)) - rounding)

    def _normalised(self, W: Floats) -> Floats:
        """Return the same classifiers for standardised points, with mean 0 and length 1."""
        W = W - W.mean(axis=1, keepdims=True)
        w, b = W[..., :-1], W[..., -1]
        W = np.dstack([w * self._scaling.deviation, b + w @ self._scaling.mean])
        W /= np.abs(W).max(axis=(1, 2), keepdims=True).clip(min=1e-300)  # lest squares overflow
        return np.asarray(W / np.linalg.norm(W, axis=(1, 2), keepdims=True).clip(min=1))

    @cached_property
    def _scaling(self) -> Scaling:
        return Scaling.standardising(self.Z[:, :-1])


def _wrong(W: Floats, columns: Floats, y: Indices) -> Bits:
    classes = W.shape[1]
    if classes == 2:
        is_second = np.empty((len(W), len(y)), bool)
        for part in batches(len(W), _BATCH // len(y)):
            np.greater(W[part, 1] @ columns, 0, out=is_second[part])
        return np.packbits(is_second, axis=1) ^ np.packbits(y == 1)
    winners = np.zeros((len(W), len(y)), np.min_scalar_type(classes))
    for part in batches(len(W), _BATCH // (2 * len(y))):
        winner, top = winners[part], W[part, 0] @ columns
        for c in np.arange(1, classes, dtype=winners.dtype):  # argmax is slow on so short an axis
            f = W[part, c] @ columns
            np.maximum(winner, (f > top).view(np.uint8) * c, out=winner)
            np.maximum(top, f, out=top)
    return np.packbits(winners != y.astype(winners.dtype), axis=1)


def _count(bits: Bits) -> Indices:
    return np.asarray(np.bitwise_count(bits).sum(axis=1, dtype=np.intp))
