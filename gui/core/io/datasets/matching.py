"""Finds the training data's class and features among the columns of a test file."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from . import names
from .choice import Choice, choose
from .indicators import one_hot_columns
from .table import Role, Table, name_key, quoted

_NUMBERED = re.compile(r"Column (\d+)")  # a column of a file without a header


class NoClassColumn(FileError):
    """A test file lacks the training data's class column."""


def matched_columns(
    table: Table, data: Dataset, unused: Iterable[str], labelled: bool
) -> tuple[Table, Choice]:
    """Return the test table under the training data's names, and the columns to take.

    `unused` names the training file's other columns, none of which can be the class. With
    `labelled` off, the labels are to come from another file.
    """
    wanted = [data.features[at] for at in data.numeric_columns]
    wanted += [category.name for category in data.categories]
    others = [*wanted, *unused]
    table = _without_combined_features(_renumbered(table, data.label, others), wanted)
    found = {name_key(column.name) for column in table.columns}
    features = wanted if found.issuperset(map(name_key, wanted)) else None
    if name_key(data.label) in found:
        return table, choose(table, data.label, features)
    if not labelled:
        return table, choose(table, features=features, labelled=False)
    choice, known = choose(table, features=features), set(map(name_key, others))
    if choice.label is not None and name_key(table.columns[choice.label].name) not in known:
        column = table.columns[choice.label]
        is_named_so = names.is_class(column.name) or column.name.lower() == "y"
        in_order = found.isdisjoint(known) and len(choice.features) >= len(wanted)
        if is_named_so or in_order or (features and not column.named):
            return table, choice
    raise NoClassColumn(f"{table.name} has no class column {quoted(data.label)}.")


def _renumbered(table: Table, label: str, others: list[str]) -> Table:
    """Return a table without a header, if it is short of columns, numbered around the class."""
    if any(column.named for column in table.columns) or not _NUMBERED.fullmatch(label):
        return table
    width = max(int(found[1]) for found in map(_NUMBERED.fullmatch, [label, *others]) if found)
    if sum(column.role is not Role.COMBINED for column in table.columns) >= width:
        return table
    titles = (name for number in range(1, width + 1) if (name := f"Column {number}") != label)
    columns = (replace(it, name=name) for it, name in zip(table.columns, titles, strict=False))
    return replace(table, columns=tuple(columns))


def _without_combined_features(table: Table, features: list[str]) -> Table:
    """Return the table without a class that was combined from the training data's features."""
    if table.columns[-1].role is Role.COMBINED:
        first = table.columns[one_hot_columns(table.columns)[0]]
        if name_key(first.name) in map(name_key, features):
            return replace(table, columns=table.columns[:-1])
    return table
