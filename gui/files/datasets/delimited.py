"""Text with commas, semicolons, tabs, bars or aligned spaces between the cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from algorithms.arrays import Indices
from gui.files.disk import FileError
from gui.model.dataset import Dataset

from . import limits
from .builder import Row
from .cells import decimal_mark, escape_formula, is_number, spell, unescape_formula
from .exporting import export_columns, export_rows
from .layout import COMMENT, find_table, usual_width
from .source import Source
from .table import Column, Table

SPACE, GAP, NONE = " ", "  ", "\x1f"  # any spaces; two or more; a single column
# Names and labels hold spaces too, so spaces must explain a file much better than the others do.
SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 1.0, ",": 1.0, SPACE: 0.6}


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
    separator = _declared_separator(source.head) or _separator(lines)
    sample = _sample(lines, separator)
    mark = decimal_mark("\n".join(cell for cells in sample for cell in cells[:200]))
    mark = mark or ("," if separator == ";" and "," in "".join(lines[1:]) else "")
    rows = split(source.name, source.lines(), separator)
    first, cells = next(rows)
    rows = chain([(first, list(map(unescape_formula, cells)))], rows)
    table = find_table(source.name, rows, mark, separator.isspace(), source.check_length)
    # R quotes all text, so its bare NA is a gap even among words.
    bare_na = lines[0].startswith('"') and b'"NA"' not in source.data
    bare_na = bare_na and all('"' in line for line in lines[1:3])
    return replace(table, columns=tuple(_decoded(column, bare_na) for column in table.columns))


def split(name: str, lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == SPACE:
        lines = (line.strip().replace("\t", " ") for line in lines)
    elif separator == GAP:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    # An unclosed quote swallows the rest of the file, and this last, blank line with it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=separator, skipinitialspace=True)
    start = end = 0
    cells: list[str] = []
    try:
        for cells in reader:
            start, end = end + 1, reader.line_num
            unclosed = start < end
            yield start, cells
    except csv.Error:
        start, unclosed = end + 1, True
    if unclosed:
        raise FileError(f"{name}, line {start} has an unclosed quotation mark or an overlong cell.")


def _sample(lines: list[str], separator: str) -> list[list[str]]:
    rows = []
    try:
        for _, cells in split("", lines, separator):
            rows += [cells] if cells else []
    except FileError:
        pass  # the sample may end inside a quotation; a real fault is met again on reading
    return rows or [[""]]


def _declared_separator(head: list[str]) -> str:
    """An export with few rows or none may have only its declaration to go by."""
    found = re.search(r'([,;\t])"split \{""', "".join(head[:5]))
    return found[1] if found else ""


def _separator(lines: list[str]) -> str:
    """The one that gives the most rows of one length, with the most numbers in them."""
    scores = {
        separator: weight * _fit(_sample(lines, separator))
        for separator, weight in SEPARATORS.items()
        if any(separator in line for line in lines) or separator == SPACE
    }
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return NONE
    if best != SPACE:
        return best
    gaps, spaces = _sample(lines, GAP), _sample(lines, SPACE)
    if _fit(gaps) and _evenness(gaps) > _evenness(spaces):
        return GAP
    # A list of labels such as "Class 1" or "not spam" is one column.
    later = spaces[1:] or spaces
    if not any(is_number(cell) for cells in later for cell in cells):
        return SPACE if len(lines) == 1 else NONE
    one_stem = len({tuple(cells[:-1]) for cells in later}) == 1 and not is_number(later[0][0])
    return NONE if one_stem and len(later) > 1 and len(later[0]) == 2 else SPACE


def _evenness(rows: list[list[str]]) -> float:
    width = usual_width(rows)
    return sum(len(cells) == width for cells in rows) / len(rows) if width > 1 else 0


def _fit(rows: list[list[str]]) -> float:
    cells = [cell for row in rows for cell in row[:50] if cell]
    return _evenness(rows) * (sum(map(is_number, cells)) / max(len(cells), 1) + 0.01)


def _decoded(column: Column, bare_na: bool) -> Column:
    texts = tuple("" if bare_na and t == "NA" else unescape_formula(t) for t in column.texts)
    return column if texts == column.texts else replace(column, texts=texts)


def text_blocks(dataset: Dataset, predictions: Indices | None, separator: str) -> Iterator[str]:
    def cell(text: str) -> str:
        text = escape_formula(text)
        # Any separator is quoted, lest a spreadsheet in another locale split the text there.
        return '"' + text.replace('"', '""') + '"' if re.search(r'[",;|\t\r\n]|^ ', text) else text

    columns = export_columns(dataset, predictions)
    yield separator.join(cell(column.name) for column in columns) + "\n"
    for rows in export_rows(columns, spell, cell):
        yield "\n".join(map(separator.join, rows)) + "\n"


def write(stream: BinaryIO, dataset: Dataset, predictions: Indices | None) -> None:
    # Excel needs the byte-order mark to see UTF-8, but plain ASCII is better off without.
    names = "".join((*dataset.features, *dataset.classes, dataset.label))
    stream.write(b"" if names.isascii() else "\ufeff".encode())
    stream.writelines(block.encode() for block in text_blocks(dataset, predictions, ","))
