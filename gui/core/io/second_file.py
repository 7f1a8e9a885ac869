"""Joins a second file's rows to a dataset, as its test rows."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.categories import Category, indicator_names, indicators
from gui.core.document.dataset import MAX_CLASSES, UNLABELLED, Dataset
from gui.core.io.datasets import Imported, read_table, to_dataset
from gui.core.io.datasets.categories import with_categories
from gui.core.io.datasets.cells import fold
from gui.core.io.datasets.label_files import with_label_column
from gui.core.io.datasets.labels import natural_order
from gui.core.io.datasets.matching import matched_columns
from gui.core.io.datasets.spellings import Spellings
from gui.core.io.datasets.table import name_key, quoted

from . import blab
from .disk import FileError


def with_test_file(
    data: Dataset,
    path: Path,
    *,
    labels: Path | None = None,
    unused: Iterable[str] = (),
    encoding: str | None = None,
) -> Imported:
    """Return the dataset with the file's rows in place of its own test rows.

    `labels` is a file of the rows' labels. `unused` names the training file's unused columns.
    """
    imported, is_sparse = _read(data, path, labels, unused, encoding)
    data, extra = _with_same_levels(data, imported.dataset)
    kept = ~data.test
    X = _matching_columns(
        data.without_filler().with_plain_names(), extra.with_plain_names(), is_sparse
    )
    X = np.pad(X, ((0, 0), (0, len(data.features) - X.shape[1])))
    if len(extra) == 0:
        raise FileError(f"{path.name} has no rows of data.")
    labels = extra.y[extra.y != UNLABELLED]
    if len(labels) and labels.min() >= len(data.classes):
        raise FileError(
            f"No class of {path.name} (such as “{extra.classes[labels[0]]}”) is a class of the "
            "training data."
        )
    if len(extra.classes) > MAX_CLASSES:
        raise FileError(f"Together the two files have more than {MAX_CLASSES} classes.")
    joined = replace(
        data,
        X=np.concatenate([data.X[kept], X]),
        y=np.concatenate([data.y[kept], extra.y]),
        test=np.concatenate([data.test[kept], np.ones(len(extra), bool)]),
        classes=extra.classes,
        recipe=None,
        filled=data.filled_in(kept),
    )
    return replace(imported, dataset=joined)


def _read(
    data: Dataset, path: Path, labels: Path | None, unused: Iterable[str], encoding: str | None
) -> tuple[Imported, bool]:
    """Return the file's rows, and whether the file is sparse.

    The training data's classes come first, and its columns are chosen where the file has them.
    """
    if blab.is_blab(path):
        if labels:
            raise FileError(f"{path.name} has its own labels.")
        extra = replace(blab.load_document(path).scenes[0].dataset, source=path.name)
        return _with_classes_of(data, extra), False
    table = with_categories(read_table(path, encoding=encoding), data.categories)
    table, choice = matched_columns(table, data.without_filler(), unused, labels is None)
    if choice.doubt:
        raise FileError(choice.doubt)
    second = read_table(labels, encoding=encoding) if labels else None
    if second and any(
        name_key(it.name) == name_key(data.label) for it in second.columns if it.named
    ):
        second = with_label_column(second, data.label)
    found = to_dataset(table, choice, second, known=_sizes(data))
    if not second and name_key(found.dataset.label) != name_key(data.label):
        note = f"The class column of {table.name} is {quoted(found.dataset.label)}."
        found = replace(found, merges=(note, *found.merges))
    return found, table.is_sparse


def _with_same_levels(data: Dataset, extra: Dataset) -> tuple[Dataset, Dataset]:
    """Return both datasets with an indicator for each level that either has."""
    theirs = {fold(category.name): category for category in extra.categories}
    for category in reversed(data.categories):
        if other := theirs.get(fold(category.name)):
            levels = sorted({*category.levels, *other.levels}, key=natural_order)
            other = next(it for it in extra.categories if it.name == other.name)  # as it is now
            data, extra = _with_levels(data, category, levels), _with_levels(extra, other, levels)
    return data, extra


def _with_levels(data: Dataset, old: Category, levels: list[str]) -> Dataset:
    codes = np.array([*map(levels.index, old.levels), -1])[old.codes(data.X)]
    start, stop = old.columns.start, old.columns.stop
    X = np.hstack([data.X[:, :start], indicators(codes, len(levels)), data.X[:, stop:]])
    names = *data.features[:start], *indicator_names(old.name, levels), *data.features[stop:]
    is_filled = np.zeros(X.shape, bool)
    is_filled[:, :start], _, is_filled[:, start + len(levels) :] = np.hsplit(
        data.is_filled, [start, stop]
    )
    return replace(data, X=X, features=names, filled=np.argwhere(is_filled))


def _with_classes_of(data: Dataset, extra: Dataset) -> Imported:
    used = {name: size for name, size in _sizes(extra).items() if size}
    spellings = Spellings.of(used, _sizes(data))
    classes = tuple(dict.fromkeys([*data.classes, *spellings.classes.values()]))
    numbers = [classes.index(spellings.classes[c]) if c in used else 0 for c in extra.classes]
    y = np.array([*numbers, UNLABELLED], np.intp)[extra.y]
    return Imported(replace(extra, y=y, classes=classes), spellings.notes)


def _sizes(data: Dataset) -> dict[str, int]:
    return dict(zip(data.classes, data.class_sizes().tolist(), strict=True))


def _matching_columns(data: Dataset, extra: Dataset, is_sparse: bool) -> Floats:
    """Return the second file's features in the dataset's order.

    They are matched by name, or in order if there are as many and no name is shared.
    """
    theirs = dict(zip(map(fold, extra.features), extra.X.T, strict=True))
    lacking = [name for name in data.features if fold(name) not in theirs]
    if len(lacking) == len(data.features) == len(extra.features):
        return extra.X
    if lacking and not (is_sparse and len(lacking) < len(data.features)):
        raise FileError(f"{extra.source} has no feature “{lacking[0]}”; the training data has.")
    exact, zeros = dict(zip(extra.features, extra.X.T, strict=True)), np.zeros(len(extra))
    return np.column_stack(
        [exact.get(name, theirs.get(fold(name), zeros)) for name in data.features]
    )
