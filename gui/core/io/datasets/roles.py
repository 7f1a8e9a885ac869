"""Recognises the columns that are neither features nor the class."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Mask

from . import names
from .cells import fold
from .indicators import as_indicator, combined_class
from .table import Column, Role, Table, uniquely_named

TRAIN = frozenset({"train", "training"})
TEST = frozenset({"test", "testing", "val", "valid", "validation", "dev", "holdout"})
FEWEST_COUNTED_ROWS = 8  # fewer, and 1, 2, 3 are as likely to be coordinates


def with_roles(table: Table) -> Table:
    """Give every column a name of its own, and mark splits, predictions and declared columns."""
    columns = _with_declared_roles(table.columns)
    if not columns:
        columns = _with_split_flags(list(map(_with_guessed_role, table.columns)))
    return replace(table, columns=uniquely_named([*columns, *combined_class(columns)]))


def _with_declared_roles(columns: tuple[Column, ...]) -> list[Column]:
    header = [column.name for column in columns]
    for label in names.declared_class_column(header):
        split, (_, classes) = next(
            (at, found) for at, found in enumerate(map(names.parse_declaration, header)) if found
        )
        features = min(label, split)
        result = [replace(column, role=Role.FEATURE) for column in columns[:features]]
        result += map(_with_guessed_role, columns[features:])
        result[label] = replace(columns[label], role=Role.CLASS, classes=classes)
        name = "train or test" if "split" in header else "split"
        result[split] = replace(columns[split], role=Role.SPLIT, name=name)
        return result
    return []


def _with_guessed_role(column: Column) -> Column:
    if column.role is not Role.UNKNOWN:
        return column
    if names.is_prediction(column.name):
        return replace(column, role=Role.IGNORED)
    if 0 < len(column.texts) < 10 and not names.is_class(column.name):
        words = set(map(fold, column.texts + column.classes)) - {""}
        if words and words <= TRAIN | TEST:
            return replace(column, role=Role.SPLIT)
    return column


def _with_split_flags(columns: list[Column]) -> list[Column]:
    """Mark the likes of `is_train`. A bare `test` must flag a minority beside a named class."""
    flags = {at: test for at, it in enumerate(columns) if (test := _flagged_test(it)) is not None}
    has_class = bool(flags) and any(
        it.role is Role.CLASS or names.is_class(it.name) or names.is_likely_class(it.name)
        for it in columns
    )
    for index, test in flags.items():
        column = columns[index]
        is_plain = not names.may_be_measured(column.name) or (has_class and test.mean() < 0.5)
        if is_plain and column.role is Role.UNKNOWN:
            columns[index] = replace(column, role=Role.SPLIT)
    return columns


def _flagged_test(column: Column) -> Mask | None:
    """Return the test rows, if the column is named as a split flag and holds yes or no."""
    if not (rows := names.flagged_rows(column.name)) or (ones := as_indicator(column)) is None:
        return None
    return ones if rows == "test" else ~ones


def split_column(table: Table, taken: Collection[int | None]) -> int | None:
    """Return the first split column that is not taken for the class or a feature."""
    splits = (at for at, column in enumerate(table.columns) if column.role is Role.SPLIT)
    return next((index for index in splits if index not in taken), None)


def held_out(table: Table, taken: Collection[int | None]) -> Mask:
    """Return a mask of the rows that the split column marks as test rows."""
    if (index := split_column(table, taken)) is not None:
        column = table.columns[index]
        if (test := _flagged_test(column)) is not None:
            return test
        if column.codes is not None:
            return np.array([*(fold(text) in TEST for text in column.texts), False])[column.codes]
    return np.zeros(table.rows, bool)


def is_whole(values: Floats) -> bool:
    """Return whether no value has a fractional part."""
    if len(values) and float(values[0]) % 1 > 0:  # settles most columns of a wide table at once
        return False
    return not np.any(values > np.floor(values))


def identifies_rows(table: Table, index: int) -> bool:
    """Return whether the column holds row numbers or IDs."""
    column = table.columns[index]
    if column.role is not Role.UNKNOWN or not is_whole(column.values):
        return False
    if names.is_id(column.name):
        return True
    values = np.unique(column.values[np.isfinite(column.values)])
    if len(values) < max(0.9 * table.rows, 1):
        return False
    heads_table = index == 0 and not column.named
    if heads_table and any(other.named for other in table.columns):
        return True
    if names.may_count_rows(column.name):
        return True
    beside = [other for other in table.columns[:8] if other.role not in (Role.SPLIT, Role.IGNORED)]
    if len(beside) < 4 or table.rows < FEWEST_COUNTED_ROWS:  # it may well be one of two axes
        return False
    if values[0] in (0, 1) and len(values) == table.rows == values[-1] - values[0] + 1:
        return index == 0 or bool(np.all(np.diff(column.values) == 1))
    # Measurements this large are rounded; serial numbers end in any digit.
    serial = np.median(values) > 1e5 and np.mean(values % 10 == 0) < 0.3
    counted = np.all(np.diff(column.values) > 0) and values[-1] < values[0] + 2 * table.rows
    return heads_table and bool(serial or counted)
