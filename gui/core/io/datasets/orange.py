"""Orange's .tab: three header rows, of names, types and flags, or one of prefixed names."""

import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from . import limits
from .builder import build_table
from .cells import is_number, tidy
from .layout import ORANGE_PREFIX, width_error
from .names import declared_class_column
from .separators import split
from .source import Source
from .table import Column, Role, Table

KINDS = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time", "basket"}
HEADING_LINES = 12  # room for a title above
CLASS = {"class", "c"}
UNUSED = {"meta", "m", "ignore", "i", "weight", "w"}


class Heading(NamedTuple):
    separator: str
    names: list[str]
    kinds: list[str]
    flags: list[str]
    length: int  # in lines


def recognises(source: Source) -> bool:
    return _heading(source) is not None


def _heading(source: Source) -> Heading | None:
    lines = list(islice(source.lines(), HEADING_LINES))
    for separator in "\t,;":  # Orange writes CSV the same way
        rows = [
            [cell.strip(' "\r\n\0') for cell in line.split(separator, limits.MAX_COLUMNS)]
            for line in lines
        ]
        filled = [at for at, cells in enumerate(rows) if any(cells)]
        for names, kinds, flags in zip(filled, filled[1:], filled[2:], strict=False):
            if names > filled[0] and any(map(is_number, rows[names])):
                continue  # data, not names
            typed = sum(cell in KINDS for cell in rows[kinds])
            if not typed or len(rows[names]) < 2 or any(map(is_number, rows[kinds])):
                continue
            if _are_flags(rows[flags]) and (typed > len(rows[kinds]) / 2 or "class" in rows[flags]):
                return Heading(separator, rows[names], rows[kinds], rows[flags], flags + 1)
            if flags > kinds + 1 and typed > len(rows[kinds]) / 2:  # the flags are all blank
                return Heading(separator, rows[names], rows[kinds], [], kinds + 1)
        if filled[:2] == [0, 2] and len(rows[1]) > 1 and "class" in rows[2] and _are_flags(rows[2]):
            return Heading(separator, rows[0], [], rows[2], 3)  # the kinds are all blank
    return None


def _are_flags(cells: list[str]) -> bool:
    return all(word in CLASS | UNUSED or "=" in word for cell in cells for word in _words(cell))


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]


def read(source: Source) -> Table:
    heading = _heading(source)
    assert heading is not None
    separator, header, kinds, flags, length = heading
    rows = (row for row in split(source.name, source.lines(), separator) if row[0] > length)
    width = len(header)
    source.check_length(width, length + 1)

    def padded(line: int, cells: list[str]) -> list[str]:
        if "".join(cells[width:]).strip():
            raise width_error(source.name, (line, cells), width)
        return cells[:width] + [""] * (width - len(cells))

    body = ((line, padded(line, cells)) for line, cells in rows if "".join(cells).strip())
    table = build_table(source.name, list(map(tidy, header)), body, "")
    columns = map(_with_declared_role, table.columns, padded(2, kinds), padded(3, flags))
    return replace(table, columns=tuple(columns))


def with_prefixes_read(table: Table) -> Table:
    """Return the table with names such as `cD#species` taken apart into flag, type and name."""
    if declared_class_column([column.name for column in table.columns]):
        return table
    return replace(table, columns=tuple(map(_without_prefix, table.columns)))


def _without_prefix(column: Column) -> Column:
    if not (prefix := ORANGE_PREFIX.match(column.name)):
        return column
    kind, flag = (re.sub(others, "", prefix[1]) for others in ("[a-z]", "[A-Z]"))
    return _with_declared_role(
        replace(column, name=column.name[prefix.end() :]), kind.lower(), flag
    )


def _with_declared_role(column: Column, kind: str, flags: str) -> Column:
    kind, words = kind.strip(), set(flags.split())
    if kind and kind not in KINDS:  # the values themselves, in their order
        column = replace(column, classes=tuple(_words(kind)))
    if words & CLASS:
        return replace(column, role=Role.CLASS)
    if words & UNUSED or kind in ("s", "string", "text"):
        return replace(column, role=Role.IGNORED)
    return column
