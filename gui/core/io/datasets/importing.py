"""Makes a dataset from a table and a choice of columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.progress import batches, checkpoint
from gui.core.document.dataset import UNLABELLED, Dataset
from gui.core.io.disk import FileError
from gui.core.pictures.text import counted

from . import limits
from .accounting import Account, account_for
from .categories import as_features
from .choice import Choice, feature_fault
from .label_files import as_label_column, label_column, matching_rows
from .labels import labelling, too_many_classes
from .roles import held_out
from .table import Role, Table, coded_column, quoted


@dataclass(frozen=True)
class Imported:
    """A dataset read from a file, with what the user should know of the reading."""

    dataset: Dataset
    merges: tuple[str, ...] = ()  # a sentence for each spelling that was merged
    account: Account = field(default_factory=Account)

    @property
    def notes(self) -> list[str]:
        """The sentences that tell the user of unlabelled rows, merged labels and unused columns."""
        count = len(self.dataset.unlabelled)
        notes = [*self.merges, *self.account.leak_notes, *self.account.column_notes]
        return [unlabelled_note(count), *notes] if count else notes


def unlabelled_note(count: int) -> str:
    return f"Kept {counted(count, 'row')} with no label aside, to be predicted and not fitted."


def to_dataset(
    table: Table,
    choice: Choice,
    labels: Table | None = None,
    known: Mapping[str, int] | None = None,
) -> Imported:
    """Return the dataset that the chosen columns hold.

    `labels` is a second file, whose class column stands in for `choice.label`. The `known`
    classes, given with their sizes, come first among the dataset's.
    """
    if labels is not None:
        labels = as_label_column(labels, table.rows)
        column = label_column(labels)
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
    if not (found := labelling(column, known)):
        raise FileError(too_many_classes(labels or table, column))
    y = found.y if labels is None else found.y[matching_rows(table, labels)]
    if table.rows and np.all(y == UNLABELLED):
        raise FileError(f"The column {quoted(column.name)} of {table.name} holds no labels.")

    features, merges = as_features([table.columns[index] for index in choice.features])
    limits.check_shape(table.name, table.rows, len(features))
    X = np.empty((table.rows, len(features)))
    for rows in batches(table.rows, max(500_000 // len(features), 1000)):
        for index, feature in enumerate(features):
            checkpoint()
            X[rows, index] = feature.values[rows]
    test = held_out(table, {choice.label, *choice.features})
    names = tuple(feature.name for feature in features)
    dataset = Dataset(X, y, test, names, found.classes, column.name, table.name)
    account = account_for(table, choice, y) if known is None else Account()
    return Imported(dataset, (*table.notes, *found.notes, *merges), account)


def without_classes(table: Table, features: tuple[int, ...]) -> Imported:
    """Return a dataset with every row in one class, for curve fitting or PCA."""
    same = coded_column("class", np.zeros(table.rows, np.intp), ("Class 1",))
    return to_dataset(
        replace(table, columns=(*table.columns, same)), Choice(len(table.columns), features)
    )
