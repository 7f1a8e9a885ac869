"""Turns rows of text into columns, a batch at a time, so that few cells are ever held as text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, islice

import numpy as np

from algorithms.arrays import Floats
from algorithms.progress import checkpoint
from gui.core.document.dataset import MAX_CLASSES

from . import limits
from .cells import decimal_mark, numbers
from .table import Codes, Column, Table

Row = tuple[int, list[str]]  # the line number and the cells

# Much smaller, and NumPy lets go of the GIL so often, and so briefly, that no other thread gets it.
BATCH_CELLS = 60_000


class ColumnBuilder:
    """Collects one column's cells as numbers, and as text where the spelling may matter."""

    def __init__(self, table_mark: str, keep_spelling: bool) -> None:
        self.table_mark, self.own_mark = table_mark, ""
        self.keep_spelling = keep_spelling
        self.spelled = True  # while it could be the class, whose "+1" must not become "1"
        self.texts: defaultdict[str, int] = defaultdict(count().__next__)
        self.values: list[Floats] = [np.empty(0)]
        self.codes: list[Codes | None] = [None]

    def add(self, cells: Sequence[str]) -> None:
        if self.spelled and not self.keep_spelling:
            self.spelled = len(set(cells).union(self.texts)) <= MAX_CLASSES + 4
        if self.spelled:
            codes = np.fromiter(map(self.texts.__getitem__, cells), np.int32, len(cells))
            few = len(self.texts) < len(cells)
            self.values.append(self._read(list(self.texts))[codes] if few else self._read(cells))
            self.codes.append(codes)
            return
        self.values.append(self._read(cells))
        self.codes.append(None)
        if others := np.flatnonzero(np.isnan(self.values[-1])).tolist():
            self.codes[-1] = codes = np.full(len(cells), -1, np.int32)
            codes[others] = [self.texts[cells[row]] for row in others]

    def _read(self, cells: Sequence[str]) -> Floats:
        self.own_mark = self.own_mark or decimal_mark("\n".join(cells))
        return numbers(cells, self.own_mark or self.table_mark)

    def finish(self, name: str) -> Column:
        values = np.concatenate(self.values)
        if not self.texts:
            return Column(name, values)
        parts = [
            np.full(len(part), -1, np.int32) if codes is None else codes
            for part, codes in zip(self.values, self.codes, strict=True)
        ]
        return Column(name, values, np.concatenate(parts), tuple(self.texts))


def text_column(name: str, cells: Sequence[str]) -> Column:
    """Return a column of labels, with every cell's spelling kept."""
    builder = ColumnBuilder(".", keep_spelling=True)
    for start in range(0, len(cells), BATCH_CELLS):
        checkpoint()
        builder.add(cells[start : start + BATCH_CELLS])
    return builder.finish(name)


def build_table(
    name: str, header: Sequence[str], rows: Iterable[Row], mark: str, spelled: Iterable[int] = ()
) -> Table:
    """Return the table of the rows, each of which must be as long as the header.

    `mark` is the decimal mark for columns that show none. The columns whose indices are in
    `spelled` keep their cells' spelling.
    """
    limits.check_shape(name, 0, len(header))
    keep = set(spelled)
    builders = [ColumnBuilder(mark, index in keep) for index in range(len(header))]
    lines: list[int] = []
    rows = iter(rows)
    while batch := list(islice(rows, max(BATCH_CELLS // max(len(header), 1), 100))):
        batch_lines, cells = zip(*batch, strict=True)
        lines += batch_lines
        limits.check_shape(name, len(lines), len(header))
        for builder, column in zip(builders, zip(*cells, strict=True), strict=True):
            checkpoint()
            builder.add(column)
        del cells
        while batch:  # freed in one go, a wide batch would hold up other threads
            batch.pop()
    builders.reverse()
    columns = tuple(builders.pop().finish(title) for title in header)
    return Table(name, columns, np.array(lines, np.intp))
