"""Finds the rows that an edit left alone, so that only the others need be stored or worked on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Mask

Columns = Sequence[NDArray[Any]]  # arrays of one length, side by side


def unchanged_rows(old: Columns, new: Columns) -> tuple[Mask, Mask]:
    """Return a mask of the old rows and one of the new that select equal rows, bit for bit."""
    a, b = _bits(old), _bits(new)
    if len(old[0]) == len(new[0]):
        same = _equal(a, b)
        return same, same
    shorter = min(len(old[0]), len(new[0]))
    head = _leading(_equal(a[:, :shorter], b[:, :shorter]))
    tail = _leading(_equal(a[:, ::-1][:, : shorter - head], b[:, ::-1][:, : shorter - head]))
    in_old, in_new = np.ones(len(old[0]), bool), np.ones(len(new[0]), bool)
    middle_old, middle_new = in_old[head : len(in_old) - tail], in_new[head : len(in_new) - tail]
    a, b = a[:, head : len(in_old) - tail], b[:, head : len(in_new) - tail]

    mixer = np.random.default_rng(0).integers(2**63, size=len(a), dtype=np.uint64) | np.uint64(1)
    keys_old, keys_new = (mixer @ (bits ^ (bits >> np.uint64(32))) for bits in (a, b))
    middle_old[:], middle_new[:] = _among(keys_old, keys_new), _among(keys_new, keys_old)
    if not np.array_equal(
        a[:, middle_old], b[:, middle_new]
    ):  # reordered, or a duplicate was removed
        middle_old[:] = middle_new[:] = False
    return in_old, in_new


def _bits(columns: Columns) -> NDArray[np.uint64]:
    """Return the values' bits as columns × rows. As bits, a missing value equals itself."""
    return np.vstack([array.T for array in columns], dtype=np.float64).view(np.uint64)


def _equal(a: NDArray[np.uint64], b: NDArray[np.uint64]) -> Mask:
    return np.asarray(np.equal(a, b, order="C").all(axis=0))


def _leading(mask: Mask) -> int:
    return len(mask) if mask.all() else int(mask.argmin())


def _among(keys: NDArray[np.uint64], others: NDArray[np.uint64]) -> Mask:
    if len(others) == 0:
        return np.zeros(len(keys), bool)
    ordered = np.sort(others)
    return np.asarray(ordered.take(ordered.searchsorted(keys), mode="clip") == keys)
