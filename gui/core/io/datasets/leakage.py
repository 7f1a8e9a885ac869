"""Finds the columns that give the class away."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.progress import checkpoint
from gui.core.document.dataset import MAX_CLASSES

from . import names
from .indicators import as_indicator, one_hot_columns
from .labels import Labelling, labelling
from .table import Column, Role, Table

SAMPLED_ROWS = 100  # these settle most columns of a wide table at once
FEWEST_REPEATS = 3  # with fewer rows to a value, a value has one class by chance


def copies_of_class(table: Table, label: int, among: Sequence[int]) -> dict[int, str]:
    """Return the columns that are the class in another form, each with the reason."""
    columns, found = table.columns, labelling(table.columns[label])
    if not found or len(np.unique(found.y[found.y >= 0])) < 2:
        return {}
    guessed = [at for at in among if at != label and columns[at].role is not Role.FEATURE]
    suspects = {at: columns[at] for at in guessed if _values_in_step(columns[at], found.y)}
    copies = dict.fromkeys(_indicators(columns[label], found, suspects), "class indicator")
    if label in (run := one_hot_columns(columns)):
        copies |= {at: "class indicator" for at in run if at in guessed}
    for index, column in suspects.items():
        if _are_related(columns[label], column) and is_relabelling(column, found.y):
            copies[index] = "copy of the class"
    return copies


def is_relabelling(column: Column, y: Indices) -> bool:
    """Return whether the column has exactly one value for each class."""
    values, classes, pairs = _distinct(_keys(column), y)
    return 1 < values == classes == pairs


def gives_class_away(column: Column, y: Indices) -> bool:
    """Return whether the column has a few repeating values, and each occurs in one class only."""
    checkpoint()
    rows = slice(None, None, len(y) // SAMPLED_ROWS + 1)
    if not _deciding_values(_keys(column, rows), y[rows]):
        return False
    keys = _keys(column)
    known = y[~np.isnan(keys) & (y >= 0)]
    return 0 < _deciding_values(keys, y) <= len(known) / FEWEST_REPEATS and bool(np.ptp(known))


def _deciding_values(keys: Floats, y: Indices) -> int:
    """Return the number of different keys if they are few and each has one class; else 0."""
    values, classes, pairs = _distinct(keys, y)
    # A measurement that merely separates the classes is what a feature should be.
    most = MAX_CLASSES if not np.any(keys > np.floor(keys)) else classes
    return values if values == pairs <= most else 0


def _values_in_step(column: Column, y: Indices) -> bool:
    """Return whether a sample of the rows has one value at most for each class."""
    checkpoint()
    rows = slice(None, None, len(y) // SAMPLED_ROWS + 1)
    _, classes, pairs = _distinct(_keys(column, rows), y[rows])
    return classes == pairs


def _indicators(label: Column, found: Labelling, suspects: dict[int, Column]) -> list[int]:
    """Return the columns that each mark one class, if they are a whole set or are named for it."""
    labelled, marked = found.y >= 0, {}
    for index, column in suspects.items():
        if (ones := as_indicator(column)) is not None and (ones := ones & labelled).any():
            code = int(found.y[ones.argmax()])
            if np.array_equal(ones, found.y == code):
                marked[index] = code
    used = len(np.unique(found.y[labelled]))
    if len(set(marked.values())) >= max(used - 1, 2):  # one indicator is often dropped
        return list(marked)
    return [
        index
        for index, code in marked.items()
        if _are_related(label, suspects[index])
        or (suspects[index].named and names.are_related(found.classes[code], suspects[index].name))
    ]


def _are_related(label: Column, other: Column) -> bool:
    if not (label.named and other.named):
        return False
    return names.is_class(other.name) or names.are_related(label.name, other.name)


def _keys(column: Column, rows: slice = slice(None)) -> Floats:
    """Return a number for each cell that is equal for equal cells, and NaN for a missing one."""
    if column.codes is None or column.numeric:
        return column.values[rows]
    codes = column.codes[rows]
    found = labelling(Column("", column.values[rows], codes, column.texts, classes=column.classes))
    return np.where(found.y < 0, np.nan, found.y) if found else np.full(len(codes), np.nan)


def _distinct(keys: Floats, y: Indices) -> tuple[int, int, int]:
    """Count the different keys, classes and pairs of the two, in the rows that have both."""
    both = ~np.isnan(keys) & (y >= 0)
    values, classes = keys[both].tolist(), y[both].tolist()
    return len(set(values)), len(set(classes)), len(set(zip(values, classes, strict=True)))
