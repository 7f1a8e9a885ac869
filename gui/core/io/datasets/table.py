"""The columns that every reader makes of a file, before the class and features are chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats, Indices
from gui.core.document.dataset import plain_name
from gui.core.io.disk import FileError

from .cells import ALMOST_NUMBER, fold, is_missing, spell

Codes = NDArray[np.int32]


class Role(Enum):
    """A column's purpose, as far as the file states one."""

    UNKNOWN = auto()
    FEATURE = auto()
    CLASS = auto()
    SPLIT = auto()
    IGNORED = auto()
    COMBINED = auto()  # one-hot columns as a single one, which is the class or nothing


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a file, as numbers and, where needed, as the original text."""

    name: str
    values: Floats  # NaN where the cell is no number
    codes: Codes | None = None  # indices into texts; -1 where the value says it all
    texts: tuple[str, ...] = ()
    role: Role = Role.UNKNOWN
    classes: tuple[str, ...] = ()  # the values that the file declares, in its order
    named: bool = True  # False where the name is ours

    @cached_property
    def words(self) -> Indices:
        """The rows whose cell is neither a number nor missing."""
        if self.codes is None:
            return np.empty(0, np.intp)
        rows = np.flatnonzero(np.isnan(self.values) & (self.codes >= 0))
        if not len(rows):
            return rows
        is_word = np.array([not is_missing(text) for text in self.texts], bool)
        return rows.compress(is_word[self.codes[rows]])

    @cached_property
    def numeric(self) -> bool:
        """Whether the column can be a feature. A few stray words pass here, and are reported."""
        if self.role is Role.FEATURE:
            return True
        if self.classes or self.role is Role.SPLIT:
            return False
        numbers, words = int(np.count_nonzero(self.values == self.values)), len(self.words)
        if words and ALMOST_NUMBER.fullmatch(self.text(self.words[0]).strip()):
            return True
        if words > numbers / 10 and len({self.text(row) for row in self.words[:1000]}) > 20:
            return False  # codes such as ticket numbers, some of which lack letters
        return numbers >= max(words, 1)

    def text(self, row: int) -> str:
        if self.codes is not None and self.codes[row] >= 0:
            return self.texts[int(self.codes[row])]
        return spell(float(self.values[row]))


@dataclass(frozen=True, eq=False)
class Table:
    """The columns of a file, with the line that each row came from."""

    name: str
    columns: tuple[Column, ...]
    lines: Indices  # where each row is in the file, from 1
    line_word: str = "line"
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    is_sparse: bool = False  # a column that it lacks is then a column of zeros
    encoding: str = ""  # the text's, if that is a code page or was asked for
    notes: tuple[str, ...] = ()  # sentences on how the file was read
    unused_arrays: Mapping[str, str] = field(default_factory=dict)  # the reasons, by name

    @property
    def rows(self) -> int:
        return len(self.lines)

    def preview(self, count: int) -> list[list[str]]:
        """Return the text of the first `count` rows."""
        rows = range(min(count, self.rows))
        return [[column.text(row) for column in self.columns] for row in rows]

    def place(self, row: int, column: Column) -> str:
        """Return the file, line and column of a cell, for a message."""
        return f"{self.name}, {self.line_word} {self.lines[row]}, column {quoted(column.name)}"


def coded_column(name: str, codes: Indices, texts: Sequence[str]) -> Column:
    """Return a column of declared values, given as indices into `texts`; -1 is missing."""
    values = np.broadcast_to(np.nan, len(codes))
    return Column(name, values, codes.astype(np.int32), tuple(texts), classes=tuple(texts))


def uniquely_named(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Return the columns with blank names filled in and repeated names numbered."""
    uses: dict[str, int] = {}
    result = []
    for number, column in enumerate(columns, 1):
        name = stem = column.name or f"Column {number}"
        while name in uses:
            uses[stem] += 1
            name = f"{stem} ({uses[stem]})"
        uses[name] = 1
        renamed = name != column.name
        result.append(replace(column, name=name, named=bool(column.name)) if renamed else column)
    return tuple(result)


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing, or as x₁ and x1."""
    return plain_name(fold(name))


def find_name(file: str, kind: str, names: Sequence[str], asked: str) -> int:
    """Return the index of a column or sheet, given its name in any case or its number from 1."""
    if asked in names:
        return names.index(asked)
    keys = [name_key(name) for name in names]
    if name_key(asked) in keys:
        return keys.index(name_key(asked))
    if asked.strip().isdecimal() and len(asked) < 10 and 1 <= int(asked) <= len(names):
        return int(asked) - 1
    raise FileError(f"{file} has no {kind} {quoted(asked)}; its {kind}s are {listed(names)}.")


def quoted(text: str) -> str:
    """Return a user's text in quotation marks, shortened for a message of one line."""
    text = " ".join(text.split())
    return f"“{text[:40]}…”" if len(text) > 41 else f"“{text}”"


def listed(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more
