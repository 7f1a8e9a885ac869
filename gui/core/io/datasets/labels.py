"""Turns a column's cells into classes."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Indices
from gui.core.document.dataset import MAX_CLASSES

from .cells import NO_LABEL, fold, is_missing, is_number, number, spell
from .spellings import Spellings
from .table import Column, Table, quoted

MAX_SPELLINGS = 16 * MAX_CLASSES


@dataclass(frozen=True, eq=False)
class Labelling:
    """The classes of a column, and each row's index among them."""

    y: Indices  # -1 where a row has no label
    classes: tuple[str, ...]
    notes: tuple[str, ...]  # on the typos that were merged


def labelling(column: Column, known: Mapping[str, int] | None = None) -> Labelling | None:
    """Return the column's classes, or None where there are too many.

    `known` holds the sizes of the training classes, if these are the labels of a test file.
    """
    texts = list(column.texts)
    codes = np.full(len(column.values), -1) if column.codes is None else column.codes.astype(int)
    bare = (codes < 0) & ~np.isnan(column.values)
    values = np.unique(column.values[bare])
    if len(values) > MAX_CLASSES or len(texts) > MAX_SPELLINGS:
        return None
    codes[bare] = len(texts) + np.searchsorted(values, column.values[bare])
    texts += map(spell, values.tolist())

    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    used = Counter[str]()
    for code in np.flatnonzero(counts):
        used[texts[code]] += int(counts[code])
    among_numbers = any(map(is_number, used)) and not len(column.words)
    rows = {
        text: count
        for text, count in used.items()
        if text in column.classes
        or text in (known or ())
        or not (fold(text) in NO_LABEL or (among_numbers and is_missing(text)))
    }
    declared = dict.fromkeys(column.classes, 0) if known is None else known
    spellings = Spellings.of(rows, declared)
    found = spellings.classes
    undeclared = set(found.values()).difference(declared)
    classes = (*declared, *sorted(undeclared, key=natural_order))
    if len(classes) > MAX_CLASSES:
        return None
    indices = [classes.index(found[text]) if text in found else -1 for text in texts]
    return Labelling(np.array([*indices, -1], np.intp)[codes], classes, spellings.notes)


def natural_order(name: str) -> tuple[bool, float, list[str], str]:
    value = number(name, "." if "." in name else ",")
    parts = [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]
    return (True, 0, parts, name) if value != value else (False, value, parts, name)


def too_many_classes(table: Table, column: Column) -> str:
    return (
        f"The column {quoted(column.name)} of {table.name} has more than the limit of "
        f"{MAX_CLASSES} classes."
    )
