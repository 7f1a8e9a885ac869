"""Reads labels from a second file, and matches them to the rows of the first."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Indices
from gui.core.io.disk import FileError

from .builder import text_column
from .cells import fold, is_word
from .choice import find_column
from .roles import identifies_rows
from .table import Column, Role, Table, quoted


def with_label_column(labels: Table, name: str) -> Table:
    """Return the table with the named column as its class, ahead of any declared one."""
    columns = list(labels.columns)
    chosen = replace(columns.pop(find_column(labels, name)), role=Role.CLASS)
    return replace(labels, columns=(chosen, *columns))


def as_label_column(labels: Table, count: int) -> Table:
    """Return the labels as a column of `count` rows, if they are in a row or under a heading."""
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


def label_column(labels: Table) -> Column:
    """Return the column that holds the labels, passing over any IDs."""
    rest = [column for at, column in enumerate(labels.columns) if not identifies_rows(labels, at)]
    if len(rest) == 1:
        return rest[0]
    for column in rest:
        if column.role is Role.CLASS:
            return column
    raise FileError(f"{labels.name} must hold one column of labels, with or without IDs beside it.")


def matching_rows(table: Table, labels: Table) -> Indices:
    """Return each table row's index in the labels: by ID if both have one, else by position."""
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
