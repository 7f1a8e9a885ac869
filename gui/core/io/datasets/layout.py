"""Finds the table among titles, comments, units, blank rows and footnotes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from gui.core.io.disk import FileError
from gui.core.pictures.text import counted

from . import names
from .builder import Row, build_table
from .cells import fold, is_fraction, is_missing, is_number, is_word, number, tidy
from .table import Role, Table, coded_column

HEAD_ROWS = 200
HEAD_CELLS = 40_000
COMMENT = ("#", "%", "//", "```")
UNIT = re.compile(r"[(\[].*[)\]]|\D{0,4}")
ORANGE_PREFIX = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(?=[^\W\d])")  # not the note C#4
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?")


def find_table(
    name: str,
    rows: Iterable[Row],
    mark: str,
    aligned: bool = False,
    check_length: Callable[[int, int], None] | None = None,
) -> Table:
    """Return the table that the rows hold, without the titles and notes round it.

    `mark` is the decimal mark. `aligned` says that spaces or tabs separate the cells, so that two
    may count as one. `check_length` gets the number of columns and the first line of data, before
    the data is read.
    """
    filled = (row for row in rows if row[1] and (row[1][0].strip() or "".join(row[1]).strip()))
    head = _take_head(filled)
    if not head:
        raise FileError(f"{name} is empty.")
    layout = TableLayout(name, head, aligned)
    if layout.starts_with_counts():
        table = find_table(name, chain(head[1:], filled), mark, aligned, check_length)
        return _with_announced_classes(table, head[0])
    header, start = layout.header()
    if check_length and start < len(head):
        check_length(len(header), head[start][0])
    body = layout.body(chain(head[start:], filled), len(header))
    table = build_table(name, header, body, mark, names.declared_class_column(header))
    columns = [
        column
        for column in table.columns
        if column.name or column.codes is None or "".join(column.texts).strip() or column.numeric
    ]
    return replace(table, columns=tuple(columns))


def _with_announced_classes(table: Table, counts: Row) -> Table:
    """Return the table with the last column's 0, 1, 2 replaced by the first line's class names."""
    line, (rows, _, *cells) = counts
    classes, last = [tidy(cell) for cell in cells if cell.strip()], table.columns[-1]
    if int(rows) != table.rows or not np.isin(last.values, range(len(classes))).all():
        raise FileError(
            f"{table.name}, line {line} announces {rows} rows and {len(classes)} classes, "
            "which the rest does not match; put the columns' names there instead."
        )
    label = coded_column(last.name or "class", last.values.astype(np.intp), classes)
    return replace(table, columns=(*table.columns[:-1], replace(label, role=Role.CLASS)))


def starts_with_header(rows: Iterator[Row]) -> bool:
    """Return whether the first row would be read as the header, and the second as data."""
    head = _take_head(rows)
    layout = TableLayout("", head, aligned=False)
    if layout.starts_with_counts() or any(map(ORANGE_PREFIX.match, head[0][1])):
        return False
    try:
        return layout.header() == (head[0][1], 1)
    except FileError:
        return False


def _take_head(rows: Iterator[Row]) -> list[Row]:
    head, size = [], 0
    for row in rows:
        head.append(row)
        size += len(row[1])
        if len(head) == HEAD_ROWS or (size > HEAD_CELLS and len(head) > 5):
            break
    return head


def usual_width(rows: list[list[str]]) -> int:
    """Return the commonest length among rows with numbers; later rows settle a tie."""
    data = [cells for cells in rows if any(map(is_number, cells[:50] + cells[-5:]))]
    return Counter(map(len, reversed(data or rows))).most_common(1)[0][0]


def width_error(name: str, row: Row, width: int) -> FileError:
    """Return the error for a row with the wrong number of cells."""
    cells, columns = counted(len(row[1]), "cell"), counted(width, "column")
    return FileError(f"{name}, line {row[0]} has {cells}, but the table has {columns}.")


class TableLayout:
    """A table's width and column types as the first rows show them; finds header and body."""

    def __init__(self, name: str, head: list[Row], aligned: bool) -> None:
        self.name, self.head, self.aligned = name, head, aligned
        rows = [cells for _, cells in head]
        plain = [cells for cells in rows if not cells[0].lstrip().startswith(COMMENT)]
        # Where every row but a header starts with #, that is part of a name: #1, #ff0000.
        self.all_commented = len(plain) <= 1 and not any(any(map(is_number, row)) for row in plain)
        rows = rows if self.all_commented else plain
        self.width = usual_width(rows)
        self.sample = [cells for cells in rows if len(cells) == self.width]
        later = self.sample[len(self.sample) // 2 :]
        # Both ends of a very wide table tell enough.
        sampled_columns = [at for at in range(self.width) if at < 100 or at >= self.width - 100]
        self.numeric, self.textual = [], {}
        self.names_in_use: set[str] = set()
        for at in sampled_columns:
            cells = [row[at] for row in later]
            if sum(map(is_number, cells)) >= max(sum(map(is_word, cells)), 1):
                self.numeric.append(at)
            elif any(map(is_word, cells)):
                self.textual[at] = Counter(fold(row[at]) for row in self.sample)

    def starts_with_counts(self) -> bool:
        """Return whether the first row is like scikit-learn's `150,4,setosa,versicolor,…`."""
        cells = [cell.strip() for cell in self.head[0][1] if cell.strip()]
        if len(cells) < 4 or not cells[0].isdecimal() or cells[1] != str(self.width - 1):
            return False
        return not self.textual and all(map(is_word, cells[2:]))

    def header(self) -> tuple[list[str], int]:
        """Return the column names, blank without a header, and the index of the next row."""
        if names.declared_class_column(self.head[0][1]):
            return list(self.head[0][1]), 1
        if not self.numeric:
            return self._header_of_text_table()
        first = next((i for i, (_, row) in enumerate(self.head) if self._is_data(row)), 0)
        above = [self._uncommented(cells) for _, cells in self.head[:first]]
        if candidates := [index for index, cells in enumerate(above) if self._may_be_header(cells)]:
            best = max(candidates, key=lambda index: self._header_score(above[index], index))
            header, start = self._names(above[best]), best + 1
            while start < first and self._is_subheading(self.head[start][1]):
                start += 1
            return header, start
        if self._is_numbered_header(self.head[first][1]):
            return self._names(self.head[first][1]), first + 1
        while first and self._could_be_data(self.head[first - 1][1]):
            first -= 1
        if first and not self.aligned and self.head[first - 1][0] + 1 == self.head[first][0]:
            cells = self.head[first - 1][1]
            if len(cells) > 1 and all(map(is_word, cells)) and not self._is_comment(cells):
                raise width_error(self.name, self.head[first], len(cells))
        return [""] * self.width, first

    def body(self, rows: Iterable[Row], width: int) -> Iterator[Row]:
        """Yield the rows of data at the given width, leaving out comments and footnotes."""
        notes: list[Row] = []  # footnotes, unless more data follows
        for row in rows:
            cells = row[1]
            if len(cells) == width and not notes and cells[0][:1] in "-0123456789":
                yield row
            elif self._is_comment(cells):
                continue
            elif self._is_note(cells) and not (notes and notes[-1][1][0] == cells[0]):
                notes.append(row)
            else:
                for earlier in (*notes, row):
                    yield earlier if len(earlier[1]) == width else self._to_width(earlier, width)
                if notes:  # such rows are data here, to the last
                    self.names_in_use.add(notes[-1][1][0])
                notes.clear()

    def _header_of_text_table(self) -> tuple[list[str], int]:
        first = next(i for i, (_, cells) in enumerate(self.head) if cells is self.sample[0])
        cells = self.sample[0]
        if self.width > 1 or names.is_class(cells[0]) or self._has_unique_word(cells):
            return self._names(cells), first + 1
        return [""], first

    def _numbers_and_words(self, cells: list[str]) -> tuple[int, int]:
        """Count the row's numbers and words in the table's numeric columns."""
        found = [cells[at] for at in self.numeric if at < len(cells)]
        return sum(map(is_number, found)), sum(map(is_word, found))

    def _has_repeated_word(self, cells: list[str]) -> bool:
        """Return whether the row has a word that recurs in its column, as a label does."""
        return len(cells) == self.width and any(
            seen[fold(cells[at])] > 1 and is_word(cells[at]) for at, seen in self.textual.items()
        )

    def _has_unique_word(self, cells: list[str]) -> bool:
        """Return whether the row has the only word that occurs once in some text column."""
        return any(
            seen.total() > 5 and [word for word in seen if seen[word] == 1] == [fold(cells[at])]
            for at, seen in self.textual.items()
        )

    def _is_data(self, cells: list[str]) -> bool:
        if len(cells) < self.width or self._is_comment(cells) or cells[0].endswith(":"):
            return False
        numbers, words = self._numbers_and_words(cells)
        return 2 * numbers > len(self.numeric) or (words < 2 and self._has_repeated_word(cells))

    def _could_be_data(self, cells: list[str]) -> bool:
        numbers, words = self._numbers_and_words(cells)
        if self._is_comment(cells) or cells[0].endswith(":"):
            return False
        if len(cells) < self.width:
            return numbers > 1 and not words
        return numbers >= max(words, 1)

    def _is_subheading(self, cells: list[str]) -> bool:
        """Return whether the row holds no data but, say, units or a ruled line."""
        _, words = self._numbers_and_words(cells)
        if all(map(is_missing, cells)) or (len(cells) == 1 < self.width and is_word(cells[0])):
            return True
        return words > 0 and not self._has_repeated_word(cells) and not any(map(is_number, cells))

    def _may_be_header(self, cells: list[str]) -> bool:
        if len(cells) == self.width - 1 and not self._lacks_one_name(cells):
            return False
        if len(cells) < self.width - 1 or (self.aligned and any(cells[self.width :])):
            return False
        numbers, words = self._numbers_and_words(self._names(cells))
        enough = 2 * words >= len(self.numeric) and sum(map(bool, cells)) >= min(2, self.width - 1)
        return enough and (words > numbers or any(map(names.is_class, cells)))

    def _lacks_one_name(self, header: list[str]) -> bool:
        """Return whether a header can be one cell short.

        Row names or classes at the left may have no heading, and some programs end only the data
        rows with a separator.
        """
        if not any(cells[-1] for cells in self.sample):
            return True
        firsts = [cells[0] for cells in self.sample]
        if len(set(firsts)) == len(firsts):
            return all(cell.isdigit() or is_word(cell) for cell in firsts)
        return self._starts_with_class() and not any(map(names.is_class, header))

    def _starts_with_class(self) -> bool:
        """Return whether the first column looks more like the class than the last does.

        Whole numbers at the right may be the class too, or what follows a decimal comma.
        """
        firsts, lasts = ({cells[at] for cells in self.sample} for at in (0, -1))
        if any(map(is_fraction, firsts)) or self.width - 1 not in self.numeric:
            return False
        is_plainer = 0 in self.textual or len(firsts) < len(lasts)
        return any(map(is_fraction, lasts)) or (self.aligned and is_plainer)

    def _header_score(self, cells: list[str], index: int) -> tuple[bool, int, int]:
        """Rank a row as the header: names differ from each other, below groups, above units."""
        units = all(UNIT.fullmatch(cell.strip()) for cell in cells)
        different = len({cell for cell in cells if is_word(cell)})
        return not self._is_comment(self.head[index][1]), different, -index if units else index

    def _is_numbered_header(self, cells: list[str]) -> bool:
        """Return whether numbers are the names: years, wavelengths, a data frame's 0, 1, 2."""
        if self._has_repeated_word(cells):
            return False
        if any(names.is_class(cell) or fold(cell) == "id" for cell in cells):
            return True
        values = [number(cell, ".") for cell in cells if is_number(cell)]
        if len(values) < 3 or any(a >= b for a, b in pairwise(values)):
            return False
        counts_up = [cell for cell in cells if cell] == [str(at) for at in range(len(values))]
        fractions = any("." in cell for row in self.sample[1:3] for cell in row)
        return (counts_up and fractions) or self._has_unique_word(cells)

    def _names(self, cells: list[str]) -> list[str]:
        header = [tidy(cell) for cell in cells]
        while len(header) > self.width and not header[-1]:
            header.pop()
        if len(header) == self.width - 1:
            return ["", *header] if any(row[-1] for row in self.sample) else [*header, ""]
        return header

    def _uncommented(self, cells: list[str]) -> list[str]:
        """Return the cells without a leading #, since NumPy writes its header as a comment."""
        if cells[0] == "#" and len(cells) > self.width:
            return cells[1:]
        return [cells[0].removeprefix("# "), *cells[1:]]

    def _is_comment(self, cells: list[str]) -> bool:
        first = cells[0].lstrip()
        if not first.startswith(COMMENT) or is_missing(first):
            return False
        may_be_name = self.all_commented or 0 in self.textual
        return not (may_be_name and len(cells) == self.width and first[1:2].strip())

    def _is_note(self, cells: list[str]) -> bool:
        first = cells[0]
        if not first[:1].isalpha() or self.width == 1 or first in self.names_in_use:
            return False
        if self._has_repeated_word(cells):
            return False
        if len(cells) < self.width or not any(cells[1:]):
            return is_word(first) and self._numbers_and_words(cells)[0] < 2 and bool(self.numeric)
        return bool(TOTAL.fullmatch(first.strip().lower())) and (
            0 not in self.textual or not self._numbers_and_words(cells)[1]
        )

    def _to_width(self, row: Row, width: int) -> Row:
        line, cells = row
        if len(cells) > width:
            filled = [cell for cell in cells if cell.strip()]
            if self.aligned and len(filled) == width:
                return line, filled
            if not "".join(cells[width:]).strip():
                return line, cells[:width]
        elif len(cells) == width - 1 and not any(other[-1] for other in self.sample):
            return line, [*cells, ""]
        raise width_error(self.name, row, width)
