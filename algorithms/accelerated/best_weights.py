"""Finds the weights with the fewest training errors among very many, by branch and bound.

The candidates are split in two, again and again. A point that is wrong throughout a group's
bounding box counts against the whole group, and one that is right throughout is left out. Only
the candidates that may still equal the best are counted in full.

Weights come as candidates × classes × (features + 1).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices, tolerance
from ..progress import batches, checkpoint
from ..standardise import Scaling

Singles = NDArray[np.float32]

_BATCH = 120_000  # scores, which fit in the cache
_WORTH_SPLITTING = 5_000_000  # scores
_STAGE = 400_000  # scores
_FEW = 32  # candidates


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


class Pocket:
    def __init__(self, Z: Floats, y: Indices) -> None:
        self.Z, self.y = Z, y

    def errors(self, W: Floats) -> Indices:
        errors = np.zeros(len(W), np.intp)
        for rows in batches(len(self.y), 4000):
            columns, y = self.Z[rows].T.copy(), self.y[rows]
            for part in batches(len(W), _BATCH // (4 * len(y))):
                errors[part] += _wrong(W[part], columns, y).sum(axis=1, dtype=np.uint16)
        return errors

    def best_of(self, W: Floats, first_step: int, earlier: Best | None) -> Best:
        """Return the best of an earlier best and these weights, which are of successive steps."""

        def counted(some: Indices, best: Best | None) -> Best:
            errors, has_line = self.errors(W[some]), np.asarray(W[some, :, :-1].any(axis=(1, 2)))
            top = np.lexsort((some, has_line, -errors))[-1]
            at = int(some[top])
            found = Best(int(errors[top]), bool(has_line[top]), first_step + at, W[at].copy())
            return found if best is None or found.merit > best.merit else best

        best = counted(np.arange(0, len(W), 1 + len(W) // _FEW), earlier)
        if len(W) < _FEW:
            return best
        # A box shrinks only if there are candidates enough to halve it along every weight.
        smallest = _FEW << (W.shape[1] - 1) * W.shape[2]
        groups = [(np.arange(len(W)), self._normalised(W), self._hardest_first(best.weights), 0)]
        while groups:
            checkpoint()
            group, V, points, errors = groups.pop()
            points, wrong = _undecided(V, points, self._slack)
            if (errors := errors + wrong) > best.errors:
                continue
            scores = len(group) * (len(V) - 1) * sum(it.shape[1] for it in points)
            if scores > _WORTH_SPLITTING and len(group) > smallest:
                groups += [(group[it], V.take(it, axis=2), points, errors) for it in _halves(V)]
                continue
            least = np.full(len(group), errors)
            for stage in _stages(points, scores):
                is_in = least <= best.errors
                group, V, least = group[is_in], V.compress(is_in, axis=2), least[is_in]
                least += _sure_errors(V, stage, self._slack)
            if len(group) == 0:
                continue
            if least.min() < best.errors:  # the likeliest winner goes first, to rule out the rest
                best = counted(group[[least.argmin()]], best)
            if least.min() <= best.errors:
                best = counted(group[least <= best.errors], best)
        return best

    def _hardest_first(self, weights: Floats) -> list[Singles]:
        """Sort each class's points by their margins, so that poor weights soon reach the bound."""
        V = self._normalised(weights[None])[..., 0]
        margins = [(_leads(V, own) @ it).min(axis=0) for own, it in enumerate(self._points)]
        return [it.take(m.argsort(), axis=1) for it, m in zip(self._points, margins, strict=True)]

    def _normalised(self, W: Floats) -> Singles:
        """Return the same classifiers for standardised points, with the candidates' axis last."""
        V = W.transpose(1, 2, 0).copy()
        V -= V.mean(axis=0)
        V[:, -1] += self._scaling.mean @ V[:, :-1]
        V[:, :-1] *= self._scaling.deviation[:, None]
        V /= np.abs(V).max(axis=(0, 1)).clip(min=1e-300)  # lest squares overflow
        V /= np.sqrt(np.einsum("cdn,cdn->n", V, V)).clip(min=1)
        return V.astype(np.float32)

    @cached_property
    def _points(self) -> list[Singles]:
        """Each class's standardised points, as columns of length 1."""
        Z = np.column_stack([self._scaling.apply(self.Z[:, :-1]), self.Z[:, -1]])
        Z /= np.linalg.norm(Z, axis=1, keepdims=True)
        return [Z[self.y == c].T.astype(np.float32, order="C") for c in range(self.y.max() + 1)]

    @cached_property
    def _slack(self) -> float:
        """The most that rounding can move the margin of normalised weights."""
        standardising = tolerance(self.Z[:, :-1] / self._scaling.deviation)
        return min(float(self.Z.shape[1] * (2e-6 + standardising)), 1e6)  # so large, all is unsure

    @cached_property
    def _scaling(self) -> Scaling:
        return Scaling.standardising(self.Z[:, :-1])


def _leads(V: Singles, own: int) -> Singles:
    """Return the weights that are positive where a class beats each of its rivals."""
    leads = np.empty_like(V[1:], order="C")
    np.subtract(V[own], V[:own], out=leads[:own])
    np.subtract(V[own], V[own + 1 :], out=leads[own:])
    return leads


def _undecided(V: Singles, points: list[Singles], slack: float) -> tuple[list[Singles], int]:
    """Return the points on which the candidates may differ, and how many are wrong for all."""
    undecided, errors = [], 0
    for own, columns in enumerate(points):
        leads = _leads(V, own)
        low, high = leads.min(axis=2), leads.max(axis=2)
        margins, reach = (high + low) / 2 @ columns, (high - low) / 2 @ np.abs(columns)
        is_wrong = (margins + reach).min(axis=0) < -slack
        undecided.append(columns.compress(~is_wrong & ((margins - reach).min(axis=0) < 0), axis=1))
        errors += int(np.count_nonzero(is_wrong))
    return undecided, errors


def _halves(V: Singles) -> tuple[Indices, Indices]:
    """Split the candidates at the median of the weight that varies most."""
    weights = V.reshape(-1, V.shape[2])
    middle = V.shape[2] // 2
    order = weights[weights[:, :: 1 + middle // _FEW].var(axis=1).argmax()].argpartition(middle)
    return order[:middle], order[middle:]


def _stages(points: list[Singles], scores: int) -> Iterator[list[Singles]]:
    """Yield successive parts of each class's points; after each, more candidates drop out."""
    count = min(1 + scores // (_STAGE * (len(points) - 1) ** 2), 10)
    for stage in range(count):
        yield [
            it[:, it.shape[1] * stage // count : it.shape[1] * (stage + 1) // count]
            for it in points
        ]


def _sure_errors(V: Singles, points: list[Singles], slack: float) -> Indices:
    """Count each candidate's errors among the points, without those that rounding may explain."""
    errors = np.zeros(V.shape[2], np.intp)
    for own, columns in enumerate(points):
        for some in batches(len(errors), 2000):
            (first, *others), rows = _leads(V[..., some], own), columns.T
            for part in batches(len(rows), min(_BATCH // first.shape[1], 255)):  # a byte's count
                is_wrong = rows[part] @ first < -slack
                for lead in others:
                    is_wrong |= rows[part] @ lead < -slack
                errors[some] += np.add.reduce(is_wrong.view(np.uint8), axis=0, dtype=np.uint8)
    return errors


def _wrong(W: Floats, columns: Floats, y: Indices) -> NDArray[np.bool_]:
    """Mark the errors, as candidates × points."""
    if W.shape[1] == 2:
        return np.asarray((W[:, 1] @ columns > 0) != (y == 1))
    winner = np.zeros((len(W), len(y)), np.min_scalar_type(W.shape[1]))
    top = W[:, 0] @ columns
    for c in np.arange(1, W.shape[1], dtype=winner.dtype):  # argmax is slow on so short an axis
        f = W[:, c] @ columns
        np.maximum(winner, (f > top).view(np.uint8) * c, out=winner)
        np.maximum(top, f, out=top)
    return np.asarray(winner != y.astype(winner.dtype))
