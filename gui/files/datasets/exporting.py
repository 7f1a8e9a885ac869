"""A dataset as columns, for the formats that are tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Indices
from algorithms.progress import batches
from gui.model.dataset import Dataset

from . import names
from .builder import BATCH_CELLS, ColumnBuilder
from .cells import is_word, tidy
from .choice import Choice, choose
from .labels import labelling
from .layout import COMMENT
from .roles import with_roles
from .table import Column, Table, coded_column


def export_columns(
    dataset: Dataset, predictions: Indices | None, ordered: bool = False
) -> list[Column]:
    """Features, class, split and predictions. An `ordered` format lists the classes itself."""
    columns = [Column(name, dataset.X[:, at]) for at, name in enumerate(dataset.features)]
    plain = _needs_no_declaration(dataset, columns, ordered)
    columns.append(coded_column(dataset.label, dataset.y, dataset.classes))
    if dataset.test.any() or not plain:
        name = "split" if plain else names.declaring(dataset.label, dataset.classes)
        columns.append(coded_column(name, dataset.test.astype(np.intp), ("train", "test")))
    if predictions is not None:
        columns.append(coded_column(f"predicted {dataset.label}", predictions, dataset.classes))
    return columns


def export_rows(
    columns: Sequence[Column], number: Callable[[float], str], text: Callable[[str], str]
) -> Iterator[list[tuple[str, ...]]]:
    """Batches of rows, spelled by the two functions. A missing text is spelled like NaN."""
    texts = [[*map(text, column.texts), number(np.nan)] for column in columns]
    for rows in batches(len(columns[0].values), max(BATCH_CELLS // len(columns), 8)):
        cells = [
            map(number, column.values[rows].tolist())
            if column.codes is None
            else map(spelled.__getitem__, column.codes[rows].tolist())
            for column, spelled in zip(columns, texts, strict=True)
        ]
        yield list(zip(*cells, strict=True))


def _needs_no_declaration(dataset: Dataset, features: list[Column], ordered: bool) -> bool:
    """Whether the guesses made on reading would give this very dataset back."""
    header = (*dataset.features, dataset.label)
    if len(dataset) < 2 or "split" in header or header[0].startswith(COMMENT):
        return False
    if not all(is_word(name) and name == tidy(name) for name in header):
        return False
    if dataset.label.casefold() in map(str.casefold, dataset.classes):
        return False
    if np.isnan(dataset.X[:2]).any():
        return False
    builder = ColumnBuilder("", keep_spelling=True)
    builder.add(dataset.classes)
    spelled = builder.finish(dataset.label)
    label = replace(spelled, values=spelled.values[dataset.y], codes=dataset.y.astype(np.int32))
    label = replace(label, classes=dataset.classes if ordered else ())
    table = with_roles(Table("", (*features, label), np.arange(len(dataset))))
    found = labelling(label)
    return (
        found is not None
        and found.classes == dataset.classes
        and choose(table) == Choice(len(features), tuple(range(len(features))))
    )
