"""Turns a dataset into columns and rows, for the formats that are tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import batches
from gui.core.document.dataset import Dataset

from . import names
from .builder import text_column
from .categories import levels_of
from .choice import Choice, choose
from .labels import labelling
from .layout import COMMENT, starts_with_header
from .roles import with_roles
from .table import Column, Table, coded_column


def export_columns(
    dataset: Dataset, predictions: Indices | None, ordered: bool = False
) -> list[Column]:
    """Return the columns to write: features, class, split and predictions.

    Where a plain table would read back differently, the split column's name declares the class
    column and its classes. An `ordered` format lists the classes itself.
    """
    columns = _feature_columns(dataset, ordered)
    columns.append(coded_column(dataset.label, dataset.y, dataset.classes))
    split = coded_column("split", dataset.test.astype(np.intp), ("train", "test"))
    predicted = []
    if predictions is not None:
        predicted.append(coded_column(f"predicted {dataset.label}", predictions, dataset.classes))
    plain = [*columns, *([split] if dataset.test.any() else []), *predicted]
    if _header_reads_back(plain) and _roles_read_back(dataset, columns[:-1], ordered):
        return plain
    declaration = names.declaration_name(dataset.label, dataset.classes)
    return [*columns, replace(split, name=declaration), *predicted]


def export_rows(
    columns: Sequence[Column], number: Callable[[float], str], text: Callable[[str], str]
) -> Iterator[list[tuple[str, ...]]]:
    """Yield batches of rows, spelled by the two functions. A missing text is spelled like NaN."""
    texts = [[*map(text, column.texts), number(np.nan)] for column in columns]
    for rows in batches(len(columns[0].values), max(20_000 // len(columns), 8)):
        cells = [
            map(number, column.values[rows].tolist())
            if column.codes is None
            else map(spelled.__getitem__, column.codes[rows].tolist())
            for column, spelled in zip(columns, texts, strict=True)
        ]
        yield list(zip(*cells, strict=True))


def _feature_columns(dataset: Dataset, ordered: bool) -> list[Column]:
    """Return the features, with a column of words for each category that would read back."""
    columns = [Column(name, dataset.X[:, at]) for at, name in enumerate(dataset.features)]
    taken = {*dataset.features, dataset.label}
    for category in reversed(dataset.categories):
        words = _as_read(category.name, category.codes(dataset.X), category.levels, ordered)
        if levels_of(words) == category.levels and category.name not in taken:
            columns[category.columns.start : category.columns.stop] = [words]
    return columns


def _as_read(name: str, codes: Indices, texts: tuple[str, ...], ordered: bool) -> Column:
    """Return a column of texts as a reader would find it."""
    values = np.append(text_column(name, texts).values, np.nan)[codes]
    return Column(name, values, codes.astype(np.int32), texts, classes=texts if ordered else ())


def _header_reads_back(columns: list[Column]) -> bool:
    header = [column.name for column in columns]
    if len(set(header)) < len(header) or header[0].startswith(COMMENT):
        return False
    rows = ([column.text(row) for column in columns] for row in range(len(columns[0].values)))
    return starts_with_header(enumerate(chain([header], rows), 1))


def _roles_read_back(dataset: Dataset, features: list[Column], ordered: bool) -> bool:
    """Return whether the guesses made on reading would find the same features and classes."""
    label = _as_read(dataset.label, dataset.y, dataset.classes, ordered)
    table = with_roles(Table("", (*features, label), np.arange(len(dataset))))
    found = labelling(label)
    return (
        found is not None
        and found.classes == dataset.classes
        and choose(table) == Choice(len(features), tuple(range(len(features))))
    )
