"""Text with commas, semicolons, tabs, bars or aligned spaces between the cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from algorithms.arrays import Indices
from gui.core.document.dataset import Dataset
from gui.core.io.disk import FileError

from . import limits
from .cells import decimal_mark, quoted, spell, unescape_formula
from .exporting import export_columns, export_rows
from .layout import COMMENT, find_table
from .orange import with_prefixes_read
from .separators import declared_separator, likeliest_separator, split, split_sample
from .source import Source
from .table import Column, Table


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Table:
    if not source.head:
        raise FileError(f"{source.name} is empty.")
    lines = [line for line in source.head if not line.lstrip().startswith(COMMENT)]
    lines = lines if len(lines) > 1 else source.head
    for line in lines:  # refused before it is split five ways; few cells have over four pieces
        pieces = re.split(r"[,;|\s]+", line, maxsplit=4 * limits.MAX_COLUMNS + 4)
        limits.check_shape(source.name, 0, len(pieces) // 4)
    separator = declared_separator(source.head) or likeliest_separator(lines)
    sample = split_sample(lines, separator)
    mark = decimal_mark("\n".join(cell for cells in sample for cell in cells[:200]))
    mark = mark or ("," if separator == ";" and "," in "".join(lines[1:]) else "")
    rows = split(source.name, source.lines(), separator)
    first, cells = next(rows)
    rows = chain([(first, list(map(unescape_formula, cells)))], rows)
    table = find_table(source.name, rows, mark, separator.isspace(), source.check_length)
    table = with_prefixes_read(table)
    # R quotes all text, so its bare NA is a gap even among words.
    bare_na = lines[0].startswith('"') and b'"NA"' not in source.data
    bare_na = bare_na and all('"' in line for line in lines[1:3])
    return replace(table, columns=tuple(_unescaped(column, bare_na) for column in table.columns))


def _unescaped(column: Column, bare_na: bool) -> Column:
    texts = tuple("" if bare_na and t == "NA" else unescape_formula(t) for t in column.texts)
    return column if texts == column.texts else replace(column, texts=texts)


def text_blocks(dataset: Dataset, predictions: Indices | None, separator: str) -> Iterator[str]:
    """Yield the dataset as delimited text: the header, then batches of rows."""
    columns = export_columns(dataset, predictions)
    yield separator.join(quoted(column.name) for column in columns) + "\n"
    for rows in export_rows(columns, spell, quoted):
        yield "\n".join(map(separator.join, rows)) + "\n"


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    # Excel needs the byte-order mark to see UTF-8, but plain ASCII is better off without.
    names = "".join((*dataset.features, *dataset.classes, dataset.label))
    stream.write(b"" if names.isascii() else "\ufeff".encode())
    stream.writelines(block.encode() for block in text_blocks(dataset, predictions, ","))
