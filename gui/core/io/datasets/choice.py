"""Chooses the class column and the feature columns, as asked or by guessing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import LARGEST_VALUE
from algorithms.progress import checkpoint

from .categories import is_category, levels_of
from .cells import AMBIGUOUS
from .class_column import guess_label
from .leakage import copies_of_class
from .roles import identifies_rows
from .table import Column, Role, Table, find_name, quoted


@dataclass(frozen=True)
class Choice:
    """The indices of a table's class column and feature columns."""

    label: int | None
    features: tuple[int, ...]
    doubt: str = ""  # a sentence that says what is unclear


def choose(
    table: Table,
    label: str | None = None,
    features: Sequence[str] | None = None,
    *,
    labelled: bool = True,
) -> Choice:
    """Return the class and feature columns, guessing whichever are not named.

    With `labelled` off, no class column is chosen: the labels are to come from another file.
    """
    asked = tuple(dict.fromkeys(find_column(table, name) for name in features or ()))
    free = []
    for index, column in enumerate(table.columns):
        checkpoint()
        is_set_aside = column.role in (Role.SPLIT, Role.IGNORED, Role.COMBINED)
        if not is_set_aside and not identifies_rows(table, index):
            free.append(index)
    chosen: int | None
    if label is not None:
        chosen, doubt = find_column(table, label), ""
    elif labelled:
        chosen, doubt = guess_label(table, free, asked)
        if chosen is None:
            return Choice(None, asked or _usable(table, free), doubt)
        doubt = doubt or _stray_label_doubt(table, table.columns[chosen])
        doubt = doubt or _class_among_features(table, free, asked)
    else:
        used = asked or _usable(table, [i for i in free if table.columns[i].role != Role.CLASS])
        return Choice(None, used, feature_fault(table, used))
    copies = {} if asked else copies_of_class(table, chosen, free)
    used = asked or _usable(table, [at for at in free if at != chosen and at not in copies])
    return Choice(chosen, used, doubt or feature_fault(table, used))


def find_column(table: Table, name: str) -> int:
    return find_name(table.name, "column", [column.name for column in table.columns], name)


def feature_fault(table: Table, features: Sequence[int]) -> str:
    """Return a sentence that says why the columns cannot be features; empty if they can."""
    if not features:
        return f"{table.name} has no column of numbers or categories to use as a feature."
    for index in features:
        checkpoint()
        column = table.columns[index]
        if levels_of(column):
            continue
        if len(column.words):
            row = int(column.words[0])
            text = column.text(row).strip()
            fault = "is not a number; correct it, or leave that column out"
            if AMBIGUOUS.fullmatch(text):
                fault = f"could be {text.replace(',', '.')} or {text.replace(',', '')}; write it so"
        elif (large := np.abs(column.values) > LARGEST_VALUE).any():
            row = int(large.argmax())
            fault = f"is out of range; values must be finite and within ±{LARGEST_VALUE:g}"
        elif column.classes:
            return f"The category {quoted(column.name)} of {table.name} has no levels, or too many."
        else:
            continue
        return f"{table.place(row, column)}: {quoted(column.text(row))} {fault}."
    return ""


def _stray_label_doubt(table: Table, column: Column) -> str:
    """Return a doubt if one label alone is a word among numbers, which suggests a typo."""
    if column.role is Role.CLASS or len(column.words) != 1 or table.rows < 10 or not column.numeric:
        return ""
    row = int(column.words[0])
    word = quoted(column.text(row))
    return f"{table.place(row, column)}: {word} is the only label that is not a number."


def _class_among_features(table: Table, free: list[int], features: Sequence[int]) -> str:
    """Return a doubt if the likely class column was asked for as a feature."""
    if features:
        usual, doubt = guess_label(table, free, ())
        if usual in features and not doubt:
            return f"What looks like the class column of {table.name} is among the features."
    return ""


def _usable(table: Table, indices: Sequence[int]) -> tuple[int, ...]:
    columns = table.columns
    return tuple(at for at in indices if columns[at].numeric or is_category(columns[at]))
