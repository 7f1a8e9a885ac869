"""Joins a second file's rows to a dataset, as its test rows."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.dataset import MAX_CLASSES, Dataset
from gui.core.io.datasets import Imported, choose, read_table, to_dataset
from gui.core.io.datasets.cells import fold
from gui.core.io.datasets.spellings import Spellings
from gui.core.io.datasets.table import name_key

from . import blab
from .disk import FileError


def with_test_file(data: Dataset, path: Path) -> Imported:
    """The dataset's own test rows give way to the file's."""
    imported, is_sparse = _read(data, path)
    extra, kept = imported.dataset, ~data.test
    X = _matching_columns(
        data.without_filler().with_plain_names(), extra.with_plain_names(), is_sparse
    )
    X = np.pad(X, ((0, 0), (0, len(data.features) - X.shape[1])))
    if len(extra) == 0:
        raise FileError(f"{path.name} has no rows of data.")
    if extra.y.min() >= len(data.classes):
        raise FileError(
            f"No class of {path.name} (such as “{extra.classes[extra.y[0]]}”) is a class of the "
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
    )
    return replace(imported, dataset=joined)


def _read(data: Dataset, path: Path) -> tuple[Imported, bool]:
    """Return the file's rows, and whether the file is sparse.

    The training data's classes come first, and its columns are chosen where the file has them.
    """
    if path.suffix.lower() == blab.SUFFIX:
        extra = replace(blab.load_document(path).scenes[0].dataset, source=path.name)
        return _with_classes_of(data, extra), False
    table = read_table(path)
    names = {name_key(column.name) for column in table.columns}
    wanted = data.without_filler().features
    features = wanted if names.issuperset(map(name_key, wanted)) else None
    choice = choose(table, data.label if name_key(data.label) in names else None, features)
    if choice.doubt:
        raise FileError(choice.doubt)
    return to_dataset(table, choice, known=_sizes(data)), table.is_sparse


def _with_classes_of(data: Dataset, extra: Dataset) -> Imported:
    used = {name: size for name, size in _sizes(extra).items() if size}
    spellings = Spellings.of(used, _sizes(data))
    classes = tuple(dict.fromkeys([*data.classes, *spellings.classes.values()]))
    y = np.array([classes.index(spellings.classes[extra.classes[c]]) for c in extra.y], np.intp)
    return Imported(replace(extra, y=y, classes=classes), 0, spellings.notes)


def _sizes(data: Dataset) -> dict[str, int]:
    return dict(zip(data.classes, data.class_sizes().tolist(), strict=True))


def _matching_columns(data: Dataset, extra: Dataset, is_sparse: bool) -> Floats:
    """By name; or in order, where the two have as many features and no name in common."""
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
