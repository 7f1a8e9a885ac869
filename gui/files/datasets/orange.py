"""Orange's .tab: three header rows, of names, types and flags."""

import re
from dataclasses import replace
from itertools import islice

from . import limits
from .builder import build_table
from .cells import is_number, tidy
from .delimited import split
from .layout import misfit
from .source import Source
from .table import Column, Role, Table

KINDS = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time", "basket"}
CLASS = {"class", "c"}
UNUSED = {"meta", "m", "ignore", "i", "weight", "w"}


def recognises(source: Source) -> bool:
    lines = list(islice(source.lines(), 3))
    if len(lines) < 3:
        return False
    kinds, flags = (line.split(_separator(source), limits.MAX_COLUMNS) for line in lines[1:])
    words = {word for flag in flags for word in _words(flag) if "=" not in word}
    untyped = all(len(_words(kind)) != 1 for kind in kinds)
    return (
        words <= CLASS | UNUSED
        and len(kinds) > 1
        and not any(map(is_number, kinds))
        and (any(kind.strip() in KINDS for kind in kinds) or ("class" in words and untyped))
    )


def _separator(source: Source) -> str:
    return "\t" if "\t" in next(source.lines()) else ","  # Orange writes CSV the same way


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]


def read(source: Source) -> Table:
    rows = split(source.name, source.lines(), _separator(source))
    header, kinds, flags = (next(rows, (0, []))[1] for _ in range(3))
    width = len(header)
    source.check_length(width)

    def padded(line: int, cells: list[str]) -> list[str]:
        if "".join(cells[width:]).strip():
            raise misfit(source.name, (line, cells), width)
        return cells[:width] + [""] * (width - len(cells))

    body = ((line, padded(line, cells)) for line, cells in rows if "".join(cells).strip())
    table = build_table(source.name, list(map(tidy, header)), body, ".")
    columns = map(_declared, table.columns, padded(2, kinds), padded(3, flags))
    return replace(table, columns=tuple(columns))


def _declared(column: Column, kind: str, flags: str) -> Column:
    kind, words = kind.strip(), set(flags.split())
    if kind and kind not in KINDS:  # the values themselves, in their order
        column = replace(column, classes=tuple(_words(kind)))
    if words & CLASS:
        return replace(column, role=Role.CLASS)
    if words & UNUSED or kind in ("s", "string", "text"):
        return replace(column, role=Role.IGNORED)
    return column
