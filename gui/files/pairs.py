"""Joins a second file's rows to a dataset, as its test rows."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms.arrays import Floats
from gui.model.dataset import MAX_CLASSES, Dataset

from . import blab
from .datasets import choose, read_table, to_dataset
from .datasets.cells import fold
from .datasets.labels import class_key
from .datasets.table import name_key
from .disk import FileError


def with_test_file(data: Dataset, path: Path) -> Dataset:
    """The dataset's own test rows give way to the file's."""
    extra, is_sparse = _read(data, path)
    X = _matching_columns(
        data.without_filler().with_plain_names(), extra.with_plain_names(), is_sparse
    )
    X = np.pad(X, ((0, 0), (0, len(data.features) - X.shape[1])))
    numbers = {class_key(name): number for number, name in enumerate(data.classes)}
    new = [name for name in extra.classes if class_key(name) not in numbers]
    if len(new) == len(extra.classes):
        raise FileError(
            f"No class of {path.name} (such as “{new[0]}”) is a class of the training data."
        )
    if len(data.classes) + len(new) > MAX_CLASSES:
        raise FileError(f"Together the two files have more than {MAX_CLASSES} classes.")
    numbers |= {class_key(name): number for number, name in enumerate(new, len(data.classes))}
    y, kept = np.array([numbers[class_key(name)] for name in extra.classes])[extra.y], ~data.test
    return replace(
        data,
        X=np.concatenate([data.X[kept], X]),
        y=np.concatenate([data.y[kept], y]),
        test=np.concatenate([data.test[kept], np.ones(len(y), bool)]),
        classes=(*data.classes, *new),
        recipe=None,
    )


def _read(data: Dataset, path: Path) -> tuple[Dataset, bool]:
    """With the training data's columns where it has them; and whether it is a sparse file."""
    if path.suffix.lower() == blab.SUFFIX:
        return replace(blab.load_document(path).scenes[0].dataset, source=path.name), False
    table = read_table(path)
    names = {name_key(column.name) for column in table.columns}
    wanted = data.without_filler().features
    features = wanted if names.issuperset(map(name_key, wanted)) else None
    choice = choose(table, data.label if name_key(data.label) in names else None, features)
    if choice.doubt:
        raise FileError(choice.doubt)
    return to_dataset(table, choice).dataset, table.is_sparse


def _matching_columns(data: Dataset, extra: Dataset, is_sparse: bool) -> Floats:
    """By name; or in order, where the two have as many features and no name in common."""
    theirs = dict(zip(map(fold, extra.features), extra.X.T, strict=True))
    lacking = [name for name in data.features if fold(name) not in theirs]
    if len(lacking) == len(data.features) == len(extra.features):
        return extra.X
    if lacking and not (is_sparse and len(lacking) < len(data.features)):
        raise FileError(f"{extra.source} has no feature “{lacking[0]}”; the training data has.")
    return np.column_stack([theirs.get(fold(name), np.zeros(len(extra))) for name in data.features])
