"""Fills a dataset's missing numbers from its training rows."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import Refusal

from .dataset import Dataset


def filled(data: Dataset) -> Dataset:
    """Fill each missing number with the median of that feature over the training rows."""
    X, is_training = data.X.copy(), data.is_training
    for category in data.categories:  # zeros alone mean that the level is missing
        X[:, category.columns] = np.nan_to_num(X[:, category.columns])
    for column in np.flatnonzero(np.isnan(X).any(axis=0)):
        is_gap = np.isnan(X[:, column])
        if not (known := X[is_training & ~is_gap, column]).size:
            raise Refusal(f"“{data.features[column]}” has no value in any training row.")
        X[is_gap, column] = np.median(known)
    return replace(data, X=X, recipe=None, unfilled=data.X)


def refilled(data: Dataset) -> Dataset:
    """Fill the same gaps again, so that rows which are now test rows count in no median."""
    return (
        filled(replace(data, X=emptied(data.X, cells))) if (cells := filled_cells(data)) else data
    )


def filled_cells(data: Dataset) -> list[int]:
    """Return the cells that were filled, numbered row by row; none once the rows have changed."""
    before = data.unfilled
    if before is None or before.shape != data.X.shape:
        return []
    is_gap = np.isnan(before)
    return np.flatnonzero(is_gap).tolist() if np.all(is_gap | (before == data.X)) else []


def emptied(X: Floats, cells: list[int]) -> Floats:
    X = X.copy()
    X.flat[cells] = np.nan
    return X
