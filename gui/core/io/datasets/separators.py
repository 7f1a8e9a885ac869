"""Splits lines into cells, and guesses the separator."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from gui.core.io.disk import FileError

from .builder import Row
from .cells import is_number
from .layout import usual_width

SPACE, GAP, NONE = " ", "  ", "\x1f"  # any spaces; two or more; a single column
# Names and labels hold spaces too, so spaces must explain a file much better than the others do.
SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 1.0, ",": 1.0, SPACE: 0.6}


def split(name: str, lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == SPACE:
        lines = (line.strip().replace("\t", " ") for line in lines)
    elif separator == GAP:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    lines = _with_double_quotes(lines, separator)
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


def _with_double_quotes(lines: Iterable[str], separator: str) -> Iterator[str]:
    """Yield the lines with double quotes round each cell that has single ones."""
    edge = re.escape(separator)
    cell = re.compile(rf""""[^"]*"|(?<![^{edge}]) *'((?:\\.|''|[^'\\])*)' *(?![^{edge}\r\n])""")

    def requoted(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        text = re.sub(r"[\\']'", "'", found[1]).replace('"', '""')
        return f'"{text}"' + (SPACE if separator == SPACE and found[0].endswith(SPACE) else "")

    is_within_quotes = False
    for line in lines:
        if "'" in line and not is_within_quotes:
            line = cell.sub(requoted, line)
        if '"' in line and line.count('"') % 2:
            is_within_quotes = not is_within_quotes
        yield line


def split_sample(lines: list[str], separator: str) -> list[list[str]]:
    rows = []
    with suppress(FileError):  # the sample may end inside a quotation; a real fault recurs later
        for _, cells in split("", lines, separator):
            if cells:
                rows.append(cells)
    return rows or [[""]]


def declared_separator(head: list[str]) -> str:
    """Return the separator before an exported split declaration, for files with few rows."""
    found = re.search(r'([,;\t])"split \{""', "".join(head[:5]))
    return found[1] if found else ""


def likeliest_separator(lines: list[str]) -> str:
    """Return the separator that gives the most rows of one length, with the most numbers."""
    scores = {
        separator: weight * _score(split_sample(lines, separator))
        for separator, weight in SEPARATORS.items()
        if any(separator in line for line in lines) or separator == SPACE
    }
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return NONE
    if best != SPACE:
        return best
    gaps, spaces = split_sample(lines, GAP), split_sample(lines, SPACE)
    if _score(gaps) and _share_of_usual_width(gaps) > _share_of_usual_width(spaces):
        return GAP
    # A list of labels such as "Class 1" or "not spam" is one column.
    later = spaces[1:] or spaces
    if not any(is_number(cell) for cells in later for cell in cells):
        return SPACE if len(lines) == 1 else NONE
    one_stem = len({tuple(cells[:-1]) for cells in later}) == 1 and not is_number(later[0][0])
    return NONE if one_stem and len(later) > 1 and len(later[0]) == 2 else SPACE


def _share_of_usual_width(rows: list[list[str]]) -> float:
    width = usual_width(rows)
    return sum(len(cells) == width for cells in rows) / len(rows) if width > 1 else 0


def _score(rows: list[list[str]]) -> float:
    cells = [cell for row in rows for cell in row[:50] if cell]
    return _share_of_usual_width(rows) * (sum(map(is_number, cells)) / max(len(cells), 1) + 0.01)
