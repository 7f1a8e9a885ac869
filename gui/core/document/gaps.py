"""Fills a dataset's missing numbers from its training rows."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Mask
from algorithms.errors import Refusal

from .dataset import Dataset


def filled(data: Dataset) -> Dataset:
    """Fill each missing number with the median of that feature over the training rows."""
    gaps = np.argwhere(np.isnan(data.X) | data.is_filled)
    return refilled(replace(data, recipe=None, filled=gaps))


def refilled(data: Dataset) -> Dataset:
    """Fill the same gaps again, so that rows which are now test rows count in no median."""
    if not len(data.filled):
        return data
    is_known = _is_known(data, is_filled := data.is_filled)
    if len(empty := np.flatnonzero(is_filled.any(axis=0) & ~is_known.any(axis=0))):
        raise Refusal(f"“{data.features[empty[0]]}” has no value in any training row.")
    return with_medians(data, is_filled)


def with_medians(data: Dataset, cells: Mask) -> Dataset:
    """Put the training rows' medians in these cells, or 0 where a feature has no value there."""
    if not cells.any():
        return data
    X, is_known = data.X.copy(), _is_known(data, cells)
    for category in data.categories:  # zeros alone mean that the level is missing
        is_known[:, category.columns] = False
    for column in np.flatnonzero(cells.any(axis=0)):
        known = X[is_known[:, column], column]
        X[cells[:, column], column] = np.median(known) if len(known) else 0
    return replace(data, X=X)


def _is_known(data: Dataset, gaps: Mask) -> Mask:
    return np.asarray(data.is_training[:, None] & ~gaps & ~np.isnan(data.X))
