"""Turns rows of text into columns, a batch at a time, so that few cells are ever held as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
    rows, width = iter(rows), len(header)
    while cells := _next_batch(rows, max(BATCH_CELLS // max(width, 1), 100), lines):
        limits.check_shape(name, len(lines), width)
        for at, builder in enumerate(builders):
            checkpoint()
            builder.add(cells[at::width])
        while cells:  # freed in one go, a wide batch would hold up other threads
            del cells[-BATCH_CELLS:]
    builders.reverse()
    columns = tuple(builders.pop().finish(title) for title in header)
    return Table(name, columns, np.array(lines, np.intp))


def _next_batch(rows: Iterator[Row], count: int, lines: list[int]) -> list[str]:
    """Return the cells of the next rows as one list, and add the rows' numbers to `lines`."""
    batch: list[str] = []
    for line, cells in islice(rows, count):
        lines.append(line)
        batch += cells
    return batch
