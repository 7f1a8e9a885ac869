"""Finds a dataset among named arrays, as NumPy and MATLAB files hold them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats, Indices
from gui.core.document.dataset import MAX_CLASSES, Dataset
from gui.core.io.disk import FileError

from . import limits, names
from .builder import text_column
from .cells import numbers, spell
from .table import Column, Role, Table, coded_column, listed

Array = NDArray[Any]

OTHER_ARRAY = "another array"
FEATURES = ("x", "features", "data", "fea", "inputs")
LABELS = ("classlabels", "y", "labels", "label", "target", "targets", "gnd", "t", "class")
CLASS_NAMES = ("classnames", "targetnames", "classes")
DESCRIPTIVE = (*CLASS_NAMES, "featurenames", "labelname", "istest", "istrain", "predictions")
COURSE_FIELDS = ("shortname", "numfeatures", "numclasses", "description")
HELD_OUT = ("test", "val", "valid", "validation", "dev", "cv")  # the first that is there


def table_of(name: str, variables: Mapping[str, Array]) -> Table:
    """Return the table that the arrays of the named file hold."""
    arrays = {_key(key): array for key, array in variables.items()}
    if len(arrays) == 1 and (y := next(iter(arrays.values()))).dtype.kind in "US" and y.ndim == 1:
        limits.check_shape(name, len(y), 1)  # a file of labels alone
        return Table(name, (_label_column(y, {}),), np.arange(1, len(y) + 1), "row")
    parts = _parts(arrays)
    if not parts:
        raise FileError(
            f"{name} must hold a matrix X and labels y, but it has "
            f"{listed(list(variables)) or 'no arrays'}."
        )
    matrices = [_matrix(name, X, y) for X, y in parts]
    limits.check_shape(name, sum(map(len, matrices)), matrices[0].shape[1])
    if len({X.shape[1] for X in matrices}) > 1:
        raise FileError(f"The training and test rows of {name} differ in their number of features.")
    X = _floats(np.concatenate(matrices) if len(parts) > 1 else matrices[0])
    titles = _texts(arrays.get("featurenames"))
    labels = [
        _vector(y, len(m)) for (_, y), m in zip(parts, matrices, strict=True) if y is not None
    ]
    if len(titles) != X.shape[1]:
        titles = [f"x{at}" if labels else "" for at in range(1, X.shape[1] + 1)]
    role = Role.FEATURE if labels else Role.UNKNOWN
    columns = [Column(title, X[:, at], role=role) for at, title in enumerate(titles)]
    if labels:
        columns.append(_label_column(np.concatenate(labels), arrays))
    used = [array for part in parts for array in part]
    test = np.arange(len(X)) >= len(matrices[0])
    for key, flag in arrays.items():
        rows = names.flagged_rows(key)
        if (
            rows
            and flag.size == len(X)
            and flag.dtype.kind in "biuf"
            and np.isin(flag, (0, 1)).all()
        ):
            test = flag.ravel() == (1 if rows == "test" else 0)
            used.append(flag)
            break
    if test.any():
        split = coded_column("split", test.astype(np.intp), ("train", "test"))
        columns.append(replace(split, role=Role.SPLIT))
    unused = _unused(variables, used)
    return Table(name, tuple(columns), np.arange(1, len(X) + 1), "row", unused_arrays=unused)


def _unused(variables: Mapping[str, Array], used: list[Array | None]) -> dict[str, str]:
    """Return a reason for each array that is neither used nor a description of the others."""
    reasons = {}
    for name, array in variables.items():
        key = _key(name)
        if key == "predictions":
            reasons[name] = "predictions"
        elif key not in DESCRIPTIVE + COURSE_FIELDS and not any(array is it for it in used):
            reasons[name] = OTHER_ARRAY
    return reasons


def _key(name: str) -> str:
    return name.lower().replace("_", "")


def label_values(dataset: Dataset, otherwise: Array) -> Array:
    """Return the class names as integers if all are, so that -1 stays -1; else `otherwise`."""
    try:
        values = np.array([int(name) for name in dataset.classes], np.int32)
    except (ValueError, OverflowError):
        return otherwise
    plain = [name.removeprefix("+") for name in dataset.classes]
    reads_back = list(map(str, values)) == plain and len(set(plain)) == len(plain)
    return values if reads_back else otherwise


def _parts(arrays: dict[str, Array]) -> list[tuple[Array, Array | None]]:
    """Return (features, labels) for all rows, or for the training rows and then the test rows."""

    def named(stems: tuple[str, ...], word: str) -> Array | None:
        keys = (key for stem in stems for key in (stem + word, word + stem))
        return next((arrays[key] for key in keys if key in arrays), None)

    def part(word: str) -> list[tuple[Array, Array | None]]:
        X, y = named(FEATURES, word), named(LABELS, word)
        return [] if X is None or y is None else [(X, y)]

    if found := part("") or part("train"):
        return found + next(filter(None, map(part, HELD_OUT)), [])
    rest = [array for key, array in arrays.items() if key not in DESCRIPTIVE and array.size > 1]
    rest.sort(key=lambda array: -array.size)
    if len(rest) == 1 and rest[0].dtype.kind in "biuf":
        return [(rest[0], None)]
    if len(rest) == 2 and rest[1].size in rest[0].shape and rest[0].size > rest[1].size:
        return [(rest[0], rest[1])]
    return []


def _matrix(name: str, X: Array, y: Array | None) -> Array:
    """Return the features with a row for each label, transposed if need be."""
    if X.dtype.kind not in "biuf":
        raise FileError(f"The features in {name} must be real numbers.")
    X = np.atleast_1d(X)
    X = X.reshape(len(X), int(np.prod(X.shape[1:])))
    if y is None:
        return X.T if len(X) == 1 else X
    for matrix in (X, X.T):
        if len(matrix) == y.size or _is_one_hot(y, len(matrix)):
            return matrix
    raise FileError(f"{name} has {y.size:,} labels, but {len(X):,} rows of features.")


def _is_one_hot(y: Array, rows: int) -> bool:
    if y.ndim != 2 or len(y) != rows or y.shape[1] < 2 or y.dtype.kind not in "biuf":
        return False
    return bool(np.all((y == 1).sum(axis=1) == 1) and np.count_nonzero(y) == rows)


def _vector(y: Array, rows: int) -> Array:
    return y.ravel() if y.size == rows else np.asarray(y.argmax(axis=1))


def _floats(X: Array) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray(X, np.float64)


def _texts(array: Array | None) -> list[str]:
    return [] if array is None else list(map(_text, array.ravel().tolist()))


def _text(item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    return spell(item) if isinstance(item, float) else str(item)


def _label_column(y: Array, arrays: dict[str, Array]) -> Column:
    name = "".join(_texts(arrays.get("labelname"))[:1]) or "class"
    classes = _texts(next((arrays[key] for key in CLASS_NAMES if key in arrays), None))
    if y.dtype.kind not in "iuf":
        column = replace(text_column(name, _texts(y)), classes=tuple(classes))
    elif (codes := _class_numbers(_floats(y), classes, "classlabels" in arrays)) is not None:
        column = coded_column(name, codes, classes)
    else:
        column = Column(name, _floats(y))
    return replace(column, role=Role.CLASS)


def _class_numbers(values: Floats, classes: list[str], from_one: bool) -> Indices | None:
    """Return the labels as indices into the class names; None if the two do not match."""
    if not 0 < len(classes) <= MAX_CLASSES:
        return None
    distinct, count = np.unique(values[~np.isnan(values)]), np.arange(len(classes))
    usual = [count + 1, count] if from_one else [numbers(classes, "."), count, count + 1]
    for meanings in (*usual, distinct):  # the last for the likes of -1 and +1
        if len(np.unique(meanings)) == len(classes) and np.isin(distinct, meanings).all():
            codes = np.full(len(values), -1)
            for code, meaning in enumerate(meanings):
                codes[values == meaning] = code
            return codes
    return None
