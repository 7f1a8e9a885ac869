"""Finds the weights with the fewest training errors among very many."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Indices, Mask
from ..progress import batches

_FIRST_HEAT = 512  # points
_CERTAINTY = 7  # standard deviations: weights as good as the best lose a heat once in 10¹⁰ times


@dataclass(frozen=True)
class Best:
    errors: int
    has_line: bool
    step: int
    weights: Floats

    @property
    def merit(self) -> tuple[int, bool, int]:
        """Of equally good weights, the latest that have a line to show."""
        return -self.errors, self.has_line, self.step


@dataclass(frozen=True, eq=False)
class Pocket:
    """Weights come as candidates × classes × (features + 1)."""

    Z: Floats
    y: Indices

    def best_of(self, W: Floats, first_step: int, best: Best | None) -> Best:
        rivals = np.arange(len(W)) if best is None else self._unbeaten(W, best)
        if best is not None and len(rivals) == 0:
            return best
        errors, has_line = self.errors(W[rivals]), np.asarray(W[rivals, :, :-1].any(axis=(1, 2)))
        top = np.lexsort((has_line, -errors))[-1]
        step = first_step + int(rivals[top])
        found = Best(int(errors[top]), bool(has_line[top]), step, W[rivals[top]].copy())
        return found if best is None or found.merit > best.merit else best

    def errors(self, W: Floats) -> Indices:
        size = 500_000 // (len(self.y) * W.shape[1])
        return np.concatenate([_count(self._wrong(W[part])) for part in batches(len(W), size)])

    def _unbeaten(self, W: Floats, best: Best) -> Indices:
        """A sign test on ever larger random samples drops the weights that are plainly worse."""
        rivals, count = np.arange(len(W)), _FIRST_HEAT
        while 3 * count < len(self.y) and len(rivals):
            champion, kept = self._wrong(best.weights[None], count), []
            for part in batches(len(rivals), 500_000 // (count * W.shape[1])):
                wrong = self._wrong(W[rivals[part]], count)
                lost, won = _count(wrong > champion), _count(wrong < champion)
                kept.append(rivals[part][lost - won <= _CERTAINTY * np.sqrt(lost + won)])
            rivals, count = np.concatenate(kept), 3 * count
        return rivals

    def _wrong(self, W: Floats, count: int | None = None) -> Mask:
        columns, y = self._shuffled[0][:, :count], self._shuffled[1][:count]
        if W.shape[1] == 2:
            return np.asarray((W[:, 1] @ columns > 0) != y.astype(bool))
        f = W.transpose(1, 0, 2) @ columns
        winner, top = np.zeros(f.shape[1:], np.int16), f[0]
        for c in range(1, len(f)):  # argmax is slow across so short an axis
            np.maximum(winner, (f[c] > top) * np.int16(c), out=winner)
            np.maximum(top, f[c], out=top)
        return np.asarray(winner != y)

    @cached_property
    def _shuffled(self) -> tuple[Floats, np.ndarray]:
        order = np.random.default_rng(0).permutation(len(self.y))
        return self.Z.T.take(order, axis=1), self.y[order].astype(np.int16)


def _count(masks: Mask) -> Indices:
    return np.asarray(np.bitwise_count(np.packbits(masks, axis=1)).sum(axis=1, dtype=np.intp))
