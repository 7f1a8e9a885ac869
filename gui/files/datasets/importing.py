"""From a table and a choice of columns to a dataset."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import batches, checkpoint
from gui.files.disk import FileError
from gui.model.dataset import Dataset

from .builder import text_column
from .cells import fold, is_word
from .choice import Choice, feature_fault, too_many_classes
from .labels import labelling
from .roles import held_out, identifies_rows
from .table import Column, Role, Table, coded_column, quoted


@dataclass(frozen=True)
class Imported:
    dataset: Dataset
    unlabelled: int  # rows left out for want of a label


def to_dataset(table: Table, choice: Choice, labels: Table | None = None) -> Imported:
    """`labels` is a second file, whose class column stands in for `choice.label`."""
    if labels is not None:
        labels = _as_list(labels, table.rows)
        column = _label_column(labels)
    elif choice.label is None:
        raise FileError(choice.doubt or f"Choose the class column of {table.name}.")
    elif choice.label in choice.features:
        name = quoted(table.columns[choice.label].name)
        raise FileError(f"The column {name} cannot be both the class and a feature.")
    else:
        column = table.columns[choice.label]
    if not table.rows and column.role is not Role.CLASS:
        raise FileError(f"{table.name} has no rows of data.")
    if fault := feature_fault(table, choice.features):
        raise FileError(fault)
    if not (found := labelling(column)):
        raise FileError(too_many_classes(labels or table, column))
    y = found.y if labels is None else found.y[_matching_rows(table, labels)]
    kept = np.flatnonzero(y >= 0)
    if table.rows and not len(kept):
        raise FileError(f"The column {quoted(column.name)} of {table.name} holds no labels.")

    features = [table.columns[index] for index in choice.features]
    X = np.empty((len(kept), len(features)))
    for rows in batches(len(kept), max(500_000 // len(features), 1000)):
        for index, feature in enumerate(features):
            checkpoint()
            X[rows, index] = feature.values[kept[rows]]
    test = held_out(table) & (column.role is not Role.SPLIT)
    names = tuple(feature.name for feature in features)
    dataset = Dataset(X, y[kept], test[kept], names, found.classes, column.name, table.name)
    return Imported(dataset, table.rows - len(kept))


def _as_list(labels: Table, count: int) -> Table:
    """The number of labels due tells a row of labels, or a heading, that nothing else gave away."""
    first = labels.columns[0]
    if first.named:
        return labels
    if labels.rows == 1 and len(labels.columns) == count:
        name, cells = "class", labels.preview(1)[0]
    elif len(labels.columns) == 1 and labels.rows == count + 1 and is_word(first.text(0)):
        name, *cells = map(first.text, range(labels.rows))
        if name in cells:
            return labels
    else:
        return labels
    return Table(labels.name, (text_column(name, cells),), np.arange(1, count + 1))


def without_classes(table: Table, features: tuple[int, ...]) -> Imported:
    """For curve fitting: every row is of one class."""
    same = coded_column("class", np.zeros(table.rows, np.intp), ("Class 1",))
    return to_dataset(
        replace(table, columns=(*table.columns, same)), Choice(len(table.columns), features)
    )


def _label_column(labels: Table) -> Column:
    rest = [column for at, column in enumerate(labels.columns) if not identifies_rows(labels, at)]
    if len(rest) == 1:
        return rest[0]
    for column in rest:
        if column.role is Role.CLASS:
            return column
    raise FileError(f"{labels.name} must hold one column of labels, with or without IDs beside it.")


def _matching_rows(table: Table, labels: Table) -> Indices:
    """For each row of the table, its row of labels: by ID if both have one, else by position."""
    ids = {fold(c.name): c for at, c in enumerate(labels.columns) if identifies_rows(labels, at)}
    for column in table.columns:
        if column.named and (theirs := ids.get(fold(column.name))):
            if np.array_equal(column.values, theirs.values):
                break
            rows = {fold(theirs.text(row)): row for row in range(labels.rows)}
            if len(rows) < labels.rows:
                raise FileError(f"The column {quoted(theirs.name)} of {labels.name} repeats an ID.")
            keys = [fold(column.text(row)) for row in range(table.rows)]
            for row, key in enumerate(keys):
                if key not in rows:
                    place = table.place(row, column)
                    raise FileError(f"{place}: {labels.name} has no label for {quoted(key)}.")
            return np.array([rows[key] for key in keys], np.intp)
    if labels.rows != table.rows:
        raise FileError(
            f"{labels.name} has {labels.rows:,} labels, but {table.name} has {table.rows:,} rows."
        )
    return np.arange(table.rows)
