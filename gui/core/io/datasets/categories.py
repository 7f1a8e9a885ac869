"""Says which of a table's columns are categories, and makes features of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gui.core.document.categories import Category, indicator_names

from .cells import ALMOST_NUMBER
from .labels import Labelling, labelling, natural_order
from .table import Column, Role, Table, name_key


def levels_of(column: Column) -> tuple[str, ...]:
    """Return the words that the column holds; none if it holds numbers, or too many words."""
    found = _levels(column)
    return found.classes if found else ()


def is_category(column: Column) -> bool:
    """Return whether the column has levels that repeat, unlike names or remarks."""
    found = _levels(column)
    if not found or column.role is Role.FEATURE:
        return bool(found)
    most = len(column.classes) or np.count_nonzero(found.y >= 0) * 2 / 3
    return bool(2 <= len(found.classes) <= most)


def as_features(columns: Sequence[Column]) -> tuple[list[Column], list[str]]:
    """Return the columns of numbers and then the categories' indicators, with any notes."""
    numeric, indicators, notes = [], [], list[str]()
    for column in columns:
        if not (found := _levels(column)):
            numeric.append(column)
            continue
        notes += found.notes
        for level, name in enumerate(indicator_names(column.name, found.classes)):
            indicators.append(Column(name, (found.y == level).view(np.uint8)))
    return numeric + indicators, notes


def with_categories(table: Table, known: Sequence[Category]) -> Table:
    """Return the table with these categories declared, so that a level 2 is read as no number."""
    levels = {name_key(category.name): category.levels for category in known}
    columns = (replace(c, classes=levels.get(name_key(c.name), c.classes)) for c in table.columns)
    return replace(table, columns=tuple(columns))


def _levels(column: Column) -> Labelling | None:
    if column.role in (Role.SPLIT, Role.IGNORED) or not (column.classes or _has_words(column)):
        return None
    # Only the levels in use, in natural order, come back alike from every format.
    found = labelling(column)
    if not found or not (used := np.unique(found.y[found.y >= 0])).size:
        return None
    levels = sorted((found.classes[at] for at in used), key=natural_order)
    places = [levels.index(name) if name in levels else -1 for name in found.classes]
    return replace(found, y=np.array([*places, -1])[found.y], classes=tuple(levels))


def _has_words(column: Column) -> bool:
    """Return whether words are usual in the column, as in 2, 4, more; not typos, or 1.5 cm."""
    if not len(column.words) or not column.numeric:
        return bool(len(column.words))
    words, numbers = len(column.words), column.values[~np.isnan(column.values)]
    is_usual = not len(numbers) or (words > max(len(numbers) / 10, 3) and len(set(numbers)) <= 10)
    return is_usual and not ALMOST_NUMBER.fullmatch(column.text(column.words[0]).strip())
