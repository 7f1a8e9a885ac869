"""Says what became of each column, array and sheet of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import checkpoint

from . import names
from .categories import is_category
from .cells import fold
from .choice import Choice
from .leakage import copies_of_class, gives_class_away
from .roles import identifies_rows, split_column
from .table import Column, Role, Table, listed, quoted

NOT_CHOSEN = "not chosen"
MOST_LISTED = 4  # names for one reason, in a note


@dataclass(frozen=True)
class Account:
    """The parts of a file that are neither features nor the class, and the suspect features."""

    unused: Mapping[str, str] = field(default_factory=dict)  # the reasons, by name
    split: str | None = None  # the name of the column that marks the test rows
    leaks: tuple[str, ...] = ()  # the features that give the class away

    @property
    def leak_notes(self) -> list[str]:
        if len(self.leaks) > 1:
            return [f"Each of {listed(self.leaks, MOST_LISTED)} gives the class away on its own."]
        return [
            f"{quoted(it)} gives the class away: each value has one class." for it in self.leaks
        ]

    @property
    def column_notes(self) -> list[str]:
        """The sentences on the split, and on the parts that a rule left out and not the user."""
        groups = self.by_reason()
        groups.pop(NOT_CHOSEN, None)
        parts = [f"{listed(found, MOST_LISTED)} ({reason})" for reason, found in groups.items()]
        notes = []
        if self.split is not None and self.split != "split":
            notes.append(f"{quoted(self.split)} marks the test rows.")
        if parts:
            notes.append(f"Not used: {'; '.join(parts)}.")
        return notes

    def by_reason(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name, reason in self.unused.items():
            groups.setdefault(reason, []).append(name)
        return groups


def account_for(table: Table, choice: Choice, y: Indices) -> Account:
    """Return the account of a table whose rows have the classes `y`."""
    unused = {table.columns[at].name: why for at, why in unused_columns(table, choice).items()}
    unused |= unused_parts(table)
    split = split_column(table, {choice.label, *choice.features})
    features = (table.columns[index] for index in choice.features)
    leaks = tuple(column.name for column in features if gives_class_away(column, y))
    return Account(unused, None if split is None else table.columns[split].name, leaks)


def unused_parts(table: Table) -> dict[str, str]:
    """Return the reason for each sheet and array that is unused."""
    parts = {sheet: "another sheet" for sheet in table.sheets if sheet != table.sheet}
    taken = {column.name for column in table.columns}
    parts |= table.unused_arrays
    return {f"{name} (2)" if name in taken else name: why for name, why in parts.items()}


def unused_columns(table: Table, choice: Choice) -> dict[int, str]:
    """Return the reason for each column that is not the class, a feature or the split."""
    taken = {choice.label, *choice.features}
    taken.add(split_column(table, taken))
    rest = [at for at, column in enumerate(table.columns) if at not in taken]
    rest = [at for at in rest if table.columns[at].role is not Role.COMBINED]  # not in the file
    copies = copies_of_class(table, choice.label, rest) if rest and choice.label is not None else {}
    return {index: copies.get(index) or _reason(table, index) for index in rest}


def _reason(table: Table, index: int) -> str:
    checkpoint()
    column = table.columns[index]
    if column.role is Role.SPLIT:
        return "a second split"
    if column.role is Role.IGNORED:
        return "predictions" if names.is_prediction(column.name) else "set aside by the file"
    if column.role is Role.CLASS:
        return "the file's own class"
    if identifies_rows(table, index):
        return "row IDs"
    if column.numeric or is_category(column):
        return NOT_CHOSEN
    return _reason_for_text(column)


def _reason_for_text(column: Column) -> str:
    rows = column.words[:1000]
    if not len(rows) and np.isnan(column.values).all():
        return "empty"
    is_constant = len({fold(column.text(row)) for row in rows}) == 1
    return "one value only" if is_constant else "free text"
