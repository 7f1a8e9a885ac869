"""Joins a second file's rows to a dataset, as its test rows."""

from dataclasses import replace

import numpy as np

from .dataset import MAX_CLASSES, Dataset


def with_test_rows(data: Dataset, extra: Dataset) -> Dataset:
    """Columns and classes are matched by name. The dataset's own test rows are dropped."""
    theirs = {name.casefold(): column for column, name in enumerate(extra.features)}
    for name in data.features:
        if name.casefold() not in theirs:
            raise ValueError(
                f"{extra.source} has no feature “{name}”, which the training data has."
            )
    X = extra.X[:, [theirs[name.casefold()] for name in data.features]]

    numbers = {_key(name): number for number, name in enumerate(data.classes)}
    new = [name for name in extra.classes if _key(name) not in numbers]
    if len(new) == len(extra.classes):
        raise ValueError(
            f"No class of {extra.source} (such as “{new[0]}”) is a class of the training data."
        )
    if len(data.classes) + len(new) > MAX_CLASSES:
        raise ValueError(f"Together the two files have more than {MAX_CLASSES} classes.")
    numbers |= {_key(name): number for number, name in enumerate(new, len(data.classes))}
    y = np.array([numbers[_key(name)] for name in extra.classes])[extra.y]
    kept = ~data.test
    return replace(
        data,
        X=np.concatenate([data.X[kept], X]),
        y=np.concatenate([data.y[kept], y]),
        test=np.concatenate([data.test[kept], np.ones(len(y), bool)]),
        classes=(*data.classes, *new),
    )


def _key(name: str) -> str | float:
    """The labels 1, +1 and 1.0 are one class."""
    try:
        return float(name) if any(map(str.isdigit, name)) else name.casefold()
    except ValueError:
        return name.casefold()
