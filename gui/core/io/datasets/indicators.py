"""Recognises columns of 0 and 1, and a class that is spread over several of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Mask
from gui.core.document.dataset import MAX_CLASSES

from . import names
from .cells import fold, is_missing
from .table import Column, Role, coded_column

YES = frozenset({"true", "t", "yes", "y"})
NO = frozenset({"false", "f", "no", "n"})


def as_indicator(column: Column) -> Mask | None:
    """Return the rows that hold 1, True or yes; None unless the others hold 0, False or no."""
    values, texts = column.values, column.texts
    if not len(values) or len(texts) > 10 or not (values[0] in (0, 1) or np.isnan(values[0])):
        return None
    if column.codes is None or not np.isnan(values).all():
        is_binary = not len(column.words) and np.isin(values[~np.isnan(values)], (0, 1)).all()
        return values == 1 if is_binary and not np.isnan(values).all() else None
    words = {fold(text) for text in texts if not is_missing(text)}
    if not words or not words <= {*YES, *NO, "0", "1"}:
        return None
    return np.array([*(fold(text) in {*YES, "1"} for text in texts), False])[column.codes]


def one_hot_columns(columns: Sequence[Column]) -> list[int]:
    """Return the last columns, or else the first, among which every row has exactly one 1."""
    free = [index for index, column in enumerate(columns) if column.role is Role.UNKNOWN]
    return _one_hot_run(columns, free[:0:-1]) or _one_hot_run(columns, free[:-1])


def _one_hot_run(columns: Sequence[Column], indices: Iterable[int]) -> list[int]:
    run: list[int] = []
    covered = np.zeros(len(columns[0].values), bool)
    for index in indices:
        ones = as_indicator(columns[index])
        if ones is None or not ones.any() or (ones & covered).any() or len(run) == MAX_CLASSES:
            break
        run.append(index)
        covered |= ones
        if covered.all():
            return sorted(run) if 1 < len(run) <= len(covered) / 2 else []
    return []


def combined_class(columns: Sequence[Column]) -> list[Column]:
    """Return a list of the one-hot columns as a single column, if they may be the class."""
    if any(column.role is Role.CLASS or names.is_class(column.name) for column in columns):
        return []
    run = [columns[index] for index in one_hot_columns(columns)]
    if not run or any(names.is_likely_class(column.name) for column in run):
        return []
    if all(column.named and column.name for column in run):
        prefix, classes = names.split_prefix([column.name for column in run])
    else:
        prefix, classes = "", []
    if len(set(map(fold, classes))) < len(run):
        classes = [str(number) for number in range(1, len(run) + 1)]
    codes = np.argmax(np.array([as_indicator(column) for column in run]), axis=0)
    combined = coded_column(prefix or "class", codes, classes)
    return [replace(combined, role=Role.COMBINED, named=bool(prefix))]
