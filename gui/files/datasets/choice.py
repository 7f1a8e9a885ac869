"""Which column is the class and which are features: as asked, or guessed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import LARGEST_VALUE
from algorithms.progress import checkpoint
from gui.model.dataset import MAX_CLASSES

from . import names
from .cells import AMBIGUOUS
from .labels import labelling
from .roles import identifies_rows, whole
from .table import Column, Role, Table, find_name, listed, quoted

MOST_UNNAMED_CLASSES = 30  # more whole numbers than this are taken for a measurement
MOST_CLEAR_CLASSES = 10  # and more than this may well be a count


@dataclass(frozen=True)
class Choice:
    label: int | None
    features: tuple[int, ...]
    doubt: str = ""  # a sentence that says what is unclear


def choose(
    table: Table,
    label: str | None = None,
    features: Sequence[str] | None = None,
    *,
    labelled: bool = True,
) -> Choice:
    """Guess what is not given. With `labelled` off, the labels are to come from another file."""
    asked = tuple(dict.fromkeys(find_column(table, name) for name in features or ()))
    free = []
    for index, column in enumerate(table.columns):
        checkpoint()
        if column.role not in (Role.SPLIT, Role.IGNORED) and not identifies_rows(table, index):
            free.append(index)
    if label is not None:
        chosen, doubt = find_column(table, label), ""
    elif labelled:
        guess, doubt = _guess_label(table, free, asked)
        if guess is None:
            return Choice(None, asked or _numeric(table, free), doubt)
        chosen, doubt = guess, doubt or _stray_label(table, table.columns[guess])
        usual, unsure = _guess_label(table, free, ()) if asked else (guess, "")
        if usual in asked and not (doubt or unsure):
            doubt = f"What looks like the class column of {table.name} is among the features."
    else:
        used = asked or _numeric(table, [i for i in free if table.columns[i].role != Role.CLASS])
        return Choice(None, used, feature_fault(table, used))
    used = asked or _numeric(table, [index for index in free if index != chosen])
    return Choice(chosen, used, doubt or feature_fault(table, used))


def find_column(table: Table, name: str) -> int:
    return find_name(table.name, "column", [column.name for column in table.columns], name)


def feature_fault(table: Table, features: Sequence[int]) -> str:
    """Why these columns cannot be the features; empty if they can."""
    if not features:
        return f"{table.name} has no column of numbers to use as a feature."
    for index in features:
        checkpoint()
        column = table.columns[index]
        if len(column.words):
            row = int(column.words[0])
            text = column.text(row).strip()
            fault = "is not a number; correct it, or leave that column out"
            if AMBIGUOUS.fullmatch(text):
                fault = f"could be {text.replace(',', '.')} or {text.replace(',', '')}; write it so"
        elif (large := np.abs(column.values) > LARGEST_VALUE).any():
            row = int(large.argmax())
            fault = f"is out of range; values must be finite and within ±{LARGEST_VALUE:g}"
        elif column.classes:
            return f"{table.name} declares {quoted(column.name)} as categories, not as numbers."
        else:
            continue
        return f"{table.place(row, column)}: {quoted(column.text(row))} {fault}."
    return ""


def too_many_classes(table: Table, column: Column) -> str:
    return (
        f"The column {quoted(column.name)} of {table.name} has more than the limit of "
        f"{MAX_CLASSES} classes."
    )


def _stray_label(table: Table, column: Column) -> str:
    """One word among labels that are numbers is more likely a slip than a class."""
    if column.role is Role.CLASS or len(column.words) != 1 or table.rows < 10 or not column.numeric:
        return ""
    row = int(column.words[0])
    word = quoted(column.text(row))
    return f"{table.place(row, column)}: {word} is the only label that is not a number."


def _numeric(table: Table, indices: Sequence[int]) -> tuple[int, ...]:
    return tuple(index for index in indices if table.columns[index].numeric)


def _guess_label(table: Table, free: list[int], taken: Sequence[int]) -> tuple[int | None, str]:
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
        return named[-1], _either(table, named)
    free = [index for index in free if index in others and columns[index].role is Role.UNKNOWN]
    return _guess_by_content(table, free)


def _guess_by_content(table: Table, free: list[int]) -> tuple[int | None, str]:
    columns = table.columns
    sizes = {index: size for index in free if (size := _class_count(columns[index]))}
    sizes = {index: size for index, size in sizes.items() if size > 1} or sizes
    if not sizes:
        return None, (
            f"No column of {table.name} looks like a class: a few words or whole numbers that "
            f"repeat, {MAX_CLASSES} different ones at most."
        )
    has_x = any(column.name.lower() == "x" for column in columns)
    likely = [
        index
        for index in sizes
        if names.is_likely_class(columns[index].name)
        and not (has_x and columns[index].name.lower() == "y")
    ]
    worded = [index for index in sizes if not columns[index].numeric]
    if len(likely) == 1 and (likely[0] == free[-1] or set(worded) <= set(likely)):
        best = likely[0]
        contested = columns[best].name.lower() != "y" and sizes.get(free[-1], np.inf) <= sizes[best]
        rivals = [free[-1]] if contested else []
    elif worded:
        best, rivals = worded[-1], [*worded, *likely, *({free[-1]} & sizes.keys())]
    else:  # whole numbers, which by custom come last or else first
        best = free[0] if free[0] in sizes and free[-1] not in sizes else max(sizes)
        if best not in (free[0], free[-1]) or sizes[best] > MOST_CLEAR_CLASSES:
            name = quoted(columns[best].name)
            return best, f"It is not clear whether {name} is the class column of {table.name}."
        rivals = [
            index
            for index, size in sizes.items()
            if size < sizes[best] and (columns[index].named or index == free[0])
        ]
        is_as_good = sizes.get(free[0]) == sizes[best] and not columns[best].named and len(free) > 3
        if is_as_good or (list(sizes) == [free[0], free[-1]] and len(free) > 2):
            rivals.append(free[0])
    return best, _either(table, sorted({best, *rivals}))


def _may_be_named_class(column: Column) -> bool:
    """A "target" of fractions that seldom repeat is a measurement."""
    found = labelling(column)
    return found is not None and (whole(column.values) or 2 * len(found.classes) <= len(found.y))


def _class_count(column: Column) -> int:
    """How many classes the column holds; 0 if it does not look like classes at all."""
    checkpoint()
    if column.numeric and not whole(column.values):
        return 0
    if not (found := labelling(column)):
        return 0
    rows, count = int(np.count_nonzero(found.y >= 0)), len(found.classes)
    if column.numeric:
        return count if count <= min(max(rows // 2, 2), MOST_UNNAMED_CLASSES) else 0
    return count if count <= max(0.75 * rows, 3) else 0


def _either(table: Table, indices: Sequence[int]) -> str:
    """The doubt that several candidates leave."""
    if len(indices) == 1:
        return ""
    titles = [table.columns[index].name for index in indices]
    return f"The class column of {table.name} could be any of {listed(titles)}."
