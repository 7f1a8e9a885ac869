"""Guesses which column is the class: by what the file declares, by name, then by content."""

from collections.abc import Sequence

import numpy as np

from algorithms.progress import checkpoint
from gui.core.document.dataset import MAX_CLASSES

from . import names
from .indicators import as_indicator, one_hot_columns
from .labels import labelling, too_many_classes
from .leakage import copies_of_class, is_relabelling
from .roles import is_whole
from .table import Column, Role, Table, listed, quoted

MOST_UNNAMED_CLASSES = 30  # more whole numbers than this are taken for a measurement
MOST_CLEAR_CLASSES = 10  # and more than this may well be a count

Guess = tuple[int | None, str]  # the column, and a sentence that says what is unclear


def guess_label(table: Table, free: list[int], taken: Sequence[int]) -> Guess:
    """Return the likeliest class column, and any doubt about the guess.

    `free` lists the columns that are not IDs, splits or ignored; `taken` lists the features.
    """
    columns = table.columns
    others = set(range(len(columns))).difference(taken)
    for index in sorted(others):
        if columns[index].role is Role.CLASS:
            return index, ""
    if not table.rows:
        return None, f"{table.name} has no rows of data."
    unknown = [index for index in sorted(others) if columns[index].role is Role.UNKNOWN]
    named = [index for index in unknown if names.is_class(columns[index].name)]
    if named and not any(labelling(columns[index]) for index in named):
        return None, too_many_classes(table, columns[named[-1]])
    if named := [index for index in named if _may_be_named_class(columns[index])]:
        # "class" comes before "class id" and "passenger class".
        named = [index for index in named if names.is_one_word(columns[index].name)] or named
        return named[-1], _doubt_between(table, named[-1], named)
    free = [index for index in free if index in others and columns[index].role is Role.UNKNOWN]
    if columns[-1].role is Role.COMBINED:
        return _guess_beside_one_hot(table, free)
    return _guess_by_content(table, free)


def _guess_beside_one_hot(table: Table, free: list[int]) -> Guess:
    """Guess the one-hot columns, unless another column may be the class and they a feature."""
    last, run = len(table.columns) - 1, one_hot_columns(table.columns)
    combined = table.columns[last]
    other, doubt = _guess_by_content(table, [index for index in free if index not in run])
    if other is None or (combined.named and names.is_class(combined.name)):
        return last, ""
    column = table.columns[other]
    if (found := labelling(combined)) and is_relabelling(column, found.y):
        return other, ""
    if names.is_likely_class(column.name) and not doubt:
        return other, ""
    best = other if names.may_be_outcome(column.name) or not doubt else last
    return best, (
        f"The class of {table.name} could be {quoted(column.name)}, or {quoted(combined.name)} "
        f"made of the indicators {listed([table.columns[index].name for index in run])}."
    )


def _guess_by_content(table: Table, free: list[int]) -> Guess:
    columns = table.columns
    free = [index for index in free if not names.is_remarks(columns[index].name)]
    sizes = {index: size for index in free if (size := _class_count(columns[index]))}
    sizes = {index: size for index, size in sizes.items() if size > 1} or sizes
    if not sizes:
        return None, (
            f"No column of {table.name} looks like a class: a few words or whole numbers that "
            f"repeat, {MAX_CLASSES} different ones at most."
        )
    # Names, remarks and constant columns do not count as the first or the last column.
    free = [at for at in free if at in sizes or (columns[at].numeric and _varies(columns[at]))]
    has_x = any(column.name.lower() == "x" for column in columns)
    likely = [
        index
        for index in sizes
        if names.is_likely_class(columns[index].name)
        and not (has_x and columns[index].name.lower() == "y")
    ]
    textual = [index for index in sizes if not columns[index].numeric]
    if len(likely) == 1 and (likely[0] == free[-1] or set(textual) <= set(likely)):
        best = likely[0]
        contested = columns[best].name.lower() != "y" and sizes.get(free[-1], np.inf) <= sizes[best]
        rivals = [free[-1]] if contested else []
    elif textual:
        rivals = [*textual, *likely, *({free[-1]} & sizes.keys())]
        if (
            len(set(rivals)) > 1
            and free[0] in sizes
            and names.may_be_outcome(columns[free[0]].name)
        ):
            rivals.append(free[0])
        best = _likeliest(table, rivals, likely, sizes, free)
    else:
        best, rivals = _guess_among_whole_numbers(table, sizes, free)
        if best not in (free[0], free[-1]) or sizes[best] > MOST_CLEAR_CLASSES:
            best = _likeliest(table, list(sizes), likely, sizes, free)
            name = quoted(columns[best].name)
            return best, f"It is not clear whether {name} is the class column of {table.name}."
        if rivals:
            rivals = [best, *rivals, *likely]
            best = _likeliest(table, rivals, likely, sizes, free)
    return best, _doubt_between(table, best, rivals)


def _likeliest(
    table: Table, rivals: list[int], likely: list[int], sizes: dict[int, int], free: list[int]
) -> int:
    """Return the rival that the preview starts on: by name, then by place, then by content."""

    def claim(index: int) -> tuple[bool | int, ...]:
        column, is_few = table.columns[index], sizes[index] <= MOST_CLEAR_CLASSES
        is_outcome = names.may_be_outcome(column.name) and sizes[index] == 2
        is_last = index == free[-1] and is_few
        at_edge = is_last or (index == free[0] and is_few)
        is_text = not column.numeric
        return index in likely, is_outcome and at_edge, is_last, is_text, at_edge, is_few, index

    best = max(rivals, key=claim)
    if as_indicator(table.columns[best]) is None:
        return best
    # Words make better class names than an indicator that is derived from them.
    worded = (index for index in rivals if not table.columns[index].numeric)
    return next((at for at in worded if best in copies_of_class(table, at, [best])), best)


def _guess_among_whole_numbers(
    table: Table, sizes: dict[int, int], free: list[int]
) -> tuple[int, list[int]]:
    """Return the last column, or else the first, and its rivals. `sizes` counts their values."""
    columns, first, last = table.columns, free[0], free[-1]
    best = first if first in sizes and last not in sizes else max(sizes)
    rivals = {at for at in sizes if sizes[at] < sizes[best] and (columns[at].named or at == first)}
    is_as_good = sizes.get(first) == sizes[best] and not columns[best].named and len(free) > 3
    if is_as_good or (list(sizes) == [first, last] and len(free) > 2):
        rivals.add(first)
    return best, list(rivals)


def _varies(column: Column) -> bool:
    return bool(np.any(column.values != column.values[0]))


def _may_be_named_class(column: Column) -> bool:
    """Return whether a column named like a class is one, and not a measured "target"."""
    found = labelling(column)
    return found is not None and (is_whole(column.values) or 2 * len(found.classes) <= len(found.y))


def _class_count(column: Column) -> int:
    """Return the number of classes in the column; 0 if the values do not look like classes."""
    checkpoint()
    if column.numeric and not is_whole(column.values):
        return 0
    if not (found := labelling(column)):
        return 0
    rows, count = int(np.count_nonzero(found.y >= 0)), len(found.classes)
    if column.numeric:
        return count if count <= min(max(rows // 2, 2), MOST_UNNAMED_CLASSES) else 0
    return count if count <= max(0.75 * rows, 3) else 0


def _doubt_between(table: Table, best: int, rivals: Sequence[int]) -> str:
    """Return a sentence that lists the candidate class columns; empty if all are one class."""
    indices = sorted({best, *rivals})
    if len(indices) > 1:
        copies = copies_of_class(table, best, indices)
        indices = [index for index in indices if index not in copies]
    if len(indices) == 1:
        return ""
    titles = [table.columns[index].name for index in indices]
    return f"The class column of {table.name} could be any of {listed(titles)}."
