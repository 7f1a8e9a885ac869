"""From a column's cells to classes."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Indices
from gui.model.dataset import MAX_CLASSES

from .cells import NO_LABEL, fold, is_missing, is_number, number, spell, tidy
from .table import Column, Table, quoted

MAX_SPELLINGS = 16 * MAX_CLASSES


@dataclass(frozen=True, eq=False)
class Labelling:
    y: Indices  # -1 where a row has no label
    classes: tuple[str, ...]


def labelling(column: Column) -> Labelling | None:
    """None where there are too many classes."""
    texts = list(column.texts)
    codes = np.full(len(column.values), -1) if column.codes is None else column.codes.astype(int)
    bare = (codes < 0) & ~np.isnan(column.values)
    values = np.unique(column.values[bare])
    if len(values) > MAX_CLASSES or len(texts) > MAX_SPELLINGS:
        return None
    codes[bare] = len(texts) + np.searchsorted(values, column.values[bare])
    texts += map(spell, values.tolist())

    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    used = [texts[code] for code in np.argsort(-counts, kind="stable") if counts[code]]
    among_numbers = any(map(is_number, used)) and not len(column.words)
    names = {class_key(name): name for name in column.classes}
    found = {name: name for name in column.classes}
    for text in used:  # the commonest spelling names a class
        gap = fold(text) in NO_LABEL or (among_numbers and is_missing(text))
        if text not in found and not gap:
            found[text] = names.setdefault(class_key(text), _name(text))
    undeclared = set(found.values()).difference(column.classes)
    classes = (*dict.fromkeys(column.classes), *sorted(undeclared, key=_natural_order))
    if len(classes) > MAX_CLASSES:
        return None
    indices = [classes.index(found[text]) if text in found else -1 for text in texts]
    return Labelling(np.array([*indices, -1], np.intp)[codes], classes)


def _name(text: str) -> str:
    """1.0 and 1.000e+00 are how programs write the label 1."""
    text = tidy(text)
    whole = re.fullmatch(r"[-+]?\d+[.,]\d+[eE][-+]?\d+|[-+]?\d+[.,]0+", text)
    return spell(float(text.replace(",", "."))) if whole else text


def class_key(text: str) -> str:
    """Equal for the spellings of one class: +1 and 1, or "Yes", "yes." and full-width letters."""
    text = unicodedata.normalize("NFKC", _name(text)).casefold()
    return re.sub(r"^\+(?=\d+$)|^-(?=0$)|(?<=\w)\.$", "", text)


def _natural_order(name: str) -> tuple[bool, float, list[str], str]:
    value = number(name, "." if "." in name else ",")
    parts = [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]
    return (True, 0, parts, name) if value != value else (False, value, parts, name)


def too_many_classes(table: Table, column: Column) -> str:
    return (
        f"The column {quoted(column.name)} of {table.name} has more than the limit of "
        f"{MAX_CLASSES} classes."
    )
