"""LIBSVM's sparse text: a label, then index:value pairs; what is left out is 0."""

import re
from array import array
from dataclasses import replace

import numpy as np

from algorithms.progress import batches
from gui.core.io.disk import FileError

from . import limits
from .builder import text_column
from .source import Source
from .table import Column, Role, Table, quoted

START = re.compile(r"\s*[^\s,;:]+(,\d+)*\s+(qid:\d+\s+)?\d+:[^\s:,;]+(\s+\d+:|\s*$|\s+#)")


def recognises(source: Source) -> bool:
    lines = [line for line in source.head if not line.startswith("#") and len(line.split()) > 1]
    fits = [bool(START.match(line)) for line in lines]
    return 2 * sum(fits) > len(fits) and fits[0]


def read(source: Source) -> Table:
    source.check_length(1)
    labels, lines, ends = [], [], [0]
    indices, values = array("i"), array("d")
    lowest, highest = 1, 0
    for line, text in enumerate(source.lines(), 1):
        if not (tokens := text.partition("#")[0].split()):
            continue
        row = _pairs(f"{source.name}, line {line}", tokens)
        labels.append(tokens[0])
        lines.append(line)
        lowest, highest = min(lowest, min(row, default=1)), max(highest, max(row, default=0))
        limits.check_shape(source.name, len(lines), highest - lowest + 2)
        indices.extend(row)
        values.extend(row.values())
        ends.append(len(indices))

    X = np.zeros((highest - lowest + 1, len(lines)))
    for rows in batches(len(lines), 500_000 // (len(X) + 1)):
        pairs = slice(ends[rows.start], ends[rows.stop])
        at = np.repeat(np.arange(rows.start, rows.stop), np.diff(ends[rows.start : rows.stop + 1]))
        X[np.asarray(indices[pairs]) - lowest, at] = values[pairs]
    columns = [Column(f"x{at}", x, role=Role.FEATURE) for at, x in enumerate(X, lowest)]
    label = replace(text_column("class", labels), role=Role.CLASS)
    return Table(source.name, (label, *columns), np.array(lines, np.intp), is_sparse=True)


def _pairs(place: str, tokens: list[str]) -> dict[int, float]:
    if ":" in tokens[0] or "," in tokens[0]:
        raise FileError(f"{place} must start with one label, not {quoted(tokens[0])}.")
    row = {}
    for token in tokens[1:]:
        index, _, value = token.partition(":")
        if index == "qid":
            continue
        try:
            at, number = int(index), float(value)
        except ValueError:
            at = -1
        if at < 0:
            raise FileError(f"{place}: {quoted(token)} is not a pair of an index and a number.")
        if at in row:
            raise FileError(f"{place} has the index {at} twice.")
        row[at] = number
    return row
