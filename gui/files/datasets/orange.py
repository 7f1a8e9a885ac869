"""Orange's .tab: three header rows, of names, types and flags."""

import re
from dataclasses import replace
from itertools import islice

from .builder import build_table
from .cells import is_number, tidy
from .delimited import split
from .layout import misfit
from .source import Source
from .table import Column, Role, Table

KINDS = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time", "basket"}
FLAGS = re.compile(r"\s*((class|c|meta|m|ignore|i|weight|w|\S+=(\\ |\S)*)(\s+|$))*")


def recognises(source: Source) -> bool:
    if len(source.head) < 2 or "\t" not in source.head[0]:
        return False
    kinds, flags = [*(line.split("\t") for line in islice(source.lines(), 1, 3)), [""]][:2]
    kinds = [kind.strip() for kind in kinds]
    return (
        any(kind in KINDS for kind in kinds)
        and all(kind in KINDS or not is_number(kind) for kind in kinds)
        and all(FLAGS.fullmatch(flag) for flag in flags)
    )


def read(source: Source) -> Table:
    rows = split(source.name, source.lines(), "\t")
    header, kinds, flags = (cells for _, cells in islice(rows, 3))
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
        values = re.split(r"(?<!\\) +", kind)
        column = replace(column, classes=tuple(value.replace("\\ ", " ") for value in values))
    if words & {"class", "c"}:
        return replace(column, role=Role.CLASS)
    if words & {"meta", "m", "ignore", "i", "weight", "w"} or kind in ("s", "string", "text"):
        return replace(column, role=Role.IGNORED)
    return column
