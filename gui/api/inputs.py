"""Makes a dataset from a caller's arrays, DataFrame or file. The caller's data is only copied."""

import warnings
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from algorithms.arrays import Floats, Labels, Mask, as_labels, as_points, as_training_set
from algorithms.errors import Refusal
from gui.cli import options
from gui.core.document.dataset import MAX_CLASSES, UNLABELLED, Dataset
from gui.core.io.datasets.builder import text_column
from gui.core.io.datasets.categories import as_features, is_category
from gui.core.io.datasets.importing import unlabelled_note
from gui.core.io.datasets.table import Column, listed, quoted
from gui.core.io.datasets.variables import label_values
from gui.core.io.disk import FileError

FilePath = str | PathLike[str]


@dataclass(frozen=True, eq=False)
class Data:
    """Labelled points, as arrays that the caller may change."""

    X: Floats  # rows × features; NaN is a missing value
    y: Labels  # each row's label
    test: Mask  # the rows that are held out
    features: list[str]
    classes: list[Any]  # the labels, in the order of their colours
    label: str  # the name of the class column
    source: str
    unlabelled: Floats  # the rows that have no label, which are not among X

    def dataset(self) -> Dataset:
        numbers = np.zeros(len(self.y), np.intp)
        for number, label in enumerate(self.classes):
            numbers[self.y == label] = number
        names = tuple(self.features), tuple(map(str, self.classes))
        X, more = np.concatenate([self.X, self.unlabelled]), (0, len(self.unlabelled))
        y, test = np.pad(numbers, more, constant_values=UNLABELLED), np.pad(self.test, more)
        return Dataset(X, y, test, *names, self.label, self.source)


def read(
    path: FilePath,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    *,
    sheet: str | int | None = None,
    labels: FilePath | None = None,
    test: FilePath | None = None,
    test_labels: FilePath | None = None,
    scene: int | None = None,
    encoding: str | None = None,
) -> Data:
    """Read a dataset or a `.blab`, as the command line does.

    Parameters
    ----------
    path : str or Path
        The file.
    label, features : optional
        The class column and a list of feature columns, by name or by number from 1.
    sheet : str or int, optional
        A workbook's sheet, or a file in a zip archive.
    labels, test, test_labels : str or Path, optional
        A second file that holds the labels, one of test rows, and one of the test rows' labels.
    scene : int, optional
        One scene of a lesson, from 1.
    encoding : str, optional
        The encoding of text files, such as "windows-1251". By default it is detected.

    Returns
    -------
    Data
        With `X`, `y`, `test` (a mask of the test rows), and the names `features`, `classes` and
        `label`. Rows and columns left out and labels merged are reported as warnings.
    """
    if features is not None and not isinstance(features, str):
        features = ",".join(map(str, features))
    asked = Namespace(
        file=Path(path).expanduser(),
        label=None if label is None else str(label),
        features=features,
        sheet=None if sheet is None else str(sheet),
        labels=labels and Path(labels).expanduser(),
        test=test and Path(test).expanduser(),
        test_labels=test_labels and Path(test_labels).expanduser(),
        scene=scene,
        encoding=encoding,
        notes=[],
    )
    try:
        found, _ = options.read(asked)
    except FileError as error:
        message = str(error).replace("with --test-labels.", "with test_labels=")
        raise FileError(message.replace("with --label", "with label=")) from None
    for note in asked.notes:
        warnings.warn(note, stacklevel=2)
    found = found.with_plain_names()
    classes = label_values(found, np.array(found.classes, str))
    names = list(found.features), classes.tolist(), found.label, found.source
    kept = found.y != UNLABELLED
    return Data(found.X[kept], classes[found.y[kept]], found.test[kept], *names, found.X[~kept])


def data_from(data: Any, y: Any = None, label: Any = None) -> Data:
    """Return the points of (X, y), a DataFrame and its class column, a path, or a `Data`."""
    if isinstance(data, Data | str | PathLike):
        if y is not None:
            raise Refusal("A file has its own labels; name their column with label=, not y.")
        return data if isinstance(data, Data) else read(data, label)
    if y is not None and label is not None:
        raise Refusal("Give either y or label=, not both.")
    if hasattr(data, "columns"):
        return _from_frame(data, y, label)
    if y is None:
        raise Refusal("An array of points needs its labels: give X and y.")
    try:
        X = np.array(data, np.float64)
    except (TypeError, ValueError) as error:
        raise Refusal("X must be a table of numbers with rows of equal length.") from error
    points = _labelled(X, y, "array")
    return replace(points, features=[f"x{n + 1}" for n in range(X.shape[1])])


def _from_frame(frame: Any, y: Any, label: Any) -> Data:
    keys = list(frame.columns)
    names = list(map(str, keys))
    if len(set(names)) < len(names):
        raise Refusal(f"Each column needs a name of its own; they are {listed(names)}.")
    if y is None:
        if label not in keys:
            fault = "Give y" if label is None else f"There is no column {quoted(str(label))}"
            raise Refusal(f"{fault}; label= can name one of {listed(names)}.")
        y = frame[label]
    elif (name := getattr(y, "name", None)) in keys and frame[name].equals(y):
        label = name  # as a feature, the class would give the answer away
    numbers, levels, others = {}, dict[str, Floats](), []
    for key in (key for key in keys if key != label):
        if (values := _numbers(frame[key])) is not None:
            numbers[str(key)] = values
        elif is_category(words := _words(str(key), frame[key])):
            levels |= {it.name: it.values for it in as_features([words])[0]}
        else:
            others.append(str(key))
    if not (columns := numbers | levels):
        raise Refusal("The DataFrame has no column of numbers or categories to use as a feature.")
    if others:
        fault = "neither numbers nor categories"
        warnings.warn(f"Left out the columns that are {fault}: {listed(others)}.", stacklevel=4)
    points = _labelled(np.column_stack(list(columns.values())).astype(float), y, "DataFrame")
    return replace(points, features=list(columns))


def _words(name: str, column: Any) -> Column:
    values = np.asarray(column, object)
    return text_column(name, np.where(_missing(values), "", values.astype(str)).tolist())


def _numbers(column: Any) -> Floats | None:
    """Return a column's values, or None if they are not numbers."""
    values = np.asarray(column)
    if values.dtype == object:
        values = np.where(_missing(values), np.nan, values)
        if not all(isinstance(value, Real) for value in values):
            return None
    return values.astype(np.float64) if values.dtype.kind in "biufO" else None


def _missing(values: Labels) -> Mask:
    if values.dtype != object:
        return np.asarray(values != values)
    # Neither NaN nor pandas' NA compares as equal to itself.
    return np.array([v is None or str(v == v) != "True" for v in values], bool)


def _labelled(X: Floats, y: Any, source: str) -> Data:
    """Return the rows, with no names for the features yet."""
    as_points(np.where(np.isnan(X), 0, X))
    labels = as_labels(y, len(X))
    kept = ~_missing(labels)
    X, unlabelled, labels = X[kept], X[~kept], labels[kept]
    _, numbers, found = as_training_set(np.zeros((len(X), 1)), labels)
    if len(found) > MAX_CLASSES:
        raise Refusal(f"The labels name {len(found):,} classes, and the limit is {MAX_CLASSES}.")
    if not kept.all():
        warnings.warn(unlabelled_note(len(unlabelled)), stacklevel=4)
    classes, name = np.array(found.tolist()), getattr(y, "name", None) or "class"
    return Data(
        X,
        classes[numbers],
        np.zeros(len(X), bool),
        [],
        list(classes),
        str(name),
        source,
        unlabelled,
    )
